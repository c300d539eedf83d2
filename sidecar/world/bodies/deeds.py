"""The seven acts as tools, and one act put into words."""

from collections.abc import Mapping
from typing import Any

from sidecar.content import parse_tool
from sidecar.content.schema import Tool
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.tools.telling import in_words
from sidecar.world.bodies.phrasebook import called, phrasebook
from sidecar.world.bodies.space import Sighting

TRAVELS = ("move", "walk_to", "follow")  # one of these replaces another
_NAME = {"type": "string", "minLength": 1, "maxLength": 200}
_WORDS = {"type": "string", "minLength": 1, "maxLength": 2000}


def _tool(name: str, required: list[str], **properties: Any) -> tuple[str, Tool]:
    return name, parse_tool({"name": name, "parameters": {"properties": properties, "required": required}})


TOOLS = dict(
    [
        _tool(
            "move",
            ["direction"],
            direction={"enum": ["forward", "back", "left", "right"], "default": "forward"},
            distance={"type": "number", "minimum": 0, "maximum": 1e12},
        ),
        _tool("walk_to", ["target"], target=_NAME),
        _tool("follow", ["target"], target=_NAME),
        _tool("rotate", [], target=_NAME, degrees={"type": "number", "minimum": -360, "maximum": 360}),
        _tool("jump", []),
        _tool("say", [], text=_WORDS, about=_WORDS),
        _tool("interact", ["target", "interaction"], target=_NAME, interaction=_NAME),
    ]
)
EITHER = {"rotate": ("target", "degrees"), "say": ("text", "about")}


def is_halt(name: str, arguments: Mapping[str, Any]) -> bool:
    return name == "move" and arguments.get("distance") == 0


def in_a_phrase(npc: Npc, name: str, arguments: Mapping[str, Any], target: Sighting | None) -> str:
    """Such as "walk to the forge"."""
    deeds = phrasebook(npc).deeds
    form = "halt" if is_halt(name, arguments) else "face" if name == "rotate" and target else name
    interaction = str(arguments.get("interaction", ""))
    verb = deeds.get(f"to {interaction}") or in_words(npc, interaction)
    return deeds[form].format(target=target and called(npc, target), interaction=verb)
