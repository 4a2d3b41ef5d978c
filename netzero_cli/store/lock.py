"""Locks that allow one writer at a time in a folder.

The operating system releases a lock when its process ends, for any reason, so a lock is never
stale. Readers need no lock, because files are only ever replaced whole.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from netzero_cli.errors import NOTHING_CHANGED, Busy, FileFailure
from netzero_cli.store.files import make_folder, real_path, translate_os_errors

WAIT_SECONDS = 10.0
_POLL_SECONDS = 0.01

if sys.platform == "win32":
    import msvcrt

    def _open(folder: str) -> int:
        # Windows cannot lock a folder, so an empty file stands for it.
        return os.open(os.path.join(folder, ".netzero.lock"), os.O_RDWR | os.O_CREAT)

    def _try_lock(descriptor: int) -> bool:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

else:
    import fcntl

    def _open(folder: str) -> int:
        return os.open(folder, os.O_RDONLY | os.O_DIRECTORY)

    def _try_lock(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


@contextmanager
def locked(folder: str) -> Iterator[None]:
    """Lock a folder, making it if necessary. Hold the lock from a read until its write."""
    make_folder(folder)
    with _hold(folder):
        yield


@contextmanager
def locked_file(path: str) -> Iterator[None]:
    """Lock the folder that a file is really in, so that all links to the file share one lock.

    Missing folders are made along the path as it was given, but never through a broken link, such
    as one to an unplugged drive. After that, the path reads the same file that a write replaces.
    """
    make_folder(os.path.dirname(path) or os.curdir)
    with _hold(os.path.dirname(real_path(path))):
        yield


@contextmanager
def _hold(folder: str) -> Iterator[None]:
    with ExitStack() as stack:
        with translate_os_errors(folder):
            descriptor = _open(folder)
        stack.callback(os.close, descriptor)
        try:
            _wait_for(descriptor, folder)
        except OSError as error:
            raise _no_lock(folder, error) from None
        yield


def _no_lock(folder: str, error: OSError) -> FileFailure:
    """Return the error for a lock that was refused, which each kind of disk does in its own way."""
    # An SMB share on macOS answers "Is a directory", which would only puzzle the reader.
    reason = "it cannot be locked" if isinstance(error, IsADirectoryError) else error.strerror
    advice = "Saving needs a lock, which this disk does not give. Use a local folder"
    return FileFailure(folder, str(reason), NOTHING_CHANGED, f"{advice}, then try again.")


def _wait_for(descriptor: int, folder: str) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    while not _try_lock(descriptor):
        if time.monotonic() >= deadline:
            raise Busy(
                f"Another command has kept {folder} busy for {WAIT_SECONDS:g} seconds.",
                f"{NOTHING_CHANGED} Let it finish or end it, then try again.",
            )
        time.sleep(_POLL_SECONDS)
