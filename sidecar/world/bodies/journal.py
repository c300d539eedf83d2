"""What a replay needs and the game's reports are too many to keep: an NPC's surroundings as it speaks or acts."""

from collections.abc import Callable
from typing import Any

import msgspec

from sidecar.dialogue.npc import Npc
from sidecar.dialogue.stage import Stage


class Journal:
    """Writes an entry only when it differs from that NPC's last."""

    def __init__(self, stage: Stage, scene_of: Callable[[Npc], dict[str, Any] | None]) -> None:
        self._stage, self._scene_of = stage, scene_of
        self._last: dict[tuple[str, str], Any] = {}

    def note(self, npc: Npc) -> None:
        tools = self._stage.toolbox.from_the_game(npc)
        self._write(npc, "tools", {"tools": msgspec.to_builtins(tools)} if tools else {})
        self._write(npc, "scene", self._scene_of(npc) or {})

    def halt(self) -> None:
        self._last.clear()

    def _write(self, npc: Npc, kind: str, now: dict[str, Any]) -> None:
        """Only the parts that changed, since things stand still while people walk."""
        last = self._last.get((kind, npc.id), {})
        if now != last:
            changed = {part: value for part, value in now.items() if value != last.get(part)}
            self._stage.store.log.record_event(kind, changed, npc.id)
            self._last[kind, npc.id] = now
