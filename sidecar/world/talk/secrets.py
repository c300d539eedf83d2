"""What an NPC keeps to itself: its persona's secrets, memories marked secret, and what it was told in confidence.

Confidences are read from the memories and not stored, so a plea for silence also covers what was said before it.
"""

import re
import time
from collections import OrderedDict
from collections.abc import Callable
from functools import lru_cache

from sidecar.dialogue.acting import find
from sidecar.dialogue.gossip_words import gossip_words, without
from sidecar.dialogue.npc import Npc
from sidecar.memory.excerpts import statements
from sidecar.memory.memories import Memories, Memory
from sidecar.memory.words import is_unspaced, keywords, sentences, stem

Gist = frozenset[str]

_PREDICATE = re.compile(r"\w (?:is|are|was|were|has|have|had|did) \w")
_NPCS_KEPT = 64
_SHARED = 2  # this many words of a secret give it away
_LINES_FOLLOWED = 2


class Confidences:
    """One NPC's, read from its memories in order."""

    def __init__(self) -> None:
        self.read_up_to = 0
        self.used_at = 0.0
        self.gists: set[Gist] = set()
        self._last_told = ""
        self._awaited = False
        self._following = 0
        self._subject: Gist = frozenset()

    def read(self, memory: Memory) -> None:
        self.read_up_to = memory.id
        words, text = gossip_words(), memory.text
        if memory.secret and memory.source != "npc":
            self._keep(text)
        if memory.source == "npc" or (memory.source == "game" and memory.origin):
            return
        if find(words.confides, text):
            self._confided(text)
        elif statements(text) and memory.source == "player":
            goes_on = self._following and (find(words.goes_on, text) or self._subject & gist(text))
            self._following = max(0, self._following - 1)
            if self._awaited or goes_on:
                self._keep(text)
            self._awaited, self._last_told = False, text

    def _confided(self, text: str) -> None:
        words = gossip_words()
        told = without(words.padding, without(words.confides, text))
        if says_something(told):
            self._keep(told)
            self._last_told = ""
        else:
            earlier, later = find(words.about_what_was_said, text), find(words.about_what_comes, text)
            if earlier or not later:
                self._keep(self._last_told)
            self._awaited = bool(later or not earlier)

    def _keep(self, text: str) -> None:
        self.gists.update(map(gist, [*filter(says_something, sentences(text))] or [text]))
        self._subject, self._following = gist(text), _LINES_FOLLOWED


class Secrets:
    def __init__(self, memories: Memories) -> None:
        self._memories = memories
        self._read: OrderedDict[tuple[str, int], Confidences] = OrderedDict()

    def of(self, npc: Npc) -> Callable[[str], bool]:
        """A test of whether a text would give one away. It errs towards silence."""
        gists = self._confidences(npc.id).gists | {
            gist(part) for secret in npc.persona.secrets for part in sentences(npc.text(secret.text))
        }

        def gives_away(text: str) -> bool:
            said = gist(text)
            return any(each and len(each & said) >= min(_SHARED, len(each)) for each in gists)

        return gives_away

    def forget(self) -> None:
        self._read.clear()

    def drop_unused(self, since: float) -> bool:
        idle = [key for key, known in self._read.items() if known.used_at <= since]
        for key in idle:
            del self._read[key]
        return bool(idle)

    def _confidences(self, npc_id: str) -> Confidences:
        key = npc_id, self._memories.revision
        known = self._read[key] = self._read.pop(key, Confidences())
        known.used_at = time.monotonic()
        if len(self._read) > _NPCS_KEPT:
            self._read.popitem(last=False)
        for memory in self._memories.where("npc = ? AND id > ? ORDER BY id", npc_id, known.read_up_to):
            known.read(memory)
        return known


def says_something(text: str) -> bool:
    """More than a name or a cry. "The well is poisoned" does, though only one of its words is a rare one."""
    return len(gist(text)) > 1 or bool(gist(text) and _PREDICATE.search(text))


@lru_cache(maxsize=1024)
def gist(text: str) -> Gist:
    """The words that a text is about. In Chinese these are pairs, since single characters meet by chance."""
    return frozenset(stem(word) for word in keywords(text) if len(word) > 1 or not is_unspaced(word))
