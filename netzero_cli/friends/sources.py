"""Opening what `friends add` is given: files, zips, folders and standard input."""

import io
import os
import stat
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from glob import glob
from itertools import chain
from typing import IO, NamedTuple

from netzero_cli.cli.context import parse_path
from netzero_cli.cli.prompt import ask_to_paste
from netzero_cli.errors import BadFile
from netzero_cli.friends.chats.file_names import (
    SLACK_USERS,
    chat_files,
    chat_of,
    in_page_order,
    in_reading_order,
    is_numbered,
    is_slack_day,
    passed_over,
)
from netzero_cli.friends.chats.messages import HOW_TO_EXPORT
from netzero_cli.render.words import count
from netzero_cli.store.files import absolute, translate_os_errors

MEGABYTE = 10**6
MAX_TEXT_BYTES = 200 * MEGABYTE
_MAX_ZIP_BYTES = 5 * MAX_TEXT_BYTES  # a zip can hold the same huge file under many names

PASTED = "the pasted text"


class ChatFile(NamedTuple):
    """One file that may hold a chat: on disk, in a zip, or pasted."""

    name: str  # for messages
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    found_in: str | None = None  # the folder or the zip, if the file was not named itself
    chat: str = ""  # the chat in there that it is part of
    at_terminal: bool = False  # it was typed or pasted just now


Export = list[ChatFile]  # files that are read together, in order


class Sources(NamedTuple):
    """The files in what `friends add` was given."""

    exports: list[Export]
    # Files of a folder that are taken for attachments, by the path that would add them.
    passed_over: dict[str, list[ChatFile]]


def open_sources(sources: Sequence[str], stack: ExitStack) -> Sources:
    """Find the chat files in each source, by export. `stack` closes what is opened."""
    paths = list(dict.fromkeys(parse_path(source, "SOURCE") for source in sources))
    exports: list[Export] = []
    others: dict[str, list[ChatFile]] = {}
    for path in _in_order(paths):
        if path != "-" and os.path.isdir(path):
            with translate_os_errors(path):
                folder = _open_folder(path)
            exports += folder.exports
            others |= folder.passed_over
        else:
            exports += _open(path, stack)
    if len(paths) > 1 and _are_pages(paths):
        exports = [[file for export in exports for file in export]]
    return Sources(exports, others)


def about_unread_zips(sources: Sequence[str]) -> Iterator[str]:
    """Say how many zips lie directly in each folder, apart from those that are named too."""
    paths = dict.fromkeys(parse_path(source, "SOURCE") for source in sources if source != "-")
    named = set(map(absolute, paths))
    for folder in filter(os.path.isdir, paths):
        names = glob("*.[Zz][Ii][Pp]", root_dir=folder)
        found = {absolute(os.path.join(folder, name)) for name in names}
        if zips := sum(map(os.path.isfile, found - named)):
            yield f"Passed over {count(zips, 'zip')} in {folder}: a zip is read only if named."


def too_large(name: str, limit: int) -> BadFile:
    reason = f"it is over {limit // MEGABYTE:,} MB"
    return BadFile(name, reason, "Export a shorter period, and add the periods one by one.")


def _are_pages(paths: Sequence[str]) -> bool:
    """Return whether these are one export's numbered files, which a shell lists out of order."""
    folders, names = zip(*map(os.path.split, paths), strict=True)
    return len(set(folders)) == 1 and all(map(is_numbered, names))


def _in_order(paths: list[str]) -> list[str]:
    if _are_pages(paths):
        return in_page_order(path.replace(os.sep, "/") for path in paths)
    return in_reading_order(paths)


def _open(path: str, stack: ExitStack) -> list[Export]:
    if path == "-" and sys.stdin.isatty():
        typed = ask_to_paste("the messages")
        return [[ChatFile(PASTED, len(typed), partial(io.BytesIO, typed), at_terminal=True)]]
    if path == "-":
        return _open_file(PASTED, _copy_of(sys.stdin.buffer, stack), stack)
    if not os.path.exists(path):
        raise BadFile(path, "there is no such file or folder", HOW_TO_EXPORT)
    with translate_os_errors(path):
        with open(path, "rb") as file:
            status = os.fstat(file.fileno())
            if not stat.S_ISREG(status.st_mode):
                return _open_file(path, _copy_of(file, stack), stack)
            if not _is_zip(file):
                return [[ChatFile(path, status.st_size, partial(_open_on_disk, path))]]
        return _open_zip(path, stack.enter_context(_open_on_disk(path)), stack)


def _open_on_disk(path: str) -> IO[bytes]:
    return open(path, "rb")


def _copy_of(pipe: IO[bytes], stack: ExitStack) -> IO[bytes]:
    """Copy a pipe, up to just past the size limit, so that it can be measured and unzipped."""
    copy = stack.enter_context(tempfile.SpooledTemporaryFile(20 * MEGABYTE))  # noqa: SIM115
    while copy.tell() <= MAX_TEXT_BYTES and (data := pipe.read(MEGABYTE)):
        copy.write(data)
    return copy


def _open_file(name: str, file: IO[bytes], stack: ExitStack) -> list[Export]:
    size = file.tell()
    if size <= MAX_TEXT_BYTES and _is_zip(file):
        return _open_zip(name, file, stack)
    return [[ChatFile(name, size, lambda: nullcontext(file))]]


def _is_zip(file: IO[bytes]) -> bool:
    file.seek(0)
    start = file.read(4)
    file.seek(0)
    return start in (b"PK\x03\x04", b"PK\x05\x06")


def _open_folder(folder: str) -> Sources:
    def fail(error: OSError) -> None:
        raise error

    paths = {}
    for parent, _, names in os.walk(folder, onerror=fail):
        for path in (os.path.join(parent, name) for name in names):
            paths[os.path.relpath(path, folder).replace(os.sep, "/")] = path

    if any(map(is_slack_day, os.listdir(folder))):  # one channel, whose users are listed above it
        paths |= {f"../{name}": os.path.join(folder, os.pardir, name) for name in SLACK_USERS}

    def chat_file(name: str) -> ChatFile:
        path = paths[name]
        size = os.path.getsize(path)
        return ChatFile(path, size, partial(_open_on_disk, path), folder, chat_of(name))

    def on_disk(names: list[str]) -> list[ChatFile]:
        return [chat_file(name) for name in names if os.path.isfile(paths[name])]

    exports = chat_files(paths, in_zip=False)
    others = passed_over(paths.keys(), read=set(chain(*exports)))
    return Sources(
        list(map(on_disk, exports)),
        {os.path.join(folder, *name.split("/")): on_disk(names) for name, names in others.items()},
    )


def _open_zip(path: str, file: IO[bytes], stack: ExitStack) -> list[Export]:
    with _translate_zip_errors(path):
        archive = stack.enter_context(zipfile.ZipFile(file))

    @contextmanager
    def open_member(member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
        with _translate_zip_errors(path), archive.open(member) as stream:
            yield stream

    def chat_file(name: str) -> ChatFile:
        member = archive.getinfo(name)
        if member.flag_bits & 1:
            raise BadFile(
                path, "it is encrypted", "Unpack it with its password, and add the folder."
            )
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadFile(path, "it is packed in an unusual way", "Unpack it, and add the folder.")
        opener = partial(open_member, member)
        return ChatFile(f"{name} in {path}", member.file_size, opener, path, chat_of(name))

    exports = [
        list(map(chat_file, names)) for names in chat_files(set(archive.namelist()), in_zip=True)
    ]
    if sum(each.size for export in exports for each in export) > _MAX_ZIP_BYTES:
        raise too_large(path, _MAX_ZIP_BYTES)
    return exports


@contextmanager
def _translate_zip_errors(path: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError):
        reason = "the zip is damaged or was not copied whole"
        raise BadFile(path, reason, "Export the chat again.") from None
