"""An import cuts a win streak only if the website shows a loss, and it says what it changes."""

import os
from datetime import date, datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from netzero_cli.daily.rules.streaks import RecordedGame, win_streaks
from netzero_cli.daily.rules.table import deal
from netzero_cli.daily.rules.website import Totals, WebsiteRecord
from netzero_cli.daily.saves import GameFile
from netzero_cli.daily.website_saves import WEBSITE
from netzero_cli.errors import Busy
from netzero_cli.record.importer import Importer
from netzero_cli.record.rules import stats
from netzero_cli.record.rules.website import find_totals
from tests.daily.streaks import finish_and_check, losing_moves, shown, streaks
from tests.harness import NOON, netzero, play, snapshot, winning_moves

pytestmark = pytest.mark.usefixtures("clock")
FIRST = Totals(played=61, wins=19, pure_count=4, current_streak=6, best_streak=6)
ONE_MORE_WIN = Totals(62, 20, 5, 7, 7)
A_LOSS = Totals(62, 19, 5, 0, 6)
A_FRIENDS = Totals(300, 150, 20, 30, 30)
NEW = ["--home", "new"]


def text_of(totals):
    return "Net Zero Stats\nPlayed: {}\nWon: {}\nPure Net Zeros: {}\nStreak: {} (best {})".format(
        *totals
    )


def paste(totals, *options):
    outcome = netzero("import", *options, input=text_of(totals))
    assert outcome.code == 0, outcome
    return outcome


@pytest.fixture
def go_to(clock):
    return lambda day: clock.move_to(f"2026-12-{day:02}T12:00:00-06:00")


def win_today(*options):
    today = date.fromisoformat(netzero("status --json").json["date"])
    play(today, *winning_moves(today), options=options)


@pytest.fixture
def ten(go_to):
    """Import a streak of 6 on the 1st, win four days here, and go on to the 5th."""
    go_to(1)
    paste(FIRST)
    for day in range(2, 6):
        win_today()
        go_to(day)
    assert streaks() == (10, 10)


@pytest.mark.parametrize("day", [5, 25])
def test_an_import_with_no_new_loss_keeps_the_streak(ten, go_to, day):
    go_to(day)
    assert "your win streak" not in paste(ONE_MORE_WIN).prose
    assert streaks() == (10, 10)


@pytest.mark.parametrize(("day", "expected"), [(7, (4, 10)), (8, (0, 10))])
def test_a_new_loss_leaves_only_a_recent_streak_of_the_games_here(ten, go_to, day, expected):
    go_to(day)
    paste(A_LOSS)
    assert streaks() == expected


def test_a_website_that_has_never_shown_a_loss_ends_no_streak(go_to):
    for day in (1, 2, 3):
        go_to(day)
        win_today()
    go_to(20)
    paste(Totals(1, 1, 1, 1, 1))
    assert streaks() == (3, 3)


def test_a_win_on_the_day_of_the_import_keeps_the_best_that_it_made(ten):
    win_today()
    paste(A_LOSS)
    assert streaks() == (5, 11)


def test_days_that_were_won_in_both_places_are_not_added(go_to):
    go_to(1)
    paste(Totals(10, 0, 0, 0, 0))
    for day in range(2, 8):
        win_today()
        go_to(day)
    paste(Totals(16, 6, 6, 6, 6))
    assert streaks() == (6, 6)


@pytest.mark.parametrize("day", [5, 6])
@pytest.mark.parametrize("correction", [FIRST, ONE_MORE_WIN])
def test_a_friends_figures_leave_no_trace(ten, go_to, day, correction):
    paste(A_FRIENDS)
    assert streaks() == (30, 30)
    go_to(day)
    paste(correction)
    assert streaks() == (10, 10)


def test_nor_do_smaller_ones_that_are_corrected_that_day(ten):
    paste(Totals(3, 1, 0, 0, 1))
    paste(ONE_MORE_WIN)
    assert streaks() == (10, 10)


def test_figures_that_are_brought_back_do_not_bring_back_a_lost_streak(ten, go_to):
    play("today", *losing_moves(date(2026, 12, 5)))
    go_to(6)
    paste(A_FRIENDS)
    assert paste(FIRST, "--json").json["website"]["date"] == "2026-12-01"
    assert streaks() == (0, 10)


def test_our_own_text_is_refused_even_if_an_earlier_import_had_its_figures(go_to):
    go_to(1)
    paste(FIRST)
    go_to(2)
    matching = Totals(62, 20, 4, 7, 7)
    paste(matching)
    go_to(25)
    win_today()  # with +1, so FIRST and this game add up to those figures
    paste(matching)  # they are the record now, so this changes nothing
    paste(FIRST)
    shared = netzero("share --stats").out
    assert find_totals(shared) == {matching}
    assert "would count twice" in netzero("import", input=shared).err


def test_figures_that_are_pasted_again_lose_a_date_from_a_wrong_clock(go_to):
    paste(FIRST)
    go_to(5)
    assert paste(FIRST, "--json").json["website"]["date"] == "2026-12-05"


@pytest.mark.parametrize(
    ("day", "totals", "continues"),
    [
        (2, (61, 19, 4, 0, 6), True),
        (1, (62, 20, 4, 7, 7), False),
        (2, (61, 18, 4, 0, 6), False),
        (2, (61, 20, 4, 0, 6), False),
        (2, (61, 19, 3, 0, 6), False),
        (2, (61, 19, 4, 0, 5), False),
    ],
)
def test_an_import_continues_one_from_an_earlier_day_with_no_higher_figure(day, totals, continues):
    later = WebsiteRecord(date(2026, 12, day), Totals(*totals))
    assert later.continues(WebsiteRecord(date(2026, 12, 1), FIRST)) == continues


def test_an_import_from_a_wrong_clock_counts_before_the_others(ten, go_to):
    go_to(30)
    paste(A_LOSS)
    go_to(5)
    assert streaks() == (10, 10)


def test_the_first_of_hundreds_of_imports_still_counts(ten, home, clock):
    record, shared = WEBSITE.read(str(home / "website.toml")), netzero("share --stats").out
    for number in range(1, 700):
        day = date(2026, 12, 4) + timedelta(number)
        record = WebsiteRecord(day, A_LOSS._replace(played=61 + number)).replacing(record)
    WEBSITE.create(str(home / "website.toml"), record)
    clock.move_to("2029-01-01T12:00:00-06:00")
    assert streaks() == (0, 10)
    assert "would count twice" in netzero("import", input=shared).err


@pytest.mark.parametrize("old_home_has_more", [False, True])
def test_a_new_machine_takes_the_old_homes_imports(ten, go_to, tmp_path, old_home_has_more):
    if old_home_has_more:
        paste(ONE_MORE_WIN)
    go_to(9)
    paste(FIRST, *NEW)
    before = snapshot(tmp_path)
    planned = netzero("import home --dry-run --json", *NEW)
    assert snapshot(tmp_path) == before
    assert netzero("import home --json", *NEW) == planned
    assert planned.json["website"] is None
    assert planned.err == "The other home's earlier imports count in your win streak too.\n"
    assert streaks(*NEW) == (10, 10)
    assert netzero("stats --json", *NEW).json["imported"]["played"] == 61
    after = snapshot(tmp_path)
    assert netzero("import home --json", *NEW).err == ""
    assert snapshot(tmp_path) == after


def test_a_wrong_paste_does_not_spread_to_another_home(ten, go_to):
    paste(A_FRIENDS)
    go_to(9)
    paste(ONE_MORE_WIN, *NEW)
    netzero("import home", *NEW)
    assert A_FRIENDS not in [each.totals for each in WEBSITE.read("new/website.toml").imports]
    assert streaks(*NEW) == (10, 10)


def test_a_record_that_ours_does_not_continue_leaves_ours_as_it_is(go_to):
    go_to(1)
    paste(ONE_MORE_WIN)
    go_to(9)
    paste(FIRST, *NEW)
    pasted = Path("new/website.toml").read_bytes()
    assert "There was nothing new." in netzero("import home", *NEW).out
    assert Path("new/website.toml").read_bytes() == pasted


def test_an_import_that_fails_later_says_that_it_saved_the_record(go_to, monkeypatch):
    def fail(*arguments):
        raise Busy("Another command is busy.")

    go_to(1)
    paste(FIRST)
    go_to(2)
    paste(FIRST, *NEW)
    monkeypatch.setattr(Importer, "merge_leagues", fail)
    assert "It had already saved the website's record." in netzero("import home", *NEW).err


def test_a_text_from_before_the_old_homes_imports_came_is_still_our_own(ten, go_to):
    win_today(*NEW)
    go_to(12)
    paste(FIRST, *NEW)
    shared = netzero("share --stats", *NEW).out
    netzero("import home", *NEW)
    os.utime("new/games/2026-12-05.toml", (0, 0))
    assert "would count twice" in netzero("import", *NEW, input=shared).err


@pytest.mark.parametrize("pasted", [A_FRIENDS, ONE_MORE_WIN])
def test_a_named_file_brings_its_earlier_imports(ten, pasted):
    paste(ONE_MORE_WIN)
    paste(pasted, *NEW)
    netzero("import home/games", *NEW)
    netzero("import home/website.toml", *NEW)
    assert streaks(*NEW) == (10, 10)
    saved = snapshot("new")
    netzero("import home/website.toml", *NEW)
    assert snapshot("new") == saved


@pytest.mark.parametrize(
    ("totals", "change"),
    [
        (A_LOSS, "4 (best 10)"),
        (Totals(90, 40, 9, 10, 12), "10 (best 12)"),
        (A_FRIENDS, "30 (best 30)"),
    ],
)
@pytest.mark.parametrize("source", ["-", "new/website.toml"])
def test_with_json_the_change_is_told_on_standard_error(ten, totals, change, source):
    paste(totals, *NEW)
    change = f"your win streak from 10 (best 10) to {change}"
    assert paste(totals, source, "--json", "--dry-run").err == f"This would change {change}.\n"
    assert paste(totals, source, "--json").err == f"This changes {change}.\n"
    assert paste(totals, source, "--json").err == ""


def test_the_change_is_told_unless_the_home_had_no_games_and_no_record():
    assert paste(FIRST, "--json").err == ""
    assert "from 6 (best 6) to 0 (best 6)" in paste(A_LOSS, "--json").err
    win_today(*NEW)
    assert "from 1 (best 1) to 7 (best 7)" in paste(FIRST, "--json", *NEW).err


def test_a_move_reads_back_only_to_the_last_loss(ten, go_to, monkeypatch):
    play("today", *losing_moves(date(2026, 12, 5)))
    go_to(8)
    paste(ONE_MORE_WIN)
    days, read = [], GameFile.read
    monkeypatch.setattr(GameFile, "read", lambda file: days.append(file.day) or read(file))
    assert shown(play("today", *winning_moves(date(2026, 12, 8))).out) == (8, None)
    assert min(days) == date(2026, 12, 4)


def random_game(random, day):
    places = (1, 2, 3, 4) if random.random() < 0.8 else (2, 1, 3, 4)
    return RecordedGame(day, None, ("Jon", "Mandy", "Caleb"), random.randrange(3), places)


def test_streaks_are_worked_out_only_where_the_counts_match(monkeypatch):
    random, start = Random(1), date(2020, 1, 1)
    games = [random_game(random, start + timedelta(n)) for n in range(500)]
    first_200 = stats.summarise(games[:200], date.max).totals
    random.shuffle(games)
    calls = []
    monkeypatch.setattr(stats, "win_streaks", lambda *a: calls.append(a) or win_streaks(*a))
    assert not stats.was_once_ours(first_200._replace(wins=9), games, None, date.max)
    assert not stats.was_once_ours(first_200._replace(pure_count=9), games, None, date.max)
    assert calls == []
    assert stats.was_once_ours(first_200, games, None, date.max)
    assert not stats.was_once_ours(first_200._replace(best_streak=150), games, None, date.max)


def after_more_games(random, totals):
    """Play a few games on the website."""
    played, wins, pure_count, current, best = totals
    for _ in range(random.randint(1, 3)):
        won = random.random() < 0.75
        played, wins, current = played + 1, wins + won, current + 1 if won else 0
        best = max(best, current)
    return Totals(played, wins, pure_count, current, best)


def check_an_import_that_continues(before, after, old, new):
    assert after[1] >= before[1]
    assert after[0] >= before[0] or new.losses > old.losses


@pytest.mark.parametrize("seed", range(5))
def test_in_any_life_only_a_new_loss_lowers_the_streak_and_nothing_lowers_the_best(seed):
    random = Random(seed)
    for _ in range(100):
        day, games = date(2026, 1, 1), []
        record = WebsiteRecord(day, FIRST)
        for _ in range(30):
            day += timedelta(random.choice([1, 1, 1, 2, 5]))
            if random.random() < 0.7:
                games.append(random_game(random, day))
            if random.random() < 0.3:
                old, before = record.totals, win_streaks(games, record, day)
                if random.random() < 0.2:
                    record = WebsiteRecord(day, A_FRIENDS).replacing(record)
                record = WebsiteRecord(day, after_more_games(random, old)).replacing(record)
                after = win_streaks(games, record, day)
                check_an_import_that_continues(before, after, old, record.totals)
                assert after.best >= win_streaks(games, None, day).best


def by_the_manual(won, imports):
    """Count the streaks a day at a time, from each day's result and each day's import."""
    alone = current = best = losses = 0
    for day in sorted(won.keys() | imports.keys()):
        if day in imports:
            if won.get(day):
                best = max(best, current + 1)
            is_recent = any(day - timedelta(back) in won for back in (1, 2, 3))
            current = max(
                imports[day].current_streak,
                current if imports[day].losses <= losses else 0,
                alone if is_recent else 0,
            )
            best, losses = max(best, imports[day].best_streak), imports[day].losses
        if day in won:
            alone, current = (alone + 1, current + 1) if won[day] else (0, 0)
        best = max(best, alone, current)
    return current, best


@pytest.mark.parametrize("seed", range(12))
def test_every_screen_agrees_on_the_streak_through_several_imports(clock, seed):
    random, now = Random(seed), datetime.fromisoformat(NOON)
    won, imports, shared, website = {}, {}, set(), FIRST

    def check_the_screens():
        current, best = by_the_manual(won, imports)
        assert streaks() == (current, best)
        text = netzero("share --stats").out
        assert f"Streak: {current} (best {best})" in text
        if won:
            shared.add(text)
        for line in ("status", "status --date tomorrow", "remind --date tomorrow"):
            assert shown(netzero(line).prose)[0] == (current if current >= 2 else None)

    for _ in range(16):
        now += timedelta(days=random.choice([0, 1, 1, 1, 1, 2, 5]), minutes=1)
        clock.move_to(now)
        day = now.date() - timedelta(random.choice([0, 0, 0, 0, 1, 3]))
        if day not in won and random.random() < 0.8:
            moves = winning_moves(day) if random.random() < 0.85 else losing_moves(day)
            finish_and_check(day, moves)
            won[day] = deal(day).play(*moves).view().result.won  # some days cannot be won
        if now.date() not in imports and random.random() < 0.4:
            old, before = website, streaks()
            website = after_more_games(random, website)
            # So many Pure Net Zeros cannot match this home's own record by chance.
            website = website._replace(pure_count=website.pure_count + 4)
            paste(website)
            if imports:
                check_an_import_that_continues(before, streaks(), old, website)
            imports[now.date()] = website
        check_the_screens()
    assert len(imports) > 1
    for text in shared:
        assert "would count twice" in netzero("import", input=text).err
