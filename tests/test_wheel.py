import zipfile

import pytest

from tests.harness import ROOT


def test_the_wheel_ships_pages_completions_and_types(tmp_path):
    builder = pytest.importorskip("hatchling.builders.wheel").WheelBuilder(str(ROOT))
    [wheel] = builder.build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name.split(".data/data/")[-1] for name in archive.namelist()}
    assert shipped >= {
        "netzero_cli/py.typed",
        "share/bash-completion/completions/netzero",
        "share/zsh/site-functions/_netzero",
        "share/fish/vendor_completions.d/netzero.fish",
        *(f"share/{page.relative_to(ROOT).as_posix()}" for page in ROOT.glob("man/*/*")),
    }
