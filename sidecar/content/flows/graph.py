"""A flow as states and the edges between them, and what is wrong with that shape."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise

from sidecar.content.flows.schema import Flow, State, Transition
from sidecar.content.problems import Finding, quoted

# Stands for every state that is not an end, so that the flow's own `on` is followed once and not once a state.
_ANYWHERE = "\0"
_CYCLES_JUDGED = 100
_NAME = re.compile(r"(?:facts|slots|event|result)\.[\w.\-]+|\b(?:affinity|trust|level|mood|goal|time|result)\b")

Links = Mapping[str, Iterable[str]]


def shape_findings(flow: Flow) -> Iterator[Finding]:
    forward = {name: {each.to for each in state.edges} for name, state in flow.states.items()}
    for name, state in flow.states.items():
        forward[name] |= set() if state.end else {_ANYWHERE}
    forward[_ANYWHERE] = {each.to for each in flow.on}
    reachable = _reached([flow.start], forward)
    backward = defaultdict(list)
    for name, targets in forward.items():
        for target in targets:
            backward[target].append(name)
    can_end = _reached([name for name, state in flow.states.items() if state.end], backward)
    # Giving up is no way to finish.
    led_on = any(each.to and (len(each.means) != len(each.built_in) or not _gives_up(each)) for each in flow.on)
    dead_ends = {
        name
        for name, state in flow.states.items()
        if not (state.end or led_on or forward[name] - {"", name, _ANYWHERE})
    }
    trapped = reachable - can_end - _reached(dead_ends, backward)
    for name in flow.states:
        where, label = ("states", name), quoted(name)
        if name not in reachable:
            yield where, f"the state {label} is unreachable", "lead to it with `to:` or `next:`, or remove it"
        elif name in dead_ends:
            yield where, f"the state {label} is a dead end", "add `end: true`, `next:`, or a transition with `to:`"
        elif name in trapped:
            yield where, f"the state {label} is a dead end: no way from it reaches an end", "lead to an `end: true`"
    yield from _cycles(flow)


def _gives_up(transition: Transition) -> bool:
    return bool(transition.means) and set(transition.built_in) <= {"cancel", "goodbye"}


def _reached(starts: Iterable[str], links: Links) -> set[str]:
    seen, pending = set(starts), list(starts)
    while pending:
        fresh = set(links.get(pending.pop(), ())) - seen
        seen |= fresh
        pending += fresh
    return seen


def _cycles(flow: Flow) -> Iterator[Finding]:
    unasked = {name: _unasked(state.edges) for name, state in flow.states.items()}
    for _ in range(_CYCLES_JUDGED):
        try:
            TopologicalSorter(unasked).prepare()
            return
        except CycleError as error:
            names: list[str] = error.args[1][::-1]
        taken = [unasked[name][target] for name, target in pairwise(names)]
        cleared = {slot for step in (*taken, *(flow.states[name] for name in names)) for slot in step.clear}
        asks = (at for at, name in enumerate(names) if _waits(flow, flow.states[name], cleared))
        if (at := next(asks, None)) is None and not _exclude_each_other(taken):
            path = " -> ".join(map(quoted, names[:12]))
            hint = "make one of its transitions wait for the player, an event or a timeout"
            yield ("states", names[0]), f"the cycle {path} needs no input, so it can run without end", hint
        del unasked[names[at or 0]][names[(at or 0) + 1]]


def _unasked(transitions: list[Transition]) -> dict[str, Transition]:
    """By target, those that are taken with no word from the player and no event."""
    return {each.to: each for each in reversed(transitions) if each.to and (each.is_automatic or each.outcome)}


def _waits(flow: Flow, state: State, cleared: set[str]) -> bool:
    return any(name in cleared and flow.slots[name].default is None for name in state.needs)


def _exclude_each_other(transitions: list[Transition]) -> bool:
    """`facts.night` one way and `not facts.night` the other is a switch, not a loop."""
    conditions = {each.when: set(_NAME.findall(each.when)) for each in transitions[:50]}
    return any(first & second for first, second in combinations(conditions.values(), 2))
