"""The whole table, hidden cards included. A game is a date and up to three moves."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from netzero_cli.cards import Card, Cards, values_of
from netzero_cli.daily.rules import seeding
from netzero_cli.daily.rules.deck import DECK
from netzero_cli.daily.rules.moves import DRAW, Move
from netzero_cli.daily.rules.opponents import OPPONENTS, Opponent, choose
from netzero_cli.daily.rules.ranking import showdown
from netzero_cli.daily.rules.view import (
    PLAYER,
    ROUNDS,
    SEATS,
    Dealt,
    Event,
    Moved,
    Rolled,
    View,
    require_legal,
)
from netzero_cli.daily.rules.working_table import DRAWS, STANDS, WorkingTable


class Table(NamedTuple):
    """A game with all its cards, the hidden ones too. Playing a move returns a new table."""

    date: date
    seed: int
    opponents: tuple[Opponent, ...]
    hands: tuple[Cards, ...]
    face_up: Card
    pile: Cards
    discards: Cards
    moves: tuple[Move, ...]
    events: tuple[Event, ...]  # only what the player saw

    def play(self, *moves: Move) -> "Table":
        """Play one round for each of the player's moves, and return the new table."""
        working = WorkingTable(
            self.hands, self.face_up, self.pile, self.discards, seeding.refill_rolls(self.seed)
        )
        played, events = self.moves, self.events
        for move in moves:
            require_legal(move, self.date, tuple(working.hands[PLAYER]), played)
            played += (move,)
            events += tuple(self._play_round(working, len(played), move))
        return Table(
            self.date,
            self.seed,
            self.opponents,
            tuple(map(tuple, working.hands)),
            working.face_up,
            tuple(working.pile),
            tuple(working.discards),
            played,
            events,
        )

    def view(self) -> View:
        return View(
            self.date,
            self.opponents,
            self.hands[PLAYER],
            self.face_up,
            len(self.pile),
            tuple(map(len, self.hands)),
            self.moves,
            self.events,
            showdown(self.hands) if len(self.moves) == ROUNDS else None,
        )

    def _play_round(self, working: WorkingTable[Card], number: int, move: Move) -> list[Event]:
        hand = working.hands[PLAYER]
        events: list[Event] = [_take_turn(working, number, PLAYER, choice_for(move, hand))]
        for seat, opponent in enumerate(self.opponents, start=1):
            rolls = seeding.opponent_rolls(self.seed, number, SEATS * (number - 1) + seat)
            choice = choose(opponent, values_of(working.hands[seat]), working.face_up.value, rolls)
            events.append(_take_turn(working, number, seat, choice))
        if number < ROUNDS:
            roll = Rolled(number, seeding.dice(self.seed, number))
            events.append(roll)
            if roll.shift:
                working.shift()
                events.append(Dealt(number, tuple(hand), working.face_up, shift=True))
        return events


def deal(day: date) -> Table:
    seed = seeding.day_seed(day)
    opponents = tuple(seeding.shuffled(OPPONENTS, seeding.seating_rolls(seed))[: SEATS - 1])
    pile = seeding.shuffled(DECK, seeding.pile_rolls(seed))
    dealt = tuple([pile.pop() for _ in range(2 * SEATS)])
    hands = tuple([dealt[seat::SEATS] for seat in range(SEATS)])
    face_up = pile.pop()
    opening = Dealt(1, hands[PLAYER], face_up, shift=False)
    return Table(day, seed, opponents, hands, face_up, tuple(pile), (), (), (opening,))


def replay(day: date, moves: Iterable[Move]) -> Table:
    return deal(day).play(*moves)


def choice_for(move: Move, hand: Sequence[Card]) -> int:
    """Return the number that stands for a legal move on a WorkingTable."""
    if move.card:
        return hand.index(move.card)
    return DRAWS if move == DRAW else STANDS


def _take_turn(working: WorkingTable[Card], number: int, seat: int, choice: int) -> Moved:
    face_up = working.face_up
    working.apply(seat, choice)
    if choice == STANDS:
        return Moved(number, seat, "stand", None, None)
    if choice == DRAWS:
        return Moved(
            number, seat, "draw", working.hands[seat][-1] if seat == PLAYER else None, None
        )
    return Moved(number, seat, "swap", face_up, working.face_up)


def endings(table: Table, favoured: Sequence[Move] = ()) -> Iterator[View]:
    """Yield every finished game that can follow (77 from the deal), `favoured` moves first."""
    view = table.view()
    if view.result:
        yield view
    moves = view.legal_moves
    if favoured:
        moves.sort(key=lambda move: move != favoured[0])
    for move in moves:
        yield from endings(table.play(move), favoured[1:])
