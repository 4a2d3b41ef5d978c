"""Which files of an export's zip or folder hold the chat, and in which order to read them."""

import re
from collections import defaultdict
from collections.abc import Iterable

_SLACK_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
_SLACK_USERS = ("users.json", "org_users.json")
_NUMBERED = re.compile(r"messages(\d{0,6})\.html|message_(\d{1,6})\.json")
_MAIN_FILES = ("_chat.txt", "chat.md", "result.json")
_SUFFIXES = (".txt", ".md", ".json", ".html")


def chat_files(paths: Iterable[str]) -> list[list[str]]:
    """Group the chat's files by export, each group in order. Paths have / between their parts.

    Where an app's own file names are found, all else in and below their folder is an attachment.
    """
    candidates = sorted(path for path in paths if _could_be_a_chat(path))
    days = [path for path in candidates if _SLACK_DAY.fullmatch(_name(path))]
    if days:
        users = [path for path in candidates if _name(path) in _SLACK_USERS]
        return [users + sorted(days, key=_name)]
    exports = defaultdict(list)
    for path in filter(_is_named_by_an_app, candidates):
        exports[_folder(path)].append(path)
    others = [path for path in candidates if exports.keys().isdisjoint(_folders_above(path))]
    return [in_page_order(files) for files in exports.values()] + [[path] for path in others]


def is_numbered(name: str) -> bool:
    return _NUMBERED.fullmatch(name.lower()) is not None


def in_page_order(paths: Iterable[str]) -> list[str]:
    """Oldest first: Telegram numbers its pages from the oldest, and Messenger from the newest."""

    def position(path: str) -> int:
        match = _NUMBERED.fullmatch(_name(path))
        return 0 if match is None else -int(match[2]) if match[2] else int(match[1] or 1)

    return sorted(paths, key=position)


def _could_be_a_chat(path: str) -> bool:
    name = _name(path)
    return name.endswith(_SUFFIXES) and not name.startswith(".") and "__MACOSX/" not in path


def _is_named_by_an_app(path: str) -> bool:
    name = _name(path)
    return (
        name in _MAIN_FILES or is_numbered(name) or ("whatsapp" in name and name.endswith(".txt"))
    )


def _name(path: str) -> str:
    return path.rpartition("/")[2].lower()


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _folders_above(path: str) -> list[str]:
    parts = path.split("/", maxsplit=20)
    return ["/".join(parts[:depth]) for depth in range(len(parts))]
