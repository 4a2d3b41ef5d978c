"""Which posted results count, and why the others do not."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from datetime import date
from itertools import chain, takewhile
from typing import Literal, NamedTuple

from netzero_cli.friends.rules.changes import Before, Change
from netzero_cli.friends.rules.league import League
from netzero_cli.friends.rules.matching import admit, is_in_doubt, sender_of
from netzero_cli.friends.rules.people import STRANGER, YOU, Person, Sender
from netzero_cli.friends.rules.results import (
    Author,
    Claim,
    Finish,
    Result,
    days_it_could_be,
    last_day_that_counts,
)
from netzero_cli.friends.rules.suspicions import ENOUGH_DAYS, shared_names
from netzero_cli.names import clean_name

WhyIgnored = Literal[
    "forwarded",
    "no_sender",
    "removed",
    "unclear",
    "relative_date",
    "future",
    "impossible",
    "second_result",
]
Possible = Mapping[date, Set[Finish]]
_Checked = list[tuple[Claim, Result | None]]  # an export's claims, each with its possible result
_Senders = dict[Author, Sender | None]  # None for an author who has no result in the league
_Results = Mapping[Sender, Mapping[date, Finish]]  # those that count for each sender's person

_OLD_AFTER_DAYS = 7


class Ignored(NamedTuple):
    """A posted result that does not count."""

    name: str | None
    date: str
    reason: WhyIgnored
    text: str  # its line, with nothing in it that a terminal would obey
    poster: str | None = None  # the person whose message held it
    is_old: bool = False  # an earlier add has most likely listed it
    is_counted_once: bool = False  # it repeats a result that does count


class Added(NamedTuple):
    """A result that counts now, and did not before."""

    name: str
    day: date
    finish: Finish
    replaces: Finish | None


class Report:
    """What became of the results in some chats."""

    def __init__(self) -> None:
        self.added: list[Added] = []
        self.known = 0
        self.people: set[str] = set()  # whose results count
        self.new: set[str] = set()  # those of them who had none before
        self.new_typed: set[str] = set()  # those of the new whose names were typed
        self.ignored: list[Ignored] = []
        self.typed: list[Ignored] = []  # those of them whose sender's name was typed
        self.posted: dict[Sender, dict[date, Finish]] = {}  # each sender's first for each day
        self.exports: list[set[Sender]] = []  # the senders of each
        self.in_doubt: set[str] = set()  # names that several accounts have
        self.may_be_two: set[Sender] = set()  # those of whom this add brings fresh signs
        self.changes: list[Change] = []


class _Counted(NamedTuple):
    position: int  # among its export's claims
    day: date
    is_new: bool


class _NotCounted(NamedTuple):
    position: int
    claim: Claim
    person: Person | None
    ignored: Ignored


def days_to_check(claims: Iterable[Claim], today: date) -> list[date]:
    """List the days whose possible finishes `add_results` will need."""
    worth_checking = (claim for claim in claims if claim.author and not _is_future(claim, today))
    return sorted({day for claim in worth_checking for day in days_it_could_be(claim)})


def add_results(
    league: League, exports: Sequence[Sequence[Claim]], possible: Possible, today: date
) -> Report:
    """Check each claim's sender, its date, that it is possible, and that it is their first."""
    report, before = Report(), Before(league)
    had = {sender: league.person_of(sender).results for sender in league.senders}
    checked = [_check(claims, possible, today) for claims in exports]
    for export in checked:
        _admit_authors(league, export)
    senders = _find_senders(league, exports, report)
    already_told = shared_names(league).keys() - _from_another_phone(checked, senders, had)
    outcomes = [_post_export(league, export, senders, had, today, report) for export in checked]
    for counted, not_counted in outcomes:
        _list_not_counted(league, not_counted, _end_of_the_old(counted), report)
    _note_new_people(league, senders, had, report)
    report.changes = before.changes()
    report.may_be_two = shared_names(league).keys() - already_told
    return report


def _check(claims: Sequence[Claim], possible: Possible, today: date) -> _Checked:
    """Pair an export's claims with their results, and take the author off any that is passed on.

    Everyone has the same cards, so a result that is passed on is often the poster's own again.
    Only the words before it, such as "And Gran", tell it from a message that was sent twice.
    """
    checked: _Checked = []
    copies = defaultdict[tuple[Author, Result], set[tuple[str, ...]]](set)
    for claim in claims:
        result, words = _result_of(claim, possible, today), claim.words_before
        if claim.author and result:
            earlier = copies[claim.author, result]
            if earlier and words and words not in earlier:
                claim = claim._replace(author=None, repeats=(claim.author, result))
            earlier.add(words)
        checked.append((claim, result))
    return checked


def _from_another_phone(
    exports: Sequence[_Checked], senders: _Senders, had: _Results
) -> set[Sender]:
    """Return the senders whose first results in an export often contradict the league's.

    Call it before the exports are posted, as only a result that is new is a sign.
    """
    found = set()
    for export in exports:
        firsts: dict[tuple[Sender, date], Finish] = {}
        for claim, result in export:
            sender = senders.get(claim.author) if claim.author else None
            if sender and result:
                day, finish = result
                firsts.setdefault((sender, day), finish)
        days = Counter(
            sender
            for (sender, day), finish in firsts.items()
            if had.get(sender, {}).get(day, finish) != finish and not sender.has_posted(day, finish)
        )
        found |= {sender for sender in days if days[sender] >= ENOUGH_DAYS}
    return found


def _admit_authors(league: League, export: _Checked) -> None:
    """Give the league a sender for each author who has a possible result in an export."""
    results = defaultdict(list)
    for claim, result in export:
        if claim.author and result:
            results[claim.author].append(result)
    admit(league, results)


def _find_senders(league: League, exports: Sequence[Sequence[Claim]], report: Report) -> _Senders:
    """Return the sender of each author who is not in doubt, and note who is in each export."""
    authors = {claim.author for claim in chain(*exports) if claim.author}
    senders = {each: sender_of(league, each) for each in authors if not is_in_doubt(league, each)}
    report.in_doubt = {each.name.removeprefix(STRANGER) for each in authors - senders.keys()}
    for claims in exports:
        found = (senders.get(claim.author) for claim in claims if claim.author)
        report.exports.append(set(filter(None, found)))
    return senders


def _post_export(
    league: League, export: _Checked, senders: _Senders, had: _Results, today: date, report: Report
) -> tuple[list[_Counted], list[_NotCounted]]:
    """Keep an export's possible results in the league. Return what counts, and what does not."""
    counted, not_counted = [], []
    for position, (claim, result) in enumerate(export):
        author = claim.author if claim.author in senders else None
        sender = senders[author] if author else None
        person = league.person_of(sender) if sender else None
        if not (sender and person and result):
            why = _not_posted(claim, author, person, today)
            not_counted.append(_NotCounted(position, claim, person, why))
        elif ignored := _post(person, sender, result, claim, report):
            not_counted.append(_NotCounted(position, claim, person, ignored))
        else:
            day, finish = result
            counted.append(_Counted(position, day, is_new=had.get(sender, {}).get(day) != finish))
    return counted, not_counted


def _end_of_the_old(counted: Sequence[_Counted]) -> int:
    """Return the position in an export before which its lines are old.

    An export holds the whole chat, so an earlier add has read as far as its first new result. The
    latest week stays in view, for a keeper who pasted some of it, or who adds the export again.
    """
    known = takewhile(lambda each: not each.is_new, counted)
    latest = max((each.day for each in counted), default=date.min)
    old = (each for each in known if (latest - each.day).days >= _OLD_AFTER_DAYS)
    return max((each.position for each in old), default=0)


def _list_not_counted(
    league: League, not_counted: Iterable[_NotCounted], end_of_the_old: int, report: Report
) -> None:
    """Put in the report what does not count in an export, once every export has been posted."""
    for position, claim, person, ignored in not_counted:
        # Once its sender has posted that day's result properly, no export need complain again.
        is_settled = claim.day and person and person.result_on(claim.day)
        if ignored.reason == "unclear" and is_settled and not claim.hand_written:
            continue
        is_old = position < end_of_the_old and not (claim.hand_written or claim.before_the_chat)
        poster = _name_in_the_league(league, claim.poster) if claim.poster else None
        once = claim.repeats is not None and _counts(league, *claim.repeats)
        report.ignored.append(ignored._replace(poster=poster, is_old=is_old, is_counted_once=once))
        if claim.author and claim.author.typed and not is_old:
            report.typed.append(ignored)


def _counts(league: League, author: Author, result: Result) -> bool:
    """Return whether a result is the one that counts for an author on its day."""
    person, (day, finish) = _person_of(league, author), result
    return person is not None and not person.removed and person.result_on(day) == finish


def _name_in_the_league(league: League, author: Author) -> str:
    """Return the name of an author's person, or else the name that the chat shows."""
    person = _person_of(league, author)
    return person.name if person else author.name.removeprefix(STRANGER)


def _person_of(league: League, author: Author) -> Person | None:
    sender = None if is_in_doubt(league, author) else sender_of(league, author)
    return league.person_of(sender) if sender else None


def _note_new_people(league: League, senders: _Senders, had: _Results, report: Report) -> None:
    """Put in the report who had no result before, and which of their names were typed."""
    friends = (league.require(name) for name in report.people - {YOU})
    report.new = {person.name for person in friends if not any(map(had.get, person.senders))}
    typed = (sender for author, sender in senders.items() if sender and author.typed)
    report.new_typed = report.new & {league.person_of(sender).name for sender in typed}


def _post(
    person: Person, sender: Sender, result: Result, claim: Claim, report: Report
) -> Ignored | None:
    """Keep a possible result, and count it in the report or return why it does not count."""
    day, finish = result
    before, in_these_chats = person.result_on(day), report.posted.setdefault(sender, {})
    # The result from an earlier export has gone from the chat, and an edited one stands there.
    if claim.edited and day not in in_these_chats and sender.results.get(day, finish) != finish:
        sender.correct(day, finish)
    in_these_chats.setdefault(day, finish)
    if not sender.has_posted(day, finish):
        person.share_removal(sender, day, finish)
        sender.record(day, finish, is_second=before not in (None, finish))
    if result in sender.removed_results or person.removed:
        return Ignored(person.name, str(day), "removed", _quoted(claim))
    if person.result_on(day) != finish:
        return Ignored(person.name, str(day), "second_result", _quoted(claim))
    if before == finish:
        report.known += 1
    else:
        report.added.append(Added(person.name, day, finish, before))
    report.people.add(person.name)
    return None


def _result_of(claim: Claim, possible: Possible, today: date) -> Result | None:
    """Return the day and finish of a claim, unless it is a forward or cannot be true."""
    if claim.finish and not claim.forwarded and not _is_future(claim, today):
        for day in days_it_could_be(claim):
            if claim.finish in possible.get(day, ()):
                return day, claim.finish
    return None


def _not_posted(claim: Claim, author: Author | None, person: Person | None, today: date) -> Ignored:
    """Say why a claim is not even kept. `author` is None if it is not certain."""
    reason: WhyIgnored
    if person and person.removed:
        reason = "removed"
    elif claim.forwarded:
        reason = "forwarded"
    elif claim.finish is None and (author or claim.hand_written):
        reason = "unclear"
    elif author is None:
        reason = "no_sender"
    elif claim.needs_today:
        reason = "relative_date"
    else:
        reason = "future" if _is_future(claim, today) else "impossible"
    name = author.name.removeprefix(STRANGER) if author else None
    return Ignored(person.name if person else name, claim.date_text, reason, _quoted(claim))


def _quoted(claim: Claim) -> str:
    return clean_name(claim.text)


def _is_future(claim: Claim, today: date) -> bool:
    return claim.day is not None and claim.day > last_day_that_counts(today)
