"""Where everything is, as the game last reported it, and what each NPC knows of that."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bridge_protocol.requests import PLAYER, SetBody, Thing
from sidecar.dialogue.cast import Cast
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.tools.terms import spaced
from sidecar.world.bodies.grid import Balls, Point, Points

PLACE = "place"
MAX_NOTICED = 200  # the nearest, and as many places


@dataclass(frozen=True)
class Sighting:
    """A thing, an NPC or the player, as one NPC finds it."""

    id: str
    kind: str
    name: str
    state: str
    interactions: Sequence[str]
    position: Sequence[float] | None
    distance: float | None  # None while either has no position
    title: str = ""


def point_of(position: Sequence[float]) -> Point:
    return position[0], position[1], position[2] if len(position) > 2 else 0


class Space:
    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self.bodies: dict[str, SetBody] = {}
        self.things: dict[str, Thing] = {}
        self.positions: dict[str, Sequence[float]] = {}  # as they were given
        self.npcs = Points()
        self.noticers = Balls()
        self._others = Points()
        self._places: set[str] = set()

    def set_body(self, npc_id: str, body: SetBody) -> None:
        self.bodies[npc_id] = body
        self.noticers.add(npc_id, body.radius)
        self.noticers.move(npc_id, self.npcs.at.get(npc_id))

    def remove_body(self, npc_id: str) -> None:
        self.bodies.pop(npc_id, None)
        self.noticers.remove(npc_id)

    def describe(self, key: str, thing: Thing) -> None:
        self.things[key] = thing
        (self._places.add if thing.kind == PLACE else self._places.discard)(key)

    def move(self, key: str, position: Sequence[float], is_npc: bool) -> None:
        self.positions[key], point = position, point_of(position)
        if not is_npc:
            return self._others.put(key, point)
        if key not in self.npcs.at:
            self._others.remove(key)  # it may have been reported as a thing before it was spawned
        self.npcs.put(key, point)
        return self.noticers.move(key, point)

    def remove(self, key: str) -> None:
        self.things.pop(key, None)
        self.positions.pop(key, None)
        self._places.discard(key)
        self._others.remove(key)
        self.npcs.remove(key)
        self.noticers.move(key, None)

    def point(self, key: str) -> Point | None:
        return self.npcs.at.get(key) or self._others.at.get(key)

    def distance(self, one: str, other: str) -> float | None:
        here, there = self.point(one), self.point(other)
        return math.dist(here, there) if here and there else None

    def npcs_near(self, npc_id: str, reach: float) -> list[str]:
        """The others, the nearest first."""
        here = self.npcs.at.get(npc_id)
        return [key for _, key in self.npcs.near(here, reach) if key != npc_id] if here else []

    def known_to(self, npc: Npc) -> list[Sighting]:
        return self.sightings(npc, self.ids_known_to(npc.id))

    def ids_known_to(self, npc_id: str) -> list[str]:
        """What lies within its radius, and every place. The nearest first."""
        here, radius = self.npcs.at.get(npc_id), self.bodies[npc_id].radius
        near = sorted(self.npcs.near(here, radius) + self._others.near(here, radius)) if here else []
        places = sorted((self.distance(npc_id, key) or 0, key) for key in self._places)
        known = sorted({*near[: MAX_NOTICED + 1], *places[:MAX_NOTICED]})
        return [key for _, key in known if key != npc_id]

    def knows(self, npc_id: str, key: str) -> bool:
        """The player can always be asked for, since it is the player who asks."""
        return key != npc_id and (self.sees(npc_id, key) or key == PLAYER or key in self._places)

    def sees(self, npc_id: str, key: str) -> bool:
        distance = self.distance(npc_id, key)
        return distance is not None and distance <= self.bodies[npc_id].radius

    def sightings(self, npc: Npc, keys: Iterable[str]) -> list[Sighting]:
        keys = list(keys)
        people = {each.id: each for each in self._cast.each(key for key in keys if key in self.npcs.at)}
        return [self._sighting(npc, key, people.get(key)) for key in keys]

    def _sighting(self, npc: Npc, key: str, person: Npc | None) -> Sighting:
        thing = self.things.get(key) or Thing(key, [])
        if person:
            kind, name = "npc", person.name
        else:
            kind, name = (PLAYER, npc.player) if key == PLAYER else (thing.kind, spaced(key) or key)
        where = self.positions.get(key), self.distance(npc.id, key)
        title = person.text(person.persona.title) if person else ""
        return Sighting(key, kind, thing.name or name, thing.state, thing.interactions, *where, title)
