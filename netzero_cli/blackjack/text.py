"""A blackjack hand as text."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import TYPE_CHECKING

from netzero_cli import clock
from netzero_cli.blackjack.rules.cards import ACE, TARGET, is_natural, score, total
from netzero_cli.blackjack.rules.hand import Hand
from netzero_cli.blackjack.rules.leaders import Winner
from netzero_cli.blackjack.rules.player import STARTING_BALANCE, Day, MoveInHand, Player, money
from netzero_cli.blackjack.rules.settings import CLOSING_TIME, Settings
from netzero_cli.cards import Cards, values_of
from netzero_cli.render.cards import card_back, drawn_card, label, side_by_side
from netzero_cli.render.screen import Lines, Screen, paragraphs
from netzero_cli.render.words import count, listed, long_date, printable

if TYPE_CHECKING:
    from netzero_cli.blackjack.rules.odds import Return

NOT_IN_THIS_GAME = dict.fromkeys(("split", "surrender"), "This game has no split and no surrender.")
_USUAL_BET = 25


def gain(amount: float) -> str:
    return f"+{money(amount)}" if amount > 0 else money(amount or 0)


def closing_time(settings: Settings, now: datetime) -> str:
    """Write the closing time, and also what it is on the player's clock if that differs."""
    there = f"{CLOSING_TIME:%H:%M} in {printable(settings.timezone)}"
    here = clock.on_local_clock(settings.close_of(settings.day_at(now))).time()
    return there if here == CLOSING_TIME else f"{there} ({here:%H:%M} your time)"


def welcome(player: Player, settings: Settings, now: datetime) -> str:
    closes = closing_time(settings, now)
    return f"Welcome, {player.name}. This table's day closes at {closes}.{limit(settings)}"


def limit(settings: Settings) -> str:
    """Return a sentence about the table's limit, to append to a paragraph, or "" if it has none."""
    return f" The largest bet is {settings.max_bet:,}." if settings.max_bet else ""


def state(
    screen: Screen, player: Player, today: date, news: Sequence[str], last_day: Lines
) -> Lines:
    """Lay out the `news` if there is any, or else the hand, followed by the player's money."""
    funds = f"Balance {screen.paint(money(player.balance), 'bold')} ZimDolla"
    funds += f", {gain(player.net_on(today))} today."
    if player.broke:
        funds += " That is too little to bet, but you can start over."
    return paragraphs(
        screen.heading("Blackjack", player.name, *([] if news else _stage(player.hand))),
        last_day,
        list(news) or (_hand(screen, player.hand) if player.hand else []),
        screen.wrap(funds),
    )


def days_result(screen: Screen, winner: Winner, own: Day, unread: int) -> Lines:
    is_alone = len(winner.names) == 1
    if winner.net > 0:
        verb = "won" if is_alone else "shared the win on"
        result = f"{verb} {long_date(winner.date)}, with {gain(winner.net)} ZimDolla"
    else:
        verb = "had" if is_alone else "shared"
        result = f"{verb} the best result of {long_date(winner.date)}, {gain(winner.net)} ZimDolla"
    if own.net != winner.net:
        news = f"{listed(winner.names)} {result}. You ended on {gain(own.net)}."
    else:
        news = screen.paint(f"You {result}!", "good") if own.net > 0 else f"You {result}."
    return screen.wrap(news + doubt(unread))


def doubt(unread: int) -> str:
    return f" This leaves out {count(unread, 'file')} that could not be read." if unread else ""


def legal_commands(player: Player, max_bet: int | None) -> dict[str, str]:
    """Return the commands to offer next, each with a note on what it does."""
    between_hands = player.phase == "betting"
    notes = _between_hands(player, max_bet) if between_hands else moves_in_hand(player)
    return {f"blackjack {words}": note for words, note in notes.items()}


def usual_bet(player: Player, max_bet: int | None) -> int:
    """Choose a bet to suggest, within the player's balance and the table's limit."""
    bet = min(player.bet or _USUAL_BET, int(player.balance))
    return min(bet, max_bet or bet)


def _between_hands(player: Player, max_bet: int | None) -> dict[str, str]:
    if player.broke:
        return {"reregister": f"start over with {money(STARTING_BALANCE)}"}
    stake = usual_bet(player, max_bet)
    if stake == player.bet:
        notes = {"deal": f"a hand at {money(stake)}"}
    else:
        notes = {f"deal --bet {stake}": "a hand, at this stake or any other"}
    if player.bet:
        notes["leave"] = "take your stake off the table"
    return notes


def moves_in_hand(player: Player) -> dict[MoveInHand, str]:
    bet = player.require_hand().bet
    if player.phase == "insurance":
        return {
            "insurance yes": f"{money(bet / 2)} more, and it pays 2 to 1",
            "insurance no": "play on",
        }
    notes = {
        "hit": "take a card",
        "stand": "the dealer plays",
        "double": f"{money(bet)} more, for one card",
    }
    return {move: notes[move] for move in player.moves}


def hint(screen: Screen, player: Player, returns: Sequence["Return"]) -> Lines:
    hand, best = player.require_hand(), returns[0].move
    return paragraphs(
        screen.heading("Blackjack", player.name, "hint"),
        screen.wrap(
            f"You hold {_total(hand.cards)}; the dealer shows {screen.cards(hand.dealer)}."
        ),
        odds(screen, player, returns),
        screen.commands({f"blackjack {best}": moves_in_hand(player)[best]}),
    )


def odds(screen: Screen, player: Player, returns: Sequence["Return"]) -> Lines:
    bet = player.require_hand().bet
    rows = [(action, f"{ev:+.4f}", f"{ev * bet:+,.2f}") for action, ev in returns]
    scope = "of the side bet alone" if player.phase == "insurance" else "with perfect play after"
    return paragraphs(
        screen.columns([screen.header("Move", "Per unit bet", "ZimDolla"), *rows], "<>>"),
        screen.wrap(f"Best: {returns[0].move}.") + screen.wrap(f"Exact expected returns, {scope}."),
    )


def _stage(hand: Hand | None) -> list[str]:
    if hand is None:
        return []
    if hand.settled:
        return ["hand settled"]
    return [f"playing for {money(hand.bet)}" + (", insured" if hand.insured else "")]


def _hand(screen: Screen, hand: Hand) -> Lines:
    cards = _cards(screen, "Dealer", hand.dealer) + _cards(screen, "You", hand.cards)
    if hand.settled:
        return paragraphs(cards, screen.wrap(_story(hand)), _bill(screen, hand))
    if hand.phase == "insurance":
        return paragraphs(cards, screen.wrap("The dealer shows an ace. Insure against a natural?"))
    lost = "The dealer has no natural, so your insurance is lost."
    return paragraphs(cards, screen.wrap(lost) if hand.insured else [])


def _cards(screen: Screen, who: str, cards: Cards) -> Lines:
    face_down = len(cards) == 1
    blocks = [drawn_card(screen, c, "1/11" if c.value == ACE else str(c.value)) for c in cards]
    points = f"shows {total(cards)}" if face_down else f"= {_total(cards)}"
    backs = [card_back(screen)] if face_down else []
    lines = side_by_side([*blocks, *backs, label(who.lower(), screen.paint(points, "bold"))])
    if screen.plain or not screen.fits(lines):
        ending = " and one face down" if face_down else f". Total: {_total(cards)}"
        return screen.wrap(f"{who}: {screen.cards(cards)}{ending}.")
    return lines


def _total(cards: Cards) -> str:
    points, soft = score(values_of(cards))
    if is_natural(cards):
        return f"{points}, a natural"
    return f"{points}, bust" if points > TARGET else f"soft {points}" if soft else str(points)


def _story(hand: Hand) -> str:
    mine, theirs = total(hand.cards), total(hand.dealer)
    match hand.outcome:
        case "bust":
            return f"You bust with {mine}."
        case "natural":
            return "Your natural pays 3 to 2!"
        case "win" if theirs > TARGET:
            return f"The dealer busts with {theirs}: you win."
        case "win":
            return f"Your {mine} beats the dealer's {theirs}: you win."
        case "lose" if is_natural(hand.dealer):
            return "The dealer has a natural: you lose."
        case "lose":
            return f"The dealer's {theirs} beats your {mine}: you lose."
        case _ if is_natural(hand.dealer):
            return "You both have a natural: a tie."
        case _ if is_natural(hand.cards):
            return "By the house rule the dealer played on, and drew to 21: that ties your natural."
    return f"You both have {mine}: a tie."


def _bill(screen: Screen, hand: Hand) -> Lines:
    stake = f"Bet of {money(hand.bet)}" + (", doubled" if hand.doubled else "")
    rows = [(stake, hand.stake_net)]
    if hand.insured:
        rows += [(f"Insurance of {money(hand.insurance)}", hand.insurance_net), ("Net", hand.net)]
    cells = [(item, screen.paint(gain(net), "good" if net > 0 else "bold")) for item, net in rows]
    return screen.columns(cells, "<>")
