"""Playing a sampled table to the end, with the game's own opponents and ranking."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from netzero_cli.cards import values_of
from netzero_cli.coach.engine.planner import Planner
from netzero_cli.coach.engine.sampling import possible_tables
from netzero_cli.daily.rules.opponents import Opponent, choose
from netzero_cli.daily.rules.ranking import Strength, strength
from netzero_cli.daily.rules.view import PLAYER, ROUNDS, SEATS, View
from netzero_cli.daily.rules.working_table import DRAWS, STANDS, WorkingTable

# An opponent's coming move: their seat, themselves, and the rolls they will take.
Turn = tuple[int, Opponent, tuple[float, float, float]]


class Scenario(NamedTuple):
    """One way that the hidden cards and later rolls could fall. Every move is tried on it."""

    table: WorkingTable[int]
    early_rounds: list[tuple[list[Turn], bool]]  # the turns, and whether a Shift follows
    last_round: list[Turn]


def scenarios(view: View, random: Random) -> Iterator[Scenario]:
    roll = random.random
    seats = list(enumerate(view.opponents, start=1))
    # Counting through the dice gives exactly one Shift in six, where rolling would only near it.
    for dice, cards in zip(count(int(roll() * 36)), possible_tables(view, random)):
        table = WorkingTable(
            map(values_of, cards.hands),
            cards.face_up.value,
            values_of(cards.pile),
            values_of(cards.discards),
            cards.refill_rolls,
        )
        *early, last = [
            [(seat, opponent, (roll(), roll(), roll())) for seat, opponent in seats]
            for _ in range(view.round, ROUNDS + 1)
        ]
        shifts = (dice % 6 == 0, dice % 36 < 6)  # each one time in six, and independently
        yield Scenario(table, list(zip(early, shifts, strict=False)), last)


def win_chance(scenario: Scenario, choice: int, planner: Planner | None) -> float:
    """Play a choice to the end. Return 1 or 0, or after a last draw the share of cards that win."""
    table, choice = _reach_last_round(scenario, choice, planner)
    hand = table.hands[PLAYER]
    if choice == DRAWS and len(table.pile) >= SEATS:
        # Any card that the opponents do not draw is as likely as any other to be the player's.
        _play_round(table, STANDS, scenario.last_round)
        rival, total = best_rival(table), sum(hand)
        reach = -rival[0]
        close = [value for value in table.pile if -reach <= total + value <= reach]
        wins = [abs(total + value) < reach or strength([*hand, value]) >= rival for value in close]
        return sum(wins) / len(table.pile)
    table.apply(PLAYER, choice)
    distance = abs(sum(hand))  # only a hand just as far from zero needs the tie-breaks
    # As _play_round, but most samples are lost, and can stop at the first better hand.
    for seat, opponent, rolls in scenario.last_round:
        theirs = table.hands[seat]
        if (reply := choose(opponent, theirs, table.face_up, iter(rolls))) != STANDS:
            table.apply(seat, reply)
        lead = distance - abs(sum(theirs))
        if lead > 0 or (lead == 0 and strength(theirs) > strength(hand)):
            return 0.0
    return 1.0


def hand_to_beat(scenario: Scenario) -> Strength:
    """Play the scenario with the player standing, and return the best opponent's final hand."""
    table = scenario.table.copy()
    for turns, shift in [*scenario.early_rounds, (scenario.last_round, False)]:
        _play_round(table, STANDS, turns, shift)
    return best_rival(table)


def can_make_zero_next(scenario: Scenario, choice: int) -> bool:
    """Return whether, after a choice in an early round, a stand or a swap then leaves 0."""
    table = scenario.table.copy()
    _play_round(table, choice, *scenario.early_rounds[0])
    hand = table.hands[PLAYER]
    total = sum(hand)
    return total == 0 or total + table.face_up in hand


def _reach_last_round(
    scenario: Scenario, choice: int, planner: Planner | None
) -> tuple[WorkingTable[int], int]:
    """Play any early rounds on a copy of the table. Return it, and the player's last choice."""
    table = scenario.table.copy()
    rounds_left = len(scenario.early_rounds)
    for turns, shift in scenario.early_rounds:
        assert planner
        _play_round(table, choice, turns, shift)
        rounds_left -= 1
        plan = planner.middle_move if rounds_left else planner.last_move
        choice = plan(table.hands[PLAYER], table.face_up)
    return table, choice


def _play_round(
    table: WorkingTable[int], choice: int, turns: list[Turn], shift: bool = False
) -> None:
    if choice == DRAWS and table.pile:
        # Off the bottom: then the opponents draw the same cards whichever move is tried.
        table.pile.append(table.pile.pop(0))
    table.apply(PLAYER, choice)
    for seat, opponent, rolls in turns:
        if (reply := choose(opponent, table.hands[seat], table.face_up, iter(rolls))) != STANDS:
            table.apply(seat, reply)
    if shift:
        table.shift()


def best_rival(table: WorkingTable[int]) -> Strength:
    return max(map(strength, table.hands[1:]))
