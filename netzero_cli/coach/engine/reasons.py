"""Why the best move beats another.

A reason is a fact with its figures. It is given only if those figures favour the best move.
reason_text.py puts it into words.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from netzero_cli.cards import Card
from netzero_cli.coach.engine.figures import Figures, Outs, Reading
from netzero_cli.coach.engine.odds import Hint, hint_with_scenarios
from netzero_cli.daily.rules.moves import DRAW, Move
from netzero_cli.daily.rules.ranking import DecidedBy, decided_by, strength
from netzero_cli.daily.rules.view import ROUNDS, View

_MOST_REASONS = 3
_LIKELY = 0.6
_A_REAL_DIFFERENCE = 0.08  # between two chances; sampling alone seldom makes one so large


class Threat(NamedTuple):
    """An opponent is probably within 1 of zero."""

    reading: Reading


class Beaten(NamedTuple):
    """How likely it is that an opponent already beats the hand that a move leaves."""

    move: Move
    total: int
    behind: float


class IfKept(NamedTuple):
    """How often the hand that a move leaves would win, if it were kept to the end."""

    move: Move
    total: int
    wins: float
    is_best: bool


class DrawOdds(NamedTuple):
    """How many draws beat the total that another move leaves or, if that is best, match it."""

    outs: Outs
    other: Move
    total: int
    draw_is_best: bool


class BetterHand(NamedTuple):
    """The best move leaves a hand that outranks the other move's."""

    best: Move
    total: int
    other: Move
    other_total: int
    by: DecidedBy


class NextRound(NamedTuple):
    """After the best move, a hand within `distance` of zero is likelier next round."""

    best: Move
    chance: float
    other: Move
    other_chance: float
    distance: int


class Gift(NamedTuple):
    """The other move leaves the next player a more useful card than the best one does."""

    other: Move
    card: Card
    name: str
    helps: float


class MoreCards(NamedTuple):
    """After a draw the player would hold more cards than some opponents, and win ties."""

    cards: int
    outnumbered: tuple[str, ...]


class ShiftAhead(NamedTuple):
    """A Shift may take a good hand away, but never an extra card."""

    chance: float
    total: int


class Lead(NamedTuple):
    """Only the result of playing both moves out, for when no simpler fact explains them."""

    best: Move
    win: float
    other: Move
    too_close: bool


Reason = (
    Threat
    | Beaten
    | IfKept
    | DrawOdds
    | BetterHand
    | NextRound
    | Gift
    | MoreCards
    | ShiftAhead
    | Lead
)


class ExplainedHint(NamedTuple):
    """A hint, with the figures that can explain it."""

    hint: Hint
    figures: Figures

    def reasons(self, other: Move | None = None) -> list[Reason]:
        """One to three reasons why the best move beats `other`, or else the most tempting move."""
        hint = self.hint
        other = other or _tempting(hint)
        lead = Lead(hint.best, hint.odds[0].win, other, too_close=not hint.is_mistake(other))
        if lead.too_close:
            return [lead]
        return list(islice(_reasons(hint, self.figures, other), _MOST_REASONS)) or [lead]


def explained_hint(view: View, samples: int | None = None) -> ExplainedHint:
    hint, scenarios = hint_with_scenarios(view, samples)
    return ExplainedHint(hint, Figures(view, scenarios))


def _tempting(hint: Hint) -> Move:
    """Of the clearly worse moves, the one that leaves the hand nearest zero, or the next best."""
    worse = [odds.move for odds in hint.odds if hint.is_mistake(odds.move)]
    distances = {move: abs(total) for move, total in hint.view.known_totals().items()}
    nearest = [move for move in worse if distances.get(move) == min(distances.values())]
    return (nearest or worse or [hint.odds[1].move])[0]


def _reasons(hint: Hint, figures: Figures, other: Move) -> Iterator[Reason]:
    """The most telling first. Each is worked out only if it is needed."""
    if hint.best == DRAW:
        yield from _for_drawing(hint, figures, other)
    elif other == DRAW:
        yield from _against_drawing(hint.best, figures)
    else:
        yield from _between_two_hands(hint.best, figures, other)
    yield from _gift(figures, hint.best, other)


def _for_drawing(hint: Hint, figures: Figures, other: Move) -> Iterator[Reason]:
    view, total = hint.view, sum(figures.hand_after(other))
    if total:
        yield from _threat(figures)
    if view.round == ROUNDS:
        if (behind := figures.chance_behind(other)) >= 0.5:
            yield Beaten(other, total, behind)
    elif (wins := figures.chance_if_kept(other)) < hint.odds[0].win:
        yield IfKept(other, total, wins, is_best=False)
    yield from _next_round(figures, DRAW, other)
    if view.round == 1 and abs(total) <= 1:  # a good hand, with two rolls of the dice to survive
        yield ShiftAhead(figures.shift_chance, total)
    outs = figures.draws_within(abs(total) - 1)
    if outs.good and (view.round == ROUNDS or outs.good >= outs.of / 4):
        yield DrawOdds(outs, other, total, draw_is_best=True)
    cards = len(view.hand) + 1
    counts = zip(view.names[1:], view.card_counts[1:], strict=True)
    outnumbered = tuple(name for name, count in counts if count < cards)
    if outnumbered and figures.draws_within(1).good:  # far from zero there is no tie to win
        yield MoreCards(cards, outnumbered)


def _against_drawing(best: Move, figures: Figures) -> Iterator[Reason]:
    total = sum(figures.hand_after(best))
    yield from _good_enough(best, figures)
    outs = figures.draws_within(abs(total))
    if outs.good < outs.of / 2:
        yield DrawOdds(outs, best, total, draw_is_best=False)
    yield from _next_round(figures, best, DRAW)


def _between_two_hands(best: Move, figures: Figures, other: Move) -> Iterator[Reason]:
    hand, other_hand = figures.hand_after(best), figures.hand_after(other)
    if strength(hand) > strength(other_hand):
        by = decided_by(strength(hand), strength(other_hand))
        yield BetterHand(best, sum(hand), other, sum(other_hand), by)
        if abs(sum(hand)) <= 1 and sum(other_hand) != 0:
            yield from _threat(figures)
        yield from _good_enough(best, figures)
    yield from _next_round(figures, best, other)


def _threat(figures: Figures) -> Iterator[Reason]:
    reading = max(figures.readings, key=lambda each: each.within_one)
    if reading.actions and reading.within_one >= _LIKELY:
        yield Threat(reading)


def _good_enough(best: Move, figures: Figures) -> Iterator[Reason]:
    total = sum(figures.hand_after(best))
    if figures.view.round == ROUNDS:
        if (behind := figures.chance_behind(best)) < 0.5:
            yield Beaten(best, total, behind)
    elif (wins := figures.chance_if_kept(best)) >= 1 / 3:
        yield IfKept(best, total, wins, is_best=True)


def _next_round(figures: Figures, best: Move, other: Move) -> Iterator[Reason]:
    if figures.view.round == ROUNDS:
        return
    totals = [figures.view.total_after(move) for move in (best, other)]
    if 0 in totals:
        return
    distance = 0 if 1 in totals or -1 in totals else 1
    chance, other_chance = (figures.chance_to_reach(move, distance) for move in (best, other))
    if chance - other_chance >= _A_REAL_DIFFERENCE:
        yield NextRound(best, chance, other, other_chance, distance)


def _gift(figures: Figures, best: Move, other: Move) -> Iterator[Reason]:
    view = figures.view
    card, other_card = best.card or view.face_up, other.card or view.face_up
    if card != other_card:
        helps = figures.chance_card_helps(other_card)
        if helps - figures.chance_card_helps(card) >= _A_REAL_DIFFERENCE:
            yield Gift(other, other_card, view.names[1], helps)
