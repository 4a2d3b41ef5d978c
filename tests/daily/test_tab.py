"""What Tab offers. `tests/app/test_shell.py` tries it in real shells."""

import pytest
from click.shell_completion import ShellComplete

from netzero_cli.app.root import netzero as root
from tests.harness import play

pytestmark = pytest.mark.usefixtures("clock")


def offered(line):
    *words, typed = line.split(" ")
    return [
        item.value for item in ShellComplete(root, {}, "netzero", "").get_completions(words, typed)
    ]


def test_moves_and_then_your_cards():
    assert (offered("move "), offered("move swap ")) == (["stand", "draw", "swap"], [])
    play("today")
    assert (offered("move SWAP "), offered("move draw ")) == (["6C", "2S"], [])


def test_saved_dates_and_words_and_weekdays_once_a_letter_is_typed():
    play("yesterday")
    assert offered("status --date ") == ["2026-12-24", "today", "yesterday", "tomorrow"]
    assert offered("status --date t") == ["today", "tomorrow", "tuesday", "thursday"]
