"""Reading the sources that were named, and finding the results that are claimed in them."""

import codecs
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import chain, pairwise
from typing import IO, NamedTuple

from netzero_cli.cli.context import AppContext
from netzero_cli.cli.progress import Advance, progress
from netzero_cli.errors import BadFile, FileFailure, PassedOver
from netzero_cli.friends import sources
from netzero_cli.friends.chats.finder import find_results
from netzero_cli.friends.chats.formats import ChatReader, OtherJson, syntax_of
from netzero_cli.friends.chats.messages import HOW_TO_EXPORT, NotAChat
from netzero_cli.friends.chats.scores import ParseDay
from netzero_cli.friends.rules.results import Claim, Finish
from netzero_cli.render.screen import INDENT
from netzero_cli.render.words import without_colour
from netzero_cli.store.files import encoding_of, translate_os_errors

_MAX_JSON_BYTES = 100 * sources.MEGABYTE  # it is parsed whole, which takes several times its size
_CHUNK_BYTES = 2**17
_LARGE_BYTES = sources.MEGABYTE
_GAME = re.compile(r"net.{0,6}zero")  # the space may be written as %20, &nbsp; or \u00a0
_NO_RESULT = "no Net Zero result was found"
_MISSED = "it was taken for an attachment, but holds a result that the other files do not"


class FileResults(NamedTuple):
    """The results claimed in one file."""

    file: sources.ChatFile
    claims: list[Claim]
    hand_written: bool  # the text has no app's headers
    export: int  # the files of one export have the same number


def read_sources(
    app: AppContext, names: Sequence[str], line_to_add: Callable[[str], str]
) -> tuple[list[FileResults], list[FileFailure]]:
    """Read every source. Return the files that hold a result, and those that were skipped.

    `line_to_add` writes the command that adds one more path.
    """
    found, failures, reader = [], [], ChatReader()
    with ExitStack() as stack:
        exports, passed_over = sources.open_sources(names, stack)
        size = sum(file.size for file in chain(*exports, *passed_over.values()))
        with progress(app, "Reading", size) as advance:
            for number, export in enumerate(exports):
                reader.start_export()
                for file in export:
                    try:
                        claims, hand_written = _read_file(reader, file, app.parse_day, advance)
                        found.append(FileResults(file, claims, hand_written, number))
                    except FileFailure as error:
                        failures.append((file.found_in, error))
            missed = [
                PassedOver(path, _MISSED, "If it is a chat, add it:", INDENT + line_to_add(path))
                for path in _with_other_results(passed_over, found, app.parse_day, advance)
            ]
    try:
        with_results, skipped = _sorted_out(names, found, failures)
    except FileFailure as failure:
        raise failure.advise(*(line for each in missed for line in each.as_skipped())) from None
    return with_results, [*skipped, *missed]


def merged_chats(files: Iterable[FileResults]) -> dict[str, list[str]]:
    """List the chats of each folder or zip that gave results from more than one."""
    chats = defaultdict(set)
    for file, claims, *_ in files:
        if file.found_in and any(claim.finish and claim.author for claim in claims):
            chats[file.found_in].add(file.chat)
    return {source: sorted(names) for source, names in chats.items() if len(names) > 1}


def _sorted_out(
    names: Sequence[str], found: list[FileResults], failures: list[tuple[str | None, FileFailure]]
) -> tuple[list[FileResults], list[FileFailure]]:
    """Return the files that hold a result and those to skip, or fail if there is nothing to add.

    Each failure comes with the folder or zip that its file is in. That file may be an attachment,
    so it is skipped if it lies beside results.
    """
    with_results = [each for each in found if each.claims and not _is_only_a_note(each)]
    good_sources = {each.file.found_in for each in with_results if _is_surely_a_chat(each)} - {None}
    for source, failure in failures:
        if source not in good_sources:
            raise failure
    if with_results:
        no_chats = (each.file for each in found if each.hand_written and not each.claims)
        empty = [BadFile(file.name, _NO_RESULT) for file in no_chats if not file.found_in]
        return with_results, [*(failure for _, failure in failures), *empty]
    where = ", ".join(sources.PASTED if name == "-" else name for name in names)
    if not found:
        raise BadFile(where, "it holds no file of a kind that netzero reads", HOW_TO_EXPORT)
    raise BadFile(
        where,
        _NO_RESULT,
        'A result has a line like "Net Zero 2026-12-25", and then "Won with" or "Final hand". '
        "Quoted ones are not counted. To type one, write: Mum: 2026-12-06 +4 2nd",
        HOW_TO_EXPORT,
    )


def _is_only_a_note(found: FileResults) -> bool:
    """Return whether a file was only found, and has no score, but lines like "Due: Friday"."""
    return found.file.found_in is not None and not any(each.has_a_score for each in found.claims)


def _is_surely_a_chat(found: FileResults) -> bool:
    """Return whether a file has an app's headers, or a typed result that is understood."""
    return not found.hand_written or any(claim.finish for claim in found.claims)


def _with_other_results(
    passed_over: Mapping[str, list[sources.ChatFile]],
    found: list[FileResults],
    parse_day: ParseDay,
    advance: Advance,
) -> list[str]:
    """List the paths that were passed over, and hold a result that is in no file that counts."""
    known = _results_of(claim for each in found for claim in each.claims)
    return [
        path
        for path, files in passed_over.items()
        if any(_results_of(_look_into(file, parse_day, advance)) - known for file in files)
    ]


def _results_of(claims: Iterable[Claim]) -> set[tuple[str, Finish]]:
    return {(claim.date_text, claim.finish) for claim in claims if claim.finish}


def _look_into(file: sources.ChatFile, parse_day: ParseDay, advance: Advance) -> list[Claim]:
    """Return the claims in what may be an attachment, or none if it cannot be read."""
    with suppress(FileFailure):
        if file.size <= _LARGE_BYTES or _names_the_game(file):
            return _read_file(ChatReader(), file, parse_day, advance)[0]
    advance(file.size)
    return []


def _names_the_game(file: sources.ChatFile) -> bool:
    """Search a file for "Net Zero", which takes far less time and memory than parsing it."""
    if file.size > sources.MAX_TEXT_BYTES:  # it would not be read anyway
        return False
    with translate_os_errors(file.name), file.open() as stream:
        pieces = chain([""], _decoded(stream, lambda _: None))
        # The name may be cut between two pieces.
        return any(_GAME.search((one[-20:] + two).lower()) for one, two in pairwise(pieces))


def _read_file(
    reader: ChatReader, file: sources.ChatFile, parse_day: ParseDay, advance: Advance
) -> tuple[list[Claim], bool]:
    """Return a file's claims, and whether it is hand-written."""
    if file.size > sources.MAX_TEXT_BYTES:
        raise sources.too_large(file.name, sources.MAX_TEXT_BYTES)
    claims: list[Claim] = []
    hand_written = True
    try:
        with translate_os_errors(file.name), file.open() as stream:
            chunks = _decoded(stream, advance)
            start = next(chunks)
            syntax = syntax_of(start)
            if syntax == "json" and file.size > _MAX_JSON_BYTES:
                raise sources.too_large(file.name, _MAX_JSON_BYTES)
            for message in reader.read(syntax, start, chunks):
                claims += find_results(message, parse_day, at_terminal=file.at_terminal)
                hand_written = message.hand_written
    except NotAChat as reason:
        if not (file.found_in and isinstance(reason, OtherJson)):
            raise BadFile(file.name, str(reason), reason.advice) from None
    return claims, hand_written


def _decoded(stream: IO[bytes], advance: Advance) -> Iterator[str]:
    """Yield the text piece by piece. No piece ends in the middle of a CRLF."""
    data = stream.read(_CHUNK_BYTES)
    encoding = encoding_of(data)
    errors = _AS_WINDOWS_TEXT if encoding.startswith("utf-8") else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), False)
    while data:
        advance(len(data))
        yield without_colour(decoder.decode(data))
        data = stream.read(_CHUNK_BYTES)
    yield decoder.decode(b"", final=True)


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Read bytes that are not UTF-8 as Notepad's "ANSI", so that Zoë and Zoé stay two names."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


_AS_WINDOWS_TEXT = "netzero-cp1252"
codecs.register_error(_AS_WINDOWS_TEXT, _as_windows_text)
