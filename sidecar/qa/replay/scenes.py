"""The steps that set up again what an NPC had around it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

import msgspec

from bridge_protocol.requests import PLAYER
from sidecar.qa.scenery import Scenery
from sidecar.qa.schema import Body, Placement, Step, WorldEvent
from sidecar.world.bodies.attention import NOTABLE

# An event that was remembered has an entry of its own for that.
_TOO_SLIGHT_TO_REMEMBER = NOTABLE - 0.01


class Scenes:
    """Follows the scene that the steps so far have made, so that each says only what changes."""

    def __init__(self, left_out: set[str]) -> None:
        self.scenery = Scenery()
        self._left_out = left_out
        self._logged: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self._on_mind: dict[str, list[dict[str, Any]]] = {}
        self._tools: dict[str, list[Any]] = {}

    def note(self, npc: str, kind: str, detail: Mapping[str, Any]) -> None:
        """An entry holds the parts that have changed, and none if the NPC has no body or no tools now."""
        if kind == "tools":
            self._tools[npc] = detail.get("tools", [])
        else:
            self._logged[npc] = {**self._logged[npc], **detail} if detail else {}

    def steps_for(self, npc: str) -> Iterator[Step]:
        if npc in self._tools:
            yield Step(send={"op": "register_tools", "npc": npc, "tools": self._tools.pop(npc)})
        if around := self._logged.get(npc):
            yield from self._bodies(around["bodies"])
            yield from self._places(npc, around)
            yield from self._events(npc, around["events"])
        elif npc in self._logged and npc in self.scenery.bodies:
            self.scenery.note("remove_body", {"npc": npc})
            yield Step(send={"op": "remove_body", "npc": npc})

    def _bodies(self, bodies: Mapping[str, Any]) -> Iterator[Step]:
        for npc, body in bodies.items():
            if npc not in self._left_out and self.scenery.bodies.get(npc) != body:
                self.scenery.note("set_body", body)
                yield _giving_body(npc, body)

    def _places(self, npc: str, around: Mapping[str, Any]) -> Iterator[Step]:
        scenery = self.scenery
        things = [thing for thing in around["things"] if thing["id"] not in self._left_out]
        positions = {name: at for name, at in around["positions"].items() if name not in self._left_out}
        placements: dict[str, Placement | None] = {
            name: Placement(position=tuple(at)) for name, at in positions.items() if scenery.positions.get(name) != at
        }
        for thing in things:
            if (before := scenery.things.get(thing["id"], {})) != thing:
                said = {name: value for name, value in thing.items() if value or before.get(name)}
                placements[thing["id"]] = msgspec.convert(said, Placement)
        scenery.note("report", {"things": things, "positions": positions})
        present = {*positions, *(thing["id"] for thing in things)}
        gone = [name for name in scenery.positions if name not in present and self._would_notice(npc, name)]
        scenery.note("report", {"gone": gone})
        if placements or gone:
            yield Step(place=placements | dict.fromkeys(gone))

    def _would_notice(self, npc: str, name: str) -> bool:
        """What is out of sight stays, since another NPC may be on its way to it."""
        scenery = self.scenery
        if name in (npc, PLAYER) or scenery.things.get(name, {}).get("kind") == "place":
            return True
        if npc not in scenery.positions:
            return False
        axes = zip_longest(scenery.positions[npc], scenery.positions[name], fillvalue=0)
        return math.hypot(*(one - other for one, other in axes)) <= float(scenery.bodies[npc]["radius"])

    def _events(self, npc: str, events: list[dict[str, Any]]) -> Iterator[Step]:
        had, self._on_mind[npc] = self._on_mind.get(npc, []), events
        if events == had:
            return
        if had:  # the tier that notices nothing empties its mind
            body = self.scenery.bodies[npc]
            yield from (_giving_body(npc, {**body, "tier": "eco"}), _giving_body(npc, body))
        for event in events:
            where: dict[str, Any] = {"at": npc, "range": 0} if npc in self.scenery.positions else {}
            importance = min(event["importance"], _TOO_SLIGHT_TO_REMEMBER)
            yield Step(world_event=WorldEvent(text=event["text"], importance=importance, **where))


def _giving_body(npc: str, body: Mapping[str, Any]) -> Step:
    """The greetings and chats that it began are steps of their own."""
    return Step(body=msgspec.convert({**body, "greets": False, "chats": False}, Body), npc=npc)
