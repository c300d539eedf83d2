"""The flows that are running."""

from bridge_protocol.replies import FlowStatus
from sidecar.world.bus import Bus
from sidecar.world.floor import Floor
from sidecar.world.skills.skills import Skills


class Flows:
    def __init__(self, floor: Floor, bus: Bus, skills: Skills) -> None: ...

    def status_of(self, npc_id: str) -> FlowStatus | None:
        return None

    def running(self) -> list[str]:
        """The NPCs that are in a flow."""
        return []

    def carry_on(self) -> None: ...

    def content_changed(self) -> None: ...

    def set_paused(self, paused: bool) -> None: ...

    def npc_left(self, npc_id: str) -> None: ...

    def halt(self) -> None: ...
