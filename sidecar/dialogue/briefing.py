"""Gathers what an NPC has in mind for one reply: history, scene, memories and lore."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sidecar.dialogue.acting import acting, find
from sidecar.dialogue.gossip_words import talk_wording
from sidecar.dialogue.hearsay import asks_for_news, asks_who_said, hearsay_asked_for
from sidecar.dialogue.history import recent_turns, since_secrets_opened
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
from sidecar.dialogue.players_own import players_relation, reminder_opening, with_what_followed
from sidecar.dialogue.prompt import Script, count_tokens, history_window, write_script
from sidecar.inference.engine import Format
from sidecar.memory.ages import age_in_words
from sidecar.memory.claims import asks_to_be_reminded, is_question
from sidecar.memory.log import Entry
from sidecar.memory.memories import ORDINARY, Memory
from sidecar.memory.store import Store
from sidecar.memory.words import keywords, sentences, stem

_SUMMARY_TOKENS = 70
_MAY_ANSWER = 0.3
_EXCHANGE_LINES = 6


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
            directions=self.directions,
            line=self.line,
            exchange=self.exchange,
        )


async def brief(
    chat_format: Format, store: Store, meaning: Meaning, npc: Npc, plan: Plan, context_free: bool = False
) -> Briefing:
    """Has no side effects, since it also runs on every draft."""
    wording = npc.wording
    if plan.kind == "bark":
        cue = wording.bark_about.format(about=plan.about) if plan.about else wording.bark
        return Briefing(chat_format, npc, "", scene=[*describe_facts(npc), *plan.sights], in_passing=True).directed(cue)
    if plan.kind == "chat":
        return _in_company(await _for_chat(chat_format, store, meaning, npc, plan), plan)
    offered = recent_turns(store.log, npc, context_free)
    briefing = replace(_before_the_line(chat_format, store, npc, offered), sights=plan.sights)
    if plan.kind == "greet":
        return _for_greeting(briefing, store, offered)
    lore = await lore_for(chat_format, meaning, npc, plan.line)
    if not plan.line:
        return briefing
    briefing = await _for_line(replace(briefing, line=plan.line, lore=lore), store, meaning)
    briefing = briefing.directed(await rule_touched_by(meaning, npc, plan.line))
    return _in_company(briefing, plan) if plan.company else briefing


async def _for_line(briefing: Briefing, store: Store, meaning: Meaning) -> Briefing:
    npc, line, wording, talk = briefing.npc, briefing.line, briefing.npc.wording, talk_wording(briefing.npc.language)
    if (asks_for_news(line) or asks_who_said(line)) and (heard := hearsay_asked_for(store, npc, line, briefing.turns)):
        opening = (talk.source_alone if asks_who_said(line) else talk.source_opening).format(teller=heard.speaker)
        direction = talk.names_source if asks_who_said(line) else talk.passes_on
        return replace(briefing, memories=[heard], reminding=True, opening=opening).directed(direction)
    memories = await store.recall.for_prompt(
        npc.id,
        line,
        npc.persona.memory.recalled,
        language=npc.language,
        exclude_turns={turn.id for turn in briefing.turns},
        current=lines(describe_persona(npc), *briefing.scene, *briefing.lore),
    )
    reminding = asks_to_be_reminded(line) and any(memory.source == "player" for memory in memories)
    if reminding:
        memories[0] = with_what_followed(store.memories, memories[0])
    briefing = replace(briefing, memories=memories, reminding=reminding)
    if memories and memories[0].origin and is_question(line) and not (reminding or briefing.lore):
        # Left to itself, a small model answers with what happened next.
        opening = talk.source_opening.format(teller=memories[0].speaker)
        return replace(briefing, opening=opening if memories[0].importance > ORDINARY else "")
    if await _was_never_told(briefing, meaning):
        return briefing.directed(wording.never_told)
    if not set(briefing.lore).isdisjoint(npc.open_secrets):
        briefing = replace(briefing, turns=since_secrets_opened(briefing.turns, npc))
    if (opening := reminder_opening(npc, line, briefing.turns, reminding)) or reminding:
        return replace(briefing, opening=opening).directed(wording.reminder if reminding else "")
    if relation := players_relation(npc, line, briefing.turns, _facts_in_mind(briefing)):
        values = {"name": relation.name, "kind": relation.kind, "player": npc.player}
        form = wording.never_met_opening if relation.is_sought else wording.theirs_opening if relation.is_named else ""
        opening = form.format(**values)
        return replace(briefing, opening=opening).directed(wording.never_met.format(**values))
    return briefing


def _facts_in_mind(briefing: Briefing) -> str:
    told = {describe_memory(briefing.npc, memory) for memory in briefing.summary}
    others = [describe_memory(briefing.npc, memory) for memory in briefing.memories if memory.source == "game"]
    scene = [line for line in briefing.scene if line not in told]
    return lines(describe_persona(briefing.npc), *scene, *briefing.lore, *briefing.sights, *others)


async def _for_chat(chat_format: Format, store: Store, meaning: Meaning, npc: Npc, plan: Plan) -> Briefing:
    """The player has no part in it, so nothing of their conversations is here but what the subject calls up."""
    wording = npc.wording
    company = talk_wording(npc.language).company.format(names=wording.separator.join(plan.company_names))
    scene = [*describe_facts(npc), *([wording.goal.format(goal=npc.goal)] if npc.goal else []), company]
    lore = await lore_for(chat_format, meaning, npc, plan.about) if plan.about else []
    recalled = await store.recall.for_prompt(npc.id, plan.about, 1, language=npc.language) if plan.about else []
    memories = recalled if npc.persona.gossips else []
    return Briefing(chat_format, npc, "", (), scene, memories=memories, lore=lore, sights=plan.sights, among_npcs=True)


def _in_company(briefing: Briefing, plan: Plan) -> Briefing:
    """What is not in the prompt cannot slip out."""
    assert plan.audience
    npc, talk = briefing.npc, talk_wording(briefing.npc.language)
    gives_away = plan.audience.secret_test(npc)

    def is_open(memory: Memory) -> bool:
        return not (memory.secret or gives_away(memory.text))

    def was_open(turn: Entry) -> bool:
        return not (turn.detail.get("private") or gives_away(turn.player) or gives_away(turn.text))

    just_said = {text for _, text in plan.exchange}
    hidden = {*npc.open_secrets, *(describe_memory(npc, each) for each in briefing.summary if not is_open(each))}
    briefing = replace(
        briefing,
        turns=list(filter(was_open, briefing.turns)),
        scene=[line for line in briefing.scene if line not in hidden],
        lore=[line for line in briefing.lore if line not in hidden],
        summary=list(filter(is_open, briefing.summary)),
        memories=[each for each in briefing.memories if is_open(each) and each.text not in just_said],
        exchange=plan.exchange[-_EXCHANGE_LINES:],
    )
    if (briefing.reminding or briefing.opening) and not briefing.memories:
        briefing = replace(briefing, reminding=False, directions=(), opening="")
    if plan.kind == "chat":
        return briefing
    present = talk.in_company.format(names=npc.wording.separator.join(plan.company_names))
    return briefing.directed(present, talk.adds.format(player=npc.player) if plan.exchange else "")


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
