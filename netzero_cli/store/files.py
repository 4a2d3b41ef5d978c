"""Reading small files safely, and replacing them in one step."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from netzero_cli.errors import FileFailure

# Opening a pipe must not wait for a writer; Windows must not translate line ends.
_BINARY = getattr(os, "O_BINARY", 0)
_READ_FLAGS = os.O_RDONLY | _BINARY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOCTTY", 0)
_NO_FOLLOW = getattr(os, "O_NOFOLLOW", 0)


class InvalidContent(Exception):
    """What is wrong with a file's contents. The caller adds the path and reports it."""


@contextmanager
def translate_os_errors(path: str) -> Iterator[None]:
    """Turn an OSError into a FileFailure that names the path and says what to try."""
    try:
        yield
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        advice = "Free some space" if full else "Check the path and its permissions"
        raise FileFailure(
            path, error.strerror or str(error), f"Nothing was changed. {advice}, then try again."
        ) from None


def list_folder(folder: str) -> list[str]:
    """The names in a folder; none if there is no such folder."""
    with translate_os_errors(folder):
        try:
            return os.listdir(folder)
        except FileNotFoundError:
            return []


def read_bytes(path: str, max_bytes: int, *, follow_links: bool) -> bytes | None:
    """A small ordinary file's contents, or None if there is no file."""
    if not follow_links and os.path.islink(path):
        raise InvalidContent("it is a link, and links are not followed here")
    with translate_os_errors(path):
        try:
            descriptor = os.open(path, _READ_FLAGS if follow_links else _READ_FLAGS | _NO_FOLLOW)
        except FileNotFoundError:
            return None
        try:
            return _read_whole(descriptor, max_bytes)
        finally:
            os.close(descriptor)


def _read_whole(descriptor: int, max_bytes: int) -> bytes:
    mode = os.fstat(descriptor).st_mode
    if not stat.S_ISREG(mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "a pipe or a device"
        raise InvalidContent(f"it is {kind}, not a file")
    data = b""
    while len(data) <= max_bytes and (chunk := os.read(descriptor, max_bytes)):
        data += chunk
    if len(data) > max_bytes:
        raise InvalidContent(f"it is over {max_bytes // 1024} KiB")
    return data


def replace(path: str, data: bytes, *, access_like: str) -> None:
    """Write a file so that a crash leaves the old contents or the new. Call it under the lock.

    The new file takes its group and permissions from the file or folder `access_like`.
    """
    folder, name = os.path.split(path)
    # One fixed name: the next write clears away whatever a killed one left.
    draft = os.path.join(folder, f".{name}.tmp")
    with translate_os_errors(path):
        with suppress(FileNotFoundError):
            os.unlink(draft)
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY, 0o666)
        try:
            with open(descriptor, "wb") as file:
                _copy_access(access_like, descriptor)
                file.write(data)
                file.flush()
                os.fsync(descriptor)
            os.replace(draft, path)
        except BaseException:
            with suppress(OSError):
                os.unlink(draft)
            raise
    _sync_folder(folder)


def _copy_access(model: str, descriptor: int) -> None:
    if sys.platform == "win32":
        return
    # The model may not exist yet, and some file systems have no permissions to set.
    with suppress(OSError):
        status = os.stat(model)
        os.fchmod(descriptor, status.st_mode & 0o664)
        os.fchown(descriptor, -1, status.st_gid)


def _sync_folder(folder: str) -> None:
    # The file is saved by now, so a system that cannot sync a folder has not failed.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
