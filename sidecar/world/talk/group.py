"""The player speaking to several NPCs at once."""

import re
from collections.abc import Sequence
from typing import Any

from bridge_protocol.requests import PLAYER
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.plan import Plan
from sidecar.memory.words import fold
from sidecar.world.floor import Floor
from sidecar.world.talk.company import Company, Send
from sidecar.world.talk.earshot import Earshot
from sidecar.world.talk.secrets import Secrets

_EVERYONE = re.compile(r"\b(?:every(?:one|body)|all of you|you all|both|you two|each of you)\b|大家|你们|各位")
_BEFORE_A_CALL = r"(?:^|[,.!?;。、]\s*|\b(?:and|hey|hi|hello|you|morning|thanks) |和)"
_AFTER_A_CALL = r"\s*(?:$|[,.!?:。、]|and\b|[和你您])"
_OWN_TURN = 0.05  # what the NPC that has spoken least gains in likeness, so that small talk goes round


async def address(
    floor: Floor, secrets: Secrets, npc_ids: Sequence[str], plan: Plan, replies: int, send: Send
) -> dict[str, Any]:
    company, memories = Company(floor, npc_ids, plan, send), floor.stage.store.memories
    opens = {"op": "address", "npcs": company.ids, "replies": replies, "private": plan.private}
    async with floor.holding(company.ids, "say"):
        answering = (await _who_answers(floor, company.members, plan.line))[:replies]
        knowing = {npc.id for npc in answering}
        earshots: list[Earshot] = []
        try:
            for npc in answering:
                earshots.append(Earshot(memories, secrets, knowing=tuple(knowing)))
                reply = await company.speak(npc, opens, audience=earshots[-1])
                knowing.update(reply.heard_by)
                # A line that the guard turned away is answered once, and an order is carried out once.
                if not earshots[-1].turn or earshots[-1].turn.called:
                    break
        finally:
            heard = sum(earshot.turn is not None for earshot in earshots)
            if heard and (silent := answering[max(heard, len(company.lines)) :]):
                memories.remember([npc.id for npc in silent], plan.line, speaker=PLAYER, secret=plan.private)
    return {"lines": company.lines}


async def _who_answers(floor: Floor, members: Sequence[Npc], line: str) -> list[Npc]:
    """Those whom the line calls by name. If it calls nobody, those whose business it is come first."""
    said = fold(line)
    called = sorted((at, index) for index, npc in enumerate(members) if (at := _called_at(npc, said)) is not None)
    first = [members[index] for _, index in called]
    if first and not _EVERYONE.search(said):
        return first
    rest = [npc for npc in members if npc not in first]
    await floor.stage.embedder_settled.wait()
    fewest = min(npc.feelings.turns for npc in members)
    fitness = {}
    for npc in rest:
        subjects = npc.texts([npc.persona.title, npc.persona.background, *npc.persona.knowledge_scope])
        likeness = await floor.stage.meaning.similarities(line, subjects)
        fitness[npc.id] = float(likeness.max(initial=0)) + _OWN_TURN * (npc.feelings.turns == fewest)
    return [*first, *sorted(rest, key=lambda npc: -fitness[npc.id])]


def _called_at(npc: Npc, said: str) -> int | None:
    """Where a name is used to call somebody. "Is Chen any good?" only speaks of him."""
    names = {fold(npc.name), *(fold(part) for part in npc.name.split() if part.istitle() and len(part) > 2)}
    name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    found = re.search(f"{_BEFORE_A_CALL}({name}){_AFTER_A_CALL}", said)
    return found.start(1) if found else None
