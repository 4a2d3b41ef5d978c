"""Reading small files safely, and replacing them in one step."""

import codecs
import errno
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

from netzero_cli.errors import NOTHING_CHANGED, AccessDenied, FileFailure
from netzero_cli.store import home

T = TypeVar("T")

_EVICTED = ".icloud"  # iCloud leaves .NAME.icloud in place of a file that it has moved away
_RETRY_PAUSES = (0.01, 0.02, 0.05, *[0.1] * 19)  # two seconds in all

# Opening a pipe must not wait for a writer; Windows must not translate line ends.
_BINARY = getattr(os, "O_BINARY", 0)
_READ_FLAGS = os.O_RDONLY | _BINARY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOCTTY", 0)
_NO_FOLLOW = getattr(os, "O_NOFOLLOW", 0)

_ADVICE = {
    **dict.fromkeys((errno.EACCES, errno.EPERM), "Check the path and its permissions"),
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), "Free some space"),
    errno.EROFS: "Use a disk that can be written to",
    errno.EBUSY: "Saving replaces the file. If it is a mount point, mount its folder instead",
}
_NOT_PERMITTED_ON_MACOS = (
    "Give your terminal access to it in System Settings, Privacy & Security. Or, if it is locked "
    "in the Finder, unlock it under Get Info. Then try again."
)
_DOWNLOAD = "Choose Download Now in the Finder, then try again."
_WOULD_BE_HIDDEN = (
    "the Microsoft Store's Python would hide it, and removing that Python would delete your games"
)
_HOW_TO_MAKE_THE_HOME = (
    "Make the folder yourself, then try again. In File Explorer, open %APPDATA% and make a folder "
    "called netzero. Or, in Command Prompt:",
    r'  mkdir "%APPDATA%\netzero"',
    "Or, in PowerShell:",
    r'  mkdir "$env:APPDATA\netzero"',
)


class InvalidContent(Exception):
    """What is wrong with a file's contents. The caller adds the path and reports it."""


@contextmanager
def translate_os_errors(path: str) -> Iterator[None]:
    """Turn an OSError into a FileFailure that names the path and says what to try."""
    try:
        yield
    except OSError as error:
        raise _failure_of(path, error) from None


def _failure_of(path: str, error: OSError) -> FileFailure:
    reason = error.strerror or str(error)
    if sys.platform == "darwin" and error.errno == errno.EPERM:  # permissions give EACCES
        return FileFailure(path, reason, NOTHING_CHANGED, _NOT_PERMITTED_ON_MACOS)
    if sys.platform == "darwin" and error.errno == errno.EDEADLK:
        reason = "it is in iCloud, and not on this disk"
        return FileFailure(path, reason, NOTHING_CHANGED, _DOWNLOAD)
    kind = AccessDenied if isinstance(error, PermissionError) else FileFailure
    advice = _ADVICE.get(error.errno or 0, "Check the path and its disk")
    return kind(path, reason, NOTHING_CHANGED, f"{advice}, then try again.")


def real_path(path: str) -> str:
    """Return where a path leads. On Windows, that fails on some drives, such as rclone's."""
    with translate_os_errors(path):
        return os.path.realpath(path)


def absolute(path: str) -> str:
    """Return an absolute path to the same file, with its links kept where they can be.

    `os.path.abspath` turns link/../x into x, but the system goes up from where the link leads.
    """
    parts = path.split(os.sep)
    if os.pardir not in parts:
        return os.path.abspath(path)
    last_step_up = len(parts) - parts[::-1].index(os.pardir)
    start = real_path(os.sep.join(parts[:last_step_up]))
    return os.path.abspath(os.path.join(start, *parts[last_step_up:]))


def is_same_path(first: str, second: str) -> bool:
    """Return whether two paths lead to one place, even if nothing is there yet."""
    return real_path(first) == real_path(second)


def list_folder(folder: str) -> list[str]:
    """List the names in a folder, including files that iCloud has evicted. No folder gives []."""
    with translate_os_errors(folder):
        try:
            names = os.listdir(folder)
        except FileNotFoundError:
            _raise_if_unreachable(folder)
            return []
    evicted = {n[1 : -len(_EVICTED)] for n in names if n[0] == "." and n.endswith(_EVICTED)}
    return list(evicted.union(names) - {""}) if evicted else names


def read_bytes(path: str, max_bytes: int, *, follow_links: bool) -> bytes | None:
    """Read a small ordinary file. Return None if there is no file."""
    if not follow_links and os.path.islink(path):
        raise InvalidContent("it is a link, and links are not followed here")
    flags = _READ_FLAGS if follow_links else _READ_FLAGS | _NO_FOLLOW
    with translate_os_errors(path):
        if sys.platform == "win32" and os.path.isdir(path):  # Windows would say "access denied"
            raise InvalidContent("it is a folder, not a file")
        try:
            descriptor = _retry_while_open(lambda: os.open(path, flags))
        except FileNotFoundError:
            _raise_if_unreachable(path)
            return None
        try:
            return _read_whole(descriptor, max_bytes)
        finally:
            os.close(descriptor)


def _raise_if_unreachable(path: str) -> None:
    """Fail if a missing path is only out of reach, so that it is not mistaken for a new one."""
    nearest = path
    while not os.path.lexists(nearest):
        folder, name = os.path.split(nearest)
        if os.path.lexists(os.path.join(folder, f".{name}{_EVICTED}")):
            reason = "iCloud has moved it off this machine"
            raise FileFailure(nearest, reason, _DOWNLOAD)
        if folder in ("", nearest):
            return
        nearest = folder
    if not os.path.exists(nearest):
        advice = "Connect the drive that it points to, or remove the link."
        raise FileFailure(nearest, "it is a link to nothing", advice)
    if nearest != path and not os.path.isdir(nearest):
        raise FileFailure(nearest, "it is a file, not a folder", "Name a folder in its place.")


def _retry_while_open(action: Callable[[], T]) -> T:
    """Call `action`, retrying on Windows, which denies access to a file that is open elsewhere."""
    if sys.platform == "win32":
        for pause in _RETRY_PAUSES:
            with suppress(PermissionError):
                return action()
            time.sleep(pause)
    return action()


def remove(path: str) -> None:
    """Delete a file, if there is one."""
    with translate_os_errors(path), suppress(FileNotFoundError):
        _retry_while_open(lambda: os.unlink(path))


def make_folder(folder: str) -> None:
    """Make a folder and any parents that it lacks. The umask applies, unless one is `private`."""
    if os.path.isdir(folder):
        return
    _raise_if_unreachable(folder)
    parent = os.path.dirname(folder)
    if parent not in ("", folder):
        make_folder(parent)
    if not (home.would_be_hidden(folder) and _make_with_cmd(folder)):
        _make_with_python(folder)
    if home.hidden_place(folder):
        with suppress(OSError):  # if it stays, `deal` says where it is
            os.rmdir(folder)
        raise FileFailure(folder, _WOULD_BE_HIDDEN, NOTHING_CHANGED, *_HOW_TO_MAKE_THE_HOME)


def _make_with_python(folder: str) -> None:
    with translate_os_errors(folder):
        # On Windows, 0o700 admits only the owner and the administrators. A folder that is made in
        # an elevated terminal belongs to the administrators, so the player would be locked out.
        mode = 0o700 if home.is_private(folder) and sys.platform != "win32" else 0o777
        try:
            os.mkdir(folder, mode)
        except FileExistsError:  # another command has just made it, or the path ends in .. or /
            if not os.path.isdir(folder):
                raise
        else:
            _give_to_owner(folder, of=os.path.dirname(folder) or os.curdir)


def _make_with_cmd(folder: str) -> bool:
    """Have Windows' own shell make a folder, and return whether it did."""
    import subprocess

    path = os.path.abspath(folder)
    if "%" in path:  # cmd expands %NAME% even between quotes, and would make another folder
        return False
    # /d leaves out the user's start-up commands, and /v:off keeps any ! as it is.
    with suppress(KeyError, OSError, subprocess.TimeoutExpired):
        subprocess.run(
            f'cmd /d /v:off /c mkdir "{path}"',
            executable=os.environ["COMSPEC"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=10,
        )
    return os.path.isdir(folder)


def _read_whole(descriptor: int, max_bytes: int) -> bytes:
    mode = os.fstat(descriptor).st_mode
    if not stat.S_ISREG(mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "a pipe or a device"
        raise InvalidContent(f"it is {kind}, not a file")
    data = b""
    while len(data) <= max_bytes and (chunk := os.read(descriptor, max_bytes)):
        data += chunk
    require_at_most(max_bytes, data)
    return data


def require_at_most(max_bytes: int, data: bytes) -> None:
    if len(data) > max_bytes:
        raise InvalidContent(f"it is over {max_bytes // 1024} KiB")


def replace(path: str, data: bytes, *, access_like: str, made_from: Sequence[str] = ()) -> None:
    """Write a file so that a crash leaves the old contents or the new. Call it under the lock.

    The new file takes its group and permissions from the file or folder `access_like`. But it
    is no more open than any file in `made_from`, whose contents it may repeat. A name there that
    is no file, such as that of pasted text, sets no limit.
    """
    folder, name = os.path.split(path)
    # The name is fixed, so that the next write removes any draft that a killed command left.
    draft = os.path.join(folder, f".{name}.tmp")
    if os.path.lexists(draft):  # else a read-only disk would be blamed on a file that is not there
        remove(draft)
    with translate_os_errors(folder):
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY, 0o666)
    with translate_os_errors(path):
        try:
            with open(descriptor, "wb") as file:
                _give_to_owner(descriptor, of=path if os.path.exists(path) else folder)
                _copy_access(access_like, descriptor)
                for original in made_from:
                    _limit_access(original, descriptor)
                file.write(data)
                file.flush()
                _sync(descriptor)
            _retry_while_open(lambda: os.replace(draft, path))
        except BaseException:
            with suppress(OSError):
                os.unlink(draft)
            raise
    _sync_folder(folder)


def remove_drafts(folder: str) -> None:
    """Delete the temporary files that an interrupted `replace` left. Call it under the lock."""
    for name in list_folder(folder):
        if re.fullmatch(r"\..*\.toml\.tmp", name):
            with suppress(FileFailure):  # it may be another account's
                remove(os.path.join(folder, name))


def _copy_access(model: str, descriptor: int) -> None:
    if sys.platform == "win32":
        return
    # The model may not exist yet, and some file systems have no permissions to set.
    with suppress(OSError):
        status = os.stat(model)
        os.fchmod(descriptor, status.st_mode & 0o664)
        os.fchown(descriptor, -1, status.st_gid)


def _limit_access(original: str, descriptor: int) -> None:
    """Take away any access to a new file that the `original` does not give to the same people."""
    if sys.platform == "win32":
        return
    with suppress(OSError):  # as in `_copy_access`
        old, new = os.stat(original), os.fstat(descriptor)
        others = old.st_mode & stat.S_IRWXO
        group = old.st_mode & stat.S_IRWXG if old.st_gid == new.st_gid else others << 3
        os.fchmod(descriptor, new.st_mode & (stat.S_IRWXU | group | others))


def _give_to_owner(made: str | int, *, of: str) -> None:
    """Give what root has made to the owner of the path `of`, who otherwise could not use it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        with suppress(OSError):
            status = os.stat(of)
            if isinstance(made, int):
                os.fchown(made, status.st_uid, status.st_gid)
            else:
                os.lchown(made, status.st_uid, status.st_gid)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync reaches only the drive's cache. Not every file system has F_FULLFSYNC.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: str) -> None:
    # The file is saved by now, so a system that cannot sync a folder has not failed.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def encoding_of(start: bytes) -> str:
    """Tell UTF-16 from UTF-8 by the first bytes. Decoding then drops any byte-order mark."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no mark, UTF-16 still shows: in Latin text, every other byte is zero.
    even, odd = start[:400:2], start[1:400:2]
    for zeros, others, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2 and others.count(0) < len(others) / 10:
            return encoding
    return "utf-8-sig" if start.startswith(codecs.BOM_UTF8) else "utf-8"
