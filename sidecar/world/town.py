"""The town's parts, put together."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from bridge_protocol.codec import Message
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.stage import Stage
from sidecar.world.backlog import Backlog
from sidecar.world.bodies.bodies import Bodies
from sidecar.world.bus import Bus
from sidecar.world.floor import Floor
from sidecar.world.flows.flows import Flows
from sidecar.world.idle import Idle
from sidecar.world.initiative import Initiative
from sidecar.world.skills.skills import Skills
from sidecar.world.talk.earshot import Earshot
from sidecar.world.talk.secrets import Secrets
from sidecar.world.warming import warm_up

_DOING = {"bark": "barking", "chat": "chatting"}


class Town:
    def __init__(self, stage: Stage, push: Callable[[Message], None]) -> None:
        self.floor = Floor(stage, push)
        self.bus = Bus(Backlog(stage.store))
        self.bodies = Bodies(self.floor, self.bus)
        self.skills = Skills(self.floor, self.bus)
        self.flows = Flows(self.floor, self.bus, self.skills)
        self.secrets = Secrets(stage.store.memories)
        self._initiative = Initiative(self.floor, self.flows, self.secrets)
        self.bodies.on_meeting = self._initiative.meet
        self._idle = Idle(stage, self.secrets.drop_unused)
        stage.planners.append(self._with_audience)

    @property
    def is_quiet(self) -> bool:
        """Whether nothing more will happen until a request comes or a flow times out."""
        return not (self.floor.is_busy or self.bus.is_busy or self.skills.is_busy)

    def activities(self, npc_ids: Iterable[str] | None) -> list[dict[str, Any]]:
        floor, acts = self.floor, self.bodies.acts_under_way()
        talking = set(floor.talking())
        if npc_ids is None:
            npc_ids = sorted({*floor.speakers(), *talking, *acts, *self.flows.running()})
        found = []
        for npc_id in npc_ids:
            hold, act, flow = floor.holder_of(npc_id), acts.get(npc_id), self.flows.status_of(npc_id)
            speaking = hold and _DOING.get(hold.kind, "talking")
            doing = speaking or ("talking" if npc_id in talking else "acting" if act else "flow" if flow else "idle")
            details = {"company": hold and [each for each in hold.npcs if each != npc_id], "act": act, "flow": flow}
            details = {name: each for name, each in details.items() if each}
            found.append({"npc": npc_id, "doing": doing, "speaking": bool(hold), **details})
        return found

    async def halt(self) -> None:
        """Ends all work, before the state of play may be replaced or the process ends. Acts are the game's to end."""
        await self.floor.clear()
        for part in (self.skills, self.flows, self.bus, self._initiative):
            part.halt()

    def start(self) -> None:
        """At launch. After a crash the game may still be carrying out acts."""
        self._warming = asyncio.create_task(warm_up(self.floor.stage))
        self.carry_on()
        self.flows.report_resumed()
        self.bodies.acts.take_up(after_load=False)

    def start_over(self) -> None:
        """After `halt`, once a load or a new game has replaced the state of play."""
        self.bodies.start_over()
        self.carry_on()
        self.flows.report_resumed()
        self.bodies.acts.take_up(after_load=True)

    def carry_on(self) -> None:
        """Takes up the state of play as it now is. By itself, after a `halt` for a load that failed."""
        self.secrets.forget()
        self.bus.carry_on()
        self.bodies.carry_on()
        self.flows.carry_on()

    def content_changed(self) -> None:
        self.bodies.carry_on()
        self.skills.content_changed()
        self.flows.content_changed()

    def set_paused(self, paused: bool) -> None:
        self.flows.set_paused(paused)

    def npc_left(self, npc_id: str) -> None:
        self.bodies.npc_left(npc_id)
        self.flows.npc_left(npc_id)

    def close(self) -> None:
        self._idle.close()
        self.skills.close()

    def _with_audience(self, _: Npc, plan: Plan) -> Plan:
        if plan.audience or not plan.hearers:
            return plan
        return replace(plan, audience=Earshot(self.floor.stage.store.memories, self.secrets))
