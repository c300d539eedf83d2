"""Facts, time, the player, and the NPCs' own state."""

from collections.abc import Mapping
from typing import Any

import msgspec

from sidecar.memory.database import WorkingDatabase


class Player(msgspec.Struct, frozen=True):
    name: str = ""
    description: str = ""


class Spawned(msgspec.Struct, frozen=True):
    persona: str
    name: str | None


class PlayState:
    def __init__(self, working: WorkingDatabase) -> None:
        self._working = working

    def facts(self) -> dict[str, Any]:
        return self._working.documents("facts")

    def time(self) -> float:
        """Game seconds."""
        return float(self._working.document("settings", "time") or 0)

    def set_facts(self, facts: Mapping[str, Any], time: float | None = None) -> dict[str, Any]:
        """Merges; None unsets. Returns the facts that this changed."""
        # By their repr, because True == 1.
        known = self.facts()
        changed = {key: value for key, value in facts.items() if repr(known.get(key)) != repr(value)}
        with self._working.transaction():
            self._working.set_documents("facts", changed)
            if time is not None:
                self._working.set_document("settings", "time", time)
        return changed

    def player(self) -> Player:
        return Player(**self._working.document("settings", "player") or {})

    def set_player(self, name: str | None = None, description: str | None = None) -> None:
        """What is None stays as it was."""
        old = self.player()
        new = Player(old.name if name is None else name, old.description if description is None else description)
        self._working.set_document("settings", "player", new)

    def spawned(self) -> dict[str, Spawned]:
        return dict(self._spawned())

    def spawned_as(self, npc: str) -> Spawned | None:
        return self._spawned().get(npc)

    def spawn(self, npc: str, persona: str, name: str | None = None) -> None:
        self._working.write("INSERT OR REPLACE INTO spawned VALUES (?, ?, ?)", npc, persona, name)
        self._spawned()[npc] = Spawned(persona, name)

    def despawn(self, npc: str) -> None:
        """Its memories and feelings stay, for when the same id is spawned again."""
        self._working.write("DELETE FROM spawned WHERE npc = ?", npc)
        self._spawned().pop(npc, None)

    def npc_state(self, npc: str) -> dict[str, Any] | None:
        state: dict[str, Any] | None = self._working.document("npc_states", npc)
        return state

    def flow(self, npc: str) -> Any:
        return self._working.document("flows", npc)

    def flows(self) -> dict[str, Any]:
        """Each NPC's running flow, as JSON that `world.flows` gives its shape."""
        return self._working.documents("flows")

    def set_flow(self, npc: str, progress: Any) -> None:
        """None removes it."""
        self._working.set_document("flows", npc, progress)

    def skill_state(self, skill: str) -> Any:
        return self._working.document("skill_states", skill)

    def skill_states(self) -> dict[str, Any]:
        return self._working.documents("skill_states")

    def set_skill_state(self, skill: str, state: Any) -> None:
        self._working.set_document("skill_states", skill, state)

    def reactions(self) -> dict[str, Any]:
        """Events that a flow or a skill has yet to act on."""
        return self._working.documents("reactions")

    def set_reactions(self, reactions: Mapping[str, Any]) -> None:
        """Merges; None removes one."""
        self._working.set_documents("reactions", reactions)

    def acts(self) -> dict[str, Any]:
        """By call, the acts under way whose end a flow or a skill may be waiting for."""
        return self._working.documents("acts")

    def set_act(self, call: str, act: Any) -> None:
        self._working.set_document("acts", call, act)

    def npc_states(self) -> dict[str, dict[str, Any]]:
        return self._working.documents("npc_states")

    def set_npc_state(self, npc: str, state: Mapping[str, Any]) -> None:
        self._working.set_document("npc_states", npc, state)

    def _spawned(self) -> dict[str, Spawned]:
        return self._working.kept("spawned", self._read_spawned)

    def _read_spawned(self, table: str) -> dict[str, Spawned]:
        rows = self._working.rows(f"SELECT npc, persona, name FROM {table}")
        return {npc: Spawned(persona, name) for npc, persona, name in rows}
