"""The few notes on its surroundings that an NPC has in mind for one line."""

import time
from collections.abc import Iterator

from bridge_protocol.requests import PLAYER
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.tools.telling import in_words
from sidecar.memory.words import fold, keywords, stem
from sidecar.world.bodies.acts import Acts
from sidecar.world.bodies.attention import Attention, WorldEvent
from sidecar.world.bodies.deeds import in_a_phrase
from sidecar.world.bodies.grammar import grammar
from sidecar.world.bodies.naming import named_in
from sidecar.world.bodies.phrasebook import called, phrasebook
from sidecar.world.bodies.space import PLACE, Sighting, Space

AT_HAND = 0.3  # of the radius
_EVENTS, _THINGS, _LISTED = 2, 3, 5
_WORTH_TELLING = ("walk_to", "follow", "interact")


def sights(npc: Npc, plan: Plan, space: Space, acts: Acts, attention: Attention) -> tuple[str, ...]:
    """What holds for any line comes first, so that it is computed before the player has typed."""
    now, line = time.monotonic(), fold(plan.line or plan.about)
    events = attention.on_mind(now)
    if line:
        events += _asked_about(line, [each for each in attention.recent(now) if each not in events])
    notes = [*_own_doings(npc, acts, now), *(describe_event(npc, event) for event in events)]
    return tuple(dict.fromkeys([*notes, *(_things_spoken_of(npc, line, space) if line else ())]))


def describe_event(npc: Npc, event: WorldEvent) -> str:
    return phrasebook(npc).sights["event"].format(text=in_words(npc, event.text))


def describe_thing(npc: Npc, thing: Sighting, radius: float) -> str:
    """Without a figure, since the game's unit means nothing to the model and would change with every step."""
    words, distance = phrasebook(npc).sights, thing.distance
    nearness = "far" if distance is None or distance > radius else "near" if distance > AT_HAND * radius else "here"
    name = called(npc, thing)
    place = words["at" if nearness == "here" and thing.kind == PLACE else nearness].format(name=name)
    # A place is known from anywhere, but its state only by sight.
    state = words["state"].format(name=name, state=in_words(npc, thing.state)) if thing.state else ""
    parts = [place if distance is not None else "", state if nearness != "far" else ""]
    return " ".join(part[0].upper() + part[1:] for part in parts if part)


def _own_doings(npc: Npc, acts: Acts, now: float) -> Iterator[str]:
    words, act, ending = phrasebook(npc).sights, acts.under_way(npc.id), acts.last_ended.get(npc.id)
    if act and act.target and act.name in _WORTH_TELLING:
        form, reason = act.name, ""
    elif ending and ending.is_recent(now):
        act, reason = ending.act, ending.reason
        form = ("hindered" if reason else "failed") if not ending.ok else "arrived" if act.name == "walk_to" else "done"
    else:
        return
    if act.target and act.name in _WORTH_TELLING and not (form in ("arrived", "done") and act.target.id == PLAYER):
        deed = in_a_phrase(npc, act.name, act.arguments, act.target)
        yield words[form].format(target=called(npc, act.target), deed=deed, reason=in_words(npc, reason))


def _asked_about(line: str, events: list[WorldEvent]) -> list[WorldEvent]:
    if grammar().asks_what_happened.search(line):
        return sorted(events, key=lambda event: -event.importance)[:1]
    asked = _topics(line)
    shared = {event: len(asked & _topics(event.text)) for event in events}
    return sorted(filter(shared.get, shared), key=lambda event: -shared[event])[:_EVENTS]


def _topics(text: str) -> set[str]:
    return {stem(word) for word in keywords(text) if len(word) > 1}


def _things_spoken_of(npc: Npc, line: str, space: Space) -> Iterator[str]:
    known, radius = space.known_to(npc), space.bodies[npc.id].radius
    named = [thing for alike in named_in(line, known) for thing in alike]
    yield from filter(None, (describe_thing(npc, thing, radius) for thing in named[:_THINGS]))
    if not named and grammar().asks_what_is_near.search(line):
        near = [each for each in known if each.id != PLAYER and each.distance is not None and each.distance <= radius]
        names = list(dict.fromkeys(called(npc, each) for each in near))[:_LISTED]
        yield phrasebook(npc).sights["around" if names else "nothing"].format(names=npc.wording.separator.join(names))
