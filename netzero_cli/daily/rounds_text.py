"""What happened in the rounds and at the showdown, as text."""

from collections.abc import Sequence

from netzero_cli.cards import Cards
from netzero_cli.daily.rules.ranking import Result
from netzero_cli.daily.rules.view import PLAYER, Dealt, Moved, Rolled, View
from netzero_cli.render.screen import Lines, Screen, aligned, paragraphs
from netzero_cli.render.words import listed, ordinal, signed


def rounds(screen: Screen, view: View, numbers: Sequence[int], *, in_words: bool = False) -> Lines:
    """Lay out each round as a column, or as a paragraph if asked or if columns do not fit."""
    told = {number: _round(screen, view, number) for number in numbers}
    lines = _as_columns(screen, view, told)
    if in_words or screen.plain or not screen.fits(lines):
        lines = _as_paragraphs(screen, view, told)
    if isinstance(view.events[-1], Dealt):  # after a move, only a Shift deals cards
        banner = screen.paint("SHIFT!" if screen.plain else screen.glyphs("━━ SHIFT! ━━"), "alert")
        had = f"You had {signed(view.total_before_shift())}."
        lines += screen.wrap(f"{banner} {had} Every hand and the face-up card are dealt anew.")
    return lines


def _round(screen: Screen, view: View, number: int) -> dict[str, str]:
    """Describe what each seat did in a round, by name, and then what the dice showed."""
    told = {}
    for event in view.events:
        if isinstance(event, Moved) and event.round == number:
            told[view.names[event.seat]] = _move(screen, event)
        elif isinstance(event, Rolled) and event.round == number:
            outcome = "a Shift" if event.shift else "no Shift"
            told["Dice"] = f"{event.dice[0]} and {event.dice[1]}, {outcome}"
    return told


def _move(screen: Screen, event: Moved) -> str:
    if event.action == "stand":
        return "stood"
    took = screen.card(event.took) if event.took else "a card"
    return f"took {took}, left {screen.card(event.gave)}" if event.gave else f"drew {took}"


def _as_columns(screen: Screen, view: View, told: dict[int, dict[str, str]]) -> Lines:
    held = {} if view.result else dict(zip(view.names, view.card_counts, strict=True))
    rows = [["", *screen.header(*(f"Round {number}" for number in told)), ""]]
    for who in told[min(told)]:
        count = screen.paint(f"({held[who]} cards)", "dim") if who in held else ""
        rows.append([who, *(each.get(who, "") for each in told.values()), count])
    return aligned(rows, "<" * len(rows[0]))


def _as_paragraphs(screen: Screen, view: View, told: dict[int, dict[str, str]]) -> Lines:
    lines = []
    for number, each in told.items():
        sentences = (f"{who} {what}." for who, what in each.items())
        lines += screen.wrap(" ".join([f"Round {number}:", *sentences]))
    if not view.result:
        held = zip(view.names[1:], view.card_counts[1:], strict=True)
        lines += screen.wrap(f"Cards held: {listed([f'{name} {n}' for name, n in held])}.")
    return lines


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
