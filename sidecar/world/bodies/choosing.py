"""What an NPC does when the game leaves it to choose: the rules list what makes sense, and the model picks."""

import contextlib
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from bridge_protocol.errors import TownsfolkError
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.persona_prompt import describe_persona, lines
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.stage import Stage, Unavailable
from sidecar.dialogue.tools.judge import Judge
from sidecar.inference.engine import EngineError, Message
from sidecar.inference.prompting import build_prompt
from sidecar.world.bodies.attention import NOTABLE, WorldEvent
from sidecar.world.bodies.deeds import TOOLS, in_a_phrase
from sidecar.world.bodies.naming import named_in
from sidecar.world.bodies.orders import read_order
from sidecar.world.bodies.phrasebook import phrasebook
from sidecar.world.bodies.sights import AT_HAND, describe_event, describe_thing
from sidecar.world.bodies.space import PLAYER, Sighting

_MAX_OPTIONS = 8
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
    pressing = [each for each in _pressing(situation) if _makes_sense(each, situation)]
    idle = [each for each in _idle(situation) if _makes_sense(each, situation)]
    # A small model left to pick from everything wanders off, so it weighs what bears on the moment if anything does.
    options = [*(pressing or idle)[: _MAX_OPTIONS - 1], Option()]
    if len(options) > 1 and (situation.npc.goal or situation.events):
        with contextlib.suppress(Unavailable, EngineError, TownsfolkError):
            if picked := await _picked_by_model(stage, situation, options, seed):
                return picked
    return pressing[0] if pressing else Option()


def _ordered_by_goal(situation: Situation) -> Option | None:
    """A goal such as "Open the gate" leaves nothing to weigh."""
    npc, known = situation.npc, situation.known
    decision = read_order(npc, npc.goal, [TOOLS[name] for name in situation.acts], lambda: known)
    if not (decision and decision.tool):
        return None
    target = next((each for each in known if each.id == decision.arguments.get("target")), None)
    return Option(decision.tool.name, decision.arguments, target)


def _pressing(situation: Situation) -> Iterator[Option]:
    """The rules' favourite first: a notable event, then the goal, then any other event."""
    events = sorted(situation.events, key=lambda event: -event.importance)
    for event in (each for each in events if each.importance >= NOTABLE):
        yield from _reactions(event, situation.known)
    goal = situation.npc.goal
    for alike in named_in(goal, situation.known):
        yield Option("walk_to", {"target": alike[0].id}, alike[0])
    for event in (each for each in events if each.importance < NOTABLE):
        yield from _reactions(event, situation.known)


def _reactions(event: WorldEvent, known: list[Sighting]) -> Iterator[Option]:
    for source in (each for each in known if each.id == event.source):
        yield Option("rotate", {"target": source.id}, source)
        yield Option("walk_to", {"target": source.id}, source)
    yield Option("say", {"about": event.text})


def _idle(situation: Situation) -> Iterator[Option]:
    for thing in situation.known:
        yield Option("walk_to", {"target": thing.id}, thing)
        yield from (Option("interact", {"target": thing.id, "interaction": each}, thing) for each in thing.interactions)


def _makes_sense(option: Option, situation: Situation) -> bool:
    distance = option.target and option.target.distance
    is_there = option.name == "walk_to" and isinstance(distance, float) and distance <= AT_HAND * situation.radius
    is_repeat = (option.name, option.arguments) == (situation.last.name, situation.last.arguments)
    return option.name in situation.acts and not is_there and not is_repeat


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
