"""Keeps each NPC's progress in the save, and its timer in step with it."""

import asyncio
from collections.abc import Callable

import msgspec

from sidecar.content.flows.schema import Flow
from sidecar.dialogue import feelings
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.stage import Stage
from sidecar.dialogue.tools.calls import Outcome
from sidecar.world.bus import FACTS_CHANGED, Bus
from sidecar.world.flows.hearing import Hearing
from sidecar.world.flows.progress import Progress, decoded
from sidecar.world.flows.timers import Timer, Timers
from sidecar.world.flows.walk import Effects, Walk


class Ledger:
    def __init__(self, stage: Stage, bus: Bus, on_timeout: Callable[[Timer], None]) -> None:
        self.stage, self._bus = stage, bus
        self.timers = Timers(on_timeout)
        # By NPC: its flow and state, so that an event costs no read of the save for those that it does not concern.
        self.places: dict[str, tuple[str, str]] = {}
        # By NPC: a call that may outlast the turn which made it.
        self.calls: dict[str, asyncio.Task[Outcome]] = {}
        self._hearings: dict[str, Hearing] = {}

    def open(self, npc: Npc, seed: int = 0) -> Walk | None:
        """None while its flow is gone from the content. The progress waits in the save, should it come back."""
        found = self._fitted(self.stage.store.state.flow(npc.id))
        return found and Walk(npc, *found, seed)

    def open_by_id(self, npc_id: str) -> Walk | None:
        npc = self.stage.cast.find(npc_id) if npc_id in self.places else None
        return self.open(npc) if npc else None

    def hearing(self, flow_id: str, flow: Flow) -> Hearing:
        if flow_id not in self._hearings or self._hearings[flow_id].flow is not flow:
            self._hearings[flow_id] = Hearing(flow)
        return self._hearings[flow_id]

    def record(self, walk: Walk, restart_clock: bool) -> None:
        """Runs inside a transaction. None of it is logged as the game's doing, since a replay takes the step again."""
        npc_id, progress = walk.npc.id, walk.progress
        if walk.ended:
            self.stage.store.state.set_flow(npc_id, None)
            self.forget(npc_id)
        else:
            if not progress.calling:
                progress.rest()
            if restart_clock:
                progress.waited = 0
            self.stage.store.state.set_flow(npc_id, msgspec.to_builtins(progress))
            self.places[npc_id] = progress.flow, progress.state
            self._set_timer(npc_id, walk.flow, progress, restart_clock)
        effects, walk.effects = walk.effects, Effects()
        self._carry_out(npc_id, effects, walk.holds_secret)

    def take_up(self) -> dict[str, Progress]:
        """Reads the save afresh. Returns the progress of those who are in a flow."""
        saved = {npc_id: self._fitted(each) for npc_id, each in self.stage.store.state.flows().items()}
        running = {npc_id: found for npc_id, found in saved.items() if found and self.stage.cast.find(npc_id)}
        for npc_id in self.places.keys() - running.keys():
            self.forget(npc_id)
        for npc_id, (flow, progress) in running.items():
            place = progress.flow, progress.state
            self._set_timer(npc_id, flow, progress, restart=self.places.get(npc_id) != place)
            self.places[npc_id] = place
        self._hearings = {name: each for name, each in self._hearings.items() if name in self.stage.cast.content.flows}
        return {npc_id: progress for npc_id, (_, progress) in running.items()}

    def forget(self, npc_id: str) -> None:
        self.places.pop(npc_id, None)
        self.calls.pop(npc_id, None)
        self.timers.drop(npc_id)

    def halt(self) -> None:
        self.places.clear()
        self.calls.clear()
        self.timers.clear()

    def _fitted(self, saved: object) -> tuple[Flow, Progress] | None:
        progress = decoded(saved)
        flow = progress and self.stage.cast.content.flows.get(progress.flow)
        return (flow, progress) if progress and flow and progress.fit_to(flow) else None

    def _set_timer(self, npc_id: str, flow: Flow, progress: Progress, restart: bool) -> None:
        later = [each.timeout for each in flow.ways_out(progress.state) if each.timeout > progress.waited]
        timer = self.timers.of(npc_id)
        if progress.calling:
            if timer and timer.timeout:
                self.timers.drop(npc_id)
        elif not later:
            self.timers.drop(npc_id)
        elif restart or not timer or timer.timeout != min(later):
            self.timers.arm(npc_id, min(later), min(later) - progress.waited)

    def _carry_out(self, npc_id: str, effects: Effects, holds_secret: bool) -> None:
        store, cast = self.stage.store, self.stage.cast
        for memory, secret in effects.memories:
            store.memories.remember([npc_id], memory, secret=secret)
        if effects.affinity and (npc := self.stage.cast.find(npc_id)):
            cast.set_feelings(
                npc_id, feelings.moved(npc.feelings, npc.score, npc.trust, feelings.Effect(effects.affinity))
            )
        if effects.facts and (changed := store.state.set_facts(effects.facts)):
            self._bus.publish(FACTS_CHANGED, changed, secret=holds_secret)
        for name, data in effects.events:
            self._bus.publish(name, data, npc_id, holds_secret)
