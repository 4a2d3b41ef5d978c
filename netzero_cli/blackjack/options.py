"""The shared options that choose a table and a player, and the files that their commands use."""

from click import Context, Parameter

from netzero_cli.blackjack.current_player import current_table
from netzero_cli.cli import completion
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import HOME, OUTPUT, TEXT_OUTPUT, shared_option


def player_names(context: Context, parameter: Parameter, typed: str) -> completion.Items:
    everyone = current_table(context.ensure_object(AppContext)).players()
    return completion.matching(typed, {saved.player.name: None for saved in everyone})


TABLE = shared_option(
    "--table",
    "The table's folder. Default: blackjack, in the home.",
    metavar="DIR",
    shell_complete=completion.folders,
)
PLAYER = shared_option(
    "--player",
    "Who is playing. Default: whoever last registered from this home.",
    metavar="NAME",
    shell_complete=player_names,
)

ONE_PLAYER = (TABLE, PLAYER, HOME, *OUTPUT)
ONE_PLAYER_AT_A_PROMPT = (TABLE, PLAYER, HOME, *TEXT_OUTPUT)
# These commands ignore --player. They accept it so that an alias may always add it.
WHOLE_TABLE = (TABLE, shared_option("--player", "", hidden=True), HOME, *OUTPUT)

BLACKJACK_FILES = {
    "TABLE/player-ID.toml": "One player. TABLE is HOME/blackjack unless --table names another.",
    "TABLE/table.toml": "The table's settings, if they were ever changed.",
    "HOME/seats.toml": "Which player this home is at each table.",
}
