"""Who plays in place of a person: a built-in strategy, or a bot in another process."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, NoReturn, TypeVar

from netzero_cli.cli import terminal, workers
from netzero_cli.coach.engine.strategies import DayPlayer, StrategyName, built_in, strategy_named
from netzero_cli.coach.saves import play_with_cache
from netzero_cli.daily.rules.view import View
from netzero_cli.errors import UsageError
from netzero_cli.render.words import printable

if TYPE_CHECKING:
    from netzero_cli.coach.bot import Bot

R = TypeVar("R")

_DEFAULT_TIMEOUT = 10.0


class Player(NamedTuple):
    """A built-in strategy, or else a bot's command, and the option that named it."""

    option: str
    text: str
    strategy: StrategyName | None

    @property
    def name(self) -> str:
        if self.strategy == "perfect":
            return "perfect (sees every card and die)"
        return self.strategy or printable(" ".join(self.text.split()))


def rival_named(text: str) -> Player:
    return Player("--against", text, strategy_named(text))


def checked_timeout(seconds: float | None) -> float:
    """Check the value of --timeout, and supply the default."""
    if seconds is not None and not 0 < seconds <= 86_400:
        raise UsageError("--timeout takes more than 0 seconds, and at most 86400.")
    return seconds or _DEFAULT_TIMEOUT


class Settings(NamedTuple):
    """The options that say how to run a player."""

    timeout: float
    samples: int | None = None
    seed: int = 0
    jobs: int | None = None
    copies: int = 1
    results: bool = False

    def start_bot(self, player: Player) -> "Bot":
        from netzero_cli.coach.bot import Bot

        return Bot(
            player.text,
            player.option,
            copies=self.copies,
            timeout=self.timeout,
            send_results=self.results,
        )

    def games(
        self, player: Player, dates: Iterator[date], keep: Callable[[View], R], stack: ExitStack
    ) -> Iterator[R]:
        """Play each date, and yield what `keep` makes of its game. The stack ends every process."""
        if player.strategy is None:
            return map(keep, stack.enter_context(self.start_bot(player)).play(dates))
        strategy = built_in(seed=self.seed, samples=self.samples)[player.strategy]
        play: DayPlayer = strategy.play
        if player.strategy == "coach":
            play = partial(play_with_cache, play, self.samples)
        jobs = self.jobs or workers.core_count()
        work = partial(_play, play, keep)
        return stack.enter_context(
            closing(workers.in_order(work, dates, jobs=jobs, batch=strategy.batch))
        )


def _play(play: DayPlayer, keep: Callable[[View], R], day: date) -> R:
    return keep(play(day))


def whole_game(game: View) -> View:
    return game


@contextmanager
def tidy_when_terminated() -> Iterator[None]:
    r"""Turn `kill`, Ctrl-\ or a closed terminal into an exit, which ends our other processes.

    A second Ctrl-C is ignored until then, so that it cannot cut the tidying short.
    """

    def leave(number: int, frame: object) -> NoReturn:
        if number == signal.SIGINT:
            signal.signal(number, signal.SIG_IGN)
            raise KeyboardInterrupt
        terminal.abandon_output()  # a full pipe must not hold up the exit
        sys.exit(128 + number)

    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    usual = (signal.SIG_DFL, signal.default_int_handler)
    replaced = {n: signal.signal(n, leave) for n in numbers if signal.getsignal(n) in usual}
    try:
        yield
    finally:
        for number, handler in replaced.items():
            signal.signal(number, handler)
