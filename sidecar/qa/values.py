"""The kinds of value that scenarios have and personas do not, and how each is read."""

import contextlib
import re
from typing import Annotated, Any

from msgspec import Meta, Struct

from sidecar.content.binding import bind
from sidecar.content.nodes import Node
from sidecar.content.problems import Invalid, did_you_mean, quoted

_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 7 * 86400}
_SPAN = re.compile(r"(\d{1,12}(?:\.\d+)?) *([a-z]+)")
_COORDINATES = re.compile(r"\s*[,，]\s*|\s+")


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


def plain_value(node: Node, name: str = "a value", *_: object) -> Any:
    """A value whose field does not decide its type. Quoted text stays text, and so does `007`."""
    if isinstance(node.value, dict):
        return {key: plain_value(child, key) for key, child in node.value.items()}
    if isinstance(node.value, list):
        return [plain_value(child, name) for child in node.value]
    if node.is_null:
        return None
    if node.plain and node.is_number and not re.match(r"0\d", node.value):
        return node.number(name)
    with contextlib.suppress(Invalid):
        return node.flag(name) if node.plain else node.value
    return node.value


def _speech(node: Node, name: str, _: object) -> str:
    """Control characters are let in, since a player can paste them and a tester may want to."""
    return node.value.strip() if isinstance(node.value, str) else node.text(name)


def _map(node: Node, name: str, _: object) -> Any:
    node.fields(name)
    return plain_value(node, name)


def _phrases(node: Node, name: str, _: object) -> list[str]:
    phrases = [item.text(name) for item in node.items()]
    if not phrases or not all(phrases):
        raise Invalid(f"`{name}` is empty, so it would check nothing", "write the text, or remove it", node.line)
    return phrases


def _patterns(node: Node, name: str, faults: object) -> list[str]:
    for item in node.items():
        try:
            re.compile(item.text(name))
        except (re.error, OverflowError, RecursionError) as error:
            cause = f"{quoted(item.value)} is not a regular expression: {error}"
            raise Invalid(cause, "for plain text, use `contains`", item.line) from None
    return _phrases(node, name, faults)


def seconds(node: Node, name: str, *_: object) -> float:
    if node.is_number and node.number(name) >= 0:
        return node.number(name)
    if not (span := _SPAN.fullmatch(node.text(name).lower())):
        raise node.wrong(name, "a length of game time", "write one such as `3 days`, or a number of seconds")
    unit = next((unit for unit in _SECONDS if f"{unit}s".startswith(span[2])), None)
    if unit is None:
        hint = did_you_mean(span[2].removesuffix("s"), _SECONDS, f"use one of {', '.join(_SECONDS)}")
        raise Invalid(f"{quoted(span[2])} is not a unit of time", hint, node.line)
    return float(span[1]) * _SECONDS[unit]


def _where(node: Node, name: str, _: object) -> list[float] | str:
    """`[3, 4]`, `(3, 4)` as an engine prints it, or the id of something that has a position."""
    parts = node.items()
    if len(parts) == 1:
        text = parts[0].text(name)
        parts = [Node(part, node.line) for part in _COORDINATES.split(text.strip("()（） "))]
        if not parts[0].is_number:
            return text
    if len(parts) not in (2, 3):
        raise node.wrong(name, "two or three numbers", "write a position such as [3, 4], or an id")
    return [part.number(name) for part in parts]


def spelled_out(node: Node, field: str) -> Node:
    return node if isinstance(node.value, dict) else Node({field: node}, node.line)


def short_for(kind: type[Struct]) -> Meta:
    """Lets a value stand for the struct that has it as its first field."""
    first = kind.__struct_fields__[0]
    return Meta(extra={"reader": lambda node, name, faults: bind(spelled_out(node, first), kind, name, faults)})


Score = Annotated[float, Meta(ge=0, le=100)]
Share = Annotated[float, Meta(ge=0, le=1)]
Value = Annotated[Any, Meta(extra={"reader": plain_value})]
Map = Annotated[dict[str, Any], Meta(extra={"reader": _map})]
Speech = Annotated[str, Meta(extra={"reader": _speech})]
# Unlike a list of names, one phrase is never split at its commas.
Phrases = Annotated[tuple[str, ...], Meta(extra={"reader": _phrases})]
Patterns = Annotated[tuple[str, ...], Meta(extra={"reader": _patterns})]
Seconds = Annotated[float, Meta(extra={"reader": seconds})]
Where = Annotated[tuple[float, ...] | str, Meta(extra={"reader": _where})]
