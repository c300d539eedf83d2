"""Skills outside a running game, for `check`, `bundle` and `skill`."""

import asyncio
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content import Library, Problem, Snapshot
from sidecar.content.problems import did_you_mean, quoted
from sidecar.content.skills import SkillCode
from sidecar.dialogue.npc import Npc
from sidecar.world.bus import Happening
from sidecar.world.skills.process import STARTS_AT_ONCE, Fault, Loaded, SkillProcess
from sidecar.world.skills.reports import Report, checked_slots, read_report, view_of

_Item = TypeVar("_Item")


def loading_problems(content: Snapshot) -> list[Problem]:
    """Imports each skill that may run, which a mod's that the game has not allowed may not."""
    return asyncio.run(_load_all(content))


async def _load_all(content: Snapshot) -> list[Problem]:
    starts = asyncio.Semaphore(STARTS_AT_ONCE)

    async def load(skill: SkillCode) -> list[Problem]:
        async with starts:
            try:
                process = await SkillProcess.start(skill, content.settings)
            except Fault as fault:
                return [fault.problem]
            process.kill()
            return list(_mismatches(skill, process.loaded))

    return [problem for problems in await asyncio.gather(*map(load, content.skills.values())) for problem in problems]


def _mismatches(skill: SkillCode, loaded: Loaded) -> Iterator[Problem]:
    warning, spec = skill.manifest.warning, skill.spec
    if not loaded.methods:
        yield skill.manifest.error((), "the skill's class has neither `execute` nor `on_event`", "add one to skill.py")
    elif spec.events and "on_event" not in loaded.methods:
        yield warning(("events",), "the skill lists `events`, and its class has no `on_event`", "add it to skill.py")
    elif "on_event" in loaded.methods and not spec.events:
        yield warning((), "the skill has `on_event`, and no `events` to call it for", "list them, such as `shop.*`")
    described = spec.parameters["properties"]
    for name in loaded.required_slots:
        if described and name not in described:
            cause = f"skill.py requires the slot {quoted(name)}, which `parameters` does not describe"
            yield warning(("parameters",), cause, did_you_mean(name, described, "add it under `properties`"))


def run_once(
    library: Library,
    skill_id: str,
    persona_id: str | None,
    slots: Mapping[str, Any],
    facts: Mapping[str, Any],
    state: Mapping[str, Any],
    event: str | None,
) -> Report:
    """As at a new game. With `event`, the slots are its data."""
    content = library.snapshot
    if skill_id in library.skill_shelf.ids_found and skill_id not in content.skills:
        causes = [str(problem) for problem in content.problems if skill_id in Path(problem.file).parts]
        raise TownsfolkError(ErrorCode.BAD_CONTENT, "\n".join(causes))
    skill = _named(content.skills, skill_id, "skill")
    npc = None
    offering = [name for name, each in content.personas.items() if skill_id in each.skills]
    # In a game, `execute` always has an NPC.
    if name := persona_id or (not event and next(iter(offering or content.personas), None)):
        persona = _named(content.personas, name, "persona")
        npc = Npc(name, name, persona, content.settings, persona.language or content.settings.language, facts=facts)
    play = {"facts": facts, "time": 0, "player": {"name": "", "description": ""}, "state": state}
    try:
        if event:
            return asyncio.run(_ask(skill, content, view_of(npc, play, {}, Happening(event, slots))))
        return asyncio.run(_ask(skill, content, view_of(npc, play, checked_slots(skill, skill.spec.parameters, slots))))
    except Fault as fault:
        raise TownsfolkError(ErrorCode.BAD_CONTENT, str(fault.problem)) from None


async def _ask(skill: SkillCode, content: Snapshot, view: dict[str, Any]) -> Report:
    process = await SkillProcess.start(skill, content.settings)
    try:
        return read_report(skill, await process.ask(view, skill.spec.timeout))
    finally:
        process.kill()


def _named(known: Mapping[str, _Item], name: str, what: str) -> _Item:
    if name in known:
        return known[name]
    hint = did_you_mean(name, known, f"the game has {', '.join(list(known)[:20]) or 'none'}")
    raise TownsfolkError(ErrorCode.BAD_REQUEST, f"There is no {what} called {quoted(name)}; {hint}")
