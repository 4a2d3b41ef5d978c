import os
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from netzero_cli.cli import notify
from netzero_cli.schedule import cron, desktop, first_run, launchd, schedulers
from tests.harness import PROGRAM, SCRIPTS
from tests.schedule.machine import PROGRAMS, Machine


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path / "bin")
    Path(os.environ["HOME"]).mkdir()
    monkeypatch.setenv("PATH", f"{machine.folder}{os.pathsep}{SCRIPTS}")
    monkeypatch.delenv("TZ", raising=False)
    monkeypatch.setenv("FROM", "the shell")
    monkeypatch.setattr(sys, "argv", [PROGRAM])
    for module in (schedulers, notify):
        monkeypatch.setattr(module, "sys", machine)  # for its `platform`
    for module in (cron, desktop):
        monkeypatch.setattr(module, "of_each_process", machine.processes.get)
    for module in (desktop, first_run, launchd):
        monkeypatch.setattr(module, "time", Mock())  # so that nothing sleeps
    return machine


@pytest.fixture(params=PROGRAMS)
def scheduler(request, machine):
    machine.has(request.param)
    return request.param
