"""What happened, in order: turns, tool calls, and the game's own events."""

import secrets
from collections.abc import Mapping
from typing import Any

import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.memory.database import WorkingDatabase, to_json
from sidecar.memory.memories import Memories
from sidecar.memory.state import PlayState

_ENTRY = """
    SELECT log.id, log.kind, log.npc, heard.text, said.text, interrupted, log.time, detail
    FROM log LEFT JOIN memories heard ON heard.id = log.heard LEFT JOIN memories said ON said.id = log.said
"""
# Events have no `interrupted`. A turn that has lost a line to `forget` is no longer part of the conversation.
_WHOLE_TURN = "interrupted NOT NULL AND log.heard IS heard.id AND log.said IS said.id"
_CALL = "SELECT call, npc, name, arguments, ok, result, time, after_entry FROM tool_calls"


class Entry(msgspec.Struct, frozen=True):
    """A turn, of its plan's kind, or an event, which has only its `detail`."""

    id: int
    kind: str
    npc: str | None
    player: str
    text: str
    interrupted: bool
    time: float
    detail: dict[str, Any]


class ToolCall(msgspec.Struct, frozen=True):
    call: str
    npc: str
    name: str
    arguments: dict[str, Any]
    ok: bool | None  # None while the game has not answered: unknown, not failed
    result: Any
    time: float
    after_entry: int


class Log:
    def __init__(self, working: WorkingDatabase, state: PlayState, memories: Memories) -> None:
        self._working = working
        self._state = state
        self._memories = memories

    def record_turn(
        self,
        npc: str,
        kind: str,
        player: str,
        text: str,
        *,
        interrupted: bool = False,
        set_aside: bool = False,
        secret: bool = False,
        detail: Mapping[str, Any] | None = None,
        state: Mapping[str, Any] | None = None,
    ) -> int:
        """One transaction for the turn, a memory of each line in it, and the NPC's new state.

        A turn that is `set_aside`, such as an attempt to break character, can be searched but never reaches a prompt.
        """
        with self._working.transaction():
            turn = self.record_event(kind, detail or {}, npc)
            heard = self._memories.record_line(npc, turn, "player", player, set_aside, secret)
            said = self._memories.record_line(npc, turn, "npc", text, set_aside, secret)
            self._working.write(
                "UPDATE log SET heard = ?, said = ?, interrupted = ? WHERE id = ?", heard, said, interrupted, turn
            )
            if state is not None:
                self._state.set_npc_state(npc, state)
        return turn

    def record_facts(self, changed: Mapping[str, Any]) -> None:
        """A game may set facts every frame, so changes with nothing between them share one entry."""
        last_call = "SELECT after_entry FROM tool_calls ORDER BY rowid DESC LIMIT 1"
        newest = f"log.id = (SELECT max(id) FROM log) AND log.id IS NOT ({last_call})"
        for last in self._entries(f"WHERE log.kind = 'set_facts' AND {newest}"):
            self._working.write("DELETE FROM log WHERE id = ?", last.id)
            changed = {**last.detail["facts"], **changed}
        self.record_event("set_facts", {"facts": changed})

    def record_event(self, kind: str, detail: Mapping[str, Any], npc: str | None = None) -> int:
        return self._working.write(
            "INSERT INTO log (kind, npc, time, detail) VALUES (?, ?, ?, ?)",
            kind,
            npc,
            self._state.time(),
            to_json(detail),
        )

    def recent_turns(self, npc: str, count: int, *, barks: bool = False) -> list[Entry]:
        """Oldest first."""
        where = f"log.npc = ? AND {_WHOLE_TURN} AND (? OR log.kind NOT IN ('bark', 'chat'))"
        return self._entries(f"WHERE {where} ORDER BY log.id DESC LIMIT ?", npc, barks, count)[::-1]

    def last_id(self) -> int:
        return self._working.value("SELECT max(id) FROM log") or 0

    def entries(self, after: int = 0) -> list[Entry]:
        return self._entries("WHERE log.id > ? ORDER BY log.id", after)

    def begin_call(self, npc: str, name: str, arguments: Mapping[str, Any]) -> str:
        """Returns an id that no other call has, in this or any other branch of play."""
        call = secrets.token_hex(8)
        self._working.write(
            "INSERT INTO tool_calls VALUES (?, ?, ?, ?, NULL, 'null', ?, (SELECT coalesce(max(id), 0) FROM log))",
            *(call, npc, name, to_json(arguments), self._state.time()),
        )
        return call

    def finish_call(self, call: str, ok: bool, result: Any = None) -> ToolCall:
        """Records the outcome, however late it comes. The first answer stands."""
        self._working.write(
            "UPDATE tool_calls SET ok = ?, result = ? WHERE call = ? AND ok IS NULL", ok, to_json(result), call
        )
        if found := self.call(call):
            return found
        raise TownsfolkError(
            ErrorCode.UNKNOWN_CALL, f"There is no tool call `{call}` in this game. It may be from before a load."
        )

    def call(self, call: str) -> ToolCall | None:
        return next(iter(self._calls("WHERE call = ?", call)), None)

    def calls(self, npc: str | None = None) -> list[ToolCall]:
        return self._calls("WHERE npc = coalesce(?, npc) ORDER BY rowid", npc)

    def _entries(self, clause: str, *parameters: Any) -> list[Entry]:
        return [
            Entry(entry, kind, npc, player or "", text or "", bool(cut), time, msgspec.json.decode(detail))
            for entry, kind, npc, player, text, cut, time, detail in self._working.rows(
                f"{_ENTRY} {clause}", *parameters
            )
        ]

    def _calls(self, clause: str, *parameters: Any) -> list[ToolCall]:
        decode = msgspec.json.decode
        return [
            ToolCall(call, npc, name, decode(arguments), None if ok is None else bool(ok), decode(result), time, after)
            for call, npc, name, arguments, ok, result, time, after in self._working.rows(
                f"{_CALL} {clause}", *parameters
            )
        ]
