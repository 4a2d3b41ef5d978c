"""The shared options that choose a table and a player, and the files that their commands use."""

from click import Context, Parameter

from netzero_cli.blackjack.current_table import current_table, seat_options
from netzero_cli.cli import completion
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import HOME, OUTPUT, TEXT_OUTPUT, into, shared_option


def player_names(context: Context, parameter: Parameter, typed: str) -> completion.Items:
    everyone = current_table(context.ensure_object(AppContext)).everyone()
    return completion.matching(typed, {player.name: None for player in everyone.players})


_store_player = into(lambda app: seat_options(app).player)

TABLE = shared_option(
    "--table",
    "The table's folder. Default: the one chosen with `use`, else HOME/blackjack.",
    into(lambda app: seat_options(app).table),
    metavar="DIR",
    shell_complete=completion.folders,
)
PLAYER = shared_option(
    "--player",
    "Who is playing. Default: this home's player at the table.",
    _store_player,
    metavar="NAME",
    shell_complete=player_names,
)

ONE_PLAYER = (TABLE, PLAYER, HOME, *OUTPUT)
ONE_PLAYER_AT_A_PROMPT = (TABLE, PLAYER, HOME, *TEXT_OUTPUT)
# These commands ignore --player. They accept it so that an alias may always add it.
WHOLE_TABLE = (TABLE, shared_option("--player", "", _store_player, hidden=True), HOME, *OUTPUT)

BLACKJACK_FILES = {
    "TABLE/player-ID.toml": "One player. TABLE is the table's folder.",
    "TABLE/player-ID.left": "The last days of a player who has left.",
    "TABLE/table.toml": "The table's settings.",
    "HOME/seats.toml": "This home's default table, and its player at each table.",
}
