"""Which way imports run, and how little a move loads."""

import ast
import os
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from tests.harness import ROOT, blackjack, play

PACKAGE = ROOT / "netzero_cli"
BASICS = {"__init__", "errors", "cards", "dates", "clock", "keyboards", "names", "ranks"}
SHARED = {*BASICS, "render", "store", "cli"}
MAY_IMPORT = {
    **dict.fromkeys(BASICS, frozenset({"errors", "keyboards"})),
    "render": BASICS,
    "store": BASICS,
    "cli": SHARED,
    "daily": {*SHARED, "schedule"},
    "schedule": SHARED,
    "blackjack": {*SHARED, "schedule"},
    "record": {*SHARED, "schedule", "daily", "friends", "blackjack"},
    "coach": {*SHARED, "daily"},
    "friends": {*SHARED, "daily"},
    "api": {*BASICS, "daily", "coach"},
    "app": {*SHARED, "schedule", "daily", "record", "coach", "friends", "blackjack"},
    "__main__": {"app"},
}
# `?` at the prompt, `play --bot` and `share --review`. Each imports the coach only when it is used.
MAY_CALL_THE_COACH = {"daily.commands", "daily.interactive", "record.commands"}
PURE_FOLDERS = {"rules", "engine", "chats"}
THE_EDGE = {"os", "sys", "io", "time", "pathlib", "subprocess", "click", "tomllib", "secrets"}

MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): ast.parse(path.read_text("utf-8"))
    for path in PACKAGE.rglob("*.py")
}


def imported_names(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def own_imports(nodes):
    """Find the modules of ours that these statements import."""
    for name in imported_names(nodes):
        top, _, inside = name.partition(".")
        if top == "netzero_cli":
            candidates = (inside, f"{inside}.__init__", inside.rpartition(".")[0])
            yield next((each for each in candidates if each in MODULES), "__init__")


def folder_of(module):
    return module.split(".")[0]


def is_pure(module):
    return not PURE_FOLDERS.isdisjoint(module.split("."))


@pytest.mark.parametrize("module", MODULES)
def test_imports_run_one_way(module):
    allowed = {folder_of(module), *MAY_IMPORT[folder_of(module)]}
    assert set(map(folder_of, own_imports(MODULES[module].body))) <= allowed
    if module in MAY_CALL_THE_COACH:
        allowed.add("coach")
    assert set(map(folder_of, own_imports(ast.walk(MODULES[module])))) <= allowed


def test_there_is_no_import_circle_even_through_a_lazy_import():
    graph = {module: set(own_imports(ast.walk(tree))) for module, tree in MODULES.items()}
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)


@pytest.mark.parametrize("module", list(filter(is_pure, MODULES)))
def test_the_rules_are_pure(module):
    nodes = list(ast.walk(MODULES[module]))
    assert all(is_pure(other) or other in BASICS - {"clock"} for other in own_imports(nodes))
    for name in imported_names(nodes):
        assert folder_of(name) not in THE_EDGE
        assert folder_of(name) != "random" or name == "random.Random"


def test_every_public_class_has_a_docstring():
    classes = [n for tree in MODULES.values() for n in tree.body if isinstance(n, ast.ClassDef)]
    assert [c.name for c in classes if c.name[0] != "_" and not ast.get_docstring(c)] == []


def test_only_the_clock_asks_the_time():
    asking = [path.name for path in PACKAGE.rglob("*.py") if b"datetime.now(" in path.read_bytes()]
    assert asking == ["clock.py"]


def test_only_the_clock_knows_the_players_zone():
    local = [path.name for path in PACKAGE.rglob("*.py") if b".astimezone()" in path.read_bytes()]
    assert local == ["clock.py"]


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
        "locale",
        "wcwidth",
        "pyperclip",
        "tzlocal",
    )
    ours = ("coach", "friends", "api", "app.manual", "blackjack.rules.odds", *unwanted)
    prefixes = (*heavy, *(f"netzero_cli.{name}" for name in ours))
    assert "netzero_cli.app.main" in modules
    assert [name for name in modules if name.startswith(prefixes)] == []
    assert [name for name in modules if name.endswith("json_types")] == []


@pytest.mark.parametrize("line", ["move draw", "move draw --json", "status", "remind"])
def test_a_move_loads_no_coach_no_blackjack_and_nothing_heavy(line):
    play("2026-12-25")
    check_light(extra_modules(f"{line} --date 2026-12-25"), "blackjack")


@pytest.mark.parametrize(
    ("moves", "line", "counts"),
    [
        ([], "move draw", False),
        (["draw"], "move draw", False),
        (["draw", "draw"], "move draw --json", False),
        (["draw", "draw"], "move draw --short", False),
        (["draw", "draw"], "move draw", True),
    ],
)
def test_only_a_showdown_in_text_counts_the_streak(moves, line, counts):
    play("2026-12-25", *moves)
    modules = extra_modules(f"{line} --date 2026-12-25")
    check_light(modules, "blackjack", "record")
    assert ("netzero_cli.daily.streak" in modules) == counts
    assert "bisect" not in modules


def test_nor_does_a_tab():
    tab = {"COMP_WORDS": "netzero move swap ", "COMP_CWORD": "3"}
    check_light(extra_modules("", _NETZERO_COMPLETE="bash_complete", **tab), "blackjack")


def test_a_blackjack_step_loads_no_odds():
    blackjack("register Ada")
    check_light(extra_modules("blackjack deal --bet 1"))
