"""The question that a hint raises, and its answer. The words are ASCII, in text and JSON alike."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from netzero_cli.cards import values_of
from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.evidence import was_refilled
from netzero_cli.daily.rules.moves import DRAW, STAND, Move
from netzero_cli.daily.rules.view import ROUNDS
from netzero_cli.render.words import listed, signed

_LIKELY = 0.6
_HOPELESS = 0.005
_A_REAL_DIFFERENCE = 0.06  # between two chances; sampling alone seldom makes one so large
_A_REAL_GIFT = 0.1  # how much likelier a card is to help the next player
_PAST = {"stand": "stood", "draw": "drew", "swap": "swapped"}


class Explanation(NamedTuple):
    """How the best move compares with one other."""

    compared_with: Move
    sentences: list[str]  # the question, then one or two that answer it


def explain(analysis: Analysis, other: Move | None = None) -> Explanation:
    """Compare the best move with `other`, or else with the move that a player would ask about."""
    hint = analysis.hint
    other = other or _most_surprising(analysis)
    favoured, rival = hint.best, other
    question = f"Why not {other}?"
    if not hint.is_mistake(other):
        # Of two equal moves, it is the draw or the worse hand that needs explaining.
        favoured, rival = sorted(
            (hint.best, other), key=lambda move: (move != DRAW, analysis.strength_after(move))
        )
        question = f"Why is {_doing(analysis, favoured)} as good as {_doing(analysis, rival)}?"
    facts = _in_favour(analysis, favoured, rival)
    if hint.odds[0].win < _HOPELESS and not hint.is_mistake(other):
        nearest = _nearest(analysis)
        question = f"Why is even {_doing(analysis, nearest)} so unlikely to win?"
        facts = _hopeless(analysis, nearest)
    answer = list(islice(facts, 2)) or ["No one fact explains it: it shows only over many games."]
    return Explanation(other, [question, *(each[0].upper() + each[1:] for each in answer)])


def _most_surprising(analysis: Analysis) -> Move:
    """The comparison that would most surprise a player who goes for the nearest total."""
    hint, nearest = analysis.hint, _nearest(analysis)
    if nearest != hint.best:
        return nearest
    distance = {
        move: abs(total)
        for move, total in analysis.view.known_totals().items()
        if not _are_twins(analysis, move, nearest)
    }
    least = abs(analysis.total_after(nearest))
    if as_good := [move for move in hint.too_close if move in (DRAW, *distance)]:
        return max(as_good, key=lambda move: distance.get(move, least + 1))
    return next((move for move in distance if distance[move] == least), DRAW)


def _nearest(analysis: Analysis) -> Move:
    return max(
        analysis.view.known_totals(),
        key=lambda move: (analysis.strength_after(move), move == analysis.hint.best),
    )


def _are_twins(analysis: Analysis, move: Move, other: Move) -> bool:
    first, second = (sorted(values_of(analysis.hand_after(each))) for each in (move, other))
    return first == second


def _in_favour(analysis: Analysis, move: Move, rival: Move) -> Iterator[str]:
    """What speaks for a move, the most telling first. Each is worked out only if it is needed."""
    if move == DRAW:
        yield from _for_drawing(analysis, rival)
    elif rival == DRAW:
        yield from _against_drawing(analysis, move)
        return  # the obvious choice needs no more
    elif _are_twins(analysis, move, rival):
        yield "Both leave you cards of the same values."
    elif analysis.strength_after(move) > analysis.strength_after(rival):
        yield from _for_the_better_hand(analysis, move, rival)
    else:
        yield from _for_the_worse_hand(analysis, move, rival)
    yield from _gift(analysis, move, rival)


def _hopeless(analysis: Analysis, nearest: Move) -> Iterator[str]:
    yield from _beaten(analysis, nearest)
    if not analysis.draws_within(2):
        yield f"None of {_cards_to_draw(analysis)} gets you within 2."


def _for_drawing(analysis: Analysis, rival: Move) -> Iterator[str]:
    view, distance = analysis.view, abs(analysis.total_after(rival))
    if view.round == ROUNDS:
        yield from _beaten(analysis, rival)
    else:
        yield from _not_enough(analysis, rival) if distance <= 1 else _needs(analysis, rival)
        yield from _next_round(analysis, DRAW, rival, _target(analysis, rival))
    if distance > 2 and (good := analysis.draws_within(2)):
        yield f"A draw gets you within 2 with {good} of {_cards_to_draw(analysis)}."
    elif good := analysis.draws_better_than(rival):
        yield f"A draw beats {_hand(analysis, rival)} with {good} of {_cards_to_draw(analysis)}."
    if view.round < ROUNDS and len(view.hand) >= max(view.card_counts[1:]):
        yield "Holding more cards than an opponent wins when you both end on the same total."


def _against_drawing(analysis: Analysis, move: Move) -> Iterator[str]:
    if analysis.view.round < ROUNDS and abs(analysis.total_after(move)) > 1:
        yield from _fixes(analysis, move, 1)
        yield from _next_round(analysis, move, DRAW, 1)
    if move == STAND and analysis.view.total == 0:
        yield "Any card would take you off 0."
    elif (good := analysis.draws_better_than(move)) < len(analysis.draws) / 2:
        how_many = f"Only {good}" if good else "None"
        yield f"{how_many} of {_cards_to_draw(analysis)} would improve on {_hand(analysis, move)}."


def _for_the_better_hand(analysis: Analysis, move: Move, rival: Move) -> Iterator[str]:
    total, theirs = analysis.total_after(move), _hand(analysis, rival)
    if analysis.view.round < ROUNDS and abs(total) > 1:
        yield from _fixes(analysis, move, 1)
        yield from _next_round(analysis, move, rival, 1)
    elif analysis.total_after(rival) == -total:
        yield f"Plus beats minus, so {theirs} loses to any opponent who ends on {signed(total)}."
    elif analysis.view.round == ROUNDS:
        behind, rival_behind = map(analysis.chance_behind, (move, rival))
        if rival_behind - behind >= _A_REAL_DIFFERENCE:
            yield (
                f"An opponent is already ahead of {theirs} {rival_behind:.0%} of the time, and of "
                f"{signed(total)} only {behind:.0%}."
            )
        else:
            yield from _beaten(analysis, rival)
    else:
        wins, rival_wins = map(analysis.chance_if_kept, (move, rival))
        if wins - rival_wins >= _A_REAL_DIFFERENCE:
            yield (
                f"Held to the end with no Shift, {signed(total)} wins about {_roughly(wins)} of "
                f"games, and {theirs} about {_roughly(rival_wins)}."
            )


def _for_the_worse_hand(analysis: Analysis, move: Move, rival: Move) -> Iterator[str]:
    if analysis.view.round == ROUNDS:
        yield from _beaten(analysis, rival)
        return
    target = _target(analysis, move)
    yield from _fixes(analysis, move, target)
    yield from _next_round(analysis, move, rival, target)
    if abs(analysis.total_after(rival)) <= 2:
        yield from _not_enough(analysis, rival)


def _needs(analysis: Analysis, move: Move) -> Iterator[str]:
    cards = _cards(analysis, move)
    hand = f"Your {cards}" if move == STAND else f"{move} leaves {cards}, which"
    if values := _ranges(analysis.fixes(move, 1)):
        yield f"{hand} needs a face-up {values} for a swap to get within 1."
    else:
        yield f"{hand} is too far out for one swap to get within 1."


def _fixes(analysis: Analysis, move: Move, target: int) -> Iterator[str]:
    cards = _cards(analysis, move)
    hand = f"With your {cards}," if move == STAND else f"{move} leaves {cards}, and then"
    if values := _ranges(analysis.fixes(move, target)):
        yield f"{hand} a face-up {values} gets you {_within(target)}."


def _next_round(analysis: Analysis, move: Move, rival: Move, target: int) -> Iterator[str]:
    ours, theirs = (analysis.chance_to_reach(each, target) for each in (move, rival))
    # A move that is only as good as its rival need only be level here.
    is_better = analysis.hint.is_mistake(rival)
    if ours - theirs >= (_A_REAL_DIFFERENCE if is_better else -_A_REAL_DIFFERENCE / 2):
        why = f", with {len(analysis.view.hand) + 1} cards to swap from" if move == DRAW else ""
        yield (
            f"About {_roughly(ours)} of the time you can get {_within(target)} next round after "
            f"{_doing(analysis, move)}{why}; after {_doing(analysis, rival)}, {_roughly(theirs)}."
        )


def _not_enough(analysis: Analysis, move: Move) -> Iterator[str]:
    """Why a hand near zero is worth less than it looks, before the last round."""
    hand, wins = _hand(analysis, move), analysis.chance_if_kept(move)
    if wins >= analysis.hint.odds[0].win - _A_REAL_DIFFERENCE:
        yield f"A Shift ({analysis.shift_chance:.0%} likely) would take {hand} away."
    else:
        often = "hardly ever wins" if wins < 0.025 else f"wins only about {_roughly(wins)} of games"
        yield f"{hand} {often} if you hold it to the end and no Shift comes."


def _beaten(analysis: Analysis, move: Move) -> Iterator[str]:
    reading = max(analysis.readings, key=lambda each: each.within_one)
    if reading.actions and reading.within_one >= _LIKELY and abs(analysis.total_after(move)) > 1:
        first, *later = (_PAST[action] for action in reading.actions)
        did = f"{first} twice" if later == [first] else " and then ".join([first, *later])
        near = _probably("within 1 of zero", reading.within_one)
        yield f"{reading.name} {did}, so is {near} and ahead of {_hand(analysis, move)}."
    elif (behind := analysis.chance_behind(move)) >= 0.5:
        yield f"{_hand(analysis, move)} is {_probably('beaten already', behind)}."


def _gift(analysis: Analysis, move: Move, rival: Move) -> Iterator[str]:
    view = analysis.view
    card, rival_card = move.card or view.face_up, rival.card or view.face_up
    helps = analysis.chance_card_helps(rival_card)
    if helps - analysis.chance_card_helps(card) >= _A_REAL_GIFT:
        yield (
            f"{_doing(analysis, rival)} leaves the {rival_card} for {view.names[1]}, who could use "
            f"it to get within 1 ({helps:.0%} likely)."
        )


def _target(analysis: Analysis, move: Move) -> int:
    """How near zero is worth aiming for next round: within 1, or 0 for a hand already there."""
    return 1 if abs(analysis.total_after(move)) > 1 else 0


def _within(distance: int) -> str:
    return f"within {distance}" if distance else "to 0"


def _ranges(values: list[int]) -> str:
    """Such as "-6 to -10 or +2". They run away from zero, as the cards' ranks do."""
    runs = groupby(enumerate(values), key=lambda each: each[1] - each[0])
    outwards = [sorted((value for _, value in run), key=abs) for _, run in runs]
    ranges: list[str] = []
    for run in sorted(outwards, key=lambda run: (run[0] > 0, abs(run[0]))):
        ranges += [f"{run[0]:+} to {run[-1]:+}"] if len(run) > 2 else map(signed, run)
    return listed(ranges, "or") if ranges else ""


def _cards_to_draw(analysis: Analysis) -> str:
    # A refilled pile is made of discards, some of which the player has seen.
    refilled = was_refilled(analysis.view) or not analysis.view.pile
    which = "that may be in the pile" if refilled else "that you have not seen"
    return f"the {len(analysis.draws)} cards {which}"


def _cards(analysis: Analysis, move: Move) -> str:
    return " ".join(map(str, analysis.hand_after(move)))


def _hand(analysis: Analysis, move: Move) -> str:
    total = signed(analysis.total_after(move))
    return f"your {total}" if move == STAND else f"that {total}"


def _doing(analysis: Analysis, move: Move) -> str:
    standing = f"standing on {signed(analysis.view.total)}"
    return {STAND: standing, DRAW: "drawing"}.get(move, str(move))


def _probably(what: str, chance: float) -> str:
    return f"almost surely {what}" if chance > 0.995 else f"probably {what} ({chance:.0%})"


def _roughly(chance: float) -> str:
    """To the nearest 5%, for a figure that comes from few samples."""
    return f"{round(chance * 20) * 5}%"
