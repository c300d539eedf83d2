"""NPCs in space."""

from collections.abc import Callable
from typing import Any

from sidecar.world.bus import Bus
from sidecar.world.floor import Floor


class Bodies:
    def __init__(self, floor: Floor, bus: Bus) -> None:
        # Takes an NPC that `greets` or `chats`, and the player or the NPC that has come within its `voice`.
        self.on_meeting: Callable[[str, str], None] = lambda npc_id, other: None

    def acts_under_way(self) -> dict[str, dict[str, Any]]:
        """By NPC, each `{call, name, arguments}`."""
        return {}

    def npc_left(self, npc_id: str) -> None: ...

    def halt(self) -> None: ...
