"""A marked block in the user's crontab. cron skips a run while the machine sleeps."""

import os
import re
import shlex
import shutil

from netzero_cli.schedule.job import JOB_NAME, Entry, Job, time_of
from netzero_cli.schedule.programs import ProgramFailed, of_each_process, run

_DAEMONS = {b"cron", b"crond", b"fcron"}
_SYSTEMD_CRON = "/lib/systemd/system-generators/systemd-crontab-generator"  # it has no daemon
_NO_CRONTAB = r"no crontab|can't open '.*': No such file"  # the second is BusyBox's


def line(job: Job) -> str:
    variables = (f"{name}={_cron_word(value)}" for name, value in job.variables.items())
    when = f"{job.at.minute} {job.at.hour} * * *"
    return " ".join([when, *variables, *map(_cron_word, job.command)])


def is_available() -> bool:
    return shutil.which("crontab") is not None


def paths(name: str) -> list[str]:
    return []  # only cron knows where it keeps a crontab


def texts(job: Job) -> list[str]:
    return [f"# BEGIN {job.name}\n{line(job)}\n# END {job.name}\n"]


def entries() -> list[Entry]:
    """Return each line that runs a task, and an empty entry for a block that has lost its line."""
    lines = _read() if is_available() else []
    owners = _owners(lines)
    found = []
    for number, text in enumerate(lines):
        entry = _entry(text, owners.get(number))
        if number in owners and _has_a_lookalike(text, owners[number], lines):
            entry = entry._replace(doubtful_line=text.strip())
        if entry.task:
            found.append(entry)
    emptied = set(owners.values()) - {entry.name for entry in found}
    return found + [Entry("cron", name, None, []) for name in sorted(emptied)]


def install(job: Job) -> None:
    _replace_block(job.name, texts(job)[0])


def uninstall(name: str) -> None:
    _replace_block(name, "")


def is_daemon_stopped() -> bool:
    """Return True if we can see every process, and cron needs one but has none."""
    if not os.path.exists("/proc/1/cmdline") or os.path.exists(_SYSTEMD_CRON):
        return False
    # The second word is for `busybox crond`.
    names = (os.path.basename(word) for words in of_each_process("cmdline") for word in words[:2])
    return _DAEMONS.isdisjoint(names)


def _read() -> list[str]:
    """Return the crontab's lines, each with its line end."""
    try:
        text = os.fsdecode(run("crontab", "-l"))
    except ProgramFailed as failure:
        if re.search(_NO_CRONTAB, failure.said):
            return []
        raise
    return [f"{each}\n" for each in text.removesuffix("\n").split("\n")] if text else []


def _replace_block(name: str, block: str) -> None:
    """Put `block` in place of the lines that we wrote. Every other line stays byte for byte."""
    lines = _read()
    ours = [number for number, owner in _owners(lines).items() if owner == name]
    kept = [text for number, text in enumerate(lines) if number not in ours]
    kept.insert(min(ours, default=len(kept)), block)
    run("crontab", "-", send=os.fsencode("".join(kept)))


def _owners(lines: list[str]) -> dict[int, str]:
    """Return the job's name for each line that we wrote, by line number.

    The user may have deleted a mark, or put lines of their own between the marks. So a line is
    ours only if it is a mark, or the first on the inner side of one that is just as we write it.
    """
    marks = {
        number: match
        for number, text in enumerate(lines)
        if (match := re.fullmatch(rf"# (BEGIN|END) ({JOB_NAME})\s*", text))
    }
    owners = {number: match[2] for number, match in marks.items()}
    for name in set(owners.values()):
        own_marks = {number: mark[1] for number, mark in marks.items() if mark[2] == name}
        inner = [number + (1 if kind == "BEGIN" else -1) for number, kind in own_marks.items()]
        inside = {n: text for n, text in enumerate(lines) if min(inner) <= n <= max(inner)}
        ours = next((text for text in inside.values() if _is_our_line(text, name)), None)
        owners |= {number: name for number, text in inside.items() if text == ours}
    return owners


def _has_a_lookalike(ours: str, name: str, lines: list[str]) -> bool:
    """Return whether another line is just as we write it, so that either could be the user's."""
    return any(text != ours and _is_our_line(text, name) for text in lines)


def _is_our_line(text: str, name: str) -> bool:
    entry = _entry(text, name)
    job = entry.as_written()
    return bool(job and entry.task and entry.task.name == name and line(job) == text.strip())


def _entry(text: str, name: str | None) -> Entry:
    """Read a line of the crontab. One that holds no command gives an entry with no words."""
    match = re.fullmatch(r"(?:([\d*]\S*)\s+(\S+)((?:\s+\S+){3})|(@\w+))\s+(.*)", text.strip())
    if match is None:
        return Entry("cron", name, None, [])
    minute, hour, days, nickname, command = match.groups(default="")
    is_daily = days.split() == ["*"] * 3 or nickname in ("@daily", "@midnight", "@hourly")
    reader = shlex.shlex(command, posix=True, punctuation_chars=True)
    reader.whitespace_split, reader.commenters = True, ""
    try:
        words = list(reader)
    except ValueError:  # a quote is left open
        words = []
    return Entry("cron", name, time_of(hour, minute), words, is_daily)


def _cron_word(word: str) -> str:
    r"""Quote for the shell, then for cron, which ends a command at a bare %.

    Each \% stands outside the quotes, so the line also works pasted into a shell. No two
    backslashes touch, as some crons would read them as one.
    """
    pieces = filter(None, re.split(r"([%\\])", word))
    return "".join(r"\%" if piece == "%" else shlex.quote(piece) for piece in pieces)
