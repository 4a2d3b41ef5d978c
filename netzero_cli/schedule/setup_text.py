"""What --install and --uninstall say."""

from collections.abc import Sequence
from datetime import datetime, time

from netzero_cli import clock
from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.render.screen import INDENT, Lines, paragraphs
from netzero_cli.render.shell import command_line
from netzero_cli.render.words import printable
from netzero_cli.schedule.job import Entry, Job
from netzero_cli.schedule.json_types import Schedule
from netzero_cli.schedule.schedulers import places
from netzero_cli.schedule.task import Task

_ALLOW_ON_MACOS = (
    "If you saw none, allow Script Editor in System Settings, Notifications. If it is not listed "
    'there, open Script Editor and run `display notification "hello"` once.'
)


def planned(result: Schedule) -> Lines:
    heading = [f"Nothing was changed. This would be written for {result['scheduler']}."]
    if result["replaced"]:
        heading.append(f"It would replace the job at {result['replaced']}.")
    contents = (
        [f"{printable(place)}:", *(INDENT + line for line in text.splitlines())]
        for place, text in zip(
            result["paths"] or ["In your crontab"], result["written"], strict=True
        )
    )
    return paragraphs(heading, *contents)


def installed(
    app: AppContext, task: Task, job: Job, result: Schedule, shown: bool, *, works: bool
) -> Lines:
    """Return what was installed. Promise a notification only if the job `works`."""
    screen, scheduler = app.screen(), result["scheduler"]
    assert scheduler
    when = f"at {job.at:%H:%M}, through {scheduler}"
    done = [f"{task.announcer.title} will notify you {when}."]
    if not works:
        done = [f"The job is installed to run {when}, but see the warning below."]
    if result["replaced"]:
        done.append(f"It replaces the one at {result['replaced']}.")
    notes = ["A first notification was sent just now."] if shown else []
    if shown and scheduler == "launchd":  # osascript succeeds even when macOS hides the banner
        notes.append(_ALLOW_ON_MACOS)
    if scheduler == "cron":
        notes.append("cron skips a day if the machine is asleep at that time.")
    remove = command_line(f"{task.announcer.words} --uninstall", {})
    if app.given_options & {"--home", task.announcer.flag}:
        remove = task.command_line("--uninstall")
    return paragraphs(
        screen.wrap(" ".join([*done, "This wrote:"]), indent="") + places(scheduler, job.name),
        screen.wrap(" ".join(notes), indent="") if notes else [],
        ["To check on it, or remove it:", INDENT + "netzero remind --status", INDENT + remove],
    )


def removed(task: Task, entries: list[Entry], *, dry_run: bool) -> Lines:
    if not entries:
        return [f"No `netzero {task.announcer.words}` is installed for {printable(task.folder)}."]
    heading = "Nothing was changed. This would be removed:" if dry_run else "Removed:"
    return [heading, *(line for old in entries for line in places(old.scheduler, str(old.name)))]


def other_clock(at: time, now: datetime) -> str:
    """Say when a job runs on the player's own clock, or return "" if that is the system's."""
    system, own = now.astimezone(clock.system_zone()), clock.on_local_clock(now)
    ahead = own.replace(tzinfo=None) - system.replace(tzinfo=None)
    own_time = datetime.combine(now.date(), at) + ahead
    cause = "Jobs run by the system's clock, and your TZ differs from it."
    return f"{cause} So {at:%H:%M} is now {own_time:%H:%M} on your own clock." if ahead else ""


def quote_edits(entries: list[Entry], verb: str) -> None:
    """Write each edited file or line to standard error, so that its owner loses nothing."""
    for entry in entries:
        if entry.doubtful_line:
            warning = f"Warning: Two lines in the crontab could be netzero's. This {verb}:"
            terminal.warn(warning, INDENT + entry.doubtful_line, "")
        for path, text in entry.edited_files.items():
            lines = (INDENT + line.expandtabs(4) for line in text.splitlines())
            terminal.warn(f"Warning: This {verb} a job that was edited. {path} held:", *lines, "")


def warn(app: AppContext, text: str, commands: Sequence[str] = ()) -> None:
    """Write a warning to standard error, and then any commands to paste."""
    lines = app.screen().wrap(f"Warning: {text}", indent="")
    terminal.warn("", *lines, *(INDENT + line for line in commands))
