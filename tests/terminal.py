"""A real terminal to type into."""

import os
import re
import select
import subprocess
import time
from contextlib import contextmanager


@contextmanager
def on_a_terminal(*words, **variables):
    """Start a program. Yields a function that types keys and waits for a pattern's first group."""
    import pty

    ours, theirs = pty.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    environment = os.environ | {"TERM": "xterm", "INPUTRC": os.devnull} | variables
    process = subprocess.Popen(words, env=environment, start_new_session=True, **streams)

    def answer_to(keys, pattern):
        os.write(ours, keys.encode())
        screen, deadline = "", time.monotonic() + 30
        while not (found := re.search(pattern, screen, re.DOTALL)):
            assert select.select([ours], [], [], max(0, deadline - time.monotonic()))[0], screen
            screen += os.read(ours, 4096).decode(errors="replace")
        return found[1]

    try:
        yield answer_to
    finally:
        process.kill()
        os.close(ours)  # first, as macOS lets no process end while its output waits to be read
        os.close(theirs)
        process.wait()
