"""The JSON Schema of each command's output, made from the features' json_types.py."""

import inspect
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import (
    Any,
    Literal,
    NamedTuple,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from netzero_cli.blackjack import json_types as blackjack
from netzero_cli.coach import json_types as coach
from netzero_cli.daily import json_types as daily
from netzero_cli.friends import json_types as friends
from netzero_cli.record import json_types as record
from netzero_cli.render import json_types as shared
from netzero_cli.render.json_output import SCHEMA
from netzero_cli.schedule import json_types as schedule

Shape = type  # a TypedDict
Schema = dict[str, Any]

_BLACKJACK_STEPS = "deal hit stand double insurance status bet leave register use reregister phone"

# What each command can print, by its words after `netzero`. The tests check every output.
OUTPUTS: dict[str, list[Shape]] = {
    **{words: [daily.Game] for words in ("deal", "move", "status", "reveal", "play", "")},
    "stats": [record.Stats],
    "share": [shared.SharedText],
    "rules": [daily.Rules],
    "history": [record.History],
    "remind": [record.Reminder, schedule.Schedule, schedule.CronLine, schedule.Jobs],
    "import": [record.ImportReport],
    "hint": [coach.Hint],
    "review": [coach.Review, coach.PeriodReview],
    "simulate": [coach.Simulation, coach.SimulatedGame],
    "friends": [friends.LeagueTable],
    "friends add": [friends.AddReport, friends.UndoneAdd],
    "friends share": [shared.SharedText],
    "friends day": [friends.LeagueDay],
    "friends list": [friends.PeopleList],
    "friends rename": [friends.Renaming],
    "friends remove": [friends.Removal],
    "blackjack": [blackjack.PlayerState],
    **{f"blackjack {word}": [blackjack.PlayerState] for word in _BLACKJACK_STEPS.split()},
    "blackjack unregister": [blackjack.Departure, blackjack.PlayerState],
    "blackjack hint": [blackjack.BlackjackHint],
    "blackjack rules": [blackjack.BlackjackRules],
    "blackjack players": [blackjack.Players],
    "blackjack leaders": [blackjack.Leaders],
    "blackjack winner": [blackjack.Announcement, schedule.Schedule, schedule.CronLine],
    "blackjack table": [blackjack.Table],
    "error": [shared.ErrorReport],
}
EVERY_OUTPUT = list(dict.fromkeys(shape for shapes in OUTPUTS.values() for shape in shapes))

_SIMPLE_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
_VERSION = {"type": "integer", "const": SCHEMA, "description": "The version of netzero's JSON"}


class Key(NamedTuple):
    """One key of an object."""

    name: str
    type: Any
    description: str


def keys_of(shape: Shape) -> list[Key]:
    hints = get_type_hints(shape, include_extras=True)
    return [Key(name, *get_args(hint)) for name, hint in hints.items()]


def summary_of(shape: Shape) -> str:
    return inspect.cleandoc(shape.__doc__ or "")


def with_inner_shapes(shapes: list[Shape]) -> list[Shape]:
    """List these shapes, each followed by the shapes inside it, and none twice."""
    return list(dict.fromkeys(inner for shape in shapes for inner in _shapes_in(shape)))


def schema_of(outputs: list[Shape]) -> Schema:
    """Build a schema that refers to no other. It allows more keys, as later versions add some."""
    inner = with_inner_shapes([key.type for shape in outputs for key in keys_of(shape)])
    named = {shape.__name__: _object(shape) for shape in inner}
    tops: dict[str, Schema] = {}
    for shape in outputs:
        # A shape has no version when it is inside another, so then it needs two names.
        name = f"{shape.__name__}Output" if shape in inner else shape.__name__
        top: Schema = _object(shape) | {"title": name}
        top["properties"] = {"schema": _VERSION, **top["properties"]}
        top["required"] = list(top["properties"])
        tops[name] = top
    if len(tops) > 1:  # generators name a type after its key in $defs, and pass over its title
        named = tops | named
        choices = [{"title": name, "$ref": f"#/$defs/{name}"} for name in tops]
        top = {"title": "Output", "anyOf": choices}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **top,
        **({"$defs": named} if named else {}),
    }


def type_in_words(hint: Any) -> str:
    if is_typeddict(hint):
        return str(hint.__name__)
    if get_origin(hint) is list:
        return f"list of {type_in_words(get_args(hint)[0])}"
    if get_origin(hint) is Literal:
        return " or ".join(f'"{word}"' for word in get_args(hint))
    return _SIMPLE_TYPES.get(hint) or " or ".join(map(type_in_words, get_args(hint)))


def _shapes_in(hint: Any) -> Iterator[Shape]:
    if is_typeddict(hint):
        yield hint
    for part in [key.type for key in keys_of(hint)] if is_typeddict(hint) else get_args(hint):
        yield from _shapes_in(part)


def _object(shape: Shape) -> Schema:
    properties = {
        key.name: _value(key.type) | {"description": key.description} for key in keys_of(shape)
    }
    return {
        "title": shape.__name__,
        "description": summary_of(shape),
        "type": "object",
        "properties": properties,
        "required": list(properties),
    }


def _value(hint: Any) -> Schema:
    origin, parts = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        return {"$ref": f"#/$defs/{hint.__name__}"}
    if origin is list:
        return {"type": "array", "items": _value(parts[0])}
    if origin is Literal:
        return {"type": "string", "enum": list(parts)}
    if origin not in (Union, UnionType):
        return {"type": _SIMPLE_TYPES[hint]}
    if all(part in _SIMPLE_TYPES for part in parts):
        return {"type": [_SIMPLE_TYPES[part] for part in parts]}
    return {"anyOf": list(map(_value, parts))}


def markdown() -> str:
    """Write the manual's page of JSON keys."""
    lines = [
        "# JSON keys",
        "",
        "What `--json` prints. [Scripting](scripting.md#json) has the rules, and",
        "`netzero schema` the same as JSON Schema. This page is written by",
        "`python -m netzero_cli.app.manual`.",
    ]
    for shape in with_inner_shapes(EVERY_OUTPUT):
        commands = [f"`{words}`" for words, shapes in OUTPUTS.items() if words and shape in shapes]
        source = f" From {', '.join(commands)}." if commands else ""
        lines += ["", f"## {shape.__name__}", "", summary_of(shape) + source, ""]
        lines += ["| Key | Type | Meaning |", "| --- | --- | --- |"]
        lines += [
            f"| `{name}` | {type_in_words(hint)} | {text} |" for name, hint, text in keys_of(shape)
        ]
    return "".join(f"{line}\n" for line in lines)
