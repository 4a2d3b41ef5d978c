"""Joining a table, choosing who to play as, starting over and leaving."""

from netzero_cli.blackjack import advice
from netzero_cli.blackjack.current_player import CurrentPlayer
from netzero_cli.blackjack.current_table import current_table, own_table
from netzero_cli.blackjack.rules.player import Player
from netzero_cli.blackjack.saves.defaults import DefaultsFile
from netzero_cli.blackjack.saves.player_ids import is_player_id
from netzero_cli.blackjack.saves.tables import TableFolder
from netzero_cli.cli.context import AppContext
from netzero_cli.errors import NetzeroError, UsageError
from netzero_cli.render.screen import Lines
from netzero_cli.store.files import is_same_path, remove_drafts


def register(app: AppContext, player: Player) -> tuple[CurrentPlayer, Lines]:
    """Add the player to the table, and make them this home's player there.

    Return the player, and some lines to print under their welcome. The lines say so if the table
    is new, or if later commands would need --table to reach it.
    """
    table = current_table(app)
    with table.locked():
        table.settings()  # a damaged file must fail the command before it has saved
        _require_free(app, table, player.name)
        is_new = table.is_new()
        notes = advice.about_the_table(app, table, is_new=is_new)
        if is_new:
            table.make()
        saved = table.add(player)
    try:
        with DefaultsFile(app.home).update() as defaults:
            seated = defaults.value.with_player(saved.id, table.player_ids())
            defaults.value = seated._replace(registered_at=table.path)
    except NetzeroError:
        with table.locked():
            table.remove(saved.id)
            if is_new:
                table.unmake()
        raise
    app.warn_of_skipped(table.skipped)
    return CurrentPlayer(app, table, saved), notes


def make_default(current: CurrentPlayer) -> None:
    """Make this table, and this player at it, the home's default."""
    app, table = current.app, current.table
    if not is_player_id(current.id):
        raise UsageError(
            f"{current.player.name}'s file was renamed, so it needs --player each time."
        )
    # The home's own table is not stored, so that the home can move.
    path = None if is_same_path(table.path, own_table(app)) else table.path
    with DefaultsFile(app.home).update() as defaults:
        seated = defaults.value.with_player(current.id, table.player_ids())
        defaults.value = seated._replace(table=path)


def start_over(current: CurrentPlayer, name: str | None, *, only_if_broke: bool = False) -> None:
    def step(player: Player) -> Player:
        if only_if_broke and not player.broke:  # another terminal has started over and played
            return player
        fresh = player.start_over(name or player.name, current.today())
        _require_free(current.app, current.table, fresh.name, own_id=current.id)
        return fresh

    current.change(step)


def set_phone(current: CurrentPlayer, phone: str | None) -> None:
    def step(player: Player) -> Player:
        remove_drafts(current.table.path)  # a leftover draft may hold the old number
        return player._replace(phone=phone)

    current.change(step)


def unregister(current: CurrentPlayer) -> None:
    """Delete the player's file. Their closed days are kept, so that no day's winner changes."""
    with current.update():
        current.call_with_advice(Player.require_no_hand)
        current.table.leave(current.id, current.player.closed_days(current.today()))


def _require_free(
    app: AppContext, table: TableFolder, name: str, own_id: str | None = None
) -> None:
    owners = table.named(name)
    for owner in owners:
        if owner.id != own_id:
            raise advice.name_taken(app, owner.player.name)
    if not owners and (damaged := table.damaged_file_of(name)):
        raise advice.name_in_damaged_file(name, damaged)
