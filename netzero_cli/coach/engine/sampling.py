"""Sampling whole tables that fit what the player has seen. Likelier tables come up more often."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, chain, repeat
from random import Random
from typing import Final

from netzero_cli.cards import Card
from netzero_cli.coach.engine.evidence import (
    BIT,
    Evidence,
    Possibility,
    gather_evidence,
    was_refilled,
)
from netzero_cli.daily.rules.view import SEATS, View
from netzero_cli.daily.rules.working_table import WorkingTable

_CLAIM: Final = 1  # where a Possibility has its bits
_OPPONENT_COUNT = SEATS - 1
_SWEEPS_PER_START = 40


def possible_tables(view: View, random: Random) -> Iterator[WorkingTable[Card]]:
    """Yield tables without end, each of which would look just like the view."""
    if was_refilled(view):
        return _tables_after_refill(view, random)
    return _tables(gather_evidence(view.opponents, view.events), random)


def _tables(evidence: Evidence, random: Random) -> Iterator[WorkingTable[Card]]:
    rolls = (random.random() for _ in repeat(None))
    next_roll = partial(next, iter(random.random, None))  # as a sort key, it shuffles
    unseen = [(card, BIT[card]) for card in evidence.unseen]
    sources = [
        _weighted(history.possibilities(evidence.unseen), random) for history in evidence.histories
    ]
    for chosen, claimed in _consistent(sources):
        pile = [card for card, bit in unseen if not claimed & bit]
        pile.sort(key=next_roll)
        hands = [
            [*hand, *[pile.pop() for _ in range(history.size - len(hand))]]
            for history, (hand, _, _) in zip(evidence.histories, chosen, strict=True)
        ]
        thrown_in, in_play = hands[:-_OPPONENT_COUNT], hands[-_OPPONENT_COUNT:]
        discards = chain(evidence.discards, *thrown_in)
        yield WorkingTable([evidence.hand, *in_play], evidence.face_up, pile, discards, rolls)


def _tables_after_refill(view: View, random: Random) -> Iterator[WorkingTable[Card]]:
    """Yield tables for a view whose pile ran out in the last Shift, bringing old discards back.

    Take a table from before the Shift and make the Shift on it. The player was dealt first, so
    from the old pile; the face-up card was turned last, so from the refill.
    """
    before = gather_evidence(view.opponents, view.events[:-1])
    before = before._replace(unseen=[card for card in before.unseen if card not in view.hand])
    for table in _tables(before, random):
        if view.face_up in table.pile:
            continue
        table.pile += reversed(view.hand)
        table.shift()
        if view.face_up in table.discards:
            continue
        for cards in (*table.hands, table.pile):
            if view.face_up in cards:
                cards[cards.index(view.face_up)] = table.face_up
        table.face_up = view.face_up
        yield table


def _weighted(possibilities: list[Possibility], random: Random) -> Iterator[Possibility]:
    weights = list(accumulate(weight for _, _, weight in possibilities))
    return chain.from_iterable(
        random.choices(possibilities, cum_weights=weights, k=batch) for batch in repeat(256)
    )


def _consistent(
    sources: Sequence[Iterator[Possibility]],
) -> Iterator[tuple[list[Possibility], int]]:
    """Yield one possibility from each source, with no card used twice, and the cards used.

    Drawing all afresh until they agree is exact, but slow after two Shifts. So each fresh draw
    is followed by sweeps that redraw one at a time (Gibbs sampling), which keep it exact.
    """
    while True:
        chosen, claimed = _fresh_draw(sources)
        for _ in range(_SWEEPS_PER_START):
            yield chosen, claimed
            for position, source in enumerate(sources):
                others = claimed ^ chosen[position][_CLAIM]
                redrawn = next(source)
                while others & redrawn[_CLAIM]:
                    redrawn = next(source)
                chosen[position], claimed = redrawn, others | redrawn[_CLAIM]


def _fresh_draw(sources: Sequence[Iterator[Possibility]]) -> tuple[list[Possibility], int]:
    chosen: list[Possibility] = []
    claimed = 0
    while len(chosen) < len(sources):
        drawn = next(sources[len(chosen)])
        if claimed & drawn[_CLAIM]:
            chosen, claimed = [], 0
        else:
            chosen.append(drawn)
            claimed |= drawn[_CLAIM]
    return chosen, claimed
