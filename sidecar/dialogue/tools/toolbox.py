"""The tools that an NPC has at a given moment."""

from collections.abc import Sequence

from sidecar.content.schema import Tool
from sidecar.dialogue.npc import Npc


class Toolbox:
    """Registrations belong to the running game, not to a save. None stands for every NPC."""

    def __init__(self) -> None:
        self._registered: dict[str | None, Sequence[Tool]] = {}
        self._live_values: dict[tuple[str | None, str, str], Sequence[object]] = {}

    def register(self, npc_id: str | None, tools: Sequence[Tool]) -> None:
        self._registered[npc_id] = tools

    def set_enum(self, npc_id: str | None, tool: str, parameter: str, values: Sequence[object] | None) -> None:
        if values is None:
            self._live_values.pop((npc_id, tool, parameter), None)
        else:
            self._live_values[npc_id, tool, parameter] = values

    def available(self, npc: Npc) -> list[Tool]:
        declared = (*npc.persona.tools, *self._registered.get(None, ()), *self._registered.get(npc.id, ()))
        return [tool for tool in {tool.name: tool for tool in declared}.values() if npc.allows(tool.when)]
