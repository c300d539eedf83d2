"""A flow's part in one turn. Each kind of director takes one kind of cause."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.replies import FlowStatus
from sidecar.content.events import matches
from sidecar.content.flows.schema import Flow, Transition
from sidecar.dialogue.guard.offence import decent
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.plan import CallTool, Direction, Plan
from sidecar.world.backlog import Reaction
from sidecar.world.bus import Happening
from sidecar.world.flows import answers, options
from sidecar.world.flows.answers import Answer
from sidecar.world.flows.calling import Calling
from sidecar.world.flows.progress import Progress
from sidecar.world.flows.standing import Standing
from sidecar.world.flows.timers import Timer
from sidecar.world.flows.walk import Walk

if TYPE_CHECKING:
    from sidecar.world.flows.flows import Flows

_SILENT = Direction(silent=True)


class Director:
    """By itself, it goes on with whatever needs no cause: a condition that has come to hold, or a call's outcome."""

    npc: Npc
    plan: Plan  # while it directs
    restarts_clock = False

    def __init__(self, flows: "Flows") -> None:
        self.flows, self.ledger = flows, flows.ledger
        self.walk: Walk | None = None
        self.has_recorded = False
        self.reaction: Reaction | None = None  # to the event that it has acted on, for the next record to settle
        self.is_void = False  # the game stopped the flow during the turn
        self.entry: tuple[str, dict[str, Any]] | None = None  # for the save's log, if the game or a clock is the cause

    async def direct(self, npc: Npc, plan: Plan, call: CallTool) -> Direction:
        self.npc, self.plan, self._call = npc, plan, call
        self.walk = self.ledger.open(npc, plan.seed_in_use)
        if self.walk:
            self.walk.is_confidential = plan.is_confidential
        self.flows.note_director(self)
        try:
            return await self.step()
        finally:
            # Both lead back to this director, and a cycle would leave the whole turn to the garbage collector.
            del self.plan, self._call

    async def step(self) -> Direction:
        return await self.go_on(if_moved=True) if self.walk else _SILENT

    async def go_on(self, if_moved: bool = False, heard: str = "") -> Direction:
        flows, walk, npc_id = self.flows, self.walk, self.npc.id
        assert walk
        await walk.go_on(
            Calling(flows.floor, self.ledger, flows.skills, self._call, self._record, lambda: flows.go_on(npc_id))
        )
        if if_moved and not (walk.moved or walk.ended):
            self.walk = None
        return walk.script.direction(heard)

    def begin(self, flow_id: str, flow: Flow, values: Mapping[str, Any], event: Happening | None = None) -> None:
        plan, replaced = self.plan, self.walk
        progress = Progress(flow_id, flow.start, event=dict(event.data if event else {}), seed=plan.seed_in_use)
        progress.temperature, progress.timeout = plan.temperature, plan.timeout
        self.walk = Walk(self.npc, flow, progress, plan.seed_in_use)
        self.walk.is_confidential = plan.is_confidential
        if event and event.secret:
            self.walk.keep_secret("event")
        if replaced:
            replaced.stop("stopped", reason="replaced")
            self.walk.effects = replaced.effects
        self.walk.begin(values)
        self.walk.ended = self.is_void

    def void(self) -> None:
        self.is_void = True
        if self.walk:
            self.walk.ended = True

    def commit(self) -> FlowStatus | None:
        self.flows.forget_director(self)
        if not self.walk:
            return None
        if not self.walk.progress.calling:
            self.ledger.calls.pop(self.npc.id, None)
        self._record()
        if self.ledger.stage.cast.content.flows.get(self.walk.progress.flow) is not self.walk.flow:
            self.flows.refit()  # it was edited during the turn
        return options.status(self.walk, self.walk.ended)

    def _record(self) -> None:
        walk, store = self.walk, self.ledger.stage.store
        if not walk or self.is_void:
            return
        with store.transaction():
            if self.entry and not self.has_recorded:
                store.log.record_event(*self.entry, self.npc.id)
            self.flows.backlog.settle(self.reaction)
            walk.progress.steps += 1
            self.ledger.record(walk, self.restarts_clock or walk.moved)
        self.has_recorded = True


class Starting(Director):
    def __init__(self, flows: "Flows", flow_id: str, flow: Flow, values: Mapping[str, Any]) -> None:
        super().__init__(flows)
        self._start = flow_id, flow, values
        self.entry = "start_flow", {"flow": flow_id, "slots": dict(values)}

    async def step(self) -> Direction:
        self.begin(*self._start)
        return await self.go_on()


class Listening(Director):
    """The player has said something, which may start a flow, move one on, or be a digression."""

    restarts_clock = True

    async def step(self) -> Direction:
        walk, plan = self.walk, self.plan
        if not walk:
            return await self.go_on() if await self._triggered() else Direction()
        if walk.progress.calling:
            # The line was said before the player knew how the call went, so it is not acted on.
            return await self.go_on(heard=plan.choice or "")
        answer, heard = self._chosen(walk, plan.choice) if plan.choice else (await self._understood(walk), "")
        before = dict(walk.progress.slots)
        if not (answer and answers.act_on(walk, answer)):
            return await self._digression(walk, answer)
        await self.go_on()
        if not (walk.moved or walk.ended or walk.script.asks or answer.leaves):
            changed = [name for name, value in walk.progress.slots.items() if before.get(name) != value]
            walk.script.add(walk.question(whole=walk.shows(*changed) or before.keys() < set(walk.progress.slots)))
        return walk.script.direction(heard)

    async def _digression(self, walk: Walk, answer: Answer) -> Direction:
        await self.go_on()
        way_back = walk.script.authored if walk.moved or walk.ended else "" if answer.leaves else walk.question()
        return Direction(closing=way_back)

    async def _understood(self, walk: Walk) -> Answer:
        line, stage = self.plan.line, self.ledger.stage
        # An offensive line is left to the guard, so none of it is ever taken into a slot.
        if not decent(self.npc, [line]):
            return Answer()
        hearing = self.ledger.hearing(walk.progress.flow, walk.flow)
        answer = answers.by_words(walk, hearing, line)
        if answer or answer.leaves:
            return answer
        await stage.embedder_settled.wait()
        return await answers.by_meaning(walk, hearing, line, stage.meaning)

    def _chosen(self, walk: Walk, choice: str) -> tuple[Answer, str]:
        if option := options.chosen(walk, choice):
            return Answer(option.values or {}, meant=[option.transition] if option.transition else []), option.text
        offered = [*(each.choice for each in options.offered(walk)), *(each.id for each in self.npc.choices)]
        if choice not in offered:
            message = f"`{self.npc.id}` offers no choice `{choice}` now. Offered: {', '.join(offered[:30]) or 'none'}."
            raise TownsfolkError(ErrorCode.BAD_REQUEST, message)
        return Answer(), ""

    async def _triggered(self) -> bool:
        npc, line, stage = self.npc, self.plan.line, self.ledger.stage
        if not line or not decent(npc, [line]):
            return False
        for meaning in (None, stage.meaning):
            if meaning:
                await stage.embedder_settled.wait()
            found = []
            for flow_id, flow in self.flows.spoken_starts(npc.persona_id):
                at = Standing(npc, flow, Progress(flow_id, flow.start))
                if fit := await answers.triggering(at, self.ledger.hearing(flow_id, flow), line, meaning):
                    found.append((fit[0], flow_id, flow, fit[1]))
            if found:
                self.begin(*max(found, key=lambda each: each[0])[1:])
                return True
        return False


class Greeting(Director):
    """The player has come back, and the NPC takes up where they left off."""

    restarts_clock = True

    async def step(self) -> Direction:
        if not (walk := self.walk):
            return Direction()
        direction = await self.go_on()
        return direction if walk.script.parts else Direction(closing="" if walk.ended else walk.question(whole=True))


class Parting(Director):
    async def step(self) -> Direction:
        walk = self.walk
        if walk and not walk.progress.calling and (transition := walk.answers_to("goodbye")):
            walk.take(transition)
            return await self.go_on()
        self.walk = None
        return _SILENT


class Noticing(Director):
    def __init__(self, flows: "Flows", happening: Happening) -> None:
        super().__init__(flows)
        self._happening = happening

    async def step(self) -> Direction:
        happening = self._happening
        if not (walk := self.walk):
            if not (start := self.flows.started_by(happening, self.npc)):
                return _SILENT
            self.reaction = happening.reaction
            self.begin(*start, {}, happening)
            return await self.go_on()
        if walk.progress.calling:
            await self.go_on()
        self.reaction = happening.reaction
        if transition := None if walk.ended else transition_on(happening, walk):
            if happening.secret:
                walk.keep_secret("event")
            walk.take(transition)
        return await self.go_on(if_moved=not transition)


class TimingOut(Director):
    def __init__(self, flows: "Flows", timer: Timer) -> None:
        super().__init__(flows)
        self._timer = timer

    async def step(self) -> Direction:
        walk, seconds = self.walk, self._timer.timeout
        # The player may have spoken while this waited for its turn.
        if not walk or self.ledger.timers.of(self.npc.id) is not self._timer:
            self.walk = None
            return _SILENT
        self.entry = "timeout", {"flow": walk.progress.flow, "state": walk.progress.state}
        walk.progress.waited = seconds
        if transition := next((each for each in walk.ways_out if each.timeout == seconds and walk.permits(each)), None):
            walk.report("timeout", seconds=seconds)
            walk.take(transition)
        return await self.go_on()


def transition_on(happening: Happening, at: Standing) -> Transition | None:
    """If there is one, `event` is this event from then on."""
    before, at.progress.event = at.progress.event, dict(happening.data)
    for transition in at.ways_out:
        if transition.event and matches(transition.event, happening.name) and at.permits(transition):
            return transition
    at.progress.event = before
    return None
