"""The schema and help commands. The harness checks every other test's JSON against the schemas."""

import json

import pytest
from jsonschema import Draft202012Validator, ValidationError

from netzero_cli.app.manual.schemas import EVERY_OUTPUT, OUTPUTS, with_inner_shapes
from tests.harness import every_command, netzero, play
from tests.schemas import check_json


def schema(words=""):
    return json.loads(netzero(f"schema {words}").out)


def test_every_command_that_takes_json_has_a_schema():
    commands = {
        path.strip()
        for path, command in every_command()
        if any("--json" in option.opts for option in command.params)
    }
    assert commands - {"schema"} == OUTPUTS.keys() - {"error"}


@pytest.mark.parametrize("words", OUTPUTS)
def test_a_schema_is_sound_and_needs_no_other(words):
    found = schema(words)
    Draft202012Validator.check_schema(found)
    text = json.dumps(found)
    assert text.count('"$ref"') == sum(text.count(f'"#/$defs/{n}"') for n in found.get("$defs", []))
    shapes = [*found.get("$defs", {}).values(), *([] if "anyOf" in found else [found])]
    assert all(key["description"] for shape in shapes for key in shape["properties"].values())


@pytest.mark.parametrize("words", ["", *(words for words in OUTPUTS if len(OUTPUTS[words]) > 1)])
def test_each_alternative_has_a_name_for_a_generator_to_use(words):
    found = schema(words)
    assert len(found["anyOf"]) == len(OUTPUTS[words] if words else EVERY_OUTPUT)
    for choice in found["anyOf"]:
        assert choice["$ref"] == f"#/$defs/{choice['title']}"
        assert "schema" in found["$defs"][choice["title"]]["required"]


def test_no_two_shapes_share_a_name():
    names = [shape.__name__ for shape in with_inner_shapes(EVERY_OUTPUT)]
    assert len(names) == len(set(names))


def test_a_schema_allows_new_keys_but_no_wrong_value():
    game = play("2026-12-25", "draw", options=["--json"]).json
    for validator in map(Draft202012Validator, (schema("move"), schema())):
        assert validator.is_valid(game | {"added_later": 1})
        for wrong in ({"phase": "over"}, {"hand": None}, {"total": 1.5}, {"schema": 2}):
            assert not validator.is_valid(game | wrong)
    assert Draft202012Validator(schema()).is_valid(json.loads(netzero("share --json").err))


def test_the_harness_fails_an_undescribed_key():
    game = play("2026-12-25", options=["--json"]).json
    game["opponents"][0]["mood"] = "calm"
    with pytest.raises(ValidationError, match="mood"):
        check_json(["--home", "stats", "deal", "--json"], json.dumps(game), "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("schema practice", "no JSON output"),
        ("schema mvoe", "Did you mean 'move'"),
        ("help mvoe", "Did you mean 'move'"),
        ("help move draw", "has no commands"),
    ],
)
def test_an_unknown_command_is_a_usage_error(line, cause):
    refusal = netzero(line)
    assert (refusal.code, refusal.out) == (2, "")
    assert cause in refusal.err


@pytest.mark.parametrize("words", ["", "move", "friends", "blackjack leaders"])
def test_help_shows_what_the_option_does(words):
    assert netzero(f"help {words}") == netzero(f"{words} --help")


def test_help_works_inside_a_group():
    assert netzero("blackjack help deal") == netzero("blackjack deal --help")
