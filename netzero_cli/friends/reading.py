"""From the sources that were named to the results that are claimed in them."""

import codecs
import io
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from typing import IO, NamedTuple

from netzero_cli.cli.context import AppContext
from netzero_cli.cli.progress import Advance, progress
from netzero_cli.errors import BadFile
from netzero_cli.friends import sources
from netzero_cli.friends.chats.finder import find_results
from netzero_cli.friends.chats.formats import ChatReader, OtherJson, syntax_of
from netzero_cli.friends.chats.messages import NotAChat
from netzero_cli.friends.rules.results import Claim
from netzero_cli.render.words import without_colour
from netzero_cli.store.files import encoding_of, translate_os_errors

_MAX_JSON_BYTES = 100 * sources.MEGABYTE  # it is parsed whole, which takes several times its size
_CHUNK_BYTES = 2**17


class FileResults(NamedTuple):
    """The results claimed in one file."""

    name: str
    claims: list[Claim]
    hand_written: bool  # the text has no app's headers


def read_sources(app: AppContext, names: Sequence[str]) -> list[FileResults]:
    """Only the files that hold a result are returned. It is an error if none does."""
    found, reader = [], ChatReader()
    with ExitStack() as stack:
        exports = sources.open_sources(names, stack)
        size = sum(file.size for export in exports for file in export)
        with progress(app, "Reading", size) as advance:
            for export in exports:
                reader.start_export()
                found += [_read_file(reader, file, advance) for file in export]
    if not any(file.claims for file in found):
        where = ", ".join(sources.PASTED if name == "-" else name for name in names)
        raise BadFile(
            where,
            "no Net Zero result was found",
            'A result has a line like "Net Zero 2026-12-25", then "vs" and three names, then '
            '"Won with" or "Final hand". Quoted and forwarded ones are not counted.',
            sources.HOW_TO_EXPORT,
        )
    return [file for file in found if file.claims]


def _read_file(reader: ChatReader, file: sources.ChatFile, advance: Advance) -> FileResults:
    claims: list[Claim] = []
    hand_written = False
    try:
        with translate_os_errors(file.name), file.open() as stream:
            chunks = _decoded(stream, advance)
            start = next(chunks)
            syntax = syntax_of(start)
            if syntax == "json" and file.size > _MAX_JSON_BYTES:
                raise sources.too_large(file.name, _MAX_JSON_BYTES)
            for message in reader.read(syntax, chain([start], chunks)):
                claims += find_results(message)
                hand_written = message.hand_written
    except NotAChat as reason:
        if file.chosen or not isinstance(reason, OtherJson):
            raise BadFile(file.name, str(reason), sources.HOW_TO_EXPORT) from None
    return FileResults(file.name, claims, hand_written)


def _decoded(stream: IO[bytes], advance: Advance) -> Iterator[str]:
    """The text, piece by piece, with \\n for every kind of line end."""
    data = stream.read(_CHUNK_BYTES)
    encoding = encoding_of(data)
    errors = _AS_WINDOWS_TEXT if encoding.startswith("utf-8") else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)
    while data:
        advance(len(data))
        yield without_colour(decoder.decode(data))
        data = stream.read(_CHUNK_BYTES)
    yield decoder.decode(b"", final=True)


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Notepad's "ANSI" is not UTF-8. Reading it as such would turn Zoë and Zoé into one name."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


_AS_WINDOWS_TEXT = "netzero-cp1252"
codecs.register_error(_AS_WINDOWS_TEXT, _as_windows_text)
