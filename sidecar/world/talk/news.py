"""What an NPC has heard that is worth passing on, and the words that it passes it on in."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bridge_protocol.requests import PLAYER
from sidecar.dialogue.acting import find
from sidecar.dialogue.gist import gist, says_something
from sidecar.dialogue.gossip_words import confides, gossip_words, talk_wording, without
from sidecar.dialogue.guard.offence import decent
from sidecar.dialogue.guard.taboo import topics_of
from sidecar.dialogue.memory_prompt import person
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.sentences import close, joined
from sidecar.dialogue.wording import table_language
from sidecar.memory.claims import claims, is_question
from sidecar.memory.memories import ORDINARY, Memories, Memory
from sidecar.memory.outdated import Statement
from sidecar.memory.traits import Trait, traits
from sidecar.memory.words import is_unspaced, sentences
from sidecar.writing import HAN

_MEMORIES_READ = 60
_LONGEST_BYTES = 260
_LOWER_CASED = re.compile(r"(?:The|An?|Some\w*|There|No\w*|Every\w*|Two|Three|Old|Half|All|One|People|They|He|She)\b")


@dataclass(frozen=True)
class News:
    text: str
    teller: str | None  # whom the NPC had it from, or None if it saw it
    origin: str | None  # who said it first
    importance: float
    worth: float

    def told_by(self, npc: Npc, listener: str, variant: int) -> str:
        """In the words that it came in, since a small model that retells a thing changes it."""
        wording = talk_wording(npc.language)
        clause = self.text[0].lower() + self.text[1:] if _LOWER_CASED.match(self.text) else self.text
        if not self.teller:
            forms = wording.seen
        elif not find(gossip_words().first_person, self.text) and (clause != self.text or is_unspaced(clause)):
            forms = wording.reported
        else:
            forms = wording.quoted if self.origin == self.teller else wording.quoted_second_hand
        teller, origin = person(npc, self.teller or ""), person(npc, self.origin or "")
        line = forms[variant % len(forms)].format(
            news=self.text, clause=clause, teller=teller, origin=origin, listener=listener
        )
        return re.sub(rf"(?:^|(?<=[.?] )){re.escape(npc.wording.stranger)}", lambda m: m[0].capitalize(), line)


def news_of(memories: Memories, npc: Npc, gives_away: Callable[[str], bool]) -> list[News]:
    """The best first. An NPC's own lines are never news, since it may have made them up."""
    if not npc.persona.gossips:
        return []
    heard = memories.where(
        f"npc = ? AND source != 'npc' AND NOT secret AND importance >= ? AND (NOT traits & {Trait.TELLS_NOTHING:d} "
        f"OR traits & {Trait.ASKS:d}) ORDER BY id DESC LIMIT {_MEMORIES_READ}",
        npc.id,
        ORDINARY,
    )
    statements = [Statement(memory, traits(memory.text)) for memory in heard]
    found = [
        news
        for age, memory in enumerate(heard)
        if not any(_takes_back(newer, statements[age]) for newer in statements[:age])
        for news in _news_in(memory, age)
        if _may_tell(npc, news.text) and not gives_away(memory.text) and not confides(memory.text)
    ]
    return sorted(found, key=lambda news: -news.worth)


def is_new_to(memories: Memories, listeners: Sequence[Npc], news: News) -> list[Npc]:
    core = news.text[1:-1]  # without the capital and the stop, which retelling may have added
    return [
        npc
        for npc in listeners
        if npc.name not in (news.teller, news.origin)
        and not memories.where("npc = ? AND instr(text, ?) LIMIT 1", npc.id, core)
    ]


def _takes_back(newer: Statement, older: Statement) -> bool:
    return newer.may_replace(older) and (newer.reverses(older) or (newer.corrects and newer.restates(older)))


def _news_in(memory: Memory, age: int) -> Iterator[News]:
    words = gossip_words()
    parts, announced = [], False
    for sentence in sentences(" ".join(memory.text.split())):
        announced |= bool(find(words.brings_news, sentence))
        told = without(words.brings_news, sentence).strip()
        if told != sentence:
            told = told[:1].upper() + told[1:].rstrip("?？吗")
        if says_something(told) and not is_question(told) and not find(words.no_news, told):
            parts.append(close(told, 0, cut_short=False))
    while len(joined(*parts).encode()) > _LONGEST_BYTES:
        parts.pop()
    if text := joined(*parts):
        teller = PLAYER if memory.source == "player" else memory.speaker
        about_others = not find(words.first_person, text)
        particular = bool(traits(text) & (Trait.DATED | Trait.NAMES) or claims(text))
        worth = memory.importance + 0.6 * (announced or memory.origin != memory.speaker) + 0.4 * about_others
        worth += 0.1 * particular + 0.03 * min(len(gist(text)), 6) - 0.02 * age
        yield News(text, teller, memory.origin or teller, memory.importance, worth)


def _may_tell(npc: Npc, text: str) -> bool:
    in_its_language = bool(re.search(f"[{HAN}]", text)) == (table_language(npc.language) == "zh")
    is_taboo = any(topic.named_in(text) for topic in topics_of(npc))
    return (in_its_language or npc.language.startswith("ja")) and not is_taboo and bool(decent(npc, [text]))
