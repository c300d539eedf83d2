"""Whether a text touches a topic that the NPC will not discuss."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from sidecar.dialogue.guard import tables
from sidecar.dialogue.guard.phrases import Phrases, spelled_out
from sidecar.dialogue.guard.tables import listed, shows
from sidecar.dialogue.npc import Npc
from sidecar.memory.words import is_unspaced, keywords, stem, words

# How close in meaning a line must be: with most of the topic's words, with its main one, with another, and with none.
_WITH_MOST, _WITH_HEAD, _WITH_ANY, _WITH_NONE = 0.15, 0.3, 0.55, 0.6
_CHINESE_JOINT = re.compile("[的和与]")


@dataclass(frozen=True)
class Part:
    """One word of a topic."""

    stems: frozenset[str]
    related: Phrases

    def raised_by(self, text: str, stems: set[str]) -> bool:
        return not self.stems.isdisjoint(stems) or bool(self.related.find(text))


@dataclass(frozen=True)
class Topic:
    text: str
    parts: tuple[Part, ...]
    head: Part | None  # "war" in "the war in the north"

    def named_in(self, text: str) -> bool:
        stems = stems_of(text)
        return bool(self.parts) and all(not part.stems.isdisjoint(stems) for part in self.parts)

    def let_slip_in(self, reply: str, familiar: set[str]) -> bool:
        """Its main word is enough, where the NPC can have had that word from the taboo alone."""
        head = self.head.stems if self.head and self.head.stems.isdisjoint(familiar) else frozenset()
        return self.named_in(reply) or not head.isdisjoint(stems_of(reply))

    def raised_by(self, line: str, closeness: float, familiar: set[str]) -> bool:
        """`familiar` are the stems of what the NPC does talk about, which are no sign by themselves."""
        stems = stems_of(line)
        closeness = closeness or _WITH_HEAD  # zero when the embedder cannot read the line, and then words decide
        raised = [part for part in self.parts if part.raised_by(line, stems)]
        if 2 * len(raised) > len(self.parts):
            return closeness >= _WITH_MOST or (len(self.parts) > 1 and self.named_in(line))
        if telling := [part for part in raised if part.stems.isdisjoint(familiar)]:
            return closeness >= (_WITH_HEAD if self.head in telling else _WITH_ANY)
        return not raised and closeness >= _WITH_NONE


def topics_of(npc: Npc) -> list[Topic]:
    """A secret that play has unlocked opens its topic."""
    unlocked = npc.texts(secret.text for secret in npc.persona.secrets if secret.when and npc.allows(secret.when))
    topics = map(_topic, npc.texts(npc.persona.taboo_topics))
    return [topic for topic in topics if not any(map(topic.named_in, unlocked))]


def stems_of(text: str) -> set[str]:
    return {word if is_unspaced(word) else stem(word) for word in words(text)}


@lru_cache(maxsize=256)
def _topic(text: str) -> Topic:
    parts = {name: _part(name) for name in _names(text)}
    qualifier = shows("qualifier", text)
    leading = _names(text[: qualifier.start()] if qualifier else text)
    return Topic(text, tuple(parts.values()), parts.get(leading[-1]) if leading else None)


def _names(text: str) -> list[str]:
    if any(map(is_unspaced, text)):
        return [name for name in _CHINESE_JOINT.split(text) if keywords(name)]
    return [word for word in keywords(text) if word not in listed("topic_words")]


def _part(name: str) -> Part:
    stems = {each for each in stems_of(name) if len(each) > 1} or {name}
    return Part(frozenset(stems), Phrases({name: [word for row, kin in _rows() if row.find(name) for word in kin]}))


@cache
def _rows() -> list[tuple[Phrases, list[str]]]:
    rows = tables.words().topics.items()
    return [(Phrases({left: spelled_out(left)}), spelled_out(f"{left}, {right}")) for left, right in rows]
