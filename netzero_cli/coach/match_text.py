"""How one player did over many days, or how two compare, as text."""

from collections.abc import Sequence
from datetime import date

from netzero_cli.coach.engine.simulation import Comparison, Summary, ending_of, tally_pairs
from netzero_cli.coach.players import Player
from netzero_cli.daily import summary_text
from netzero_cli.daily.rules.view import View
from netzero_cli.render.screen import Lines, Screen, paragraphs, shortened
from netzero_cli.render.words import count

_NAME_COLUMNS = 36
_MOST_DATES = 22  # four lines


def simulation(
    screen: Screen, players: Sequence[Player], start: date, result: Summary | Comparison
) -> Lines:
    if isinstance(result, Summary):
        return _summary(screen, players[0], start, result)
    names = list(map(short_name, players))
    if names[0] == names[1]:
        names = [f"{name} ({player.option})" for name, player in zip(names, players, strict=True)]
    heading = screen.heading("Net Zero", f"the same {count(result.ours.days, 'day')} from {start}")
    return paragraphs(heading, _comparison(screen, names, result))


def you_against(
    screen: Screen, rival: Player, ours: Sequence[View], theirs: Sequence[View]
) -> Lines:
    """Compare your games with the rival's, and list the dates that only one of you won."""
    names = ["you", short_name(rival)]
    days = list(zip(ours, theirs, strict=True))
    result = tally_pairs((ending_of(mine), ending_of(other)) for mine, other in days)
    winners = {pair[0].date: [game.require_result().won for game in pair] for pair in days}
    lists = []
    for name, alone in zip(names, ([True, False], [False, True]), strict=True):
        if dates := [str(day) for day, won in winners.items() if won == alone]:
            earlier = len(dates) - _MOST_DATES
            rest = f", and {earlier:,} earlier (--csv has them all)" if earlier > 0 else ""
            lists += screen.wrap(f"Only {name} won: {', '.join(dates[-_MOST_DATES:])}{rest}.")
    heading = screen.heading("Net Zero", f"you against a rival in {count(len(days), 'game')}")
    return paragraphs(heading, _comparison(screen, names, result), lists)


def short_name(player: Player) -> str:
    return shortened(player.name, _NAME_COLUMNS)


def _summary(screen: Screen, player: Player, start: date, result: Summary) -> Lines:
    figures = [
        ("Won", f"{result.wins:,} ({result.win_rate:.1%}; {_range(result)} at 95% confidence)"),
        ("Pure Net Zeros", f"{result.pure_count:,}"),
    ]
    name = player.name if player.strategy else "bot"
    return paragraphs(
        screen.heading("Net Zero", name, f"{count(result.days, 'day')} from {start}"),
        screen.columns(figures, "<<"),
        summary_text.places_chart(screen, result.places),
    )


def _comparison(screen: Screen, names: Sequence[str], result: Comparison) -> Lines:
    figures = ((result.ours, result.only_ours), (result.theirs, result.only_theirs))
    rows = [
        (name, f"{summary.wins:,}", f"{summary.win_rate:.1%}", _range(summary), f"{alone:,}")
        for name, (summary, alone) in zip(names, figures, strict=True)
    ]
    header = screen.header("", "Won", "Rate", "95% range", "Won alone")
    return paragraphs(
        screen.columns([header, *rows], "<>>>>"),
        screen.wrap(_verdict(screen, names[result.lead < 0], result)),
    )


def _verdict(screen: Screen, leader: str, result: Comparison) -> str:
    lead = f"{abs(result.lead) * 100:.1f}"
    if result.clear:
        if abs(result.lead) + result.lead_margin <= 1:  # or the margin would reach past 100
            lead += screen.glyphs(f" ±{result.lead_margin * 100:.1f}")
        return f"Better: {leader}, by {lead} points of win rate, at 95% confidence."
    if days := result.days_to_tell:
        step = 10 ** max(len(str(days)) - 2, 0)
        rounded = -(-days // step) * step  # up, to two figures
        return (
            f"Too close to call: {leader} led by {lead} points, which could be luck. If the lead "
            f"is real, a run of about {rounded:,} days would probably show it."
        )
    if result.only_ours:
        return (
            "Too close to call: the wins are level, so there is no saying how many days would tell."
        )
    return "Too close to call: both won exactly the same days."


def _range(result: Summary) -> str:
    low, high = result.interval
    decimals = 0 if high - low > 0.1 else 1
    return f"{low * 100:.{decimals}f} to {high:.{decimals}%}"
