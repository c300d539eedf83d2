"""The town's parts, put together."""

from collections.abc import Callable

from bridge_protocol.codec import Message
from sidecar.dialogue.stage import Stage
from sidecar.world.bodies.bodies import Bodies
from sidecar.world.bus import Bus
from sidecar.world.floor import Floor
from sidecar.world.flows.flows import Flows
from sidecar.world.skills.skills import Skills


class Town:
    def __init__(self, stage: Stage, push: Callable[[Message], None]) -> None:
        self.floor = Floor(stage, push)
        self.bus = Bus()
        self.bodies = Bodies(self.floor, self.bus)
        self.skills = Skills(self.floor, self.bus)
        self.flows = Flows(self.floor, self.bus, self.skills)

    async def halt(self) -> None:
        """Ends all that is under way, before the state of play is replaced or the process ends."""
        await self.floor.clear()
        for part in (self.bodies, self.skills, self.flows, self.bus):
            part.halt()

    def carry_on(self) -> None:
        """Takes up the state of play as it now is: at the start, and after `halt`."""
        self.flows.carry_on()

    def content_changed(self) -> None:
        self.skills.content_changed()
        self.flows.content_changed()

    def set_paused(self, paused: bool) -> None:
        self.flows.set_paused(paused)

    def npc_left(self, npc_id: str) -> None:
        self.bodies.npc_left(npc_id)
        self.flows.npc_left(npc_id)

    def close(self) -> None:
        self.skills.close()
