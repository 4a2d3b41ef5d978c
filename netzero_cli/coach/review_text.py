"""One game's review as text: each move's chance of winning, beside the best move's."""

from collections.abc import Sequence
from typing import NamedTuple

from netzero_cli.coach.engine.review import Decision, Review, positions
from netzero_cli.coach.engine.strategies import count_ways, play_day, rule_of_thumb
from netzero_cli.coach.text import hand, is_almost_lost
from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.view import Rolled, View
from netzero_cli.render.screen import Lines, Screen, aligned, pad, paragraphs
from netzero_cli.render.words import chance, listed, long_date, ordinal, signed

_CHANCES_KEY = "Each % is your chance of winning after the move beside it."
_LUCK_KEY = "Luck is how far the cards then moved your chance, in percentage points."


class _Round(NamedTuple):
    position: View
    decision: Decision
    luck: int  # in percentage points
    has_shift: bool


def review(screen: Screen, verdict: Review, rival: tuple[str, View] | None = None) -> Lines:
    """Show a review, with any `rival`'s name and game."""
    rounds = _rounds(verdict)
    table = _as_table(screen, rounds)
    return paragraphs(
        screen.heading("Net Zero", long_date(verdict.view.date), "review"),
        table if screen.fits(table) and not screen.plain else _in_words(screen, rounds),
        _close_calls(screen, verdict) + _outcome(screen, verdict) + _hindsight(screen, verdict),
        _beside(screen, [("you", verdict.view), rival]) if rival else [],
    )


def skill(screen: Screen, share: float) -> str:
    return f"{screen.paint(f'Skill {share:.0%}', 'bold')} (the worst moves score 0%)"


def _rounds(verdict: Review) -> list[_Round]:
    shifts = {e.round for e in verdict.view.events if isinstance(e, Rolled) and e.shift}
    rounds = []
    for position, decision, chance_after in zip(
        positions(verdict.view), verdict.decisions, verdict.chances_after_luck, strict=True
    ):
        # Round each chance first, so that luck is the difference of two figures on the screen.
        luck = round(100 * chance_after) - round(100 * decision.win)
        rounds.append(_Round(position, decision, luck, has_shift=position.round in shifts))
    return rounds


def _as_table(screen: Screen, rounds: Sequence[_Round]) -> Lines:
    your_width = max(len(str(each.decision.move)) for each in rounds)
    best_width = max(len(str(each.decision.best)) for each in rounds)
    rows = [screen.header("Round", "Hand", "Face up", "Your move", "Best move", "Luck ")]
    for position, decision, luck, has_shift in rounds:
        best = _with_chance(decision.best, decision.best_win, best_width)
        rows.append(
            [
                str(position.round),
                hand(screen, position),
                screen.card(position.face_up),
                _with_chance(decision.move, decision.win, your_width),
                "yours" if decision.move == decision.best else best,
                signed(luck) + ("*" if has_shift else " "),
            ]
        )
    key = [_CHANCES_KEY, _LUCK_KEY]
    if any(each.has_shift for each in rounds):
        key.append("* With a Shift.")
    key_lines = [screen.paint(line, "dim") for each in key for line in screen.wrap(each)]
    return aligned(rows, "<<<<<>") + key_lines


def _with_chance(move: Move, win: float, move_width: int) -> str:
    return f"{pad(str(move), move_width)} {chance(win):>4}"


def _in_words(screen: Screen, rounds: Sequence[_Round]) -> Lines:
    lines = []
    for position, decision, luck, has_shift in rounds:
        cards = f"{hand(screen, position)}, face up {screen.card(position.face_up)}"
        yours = f"Your move, {decision.move}, had a {chance(decision.win)} chance of winning"
        if decision.move == decision.best:
            moves = f"{yours}, and was the best."
        else:
            moves = f"{yours}. The best, {decision.best}, had {chance(decision.best_win)}."
        shift = ", with a Shift" if has_shift else ""
        lines += screen.wrap(
            f"Round {position.round}: {cards}. {moves} Luck {signed(luck)}{shift}."
        )
    return lines + screen.wrap(_LUCK_KEY)


def _close_calls(screen: Screen, verdict: Review) -> Lines:
    """Name the rounds in which sampling could explain the gap between your move and the best."""
    numbers = [
        str(each.round)
        for each in verdict.decisions
        if each.move != each.best and not each.is_mistake and not is_almost_lost(each.best_win)
    ]
    if not numbers:
        return []
    rounds = f"{'round' if len(numbers) == 1 else 'rounds'} {listed(numbers)}"
    return screen.wrap(f"In {rounds}, your move and the best were too close to call.")


def _outcome(screen: Screen, verdict: Review) -> Lines:
    result = verdict.view.require_result()
    finish = "won" if result.won else f"came {ordinal(result.place)}"
    total = signed(verdict.view.total)
    return screen.wrap(f"You {finish} with {total}. {skill(screen, verdict.skill)}.")


def _hindsight(screen: Screen, verdict: Review) -> Lines:
    """Say how many ways win the day, and after a loss name one of them."""
    winning, ways = count_ways(verdict.view.date)
    rule = play_day(rule_of_thumb, verdict.view.date).require_result()
    found = f"{winning} of the {ways} ways to play this day {'wins' if winning == 1 else 'win'}"
    if not winning:
        found = f"all {ways} ways to play this day lose"
    elif not verdict.won and (line := verdict.winning_line):
        found += f", such as {', '.join(map(str, line))}"
    label = screen.paint("Seeing every card, as you could not:", "bold")
    did = "won" if rule.won else f"came {ordinal(rule.place)}"
    return screen.wrap(f"The rule of thumb {did}.") + screen.wrap(f"{label} {found}.")


def _beside(screen: Screen, games: Sequence[tuple[str, View]]) -> Lines:
    rows = [
        (
            name,
            ordinal(game.require_result().place),
            signed(game.total),
            ", ".join(map(str, game.moves)),
        )
        for name, game in games
    ]
    return screen.columns(rows, "<<><")
