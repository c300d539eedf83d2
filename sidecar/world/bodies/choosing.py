"""What an NPC does when the game leaves it to choose: the rules list what makes sense, and the model picks."""

import contextlib
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from bridge_protocol.errors import TownsfolkError
from bridge_protocol.requests import PLAYER
from sidecar.dialogue.meaning import Meaning
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.persona_prompt import describe_persona, lines
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.stage import Stage, Unavailable
from sidecar.dialogue.tools.judge import Judge
from sidecar.inference.engine import EngineError, Message
from sidecar.inference.prompting import build_prompt
from sidecar.world.bodies.attention import NOTABLE, WorldEvent
from sidecar.world.bodies.deeds import TOOLS, TRAVELS, in_a_phrase, is_halt
from sidecar.world.bodies.naming import named_in
from sidecar.world.bodies.orders import read_order
from sidecar.world.bodies.phrasebook import phrasebook
from sidecar.world.bodies.sights import AT_HAND, describe_event, describe_thing
from sidecar.world.bodies.space import Sighting

_MAX_OPTIONS = 6
_MAX_WEIGHED = 32  # the nearest things
_ALIKE = 0.33
_SHARPNESS = 3  # a choice that the model finds half as likely is made an eighth as often


@dataclass(frozen=True)
class Option:
    name: str | None = None  # None is to stay
    arguments: dict[str, Any] = field(default_factory=dict)
    target: Sighting | None = None


@dataclass(frozen=True)
class Situation:
    npc: Npc
    acts: Sequence[str]
    radius: float
    distance: float | None  # from the player
    known: list[Sighting]
    events: list[WorldEvent]  # those that it has not acted on yet
    last: Option  # what it is doing or has just done, which it does not start again


async def choose(stage: Stage, situation: Situation, seed: int) -> Option:
    if ordered := _ordered_by_goal(situation):
        return ordered if _makes_sense(ordered, situation) else Option()
    # A small model left to pick from everything picks at random, so it weighs only what bears on the moment.
    events = sorted(situation.events, key=lambda event: -event.importance)
    ranked = [
        *(each for event in events if event.importance >= NOTABLE for each in _reactions(event, situation.known)),
        *await _towards_goal(stage.meaning, situation),
        *(each for event in events if event.importance < NOTABLE for each in _reactions(event, situation.known)),
    ]
    options = [*[each for each in ranked if _makes_sense(each, situation)][: _MAX_OPTIONS - 1], Option()]
    if len(options) > 1:
        with contextlib.suppress(Unavailable, EngineError, TownsfolkError):
            return await _picked_by_model(stage, situation, options, seed) or options[0]
    return options[0]


def _ordered_by_goal(situation: Situation) -> Option | None:
    """A goal such as "Open the gate" leaves nothing to weigh."""
    npc, known = situation.npc, situation.known
    decision = read_order(npc, npc.goal, [TOOLS[name] for name in situation.acts], lambda: known)
    if not (decision and decision.tool):
        return None
    target = next((each for each in known if each.id == decision.arguments.get("target")), None)
    return Option(decision.tool.name, decision.arguments, target)


async def _towards_goal(meaning: Meaning, situation: Situation) -> list[Option]:
    """Acts on what the goal names, and others that are like it in meaning. The most alike first."""
    npc, known = situation.npc, situation.known
    if not npc.goal:
        return []
    named = [alike[0] for alike in named_in(npc.goal, known)]
    things = [*named, *(each for each in known[:_MAX_WEIGHED] if each not in named and each.id != PLAYER)]
    options = [(option, thing) for thing in things for option in _acts_on(thing) if _makes_sense(option, situation)]
    texts = [f"{_phrase(npc, option)}, {thing.title}".removesuffix(", ") for option, thing in options]
    likeness = await meaning.similarities_so_far(npc.goal, texts)
    scores = [float(each) + (thing in named) for each, (_, thing) in zip(likeness, options, strict=True)]
    return [options[at][0] for at in sorted(range(len(options)), key=lambda at: -scores[at]) if scores[at] >= _ALIKE]


def _reactions(event: WorldEvent, known: list[Sighting]) -> Iterator[Option]:
    for source in (each for each in known if each.id == event.source):
        yield Option("rotate", {"target": source.id}, source)
        yield Option("walk_to", {"target": source.id}, source)
    yield Option("say", {"about": event.text})


def _acts_on(thing: Sighting) -> Iterator[Option]:
    yield Option("walk_to", {"target": thing.id}, thing)
    yield from (Option("interact", {"target": thing.id, "interaction": each}, thing) for each in thing.interactions)


def _makes_sense(option: Option, situation: Situation) -> bool:
    distance = option.target and option.target.distance
    is_there = option.name == "walk_to" and isinstance(distance, float) and distance <= AT_HAND * situation.radius
    is_repeat = (option.name, option.arguments) == (situation.last.name, situation.last.arguments)
    is_still = is_halt(option.name or "", option.arguments) and situation.last.name not in TRAVELS
    return option.name in situation.acts and not (is_there or is_repeat or is_still)


async def _picked_by_model(stage: Stage, situation: Situation, options: list[Option], seed: int) -> Option | None:
    npc, words = situation.npc, phrasebook(situation.npc).choosing
    mind, selection = await stage.mind_for(npc, Plan("bark", distance=situation.distance))
    if not (selection.engine.info.has_model and Judge(mind.model, selection.format).can_read(words["question"])):
        return None
    by_phrase = {_phrase(npc, option): option for option in reversed(options)}
    targets = {each.target.id: each.target for each in options if each.target and each.target.id != PLAYER}
    scene = lines(
        *(describe_thing(npc, thing, situation.radius) for thing in targets.values()),
        *(describe_event(npc, event) for event in situation.events),
        npc.goal and npc.wording.goal.format(goal=npc.goal),
        words["question"].format(options=npc.wording.separator.join(by_phrase)),
    )
    messages = [Message("system", describe_persona(npc, brief=True)), Message("user", scene)]
    prompt = build_prompt(selection.format, messages, reply_start=words["start"])
    answers = [words["answer"].format(deed=phrase) for phrase in by_phrase]
    odds = await mind.model.choose(prompt, answers, background=True, distance=situation.distance or 0)
    return random.Random(seed).choices(list(by_phrase.values()), [each**_SHARPNESS for each in odds])[0]


def _phrase(npc: Npc, option: Option) -> str:
    if not option.name:
        return phrasebook(npc).deeds["halt"]
    return in_a_phrase(npc, option.name, option.arguments, option.target)
