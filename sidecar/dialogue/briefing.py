"""Gathers what an NPC has in mind for one reply: history, scene, memories and lore."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sidecar.dialogue.discretion import in_company
from sidecar.dialogue.gossip_words import talk_wording
from sidecar.dialogue.history import recent_turns
from sidecar.dialogue.lore import lore_for, rule_touched_by, standing_lore
from sidecar.dialogue.meaning import Meaning
from sidecar.dialogue.memory_prompt import describe_memory
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.persona_prompt import (
    describe_facts,
    describe_manner,
    describe_persona,
    describe_scene,
    lines,
)
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.prompt import Script, count_tokens, history_window, write_script
from sidecar.dialogue.recollection import with_recollections
from sidecar.inference.engine import Format
from sidecar.memory.ages import age_in_words
from sidecar.memory.log import Entry
from sidecar.memory.memories import Memory
from sidecar.memory.store import Store

_SUMMARY_TOKENS = 70
_CURT_BYTES = 22


@dataclass(frozen=True)
class Briefing:
    chat_format: Format
    npc: Npc
    line: str  # what stands in the player's place in the prompt
    turns: Sequence[Entry] = ()
    scene: Sequence[str] = ()
    summary: Sequence[Memory] = ()
    memories: Sequence[Memory] = ()
    lore: Sequence[str] = ()
    sights: Sequence[str] = ()
    directions: Sequence[str] = ()  # how to answer this line
    exchange: Sequence[tuple[str, str]] = ()  # what other NPCs have just said, and who
    opening: str = ""  # how the reply had best begin, if nothing else settles that
    stranger: str = ""  # somebody whom the line is about, and whom only the player knows
    in_passing: bool = False
    among_npcs: bool = False
    reminding: bool = False  # the answer is a memory, which then stands by the line even if the summary has it

    def directed(self, *directions: str) -> "Briefing":
        return replace(self, directions=(*self.directions, *filter(None, directions)))

    def script(self) -> Script:
        npc = self.npc
        summarised = {memory.text for memory in self.summary}
        recalled = [m for m in self.memories if m.text not in summarised or self.reminding]
        return write_script(
            self.chat_format,
            npc,
            setting=lines(describe_persona(npc, brief=self.in_passing), *self.scene),
            turns=self.turns,
            manner=[] if self.in_passing or self.among_npcs else describe_manner(npc),
            notes=[*self.sights, *self.lore, *(describe_memory(npc, memory) for memory in recalled)],
            directions=self.directions or self._against_curtness(),
            line=self.line,
            exchange=self.exchange,
        )

    def _against_curtness(self) -> list[str]:
        """Each one-word reply makes the next likelier, until there are no others."""
        curt = [turn for turn in self.turns[-2:] if len(turn.text.encode()) <= _CURT_BYTES]
        return [self.npc.wording.say_more] if len(curt) == 2 and self.npc.affinity.level != "hostile" else []


async def brief(
    chat_format: Format, store: Store, meaning: Meaning, npc: Npc, plan: Plan, context_free: bool = False
) -> Briefing:
    """Has no side effects, since it also runs on every draft."""
    wording = npc.wording
    if plan.kind == "bark":
        cue = wording.bark_about.format(about=plan.about) if plan.about else wording.bark
        return Briefing(chat_format, npc, "", scene=[*describe_facts(npc), *plan.sights], in_passing=True).directed(cue)
    if plan.kind == "chat":
        return in_company(await _for_chat(chat_format, store, meaning, npc, plan), plan)
    offered = recent_turns(store.log, npc, context_free)
    briefing = replace(_before_the_line(chat_format, store, npc, offered), sights=plan.sights)
    if plan.kind == "greet":
        return _for_greeting(briefing, store, offered)
    lore = await lore_for(chat_format, meaning, npc, plan.line)
    if not plan.line:
        return briefing
    briefing = await with_recollections(replace(briefing, line=plan.line, lore=lore), store, meaning)
    briefing = briefing.directed(await rule_touched_by(meaning, npc, plan.line))
    return in_company(briefing, plan) if plan.company else briefing


async def _for_chat(chat_format: Format, store: Store, meaning: Meaning, npc: Npc, plan: Plan) -> Briefing:
    """The player has no part in it, so nothing of their conversations is here but what the subject calls up."""
    wording = npc.wording
    company = talk_wording(npc.language).company.format(names=wording.separator.join(plan.company_names))
    scene = [*describe_facts(npc), *([wording.goal.format(goal=npc.goal)] if npc.goal else []), company]
    lore = await lore_for(chat_format, meaning, npc, plan.about) if plan.about else []
    recalled = await store.recall.for_prompt(npc.id, plan.about, 1, language=npc.language) if plan.about else []
    memories = recalled if npc.persona.gossips else []
    return Briefing(chat_format, npc, "", (), scene, memories=memories, lore=lore, sights=plan.sights, among_npcs=True)


def _before_the_line(chat_format: Format, store: Store, npc: Npc, offered: Sequence[Entry]) -> Briefing:
    scene = [*describe_scene(npc), *standing_lore(chat_format, npc)]
    turns = history_window(chat_format, npc, offered, scene)
    if npc.feelings.turns > len(turns):
        turns = history_window(chat_format, npc, offered, scene, reserved=_SUMMARY_TOKENS)
    summary: list[Memory] = []
    before = turns[0].id if turns else 2**62
    for memory in reversed(
        store.recall.summary(npc.id, before_turn=before, language=npc.language, current=describe_persona(npc))
    ):
        if count_tokens(chat_format, *(describe_memory(npc, each) for each in (memory, *summary))) <= _SUMMARY_TOKENS:
            summary.insert(0, memory)
    return Briefing(chat_format, npc, "", turns, [*scene, *(describe_memory(npc, each) for each in summary)], summary)


def _for_greeting(briefing: Briefing, store: Store, offered: Sequence[Entry]) -> Briefing:
    npc, wording = briefing.npc, briefing.npc.wording
    memory = store.recall.for_greeting(npc.id, language=npc.language, current=describe_persona(npc))
    if not offered and not memory:
        return replace(briefing, line=wording.arrival).directed(wording.first_greeting.format(player=npc.player))
    age = age_in_words(npc.time - (offered[-1] if offered else memory or npc).time, npc.language)
    if offered or npc.feelings.turns:
        cue = wording.remembering_greeting if memory else wording.return_greeting
    else:
        cue = wording.knowing_greeting  # it has only heard or seen something
    direction = cue.format(player=npc.player, age=age)
    return replace(briefing, line=wording.arrival, memories=[memory] if memory else [], reminding=True).directed(
        direction
    )
