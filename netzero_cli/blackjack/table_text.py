"""A blackjack table's rules, boards, players and settings as text."""

from collections.abc import Sequence
from datetime import datetime

from netzero_cli import clock
from netzero_cli.blackjack.rules.leaders import BoardRow, Boards, TableDay, Winner
from netzero_cli.blackjack.rules.player import STARTING_BALANCE, Player, money
from netzero_cli.blackjack.rules.settings import Naturals, Settings
from netzero_cli.blackjack.text import closing_time, doubt, gain, limit
from netzero_cli.render.screen import Lines, Screen, aligned, paragraphs, shortened
from netzero_cli.render.words import count, listed, long_date, printable, upcoming

_NAME_COLUMNS = 32
_NAME_COLUMNS_BY_DAY = 14
_NATURALS_RULE: dict[Naturals, str] = {
    "house": "By the house rule the dealer still plays on, and any 21 ties it.",
    "casino": "By the casino rule it is paid at once.",
}


def rules_in_words(settings: Settings, now: datetime) -> list[str]:
    return [
        "Get nearer 21 than the dealer, without going over. Court cards count 10, and an ace 1 or "
        "11. Six decks are shuffled for each hand.",
        "Hit to take a card, or stand. On your first two cards you may double: twice the bet, for "
        "one more card. There is no split or surrender. The dealer draws to 16 and stands on every "
        "17. A win pays even money, and equal totals tie.",
        f"A natural (21 in two cards) pays 3 to 2. {_NATURALS_RULE[settings.naturals]} If the "
        "dealer shows an ace, you may insure against a natural. That costs half your bet, and pays "
        "2 to 1.",
        f"You start with {STARTING_BALANCE:,} ZimDolla, which are play money, and may start over "
        f"at any time. The day closes at {closing_time(settings, now)}, and whoever "
        f"has gained most that day wins it.{limit(settings)}",
    ]


def rules(screen: Screen, settings: Settings, now: datetime) -> Lines:
    heading = screen.heading("Blackjack", "how to play")
    return paragraphs(heading, *map(screen.wrap, rules_in_words(settings, now)))


def announcement(winner: Winner, *, unread: int = 0) -> str:
    title = "winner" if len(winner.names) == 1 else "winners"
    result = gain(winner.net) if winner.net > 0 else f"the best result, {gain(winner.net)}"
    return (
        f"Blackjack {title} of {long_date(winner.date)}: "
        f"{listed(winner.names)}, with {result} ZimDolla.{doubt(unread)}"
    )


def leaders(
    screen: Screen, boards: Boards, week: list[TableDay] | None, closes: datetime, now: datetime
) -> Lines:
    heading = screen.heading("Blackjack", "the last seven days" if week else "leaders")
    has_other_date = closes.date() != clock.on_local_clock(now).date()
    day = f"table's {closes:%A}" if has_other_date else "day"
    closing = screen.wrap(f"The {day} closes: {upcoming(closes, now)}.")
    if week:
        return paragraphs(heading, _week(screen, week), closing)
    winner = screen.wrap(announcement(boards.winner)) if boards.winner else []
    if not boards.overall:
        return paragraphs(heading, winner, _nobody(screen))
    today = [screen.header("", "Today", "Net"), *map(_row, boards.today)]
    overall = [screen.header("", "Overall", "Net", "Balance", "Hands", "Restarts")]
    for row in boards.overall:
        player = row.player
        overall.append([*_row(row), *map(money, (player.balance, player.hands, player.restarts))])
    return paragraphs(
        heading,
        winner,
        screen.columns(today, "><>") if boards.today else screen.wrap("No hands yet today."),
        screen.columns(overall, "><>>>>"),
        screen.wrap("Hands are counted since a player last started over.") + closing,
    )


def _row(row: BoardRow) -> list[str]:
    return [str(row.rank), shortened(row.player.name, _NAME_COLUMNS), gain(row.net)]


def _week(screen: Screen, week: Sequence[TableDay]) -> Lines:
    """Lay out a row for each player and a column for each day, or else a sentence for each day."""
    nets: dict[str, float] = {}
    for result in (result for day in week for result in day.results):
        nets[result.label] = nets.get(result.label, 0) + result.net
    if not nets:
        return screen.wrap("Nobody has played.")
    labels = sorted(nets, key=lambda label: -nets[label])
    titles = [shortened(label, _NAME_COLUMNS_BY_DAY) for label in labels]
    if len(set(titles)) < len(titles):  # cutting them short has made two alike
        titles = labels
    rows = [screen.header("", *(f"{day.date:%a} {day.date.day} " for day in week), "Total")]
    for title, label in zip(titles, labels, strict=True):
        rows.append([title, *(_cell(screen, day, label) for day in week), gain(nets[label])])
    grid = aligned(rows, "<" + ">" * (len(week) + 1), gap=" ")
    if screen.plain or not screen.fits(grid):
        lines = [line for day in week if day.results for line in screen.wrap(_day_in_words(day))]
        lines += screen.wrap(
            f"Total: {', '.join(f'{each} {gain(nets[each])}' for each in labels)}."
        )
    else:
        lines = [*grid, *screen.wrap(screen.paint("* won the day", "dim"))]
    return lines + [line for label in labels for line in _earlier_names(screen, week, label)]


def _cell(screen: Screen, day: TableDay, label: str) -> str:
    for result in day.results:
        if result.label == label:
            net = gain(result.net)
            return screen.paint(f"{net}*", "good") if result.won else f"{net} "
    return " "


def _day_in_words(day: TableDay) -> str:
    results = ", ".join(f"{result.label} {gain(result.net)}" for result in day.results)
    winners = [result.label for result in day.results if result.won]
    won = f" Won by {listed(winners)}." if winners else ""
    return f"{long_date(day.date)}: {results}.{won}"


def _earlier_names(screen: Screen, week: Sequence[TableDay], label: str) -> Lines:
    """Name any other names that a player had this week, as `winner` may have announced them."""
    results = (result for day in week for result in day.results if result.label == label)
    names = list(dict.fromkeys(each.name for each in results if each.renamed))
    return screen.wrap(f"{label} played as {listed(names)} before.") if names else []


def players(screen: Screen, everyone: Sequence[Player]) -> Lines:
    rows = [(player.name, player.phone or "") for player in everyone]
    heading = screen.heading("Blackjack", count(len(rows), "player"))
    return paragraphs(heading, screen.columns(rows, "<<") if rows else _nobody(screen))


def table(screen: Screen, path: str, settings: Settings, now: datetime, *, is_new: bool) -> Lines:
    return paragraphs(
        screen.heading("Blackjack", "a new table" if is_new else "the table"),
        [
            f"  Folder: {printable(path)}",
            *screen.wrap(f"The day closes at {closing_time(settings, now)}."),
            *screen.wrap(f"A natural pays 3 to 2. {_NATURALS_RULE[settings.naturals]}"),
            *screen.wrap(limit(settings).strip() or "There is no limit on a bet."),
        ],
    )


def _nobody(screen: Screen) -> Lines:
    return screen.commands({"blackjack register NAME": "nobody has joined yet"})
