"""Manual pages and Tab."""

import os
import re
import shlex
import string
import subprocess

import pytest

from netzero_cli.app.manual.__main__ import generated_files
from tests.harness import PROGRAM, ROOT, needs, netzero, play, posix_only, snapshot
from tests.terminal import on_a_terminal

SHELL_PAGE = (ROOT / "docs" / "shell.md").read_text("utf-8")
HOSTILE_NAME = "Zed $(touch x) 'o' \"*\""
# The old bash has no compopt, like the bash 3.2 of macOS.
SHELLS = [
    pytest.param(shell, marks=needs(shell.split()[-1]))
    for shell in ("bash", "old bash", "zsh", "fish")
]


def test_the_committed_pages_and_scripts_are_current():
    committed = {
        path.relative_to(ROOT).as_posix(): path.read_text()
        for path in [*ROOT.glob("man/*/*"), *ROOT.glob("completions/*"), ROOT / "docs/json.md"]
    }
    assert committed == generated_files(), "run: python -m netzero_cli.app.manual"


@pytest.mark.parametrize(
    ("line", "path"),
    [
        ("man", "man/man1/netzero.1"),
        ("man blackjack hit", "man/man1/netzero-blackjack-hit.1"),
        ("man files", "man/man5/netzero-files.5"),
        ("completion zsh", "completions/_netzero"),
    ],
)
def test_the_commands_print_the_same(line, path):
    assert netzero(line).out == (ROOT / path).read_text()


def test_an_unknown_page_is_a_usage_error():
    assert netzero("man ../LICENSE").code == 2


@needs("mandoc")
def test_the_pages_lint_clean():
    lint = subprocess.run(["mandoc", "-Tlint", *ROOT.glob("man/*/*")], capture_output=True)
    assert (lint.returncode, lint.stdout) == (0, b"")


@pytest.fixture
def tab(monkeypatch):
    def press(line):
        with monkeypatch.context() as patch:
            patch.setenv("_NETZERO_COMPLETE", "bash_complete")
            patch.setenv("COMP_WORDS", f"netzero {line}")
            patch.setenv("COMP_CWORD", str(len(line.split()) + line.endswith(" ")))
            pressed = netzero("")
        assert (pressed.code, pressed.err) == (0, "")
        return [item.removeprefix("plain,") for item in pressed.out.splitlines() if item]

    return press


def test_tab_knows_the_game(tab, clock, tmp_path):
    play("today", "draw")
    play("1970-01-01")
    play("2000-02-29", options=["--file", "one.toml"])
    play("today", options=["--home", "other"])
    netzero("blackjack register Ada")
    saved = snapshot(tmp_path)
    assert tab("move ") == ["stand", "draw", "swap"]
    assert tab("move swap ") == ["6C", "2S", "4C"]
    assert tab("move SWAP 2s") == ["2S"]
    assert tab("move swap 6C ") == tab("move draw ") == []
    assert tab("--date 1970-01-01 move swap ") == ["7S", "4D"]
    assert tab("move --file one.toml swap ") == ["3D", "6H"]
    assert tab("move swap --home other ") == ["6C", "2S"]
    assert tab("status --date ") == ["2026-12-25", "1970-01-01", "today", "yesterday", "tomorrow"]
    assert tab("blackjack hit --player a") == ["Ada"]
    assert (tab("man mo"), tab("man friends r")) == (["move"], ["rename", "remove"])
    assert tab("rev") == ["reveal", "review"]
    assert snapshot(tmp_path) == saved


def test_tab_is_silent_whatever_is_wrong(tab, clock, game_file):
    assert tab("move swap ") == tab("--date never move swap ") == []
    game_file.write_text("damaged")
    assert tab("move swap ") == []
    assert tab(f"--home {game_file} blackjack --player ") == []


def complete_in(shell, line, then=":"):
    """Type a line in a real shell, press Tab, and return the words on the line."""
    if shell == "fish":
        script = f"source {shlex.quote(str(ROOT))}/completions/netzero.fish; complete -C $argv[1]"
        offers = subprocess.check_output(["fish", "--no-config", "-c", script, line], text=True)
        [offer] = offers.splitlines()
        return offer.split("\t")[0]
    folder = shlex.quote(str(ROOT / "completions"))
    bash = ["bash", "--norc", "--noprofile"]
    words, setup = {
        "bash": (bash, f"source {folder}/netzero.bash"),
        "old bash": (bash, f"enable -n compopt; source {folder}/netzero.bash"),
        "zsh": (["zsh", "-f"], f"bindkey -e; fpath+={folder}; autoload compinit; compinit -uD"),
    }[shell]
    with on_a_terminal(*words, "-i") as answer_to:
        answer_to(
            f'{setup}; {then}; PS1=go$((6*7)); last() {{ echo "<<${{@: -1}}>>"; }}\n', "(go42)"
        )
        return answer_to(f"{line}\t\x01last \n", r"<<([^{\r\n]*)>>")


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.slow
def test_a_real_shell_completes(shell, tmp_path):
    play("2026-12-25", options=["--home", "a home"])
    netzero("blackjack register", HOSTILE_NAME)
    netzero("blackjack register 'Smith, Jo'")
    netzero("blackjack register 'Work:Ola'")
    assert complete_in(shell, "netzero blackjack status --player Work:") == "Work:Ola"
    assert complete_in(shell, "netzero blackjack status --player Wo") == "Work:Ola"
    assert complete_in(shell, "netzero --home 'a home' --date=2026-12-25 move swap 6") == "6C"
    assert complete_in(shell, "netzero blackjack status --player Z") == HOSTILE_NAME
    assert complete_in(shell, "netzero blackjack status --player sm") == "Smith, Jo"
    assert (
        complete_in(shell, "netzero --home 'a home' status --date=2026-12-2") == "--date=2026-12-25"
    )
    assert complete_in(shell, "netzero status --color=al") == "--color=always"
    assert complete_in(shell, "netzero status --home=ho").rstrip("/") == "--home=home"
    assert complete_in(shell, "netzero sim") == "simulate"
    assert not (tmp_path / "x").exists()


@needs("bash")
@pytest.mark.slow
def test_bash_completes_the_manuals_alias():
    alias = re.search("`(alias nz=.*?)`", SHELL_PAGE)[1]
    assert complete_in("bash", "nz sim", then=alias) == "simulate"


@needs("bash")
@pytest.mark.parametrize("name", ["Zoë", "Zoë & 山田", "Z" + string.punctuation[1:]])
def test_bash_escapes_all_that_is_special_and_no_letter(name):
    netzero("blackjack register", name)
    script = (
        'source "$0"; COMP_WORDS=(netzero blackjack use Z); COMP_CWORD=3; _netzero_completion; '
        'echo "$COMPREPLY"; eval "printf %s $COMPREPLY"'
    )
    bash = ["bash", "-c", script, ROOT / "completions/netzero.bash"]
    # In this locale, printf %q spells letters in octal, as bash 3.2 does in any.
    said = subprocess.check_output(bash, env=os.environ | {"LC_ALL": "C"}, encoding="utf-8")
    offered, meant = said.split("\n")
    assert (offered.replace("\\", ""), meant) == (name.replace("\\", ""), name)


@pytest.mark.parametrize(
    ("shell", "prompt"),
    [
        pytest.param("bash --norc", "rc=$? ", marks=needs("bash")),
        pytest.param("zsh -f", "rc=%? $? ", marks=needs("zsh")),
    ],
)
@pytest.mark.slow
def test_the_manuals_prompt_keeps_the_exit_code_and_can_be_read_twice(shell, prompt, tmp_path):
    (tmp_path / "rc").write_text(
        re.search(r"(?s)netzero_mark\(\).*?(?=```)", SHELL_PAGE)[0], "utf-8"
    )
    shown = prompt.replace("%?", "7").replace("$?", "7")
    with on_a_terminal(*shell.split(), "-i", LC_ALL="C.UTF-8") as answer_to:
        typed = f"PS1='{prompt}'; . ./rc; . ./rc; (exit 7)\n"
        assert answer_to(typed, f"((?:♠ )*){shown}") == "♠ "
        typed = "netzero play --strategy stand > /dev/null; (exit 7)\n"
        assert answer_to(typed, f"((?:♠ )*){shown}") == ""


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.slow
def test_a_real_shell_completes_files_and_folders(shell, tmp_path):
    def completed(line):
        return os.path.expanduser(complete_in(shell, f"netzero {line}")).rstrip("/")

    folder = tmp_path / "user" / "Old laptop"
    folder.mkdir(parents=True)
    (folder / "my chat.txt").touch()
    (tmp_path / "stats.txt").touch()
    assert completed("import sta") == "stats.txt"
    assert completed("status --file=sta") == "--file=stats.txt"
    assert completed("import ~/O") == completed("status --home ~/O") == str(folder)
    assert completed(r"status --home ~/Old\ l") == str(folder)
    assert completed(r"friends add ~/Old\ laptop/m") == str(folder / "my chat.txt")


@needs("bash")
@pytest.mark.slow
def test_a_bash_with_compopt_offers_files_only_where_they_belong(tmp_path):
    if subprocess.run(["bash", "-c", "type compopt"], capture_output=True).returncode:
        pytest.skip("needs bash 4 or later")
    (tmp_path / "notes.txt").touch()
    assert complete_in("bash", "netzero move no") == "no"
    assert complete_in("bash", "netzero status --home no") == "no"


@needs("bash")
@pytest.mark.parametrize("words", ["--player Work:", "--player=Work:"])
def test_bash_3_does_not_split_a_word_at_a_colon_or_an_equals_sign(words):
    netzero("blackjack register Work:Ola")
    script = (
        'source "$0"; COMP_LINE=$1; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); '
        '_netzero_completion; echo "${COMPREPLY[@]}"'
    )
    bash = ["bash", "-c", script, ROOT / "completions/netzero.bash"]
    assert subprocess.check_output([*bash, f"netzero blackjack hit {words}"]) == b"Ola\n"


@posix_only
def test_on_a_terminal_man_shows_the_page_itself():
    with on_a_terminal(PROGRAM, "man", "move", PAGER="cat") as answer_to:
        page = answer_to("", "(.*SEE ALSO)")
    assert page.startswith("NAME\r\n    netzero-move - make one move")
    assert ".SH" not in page


@pytest.mark.parametrize("line", ["completion bash", "man"])
def test_scripts_and_sources_have_unix_line_ends_everywhere(line):
    printed = subprocess.check_output([PROGRAM, *line.split()])
    assert b"\n" in printed
    assert b"\r" not in printed


def test_tab_goes_on_after_an_option_that_lacks_its_value(tab):
    assert tab("--home --json sta") == ["status", "stats"]
    assert tab("move --file --json dr") == ["draw"]
