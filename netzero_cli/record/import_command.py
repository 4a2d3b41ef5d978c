"""The `import` command."""

import click

from netzero_cli.cli import completion, terminal
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import DRY_RUN, HOME, OUTPUT
from netzero_cli.daily.options import GAME_FILES
from netzero_cli.daily.website_saves import WEBSITE_FILES
from netzero_cli.errors import Failure
from netzero_cli.friends.changes_text import warn_beside_json
from netzero_cli.friends.saves.leagues import LEAGUE_FILES
from netzero_cli.record import import_text, json_output
from netzero_cli.record.import_sources import import_source
from netzero_cli.record.importer import Importer
from netzero_cli.render.words import listed


@command(
    (HOME, *OUTPUT),
    {
        "netzero import": "paste your stats from the website",
        "netzero import old-laptop/netzero": "merge another home into this one",
        "netzero import stats.txt --dry-run": "see what it would do",
    },
    name="import",
    files=GAME_FILES | WEBSITE_FILES | LEAGUE_FILES,
)
@click.argument("source", default="-", metavar="[SOURCE]", shell_complete=completion.files)
@DRY_RUN
def import_(app: AppContext, source: str, dry_run: bool) -> None:
    """Bring in your record from the website or another machine.

    SOURCE is another home (with its leagues and blackjack), a games folder, one game or league
    file, a website.toml, or a file with the text that the website's Share Stats button copies. With
    no SOURCE, that text is read from standard input.

    Of two copies of a game, the one that has gone further is kept. If they differ, yours stays. The
    source is never changed, and importing twice is safe.
    """
    importer = Importer(app, dry_run=dry_run)
    try:
        import_source(app, importer, source)
    except Failure as failure:
        if saved := importer.saved_so_far():
            failure.advise_after_saving(
                f"It had already saved {listed(saved)}. Importing again brings the rest."
            )
        failure.advise(*import_text.counted_twice(app, importer))  # the next try adds no game
        raise
    app.warn_of_skipped(importer.skipped)
    for merged in importer.leagues.values():
        warn_beside_json(app, merged.changes)
    if app.json and (notes := import_text.beside_json(app, importer)):
        terminal.warn(*map(str.strip, notes))
    app.show(
        json=lambda: json_output.import_report(importer),
        text=lambda: import_text.report(app, importer),
    )
