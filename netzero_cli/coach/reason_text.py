"""The coach's reasons as sentences. They are ASCII, and the same in text and in JSON."""

import re
from collections.abc import Iterable
from typing import assert_never

from netzero_cli.coach.engine import reasons as kinds
from netzero_cli.coach.engine.figures import Reading
from netzero_cli.daily.rules.moves import DRAW, STAND, Move
from netzero_cli.render.words import listed, signed

_PAST = {"stand": "stood", "draw": "drew", "swap": "swapped"}


def sentences(reasons: Iterable[kinds.Reason]) -> list[str]:
    said: list[str] = []
    for sentence in map(_sentence, reasons):
        # "the +4 from swap 2D" is spelled out only the first time.
        hand = re.search(r"the (\S+) from swap \w+", sentence)
        repeated = hand and any(hand[0] in earlier for earlier in said)
        said.append(sentence.replace(hand[0], f"that {hand[1]}") if hand and repeated else sentence)
    return [sentence[0].upper() + sentence[1:] for sentence in said]


def _sentence(reason: kinds.Reason) -> str:
    match reason:
        case kinds.Threat(reading):
            return _threat(reading)
        case kinds.Beaten(move, total, behind) if behind >= 0.5:
            return f"{_hand(move, total)} is {_probably('beaten already', behind)}."
        case kinds.Beaten(move, total, behind):
            return f"{_hand(move, total)} is {_probably('the best hand so far', 1 - behind)}."
        case kinds.IfKept(move, total, wins, is_best):
            start = f"kept to the end with no Shift, {_hand(move, total)}"
            return f"{start} {_wins_roughly(wins, only=not is_best)}."
        case kinds.DrawOdds():
            return _draw_odds(reason)
        case kinds.BetterHand():
            return _better_hand(reason)
        case kinds.NextRound(best, chance, other, other_chance, distance):
            target = f"within {distance}" if distance else "to 0"
            return (
                f"after {_doing(best)} you can get {target} next round about {_to_five(chance)}% "
                f"of the time; after {_doing(other)}, {_to_five(other_chance)}%."
            )
        case kinds.Gift(other, card, name, helps):
            return (
                f"{_doing(other)} leaves the {card} for {name}, who could use it to get "
                f"within 1 of zero ({helps:.0%} likely)."
            )
        case kinds.MoreCards(cards, outnumbered):
            names = "any opponent" if len(outnumbered) == 3 else listed(outnumbered)
            return f"a draw puts you on {cards} cards, more than {names}, and that wins a tie."
        case kinds.ShiftAhead(chance, total):
            return (
                f"a Shift ({chance:.0%} likely) would take a {signed(total)} away, "
                "but leave you an extra card."
            )
        case kinds.Lead(_, win, _, _) if win < 0.01:
            return "no move wins even one game in a hundred from here."
        case kinds.Lead(best, _, other, too_close):
            verdict = "about as often as" if too_close else "more often than"
            return f"played out on the same cards, {_doing(best)} wins {verdict} {_doing(other)}."
    assert_never(reason)


def _threat(reading: Reading) -> str:
    first, *later = (_PAST[action] for action in reading.actions)
    did = f"{first} twice" if later == [first] else " and then ".join([first, *later])
    return f"{reading.name} {did}, so is {_probably('within 1 of zero', reading.within_one)}."


def _probably(what: str, chance: float) -> str:
    return f"almost surely {what}" if chance > 0.995 else f"probably {what} ({chance:.0%})"


def _draw_odds(reason: kinds.DrawOdds) -> str:
    (good, of), hand = reason.outs, _hand(reason.other, reason.total)
    if reason.draw_is_best:
        return (
            f"{good} of the {of} cards that you could draw would bring you nearer zero than {hand}."
        )
    how_many = f"only {good}" if good else "none"
    target = f"as near zero as {signed(reason.total)}" if reason.total else "on 0"
    return f"{how_many} of the {of} cards that you could draw would leave you {target}."


def _better_hand(reason: kinds.BetterHand) -> str:
    start = f"{_doing(reason.best)} leaves {signed(reason.total)}"
    other = _hand(reason.other, reason.other_total)
    if reason.by == "distance":
        return f"{start}, which is nearer zero than {other}."
    if reason.by == "sign":
        return f"{start}, which beats {other}: in a tie, plus beats minus."
    return f"{start}, as {_doing(reason.other)} does, but with a higher black card to win a tie."


def _hand(move: Move, total: int) -> str:
    return f"your {signed(total)}" if move == STAND else f"the {signed(total)} from {move}"


def _doing(move: Move) -> str:
    return {STAND: "standing", DRAW: "a draw"}.get(move, str(move))


def _wins_roughly(chance: float, *, only: bool) -> str:
    nearest = _to_five(chance)
    in_figures = f"wins {'only ' * only}about {nearest}% of games"
    return {0: "hardly ever wins", 100: "nearly always wins"}.get(nearest, in_figures)


def _to_five(chance: float) -> int:
    """The nearest 5%, for a figure that comes from few samples."""
    return round(chance * 20) * 5
