"""The steps that a game would take by itself, for a `chat` that has no game around it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from bridge_protocol.requests import PLAYER, Act
from sidecar.content import Snapshot
from sidecar.content.flows.schema import Flow, State
from sidecar.content.text import PLACEHOLDER
from sidecar.qa.scenery import Scenery
from sidecar.qa.schema import ACTS, ActResult, Body, Placement, Step

Ending = Literal["arrive", "fail", "wait"]

_APART = 30  # further than a body notices, or is heard
_MOST_ACTS = 8  # in a row, since an NPC on patrol never stops


def flows_of(persona: str, content: Snapshot) -> dict[str, Flow]:
    return {name: flow for name, flow in content.flows.items() if not flow.personas or persona in flow.personas}


def setting_for(npc: str, persona: str, content: Snapshot, scenery: Scenery) -> Iterator[Step]:
    """A body that can do what the NPC's flows ask of it, and whatever they send it to. The player stands by."""
    flows = flows_of(persona, content).values()
    calls = [(flow, state) for flow in flows for state in flow.states.values() if state.call in ACTS]
    if calls:
        yield from body_for(npc, [act for act in ACTS if any(state.call == act for _, state in calls)], scenery)
    targets: dict[str, list[str]] = {}
    for flow, state in calls:
        for target in _values_of("target", flow, state):
            targets.setdefault(target, []).extend(_values_of("interaction", flow, state))
    yield from placing(targets, content, scenery)
    if scenery.positions.get(PLAYER) != scenery.positions.get(npc):
        yield Step(place={PLAYER: Placement(position=npc) if npc in scenery.positions else None})


def body_for(npc: str, acts: Iterable[Act], scenery: Scenery) -> Iterator[Step]:
    had = scenery.bodies.get(npc, {}).get("acts", ())
    if (wanted := tuple(dict.fromkeys([*had, *acts]))) != tuple(had):
        position = None if npc in scenery.positions else (0, _APART * len(scenery.positions))
        yield Step(body=Body(position=position, acts=wanted, greets=False))


def placing(targets: Mapping[str, list[str]], content: Snapshot, scenery: Scenery) -> Iterator[Step]:
    """`targets` are ids, each with what can be done to it."""
    placements: dict[str, Placement | None] = {}
    for name in (name for name in targets if name != PLAYER and name not in scenery.positions):
        position = (_APART * (len(scenery.positions) + len(placements) + 1), 0)
        thing = Placement(position=position, kind="place", interactions=tuple(targets[name]) or None)
        placements[name] = Placement(position=position) if name in content.personas else thing
    if placements:
        yield Step(place=placements)


def endings(ending: Ending, scenery: Scenery) -> Iterator[tuple[str, Step]]:
    """Each act ends at once, and the player keeps up with whoever they stood by."""
    for _ in range(0 if ending == "wait" else _MOST_ACTS):
        if not (act := next((it for it in reversed(scenery.acts) if it["name"] != "follow"), None)):
            return
        npc = act["npc"]
        if ending == "fail":
            yield f"{npc}'s {act['name']} fails", Step(act_result=ActResult(ok=False, reason="blocked"), npc=npc)
            continue
        if act["name"] == "walk_to" and scenery.positions.get(PLAYER) == scenery.positions.get(npc):
            yield "", Step(place={PLAYER: Placement(position=act["arguments"]["target"])})
        yield f"{npc}'s {act['name']} is done", Step(arrive=True, npc=npc)


def _values_of(argument: str, flow: Flow, state: State) -> list[str]:
    written = str(state.arguments.get(argument, f"{{slots.{argument}}}"))
    if not (found := PLACEHOLDER.search(written)):
        return [written]
    slot = flow.slots.get(found["path"]) if found["source"] == "slots" else None
    return [value.key for value in slot.values] if slot else []
