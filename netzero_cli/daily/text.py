"""A game of Net Zero as text: the table while it is played, then the showdown."""

from datetime import date, datetime

from netzero_cli import clock
from netzero_cli.cards import Card, Cards
from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.ranking import Result
from netzero_cli.daily.rules.view import PLAYER, ROUNDS, Moved, Rolled, View
from netzero_cli.render.cards import drawn_card, label, side_by_side
from netzero_cli.render.screen import INDENT, Lines, Screen, paragraphs
from netzero_cli.render.words import listed, long_date, ordinal, signed, upcoming


def game(screen: Screen, view: View, now: datetime, *, recap: bool = False) -> Lines:
    """The table and what to do next."""
    if view.result is None:
        return paragraphs(
            position(screen, view, now, recap=recap), screen.commands(open_moves(view))
        )
    commands = {"share": "the result, to paste", "review": "skill or luck?"}
    if not screen.flags.keys() & {"--date", "--file"}:  # with either, it is not the whole record
        commands["stats"] = "your record"
    return paragraphs(
        position(screen, view, now, recap=recap),
        screen.commands(commands),
        screen.wrap(f"Next deal: {upcoming(clock.next_deal(now), now)}."),
    )


def not_dealt(screen: Screen, day: date) -> Lines:
    return paragraphs(
        screen.heading("Net Zero", long_date(day), "not dealt yet"),
        screen.commands({"deal": "start the game"}),
    )


def position(screen: Screen, view: View, now: datetime, *, recap: bool = False) -> Lines:
    """What just happened (with `recap`, in every round) and how the cards lie."""
    stage = "showdown" if view.result else f"round {view.round} of {ROUNDS}"
    rounds = range(1, view.round)
    early = f"You are early: today in Chicago is {long_date(now.date())}."
    return paragraphs(
        screen.heading("Net Zero", long_date(view.date), stage),
        [] if view.moves else _welcome(screen, view),
        screen.wrap(early) if view.date > now.date() and (recap or not view.moves) else [],
        *(_round(screen, view, number) for number in (rounds if recap else rounds[-1:])),
        _showdown(screen, view, view.result) if view.result else _cards(screen, view),
    )


def open_moves(view: View) -> dict[str, str]:
    """The words of each move's command, with a note."""
    return {f"move {move}": outcome_of(view, move) for move in view.legal_moves}


def outcome_of(view: View, move: Move) -> str:
    total = view.total_after(move)
    if total is None:
        return "one more card"
    return f"leaves {signed(total)}" if move.card else f"stay at {signed(total)}"


def _welcome(screen: Screen, view: View) -> Lines:
    return [
        *screen.wrap(f"Against {listed(view.names[1:])}. Nearest zero after three moves wins."),
        *screen.wrap("Spades and clubs count plus, hearts and diamonds minus."),
    ]


def _round(screen: Screen, view: View, number: int) -> Lines:
    rows = []
    counts = [2] * len(view.names)
    shift: Lines = []
    for event in view.events:
        if isinstance(event, Moved):
            counts[event.seat] += event.action == "draw"
            if event.round == number:
                held = screen.paint(f"({counts[event.seat]} cards)", "dim")
                rows.append((view.names[event.seat], _what_they_did(screen, event), held))
        elif isinstance(event, Rolled) and event.round == number:
            verdict = "a double" if event.shift else "no Shift"
            rows.append(("Dice", f"{event.dice[0]} and {event.dice[1]}, {verdict}", ""))
            shift = _shift_banner(screen) if event.shift else []
    title = INDENT + screen.paint(f"Round {number}", "bold")
    return paragraphs([title, *screen.columns(rows, "<<<")], shift)


def _what_they_did(screen: Screen, event: Moved) -> str:
    if event.took and event.gave:
        return f"took {screen.card(event.took)}, left {screen.card(event.gave)}"
    if event.action == "draw":
        return f"drew {screen.card(event.took) if event.took else 'a card'}"
    return "stood"


def _shift_banner(screen: Screen) -> Lines:
    rule = "" if screen.plain else screen.glyphs("━" * min(22, (screen.width - 11) // 2))
    return [
        INDENT + screen.paint(f"{rule} SHIFT! {rule}".strip(), "alert"),
        *screen.wrap("Every hand is thrown in and dealt anew, and so is the face-up card."),
    ]


def _cards(screen: Screen, view: View) -> Lines:
    pile = f"{view.pile} in the pile"
    hand = _drawn_hand(screen, view)
    face_up = [drawn_card(screen, view.face_up, signed(view.face_up.value)), label("face up", pile)]
    if not screen.plain:
        in_one_row = side_by_side([*hand, label("", " "), *face_up])
        for lines in (in_one_row, side_by_side(hand) + side_by_side(face_up)):
            if screen.fits(lines):
                return lines
    held = ", ".join(_valued(screen, card) for card in view.hand)
    return [
        *screen.wrap(f"Your hand: {held}. Total: {signed(view.total)}."),
        *screen.wrap(f"Face up: {_valued(screen, view.face_up)}, with {pile}."),
    ]


def _drawn_hand(screen: Screen, view: View) -> list[Lines]:
    cards = [drawn_card(screen, card, signed(card.value)) for card in view.hand]
    return [*cards, label("you", screen.paint(f"= {signed(view.total)}", "bold"))]


def _valued(screen: Screen, card: Card) -> str:
    return f"{screen.card(card)} ({signed(card.value)})"


def _showdown(screen: Screen, view: View, result: Result) -> Lines:
    rows = []
    for seat in result.ranked_seats:
        words = [ordinal(result.places[seat]), view.names[seat], signed(result.totals[seat])]
        if seat == PLAYER:
            words = [screen.paint(word, "bold") for word in words]
        rows.append((*words, screen.cards(result.hands[seat])))
    hand = side_by_side(_drawn_hand(screen, view))
    return paragraphs(
        hand if screen.fits(hand) and not screen.plain else [],
        screen.columns(rows, "<<><"),
        screen.wrap(_why(screen, view.names, result)) + screen.wrap(_your_finish(screen, result)),
    )


def _why(screen: Screen, names: list[str], result: Result) -> str:
    first, second = result.ranked_seats[:2]
    best, next_best = signed(result.totals[first]), signed(result.totals[second])
    if result.decided_by == "shared":
        winners = listed([names[seat] for seat in result.winners])
        return f"{winners} share the win: level on total ({best}), cards held and high card."
    wins = "You win" if first == PLAYER else f"{names[first]} wins"
    theirs = "your" if second == PLAYER else f"{names[second]}'s"
    hand, other = result.hands[first], result.hands[second]
    match result.decided_by:
        case "distance":
            return f"{wins}: {best} is nearer zero than {theirs} {next_best}."
        case "sign":
            return f"{wins}: {best} is as near zero as {theirs} {next_best}, and plus beats minus."
        case "cards":
            return f"{wins} on more cards: level at {best}, {len(hand)} beat {theirs} {len(other)}."
    return (
        f"{wins} on the higher black card: level at {best} with {len(hand)} cards each, "
        f"{_high_card(screen, hand)} beats {theirs} {_high_card(screen, other)}."
    )


def _high_card(screen: Screen, hand: Cards) -> str:
    highest = max(hand, key=lambda card: card.value)
    return screen.card(highest) if highest.value > 0 else "all-red hand"


def _your_finish(screen: Screen, result: Result) -> str:
    pure = " A Pure Net Zero!" if result.pure else ""
    total = signed(result.totals[PLAYER])
    if result.won:
        return screen.paint(f"You won with {total}.{pure}", "good")
    level = "joint " if result.places.count(result.place) > 1 else ""
    return screen.paint(f"You came {level}{ordinal(result.place)} with {total}.{pure}", "bold")
