"""Reading and writing TOML files that have a format number, however an editor has saved them."""

from __future__ import annotations  # evaluating the generic ones here would slow down every move

import os
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from typing import IO, Any, Generic, TypeVar

from netzero_cli.dates import parse_date
from netzero_cli.errors import BadFile, FileFailure, NewerFormat, UsageError, quoted
from netzero_cli.store import files
from netzero_cli.store.files import InvalidContent, encoding_of
from netzero_cli.store.lock import locked, locked_file

T = TypeVar("T")
Default = TypeVar("Default")
Word = TypeVar("Word", bound=str)
Document = dict[str, Any]

_MAX_DEPTH = 32
_TOO_DEEP = f"it is nested more than {_MAX_DEPTH} levels deep"
_TOO_BIG = "it holds a number too large for TOML"
# The closing quotes are optional, so that a string with no end is still passed over only once.
_STRING_OR_COMMENT = "|".join(
    [
        r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}',
        r"'''(?:[^']|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#.*+",
    ]
)
_LONG_KEY = rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{_MAX_DEPTH + 1}}}"


class Fields:
    """A TOML table whose keys are read in any letter case. `rest` holds the keys not yet read."""

    def __init__(self, table: object) -> None:
        if not isinstance(table, dict):
            raise InvalidContent(f"{quoted(table)} stands where a table belongs")
        self.rest: Document = dict(table)
        # For each key that held tables: how to find one of them again, and its fields.
        self._inner: dict[str, tuple[str | None, dict[object, Fields]]] = {}

    def optional(self, key: str, read: Callable[[Any], T]) -> T | None:
        spellings = [name for name in self.rest if name.strip().lower() == key]
        if not spellings:
            return None
        if len(spellings) > 1:
            raise InvalidContent(f"`{key}` is given twice")
        try:
            return read(self.rest.pop(spellings[0]))
        except InvalidContent as error:
            raise InvalidContent(f"`{key}`: {error}") from None
        except UsageError as error:
            raise InvalidContent(f"`{key}`: {error.cause.removesuffix('.')}") from None

    def required(self, key: str, read: Callable[[Any], T]) -> T:
        value = self.optional(key, read)
        if value is None:
            raise InvalidContent(f"`{key}` is missing")
        return value

    def table(self, key: str, parse: Callable[[Fields], T]) -> T | None:
        """Read an optional table inside this one."""
        found = self.optional(key, lambda table: self._read_inner(key, [table], parse, None))
        return found[0] if found else None

    def tables(self, key: str, parse: Callable[[Fields], T], *, by: str | None = None) -> list[T]:
        """Read a list of tables.

        When unknown keys are copied back, tables are matched by their field `by`, or by position.
        """
        return self.required(key, lambda tables: self._read_inner(key, tables, parse, by))

    def add_unknown_keys(self, document: Document) -> None:
        """Copy the keys that no parser read into a new document, each to the table it was in."""
        for key, value in self.rest.items():
            document.setdefault(key, value)
        for key, (by, old_tables) in self._inner.items():
            new = document.get(key, [])
            for position, table in enumerate(new if isinstance(new, list) else [new]):
                if old := old_tables.get(table[by] if by else position):
                    old.add_unknown_keys(table)

    def _read_inner(
        self, key: str, tables: object, parse: Callable[[Fields], T], by: str | None
    ) -> list[T]:
        inner = list_of(Fields)(tables)
        values = list(map(parse, inner))
        labels = [getattr(value, by) for value in values] if by else range(len(values))
        self._inner[key] = by, dict(zip(labels, inner, strict=True))
        return values


class Update(Generic[T]):
    """A file that is being changed. Its `value` is saved when the `with` block ends."""

    def __init__(self, value: T) -> None:
        self.value = value


class FileKind(Generic[T]):
    """One kind of file, such as a game or a player. Keys that people add to a file are kept.

    `parse` turns a file's fields into a value, and `dump` turns a value into keys to write.
    `recovery` says what to do about a damaged file, and `when_full` about one over `max_bytes`.
    `format` is the version to write, and `upgrade` converts the fields of an older one to it.
    A `shared` file is in a folder that other people write to, so it may not be a link, and it takes
    the folder's permissions, unless its own are stricter.
    With `reread` off, a save checks the keys but does not parse the TOML that it has just made.
    That is quicker for a large file.
    With `may_be_empty`, an empty file is not damaged: it is read as if there were no file.
    """

    def __init__(
        self,
        parse: Callable[[Fields], T],
        dump: Callable[[T], Document],
        recovery: str,
        *,
        format: int,
        upgrade: Callable[[Fields], Document] | None = None,
        max_bytes: int = 64 * 1024,
        when_full: str = "Take out some of the keys that were added to it.",
        shared: bool = False,
        reread: bool = True,
        may_be_empty: bool = False,
    ) -> None:
        self._parse = parse
        self._dump = dump
        self._recovery = recovery
        self._format = format
        self._upgrade = upgrade
        self.max_bytes = max_bytes
        self._when_full = when_full
        self._shared = shared
        self._reread = reread
        self._may_be_empty = may_be_empty

    def read(self, path: str) -> T | None:
        """Return the file's value, or None if there is no file."""
        return self._read(path)[0]

    def read_stream(self, stream: IO[bytes], name: str) -> T | None:
        """Return the value that a stream holds. An error calls the stream by this `name`."""
        data = stream.read(self.max_bytes + 1)
        try:
            files.require_at_most(self.max_bytes, data)
            return self._load(name, data)[0]
        except InvalidContent as error:
            raise self.damaged(name, str(error)) from None

    @contextmanager
    def update(
        self,
        path: str,
        default: Default,
        *,
        keys_from: str | None = None,
        made_from: Sequence[str] = (),
    ) -> Iterator[Update[T | Default]]:
        """Lock the folder, yield the file's value (or else `default`), and save it if it changes.

        `keys_from` is another copy of the file, whose unknown keys are to be kept too.
        `made_from` lists the files that the change comes from. See `files.replace`.
        """
        with locked(os.path.dirname(path)) if self._shared else locked_file(path):
            value, fields = self._read(path)
            update: Update[T | Default] = Update(default if value is None else value)
            before = self._document(update.value)
            yield update
            if (document := self._document(update.value)) != before:
                if keys_from:
                    self._read(keys_from)[1].add_unknown_keys(document)
                fields.add_unknown_keys(document)
                self._write(path, document, made_from)

    def create(self, path: str, value: T, *, made_from: Sequence[str] = ()) -> None:
        """Write a new file, in a folder that the caller has locked. See `update`."""
        self._write(path, self._document(value), made_from)

    def _document(self, value: Any) -> Document:
        keys = {} if value is None else self._dump(value)
        return {key: each for key, each in keys.items() if each is not None}

    def _read(self, path: str) -> tuple[T | None, Fields]:
        try:
            data = files.read_bytes(path, self.max_bytes, follow_links=not self._shared)
            return (None, Fields({})) if data is None else self._load(path, data)
        except InvalidContent as error:
            raise self.damaged(path, str(error)) from None

    def _write(self, path: str, document: Document, made_from: Sequence[str]) -> None:
        import tomli_w  # imported here, so that commands that only read start faster

        # Bytes of a path that are not UTF-8 pass here, and then fail the check below.
        data = tomli_w.dumps({"format": self._format, **document}).encode(errors="surrogatepass")
        if len(data) > self.max_bytes:
            reason = f"it is full, and would be over {self.max_bytes // 1024:,} KiB"
            raise FileFailure(path, reason, f"It was left as it is. {self._when_full}")
        try:
            if self._reread:
                self._load(path, data)
            else:
                _decode(data)
                self._parse(Fields(document))
        except InvalidContent as error:
            reason = f"once saved it could not be read again, as {error}"
            raise FileFailure(path, reason, "It was left as it is.", self._recovery) from None
        if self._shared:
            files.replace(
                path, data, access_like=os.path.dirname(path), made_from=[path, *made_from]
            )
        else:
            files.replace(files.real_path(path), data, access_like=path, made_from=made_from)

    def damaged(self, path: str, reason: str) -> BadFile:
        return BadFile(path, reason, f"It was left as it is. {self._recovery}")

    def _load(self, path: str, data: bytes) -> tuple[T | None, Fields]:
        text = _decode(data)
        if not text.strip():
            if self._may_be_empty:
                return None, Fields({})
            raise InvalidContent("it is empty")
        fields = Fields(_parse_toml(text))
        version = fields.required("format", as_count)
        if version > self._format:
            reason = f"it is in format {version}, and this netzero reads format {self._format}"
            raise NewerFormat(path, reason, "It was left as it is. Upgrade netzero to open it.")
        if version < 1:
            raise InvalidContent(f"there is no format {version}")
        if version < self._format and self._upgrade:
            fields = Fields(self._upgrade(fields))
        return self._parse(fields), fields


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise InvalidContent(f"{quoted(value)} should be text in quotes")
    return value.strip()


def as_count(value: object) -> int:
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
        return int(value)
    if type(value) is not int or value < 0:
        raise InvalidContent(f"{quoted(value)} should be a whole number")
    return value


def as_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise InvalidContent(f"{quoted(value)} should be true or false")
    return value


def one_of(choices: Sequence[Word]) -> Callable[[object], Word]:
    """Make a reader of text that must be one of the `choices`, in any letter case."""

    def read(value: object) -> Word:
        for choice in choices:
            if choice == as_text(value).lower():
                return choice
        raise InvalidContent(f"{quoted(value)} should be {' or '.join(choices)}")

    return read


def as_date(value: object) -> date:
    if isinstance(value, datetime):
        raise InvalidContent("the date should have no time of day")
    return parse_date(str(value))


def list_of(read: Callable[[Any], T]) -> Callable[[object], tuple[T, ...]]:
    def read_all(value: object) -> tuple[T, ...]:
        if not isinstance(value, list):
            raise InvalidContent(f"{quoted(value)} should be a list in square brackets")
        return tuple(map(read, value))

    return read_all


def _decode(data: bytes) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError:
        raise InvalidContent("it is not UTF-8 or UTF-16 text") from None


def _parse_toml(text: str) -> Document:
    # tomllib needs seconds and much memory for keys with hundreds of dotted parts.
    if text.count(".") > _MAX_DEPTH and re.search(_LONG_KEY, re.sub(_STRING_OR_COMMENT, "x", text)):
        raise InvalidContent(_TOO_DEEP)
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if re.search(r"^(<{7}|>{7})", text, re.MULTILINE):
            raise InvalidContent("it holds a merge conflict, between <<<<<<< and >>>>>>>") from None
        raise InvalidContent(f"it is not valid TOML: {str(error)[-200:]}") from None
    except RecursionError:
        raise InvalidContent(_TOO_DEEP) from None
    except ValueError:
        raise InvalidContent(_TOO_BIG) from None
    _check_limits(document, depth=0)
    return document


def _check_limits(container: Document | list[Any], depth: int) -> None:
    """Refuse nesting that is too deep, or a number that is too large, to write back or to quote."""
    if depth > _MAX_DEPTH:
        raise InvalidContent(_TOO_DEEP)
    for value in container.values() if isinstance(container, dict) else container:
        if isinstance(value, (dict, list)):
            _check_limits(value, depth + 1)
        elif isinstance(value, int) and not -(2**63) <= value < 2**63:
            raise InvalidContent(_TOO_BIG)
