"""Checking every line of JSON that a test sees against its command's published schema."""

import json
from functools import cache

from jsonschema import Draft202012Validator

from netzero_cli.app.manual.schemas import OUTPUTS, schema_of
from netzero_cli.app.root import netzero as root
from netzero_cli.cli.command import has_flag

_TAKE_A_VALUE = ("--date", "--file", "--home", "--color", "--table", "--player", "--league")


def closed(schema):
    """Return a copy of the schema that refuses any key which it does not describe."""
    if isinstance(schema, list):
        return list(map(closed, schema))
    if not isinstance(schema, dict):
        return schema
    no_others = {"additionalProperties": False} if schema.get("type") == "object" else {}
    return {key: closed(value) for key, value in schema.items()} | no_others


@cache
def validator(words):
    return Draft202012Validator(closed(schema_of(OUTPUTS[words])))


def command_in(arguments):
    command, found = root, []
    for before, word in zip(["", *arguments], arguments, strict=False):
        if before not in _TAKE_A_VALUE and word in list(getattr(command, "commands", ())):
            command = command.commands[word]
            found.append(word)
    return " ".join(found)


def check_json(arguments, out, err):
    as_json = has_flag(root, arguments, "--json")
    if not as_json or "--help" in arguments or command_in(arguments) == "schema":
        return
    for line in (out or "").splitlines():
        validator(command_in(arguments)).validate(json.loads(line))
    for line in (err or "").splitlines():
        if line.startswith('{"schema": 1, "error"'):
            validator("error").validate(json.loads(line))
