"""One turn's way through a flow. It changes nothing outside itself: what it does is gathered, to be recorded."""

import logging
import random
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from msgspec import structs

from sidecar.content.events import event_name
from sidecar.content.flows.schema import Flow, Step, Transition, Verdict
from sidecar.content.flows.values import fitted
from sidecar.content.schema import Tool
from sidecar.content.text import show_fact
from sidecar.dialogue import feelings
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.tools.calls import Outcome
from sidecar.world.flows.progress import Progress
from sidecar.world.flows.script import Script
from sidecar.world.flows.standing import Standing, is_question, split_last
from sidecar.world.flows.tables import wording

log = logging.getLogger(__name__)

# In one turn.
MAX_TRANSITIONS = 64
MAX_CALLS = 8
_VERDICTS: dict[bool | None, Verdict] = {True: "ok", False: "failed", None: "unknown"}


@dataclass
class Effects:
    facts: dict[str, Any] = field(default_factory=dict)
    memories: list[tuple[str, bool]] = field(default_factory=list)  # each with whether it is a secret
    affinity: float = 0
    events: list[tuple[str, dict[str, Any]]] = field(default_factory=list)


class Caller(Protocol):
    async def outcome(self, walk: "Walk") -> Outcome:
        """Of the state's call: made now if it is due, and otherwise the one that was made before."""


class Walk(Standing):
    def __init__(self, npc: Npc, flow: Flow, progress: Progress, seed: int) -> None:
        super().__init__(npc, flow, progress)
        self.script, self.effects = Script(), Effects()
        self.ended = False
        self.moved = False  # it has entered a state
        self.is_confidential = False  # the turn is
        self._seed = seed
        self._unsaid = False  # the state has been entered, and its line not yet spoken
        self._transitions = self._calls = 0

    @property
    def holds_secret(self) -> bool:
        return self.is_confidential or bool(self.progress.confided)

    def keep_secret(self, *names: str) -> None:
        self.progress.confided = sorted({*self.progress.confided, *names})

    def begin(self, values: Mapping[str, Any]) -> None:
        for name in self.flow.slots:
            self.emptied(name)
        self.offer(values)
        self.report("started")
        self._enter(self.flow.start)

    def take(self, transition: Transition, given: Collection[str] = ()) -> None:
        """`given` are slots that the same line filled, which an answer such as "no, the tart" does not undo."""
        self._transitions += 1
        self._arrange(transition, given)
        self._perform(transition)
        self._speak(transition)
        if transition.to:
            self._enter(transition.to)

    def offer(self, values: Mapping[str, Any], counted: Mapping[str, str] | None = None) -> bool:
        """Every value comes in by this door. False if one was refused, and then the NPC has said why."""
        if not values:
            return True
        if self.is_confidential:
            self.keep_secret(*(f"slots.{name}" for name in values))
        slots, before = self.progress.slots, dict(self.progress.slots)
        kept = {name: fitted(self.flow.slots[name], value) for name, value in values.items()}
        slots |= {name: values[name] if value is None else value for name, value in kept.items()}
        refused = self.refuse([*values, *(name for name in slots if name not in values)], before)
        for number, thing in (counted or {}).items():
            if thing in refused:
                self._restore(number, before)
        return not refused

    def refuse(self, names: Collection[str], before: Mapping[str, Any] | None = None) -> list[str]:
        """Takes back each value that is not allowed now."""
        refused = []
        for name in names:
            if (value := self.progress.slots.get(name)) is None:
                continue
            refusal, misfit = self.refusal(name, value), fitted(self.flow.slots[name], value) is None
            if refusal:
                self._perform(refusal)
                self._speak(refusal)
            elif misfit:
                self.script.add(self._why_misfit(name, value))
            else:
                continue
            refused.append(name)
            self._restore(name, before or {})
            self.report("refused", slot=name, value=value)
            if refusal:
                self._arrange(refusal, may_refuse=False)
        return refused

    def object_to(self, name: str, value: str) -> None:
        """Says why the value is refused. It was not given, so nothing else comes of it."""
        if refusal := self.refusal(name, value):
            slots, self.progress.slots = self.progress.slots, self.progress.slots | {name: value}
            self.script.action, self.script.emotion = refusal.action, refusal.emotion
            self._speak(refusal)
            self.progress.slots = slots

    async def go_on(self, caller: Caller) -> None:
        """Takes every transition that waits for nothing, and makes the calls on the way."""
        progress = self.progress
        while not self.ended:
            if self._transitions > MAX_TRANSITIONS or (self._calls >= MAX_CALLS and progress.due):
                self.script = Script([(self.npc.fallback_lines[0], "")])
                self._fail(f"more than {MAX_TRANSITIONS} transitions or {MAX_CALLS} calls in one turn")
            elif progress.calling:
                self._take_in(await caller.outcome(self))
            elif interruption := self.interruption():
                self.take(interruption)
            elif self.missing:
                return self._ask_on_entering()
            elif progress.due:
                await self._call(caller)
            elif self.state.end:
                self._say_state()
                self.stop("ended")
            elif transition := self.onward():
                self._say_state(answered=bool(self.state.needs))
                self.take(transition)
            else:
                return self._say_state()
        return None

    @property
    def can_go_on(self) -> bool:
        onward = not self.missing and (self.progress.due or self.state.end or self.onward())
        return not self.progress.calling and bool(onward or self.interruption())

    def interruption(self) -> Transition | None:
        """The flow's own conditions do not wait for a state's needs."""
        others = (each for each in self.flow.on if each.is_automatic and each.to != self.progress.state)
        return None if self.state.end else next((each for each in others if self.permits(each)), None)

    def onward(self) -> Transition | None:
        return next((each for each in self.state.edges if each.is_automatic and self.permits(each)), None)

    def stop(self, how: str, **detail: Any) -> None:
        self.ended = True
        self.report(how, **detail)

    def report(self, action: str, **detail: Any) -> None:
        at = self.progress
        data = {"flow": at.flow, "state": at.state, "slots": dict(at.slots), **detail}
        self.effects.events.append((event_name("flow", at.flow, action), data))

    def _enter(self, name: str) -> None:
        progress, state = self.progress, self.flow.states[name]
        progress.state, progress.due, progress.waited = name, bool(state.callee), 0
        self.moved, self._unsaid = True, not state.callee
        self._arrange(state)
        self.refuse(state.needs)
        self.report("entered")
        if not state.callee:
            self._perform(state)

    async def _call(self, caller: Caller) -> None:
        self._calls += 1
        # The world may have changed since a value was taken. A call of this flow's own may be what changed it.
        spent = self.progress.spent or {}
        if not self.refuse([name for name, value in self.progress.slots.items() if spent.get(name) != value]):
            self._take_in(await caller.outcome(self))
        elif not self.missing:
            self._take_in(Outcome(Tool(name=self.state.callee), {}, False, {"error": "a slot's value is refused"}))

    def _take_in(self, outcome: Outcome) -> None:
        if self.ended:
            return
        progress, verdict = self.progress, _VERDICTS[outcome.ok]
        progress.due, progress.calling, progress.result = False, "", outcome.result
        if self.holds_secret:
            self.keep_secret("result")
        self.moved = True
        self.script.add(outcome.line)
        if outcome.ok:
            self._perform(self.state)
            self._speak(self.state)
        ways = (*self.state.on, *self.flow.on)
        if transition := next((each for each in ways if verdict in each.outcome and self.permits(each)), None):
            self.take(transition)
        elif not outcome.ok:
            self.script.add("" if outcome.line else replace(outcome, result=None).steer(self.npc).fallback)
            self._fail(f"the outcome of `{outcome.tool.name}` is {verdict}, and no transition is for that")

    def _fail(self, reason: str) -> None:
        log.warning("The flow %s failed in %s: %s", self.progress.flow, self.progress.state, reason)
        self.stop("failed", reason=reason)

    def _arrange(self, step: Step, given: Collection[str] = (), may_refuse: bool = True) -> None:
        if copies := [f"slots.{name}" for name, value in step.set.items() if self._names_secret(value)]:
            self.keep_secret(*copies)
        values = {name: self.datum(value) for name, value in step.set.items()}
        for name in (*step.clear, *(name for name, value in values.items() if value in (None, ""))):
            if name not in given:
                self.emptied(name)
        values = {name: value for name, value in values.items() if value not in (None, "")}
        if may_refuse:
            self.offer(values)
        for name, written in () if may_refuse else values.items():
            if (value := fitted(self.flow.slots[name], written)) is not None and not self.refusal(name, value):
                self.progress.slots[name] = value
        for name in step.pick:
            if name not in given and (allowed := list(self.pickable(name))):
                others = [value for value in allowed if value != self.progress.slots.get(name)]
                self.progress.slots[name] = random.Random(self._seed + self._transitions).choice(others or allowed)

    def _perform(self, step: Step) -> None:
        effects, script, npc = self.effects, self.script, self.npc
        script.action, script.emotion = step.action or script.action, step.emotion or script.emotion
        if step.remember and (memory := self.text(step.remember, for_model=True)):
            effects.memories.append((memory, self.is_confidential or self._names_secret(step.remember)))
        if step.facts:
            facts = {name: _as_fact(value) for name, value in self.datum(step.facts).items()}
            effects.facts |= facts
            known = {name: value for name, value in {**npc.facts, **facts}.items() if value is not None}
            self.npc = structs.replace(npc, facts=known)
        if step.affinity:
            effects.affinity += step.affinity
            felt = feelings.moved(npc.feelings, npc.score, npc.trust, feelings.Effect(step.affinity))
            self.npc = structs.replace(self.npc, feelings=felt)
        effects.events += [(name, dict(self.progress.slots)) for name in step.publish]

    def _names_secret(self, written: object) -> bool:
        return any(re.search(rf"\{{\s*{re.escape(name)}\b", str(written)) for name in self.progress.confided)

    def _speak(self, step: Step) -> None:
        self.script.add(self.line(step.say), self.text(step.improvise, for_model=True))

    def _say_state(self, answered: bool = False) -> None:
        """A question that has been answered already is not asked."""
        if self._unsaid and answered and is_question(line := self.line(self.state.say)):
            self.script.add(split_last(line)[0])
        elif self._unsaid:
            self._speak(self.state)
        self._unsaid = False

    def _ask_on_entering(self) -> None:
        if not self.moved:
            return
        is_first, spoken = self.missing == self.state.needs[0], len(self.script.parts)
        if not self.shows(*(name for name in self.state.needs if name not in self.progress.slots)):
            self._say_state(answered=not is_first)
        has_spoken = len(self.script.parts) > spoken
        if not (is_first and has_spoken and (self.script.asks or not self.flow.slots[self.missing].ask)):
            self.script.add(self.asking_for(self.missing))

    def _restore(self, name: str, before: Mapping[str, Any]) -> None:
        if name in before and not self.refusal(name, before[name]):
            self.progress.slots[name] = before[name]
        else:
            self.emptied(name)

    def _why_misfit(self, name: str, value: Any) -> str:
        slot, language = self.flow.slots[name], self.npc.language
        if slot.type != "number" or not isinstance(value, int | float):
            return wording(language, "too_long") if slot.type == "text" else ""
        too_low, too_high = slot.min is not None and value < slot.min, slot.max is not None and value > slot.max
        why = "at_least" if too_low else "at_most" if too_high else "too_long" if value == int(value) else "whole"
        return wording(language, why).format(min=show_fact(slot.min), max=show_fact(slot.max))


def _as_fact(value: Any) -> Any:
    """A tool's result may be nested, and a fact may not."""
    if isinstance(value, list):
        return [show_fact(each) if isinstance(each, list | dict) else each for each in value if each is not None]
    return show_fact(value) if isinstance(value, dict) else value
