"""What a skill is shown and what it hands back. All of that is checked before any of it is used."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from bridge_protocol.requests import Fact, Line, Name, Passage, Share
from sidecar import skill as api
from sidecar.content.events import name_parts
from sidecar.content.problems import Invalid
from sidecar.content.skills import SkillCode
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.tools.conformance import breach
from sidecar.world.bus import Happening
from sidecar.world.skills.process import Fault

MAX_DEPTH = 16
_FEW = Meta(max_length=100)
_WIRE_INTEGERS = range(-(2**63), 2**63)


class Spoken(Struct, frozen=True):
    text: Line | dict[str, Line]
    npc: Name | None


class Remembered(Struct, frozen=True):
    text: Passage | dict[str, Passage]
    npc: Name | None
    importance: Share | None


class Published(Struct, frozen=True):
    name: Name
    data: dict[Name, Any]
    npc: Name | None


class Report(Struct, frozen=True):
    ok: bool
    result: Any
    state: dict[str, Any]
    facts: Annotated[dict[Name, Fact | None], Meta(max_length=1000)]
    lines: Annotated[list[Spoken], _FEW]
    memories: Annotated[list[Remembered], _FEW]
    events: Annotated[list[Published], _FEW]


def view_of(
    npc: Npc | None, play: Mapping[str, Any], slots: Mapping[str, Any], event: Happening | None = None
) -> dict[str, Any]:
    """For `sidecar.skill.Context`. `play` has the `facts`, `time`, `player` and the skill's `state`."""
    shown = npc and api.Npc(npc.id, npc.persona_id, npc.name, npc.language, npc.score, npc.trust, npc.mood, npc.goal)
    happened = event and {"name": event.name, "data": event.data}
    return {**play, "slots": slots, "npc": shown and shown._asdict(), "event": happened}


def checked_slots(skill: SkillCode, parameters: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """With their defaults. Those that skill.yaml does not describe pass as they are, since a flow hands over all."""
    properties = parameters["properties"]
    slots = {name: each["default"] for name, each in properties.items() if "default" in each}
    slots |= {name: value for name, value in given.items() if value is not None}
    if cause := breach({name: value for name, value in slots.items() if name in properties}, dict(parameters)):
        raise Fault(skill, f"its slots do not fit: {cause}", skill.manifest.path)
    return slots


def read_report(skill: SkillCode, reply: bytes) -> Report:
    try:
        handed = msgspec.json.decode(reply)
        _check_sendable(handed, 0)
        report = msgspec.convert(handed, Report)
        for event in report.events:
            name_parts(event.name)
    except msgspec.DecodeError as error:
        raise Fault(skill, f"an effect is refused: {error}") from None
    except Invalid as fault:
        raise Fault(skill, fault.in_file("").message) from None
    return report


def _check_sendable(value: Any, depth: int) -> None:
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise Invalid(f"its result, state or effects nest more than {MAX_DEPTH} deep")
        for child in value.values() if isinstance(value, dict) else value:
            _check_sendable(child, depth + 1)
    elif isinstance(value, int) and value not in _WIRE_INTEGERS:
        raise Invalid("it gave a whole number that does not fit in 64 bits")
