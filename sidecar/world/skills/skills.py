"""The game's skills, as flows, NPCs and events use them."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec.structs import asdict

from sidecar.content import Problem
from sidecar.content.schema import Tool
from sidecar.content.skills import SkillCode
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.tools.calls import Call, Outcome
from sidecar.dialogue.tools.providers import Provided, Provider
from sidecar.memory.log import ToolCall
from sidecar.world.bus import Bus, Happening, Listener, event_name
from sidecar.world.floor import Floor
from sidecar.world.skills.effects import Effects
from sidecar.world.skills.process import STARTS_AT_ONCE, Fault
from sidecar.world.skills.reports import checked_slots, read_report, view_of
from sidecar.world.skills.runner import Runner

log = logging.getLogger(__name__)

MAX_IDLE_PROCESSES = 16


class Skills(Provider):
    def __init__(self, floor: Floor, bus: Bus) -> None:
        self._floor, self._bus, self._stage = floor, bus, floor.stage
        self._runners: dict[str, Runner] = {}
        self._reactions: set[asyncio.Task[None]] = set()
        self._starts = asyncio.Semaphore(STARTS_AT_ONCE)
        self._last_reported: Problem | None = None
        self._finishing = ""
        self._confiding: set[str] = set()  # NPCs whose latest turn had a secret in it
        floor.on_turn.append(self._note_turn)
        self._stage.toolbox.providers.append(self)
        self._listeners = [self._take_up(skill) for skill in self._stage.cast.content.skills.values()]

    @property
    def is_busy(self) -> bool:
        return bool(self._reactions) or any(runner.is_busy for runner in self._runners.values())

    def tool(self, skill_id: str) -> Tool | None:
        """For a turn's `call`, whether or not the NPC offers the skill."""
        runner = self._runners.get(skill_id)
        return Provided(**asdict(runner.skill.tool), provider=self) if runner else None

    def confide(self, npc_id: str) -> None:
        """What a skill has anyone remember in the rest of this NPC's turn is a secret."""
        self._confiding.add(npc_id)

    def tools_for(self, npc: Npc) -> Iterable[Tool]:
        return [self._runners[name].skill.tool for name in npc.persona.skills if name in self._runners]

    def declared(self) -> Iterable[Tool]:
        return [runner.skill.tool for runner in self._runners.values()]

    async def carry_out(self, call: Call) -> Outcome:
        name, npc_id = call.tool.name, call.npc.id
        data: dict[str, Any] = {"slots": call.arguments}
        outcome, secret = None, npc_id in self._confiding
        if runner := self._runners.get(name):
            try:
                slots = checked_slots(runner.skill, call.tool.parameters, call.arguments)
                outcome = await self._run(runner, npc_id, slots, secret, call=call)
            except Fault as fault:
                self._report(fault)
                data["error"] = str(fault)
        # What went wrong is for the developer, so the NPC is given no result to tell the player.
        outcome = outcome or self._finish(call, False, None)
        data["result"] = outcome.result
        self._bus.publish(event_name("skill", name, "done" if outcome.ok else "failed"), data, npc_id, secret)
        return outcome

    def take_answer(self, record: ToolCall) -> bool:
        """A skill says for itself what is worth remembering."""
        return record.call == self._finishing

    def content_changed(self) -> None:
        skills = self._stage.cast.content.skills
        before = {name: runner.latest.digest for name, runner in self._runners.items()}
        for name, runner in list(self._runners.items()):
            skill = skills.get(name)
            if skill and skill.digest == before[name]:
                continue
            # No earlier version of a mod's skill stands in, since the game may have ceased to allow it.
            if skill and not (skill.from_mod or runner.skill.from_mod):
                runner.latest = skill
            else:
                self._runners.pop(name).retire()
        for listener in self._listeners:
            self._bus.forget(listener)
        self._listeners = [self._take_up(skill) for skill in skills.values()]
        for name, skill in skills.items():
            if skill.digest != before.get(name):
                self._floor.in_background(self._try_edit(self._runners[name]))

    def halt(self) -> None:
        """With the processes go their globals, so no skill remembers play that has been undone."""
        for runner in self._runners.values():
            runner.stop()

    def close(self) -> None:
        for runner in self._runners.values():
            runner.retire()

    def _note_turn(self, npc: Npc, plan: Plan) -> None:
        self._confiding.discard(npc.id)
        if self._runners and plan.is_confidential:
            self.confide(npc.id)

    def _take_up(self, skill: SkillCode) -> Listener:
        runner = self._runners.get(skill.id) or Runner(skill, self._stage.cast, self._report, self._starts)
        self._runners[skill.id] = runner
        listener = partial(self._heard, runner)
        for pattern in skill.spec.events:
            self._bus.subscribe(pattern, listener, f"skill:{skill.id}")
        return listener

    async def _try_edit(self, runner: Runner) -> None:
        """Loads it now, so that its author hears of a fault on saving."""
        self._last_reported = None
        try:
            async with runner.ready():
                self._spare_memory()
        except Fault as fault:
            self._report(fault)

    def _heard(self, runner: Runner, event: Happening) -> None:
        task = self._floor.in_background(self._react(runner, event))
        self._reactions.add(task)
        task.add_done_callback(self._reactions.discard)

    async def _react(self, runner: Runner, event: Happening) -> None:
        try:
            await self._run(runner, event.npc, {}, event.secret, event=event)
        except Fault as fault:
            self._bus.backlog.settle(event.reaction)
            self._report(fault)

    async def _run(
        self,
        runner: Runner,
        npc_id: str | None,
        slots: Mapping[str, Any],
        secret: bool,
        call: Call | None = None,
        event: Happening | None = None,
    ) -> Outcome | None:
        """A load cancels this, so a result from before one is never seen."""
        store = self._stage.store
        async with runner.ready() as process:
            self._spare_memory()
            skill, state = process.skill, store.state
            play = {"facts": state.facts(), "time": state.time(), "player": state.player()}
            npc = self._stage.cast.find(npc_id) if npc_id else None
            view = view_of(npc, play | {"state": state.skill_state(skill.id) or {}}, slots, event)
            report = read_report(skill, await process.ask(view, skill.spec.timeout))
            effects = Effects(self._floor, self._bus, skill, report, npc_id, secret)
            with store.transaction():
                self._bus.backlog.settle(event.reaction if event else None)
                effects.record()
                outcome = self._finish(call, report.ok, report.result, effects.take_line(call.npc.id)) if call else None
            effects.speak()
            return outcome

    def _finish(self, call: Call, ok: bool, result: Any, line: str = "") -> Outcome:
        self._finishing = call.id
        return replace(call.finish(ok, result), line=line, earns_affinity=False)

    def _spare_memory(self) -> None:
        idle = sorted((runner for runner in self._runners.values() if runner.is_idle), key=lambda each: each.last_used)
        for runner in idle[:-MAX_IDLE_PROCESSES]:
            runner.stop()

    def _report(self, fault: Fault) -> None:
        """Once, if the same fault comes again and again."""
        if fault.problem != self._last_reported:
            self._last_reported = fault.problem
            log.warning("%s", fault.problem)
            self._floor.push({"type": "content_error", **fault.problem.described()})
