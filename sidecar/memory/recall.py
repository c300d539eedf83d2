"""Finds the memories that bear on a line. Nothing here changes what an NPC knows."""

import asyncio
import re
import time
from collections.abc import Collection, Iterable
from itertools import islice

import msgspec

from sidecar.memory.ages import age_in_words
from sidecar.memory.claims import is_question
from sidecar.memory.database import WorkingDatabase
from sidecar.memory.excerpts import excerpt, statements
from sidecar.memory.index import Index
from sidecar.memory.memories import ORDINARY, Memories, Memory
from sidecar.memory.outdated import has_stale_price, successor
from sidecar.memory.ranking import Query, in_their_words
from sidecar.memory.shortlist import NAME_CLAIMS, Candidate, shortlist
from sidecar.memory.state import PlayState
from sidecar.memory.traits import Trait
from sidecar.memory.vectors import BATCH, Vectors
from sidecar.memory.words import keywords, sentences, words

# How many memories without a vector a query will wait for. With more, as after a change of embedder, it finds them
# by their words until the worker has caught up.
PATIENCE = 3000
PATIENCE_IN_A_TURN = 64
# After the best memory, another must be within this many points of it to be worth its tokens.
NEAR_THE_BEST = 4.0

_ASKS_WHAT_NPC_SAID = re.compile(
    r"\byou (?:\w+ )?(?:said|say|told|tell me earlier|promised?|mention(?:ed)?|recommended|suggested|offered|agreed?)\b"
    r"|\bdid you (?:tell|recommend|suggest|offer)\b|你.{0,4}(?:说过|说的|答应|提到|告诉过|推荐的)"
)
_ASKS_ABOUT_THE_PAST = re.compile(r"\b(?:before|used? to|previous(?:ly)?|originally|at first)\b|以前|原来|从前|最初")


class Recall:
    def __init__(self, working: WorkingDatabase, state: PlayState, memories: Memories, vectors: Vectors) -> None:
        self._working = working
        self._state = state
        self._memories = memories
        self._vectors = vectors
        self._indexes: dict[str, Index] = {}
        self._indexed_at: object = None

    async def top(self, npc: str, text: str, k: int, *, language: str = "en") -> list[Memory]:
        """The best `k`, however weak."""
        query = await self.query(npc, text)
        found = self._shortlist(query, k, lean=False)[:k] if query else []
        return self._aged((_scored(candidate) for candidate in found), language)

    async def for_prompt(
        self,
        npc: str,
        text: str,
        limit: int = 3,
        *,
        language: str = "en",
        exclude_turns: Collection[int] = (),
        current: str = "",
    ) -> list[Memory]:
        """The same ranking, cut off: at most `limit`, shortened, and none when nothing is relevant.

        `exclude_turns` are in the prompt already. `current` is the content there, which outranks a remembered price.
        """
        query = await self.query(npc, text, PATIENCE_IN_A_TURN) if limit and words(text) else None
        if query is None:
            return []
        wants_own, wants_past = _ASKS_WHAT_NPC_SAID.search(query.text), _ASKS_ABOUT_THE_PAST.search(query.text)
        chosen: list[Candidate] = []
        for candidate in self._shortlist(query, limit + 2 * len(exclude_turns), lean=True):
            memory = candidate.memory
            if not candidate.relevant or (memory.source == "npc" and not wants_own):
                continue
            if candidate.outdated and not wants_past:
                continue
            if has_stale_price(memory.text, current) or any(_repeats(memory, other.memory) for other in chosen):
                continue
            if memory.source == "npc" or not chosen or candidate.score > chosen[0].score - NEAR_THE_BEST:
                chosen.append(candidate)
            if len(chosen) == limit + len(exclude_turns):
                break
        fresh = [candidate for candidate in chosen if candidate.memory.turn not in exclude_turns][:limit]
        return self._aged((_shortened(candidate, query) for candidate in fresh), language)

    def summary(
        self, npc: str, before_turn: int, limit: int = 3, *, language: str = "en", current: str = ""
    ) -> list[Memory]:
        """What mattered most in the turns before `before_turn`, in the player's own words, oldest first."""
        found = self._notable(npc, current, "source = 'player' AND turn < ?", before_turn)
        return self._aged(sorted(islice(found, limit), key=lambda memory: memory.id), language)

    def for_greeting(self, npc: str, *, language: str = "en", current: str = "") -> Memory | None:
        """Something to bring up on a return visit. The best few take turns, so that it is not the same every time."""
        # A name is for addressing the player and makes a poor subject.
        subjects = f"source != 'npc' AND NOT EXISTS (SELECT 1 FROM claims WHERE memory = id AND {NAME_CLAIMS})"
        found = list(islice(self._notable(npc, current, subjects), 3))
        if not found:
            return None
        found = [memory for memory in found if memory.importance >= min(found[0].importance, 0.5)]
        greetings = self._working.value(
            "SELECT count(*) FROM log WHERE npc = ? AND kind = 'greet' AND id > ?", npc, found[0].turn or 0
        )
        return self._aged([found[greetings % len(found)]], language)[0]

    async def query(self, npc: str, text: str, patience: int = PATIENCE) -> Query | None:
        """None if the NPC remembers nothing."""
        index = await self._index(npc)
        if not len(index):
            return None
        for _ in range(patience // BATCH if len(index.unembedded) <= patience else 0):
            # Newest first, while the worker's own backlog goes oldest first.
            waiting = {
                digest: int(index.ids[at[0]]) for digest, at in islice(reversed(index.unembedded.items()), BATCH)
            }
            texts = [memory.text for memory in self._memories.with_ids(list(waiting.values()))]
            if not waiting or not await self._vectors.store(dict(zip(waiting, texts, strict=True))):
                break
            index = await self._index(npc)
        embedder = self._vectors.embedder_id
        vectors = await self._vectors.embed([in_their_words(index, text)])
        # Anything may have happened during those waits, a load included.
        index = await self._index(npc)
        vector = vectors[0] if vectors is not None and embedder == self._vectors.embedder_id else None
        return Query(index, text, vector) if len(index) else None

    def drop_indexes(self, unused_since: float) -> int:
        """Frees and counts those not used since that `time.monotonic`. A query makes its index anew."""
        idle = [npc for npc, index in self._indexes.items() if index.used_at <= unused_since]
        for npc in idle:
            del self._indexes[npc]
        return len(idle)

    async def _index(self, npc: str) -> Index:
        while True:
            usable = self._vectors.usable()
            moment = self._working.epoch, self._memories.revision, usable and self._vectors.embedder_id
            if moment != self._indexed_at:
                self._indexes, self._indexed_at = {}, moment
            if npc not in self._indexes:
                self._indexes[npc] = Index(self._working, npc, usable)
            self._indexes[npc].used_at = time.monotonic()
            if self._indexes[npc].catch_up():
                return self._indexes[npc]
            await asyncio.sleep(0)

    def _shortlist(self, query: Query, count: int, lean: bool) -> list[Candidate]:
        return shortlist(self._working, self._memories, query, self._state.time(), count, lean)

    def _notable(self, npc: str, current: str, clause: str, *parameters: object) -> Iterable[Memory]:
        """Lately stated facts that still hold, shortened, by importance and then the newest first."""
        clause += f" AND NOT traits & {Trait.TELLS_NOTHING:d} AND (origin IS NULL OR importance > {ORDINARY})"
        lately = self._memories.where(f"npc = ?1 AND {clause} ORDER BY id DESC LIMIT 100", npc, *parameters)
        seen: list[Memory] = []
        for memory in sorted(lately, key=lambda memory: -memory.importance):
            if not memory.kind and len(keywords(" ".join(statements(memory.text)))) < 2:
                continue
            if has_stale_price(memory.text, current) or successor(self._working, memory)[1]:
                continue
            if not any(_repeats(memory, other) for other in seen):
                seen.append(memory)
                yield msgspec.structs.replace(memory, text=excerpt(memory.text))

    def _aged(self, memories: Iterable[Memory], language: str) -> list[Memory]:
        now = self._state.time()
        return [msgspec.structs.replace(memory, age=age_in_words(now - memory.time, language)) for memory in memories]


def _scored(candidate: Candidate) -> Memory:
    return msgspec.structs.replace(candidate.memory, score=round(candidate.score, 3))


def _shortened(candidate: Candidate, query: Query) -> Memory:
    text = excerpt(candidate.memory.text, query.keywords)
    if candidate.answers:
        text = f"({next(filter(is_question, reversed(sentences(candidate.answers))))}) {text}"
    return msgspec.structs.replace(_scored(candidate), text=text)


def _repeats(memory: Memory, other: Memory) -> bool:
    """Whether it adds no word to the other."""
    return memory.speaker == other.speaker and set(keywords(memory.text)) <= set(keywords(other.text))
