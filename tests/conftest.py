import gc
import os
import tempfile
import time
from importlib.resources import files
from pathlib import Path

import pytest
from freezegun import freeze_time
from hypothesis import HealthCheck, settings

from netzero_cli.blackjack import current_player
from tests.blackjack.stacked import StackedShoe
from tests.harness import NOON, SCRIPTS

pytest.register_assert_rewrite("tests.playthroughs")
from tests.playthroughs import Playthrough  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips", action="store_true", help="fail if a test that could run here is skipped"
    )
    parser.addoption("--rewrite", action="store_true", help="record the playthroughs afresh")


def pytest_collect_file(file_path, parent):
    if file_path.match("playthroughs/*.txt"):
        return Playthrough.from_parent(parent, path=file_path)
    return None


def pytest_collection_finish():
    # Otherwise each full collection of garbage goes through all the tests and modules again.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    # What only Windows can run is for .ci/test-windows.
    skipped = [
        each
        for each in reporter.stats.get("skipped", [])
        if "needs Windows" not in each.longrepr[2]
    ]
    if session.config.getoption("--no-skips") and skipped:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def closed_schedulers(tmp_path_factory):
    """Make a folder of programs that refuse, to hide the real schedulers from every test."""
    folder = tmp_path_factory.mktemp("schedulers")
    for name in ("crontab", "systemctl", "launchctl", "busctl"):
        (folder / name).write_text("#!/bin/sh\necho 'closed to tests' >&2; exit 1\n")
        (folder / name).chmod(0o755)
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, closed_schedulers):
    """Every test gets a home of its own, and none of the user's settings."""
    for name in list(os.environ):
        if name.startswith(("NETZERO_", "XDG_", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "TERM")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("NETZERO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.setenv("PATH", f"{SCRIPTS}{os.pathsep}{closed_schedulers}", prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("netzero_cli.clock.local_zone_name", lambda: "America/Chicago")
    monkeypatch.setattr("netzero_cli.clock.SYSTEM_ZONE_FILE", str(tmp_path / "localtime"))
    # A real process notes at most three. Here they would pile up, and slow every later test.
    monkeypatch.setattr("netzero_cli.store.home._private_folders", set())
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """Skip fsync in this process. No test can cut the power, and one checks that it is called."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture
def game_file(home):
    (home / "games").mkdir(parents=True)
    return home / "games" / "2026-12-25.toml"


@pytest.fixture
def clock():
    """Frozen at noon in Chicago on 2026-12-25, until a test calls `move_to`."""
    with freeze_time(NOON, ignore=["_pytest", "hypothesis"]) as frozen:
        yield frozen


@pytest.fixture
def local_zone():
    def move_to(zone):
        patch.setenv("TZ", zone)
        time.tzset()

    with pytest.MonkeyPatch.context() as patch:
        yield move_to
    if hasattr(time, "tzset"):
        time.tzset()


@pytest.fixture
def system_zone(tmp_path):
    """Call it with the zone that the schedulers go by. Until then, they keep UTC."""

    def move_to(zone):
        (tmp_path / "localtime").write_bytes((files("tzdata.zoneinfo") / zone).read_bytes())

    return move_to


@pytest.fixture
def open_folder():
    """Make a folder that other accounts can reach, as they cannot pytest's own."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture
def stack(monkeypatch):
    """Call it with the cards that the blackjack commands are to deal."""

    def use(player, dealer):
        shoe = StackedShoe(player, dealer)
        monkeypatch.setattr(current_player, "new_shoe", lambda: shoe)

    return use
