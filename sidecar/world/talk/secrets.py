"""What an NPC keeps to itself: its persona's secrets, memories marked secret, and what it was told in confidence.

Confidences are read from the memories and not stored, so a plea for silence also covers what was said before it.
"""

import time
from collections import OrderedDict, deque
from collections.abc import Callable

from sidecar.dialogue.acting import find
from sidecar.dialogue.gist import Gist, gist, gives_away, says_something
from sidecar.dialogue.gossip_words import confides, gossip_words, without
from sidecar.dialogue.npc import Npc
from sidecar.memory.excerpts import statements
from sidecar.memory.memories import Memories, Memory
from sidecar.memory.words import sentences

_NPCS_KEPT = 64
_LINES_FOLLOWED = 2
_LINES_COVERED = 4  # how far a plea reaches for the secret, past lines such as "Promise me"


class Confidences:
    """One NPC's, read from its memories in order."""

    def __init__(self) -> None:
        self.read_up_to = 0
        self.used_at = 0.0
        self.gists: set[Gist] = set()
        self._told: deque[str] = deque(maxlen=_LINES_COVERED)
        self._awaited = 0
        self._following = 0
        self._subject: Gist = frozenset()

    def read(self, memory: Memory) -> None:
        self.read_up_to, text = memory.id, memory.text
        if memory.source == "npc":
            return
        if memory.secret:
            self._keep(text)
        if confides(text) and not memory.origin:
            self._confided(text)
        elif memory.source == "player" and (statements(text) or find(gossip_words().brings_news, text)):
            goes_on = self._following and (find(gossip_words().goes_on, text) or self._subject & gist(text))
            self._following = max(0, self._following - 1)
            if self._awaited or goes_on:
                self._keep(text)
            self._awaited = 0 if _stands_alone(text) else max(0, self._awaited - 1)
            self._told.append(text)

    def _confided(self, text: str) -> None:
        words = gossip_words()
        told = without(words.padding, without(words.confides, without(words.not_to_be_told, text)))
        for earlier_line in [line for line in self._told if gist(line) & gist(told)]:
            self._keep(earlier_line)
        self._keep(told)
        if says_something(told) and not find(words.names_the_subject, text):
            return
        earlier, later = find(words.about_what_was_said, text), find(words.about_what_comes, text)
        for line in reversed(self._told) if earlier or not later else ():
            self._keep(line)
            if _stands_alone(line):
                break
        self._awaited = _LINES_COVERED if later or not earlier else 0

    def _keep(self, text: str) -> None:
        parts = [*filter(says_something, sentences(text))] or [without(gossip_words().padding, text)]
        self.gists.update(map(gist, parts))
        self._subject, self._following = gist(text), _LINES_FOLLOWED


def _stands_alone(line: str) -> bool:
    """Whether it could be the secret itself, and is not a remark on it."""
    return len(gist(without(gossip_words().padding, line))) > 1 and not find(gossip_words().leans_back, line)


class Secrets:
    def __init__(self, memories: Memories) -> None:
        self._memories = memories
        self._read: OrderedDict[tuple[str, int], Confidences] = OrderedDict()

    def of(self, npc: Npc) -> Callable[[str], bool]:
        """A test of whether a text would give one away. It errs towards silence."""
        return self._test(npc.id, npc.texts(secret.text for secret in npc.persona.secrets), words_needed=2)

    def hinted_at(self, npc: Npc) -> Callable[[str], bool]:
        """For what the NPC says with its secrets in mind, where one word is enough."""
        return self._test(npc.id, npc.open_secrets, words_needed=1)

    def seal(self, npc_id: str) -> None:
        """Marks its confidences in the save, before the plea that covers them can be forgotten."""
        is_secret = self._test(npc_id, [], words_needed=2)
        told = self._memories.where("npc = ? AND source != 'npc' AND NOT secret", npc_id)
        self._memories.mark_secret([memory.id for memory in told if is_secret(memory.text)])

    def _test(self, npc_id: str, authored: list[str], words_needed: int) -> Callable[[str], bool]:
        gists = self._confidences(npc_id).gists | {gist(part) for text in authored for part in sentences(text)}
        return lambda text: any(gives_away(each, text, words_needed) for each in gists)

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
