"""What `friends add` says: what it counted, what it did not, and what looks wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import date

from netzero_cli.cli.options import AFTER_A_DRY_RUN
from netzero_cli.daily.rules.view import View
from netzero_cli.friends import changes_text
from netzero_cli.friends.advice import line_to_run, undo_lines
from netzero_cli.friends.rules import suspicions
from netzero_cli.friends.rules.adding import Added, Ignored, Report, WhyIgnored
from netzero_cli.friends.rules.league import League
from netzero_cli.friends.rules.people import ME, YOU, Sender
from netzero_cli.friends.rules.results import Finish
from netzero_cli.friends.text import NAME_COLUMNS
from netzero_cli.render.screen import INDENT, Lines, Screen, paragraphs, shortened
from netzero_cli.render.shell import command_line
from netzero_cli.render.words import count, listed, long_date, ordinal, printable, signed

Note = tuple[str, Lines]  # what looks wrong, and what to do about it

_MAX_NAMES = 8
_MAX_ADDED = 10  # more than these are not listed
_MAX_NOT_COUNTED = 30
# A chat brings back what you removed every time, so only the JSON lists that.
_WHY: dict[WhyIgnored, str] = {
    "forwarded": "a forward is someone else's result",
    "no_sender": "it is not certain whose it is",
    "unclear": "it is not in the form of a result",
    "relative_date": "its date has no year, so the day is not certain",
    "future": "its date is in the future",
    "impossible": "no moves give that result on that date, so it may be a typo",
    "second_result": "only a person's first result for a day counts",
}
_REPEATS = "Posted again, and counted once. If a repeat is someone else's, type it in:"


def added(
    screen: Screen, report: Report, league: League, chats: Lines, doubts: list[Note], dry_run: bool
) -> Lines:
    typed = dict(filter(None, (_typed(screen, league, each) for each in report.typed)))
    notes = [*doubts, *typed.items()]
    ignored = [each for each in report.ignored if each.reason in _WHY]
    latest = [each for each in ignored if not each.is_old][-_MAX_NOT_COUNTED:]
    listing = _not_counted(screen, latest) + _not_shown(screen, ignored, latest)
    fixes = _how_to_count_them(screen, latest, has_notes=bool(notes))
    # The note on two people offers --undo, which goes back one add only. So it must come first.
    before_notes, after_notes = ([], fixes) if report.may_be_two else (fixes, [])
    news = paragraphs(
        screen.wrap(_summary(report, dry_run)) + changes_text.changes(screen, report.changes),
        chats,
        _new_results(screen, report.added) if len(report.added) <= _MAX_ADDED else [],
        listing + before_notes,
    )
    if dry_run:  # the lines to run would not work until the chat is added
        told = (screen.wrap(sentence) for sentence, _ in notes)
        return paragraphs(news, *told, screen.wrap(AFTER_A_DRY_RUN))
    return paragraphs(
        news,
        *(screen.wrap(sentence) + advice for sentence, advice in notes),
        after_notes,
        [] if notes else _about_you(screen, report, league),
        screen.commands({"friends": "the standings", "friends share": "the same, for the chat"}),
    )


def _summary(report: Report, dry_run: bool) -> str:
    summary = f"{'Would add' if dry_run else 'Added'} {count(len(report.added), 'result')}"
    if len(report.added) > _MAX_ADDED:
        days = sorted({each.day for each in report.added})
        summary += f", for {' to '.join(map(long_date, days[:1] + days[1:][-1:]))}"
    summary += "."
    if report.known:
        summary += f" {report.known:,} {'was' if report.known == 1 else 'were'} here already."
    if known_people := report.people - report.new:
        summary += f" From {listed(_cut_short(sorted(known_people, key=str.casefold)))}."
    if report.new:
        summary += f" New in the league: {listed(sorted(report.new, key=str.casefold))}."
    return summary


def merged_chats(screen: Screen, chats: Mapping[str, list[str]], *, can_undo: bool) -> Lines:
    """List the chats that each folder or zip gave results from, as they may be two groups'."""
    lines = []
    for source, names in chats.items():
        lines += screen.wrap(f"The results in {printable(source)} are from {len(names):,} chats:")
        lines += [2 * INDENT + printable(name) for name in _cut_short(names)]
    if lines and can_undo:
        lines += _to_run(screen, "If one is another group's, take the add back:", "add", undo=True)
    return lines


def _new_results(screen: Screen, results: list[Added]) -> Lines:
    rows = [
        [
            shortened(name, NAME_COLUMNS),
            long_date(day),
            signed(finish.total),
            ordinal(finish.place),
            f"replaces {signed(old.total)} {ordinal(old.place)}" if old else "",
        ]
        for name, day, finish, old in results
    ]
    return screen.columns(rows, "<<><<")


def _not_counted(screen: Screen, latest: list[Ignored]) -> Lines:
    """Quote the lines that do not count, under a heading for each reason."""
    quotes = defaultdict[str, Lines](list)
    for each in latest:
        heading = _REPEATS if each.is_counted_once else f"Not counted, as {_WHY[each.reason]}:"
        quotes[heading] += _quote(screen, each)
    return [line for heading in quotes for line in screen.wrap(heading) + quotes[heading]]


def _not_shown(screen: Screen, ignored: list[Ignored], shown: list[Ignored]) -> Lines:
    """Count the lines that are too old or too many to quote."""
    hidden = Counter(each.is_counted_once for each in ignored)
    hidden.subtract(each.is_counted_once for each in shown)
    others, repeats = hidden[False], hidden[True]
    kinds = [f"{count(others, 'earlier line')} that did not count"] if others else []
    kinds += [count(repeats, "earlier repeat")] if repeats else []
    return screen.wrap(f"Not shown: {listed(kinds)}. --json lists them all.") if kinds else []


def _how_to_count_them(screen: Screen, latest: list[Ignored], *, has_notes: bool) -> Lines:
    lines = []
    # A second result in a chat may be someone else's. One that was typed has its own name.
    if any(each.reason != "second_result" or each.poster for each in latest):
        how = "To add one by hand, run this, and type a line like Mum: 2026-12-06 +4 2nd"
        lines += _to_run(screen, how, "add")
    # A note has better advice on a second result, which may even be another person's.
    if not has_notes and any(each.reason == "second_result" for each in latest):
        how = "To count a second result, remove the first:"
        lines += _to_run(screen, how, "remove", "NAME", day="DATE")
    return lines


def _quote(screen: Screen, ignored: Ignored) -> Lines:
    """Quote a line after its poster's name. It is wrapped, since a cut could hide its score."""
    name = ignored.poster
    if ignored.name and not ignored.text.startswith(ignored.name):  # a typed line may lack it
        name = ignored.name
    start = f"{shortened(name, NAME_COLUMNS)}: " if name else ""
    first, *rest = screen.wrap(f'{start}"{ignored.text}"', indent=3 * INDENT)
    return [first.removeprefix(INDENT), *rest]


def doubts(
    screen: Screen, report: Report, league: League, games: Mapping[date, View], *, can_undo: bool
) -> Iterator[Note]:
    """Yield what looks wrong about who is who. `games` are yours, on the days that Me posted."""
    shared = suspicions.shared_names(league)
    for sender in (each for each in shared if each in report.may_be_two):
        sentence = (
            f"{sender.name} has different results on each of {shared[sender]:,} days, and may be "
            "two people. The export may be from another phone, where people have other names. "
            "Or they may be passing on someone else's results."
        )
        yield sentence, _about_a_shared_name(screen, league, sender, can_undo=can_undo)
    # Joining a name that stands for two people would give one of them the other's results.
    unsafe = {ME if each is league.me else league.person_of(each).name for each in shared}
    as_me = {} if ME in unsafe else report.posted.get(league.me, {})
    if differ := sum(day in as_me and as_me[day] != Finish.of(games[day]) for day in games):
        sentence = (
            f"The results posted as {ME} count as yours, but differ from your own games on "
            f"{count(differ, 'day')}. Add someone else's export with --name NAME."
        )
        yield sentence, _to_run(screen, "To move these results to them:", "rename", ME, "NAME")
    look_alikes = suspicions.look_alikes(league, report.posted, report.exports)
    for (old, new), days in look_alikes:
        if unsafe & {old, new}:
            continue
        sentence = f"{old} and {new} look like one person: their results match on {days:,} days."
        if old == ME:
            yield sentence, _about_me_as(screen, league, new)
        elif removed := next((each for each in (old, new) if league.require(each).removed), None):
            how = f"You removed {removed}. To remove the other name too:"
            yield sentence, _to_run(screen, how, "remove", new if removed == old else old)
        else:
            yield sentence, _to_run(screen, "If they are, join them:", "rename", old, new)
    told_of = {name for rename, _ in look_alikes for name in rename}
    for typed, known in suspicions.near_names(league, report.new_typed - told_of, report.new):
        sentence = f"{typed} is a new name, and close to {known}."
        yield (
            sentence,
            _to_run(screen, "If they are one person, join them:", "rename", typed, known),
        )
    for one, other in suspicions.joined_but_different(league, report.posted, report.exports):
        sentence = f"{one.name} and {other.name} count as one person, but posted different results."
        how = "If they are two people, undo the rename that joined them. Its line is in:"
        yield sentence, [*screen.wrap(how), 2 * INDENT + command_line("friends list", screen.flags)]
    for name in sorted(report.in_doubt):
        sentence = f"More than one account is called {name}, and this chat does not say which."
        how = f"To count {name} as the first, rename the other and add the chat again:"
        yield sentence, _to_run(screen, how, "rename", league.numbered_namesakes(name)[0], "NAME")


def _about_me_as(screen: Screen, league: League, name: str) -> Lines:
    """Give both reasons why Me may have someone's results, each with its own rename."""
    lines = []
    if league.require(name).removed:
        lines += _to_run(screen, f"You removed {name}. First undo that:", "remove", name, undo=True)
    if not league.your_name:
        lines += _to_run(screen, f"If you are {name}:", "rename", name, YOU)
    how = f"If the export with {ME} is from {name}'s phone:"
    return lines + _to_run(screen, how, "rename", ME, name)


def _about_a_shared_name(
    screen: Screen, league: League, sender: Sender, *, can_undo: bool
) -> Lines:
    """Give each cause of a sender's different results, with its own cure."""
    how = "If the export is from another phone, take it back:"
    undo = _to_run(screen, how, "add", undo=True) if can_undo else []
    passed_on = "If they pass results on, each day's first counts."
    if sender is league.me:
        how = "Add someone else's export with --name NAME, to say who Me is in it."
        return undo + screen.wrap(f"{how} {passed_on}")
    two_contacts = screen.wrap(
        "If two of your own contacts have that name, rename one on the phone, and add a new export "
        "to a new --league."
    )
    how, name = f"{passed_on} Where that is not theirs:", league.person_of(sender).name
    return undo + two_contacts + _to_run(screen, how, "remove", name, day="DATE")


def undone(screen: Screen, results: Mapping[str, int], gone: list[str], dry_run: bool) -> Lines:
    whose = f", from {listed(sorted(results))}" if results else " that counted"
    news = f"{'Would take' if dry_run else 'Took'} back the latest add."
    news += f" It brought {count(sum(results.values()), 'result')}{whose}."
    news += f" Out of the standings with it: {listed(gone)}." if gone else ""
    then = AFTER_A_DRY_RUN if dry_run else "To bring it back, add that chat again."
    return screen.wrap(f"{news} {then}", indent="")


def what_to_undo_first(screen: Screen, league: League, after_add: League) -> Lines:
    if [each.posted for each in league.senders] != [each.posted for each in after_add.senders]:
        return [
            "Results were imported, or its file was edited, and that cannot be undone.",
            "To take out one result, use `netzero friends remove NAME --date DATE`.",
        ]
    if lines := undo_lines(screen.flags, league, since=after_add):
        return ["First undo what came after it:", *lines]
    return ["If you have undone a rename or a removal since, make it again first."]


def _typed(screen: Screen, league: League, ignored: Ignored) -> Note | None:
    """Say how to make a typed result count, if it is a second one or was removed."""
    name, day, reason, *_ = ignored
    if name and reason == "second_result":
        how = _to_run(screen, "To correct it, remove the first:", "remove", name, day=day)
        return f"{name} already has a result for {day}.", how
    if name is None or reason != "removed":
        return None
    only_day = None if league.require(name).removed else day
    what = f"that result of {name} for {day}" if only_day else name
    how = _to_run(screen, "To undo that:", "remove", name, day=only_day, undo=True)
    return f"Not counted: {what} is removed.", how


def _cut_short(names: list[str]) -> list[str]:
    more = [f"{len(names) - _MAX_NAMES:,} more"] if len(names) > _MAX_NAMES else []
    return [*names[:_MAX_NAMES], *more]


def _about_you(screen: Screen, report: Report, league: League) -> Lines:
    if league.me in report.posted:
        name = league.person_of(league.me).name
        whose = "yours" if name == YOU else f"those of {name}"
        return screen.wrap(f"The results posted as {ME} were counted as {whose}.")
    if league.your_name or not report.people - {YOU}:
        return []
    how = "If one of these is you, put that name in place of NAME:"
    return _to_run(screen, how, "rename", "NAME", YOU)


def _to_run(
    screen: Screen, words: str, verb: str, *names: str, day: str | None = None, undo: bool = False
) -> Lines:
    line = line_to_run(screen.flags, verb, *names, day=day, undo=undo)
    return [*screen.wrap(words), INDENT + line]
