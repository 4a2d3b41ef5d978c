"""The shared options that choose a game, and the files that commands with them use."""

from netzero_cli.cli import completion
from netzero_cli.cli.options import HOME, OUTPUT, TEXT_OUTPUT, shared_option
from netzero_cli.daily.completion import dates

DATE = shared_option(
    "--date",
    "The day to act on, as 2026-12-25 or yesterday. Default: today in Chicago.",
    metavar="DATE",
    shell_complete=dates,
)
LAST_DATE = shared_option(
    "--date", "Leave out games after this day.", metavar="DATE", shell_complete=dates
)
FILE = shared_option(
    "--file",
    "One game file, outside the home and the stats.",
    metavar="PATH",
    shell_complete=completion.files,
)

ONE_GAME = (DATE, FILE, HOME, *OUTPUT)
ONE_GAME_AT_A_PROMPT = (DATE, FILE, HOME, *TEXT_OUTPUT)
MANY_GAMES = (LAST_DATE, HOME, *OUTPUT)

GAME_FILES = {"HOME/games/YYYY-MM-DD.toml": "One game of Net Zero. HOME is netzero's home folder."}
