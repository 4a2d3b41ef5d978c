"""The examples in the README and docs/ are run, each page from top to bottom in one shell.

A `console` block's output must match, with `...` for anything. An `sh` block must succeed. A
block that opens with `# name.ext` is saved as that file. `.ci/run` runs the README's `bash` block.
"""

import doctest
import re
import runpy
import subprocess

import pytest

from netzero_cli import api, errors
from tests.harness import ROOT, every_command, needs

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "".join(page.read_text("utf-8") for page in PAGES)


def blocks(text):
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def steps(page):
    """Commands, each with the output it should give."""
    for kind, body in blocks(page.read_text("utf-8")):
        if kind == "console":
            for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                yield step.split("\n", 1)
        elif kind == "sh":
            yield body, "..."
        elif name := re.match(r"# (\w+\.\w+)\n", body):
            yield f"cat > {name[1]} <<'END'\n{body}END", ""


def with_its_needs(page):
    """Make a page's test case, which is skipped if a program that its examples run is missing."""
    commands = " ".join(command for command, _ in steps(page))
    programs = [name for name in ("jq", "gnuplot") if re.search(rf"\b{name}\b", commands)]
    return pytest.param(page, marks=needs("bash", *programs), id=page.name)


@pytest.mark.parametrize("page", [with_its_needs(page) for page in PAGES if any(steps(page))])
@pytest.mark.slow
def test_the_examples_work(page):
    commands, expectations = zip(*steps(page), strict=True)
    script = "".join(f"{command}\nprintf '\\0'\n" for command in commands)
    shell = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script], capture_output=True, encoding="utf-8"
    )
    assert (shell.returncode, shell.stderr) == (0, "")
    for expected, output in zip(expectations, shell.stdout.split("\0")[:-1], strict=True):
        pattern = ".*".join(map(re.escape, expected.split("...")))
        assert re.fullmatch(pattern, output, re.DOTALL), output


@needs("bash")
def test_the_example_of_exporting_works_in_a_new_home():
    section = (ROOT / "docs" / "record.md").read_text("utf-8").partition("## Exporting")[2]
    commands = re.findall(r"^\$ (.*)", blocks(section)[0][1], re.MULTILINE)
    shell = subprocess.run(["bash", "-ec", "\n".join(commands)], capture_output=True, text=True)
    assert (shell.returncode, shell.stderr, shell.stdout.count("finished")) == (0, "", 1)


def test_the_api_examples():
    assert doctest.testmod(api) == (0, 16)


def test_the_picture_is_current():
    picture = runpy.run_path(str(ROOT / "docs" / "picture.py"))
    assert picture["svg"](picture["screen"]()) == picture["PICTURE"].read_text("utf-8")


def test_every_command_error_code_and_api_name_is_documented():
    codes = [kind.code for kind in vars(errors).values() if hasattr(kind, "code")]
    names = [*" ".join(path for path, _ in every_command()).split(), *codes, *api.__all__]
    in_code_font = " ".join(re.findall(r"`+([^`]+)`+", MANUAL))
    assert [name for name in names if not re.search(rf"\b{name}\b", in_code_font)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
