import tomllib

import pytest

from netzero_cli.errors import BadFile, NewerFormat
from netzero_cli.store.documents import FileKind, as_text


def notes(**settings):
    return FileKind(
        lambda fields: fields.required("note", as_text), lambda note: {"note": note}, "", **settings
    )


def test_each_kind_of_file_has_its_own_format_and_size_limit(tmp_path):
    path, note = str(tmp_path / "file.toml"), "x" * 70_000
    large = notes(format=2, max_bytes=100 * 1024)
    large.create(path, note)
    assert large.read(path) == note
    with pytest.raises(NewerFormat, match="in format 2, and this netzero reads format 1"):
        notes(format=1, max_bytes=100 * 1024).read(path)
    with pytest.raises(BadFile, match="over 64 KiB"):
        notes(format=2).read(path)


def test_an_update_writes_only_a_change_and_keeps_unknown_keys(tmp_path):
    path, text = tmp_path / "file.toml", "format = 1\nNOTE = 'old'  # a comment\nmine = [1]"
    path.write_text(text)
    with notes(format=1).update(str(path), None) as file:
        file.value = "old"
    assert path.read_text() == text
    with notes(format=1).update(str(path), None) as file:
        file.value = "new"
    assert tomllib.loads(path.read_text()) == {"format": 1, "note": "new", "mine": [1]}
