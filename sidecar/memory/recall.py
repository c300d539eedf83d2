"""Finds the memories that bear on a line."""

from collections.abc import Collection

import msgspec
import numpy as np

from sidecar.memory.ages import age_in_words
from sidecar.memory.database import WorkingDatabase
from sidecar.memory.memories import Memories, Memory
from sidecar.memory.state import PlayState
from sidecar.memory.vectors import Vectors
from sidecar.memory.words import digest, words


class Recall:
    def __init__(self, working: WorkingDatabase, state: PlayState, memories: Memories, vectors: Vectors) -> None:
        self._working = working
        self._state = state
        self._memories = memories
        self._vectors = vectors

    async def top(self, npc: str, query: str, k: int, *, language: str = "en") -> list[Memory]:
        """The best `k`, however weak."""
        await self._vectors.settled()
        asked = await self._vectors.embed([query])
        terms = set(words(query))
        scored = []
        for memory in self._memories.newest(npc):
            score = 0.5 * len(terms & set(words(memory.text))) / max(len(terms), 1)
            stored = self._working.value("SELECT vector FROM vectors WHERE digest = ?", digest(memory.text))
            if asked is not None and stored:
                vector = np.frombuffer(stored, np.int8).astype(np.float32)
                score += float(vector @ asked[0] / np.linalg.norm(vector))
            scored.append(msgspec.structs.replace(memory, score=score))
        return self._aged(sorted(scored, key=lambda memory: -memory.score)[:k], language)

    async def for_prompt(
        self,
        npc: str,
        query: str,
        limit: int = 3,
        *,
        language: str = "en",
        exclude_turns: Collection[int] = (),
        current: str = "",
    ) -> list[Memory]:
        """At most `limit`, and none when nothing is relevant."""
        found = await self.top(npc, query, 30, language=language)
        kept = {m.text: m for m in found if m.score > 0.4 and m.source != "npc" and m.turn not in exclude_turns}
        return list(kept.values())[:limit]

    def summary(self, npc: str, before_turn: int, limit: int = 3, *, language: str = "en") -> list[Memory]:
        """What mattered most in the turns before `before_turn`, in the words that were said, oldest first."""
        clause = "npc = ? AND turn < ? AND kind != '' ORDER BY id DESC LIMIT ?"
        return self._aged(self._memories.where(clause, npc, before_turn, limit)[::-1], language)

    def for_greeting(self, npc: str, *, language: str = "en", current: str = "") -> Memory | None:
        found = self._memories.where("npc = ? AND source != 'npc' ORDER BY importance DESC, id DESC LIMIT 1", npc)
        return next(iter(self._aged(found, language)), None)

    def _aged(self, memories: list[Memory], language: str) -> list[Memory]:
        now = self._state.time()
        return [msgspec.structs.replace(memory, age=age_in_words(now - memory.time, language)) for memory in memories]
