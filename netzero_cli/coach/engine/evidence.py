"""What the opponents' moves say about their cards.

From the deal or a Shift until the next Shift, an opponent has few enough hidden cards to list
every hand that they could hold. Each is weighted by the chance that their habits would have
produced the moves that the player saw.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from netzero_cli.cards import Card, Cards, values_of
from netzero_cli.daily.rules.deck import DECK
from netzero_cli.daily.rules.opponents import Opponent, chance_of
from netzero_cli.daily.rules.view import PLAYER, SEATS, Dealt, Event, Moved, View
from netzero_cli.daily.rules.working_table import DRAWS, STANDS

BIT = {card: 1 << position for position, card in enumerate(DECK)}

# A possible hand, the hidden cards that it uses (a BIT for each), and its weight.
Possibility = tuple[Cards, int, float]


class HandHistory:
    """What one opponent was seen to do with one hand, from when it was dealt."""

    def __init__(self, opponent: Opponent, dealt: int) -> None:
        self.opponent = opponent
        self.dealt = dealt
        self.size = dealt
        self.moves: list[tuple[Moved, Card]] = []  # each with the card that lay face up
        self.disclosed: list[Card] = []  # cards first seen when the opponent gave them up

    @property
    def known(self) -> list[Card]:
        """The cards that they were seen to take, and still hold."""
        held: list[Card] = []
        for move, _ in self.moves:
            held = [card for card in (*held, move.took) if card and card != move.gave]
        return held

    def possibilities(self, unseen: Sequence[Card]) -> list[Possibility]:
        """Return the hands that the opponent could hold after these moves.

        A card that they have not yet made a move with is left out, as nothing is known of it.
        """
        candidates = [(card, BIT[card]) for card in (*unseen, *self.disclosed)]
        hands: list[Possibility] = [((), 0, 1.0)]
        undecided = self.dealt
        for move, face_up in self.moves:
            for _ in range(undecided):
                hands = [
                    ((*hand, card), claimed | bit, weight)
                    for hand, claimed, weight in hands
                    for card, bit in candidates
                    if not claimed & bit
                ]
            hands = list(self._after(move, face_up, hands))
            undecided = 1 if move.action == "draw" else 0
        return hands

    def _after(self, move: Moved, face_up: Card, hands: list[Possibility]) -> Iterator[Possibility]:
        choice = DRAWS if move.action == "draw" else STANDS
        chances: dict[tuple[int, ...], float] = {}  # suits make no difference to an opponent
        for hand, claimed, weight in hands:
            if move.gave:
                if move.gave not in hand:
                    continue
                choice = hand.index(move.gave)
            values = values_of(hand)
            key = (choice, *values)
            if key not in chances:
                chances[key] = chance_of(choice, self.opponent, values, face_up.value)
            if chance := chances[key]:
                after = (*hand[:choice], face_up, *hand[choice + 1 :]) if move.gave else hand
                yield after, claimed, weight * chance


class Evidence(NamedTuple):
    """All that the player has seen of where the cards are."""

    hand: Cards  # the player's
    face_up: Card
    histories: list[HandHistory]  # the last three are in play; earlier ones were thrown in
    discards: list[Card]  # thrown in by the player, or from face up
    unseen: list[Card]


def gather_evidence(opponents: Sequence[Opponent], events: Sequence[Event]) -> Evidence:
    """Go through the events as a player with a perfect memory would."""
    opening, *later = events
    assert isinstance(opening, Dealt)
    hand, face_up = opening.hand, opening.face_up
    seen = {*hand, face_up}
    histories = [HandHistory(opponent, len(hand)) for opponent in opponents]
    discards: list[Card] = []
    for event in later:
        in_play = histories[-len(opponents) :]
        if isinstance(event, Dealt):
            discards += [*hand, face_up]
            hand, face_up = event.hand, event.face_up
            histories += [HandHistory(history.opponent, history.size) for history in in_play]
        elif isinstance(event, Moved):
            if event.seat == PLAYER:
                hand = _hand_after(event, hand)
            else:
                history = in_play[event.seat - 1]
                history.moves.append((event, face_up))
                history.size += event.action == "draw"
                if event.gave and event.gave not in seen:
                    history.disclosed.append(event.gave)
            face_up = event.gave or face_up
        seen.update(hand, [face_up])
    return Evidence(hand, face_up, histories, discards, [card for card in DECK if card not in seen])


def _hand_after(move: Moved, hand: Cards) -> Cards:
    if move.took is None:
        return hand
    if move.gave is None:
        return (*hand, move.took)
    return tuple(move.took if card == move.gave else card for card in hand)


def was_refilled(view: View) -> bool:
    """Return whether the discards have been shuffled into a new pile."""
    return _cards_dealt(view) > len(DECK)


def _cards_dealt(view: View) -> int:
    on_table, dealt = 2 * SEATS + 1, 0
    for event in view.events:
        if isinstance(event, Dealt):
            dealt += on_table
        elif isinstance(event, Moved) and event.action == "draw":
            on_table, dealt = on_table + 1, dealt + 1
    return dealt


def cards_to_draw(view: View) -> list[Card]:
    """List the cards that a draw could bring, as far as the player can tell."""
    on_show = {*view.hand, view.face_up}
    if view.pile == 0:  # the discards are about to be shuffled into a new pile
        return [card for card in DECK if card not in on_show]
    if not was_refilled(view):
        return gather_evidence(view.opponents, view.events).unseen
    # The pile ran out during the Shift just made. What was thrown in after that is not in it.
    before = gather_evidence(view.opponents, view.events[:-1])
    needed = sum(view.card_counts) + 1
    left = len(DECK) - (_cards_dealt(view) - needed) - len(view.hand)
    thrown_late: set[Card] = set()
    for history in before.histories[-len(view.opponents) :]:
        if left < 0:
            thrown_late.update(history.known)
        left -= history.size
    if left < 0:
        thrown_late.add(before.face_up)
    return [card for card in DECK if card not in on_show | thrown_late]
