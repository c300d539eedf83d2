"""A tool call's life: recorded, sent, answered or not, and remembered."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bridge_protocol.replies import Event, ToolCall
from sidecar.content.schema import Tool
from sidecar.dialogue.cast import Cast
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.tools.providers import Provided
from sidecar.dialogue.tools.signatures import signatures
from sidecar.dialogue.tools.telling import Steer, steer_after_call
from sidecar.dialogue.tools.toolbox import Toolbox
from sidecar.memory.memories import IMPORTANT, ORDINARY
from sidecar.memory.store import Store

_CALLS_KEPT = 1024


@dataclass(frozen=True)
class Outcome:
    tool: Tool
    arguments: dict[str, Any]
    ok: bool | None = None  # None when the game did not answer: unknown, not failed
    result: Any = None
    own_steer: Steer | None = None  # a provider's, in place of the usual words
    earns_affinity: bool = True
    line: str = ""  # authored words for the NPC to say, in place of a reply from the model

    @property
    def is_deal(self) -> bool:
        return bool(self.ok) and self.earns_affinity

    def steer(self, npc: Npc) -> Steer:
        if self.own_steer:
            return self.own_steer
        return steer_after_call(npc, signatures(npc, [self.tool])[0], self.arguments, self.ok, self.result)

    def stand_in(self) -> str:
        """What an engine without a model says, so that a test can see the outcome."""
        verdict = {True: "succeeded", False: "failed", None: "unconfirmed"}[self.ok]
        return f"{self.tool.name} {verdict}" + ("" if self.result is None else f": {self.result!s:.80}")


@dataclass(frozen=True)
class Call:
    """One that is on record and has yet to be carried out."""

    id: str
    npc: Npc
    tool: Tool
    arguments: dict[str, Any]
    emit: Callable[[Event], None]
    _calls: "Calls"

    async def carry_out(self) -> Outcome:
        return await (self.tool.provider.carry_out(self) if isinstance(self.tool, Provided) else self.ask_game())

    async def ask_game(self, act: bool = False) -> Outcome:
        answer = await self._calls.ask(self.npc, ToolCall(self.id, self.tool.name, self.arguments, act), self.emit)
        return Outcome(self.tool, self.arguments, *answer)

    def finish(self, ok: bool, result: Any = None) -> Outcome:
        """Records and remembers an outcome that the game had no part in."""
        self._calls.answer(self.id, ok, result)
        return Outcome(self.tool, self.arguments, ok, result)


class Calls:
    def __init__(self, store: Store, cast: Cast, toolbox: Toolbox) -> None:
        self._store, self._cast, self._toolbox = store, cast, toolbox
        self._waiting: dict[str, asyncio.Future[tuple[bool | None, Any]]] = {}
        # Any other is remembered as a secret, since after a restart nothing says how it was asked for.
        self._made_openly: dict[str, None] = {}

    async def make(
        self, npc: Npc, tool: Tool, arguments: dict[str, Any], emit: Callable[[Event], None], in_confidence: bool
    ) -> Outcome:
        call = self.record(npc, tool, arguments, emit)
        if not in_confidence:
            self._made_openly[call.id] = None
            if len(self._made_openly) > _CALLS_KEPT:
                del self._made_openly[next(iter(self._made_openly))]
        return await call.carry_out()

    def record(self, npc: Npc, tool: Tool, arguments: dict[str, Any], emit: Callable[[Event], None]) -> Call:
        """`tool` is as the toolbox gave it, since that says who carries it out."""
        return Call(self._store.log.begin_call(npc.id, tool.name, arguments), npc, tool, arguments, emit, self)

    async def ask(self, npc: Npc, event: ToolCall, emit: Callable[[Event], None]) -> tuple[bool | None, Any]:
        answer: asyncio.Future[tuple[bool | None, Any]] = asyncio.get_running_loop().create_future()
        self._waiting[event.call] = answer
        try:
            emit(event)
            with contextlib.suppress(TimeoutError):
                return await asyncio.wait_for(answer, npc.persona.generation.tool_timeout)
            return None, None
        finally:
            del self._waiting[event.call]

    def answer(self, call: str, ok: bool, result: Any) -> None:
        """An answer that comes after its turn has ended is still recorded and remembered. The first one stands."""
        store, waiting = self._store, self._waiting.get(call)
        first = not waiting.done() if waiting else (old := store.log.call(call)) and old.ok is None
        with store.transaction():
            record = store.log.finish_call(call, ok, result)
            claimed = first and any(provider.take_answer(record) for provider in self._toolbox.providers)
            if first and not claimed and (npc := self._cast.find(record.npc)):
                # The tool may have been withdrawn since, and then its name is all that is known.
                known = signatures(npc, self._toolbox.available(npc)) + signatures(npc, [Tool(name=record.name)])
                signature = next(each for each in known if each.tool.name == record.name)
                deal = steer_after_call(npc, signature, record.arguments, ok, result).memory
                importance = IMPORTANT if ok else ORDINARY
                store.memories.remember([npc.id], deal, importance=importance, secret=call not in self._made_openly)
        if waiting and not waiting.done():
            waiting.set_result((ok, result))
