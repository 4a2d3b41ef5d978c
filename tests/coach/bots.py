"""Bots of a few lines, for tests."""

import shlex
import sys


def bot(source):
    return shlex.join([sys.executable, "-u", "-c", f"import os, signal, sys, time\n{source}"])
