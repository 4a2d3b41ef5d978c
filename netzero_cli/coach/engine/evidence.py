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
from netzero_cli.daily.rules.view import PLAYER, Dealt, Event, Moved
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
