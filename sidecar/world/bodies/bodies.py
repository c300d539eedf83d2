"""NPCs in space: what the game reports goes in here, and what a turn needs of it comes out."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from bridge_protocol import requests
from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.requests import PLAYER
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.plan import Plan
from sidecar.world.bodies.acts import Acts
from sidecar.world.bodies.attention import TIERS, USUAL, Attention, WorldEvent
from sidecar.world.bodies.choosing import Option, Situation, choose
from sidecar.world.bodies.journal import Journal
from sidecar.world.bodies.meetings import Meetings
from sidecar.world.bodies.sights import sights
from sidecar.world.bodies.space import Space, point_of
from sidecar.world.bus import Bus
from sidecar.world.floor import Emit, Floor

MAX_HEARERS = 64  # the nearest. Each costs the save two memories a turn


class Bodies:
    def __init__(self, floor: Floor, bus: Bus) -> None:
        # Takes an NPC that `greets` or `chats`, and the player or the NPC that has come within its `voice`.
        self.on_meeting: Callable[[str, str], None] = lambda npc_id, other: None
        self._stage = stage = floor.stage
        self._space = Space(stage.cast)
        self._meetings = Meetings(self._space)
        self._attention: defaultdict[str, Attention] = defaultdict(Attention)
        self._chose_at: dict[str, float] = {}
        self.acts = Acts(floor, bus, self._space)
        self._journal = Journal(stage, self._scene_of)
        floor.on_turn.append(lambda npc, _: self._journal.note(npc))
        stage.toolbox.providers.append(self.acts)
        stage.planners.append(self._planned)

    def set_body(self, body: requests.SetBody) -> None:
        npc_id = self._stage.cast.id_of(body.npc)
        if npc_id == PLAYER:
            raise TownsfolkError(ErrorCode.BAD_REQUEST, "`player` is the player's id in space. Rename that NPC.")
        self._space.set_body(npc_id, body)
        if npc_id in self._space.positions:
            self._space.move(npc_id, self._space.positions[npc_id], is_npc=True)
        if not TIERS[body.tier]:
            self._attention.pop(npc_id, None)
        self._body_changed(npc_id)

    def npc_left(self, npc_id: str) -> None:
        if npc_id == PLAYER:  # an NPC may have that id, but then it has no place in space
            return
        self._space.remove_body(npc_id)
        self._remove(npc_id)
        self._attention.pop(npc_id, None)
        self._chose_at.pop(npc_id, None)
        self._body_changed(npc_id)

    def report(self, report: requests.Report) -> list[str]:
        """Returns the ids in `positions` that name nothing. They may have left while the report was on its way."""
        space, moved, unknown = self._space, [], []
        for thing in report.things:
            npc_id = self._npc_id(thing.id)
            space.describe(npc_id or thing.id, thing)
            space.move(npc_id or thing.id, thing.position, bool(npc_id))
            moved.append(npc_id or thing.id)
        for key, position in report.positions.items():
            npc_id = None if key in space.things and key not in space.npcs.at else self._npc_id(key)
            if npc_id or key == PLAYER or key in space.things:
                space.move(npc_id or key, position, bool(npc_id))
                moved.append(npc_id or key)
            else:
                unknown.append(key)
        for key in report.gone:
            moved.append(self._npc_id(key) or key)
            self._remove(moved[-1])
        self._meet(moved)
        return unknown

    def world_event(self, request: requests.WorldEvent) -> list[str]:
        """Returns who noticed it."""
        if not request.text.strip():
            raise TownsfolkError(ErrorCode.BAD_REQUEST, "`text` is blank, so there is nothing to notice.")
        source = (self._npc_id(request.at) or request.at) if isinstance(request.at, str) else None
        importance = USUAL if request.importance is None else request.importance
        event, bodies = WorldEvent(request.text.strip(), importance, time.monotonic(), source), self._space.bodies
        noticed_by = [
            npc_id
            for npc_id in self._in_range(source or request.at, request.range)
            if npc_id in bodies and (room := TIERS[bodies[npc_id].tier]) and self._attention[npc_id].notice(event, room)
        ]
        if witnesses := [npc_id for npc_id in noticed_by if self._attention[npc_id].is_worth_remembering(event)]:
            with (store := self._stage.store).transaction():
                ids = store.memories.remember(witnesses, event.text, importance=importance)
                store.log.record_event("told", {"memories": ids})
        return noticed_by

    def observe(self, npc_id: str) -> dict[str, Any]:
        npc, now = self._embodied(npc_id), time.monotonic()
        act, events = self.acts.under_way(npc.id), self._attention[npc.id].recent(now)
        return {
            "position": self._space.positions.get(npc.id),
            "things": [
                {name: value for name, value in vars(each).items() if name != "title"}
                for each in self._space.known_to(npc)
            ],
            "events": [{"text": event.text, "age": round(now - event.time, 2)} for event in events],
            "act": act and act.summary(),
        }

    async def act(self, order: requests.OrderAct, seed: int, emit: Emit) -> dict[str, Any]:
        stage, npc = self._stage, self._embodied(order.npc)
        stage.store.saves.require_loaded()
        if order.arguments and not order.name:
            raise TownsfolkError(ErrorCode.BAD_REQUEST, "`arguments` need the `name` of an act.")
        self._journal.note(npc)
        option = Option(order.name, dict(order.arguments)) if order.name else await self._chosen(npc, seed)
        call = None
        if option.name:
            tool, arguments = self.acts.checked(npc, option.name, option.arguments)
            call = stage.calls.record(npc, tool, arguments, emit)
        given = {"name": order.name, "arguments": order.arguments} if order.name else {}
        stage.store.log.record_event("act", given | {"seed": seed, "call": call and call.id}, npc.id)
        if not call:
            return {"call": None, "name": None, "arguments": {}, "ok": True}
        return {"call": call.id, "name": option.name, "arguments": call.arguments, "ok": (await call.carry_out()).ok}

    def acts_under_way(self) -> dict[str, dict[str, Any]]:
        """By NPC, each `{call, name, arguments}`."""
        return {npc_id: act.summary() for npc_id in self.acts.actors() if (act := self.acts.under_way(npc_id))}

    def _scene_of(self, npc: Npc) -> dict[str, Any] | None:
        """All that bears on what the NPC says and does, in the fields of the requests that would set it up again."""
        space, npc_id = self._space, npc.id
        if npc_id not in space.bodies:
            return None
        known = space.ids_known_to(npc_id)
        keys = sorted({npc_id, PLAYER, *known, *self._hearers(npc_id)})
        on_mind = self._attention[npc_id].on_mind(time.monotonic())
        return {
            "bodies": {key: _fields(space.bodies[key]) | {"npc": key} for key in keys if key in space.bodies},
            "positions": {key: space.positions[key] for key in keys if space.point(key) and key not in space.things},
            "things": [
                _fields(space.things[key]) | {"id": key, "position": space.positions[key]}
                for key in keys
                if key in space.things
            ],
            "events": [{"text": each.text, "importance": each.importance, "at": each.source} for each in on_mind],
        }

    def start_over(self) -> None:
        """Bodies and things stay, since they are the game's. What the NPCs noticed and began does not."""
        self.acts.start_over()
        self._journal.halt()
        self._attention.clear()
        self._chose_at.clear()

    def carry_on(self) -> None:
        """After a load or a reload, which may have removed an NPC."""
        for npc_id in {*self._space.bodies, *self._space.npcs.at} - set(self._stage.cast.ids()):
            self.npc_left(npc_id)

    def _planned(self, npc: Npc, plan: Plan) -> Plan:
        space = self._space
        if npc.id == PLAYER:
            return plan
        if plan.distance is None and (distance := space.distance(npc.id, PLAYER)) is not None:
            plan = replace(plan, distance=distance)
        if npc.id not in space.bodies:
            return plan
        hearers = tuple(dict.fromkeys([*plan.hearers, *self._hearers(npc.id)]))
        seen = sights(npc, plan, space, self.acts, self._attention[npc.id])
        return replace(plan, hearers=hearers, sights=(*plan.sights, *seen))

    def _hearers(self, npc_id: str) -> list[str]:
        return self._space.npcs_near(npc_id, self._space.bodies[npc_id].voice)[:MAX_HEARERS]

    async def _chosen(self, npc: Npc, seed: int) -> Option:
        space, body, now = self._space, self._space.bodies[npc.id], time.monotonic()
        events = [each for each in self._attention[npc.id].on_mind(now) if each.time > self._chose_at.get(npc.id, 0)]
        ending = self.acts.last_ended.get(npc.id)
        last = self.acts.under_way(npc.id) or (ending.act if ending and ending.is_recent(now) else None)
        self._chose_at[npc.id] = now
        doing = Option(last.name, last.arguments) if last else Option()
        distance, known = space.distance(npc.id, PLAYER), space.known_to(npc)
        option = await choose(self._stage, Situation(npc, body.acts, body.radius, distance, known, events, doing), seed)
        # The world has gone on while the model weighed it.
        is_open = npc.id in space.bodies and option.name in space.bodies[npc.id].acts
        return option if is_open and (not option.target or space.knows(npc.id, option.target.id)) else Option()

    def _in_range(self, at: str | Sequence[float] | None, reach: float | None) -> list[str]:
        space = self._space
        if at is None:
            if reach is not None:
                raise TownsfolkError(ErrorCode.BAD_REQUEST, "`range` needs `at`, from which it is measured.")
            return list(space.bodies)
        point = space.point(at) if isinstance(at, str) else point_of(at)
        if not point:
            raise TownsfolkError(ErrorCode.BAD_REQUEST, f"`{at}` has no position. `report` one, or give one as `at`.")
        return space.noticers.holding(point) if reach is None else [key for _, key in space.npcs.near(point, reach)]

    def _embodied(self, npc_id: str) -> Npc:
        npc = self._stage.cast.get(npc_id)
        if npc.id not in self._space.bodies:
            raise TownsfolkError(ErrorCode.BAD_REQUEST, f"`{npc.id}` has no body. Send `set_body` first.")
        return npc

    def _npc_id(self, key: str) -> str | None:
        if key in self._space.npcs.at:
            return key
        content, state = self._stage.cast.content, self._stage.store.state
        spawned = state.spawned_as(key)
        persona = spawned.persona if spawned else content.aliases.get(key, key)
        is_npc = key != PLAYER and (persona in content.personas or key in content.personas)
        return self._stage.cast.id_of(key) if is_npc else None

    def _remove(self, key: str) -> None:
        self._space.remove(key)
        self.acts.target_gone(key)

    def _body_changed(self, npc_id: str) -> None:
        self.acts.body_changed(npc_id)
        self._meetings.body_changed(npc_id)
        self._meet([npc_id])

    def _meet(self, moved: list[str]) -> None:
        for npc_id, other in self._meetings.after_moves(moved):
            self.on_meeting(npc_id, other)


def _fields(struct: msgspec.Struct) -> dict[str, Any]:
    return {name: value for name, value in msgspec.structs.asdict(struct).items() if name != "id"}
