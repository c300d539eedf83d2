"""A briefing for speaking in front of other NPCs."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sidecar.dialogue.gossip_words import talk_wording
from sidecar.dialogue.memory_prompt import describe_memory
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.strange_names import is_among
from sidecar.memory.log import Entry
from sidecar.memory.memories import Memory

if TYPE_CHECKING:
    from sidecar.dialogue.briefing import Briefing

_EXCHANGE_LINES = 6


def in_company(briefing: Briefing, plan: Plan) -> Briefing:
    """What is not in the prompt cannot slip out."""
    assert plan.audience
    npc, talk = briefing.npc, talk_wording(briefing.npc.language)
    gives_away = plan.audience.secret_test(npc)

    def is_open(memory: Memory) -> bool:
        return not (memory.secret or gives_away(memory.text))

    def was_open(turn: Entry) -> bool:
        is_marked = turn.detail.get("private") or turn.detail.get("secret")
        return not (is_marked or gives_away(turn.player) or gives_away(turn.text))

    just_said = {text for _, text in plan.exchange}
    hidden = {*npc.open_secrets, *(" ".join(each.split()) for each in npc.open_secrets)}
    hidden |= {*(describe_memory(npc, each) for each in briefing.summary if not is_open(each))}
    turns = list(filter(was_open, briefing.turns))
    left_out = [turn.player for turn in briefing.turns if turn not in turns]
    left_out += [each.text for each in (*briefing.summary, *briefing.memories) if not is_open(each)]
    briefing = replace(
        briefing,
        turns=turns,
        scene=[line for line in briefing.scene if line not in hidden],
        lore=[line for line in briefing.lore if line not in hidden],
        summary=list(filter(is_open, briefing.summary)),
        memories=[each for each in briefing.memories if is_open(each) and each.text not in just_said],
        exchange=plan.exchange[-_EXCHANGE_LINES:],
    )
    if briefing.stranger:
        # Even "All I know of him is what you told me" gives away that something was told.
        if is_among(briefing.stranger, [*plan.company_names, *left_out]):
            briefing = replace(briefing, stranger="", opening="", directions=())
    elif (briefing.reminding or briefing.opening) and not briefing.memories:
        briefing = replace(briefing, reminding=False, directions=(), opening="")
    if plan.kind == "chat":
        return briefing
    present = talk.in_company.format(names=npc.wording.separator.join(plan.company_names))
    return briefing.directed(present, talk.adds.format(player=npc.player) if plan.exchange else "")
