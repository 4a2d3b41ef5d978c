"""The showdown as text: every hand in its place, and why the winner won."""

from netzero_cli.cards import Cards
from netzero_cli.daily.rules.ranking import Result
from netzero_cli.daily.rules.view import PLAYER, View
from netzero_cli.render.screen import Lines, Screen, paragraphs
from netzero_cli.render.words import listed, ordinal, signed


def showdown(screen: Screen, view: View) -> Lines:
    result = view.require_result()
    rows = []
    for seat in result.ranked_seats:
        words = [ordinal(result.places[seat]), view.names[seat], signed(result.totals[seat])]
        if seat == PLAYER:
            words = [screen.paint(word, "bold") for word in words]
        rows.append((*words, screen.cards(result.hands[seat])))
    verdict = [_why(screen, view.names, result)]
    if not result.won:
        joint = "joint " if result.places.count(result.place) > 1 else ""
        verdict.append(f"You came {joint}{ordinal(result.place)} with {signed(view.total)}.")
    if result.pure:
        verdict.append(screen.paint("A Pure Net Zero!", "good"))
    return paragraphs(screen.columns(rows, "<<><"), screen.wrap(" ".join(verdict)))


def _why(screen: Screen, names: list[str], result: Result) -> str:
    first, second = result.ranked_seats[:2]
    best, next_best = signed(result.totals[first]), signed(result.totals[second])
    if result.decided_by == "shared":
        winners = listed([names[seat] for seat in result.winners])
        return f"{winners} share the win: level on total ({best}), cards held and high card."
    wins = screen.paint("You win", "good") if first == PLAYER else f"{names[first]} wins"
    theirs = "your" if second == PLAYER else f"{names[second]}'s"
    hand, other = result.hands[first], result.hands[second]
    match result.decided_by:
        case "distance":
            return f"{wins}: {best} is nearer zero than {theirs} {next_best}."
        case "sign":
            return f"{wins}: {best} is as near zero as {theirs} {next_best}, and plus beats minus."
        case "cards":
            cards = f"{len(hand)} cards beat {theirs} {len(other)}"
            return f"{wins} on more cards: level at {best}, {cards}."
    return (
        f"{wins} on the higher black card: level at {best} with {len(hand)} cards each, "
        f"{_high_card(screen, hand)} beats {theirs} {_high_card(screen, other)}."
    )


def _high_card(screen: Screen, hand: Cards) -> str:
    highest = max(hand, key=lambda card: card.value)
    return screen.card(highest) if highest.value > 0 else "all-red hand"
