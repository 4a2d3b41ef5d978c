"""Which files of an export's zip or folder hold the chat, and in which order to read them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Set
from itertools import takewhile

_SLACK_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
SLACK_USERS = ("users.json", "org_users.json")
_NUMBERED = re.compile(r"messages(\d{0,6})\.html|message_(\d{1,6})\.json")
_FROM_SIGNAL = "main.jsonl"  # it is opened only to say why it is not read
_MAIN_FILES = ("_chat.txt", "chat.md", "result.json", _FROM_SIGNAL)
_SUFFIXES = (".txt", ".md", ".json", ".html", _FROM_SIGNAL)
# An app's own name with a mark: "_chat 2.txt", "result (1).json", "Copy of chat.md".
_COPY = re.compile(
    r"(?P<before>copy of |)(?P<stem>_?chat|result|messages\d{0,6}+|message_\d{1,6}+)"
    r"(?P<after>(?:[ _(-]{0,3}(?:copy|\d{1,4}+)\)?){0,3})(?P<suffix>\.[a-z]{2,4})"
)


def chat_files(paths: Iterable[str], *, in_zip: bool) -> list[list[str]]:
    """Group the chats' files by export, each group in order. Paths have / between their parts.

    Where an app's own file names are found, all else in and below their folder is an attachment,
    except a copy such as "_chat 2.txt". Android's WhatsApp has no fixed name, and a folder may hold
    its file beside other chats.
    """
    found = {path for path in paths if _could_be_a_chat(path)}
    twice = {path for path in found if _is_from_whatsapp_web(path, found)}
    candidates = sorted(found - {path.removesuffix("txt") + "md" for path in twice})
    from_android = {p for p in found if "whatsapp" in _name(p) and _name(p).endswith(".txt")}
    exports, copies = defaultdict(list), defaultdict(list)
    for path in candidates:
        is_main = _name(path) in _MAIN_FILES or is_numbered(_name(path)) or path in twice
        if mark := _mark_of_a_copy(path):
            copies[_folder(path), len(mark), mark].append(path)  # so that 9 sorts before 10
        elif is_main or (in_zip and path in from_android):
            exports[_folder(path)].append(path)
    others = [
        path
        for path in candidates
        if exports.keys().isdisjoint(_folders_above(path)) or (path in from_android and not in_zip)
    ]
    slack = [path for path in others if _name(path) in SLACK_USERS]
    slack += sorted((path for path in others if is_slack_day(path)), key=_name)
    alone = sorted(path for path in set(others) - set(slack) if not _mark_of_a_copy(path))
    by_app = [*exports.values(), *(copies[key] for key in sorted(copies))]
    return [*map(_files_to_read, by_app), slack, *([path] for path in alone)]


def passed_over(paths: Set[str], read: Set[str]) -> dict[str, list[str]]:
    """Group a folder's files that could be chats, but are not `read`, by what would add them.

    That is the file itself, or the folder of a Slack export.
    """
    groups = defaultdict(list)
    with_a_chat = set(map(_folder, read))  # adding such a folder would pass the file over again
    for path in in_page_order(sorted(filter(_could_be_a_chat, paths - read))):
        folders = _slack_folders(path, paths) if is_slack_day(path) else []
        usable = list(takewhile(lambda folder: folder not in with_a_chat, folders))
        groups[usable[-1] if usable else path].append(path)
    return dict(groups)


def _slack_folders(day: str, paths: Set[str]) -> list[str]:
    """List the folder of a day's channel, and then that of its export, if the users are there."""
    channel = _folder(day)
    export = _folder(channel)
    has_users = any(f"{export}/{name}" in paths for name in SLACK_USERS)
    return [channel, export] if has_users else [channel]


def _is_from_whatsapp_web(path: str, found: Set[str]) -> bool:
    """Return whether this is a chat.txt beside a chat.md, which holds the same chat again."""
    return _own_name(path) == "chat.txt" and path.removesuffix("txt") + "md" in found


def _files_to_read(export: list[str]) -> list[str]:
    """Put an export's files in order. Telegram's "Both" has one chat twice, so drop its HTML."""
    if "result.json" in map(_own_name, export):
        export = [path for path in export if not _name(path).endswith(".html")]
    return in_page_order(export)


def chat_of(path: str) -> str:
    """Name the chat that a file is part of. A Slack export, or a chat's pages, have one name."""
    if is_slack_day(path):
        export = _folder(_folder(path))
        return f"the Slack export in {export}" if export else "the Slack export"
    if is_numbered(_own_name(path)):
        return re.sub(r"(?i)(messages|message_)\d*([^/]*)\Z", r"\1*\2", path)
    return path


def in_reading_order(paths: list[str]) -> list[str]:
    """Keep the order, but put Slack's list of users first, because its other files need it."""
    return sorted(paths, key=lambda path: not path.lower().endswith(SLACK_USERS))


def is_slack_day(path: str) -> bool:
    return _SLACK_DAY.fullmatch(_name(path)) is not None


def is_numbered(name: str) -> bool:
    return _NUMBERED.fullmatch(name.lower()) is not None


def in_page_order(paths: Iterable[str]) -> list[str]:
    """Sort pages oldest first. Telegram numbers from the oldest, and Messenger from the newest."""

    def position(path: str) -> int:
        match = _NUMBERED.fullmatch(_own_name(path))
        return 0 if match is None else -int(match[2]) if match[2] else int(match[1] or 1)

    return sorted(paths, key=position)


def _mark_of_a_copy(path: str) -> str:
    """Return what was added to an app's own file name, such as " (1)", or "" for any other name."""
    match, name = _COPY.fullmatch(_name(path)), _own_name(path)
    if match and (name in (*_MAIN_FILES, "chat.txt") or is_numbered(name)):
        return match["before"] + match["after"]
    return ""


def _own_name(path: str) -> str:
    """Return a file's name without the mark of a copy."""
    match = _COPY.fullmatch(_name(path))
    return match["stem"] + match["suffix"] if match else _name(path)


def _could_be_a_chat(path: str) -> bool:
    name = _name(path)
    return name.endswith(_SUFFIXES) and not name.startswith(".") and "__MACOSX/" not in path


def _name(path: str) -> str:
    return path.rpartition("/")[2].lower()


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _folders_above(path: str) -> list[str]:
    parts = path.split("/", maxsplit=20)
    return ["/".join(parts[:depth]) for depth in range(len(parts))]
