"""What is cached is found again, and only by the same coach with the same samples."""

from datetime import date
from pathlib import Path
from unittest.mock import Mock

from netzero_cli.coach import saves
from netzero_cli.coach.engine import strategies
from netzero_cli.coach.engine.review import review
from tests.harness import netzero
from tests.reference import table_at

GAME = table_at("2026-12-25", "draw", "swap 6C", "stand").view()


def test_a_review_is_found_again_unless_it_is_damaged_or_had_other_samples():
    made = review(GAME, 2)
    saves.cache_review(made, None)
    assert (saves.cached_review(GAME, None), saves.cached_review(GAME, 2)) == (made, None)
    [file] = Path("cache/netzero/reviews").iterdir()
    assert file.name == "2026-12-25_draw_swap6C_stand_default"
    file.write_bytes(file.read_bytes().replace(b"0.", b"1."))
    assert saves.cached_review(GAME, None) is None


def test_the_coach_plays_a_day_only_once(monkeypatch):
    monkeypatch.setattr(strategies, "hint", hints := Mock(wraps=strategies.hint))
    line = "simulate --from 2026-01-01 --days 1 --strategy coach --samples 2 --jobs 1 --each"
    assert (netzero(line) == netzero(line), hints.call_count) == (True, 3)
    assert saves.play_with_cache(None, 2, date(2026, 1, 1)).result


def test_the_coachs_version_follows_its_code_and_no_other_file(monkeypatch):
    Path("engine").mkdir()
    monkeypatch.setattr(saves.engine, "__path__", ["engine"])

    def version_with(name, text):
        Path("engine", name).write_text(text)
        return saves._coach_version.__wrapped__()

    first = version_with("odds.py", "x = 1")
    assert first == version_with("notes.txt", "hello") != version_with("odds.py", "x = 2")
