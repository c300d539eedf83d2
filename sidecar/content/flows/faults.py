"""What keeps a flow from loading. The runtime counts on a flow having none of these."""

import re
from collections import Counter
from collections.abc import Iterator

from sidecar.content.flows.schema import Flow, Slot, State, Step, Transition, wordings
from sidecar.content.flows.values import candidates, fitted, wanted
from sidecar.content.problems import Finding, Where, did_you_mean, quoted
from sidecar.content.text import PLACEHOLDER, strings_in

_WAITS_FOR = ("means", "gives", "event", "outcome", "timeout")
_QUOTED = r"""(?:"[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’)"""
# A slot in a condition, with the text or the list that it is compared with. Other quoted text is passed over.
_SLOT_TESTED = re.compile(rf"{_QUOTED}|(?<![\w.])slots\.([\w\-]+)(?: *[=!]= *({_QUOTED})| (?:not )?in *(\[[^\]]*\]))?")


def faults(flow: Flow) -> Iterator[Finding]:
    if not flow.states:
        yield ("states",), "the flow has no states", "add one such as `done: {say: Goodbye., end: true}`"
    for name, slot in flow.slots.items():
        yield from _of_slot(flow, ("slots", name), slot)
    for at, trigger in enumerate(flow.triggers):
        if bool(trigger.means) == bool(trigger.event):
            hint = "for a condition alone, add `event: world.facts.changed`; for both, write two triggers"
            yield ("triggers", at), "a trigger needs either `means` or `event`", hint
        yield from _of_condition(flow, ("triggers", at, "when"), trigger.when)
    for name, count in Counter(tool.name for tool in flow.tools).items():
        if count > 1:
            yield ("tools",), f"two tools are named {quoted(name)}", "rename one of them"
    for where, step in flow.steps():
        yield from _of_step(flow, where, step)
        if isinstance(step, State):
            yield from _of_state(flow, where, step)
        elif isinstance(step, Transition):
            yield from _of_transition(flow, where, step)


def _of_slot(flow: Flow, where: Where, slot: Slot) -> Iterator[Finding]:
    name = quoted(where[-1])
    if not re.fullmatch(r"[\w\-]+", str(where[-1])):
        yield where, f"a condition cannot name the slot {name}", "use letters, digits, `_` and `-` alone"
    if slot.type == "choice" and not slot.values:
        yield where, f"the slot {name} has no `values`", "list them, or give it `type: number`, `yes_no` or `text`"
    if slot.values and slot.type in ("number", "yes_no"):
        yield (*where, "values"), f"a {slot.type} slot takes no `values`", "remove them, or remove `type`"
    if slot.type != "number" and (slot.min is not None or slot.max is not None or slot.decimals):
        yield where, f"the slot {name} has a number's limits", "add `type: number`, or remove them"
    if slot.type == "number" and not (slot.decimals or candidates(slot, 1)):
        yield where, f"no number fits the slot {name}", "widen or swap `min` and `max`"
    for key, count in Counter(value.key for value in slot.values).items():
        if count > 1:
            yield (*where, "values"), f"the slot {name} has the value {quoted(key)} twice", "remove or rename one"
    if slot.default is not None and fitted(slot, slot.default) is None:
        yield (*where, "default"), f"the default of {name} does not fit it", f"write {wanted(slot)}"
    yield from _of_placeholders(flow, (*where, "ask"), slot.ask)


def _of_step(flow: Flow, where: Where, step: Step) -> Iterator[Finding]:
    for field in ("clear", "set", "pick", "needs", "gives"):
        for name in getattr(step, field, ()):
            yield from _unless_slot(flow, (*where, field), name)
    for name, value in step.set.items():
        is_literal = value is not None and not (isinstance(value, str) and PLACEHOLDER.search(value))
        if is_literal and (slot := flow.slots.get(name)) and fitted(slot, value) is None:
            yield (
                (*where, "set", name),
                f"{quoted(value)} does not fit the slot {quoted(name)}",
                f"write {wanted(slot)}",
            )
    for name in step.pick:
        if (slot := flow.slots.get(name)) and not (slot.values or slot.type == "yes_no" or slot.max is not None):
            yield (*where, "pick"), f"the slot {quoted(name)} has nothing to pick from", "give it `values` or a `max`"
    for field in ("set", "say", "improvise", "facts", "remember", "arguments", "again", "option"):
        yield from _of_placeholders(flow, (*where, field), getattr(step, field, ""))
    for name, value in step.facts.items():
        if any(isinstance(each, dict | list) for each in (value if isinstance(value, list) else [value])):
            hint = 'write a number, a text, true, false or a list; a placeholder needs quotes, as in "{slots.item}"'
            yield (*where, "facts", name), f"the fact {quoted(name)} is nested", hint
    yield from _of_condition(flow, (*where, "when"), getattr(step, "when", ""))


def _of_state(flow: Flow, where: Where, state: State) -> Iterator[Finding]:
    name = quoted(where[-1])
    yield from _unless_state(flow, (*where, "next"), state.next)
    if state.call and state.skill:
        yield where, f"the state {name} has both `call` and `skill`", "give each a state of its own"
    if state.arguments and not state.callee:
        yield (*where, "arguments"), f"the state {name} has `arguments`, and calls nothing", "add `call:` or `skill:`"
    for key, value in state.arguments.items():
        if isinstance(value, dict) and list(value.values()) == [None]:
            yield (*where, "arguments", key), f"the argument {quoted(key)} is read as a map", "put it in quotes"
    if state.end and (state.on or state.next or state.needs):
        hint = "remove `end`, or remove its `on`, `next` and `needs`"
        yield (*where, "end"), f"the state {name} ends the flow, and also goes on", hint
    for at, transition in enumerate(state.on):
        if transition.outcome and not state.callee:
            yield (
                (*where, "on", at),
                f"the state {name} calls nothing, so it has no `outcome`",
                "add `call:` or `skill:`",
            )


def _of_transition(flow: Flow, where: Where, transition: Transition) -> Iterator[Finding]:
    yield from _unless_state(flow, (*where, "to"), transition.to)
    if len(kinds := [f"`{field}`" for field in _WAITS_FOR if getattr(transition, field)]) > 1:
        yield where, f"the transition has both {kinds[0]} and {kinds[1]}", "write a transition for each"
    if transition.is_automatic and not transition.to:
        hint = "add `to:`, or what it waits for: `means`, `gives`, `event`, `outcome` or `timeout`"
        yield where, "the transition waits for nothing and leads nowhere, so it would be taken without end", hint
    if {"failed", "unknown"} & set(transition.outcome) and not transition.to:
        yield where, "after a call that did not succeed, the flow has nowhere to go", "add `to:`"
    if any(word.lower() in ("true", "false") for word in wordings(transition.means)):
        yield (*where, "means"), "`means` has `true` or `false`", "write `yes` or `no`, in quotes if a tool rewrites it"


def _of_placeholders(flow: Flow, where: Where, content: object) -> Iterator[Finding]:
    for text in strings_in(content):
        for found in PLACEHOLDER.finditer(text):
            if found["source"] == "slots":
                yield from _unless_slot(flow, where, found["path"])


def _of_condition(flow: Flow, where: Where, when: str) -> Iterator[Finding]:
    """A refusal of `"walnut cake"`, where the id is `walnut_cake`, would never hold."""
    for name, single, listed in _SLOT_TESTED.findall(when):
        if name:
            yield from _unless_slot(flow, where, name)
        if (slot := flow.slots.get(name)) and slot.type == "choice":
            for text in (each[1:-1] for each in re.findall(_QUOTED, single or listed)):
                if text not in slot.by_key:
                    cause = f"the slot {quoted(name)} is never {quoted(text)}"
                    yield where, cause, did_you_mean(text, slot.by_key, f"write {wanted(slot)}")


def _unless_slot(flow: Flow, where: Where, name: str) -> Iterator[Finding]:
    if name not in flow.slots:
        yield where, f"there is no slot {quoted(name)}", did_you_mean(name, flow.slots, "declare it under `slots`")


def _unless_state(flow: Flow, where: Where, name: str) -> Iterator[Finding]:
    if name and name not in flow.states:
        yield where, f"there is no state {quoted(name)}", did_you_mean(name, flow.states, "add it under `states`")
