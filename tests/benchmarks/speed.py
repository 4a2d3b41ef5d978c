"""Whole processes of the installed netzero, each timed in turn with the bare imports.

    python -m tests.benchmarks.speed [ROUNDS [PATTERN]]

PATTERN picks rows by their label. It needs only netzero itself, so it can run in a venv that
has nothing else. Linux only.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import contextmanager, nullcontext
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from netzero_cli import clock
from netzero_cli.blackjack.rules.cards import DECK, Shoe
from netzero_cli.blackjack.rules.hand import Dealer, Hand
from netzero_cli.blackjack.rules.player import Player
from netzero_cli.blackjack.saves.defaults import DefaultsFile
from netzero_cli.blackjack.saves.tables import TableFolder
from netzero_cli.coach.engine.strategies import greedy, play_day
from netzero_cli.record import share_text

SCRIPTS = sysconfig.get_path("scripts")
FLOOR = [sys.executable, "-c", "import click, json, tomllib, tomli_w, zoneinfo"]
DAY = date(2126, 12, 25)  # late enough for a century of games before it
TEN_YEARS = 3652

# A child's peak memory starts from its parent's, so it is measured from the smallest parent.
PEAK_MEMORY = (
    "import os, sys; child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ); "
    "print(os.wait4(child, 0)[2].ru_maxrss, file=sys.stderr)"
)


class Case(NamedTuple):
    label: str
    words: list
    variables: dict
    restore: tuple = ()  # files that the command changes, with their contents
    slow: bool = False
    fresh: Path | None = None  # a folder to delete before each run

    def run(self, *launcher):
        if self.fresh:
            shutil.rmtree(self.fresh, ignore_errors=True)
        for path, data in self.restore:
            path.write_bytes(data)
        started = time.perf_counter()
        done = subprocess.run(
            [*launcher, *self.words],
            env=os.environ | self.variables,
            capture_output=True,
            check=True,
        )
        return time.perf_counter() - started, done.stderr


def netzero(label, line, home, restore=(), slow=False, fresh=None, **variables):
    saved = tuple((path, path.read_bytes()) for path in restore)
    variables |= {"NETZERO_HOME": str(home), "XDG_CACHE_HOME": str(home / "cache")}
    return Case(label, [f"{SCRIPTS}/netzero", *line.split()], variables, saved, slow, fresh)


def save_game(home, day, moves):
    path = home / "games" / f"{day}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    listed = "".join(f'    "{move}",\n' for move in moves)
    path.write_text(
        f"format = 1\ndate = {day}\nplayed_at = {day} 09:14:03-06:00\nmoves = [\n{listed}]\n"
    )
    return path


def home_with(games, folder):
    home = folder / f"{games}-games"
    for day in (DAY - timedelta(back) for back in range(1, games + 1)):
        save_game(home, day, play_day(greedy, day).moves)
    return home, save_game(home, DAY, [])


def home_with_run(days, folder):
    """Save ten years of games that end in a run of `days`, with one move left to make today."""
    home, today = folder / f"run-of-{days}", clock.today()
    for day in (today - timedelta(back) for back in range(1, TEN_YEARS + 1) if back != days):
        save_game(home, day, play_day(greedy, day).moves)
    return home, save_game(home, today, ["stand", "stand"])


def seat_players(home):
    """Seat 100 players with a year of hands each. The last has the hardest hand to advise on."""
    table = TableFolder(str(home / "blackjack"))
    dealer = Dealer(Shoe(Random(1).choice), contests_naturals=True)
    with table.locked():
        today = table.settings().day_at(clock.now())  # which need not be Chicago's date
        for number in range(100):
            player = Player(f"Player{number}", bet=1)
            for back in range(365, -1, -1):
                day = today - timedelta(back)
                player = player.play("deal", dealer, day)
                while player.phase != "betting":
                    move = "stand" if player.phase == "playing" else "insurance no"
                    player = player.play(move, dealer, day)
            saved = table.add(player)
    ace, two = DECK[:2]
    with table.update(saved.id) as file:
        file.value = player._replace(hand=Hand(1, (ace, ace), (two,), "playing"))
    with DefaultsFile(str(home)).update() as defaults:
        defaults.value = defaults.value.with_player(saved.id, ())
    return Path(table.path, f"{saved.id}.toml")


def write_chat(path, years):
    """Write 200,000 lines of WhatsApp a year, with ten friends' daily results among them."""
    random = Random(1)
    with path.open("w", encoding="utf-8") as chat:
        for day in (clock.today() - timedelta(back) for back in range(365 * years, 0, -1)):
            stamp = f"{day:%d/%m/%Y}, 21:05 - "
            for friend in range(10):
                game = play_day(lambda view: random.choice(view.legal_moves), day)
                print(f"{stamp}Friend {friend}: ", end="", file=chat)
                print(*share_text.result(game, emoji=True), sep="\n", file=chat)
            chat.write(
                f"{stamp}Friend 3: Are we still on for tonight? I can bring dessert 🍰\n" * 508
            )
    return path


def league_cases(folder):
    for years in (1, 10):
        home, chat = folder / f"league-{years}", write_chat(folder / f"chat-{years}.txt", years)
        size = f"{200_000 * years:,} lines, {3650 * years:,} results"
        yield netzero(f"`friends add`, {size}", f"friends add {chat}", home, slow=True, fresh=home)
        yield netzero(f"`friends`, {3650 * years:,} results", "friends", home, slow=years > 1)


def cases(folder):
    (new, first), (home, today), (old, latest) = (
        home_with(games, folder) for games in (0, TEN_YEARS, 10 * TEN_YEARS)
    )
    player, on = seat_players(home), f"--date {DAY}"
    tab = {"_NETZERO_COMPLETE": "bash_complete", "COMP_CWORD": "5"}
    hard = folder / "hard"
    save_game(hard, date(2054, 7, 9), ["draw", "draw"])
    greedily = "simulate --from 2026-01-01 --strategy greedy --days"
    yield netzero("`move`, no games saved", f"move draw {on}", new, [first])
    yield netzero("`move`, 3,652 saved", f"move draw {on}", home, [today])
    yield netzero("`move`, 36,520 saved", f"move draw {on}", old, [latest])
    (run, last), (unbroken, end) = (home_with_run(days, folder) for days in (30, TEN_YEARS))
    yield netzero("The last `move`, in a run of 30 days", "move stand", run, [last])
    yield netzero(
        "The last `move`, in a run of 3,652 days", "move stand", unbroken, [end], slow=True
    )
    yield netzero("`status`", f"status {on}", home, [today])
    yield netzero("`status --short`", f"status --short {on}", home, [today])
    yield netzero("`remind`, in a run of 30 days", "remind", run, [last])
    yield netzero(
        "Tab after `swap`", "", home, [today], COMP_WORDS=f"netzero {on} move swap ", **tab
    )
    yield netzero("Tab after `--date`", "", home, COMP_WORDS="netzero move swap 7H --date ", **tab)
    yield netzero("`blackjack hit`", "blackjack hit", home, [player])
    yield netzero("`blackjack hit --player`", "blackjack hit --player player99", home, [player])
    yield netzero("`blackjack hint`, A A against 2", "blackjack hint", home, [player])
    yield netzero("`blackjack leaders`", "blackjack leaders", home)
    yield netzero("`hint`, first round", f"hint {on}", home, [today])
    yield netzero(
        "`hint`, after two Shifts and a refill", "hint --date 2054-07-09", hard, slow=True
    )
    month = f"review --last 30 {on}"
    yield netzero("`review --last 30`, first time", month, home, slow=True, fresh=home / "cache")
    yield netzero("`review --last 30`, cached", month, home)
    copy = shutil.copytree(home / "games", folder / "copy")
    yield netzero("`import`, 3,652 games already here", f"import {copy}", home, slow=True)
    yield netzero("`stats`, 3,652 games", "stats", home, slow=True)
    yield netzero("`stats`, 36,520 games", "stats", old, slow=True)
    yield netzero("`simulate`, greedy, 3,652 days", f"{greedily} 3652", home, slow=True)
    yield netzero("`simulate`, greedy, 36,520 days", f"{greedily} 36520", home, slow=True)
    match = "simulate --from 2026-01-01 --days 30 --strategy rule --against coach"
    label = "`simulate --against coach`, 30 days"
    yield netzero(f"{label}, first time", match, home, slow=True, fresh=home / "cache")
    yield netzero(f"{label}, cached", match, home)
    yield from league_cases(folder)
    if other := shutil.which("blackjack", path=SCRIPTS):
        yield Case("blackjack-cli's `hit`", [other, "hit"], {"HOME": str(folder)})


@contextmanager
def on_one_core():
    """Hold to one core, because virtual cores differ in speed and would skew a short command."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    yield
    os.sched_setaffinity(0, cores)


def bot_ratios(folder, rounds):
    """Time bots against each other and against a strategy, not against the floor."""
    script = folder / "bot.py"
    script.write_text(
        "import sys, time\nfor _ in sys.stdin:\n"
        "    done = time.process_time() + float(sys.argv[1])\n"
        "    while time.process_time() < done: pass\n    print('stand', flush=True)\n"
    )

    def simulate(days, *words):
        line = f"{SCRIPTS}/netzero simulate --from 2026-01-01 --days {days}".split()
        return Case("", [*line, *words], {}).run()[0]

    slow, trivial = (["--bot", f"{sys.executable} {script} {think}"] for think in (0.002, 0))
    gains = [simulate(1000, *slow) / simulate(1000, *slow, "--copies", "2") for _ in range(rounds)]
    print(f"Two copies of a bot that computes for 2 ms a move: {median(gains):.2f} times as quick.")
    with on_one_core():
        costs = [
            simulate(TEN_YEARS, *trivial) / simulate(TEN_YEARS, "--strategy", "stand")
            for _ in range(rounds)
        ]
    print(f"A trivial bot, on one core: {median(costs):.2f} times `stand`.")


def main(rounds, only=""):
    floor, floors = Case("floor", FLOOR, {}), []
    print("| Work | Times the floor | Peak memory |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for case in [case for case in cases(Path(folder)) if re.search(only, case.label)]:
            peak = int(case.run(sys.executable, "-Sc", PEAK_MEMORY)[1])
            megabytes = peak / 1024
            count = max(1, rounds // 5) if case.slow else rounds
            with nullcontext() if case.slow else on_one_core():
                pairs = [(floor.run()[0], case.run()[0]) for _ in range(count)]
            floors += [bare for bare, _ in pairs]
            ratio = median(ours / bare for bare, ours in pairs)
            print(f"| {case.label} | {ratio:.2f} | {megabytes:.0f} MB |", flush=True)
        if re.search(only, "bots"):
            bot_ratios(Path(folder), max(1, rounds // 9))
    seconds = median(floors or [floor.run()[0]])
    print(f"\nThe floor: {seconds * 1000:.0f} ms. Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 45, *sys.argv[2:])
