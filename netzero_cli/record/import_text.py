"""The report of an import as text."""

from netzero_cli.blackjack.current_table import use_command
from netzero_cli.blackjack.saves.copying import Choices, Outcome
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import AFTER_A_DRY_RUN
from netzero_cli.daily.rules.website import Totals, WebsiteRecord
from netzero_cli.daily.website_saves import website_path
from netzero_cli.friends.changes_text import imported_league
from netzero_cli.record.importer import Conflict, Importer
from netzero_cli.render.json_output import strings
from netzero_cli.render.screen import INDENT, Lines, Screen, paragraphs
from netzero_cli.render.shell import command_for_path
from netzero_cli.render.words import count, printable

_ABOUT_THE_TABLE: dict[Outcome, str] = {
    "copied": "The blackjack table is copied, with its players and their money.",
    "different": (
        "This home's blackjack table stays as it is. The other home's differs from it. To take "
        "that one instead, move this folder away and import again:"
    ),
    "unreadable": (
        "The blackjack table was not copied, as a file was skipped. Keep the other folder, and "
        "import it again once that file can be read."
    ),
}


def report(app: AppContext, done: Importer) -> Lines:
    screen = app.screen()
    counts = {
        "Games added": done.added,
        "Games that gained moves": done.advanced,
        "Games already here": done.unchanged,
        "Files skipped": len(done.skipped),
    }
    rows = [(label, f"{number:,}") for label, number in counts.items() if number]
    body = paragraphs(
        screen.columns(rows, "<>"),
        _conflicts(screen, done.conflicts, done.folder) if done.conflicts else [],
        _website(screen, done.website, done.replaced) if done.website else [],
        _streak(screen, done),
        counted_twice(app, done),
        [line for league in done.leagues.items() for line in imported_league(screen, *league)],
        _spare_copy(screen, done),
        _table(screen, done),
        _way_home(app, done),
        _choice_of_table(app, done.choices),
    )
    return paragraphs(
        screen.heading("Net Zero", "import"),
        body or screen.wrap("There was nothing new."),
        screen.wrap(AFTER_A_DRY_RUN) if done.dry_run else screen.commands({"stats": "your record"}),
    )


def beside_json(app: AppContext, done: Importer) -> Lines:
    """Return the parts of the report that the JSON has no key for."""
    screen = app.screen()
    table = [] if done.choices.outcome == "taken" else _choice_of_table(app, done.choices)
    blackjack = _way_home(app, done) + table
    return _streak(screen, done) + blackjack + counted_twice(app, done) + _spare_copy(screen, done)


def counted_twice(app: AppContext, done: Importer) -> Lines:
    """Say what to do if the record that was pasted here may be the source's own stats."""
    if not done.may_count_twice:
        return []
    screen = app.screen()
    news = (
        "These games may count twice, as they match the stats that you imported earlier. If those "
        "came from `netzero share --stats`, and not from the website, delete this file:"
    )
    lines = [*screen.wrap(news), 2 * INDENT + printable(website_path(app.home))]
    if done.their_record:
        lines += screen.wrap("Then bring the other home's own record from the website:")
        lines.append(2 * INDENT + command_for_path("import", done.their_record, app.home_flags))
    return lines


def _spare_copy(screen: Screen, done: Importer) -> Lines:
    if done.spare_copy is None:
        return []
    news = "The copy is merged, so it can be deleted:"
    return [*screen.wrap(news), 2 * INDENT + printable(done.spare_copy)]


def _table(screen: Screen, done: Importer) -> Lines:
    if done.table_outcome == "nothing_new":
        news = "The other home's choice of blackjack player is copied."
        return screen.wrap(news) if done.choices.has_new_player and not done.choices.table else []
    lines = screen.wrap(_ABOUT_THE_TABLE[done.table_outcome])
    if done.table_outcome == "different":
        lines.append(2 * INDENT + printable(done.our_table))
    return lines


def _way_home(app: AppContext, done: Importer) -> Lines:
    """Say how to reach this home's own table, if the imported money is or will be there."""
    if not done.choices.had_chosen or done.table_outcome not in ("copied", "different"):
        return []
    news = "Your default blackjack table is somewhere else. To play at this home's own:"
    return [*app.screen().wrap(news), INDENT + use_command(app, done.our_table)]


def _choice_of_table(app: AppContext, choices: Choices) -> Lines:
    """Say what became of the table that the other home chose with `blackjack use`."""
    if choices.table is None:
        return []
    screen = app.screen()
    if choices.outcome == "taken":
        news = "As in the other home, your default blackjack table is now:"
        return [*screen.wrap(news), 2 * INDENT + printable(choices.table)]
    news = (
        "The other home's default blackjack table is not on this machine. Once it is here, run:"
        if choices.outcome == "missing"
        else "This home keeps its default blackjack table. To use the other home's instead:"
    )
    return [*screen.wrap(news), INDENT + use_command(app, choices.table)]


def _conflicts(screen: Screen, conflicts: list[Conflict], folder: str) -> Lines:
    rows = [
        (str(day), ", ".join(strings(kept)), ", ".join(strings(other)))
        for day, kept, other in conflicts
    ]
    advice = (
        "To take the other game instead, delete that day's file and import again. Yours are in:"
    )
    return [
        *screen.wrap("These days were played differently, so yours stay as they are:"),
        *screen.columns([screen.header("Date", "Kept", "Other"), *rows], "<<<"),
        *screen.wrap(advice),
        INDENT + printable(folder),
    ]


def _website(screen: Screen, record: WebsiteRecord, old: WebsiteRecord | None) -> Lines:
    news = f"From the website: {_figures(record.totals)}. Games that you play here add to these."
    replaced = f"This replaces the record of {old.date}: {_figures(old.totals)}." if old else ""
    return screen.wrap(f"{news} {replaced}".strip())


def _streak(screen: Screen, done: Importer) -> Lines:
    """Say what the website's figures do to the win streaks, if they do anything."""
    if done.kept_earlier:
        return screen.wrap("The other home's earlier imports count in your win streak too.")
    if done.streaks is None or done.streaks[0] == done.streaks[1]:
        return []
    before, after = (f"{current:,} (best {best:,})" for current, best in done.streaks)
    verb = "would change" if done.dry_run else "changes"
    return screen.wrap(f"This {verb} your win streak from {before} to {after}.")


def _figures(totals: Totals) -> str:
    return (
        f"{count(totals.played, 'game')}, {count(totals.wins, 'win')}, "
        f"{count(totals.pure_count, 'Pure Net Zero')} and a streak of {totals.current_streak} "
        f"(best {totals.best_streak})"
    )
