"""What a game keeps in its scene: bodies, things, and the acts that it is carrying out."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import msgspec

from bridge_protocol.codec import Message
from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.requests import PLAYER
from sidecar.content.problems import did_you_mean, quoted
from sidecar.qa.schema import Placement

Request = tuple[str, dict[str, Any]]

_TRAVELS = ("move", "walk_to", "follow")


class Scenery:
    def __init__(self) -> None:
        self.bodies: dict[str, dict[str, Any]] = {}
        self.things: dict[str, dict[str, Any]] = {}
        self.positions: dict[str, Sequence[float]] = {}
        self.acts: list[Message] = []  # under way, oldest first

    def note(self, op: str, fields: Mapping[str, Any]) -> None:
        """Takes in a request that the sidecar has accepted."""
        match op:
            case "set_body":
                self.bodies[fields["npc"]] = dict(fields)
            case "remove_body" | "despawn":
                self.bodies.pop(fields["npc"], None)
                self.acts = [act for act in self.acts if act["npc"] != fields["npc"]]
            case "report":
                self.things |= {thing["id"]: thing for thing in fields.get("things", ())}
                self.positions |= {thing["id"]: thing["position"] for thing in fields.get("things", ())}
                self.positions |= fields.get("positions", {})
                for gone in fields.get("gone", ()):
                    self.things.pop(gone, None)
                    self.positions.pop(gone, None)
            case "act_result":
                self.acts = [act for act in self.acts if act["call"] != fields["call"]]
            case "load" | "new_game":
                self.acts.clear()

    def begin(self, act: Message) -> None:
        if act["name"] in _TRAVELS:
            self.acts = [it for it in self.acts if it["npc"] != act["npc"] or it["name"] not in _TRAVELS]
        self.acts.append(act)

    def act_of(self, npc: str | None) -> Message:
        """The latest, since `follow` lasts while the NPC does other things."""
        for act in reversed(self.acts):
            if act["npc"] == npc:
                return act
        raise TownsfolkError(ErrorCode.UNKNOWN_CALL, f"{quoted(npc)} has no act under way, so there is none to end.")

    def position_of(self, where: Sequence[float] | str) -> Sequence[float]:
        if not isinstance(where, str):
            return where
        if where not in self.positions:
            advice = did_you_mean(where, self.positions, "`place` it first.")
            raise TownsfolkError(ErrorCode.BAD_REQUEST, f"{quoted(where)} has no position; {advice}")
        return self.positions[where]

    def placing(self, placements: Mapping[str, Placement | None], npcs: Collection[str]) -> Request:
        """One report, so that nobody meets anybody while half of them have moved."""
        after = Scenery()
        after.positions = dict(self.positions)
        report: dict[str, Any] = {"things": [], "positions": {}, "gone": []}
        for name, placement in placements.items():
            if placement is None:
                report["gone"].append(name)
                continue
            where = name if placement.position is None else placement.position
            position = after.positions[name] = after.position_of(where)
            if name == PLAYER or name in npcs:
                report["positions"][name] = position
            elif name in self.things or placement.kind:
                given = msgspec.to_builtins(placement)
                report["things"].append({**self.things.get(name, {}), **given, "id": name, "position": position})
            else:
                advice = did_you_mean(name, [PLAYER, *npcs, *self.things], "give a new thing a `kind`, such as place.")
                raise TownsfolkError(ErrorCode.BAD_REQUEST, f"There is no NPC or thing {quoted(name)}; {advice}")
        return "report", report

    def setting_up(self) -> Iterator[Request]:
        yield from (("set_body", body) for body in self.bodies.values())
        if self.positions:
            yield "report", {"things": list(self.things.values()), "positions": dict(self.positions)}

    def clearing(self) -> Iterator[Request]:
        yield from (("remove_body", {"npc": npc}) for npc in self.bodies)
        if self.positions:
            yield "report", {"gone": list(self.positions)}
