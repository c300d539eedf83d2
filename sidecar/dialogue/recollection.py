"""What the player's line calls to an NPC's mind, and how the reply is to use it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sidecar.dialogue.acting import acting, find
from sidecar.dialogue.gossip_words import talk_wording
from sidecar.dialogue.guard.world import persona_facts, world_of
from sidecar.dialogue.hearsay import asks_for_news, asks_who_said, hearsay_asked_for
from sidecar.dialogue.history import since_secrets_opened
from sidecar.dialogue.lore import known_lore
from sidecar.dialogue.meaning import Meaning
from sidecar.dialogue.memory_prompt import describe_memory
from sidecar.dialogue.persona_prompt import (
    describe_persona,
    lines,
)
from sidecar.dialogue.players_own import asks_what_they_told, players_relation, reminder_opening, with_what_followed
from sidecar.dialogue.strange_names import is_among, name_asked_about, name_brought_up
from sidecar.memory.claims import asks_to_be_reminded, is_question
from sidecar.memory.excerpts import statements
from sidecar.memory.memories import ORDINARY
from sidecar.memory.store import Store
from sidecar.memory.words import keywords, sentences, stem

if TYPE_CHECKING:
    from sidecar.dialogue.briefing import Briefing

_MAY_ANSWER = 0.3


async def with_recollections(briefing: Briefing, store: Store, meaning: Meaning) -> Briefing:
    npc, line, wording = briefing.npc, briefing.line, briefing.npc.wording
    if asked_for := _with_hearsay_asked_for(briefing, store):
        return asked_for
    briefing = await _with_memories(briefing, store)
    memories = briefing.memories
    if memories and memories[0].origin and is_question(line) and not (briefing.reminding or briefing.lore):
        # Left to itself, a small model answers with what happened next.
        opening = talk_wording(npc.language).source_opening.format(teller=memories[0].speaker)
        return replace(briefing, opening=opening if memories[0].importance > ORDINARY else "")
    if await _was_never_told(briefing, meaning):
        return briefing.directed(wording.never_told)
    if not set(briefing.lore).isdisjoint(npc.open_secrets):
        briefing = replace(briefing, turns=since_secrets_opened(briefing.turns, npc))
    if (opening := reminder_opening(npc, line, briefing.turns, briefing.reminding)) or briefing.reminding:
        return replace(briefing, opening=opening).directed(wording.reminder if briefing.reminding else "")
    return _with_players_relation(briefing)


def _with_hearsay_asked_for(briefing: Briefing, store: Store) -> Briefing | None:
    npc, line, talk = briefing.npc, briefing.line, talk_wording(briefing.npc.language)
    for_source = asks_who_said(line)
    if not (for_source or asks_for_news(line)) or not (heard := hearsay_asked_for(store, npc, line, briefing.turns)):
        return None
    opening, direction = (talk.source_alone, talk.names_source) if for_source else (talk.source_opening, talk.passes_on)
    briefing = replace(briefing, memories=[heard], reminding=True, opening=opening.format(teller=heard.speaker))
    return briefing.directed(direction)


async def _with_memories(briefing: Briefing, store: Store) -> Briefing:
    npc, line = briefing.npc, briefing.line
    memories = await store.recall.for_prompt(
        npc.id,
        line,
        npc.persona.memory.recalled,
        language=npc.language,
        exclude_turns={turn.id for turn in briefing.turns},
        current=lines(describe_persona(npc), *briefing.scene, *briefing.lore),
    )
    asks = asks_to_be_reminded(line) or asks_what_they_told(line)
    if reminding := asks and any(memory.source == "player" for memory in memories):
        memories[0] = with_what_followed(store.memories, memories[0])
    return replace(briefing, memories=memories, reminding=reminding)


def _with_players_relation(briefing: Briefing) -> Briefing:
    npc, wording = briefing.npc, briefing.npc.wording
    recalled = [memory.text for memory in (*briefing.memories, *briefing.summary) if memory.source == "player"]
    relation = players_relation(briefing.line, briefing.turns, recalled)
    if not relation or any(relation.name in text for text in _given_by_the_game(briefing, relation.name)):
        return _with_strange_name(briefing)
    values = {"name": relation.name, "kind": relation.kind, "player": npc.player}
    form = wording.never_met_opening if relation.is_sought else wording.theirs_opening if relation.is_named else ""
    briefing = replace(briefing, opening=form.format(**values), stranger=relation.name)
    return briefing.directed(wording.never_met.format(**values))


def _with_strange_name(briefing: Briefing) -> Briefing:
    chat_format, line, wording = briefing.chat_format, briefing.line, briefing.npc.wording
    asked = name_asked_about(chat_format, line)
    name = asked or name_brought_up(chat_format, line)
    if not name or world_of(briefing).takes_any_name or is_among(name, _given_by_the_game(briefing, name)):
        return briefing
    remembered = (memory.text for memory in (*briefing.summary, *briefing.memories) if memory.source != "npc")
    heard = [*remembered, *(turn.player for turn in briefing.turns)]
    if asked:
        told = (part for text in heard for part in statements(text) if not name_asked_about(chat_format, part))
        opening = wording.only_told_opening if is_among(name, told) else wording.unknown_opening
    elif is_among(name, heard) or any(map(is_question, sentences(line))):
        opening = ""
    else:
        opening = wording.new_name_openings[briefing.npc.feelings.turns % len(wording.new_name_openings)]
    opening = opening.format(name=name)
    return replace(briefing, opening=opening[:1].upper() + opening[1:], stranger=name)


def _given_by_the_game(briefing: Briefing, name: str) -> list[str]:
    npc, lore = briefing.npc, known_lore(briefing.npc)
    # An authored line, such as a flow's, may have brought the name up.
    recited = [turn.text for turn in briefing.turns if turn.detail.get("source") != "model" and name not in turn.player]
    witnessed = [memory.text for memory in briefing.summary if memory.source == "game"]
    tellers = [each or "" for memory in briefing.memories for each in (memory.speaker, memory.origin)]
    about = [*npc.texts(entry.text for entry in lore), *(word for entry in lore for word in entry.keywords)]
    return [_facts_in_mind(briefing), npc.player, *persona_facts(npc), *about, *recited, *witnessed, *tellers]


def _facts_in_mind(briefing: Briefing) -> str:
    told = {describe_memory(briefing.npc, memory) for memory in briefing.summary}
    others = [describe_memory(briefing.npc, memory) for memory in briefing.memories if memory.source == "game"]
    scene = [line for line in briefing.scene if line not in told]
    return lines(describe_persona(briefing.npc), *scene, *briefing.lore, *briefing.sights, *others)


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
