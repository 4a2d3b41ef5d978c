"""The remind command."""

from datetime import date
from itertools import islice

import click

from netzero_cli import clock
from netzero_cli.cli import options
from netzero_cli.cli.command import command
from netzero_cli.cli.context import Session
from netzero_cli.daily import json_output as game_json
from netzero_cli.daily.current_game import Sitting
from netzero_cli.daily.saves import Archive
from netzero_cli.errors import Refusal, UsageError

# A reminder may run at every shell prompt, so it follows a streak back no further than this.
LOOK_BACK = 30


@command(
    options.GAME,
    {
        "netzero remind": "one line, or nothing",
        "netzero remind --check && echo due": "for scripts and prompts",
        "netzero remind --cron 19:30": "a line for your crontab",
    },
)
@click.option("--check", is_flag=True, help="Print nothing; exit 0 if the game is due, else 3.")
@click.option("--cron", metavar="HH:MM", help="Print a crontab line for this time of day.")
def remind(session: Session, check: bool, cron: str | None) -> None:
    """Say so if the day's game is not finished.

    The reminder tells how long is left and what streak is at stake. It writes nothing and gives
    no spoiler. With --cron it prints a line for you to add; it never edits a crontab.
    """
    if cron is not None:
        if check or session.given.keys() & {"date", "file"}:
            raise UsageError("--cron is for each new day: leave out --check, --date and --file.")
        from netzero_cli.cli.cron import print_crontab_line

        print_crontab_line(session, cron)
        return
    sitting = Sitting(session)
    view = sitting.view
    due = view is None or view.result is None
    if check:
        raise click.exceptions.Exit(0 if due else Refusal.exit_code)
    message = None
    if due:
        from netzero_cli.record.text import reminder

        stakes = _stakes(sitting.archive, sitting.day) if sitting.archive else []
        message = reminder(sitting.screen, sitting.day, view, session.now, stakes)
    session.show(
        json=lambda: game_json.reminder(sitting.day, view, message, clock.next_deal(session.now)),
        text=lambda: [message] if message else [],
    )


def _stakes(archive: Archive, day: date) -> list[str]:
    from netzero_cli.record.rules.stats import summarise
    from netzero_cli.render.words import count

    earlier = (saved for saved in archive.days(newest_first=True) if saved < day)
    recent = [game.table.view() for game in islice(archive.read(earlier), LOOK_BACK)]
    record = summarise(reversed(recent), day)
    unbeaten = len(recent) == LOOK_BACK and record.wins == record.played
    streaks = [
        (record.days_in_a_row, "day", "at least " if record.days_in_a_row == LOOK_BACK else ""),
        (record.current_streak, "win", "at least " if unbeaten else ""),
    ]
    return [f"{bound}{count(length, noun)} in a row" for length, noun, bound in streaks if length]
