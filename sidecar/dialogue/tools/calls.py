"""A tool call's life: recorded, sent, answered or not, and told to the model."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bridge_protocol.replies import Event, ToolCall
from sidecar.content.schema import Tool
from sidecar.dialogue.briefing import Briefing
from sidecar.dialogue.npc import Npc
from sidecar.memory.store import Store


@dataclass(frozen=True)
class Outcome:
    tool: Tool
    arguments: dict[str, Any]
    ok: bool | None = None  # None when the game did not answer: unknown, not failed
    result: Any = None

    def stand_in(self) -> str:
        """What an engine without a model says, so that a test can see the outcome."""
        verdict = {True: "succeeded", False: "failed", None: "unconfirmed"}[self.ok]
        return f"{self.tool.name} {verdict}" + ("" if self.result is None else f": {self.result!s:.80}")

    def told_to(self, briefing: Briefing) -> Briefing:
        verdict = {True: "succeeded", False: "failed", None: "is not confirmed"}[self.ok]
        return briefing.directed(f"{self.tool.name} {self.arguments} {verdict}. {self.result or ''}")


class Calls:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: dict[str, asyncio.Future[tuple[bool | None, Any]]] = {}

    async def make(self, npc: Npc, tool: Tool, arguments: dict[str, Any], emit: Callable[[Event], None]) -> Outcome:
        call = self._store.log.begin_call(npc.id, tool.name, arguments)
        answer = self._waiting[call] = asyncio.get_running_loop().create_future()
        try:
            emit(ToolCall(call, tool.name, arguments))
            with contextlib.suppress(TimeoutError):
                return Outcome(tool, arguments, *await asyncio.wait_for(answer, npc.persona.generation.tool_timeout))
            return Outcome(tool, arguments)
        finally:
            del self._waiting[call]

    def answer(self, call: str, ok: bool, result: Any) -> None:
        """An answer that comes after its turn has ended is still recorded."""
        record = self._store.log.finish_call(call, ok, result)
        if (waiting := self._waiting.get(call)) and not waiting.done():
            waiting.set_result((record.ok, record.result))
