"""What `check` finds in a flow that loads, and will not do what its designer meant."""

from collections.abc import Iterator, Mapping
from itertools import chain
from operator import attrgetter
from typing import get_args

from bridge_protocol.requests import Act
from sidecar.content.documents import Document
from sidecar.content.events import ANY, matches, pattern_parts
from sidecar.content.flows.graph import shape_findings
from sidecar.content.flows.schema import Flow, State
from sidecar.content.library import Snapshot
from sidecar.content.problems import Finding, Problem, Suggester, Where, quoted
from sidecar.content.schema import Persona, Tool


def review_flow(document: Document, flow: Flow, snapshot: Snapshot) -> Iterator[Problem]:
    names = Suggester()
    cast = [snapshot.personas[name] for name in flow.personas or snapshot.personas if name in snapshot.personas]
    errors = list(shape_findings(flow))
    warnings = [*_cue_findings(flow, cast, names), *_wording_findings(flow), *_waiting_findings(flow)]
    for name in flow.personas:
        if name not in snapshot.personas:
            hint = names.suggest(name, snapshot.personas, "give a persona's id, which is its file's name")
            errors.append((("personas",), f"there is no persona {quoted(name)}", hint))
    skills = {name: skill.tool for name, skill in snapshot.skills.items()}
    calls = any(state.call for state in flow.states.values())
    tools = {tool.name: tool for tool in chain(flow.tools, *(each.tools for each in cast if calls))}
    for name, state in flow.states.items():
        where = ("states", name)
        if tool := skills.get(state.skill) or tools.get(state.call):
            errors += _argument_findings(flow, where, state, tool, names)
        elif state.skill:
            hint = names.suggest(state.skill, skills, "a skill is a folder in skills/")
            errors.append(((*where, "skill"), f"there is no skill {quoted(state.skill)}", hint))
        elif state.call and state.call not in (*get_args(Act), *skills):
            hint = names.suggest(
                state.call, [*tools, *get_args(Act)], "declare it under `tools`, unless the game registers it"
            )
            warnings.append(((*where, "call"), f"there is no tool {quoted(state.call)}", hint))
    yield from (document.error(*finding) for finding in errors)
    yield from (document.warning(*finding) for finding in warnings)


def _argument_findings(flow: Flow, where: Where, state: State, tool: Tool, names: Suggester) -> Iterator[Finding]:
    properties: Mapping[str, Mapping[str, object]] = tool.parameters["properties"]
    for name in state.arguments:
        if name not in properties:
            hint = names.suggest(name, properties, "remove it, or add it to the parameters")
            yield (*where, "arguments", name), f"{quoted(tool.name)} has no parameter {quoted(name)}", hint
    for name in tool.parameters["required"]:
        if name not in state.arguments and name not in flow.slots and "default" not in properties[name]:
            yield where, f"{quoted(tool.name)} requires {quoted(name)}", "add it to `arguments`, or name a slot so"


def _cue_findings(flow: Flow, cast: list[Persona], names: Suggester) -> Iterator[Finding]:
    for field in ("action", "emotion"):
        used = [(where, label) for where, step in flow.steps() if cast and (label := getattr(step, field))]
        known = set().union(*set(map(attrgetter(f"{field}s"), cast))) if used else set()
        for where, label in used:
            if label not in known:
                hint = names.suggest(label, known, f"add it to the persona's `{field}s`")
                yield (*where, field), f"no persona of this flow has the {field} {quoted(label)}", hint


def _wording_findings(flow: Flow) -> Iterator[Finding]:
    for where, step in flow.steps():
        if step.improvise and not step.say:
            yield (*where, "improvise"), "there is no line for when no model speaks", "add `say:`"
    for name, state in flow.states.items():
        # The state's own line asks for the first.
        for slot in state.needs[1 if state.say and not state.callee else 0 :]:
            if not flow.slots[slot].ask and flow.slots[slot].default is None:
                yield ("states", name, "needs"), f"nothing asks for the slot {quoted(slot)}", "add `ask:` to the slot"


def _waiting_findings(flow: Flow) -> Iterator[Finding]:
    """Any act can fail, and a load fails each that is under way."""
    for name, state in flow.states.items():
        for at, awaited in enumerate(state.on):
            domain, act, ending = pattern_parts(awaited.event or ANY)
            if (domain, ending) == ("body", "done") and act != ANY:
                failure, ways = f"body.{act}.failed", flow.ways_out(name)
                if not any(each.timeout or (each.event and matches(each.event, failure)) for each in ways):
                    cause = f"if {quoted(act)} fails, the state {quoted(name)} goes on waiting for it"
                    yield ("states", name, "on", at), cause, f"add a transition with `event: {failure}` or a `timeout`"
