"""The flows that are running: which turns they have a part in, and what wakes them."""

import dataclasses
import logging
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.replies import FlowStatus
from sidecar.content import Scope
from sidecar.content.events import event_name, matches
from sidecar.content.flows.lookup import flow_to_start
from sidecar.content.flows.schema import Flow
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.plan import Plan
from sidecar.world.backlog import Reaction
from sidecar.world.bus import FACTS_CHANGED, Bus, Happening
from sidecar.world.floor import MAX_WAITING, Floor, Hold
from sidecar.world.flows import options
from sidecar.world.flows.director import (
    Director,
    Greeting,
    Listening,
    Noticing,
    Parting,
    Starting,
    TimingOut,
    transition_on,
)
from sidecar.world.flows.ledger import Ledger
from sidecar.world.flows.progress import Progress, decoded
from sidecar.world.flows.standing import Standing
from sidecar.world.flows.timers import Timer
from sidecar.world.flows.watches import Watches
from sidecar.world.skills.skills import Skills

log = logging.getLogger(__name__)

_STATE_CHANGED = "npc.state.changed"


class Flows:
    def __init__(self, floor: Floor, bus: Bus, skills: Skills) -> None:
        self.floor, self.skills, self._bus, self._stage = floor, skills, bus, floor.stage
        self.backlog = bus.backlog
        self.ledger = Ledger(floor.stage, bus, self._timed_out)
        self._directors: dict[str, tuple[Director, Hold | None]] = {}
        self._waiting: Counter[str] = Counter()
        self._rechecking: set[str] = set()
        self._watch()
        self._stage.planners.append(self._planned)
        bus.subscribe("flow.*.timeout", self._hurried)

    def starter(self, npc: Npc, flow_id: str, values: Mapping[str, Any]) -> Director:
        known = {name: value for name, value in values.items() if value is not None}
        return Starting(self, flow_id, flow_to_start(self._stage.cast.content, flow_id, npc.persona_id, known), known)

    def status_of(self, npc_id: str) -> FlowStatus | None:
        walk = self.ledger.open_by_id(npc_id)
        return options.status(walk) if walk else None

    def running(self) -> list[str]:
        """The NPCs that are in a flow."""
        return list(self.ledger.places)

    def stop(self, npc_id: str, reason: str = "stop_flow") -> bool:
        """A turn that is under way goes on speaking, and makes no more calls."""
        director, hold = self._directors.pop(npc_id, (None, None))
        live = director if hold and hold is self.floor.holder_of(npc_id) else None
        walk = self.ledger.open_by_id(npc_id)
        was_running = bool(walk or (live and live.walk))
        if live:
            live.void()
        if walk:
            walk.stop("stopped", reason=reason)
            self.ledger.record(walk, restart_clock=False)
        self._stage.store.state.set_flow(npc_id, None)
        self.ledger.forget(npc_id)
        return was_running

    def player_left(self, npc_id: str) -> None:
        if (walk := self.ledger.open_by_id(npc_id)) and walk.answers_to("goodbye"):
            self._step(npc_id, partial(Parting, self))

    def npc_left(self, npc_id: str) -> None:
        if place := self.ledger.places.get(npc_id):
            self._report(npc_id, place, "stopped", reason="despawn")
        self.stop(npc_id)

    def carry_on(self) -> None:
        for npc_id, progress in self.ledger.take_up().items():
            self._recheck(npc_id)  # a fact may have changed just before the save
            # After a restart the game has yet to connect, and may still answer the call.
            if progress.calling and (npc := self._stage.cast.find(npc_id)):
                self.ledger.timers.arm(npc_id, 0, npc.persona.generation.tool_timeout)

    def report_resumed(self) -> None:
        if self.ledger.places:
            self._stage.store.log.record_event("resumed", {})
        for npc_id, place in self.ledger.places.items():
            self._report(npc_id, place, "resumed")

    def content_changed(self) -> None:
        self._watch()
        self.refit()

    def refit(self) -> None:
        before = dict(self.ledger.places)
        running = self.ledger.take_up()
        for npc_id, place in before.items():
            if npc_id not in running:
                self._report(npc_id, place, "suspended")
            elif place != self.ledger.places[npc_id]:
                self._report(npc_id, self.ledger.places[npc_id], "entered")
        for npc_id in running:
            self._recheck(npc_id)

    def set_paused(self, paused: bool) -> None:
        self.ledger.timers.set_paused(paused)

    def halt(self) -> None:
        self.ledger.halt()
        self._directors.clear()
        self._waiting.clear()
        self._rechecking.clear()

    # For directors.

    def note_director(self, director: Director) -> None:
        self._directors[director.npc.id] = director, self.floor.holder_of(director.npc.id)
        self._rechecking.discard(director.npc.id)

    def forget_director(self, director: Director) -> None:
        self._directors.pop(director.npc.id, None)

    def spoken_starts(self, persona_id: str) -> list[tuple[str, Flow]]:
        return self._watches.spoken_starts(persona_id)

    def started_by(self, happening: Happening, npc: Npc) -> tuple[str, Flow] | None:
        for flow_id, flow, trigger in self._watches.starts_on(happening.name):
            at = Standing(npc, flow, Progress(flow_id, flow.start, event=dict(happening.data)))
            if flow.suits(npc.persona_id) and at.holds(trigger.when):
                return flow_id, flow
        return None

    def go_on(self, npc_id: str) -> None:
        self._step(npc_id, partial(Director, self))

    def _planned(self, npc: Npc, plan: Plan) -> Plan:
        if plan.director or not plan.direction.is_free:
            return plan
        is_running = npc.id in self.ledger.places
        if plan.kind == "say" and (is_running or (plan.line and self.spoken_starts(npc.persona_id))):
            return replace(plan, director=Listening(self))
        return replace(plan, director=Greeting(self)) if plan.kind == "greet" and is_running else plan

    def _watch(self) -> None:
        self._watches = Watches(self._stage.cast.content.flows)
        self._bus.forget(self._heard)
        self._bus.forget(self._changed)
        for pattern in self._watches.patterns:
            self._bus.subscribe(pattern, self._heard, "flows")
        for name in (FACTS_CHANGED, _STATE_CHANGED) if self._watches.conditional else ():
            self._bus.subscribe(name, self._changed)

    def _concerned(self, happening: Happening, everyone: Callable[[], Iterable[str]]) -> list[str]:
        npc = happening.npc and self._stage.cast.find(happening.npc)
        return [npc.id] if npc else [] if happening.npc else list(everyone())

    def _is_moving(self, npc_id: str) -> bool:
        """Whether a turn that is under way or waiting may leave its flow elsewhere than the save has it."""
        hold = self.floor.holder_of(npc_id)
        return npc_id in self._waiting or npc_id in self.ledger.calls or bool(hold and not hold.in_passing)

    def _heard(self, happening: Happening) -> None:
        places, watches = self.ledger.places, self._watches
        may_start = bool(watches.starts_on(happening.name))
        listening = watches.listening_to(happening.name)
        flow_ids = {flow_id for flow_id, _ in listening}
        everyone = self._stage.cast.ids if may_start else lambda: {*places, *self._directors}
        woken = []
        for npc_id in self._concerned(happening, everyone):
            if self._is_moving(npc_id):
                wakes = may_start or self._flow_of(npc_id) in flow_ids
            elif npc_id in places:
                walk = self.ledger.open_by_id(npc_id) if places[npc_id] in listening else None
                wakes = bool(walk and (walk.progress.calling or transition_on(happening, walk)))
            else:
                wakes = bool(may_start and (npc := self._stage.cast.find(npc_id)) and self.started_by(happening, npc))
            if wakes:
                woken.append(npc_id)
        assert happening.reaction
        for npc_id, share in zip(woken, self.backlog.share_out(happening.reaction, woken), strict=True):
            self._step(npc_id, partial(Noticing, self, dataclasses.replace(happening, reaction=share)), share)

    def _flow_of(self, npc_id: str) -> str:
        director, _ = self._directors.get(npc_id, (None, None))
        return director.walk.progress.flow if director and director.walk else self.ledger.places.get(npc_id, ("",))[0]

    def _changed(self, happening: Happening) -> None:
        """A game may set its clock every frame, so only states whose conditions name what changed are looked at."""
        places, state = self.ledger.places, self._stage.store.state
        changed = happening.data if happening.name == FACTS_CHANGED else None
        affected = self._watches.affected_by(changed, Scope(facts=state.facts(), time=state.time()))
        flow_ids = {flow_id for flow_id, _ in affected}
        for npc_id in self._concerned(happening, lambda: {*places, *self._directors}) if affected else ():
            if npc_id in self._directors and self._is_moving(npc_id):
                if self._flow_of(npc_id) in flow_ids and npc_id not in self._rechecking:
                    self._rechecking.add(npc_id)
                    self.go_on(npc_id)
            elif places.get(npc_id) in affected:
                self._recheck(npc_id)

    def _recheck(self, npc_id: str) -> None:
        walk = None if npc_id in self._rechecking else self.ledger.open_by_id(npc_id)
        if walk and walk.can_go_on:
            self._rechecking.add(npc_id)
            self.go_on(npc_id)

    def _timed_out(self, timer: Timer) -> None:
        self._step(timer.npc, partial(TimingOut, self, timer) if timer.timeout else partial(Director, self))

    def _hurried(self, happening: Happening) -> None:
        """A game or a test that publishes a flow's `timeout` itself makes the wait end now."""
        places = self.ledger.places
        for npc_id in () if "seconds" in happening.data else self._concerned(happening, places.keys):
            timer = self.ledger.timers.of(npc_id)
            if (
                timer
                and not timer.has_rung
                and matches(event_name("flow", places[npc_id][0], "timeout"), happening.name)
            ):
                self.ledger.timers.ring(timer)

    def _step(self, npc_id: str, director: Callable[[], Director], reaction: Reaction | None = None) -> None:
        """A step that no request brought. Its calls and its line are pushed to the game."""
        if self._waiting[npc_id] >= MAX_WAITING:
            log.warning("%s has %d steps of a flow waiting, so one more is dropped", npc_id, MAX_WAITING)
            self.backlog.settle(reaction)
            return
        self._waiting[npc_id] += 1
        self.floor.in_background(self._insist(npc_id, director, reaction))

    async def _insist(self, npc_id: str, new_director: Callable[[], Director], reaction: Reaction | None) -> None:
        """`end` cancels an NPC's turns, but an arrival or a timeout has happened all the same."""
        try:
            while self._stage.cast.find(npc_id):
                director = new_director()
                try:
                    await self.floor.speak_unasked(npc_id, self._unasked(npc_id, director), "flow")
                    break
                except TownsfolkError as error:
                    if error.code != ErrorCode.CANCELLED or director.has_recorded or director.is_void:
                        if error.code != ErrorCode.LOAD_REQUIRED:
                            self.backlog.settle(reaction)
                        raise
            self.backlog.settle(reaction)  # if nothing came of it
        finally:
            self._waiting[npc_id] -= 1
            if self._waiting[npc_id] <= 0:
                del self._waiting[npc_id]
                self._rechecking.discard(npc_id)

    def _unasked(self, npc_id: str, director: Director) -> Plan:
        plan = Plan("flow", director=director)
        if not (at := decoded(self._stage.store.state.flow(npc_id))):
            return plan
        return replace(plan, seed=(at.seed + at.steps) % 2**31, temperature=at.temperature, timeout=at.timeout)

    def _report(self, npc_id: str, place: tuple[str, str], action: str, **detail: str) -> None:
        saved = decoded(self._stage.store.state.flow(npc_id))
        data = {"flow": place[0], "state": place[1], "slots": saved.slots if saved else {}, **detail}
        self._bus.publish(event_name("flow", place[0], action), data, npc_id, bool(saved and saved.confided))
