"""Notices when someone comes within the voice of an NPC that greets or chats."""

from collections.abc import Iterator

from bridge_protocol.requests import PLAYER
from sidecar.world.bodies.grid import Balls
from sidecar.world.bodies.space import Space

_PARTED = 1.5  # times the voice, so that someone who hovers at its edge is met once
_CROWD = 16  # an NPC that is with this many looks for no more, or a crowd would cost the square of its size

Meeting = tuple[str, str]  # an NPC, and who came up to it


class Meetings:
    def __init__(self, space: Space) -> None:
        self._space = space
        self._greeters, self._chatters = Balls(), Balls()
        self._together: dict[str, set[Meeting]] = {}  # under each of the two

    def body_changed(self, npc_id: str) -> None:
        body = self._space.bodies.get(npc_id)
        for balls, joins in ((self._greeters, body and body.greets), (self._chatters, body and body.chats)):
            if body and joins:
                balls.add(npc_id, body.voice)
            else:
                balls.remove(npc_id)

    def after_moves(self, moved: list[str]) -> list[Meeting]:
        """The meetings that have just begun. One that is gone counts as moved."""
        for key in moved:
            point = self._space.npcs.at.get(key)
            self._greeters.move(key, point)
            self._chatters.move(key, point)
        begun = []
        for key in moved:
            for meeting in [each for each in self._together.get(key, ()) if not self._within(each, _PARTED)]:
                self._part(meeting)
            for meeting in self._meetings_of(key):
                if meeting not in self._together.get(key, ()):
                    begun.append(meeting)
                    for each in meeting:
                        self._together.setdefault(each, set()).add(meeting)
        return begun

    def _meetings_of(self, key: str) -> Iterator[Meeting]:
        space = self._space
        point, body = space.point(key), space.bodies.get(key)
        if point and key == PLAYER:
            yield from ((npc_id, key) for npc_id in self._greeters.holding(point))
        elif point and key in space.npcs.at:
            if body and body.greets and self._within((key, PLAYER)):
                yield key, PLAYER
            if len(self._together.get(key, ())) >= _CROWD:
                return
            if body and body.chats:
                yield from ((key, other) for _, other in space.npcs.near(point, body.voice, _CROWD) if other != key)
            yield from ((npc_id, key) for npc_id in self._chatters.holding(point, _CROWD) if npc_id != key)

    def _within(self, meeting: Meeting, voices: float = 1) -> bool:
        body, distance = self._space.bodies.get(meeting[0]), self._space.distance(*meeting)
        return body is not None and distance is not None and distance <= voices * body.voice

    def _part(self, meeting: Meeting) -> None:
        for each in meeting:
            self._together[each].remove(meeting)
            if not self._together[each]:
                del self._together[each]
