"""Two players on the same days, copies of a bot, and results sent to it."""

import json
import os
from pathlib import Path
from statistics import pstdev

import pytest

from netzero_cli import api
from tests.coach.bots import bot
from tests.harness import netzero, posix_only, spawn

RUN = "simulate --from 2026-01-01"
STANDS = bot("for _ in sys.stdin: print('stand')")
# It keeps no state, and its move depends on the position.
VARIED = bot(
    "import json\nfor game in map(json.loads, sys.stdin):\n"
    " if game['legal_moves']: print(game['legal_moves'][game['total'] % 4]['move'])"
)


def lines_of(outcome):
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_the_figures_follow_from_the_days():
    line = f"{RUN} --days 150 --strategy greedy --against RULE --json"
    days = lines_of(netzero(f"{line} --each"))
    gaps = [day["result"]["won"] - day["against"]["result"]["won"] for day in days]
    alone = netzero(f"{RUN} --days 150 --strategy rule --json").json
    summary = netzero(line).json
    assert summary["against"] == {
        **{key: alone[key] for key in ("strategy", "wins", "win_rate", "margin")},
        "only_ours": gaps.count(1),
        "only_theirs": gaps.count(-1),
        "lead": pytest.approx(summary["win_rate"] - alone["win_rate"]),
        "lead_margin": pytest.approx(1.96 * pstdev(gaps) / 150**0.5, rel=0.02),
    }
    assert alone["against"] is None
    compared = api.compare("greedy", "rule", "2026-01-01", 150)
    for key in ("only_ours", "only_theirs", "lead", "lead_margin"):
        assert getattr(compared, key) == summary["against"][key]
    assert compared.theirs == api.simulate("rule", "2026-01-01", 150)
    assert list(compared.ours.places) == summary["places"]


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        ("--days 200 --strategy stand --against rule", "Better: rule, by "),
        ("--days 200 --strategy rule --against stand", "Better: rule, by "),
        ("--days 30 --strategy rule --against greedy", "days would tell."),
        ("--days 2 --strategy perfect --against stand", "Too close to call: perfect"),
        ("--days 9 --strategy rule --against rule", "won exactly the same days"),
    ],
)
def test_the_verdict(options, verdict):
    assert verdict in netzero(f"{RUN} {options}").prose


def test_a_lead_is_clear_once_there_are_the_days_that_it_needs():
    def comparison(days, only_ours, only_theirs):
        summary = api.Summary((0, days, 0, 0), 0)
        return api.Comparison(summary, summary, only_ours, only_theirs)

    assert comparison(100, 12, 8).days_to_tell == 481
    assert not comparison(400, 48, 32).is_clear
    assert comparison(500, 60, 40).is_clear


@pytest.mark.parametrize(
    "order", [("--bot", STANDS, "--against", "stand"), ("--strategy", "stand", "--against", STANDS)]
)
def test_a_bot_can_be_on_either_side_of_a_strategy_that_uses_workers(order):
    run = spawn(f"{RUN} --days 1600 --jobs 2 --json", *order)
    rival = run.json["against"]
    assert (run.err, rival["only_ours"], rival["only_theirs"]) == ("", 0, 0)
    assert {run.json["strategy"], rival["strategy"]} == {"bot", "stand"}


def test_a_mistyped_rival_is_told_the_strategies():
    refusal = netzero(f"{RUN} --strategy rule --against gredy")
    assert "The rival 'gredy' cannot be started" in refusal.err
    assert "greedy" in refusal.err
    with pytest.raises(api.UsageError, match="greedy"):
        api.simulate("gredy", "2026-01-01", 1)


@pytest.mark.parametrize("options", ["--copies 3", "--copies 99 --results"])
def test_copies_and_results_change_no_game(options):
    line = f"{RUN} --days 7 --each --json"
    assert netzero(f"{line} {options} --bot", VARIED) == netzero(f"{line} --bot", VARIED)


def test_each_copy_is_a_process_with_its_share_of_the_days():
    counts = bot(
        "n = 0\nfor _ in sys.stdin: n += 1; print('stand')\nopen(f'{n}-{os.getpid()}', 'w')"
    )
    netzero(f"{RUN} --days 7 --copies 3 --bot", counts)
    assert sorted(name[0] for name in os.listdir()) == ["6", "6", "9"]


def test_copies_fail_as_one_bot_does():
    fails = bot(
        "for line in sys.stdin: print('fold' if '01-05' in line or '01-06' in line else 'stand')"
    )
    one, four = (netzero(f"{RUN} --days 9 --each --copies {n} --bot", fails) for n in (1, 4))
    assert one == four
    assert (one.code, one.out.count("\n")) == (1, 4)


def test_with_results_a_bot_sees_how_each_game_ended():
    logs = bot(
        "for line in sys.stdin:\n"
        " print(line, end='', file=sys.stderr) if '\"finished\"' in line else print('stand')"
    )
    run = spawn(f"{RUN} --days 3 --each --json --results --bot", logs)
    sent = [json.loads(line) | {"against": None} for line in run.err.splitlines()]
    assert (sent, len(sent)) == (lines_of(run), 3)


def test_a_repeated_player_is_the_last_with_a_warning():
    run = netzero(f"{RUN} --days 1 --json --strategy stand --strategy rule")
    assert run.json["strategy"] == "rule"
    assert "--against" in run.err


@posix_only
def test_a_bots_path_may_start_with_a_tilde_and_a_bare_name_gets_advice(monkeypatch, tmp_path):
    Path("stand.py").write_text("import sys\nfor _ in sys.stdin: print('stand')")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert netzero(f"{RUN} --days 1 --json --bot 'python -u ~/stand.py'").json["days"] == 1
    assert "./stand.py" in netzero(f"{RUN} --bot stand.py").err
    assert "./other.py" not in netzero(f"{RUN} --bot other.py").err


def test_the_help_fits_one_screen_and_mentions_the_api():
    text = netzero("simulate --help").out
    assert text.count("\n") <= 23
    assert "netzero_cli.api" in text
