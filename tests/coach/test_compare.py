"""Two players on the same days, copies of a bot, and results sent to it."""

import json
import os
import re
import signal
from math import comb
from pathlib import Path
from statistics import pstdev
from unittest.mock import Mock

import pytest

from netzero_cli import api
from netzero_cli.cli import workers
from netzero_cli.coach import match_text, saves, simulate_command
from netzero_cli.coach.engine import strategies
from netzero_cli.coach.engine.significance import sign_test
from netzero_cli.coach.players import tidy_when_terminated
from netzero_cli.render.screen import Screen
from tests.coach.bots import bot
from tests.harness import finish, netzero, posix_only, spawn, start

RUN = "simulate --from 2026-01-01"
STANDS = bot("for _ in sys.stdin: print('stand')")
# It keeps no state, and its move depends on the position.
VARIED = bot(
    "import json\nfor game in map(json.loads, sys.stdin):\n"
    " if game['legal_moves']: print(game['legal_moves'][game['total'] % 4]['move'])"
)


def lines_of(outcome):
    return [json.loads(line) for line in outcome.out.splitlines()]


def exact_p(heads, tails):
    tosses = heads + tails
    return min(1, 2 * sum(comb(tosses, k) for k in range(min(heads, tails) + 1)) / 2**tosses)


def comparison(days, only_ours, only_theirs):
    summary = api.Summary((0, days, 0, 0), 0)
    return api.Comparison(summary, summary, only_ours, only_theirs)


def test_the_figures_follow_from_the_days():
    line = f"{RUN} --days 150 --strategy greedy --against RULE --json"
    days = lines_of(netzero(f"{line} --each"))
    gaps = [day["result"]["won"] - day["against"]["result"]["won"] for day in days]
    alone = netzero(f"{RUN} --days 150 --strategy rule --json").json
    summary = netzero(line).json
    assert summary["against"] == {
        **{key: alone[key] for key in ("strategy", "wins", "win_rate", "margin", "interval")},
        "only_ours": gaps.count(1),
        "only_theirs": gaps.count(-1),
        "lead": pytest.approx(summary["win_rate"] - alone["win_rate"]),
        "lead_margin": pytest.approx(1.96 * pstdev(gaps) / 150**0.5, rel=0.02),
        "clear": exact_p(gaps.count(1), gaps.count(-1)) < 0.05,
    }
    assert alone["against"] is None
    compared = api.compare("greedy", "rule", "2026-01-01", 150)
    for key in ("only_ours", "only_theirs", "lead", "lead_margin", "clear"):
        assert getattr(compared, key) == summary["against"][key]
    assert compared.theirs == api.simulate("rule", "2026-01-01", 150)
    assert list(compared.ours.places) == summary["places"]


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        ("--days 200 --strategy stand --against rule", "Better: rule, by "),
        ("--days 200 --strategy rule --against stand", "Better: rule, by "),
        ("--days 30 --strategy rule --against greedy", "days would probably show it."),
        ("--days 2 --strategy perfect --against stand", "Too close to call: perfect"),
        ("--days 9 --strategy rule --against rule", "won exactly the same days"),
    ],
)
def test_the_verdict(options, verdict):
    assert verdict in netzero(f"{RUN} {options}").prose


def test_a_lead_is_clear_by_the_exact_sign_test():
    splits = [(ours, theirs) for ours in range(40) for theirs in range(40)]
    for split in [*splits, (1000, 1090), (1000, 1091), (3, 2000)]:
        assert sign_test(*split) == pytest.approx(exact_p(*split))
        assert comparison(5000, *split).clear == (exact_p(*split) < 0.05)
    assert comparison(2_900_000, 1_000_000, 1_002_800).clear
    assert not comparison(2_900_000, 1_000_000, 1_002_750).clear
    assert len(comparison(9, 1, 1)) == 4  # it unpacks as it always has


def test_four_days_to_none_prove_nothing():
    line = "simulate --strategy rule --against stand --days 8 --from 2026-11-01"
    rival, text = netzero(line, "--json").json["against"], netzero(line).prose
    assert (rival["only_ours"], rival["only_theirs"], rival["clear"]) == (4, 0, False)
    assert rival["interval"] == [0, pytest.approx(0.3244, abs=1e-4)]
    assert "stand 0 0.0% 0 to 32% 0 Too close to call" in text
    assert "a run of about 17 days would probably show it" in text
    assert "0 to 32%" in netzero("simulate --strategy stand --days 8 --from 2026-11-01").out


@pytest.mark.parametrize(("wins", "days"), [(0, 1), (3, 8), (8, 8), (1539, 3652)])
def test_the_interval_is_wilsons(wins, days):
    low, high = api.Summary((wins, days - wins, 0, 0), 0).interval
    assert 0 <= low <= wins / days <= high <= 1
    for end in (low, high):  # each is a rate from which ours is 1.96 standard errors away
        assert abs(wins / days - end) == pytest.approx(1.96 * (end * (1 - end) / days) ** 0.5)


@pytest.mark.parametrize("counts", [(8, 4, 0), (30, 7, 2), (30, 3, 0), (20, 9, 3), (60, 4, 11)])
def test_the_days_that_would_tell_do_so_four_times_in_five(counts):
    def chance(successes, trials, each):
        return comb(trials, successes) * each**successes * (1 - each) ** (trials - successes)

    days, *alone = counts
    needed = comparison(*counts).days_to_tell
    power = sum(
        chance(split, needed, sum(alone) / days) * chance(won, split, max(alone) / sum(alone))
        for split in range(needed + 1)
        for won in range(split // 2, split + 1)
        if sign_test(won, split - won) < 0.05
    )
    assert needed > days
    assert 0.8 <= power < (0.85 if min(alone) else 0.95)


@pytest.mark.slow
def test_the_coachs_games_are_cached_by_all_that_they_depend_on(monkeypatch, tmp_path):
    monkeypatch.setattr(strategies, "hint", hints := Mock(wraps=strategies.hint))
    line = f"{RUN} --days 2 --strategy rule --against coach --each --json --jobs 1 --samples"
    first = netzero(line, 9)
    assert (netzero(line, 9), hints.call_count) == (first, 6)
    damaged, _ = (tmp_path / "cache" / "netzero" / "reviews").iterdir()
    damaged.write_bytes(damaged.read_bytes().replace(b'"]', b'", "draw"]'))
    assert (netzero(line, 9), hints.call_count) == (first, 9)
    assert (netzero(line, 10).code, hints.call_count) == (0, 15)
    monkeypatch.setattr(saves, "_coach_version", lambda: b"a later coach")
    assert (netzero(line, 9), hints.call_count) == (first, 21)


@pytest.mark.parametrize("options", ["", "--against greedy", "--each --json"])
def test_ctrl_c_gives_the_tally_so_far_and_the_days_that_are_left(options, monkeypatch):
    def stop_on_the_sixth_day(days, advance):
        for _ in range(5):
            yield next(days)
        raise KeyboardInterrupt

    line = f"{RUN} --strategy rule {options}"
    so_far = netzero(line.removesuffix("--each --json"), "--days", 5).out.splitlines()
    monkeypatch.setattr(simulate_command, "counted", stop_on_the_sixth_day)
    monkeypatch.setattr(simulate_command.terminal, "warn", warn := Mock())
    with pytest.raises(KeyboardInterrupt):
        netzero(line, "--days", 30, "--color", "always")
    tally, advice = (call.args for call in warn.call_args_list)
    assert list(tally[1:]) == so_far
    assert advice[-1].strip() == "--from 2026-01-06 --days 25"


@posix_only
def test_a_real_ctrl_c_exits_with_130_after_the_tally():
    run = start(
        f"{RUN} --days 900000 --strategy rule --each --jobs 2",
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    run.stdout.readline(), run.stdout.readline()
    os.killpg(run.pid, signal.SIGINT)
    stopped = finish(run)
    done, left = re.search(r"after ([\d,]+) day.*--days (\d+)", stopped.err, re.DOTALL).groups()
    assert (stopped.code, int(done.replace(",", "")) + int(left)) == (130, 900000)


@pytest.mark.parametrize(
    "order", [("--bot", STANDS, "--against", "stand"), ("--strategy", "stand", "--against", STANDS)]
)
def test_a_bot_can_be_on_either_side_of_a_strategy_that_uses_workers(order):
    run = spawn(f"{RUN} --days 1600 --jobs 2 --json", *order)
    rival = run.json["against"]
    assert (run.err, rival["only_ours"], rival["only_theirs"]) == ("", 0, 0)
    assert {run.json["strategy"], rival["strategy"]} == {"bot", "stand"}


@posix_only  # only a forked worker holds a copy of the bot's input
def test_a_bot_sees_its_input_close_though_workers_had_days_left(monkeypatch):
    monkeypatch.setattr(simulate_command, "counted", lambda days, advance: [next(days)])
    run = netzero(f"{RUN} --days 1600 --jobs 2 --strategy stand --json --against", STANDS)
    assert (run.code, run.err) == (0, "")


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


def test_the_margin_of_a_large_lead_is_that_of_the_daily_differences():
    result = api.compare("perfect", "stand", "2026-01-01", 400)
    gaps = [1] * result.only_ours + [0] * (400 - result.only_ours)
    assert result.lead_margin == pytest.approx(1.96 * pstdev(gaps) / 400**0.5, rel=0.02)


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ((9, 2, 2), "the wins are level, so there is no saying how many days would tell."),
        ((40, 20, 0), "Better: ours, by 50.0 ±14.8 points of win rate, at 95% confidence."),
        ((9, 9, 0), "Better: ours, by 100.0 points of win rate, at 95% confidence."),
    ],
)
def test_the_verdict_at_its_edges(counts, verdict):
    assert match_text._verdict(Screen(), "ours", comparison(*counts)).endswith(verdict)


def test_a_strategy_is_named_as_it_is_spelled_and_two_alike_by_their_options():
    shown = netzero(f"{RUN} --days 1 --strategy rule --against RULE --against RULE")
    assert re.search(r"rule \(--strategy\) .* rule \(--against\) ", shown.prose)
    assert shown.err == "Only the last --against is played.\n"


def test_jobs_sets_the_number_of_processes(monkeypatch):
    monkeypatch.setattr(workers, "in_order", in_order := Mock(wraps=workers.in_order))
    netzero(f"{RUN} --days 1 --strategy rule --jobs 77")
    assert in_order.call_args.kwargs["jobs"] == 77


def test_ctrl_c_before_any_day_is_finished_says_nothing(monkeypatch):
    monkeypatch.setattr(simulate_command, "counted", Mock(side_effect=KeyboardInterrupt))
    monkeypatch.setattr(simulate_command.terminal, "warn", warn := Mock())
    with pytest.raises(KeyboardInterrupt):
        netzero(f"{RUN} --strategy rule")
    warn.assert_not_called()


def test_ctrl_c_stays_an_interrupt_and_a_second_one_is_ignored():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with tidy_when_terminated():
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        assert signal.getsignal(signal.SIGINT) == signal.SIG_IGN
    signal.signal(signal.SIGINT, before)
