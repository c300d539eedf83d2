"""Gathers what an NPC has in mind for one reply: history, scene, memories and lore."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sidecar.dialogue.acting import acting, find
from sidecar.dialogue.history import recent_turns, since_secrets_opened
from sidecar.dialogue.lore import lore_for, standing_lore
from sidecar.dialogue.meaning import Meaning
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.persona_prompt import (
    describe_facts,
    describe_manner,
    describe_memory,
    describe_persona,
    describe_scene,
    lines,
)
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.prompt import Script, count_tokens, history_window, write_script
from sidecar.inference.engine import Format
from sidecar.memory.ages import age_in_words
from sidecar.memory.claims import asks_to_be_reminded, is_question
from sidecar.memory.log import Entry
from sidecar.memory.memories import Memory
from sidecar.memory.store import Store
from sidecar.memory.words import keywords, sentences, stem

_SUMMARY_TOKENS = 70
_MAY_ANSWER = 0.3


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
    directions: Sequence[str] = ()  # how to answer this line
    in_passing: bool = False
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
            manner=[] if self.in_passing else describe_manner(npc),
            notes=[*self.lore, *(describe_memory(npc, memory) for memory in recalled)],
            directions=self.directions,
            line=self.line,
        )


async def brief(
    chat_format: Format, store: Store, meaning: Meaning, npc: Npc, plan: Plan, context_free: bool = False
) -> Briefing:
    """Has no side effects, since it also runs on every draft."""
    wording = npc.wording
    if plan.kind == "bark":
        cue = wording.bark_about.format(about=plan.about) if plan.about else wording.bark
        return Briefing(chat_format, npc, "", scene=[*describe_facts(npc), *plan.sights], in_passing=True).directed(cue)
    offered = recent_turns(store.log, npc, context_free)
    briefing = _before_the_line(chat_format, store, npc, offered)
    if plan.kind == "greet":
        return _for_greeting(briefing, store, offered)
    lore = [*await lore_for(chat_format, meaning, npc, plan.line), *plan.sights]
    if not plan.line:
        return briefing
    memories = await store.recall.for_prompt(
        npc.id,
        plan.line,
        npc.persona.memory.recalled,
        language=npc.language,
        exclude_turns={turn.id for turn in briefing.turns},
        current=lines(describe_persona(npc), *briefing.scene, *lore),
    )
    reminding = asks_to_be_reminded(plan.line) and any(memory.source == "player" for memory in memories)
    briefing = replace(briefing, line=plan.line, lore=lore, memories=memories, reminding=reminding)
    if await _was_never_told(briefing, meaning):
        return briefing.directed(wording.never_told)
    if not set(lore).isdisjoint(npc.open_secrets):
        briefing = replace(briefing, turns=since_secrets_opened(briefing.turns, npc))
    return briefing.directed(wording.reminder if reminding else "")


async def _was_never_told(briefing: Briefing, meaning: Meaning) -> bool:
    """Asked whether it remembers, a small model says yes and makes something up."""
    npc, line = briefing.npc, briefing.line
    if briefing.memories or briefing.lore or not find(acting().asks_about_own_past, line):
        return False
    heard = [*(turn.player for turn in briefing.turns), *(memory.text for memory in briefing.summary)]
    told = [part for text in heard for part in sentences(text) if not is_question(part)]
    told += briefing.scene
    asked = set(map(stem, keywords(line)))
    if (npc.player_name and asked <= {stem("name"), stem("名字")}) or any(
        asked.intersection(map(stem, keywords(text))) for text in told
    ):
        return False
    return bool((await meaning.similarities(line, told)).max() < _MAY_ANSWER)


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
    direction = (wording.remembering_greeting if memory else wording.return_greeting).format(player=npc.player, age=age)
    return replace(briefing, line=wording.arrival, memories=[memory] if memory else [], reminding=True).directed(
        direction
    )
