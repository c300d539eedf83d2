"""Who is speaking. Each NPC takes one turn at a time, and the player comes before talk in passing."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import msgspec
from msgspec.structs import replace

from bridge_protocol.codec import Message
from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.replies import Event, Reply, ToolCall
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.readiness import Readiness
from sidecar.dialogue.stage import Stage
from sidecar.dialogue.turn import Turn

log = logging.getLogger(__name__)

Emit = Callable[[Event], None]
MAX_WAITING = 64  # turns that nobody asked for, for one NPC
REST_SECONDS = 180  # before an NPC starts talk again with the same one
LULL_SECONDS = 60  # of silence, after which a conversation that the game never ended is over


@dataclass(eq=False)
class Hold:
    """A task's claim on one NPC, or in a chat on several."""

    npcs: tuple[str, ...]
    kind: str
    task: asyncio.Task[Any]
    released: asyncio.Event
    ousted_by: TownsfolkError | None = None

    @property
    def in_passing(self) -> bool:
        return self.kind in ("bark", "chat")


class Floor:
    def __init__(self, stage: Stage, push: Callable[[Message], None]) -> None:
        self.stage, self.push = stage, push
        self.readiness = Readiness(stage)
        self.on_turn: list[Callable[[Npc, Plan], None]] = []
        # Each NPC's claims in order of arrival. The first has the floor.
        self._holds: dict[str, list[Hold]] = {}
        # When the player last spoke with each, oldest first, and whether they have left since.
        self._visits: OrderedDict[str, tuple[float, bool]] = OrderedDict()
        self._background: set[asyncio.Task[Any]] = set()

    @property
    def is_busy(self) -> bool:
        return bool(self._holds or self._background)

    def holder_of(self, npc_id: str) -> Hold | None:
        return self._holds[npc_id][0] if npc_id in self._holds else None

    def speakers(self) -> Iterable[str]:
        return self._holds.keys()

    def talking(self) -> list[str]:
        """Who is in a conversation with the player, which lasts between its turns."""
        since = time.monotonic() - LULL_SECONDS
        recent = takewhile(lambda visit: visit[1][0] > since, reversed(self._visits.items()))
        return [npc_id for npc_id, (_, left) in recent if not left]

    def talked_lately(self, npc_id: str) -> bool:
        return npc_id in self._visits and time.monotonic() - self._visits[npc_id][0] < REST_SECONDS

    def note_visit(self, npc_id: str, left: bool) -> None:
        self._visits.pop(npc_id, None)
        self._visits[npc_id] = time.monotonic(), left
        while not self.talked_lately(oldest := next(iter(self._visits))):
            del self._visits[oldest]

    async def take_turn(self, npc_id: str, plan: Plan, emit: Emit) -> Reply:
        async with self.holding([npc_id], plan.kind):
            return await self.run_turn(npc_id, plan, emit)

    async def run_turn(self, npc_id: str, plan: Plan, emit: Emit) -> Reply:
        """For a caller that is `holding` the NPC."""
        npc = self.stage.cast.get(npc_id)
        plan = self.stage.planned(npc, plan)
        for listener in self.on_turn:
            listener(npc, plan)
        if "cause" in plan.logged:
            # A turn is logged when it ends, and replay needs to know what it followed from.
            plan = replace(plan, logged={**plan.logged, "after": self.stage.store.log.last_id()})
        turn = Turn(self.stage, npc, plan, emit)
        reply = await turn.run()
        if plan.kind in ("say", "greet") and "cause" not in plan.logged:
            self.note_visit(npc_id, left=reply.ends_conversation)
        # A flow of authored lines needs no model, so nothing is computed ahead for it.
        if not (plan.in_passing or plan.company or reply.ends_conversation or turn.was_recited):
            self.readiness.prepare(npc_id)
        return reply

    @asynccontextmanager
    async def holding(self, npc_ids: Iterable[str], kind: str) -> AsyncIterator[None]:
        """Claims them all at once, so that two groups cannot each wait for the other."""
        self.stage.store.saves.require_loaded()
        task = asyncio.current_task()
        assert task
        hold = Hold(tuple(npc_ids), kind, task, asyncio.Event())
        ahead = [other for npc_id in hold.npcs for other in self._holds.get(npc_id, ())]
        if ahead and hold.in_passing:
            busy = next(npc_id for npc_id in hold.npcs if npc_id in self._holds)
            raise TownsfolkError(ErrorCode.BUSY, f"`{busy}` is already speaking.")
        for npc_id in hold.npcs:
            self._holds.setdefault(npc_id, []).append(hold)
            if not hold.in_passing:
                self.readiness.drop(npc_id)
        try:
            for other in ahead:
                if other.in_passing:
                    _oust(other, "The player spoke to this NPC.")
            for other in ahead:
                await other.released.wait()
            yield
        except asyncio.CancelledError:
            if hold.ousted_by and not task.uncancel():
                raise hold.ousted_by from None
            raise
        finally:
            self._release(hold)

    async def silence(self, npc_id: str, why: str) -> None:
        """Ends the NPC's turns, and waits until each has recorded what it showed."""
        holds = list(self._holds.get(npc_id, ()))
        for hold in holds:
            _oust(hold, why)
        for hold in holds:
            await hold.released.wait()
        self.readiness.drop(npc_id)

    def speak_up(self, npc_id: str, plan: Plan, cause: str) -> None:
        """A turn that no request is waiting for. Its calls and its line are pushed to the game."""
        if len(self._holds.get(npc_id, ())) >= MAX_WAITING:
            log.warning("%s has %d turns waiting, so one more from a %s is dropped", npc_id, MAX_WAITING, cause)
            return
        self.in_background(self.speak_unasked(npc_id, plan, cause))

    async def speak_unasked(self, npc_id: str, plan: Plan, cause: str) -> Reply:
        plan = replace(plan, logged={**plan.logged, "cause": cause})
        reply = await self.take_turn(npc_id, plan, self.pushing_calls(npc_id))
        self.announce(npc_id, reply, cause)
        return reply

    def announce(self, npc_id: str, reply: Reply, cause: str) -> None:
        if reply.text or reply.flow:
            self.push({**msgspec.to_builtins(reply), "type": "speech", "npc": npc_id, "cause": cause})

    def pushing_calls(self, npc_id: str) -> Emit:
        def emit(event: Event) -> None:
            if isinstance(event, ToolCall):
                self.push({**msgspec.to_builtins(event), "npc": npc_id})

        return emit

    def in_background(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """For all work that no request is waiting for, so that a load can end it."""
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._finished)
        return task

    async def clear(self) -> None:
        # Work that is ending may start more, as a turn does when it records what it showed.
        while tasks := list(self._background):
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        self.readiness.drop()
        self._visits.clear()

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._background.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, TownsfolkError):
            log.info("Unprompted work ended: %s", error.message)
        elif error:
            log.error("Unprompted work failed", exc_info=error)

    def _release(self, hold: Hold) -> None:
        for npc_id in hold.npcs:
            self._holds[npc_id].remove(hold)
            if not self._holds[npc_id]:
                del self._holds[npc_id]
        hold.released.set()


def _oust(hold: Hold, why: str) -> None:
    if not hold.ousted_by:
        hold.ousted_by = TownsfolkError(ErrorCode.CANCELLED, why)
        hold.task.cancel()
