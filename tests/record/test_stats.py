from datetime import UTC, date, datetime, timedelta

import pytest

from netzero_cli.daily.rules.streaks import RecordedGame
from netzero_cli.daily.rules.website import Totals, WebsiteRecord
from netzero_cli.record.rules.stats import summarise, was_once_ours
from netzero_cli.record.rules.website import find_totals
from tests.reference import STATS_TEXT, result_of, table_at


def season(outcomes):
    """Make a game a day from 1 March: Won, Lost, Unfinished, or a space for a day skipped."""
    hands = {"W": ("AS AH", "2S 3S"), "L": ("2S 3S", "AS AH")}
    view = table_at("2026-12-25").view()
    for offset, outcome in enumerate(outcomes):
        if outcome != " ":
            result = result_of(*hands[outcome], "2C 3C", "9S 9C") if outcome in hands else None
            yield RecordedGame.of(
                view._replace(date=date(2026, 3, 1) + timedelta(offset), result=result)
            )


def test_only_a_loss_ends_a_streak():
    stats = summarise(list(season("WWWLW UW")), date(2026, 3, 8))
    assert (stats.totals.current_streak, stats.totals.best_streak, stats.unfinished) == (2, 3, 1)
    assert (stats.totals.played, stats.totals.wins, stats.places) == (6, 5, (5, 1, 0, 0))
    assert (stats.totals.pure_count, stats.closest) == (5, 0)
    assert set(stats.head_to_head) == {("Mandy", 5, 0, 1), ("Madelyn", 5, 1, 0), ("Caleb", 6, 0, 0)}


@pytest.mark.parametrize(("today", "days"), [(4, 2), (5, 3), (6, 3), (7, 0)])
def test_days_in_a_row_reach_today_or_yesterday(today, days):
    assert summarise(list(season("WULWL")), date(2026, 3, today)).days_in_a_row == days


@pytest.mark.parametrize(
    ("outcomes", "last_day", "days"),
    [
        ("WWWWW", 31, 5),
        ("WWWW", 31, 4),
        ("WWW", 31, 0),
        ("WW WW", 31, 2),
        ("WWWWWWW", 31, 7),
        ("WWWWWWW", 6, 6),
        ("WWWWW  W", 8, 5),
        ("WWWW W", 31, 4),
    ],
)
def test_on_the_fifth_the_days_still_to_come_end_no_run(outcomes, last_day, days):
    stats = summarise(list(season(outcomes)), date(2026, 3, last_day), now=date(2026, 3, 5))
    assert stats.days_in_a_row == days


def test_the_closest_finish_is_a_distance():
    view = table_at("2026-12-25").view()
    games = [
        view._replace(date=date(2026, 3, day), result=result_of(hand, "AS AH", "2C 3C", "9S 9C"))
        for day, hand in ((1, "4H 5H"), (2, "5S 3H"))
    ]
    assert summarise(list(map(RecordedGame.of, games)), date(2026, 3, 2)).closest == 2


def test_the_websites_figures_add_to_those_here():
    website = WebsiteRecord(date(2026, 1, 1), Totals(61, 19, 4, 2, 5))
    assert summarise(list(season("WWL")), date(2026, 3, 3), website).totals == (64, 21, 6, 0, 5)


def test_the_best_streak_before_an_import_still_counts():
    website = WebsiteRecord(date(2026, 4, 1), Totals(9, 0, 0, 0, 0))
    for outcomes, best in (("WWL", 2), ("L", 0)):
        assert (
            summarise(list(season(outcomes)), date(2026, 4, 1), website).totals.best_streak == best
        )


def test_games_played_on_their_own_day_count_in_the_order_of_play():
    lost, won = season("LW")
    noon = datetime(2026, 3, 1, 12, tzinfo=UTC)
    games = [lost._replace(played_at=noon), won._replace(played_at=noon + timedelta(hours=1))]
    assert summarise(games, date(2026, 3, 1)).totals.current_streak == 1


def test_the_websites_words_are_read_in_any_case_and_up_to_nine_digits():
    text = STATS_TEXT.upper().replace("61", "999,999,999")
    assert find_totals(text) == {Totals(999_999_999, 19, 4, 2, 5)}


def test_the_websites_figures_alone_were_never_ours():
    website = WebsiteRecord(date(2026, 1, 1), Totals(61, 19, 4, 2, 5))
    assert not was_once_ours(website.totals, list(season("WL")), website, date(2026, 4, 1))
