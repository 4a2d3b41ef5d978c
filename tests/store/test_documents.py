import pytest

from netzero_cli.errors import BadFile, NewerFormat
from netzero_cli.store.documents import FileKind


def kind(**settings):
    return FileKind(lambda fields: fields.rest, "Repair it.", **settings)


def test_each_kind_of_file_has_its_own_format_and_size_limit(tmp_path):
    path, note = str(tmp_path / "file.toml"), {"note": "x" * 70_000}
    large = kind(format=2, max_bytes=100 * 1024)
    large.write(path, note)
    assert large.read(path) == note
    with pytest.raises(NewerFormat, match="in format 2, and this netzero reads format 1"):
        kind(format=1, max_bytes=100 * 1024).read(path)
    with pytest.raises(BadFile, match="over 64 KiB"):
        kind(format=2).read(path)
