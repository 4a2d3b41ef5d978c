import signal
import subprocess

from netzero_cli.daily import interactive as prompt_game
from tests.harness import PROGRAM, finish, netzero, posix_only, start
from tests.terminal import on_a_terminal

DAY = ["--date", "2026-12-25"]


def saved_moves():
    return netzero("history --json").json["games"][0]["moves"]


def test_a_whole_game_in_short_answers():
    game = netzero("play", *DAY, input="d\n6c\nS\n")
    assert (game.code, game.err, saved_moves()) == (0, "", ["draw", "swap 6C", "stand"])
    assert "Caleb wins" in game.out


def test_a_suggested_command_can_be_pasted_at_the_prompt():
    netzero("play", *DAY, input="netzero move draw   # one more card\n")
    assert saved_moves() == ["draw"]


def test_a_wrong_answer_is_asked_again():
    game = netzero("play", *DAY, input="\nfold\n1\n7H\n?\nswap 2S\nq\n")
    assert (game.code, game.err.count("\n"), saved_moves()) == (0, 4, ["swap 2S"])
    assert "Move Total Wins" in game.prose


def test_the_end_of_input_leaves_a_game_that_resumes():
    assert "To go on: netzero play" in netzero("play", *DAY, input="draw\n").out
    netzero("play", *DAY, input="s\ns")
    assert saved_moves() == ["draw", "stand", "stand"]


def test_play_keeps_its_date_past_midnight(clock, monkeypatch):
    def answer_next_day(question):
        clock.move_to("2026-12-26T00:01:00-06:00")
        return "s"

    monkeypatch.setattr(prompt_game, "ask", answer_next_day)
    assert "netzero share --date 2026-12-25" in netzero("play").out
    [game] = netzero("history --json").json["games"]
    assert (game["date"], game["phase"], game["on_time"]) == ("2026-12-25", "finished", False)


def test_an_answer_is_not_applied_to_a_round_it_was_not_meant_for(monkeypatch):
    def answer_too_late(question):
        if saved_moves():
            raise EOFError
        netzero("move draw", *DAY)
        return "s"

    monkeypatch.setattr(prompt_game, "ask", answer_too_late)
    assert "round 2 of 3" in netzero("play", *DAY).out
    assert saved_moves() == ["draw"]


@posix_only
def test_ctrl_c_leaves_a_game_that_resumes():
    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process = start("play", *DAY, stdin=subprocess.PIPE, preexec_fn=heed_ctrl_c)
    process.stdin.write("d\n")
    process.stdin.flush()
    assert any("round 2 of 3" in line for line in process.stdout)
    process.send_signal(signal.SIGINT)
    process.wait(30)
    stopped = finish(process)
    assert (stopped.code, stopped.err, saved_moves()) == (130, "", ["draw"])


def test_help_and_rules_are_answers_too():
    game = netzero("play", *DAY, input="help\nRULES\nq\n")
    assert (game.err, saved_moves()) == ("", [])
    assert "rules how to play" in game.prose
    assert "Finish nearer zero" in game.prose


def test_a_shift_is_explained_when_the_dice_are_first_rolled():
    rounds = netzero("play", *DAY, input="d\ns\ns\n").out.split("Your move")
    assert ["would have been a Shift" in screen for screen in rounds] == [False, True, False, False]


def test_the_dice_are_explained_only_in_the_first_three_games():
    screens = [netzero(f"play --date 2026-12-{day}", input="s\n").out for day in (20, 21, 23, 25)]
    assert all("no Shift" in screen for screen in screens)
    assert ["would have been a Shift" in screen for screen in screens] == [True] * 3 + [False]


def test_a_game_in_a_file_is_played_even_if_the_home_cannot_be_read(home):
    home.write_text("not a folder")
    assert "would have been a Shift" in netzero("play --file try.toml", *DAY, input="d\n").out


@posix_only
def test_the_arrow_keys_edit_the_answer():
    with on_a_terminal(PROGRAM, "play", *DAY) as answer_to:
        answer_to("", "(to quit)")
        assert "^[" not in answer_to("raw\x1b[D\x1b[D\x1b[Dd\n", "(.*round 2 of 3)")
    assert saved_moves() == ["draw"]
