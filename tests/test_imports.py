"""Which way imports run, and how little a move loads."""

import ast
import os
import subprocess
import sys

import pytest

from tests.harness import ROOT, blackjack, play

PACKAGE = ROOT / "netzero_cli"
BASICS = {"errors", "cards", "dates"}
MAY_IMPORT = {
    **{name: {"errors"} for name in (*BASICS, "clock", "__init__")},
    "game": BASICS,
    "blackjack": BASICS,
    "coach": {*BASICS, "game"},
    "api": {*BASICS, "game", "coach"},
    "store": {*BASICS, "clock", "game", "blackjack"},
    "render": {*BASICS, "clock", "game", "blackjack", "coach"},
    "cli": {*BASICS, "clock", "game", "blackjack", "coach", "store", "render", "__version__"},
    "__main__": {"cli"},
}
THE_EDGE = {"os", "sys", "io", "time", "pathlib", "subprocess", "click", "tomllib", "secrets"}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_imports_run_one_way_and_the_rules_are_pure():
    for path in PACKAGE.rglob("*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for top, *rest in imports_of(path):
            if top == "netzero_cli":
                assert rest[0] in {layer, *MAY_IMPORT[layer]}, path
            elif layer in ("game", "blackjack", "coach"):
                assert top not in THE_EDGE, path
                assert top != "random" or (layer, rest) == ("coach", ["Random"]), path


def test_only_the_clock_asks_the_time():
    asking = [path.name for path in PACKAGE.rglob("*.py") if b"datetime.now(" in path.read_bytes()]
    assert asking == ["clock.py"]


def loaded_by(code, *arguments, **variables):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    words = [sys.executable, "-c", f"{report}; {code}", *arguments]
    done = subprocess.run(words, capture_output=True, text=True, env=os.environ | variables)
    assert done.returncode == 0, done.stderr
    return set(done.stderr.split())


def extra_modules(line, **variables):
    floor = loaded_by("import click, json, tomllib, tomli_w, zoneinfo")
    ours = loaded_by("from netzero_cli.__main__ import main; main()", *line.split(), **variables)
    return ours - floor


def check_light(modules, *unwanted):
    heavy = (
        "importlib.metadata",
        "multiprocessing",
        "subprocess",
        "dataclasses",
        "pathlib",
        "shutil",
    )
    ours = ("coach", "api", "cli.simulation", "cli.bot", "cli.manual", "blackjack.odds", *unwanted)
    prefixes = (*heavy, *(f"netzero_cli.{name}" for name in ours))
    assert "netzero_cli.app.main" in modules
    assert [name for name in modules if name.startswith(prefixes)] == []


@pytest.mark.parametrize("line", ["move draw", "move draw --json", "status", "remind"])
def test_a_move_loads_no_coach_no_blackjack_and_nothing_heavy(line):
    play("2026-12-25")
    check_light(extra_modules(f"{line} --date 2026-12-25"), "blackjack")


def test_nor_does_a_tab():
    tab = {"COMP_WORDS": "netzero move swap ", "COMP_CWORD": "3"}
    check_light(extra_modules("", _NETZERO_COMPLETE="bash_complete", **tab), "blackjack")


def test_a_blackjack_step_loads_no_odds():
    blackjack("register Ada")
    check_light(extra_modules("blackjack deal --bet 1"))
