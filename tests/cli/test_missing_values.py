"""An empty variable leaves an option with no value. The next option must not be taken for one."""

import os
from pathlib import Path

import click
import pytest

from tests.harness import every_command, netzero, play, posix_only, snapshot

pytestmark = pytest.mark.usefixtures("clock")
TAKE_A_VALUE = [
    (path, flag)
    for path, command in every_command()
    for option in command.params
    if isinstance(option, click.Option) and not option.is_flag
    for flag in option.opts
]


@pytest.mark.parametrize("word", ["--plain", "--jsn", "--"])
def test_every_option_refuses_another_as_its_value(word):
    offered = set()
    for path, flag in TAKE_A_VALUE:
        refusal = netzero(path, flag, word)
        assert (refusal.code, refusal.out) == (2, "")
        assert refusal.err.startswith(f"Error: {flag} needs a value, but is followed by '{word}'.")
        if f"{flag}=" in refusal.err:
            offered.add(flag)
    assert offered == {"--file", "--home", "--table", "--name", "--league", "--player"}
    assert os.listdir() == []


def test_the_refusal_offers_the_joined_form_for_a_path():
    assert netzero("deal --file --jsn").err.splitlines() == [
        "Error: --file needs a value, but is followed by '--jsn'.",
        "If that really is the value, write:",
        "  --file=--jsn",
        "See: netzero deal --help",
    ]


def test_a_script_that_asked_for_json_gets_the_refusal_in_json():
    assert netzero("deal --file --json").error == (2, "usage")


def test_an_option_with_its_value_is_not_blamed_for_a_later_one():
    assert netzero("deal --date -3 --file --jsn").err.startswith("Error: --file needs")
    assert "a.toml" not in netzero("deal --file a.toml --file").err
    assert netzero("deal --file a.toml # not --file --json").code == 0


@pytest.mark.parametrize(
    ("words", "file"), [("--file=--json", "--json"), ("--file -x.toml", "-x.toml")]
)
def test_a_value_may_still_start_with_a_dash(words, file):
    assert netzero(f"deal {words} --date -3 --json").json["date"] == "2026-12-22"
    assert list(snapshot(os.curdir)) == [Path(file)]


@posix_only
def test_a_home_that_starts_like_an_option_is_no_option_in_a_line_to_import_it():
    play("today", "draw", options=["--home=--old"])
    os.rename("--old/games/2026-12-25.toml", "--old/games/2026-12-25 (copy).toml")
    line = netzero("stats --home=--old").err.splitlines()[-1]
    assert line == "  netzero import ./--old --home=--old"
    assert netzero(line.removeprefix("  netzero"), "--json").json["added"] == 1
