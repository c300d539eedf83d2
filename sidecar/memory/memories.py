"""The rows that NPCs remember. Every line that an NPC hears or says is one."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.memory.claims import Claim, claims, deals
from sidecar.memory.database import WorkingDatabase
from sidecar.memory.state import PlayState
from sidecar.memory.traits import Trait, traits
from sidecar.memory.word_index import WordIndex
from sidecar.memory.words import digest

# Who it came from: the player, the NPC's own mouth (which may have made it up), or the game.
Source = Literal["player", "npc", "game"]

ORDINARY = 0.3
IMPORTANT = 0.8
_PLAYER = ("player", "the player", "玩家")
_LAST_ID = 2**63 - 1
_COLUMNS = "id, npc, text, source, speaker, time, label, importance, kind, pinned, turn, secret, origin"


class Memory(msgspec.Struct, frozen=True, rename={"id": "memory"}):
    id: int
    npc: str
    text: str
    source: Source
    speaker: str | None
    time: float
    when: str | None
    importance: float
    kind: str
    pinned: bool
    turn: int | None
    secret: bool = False  # never passed on to another NPC
    origin: str | None = None  # for what an NPC said: who said it first, which may be `speaker`
    score: float = 0
    age: str = ""


_FIELDS = Memory.__struct_encode_fields__


class Memories:
    def __init__(self, working: WorkingDatabase, state: PlayState, on_added: Callable[[], None]) -> None:
        self._working = working
        self._state = state
        self._on_added = on_added
        self._words = WordIndex(working)
        # Counts removals and moves, after which an index cannot catch up by reading the new rows.
        self.revision = 0

    def remember(
        self,
        npcs: Iterable[str],
        text: str,
        *,
        speaker: str | None = None,
        time: float | None = None,
        when: str | None = None,
        importance: float | None = None,
        pinned: bool = False,
        secret: bool = False,
        origin: str | None = None,
    ) -> dict[str, int]:
        """Tells each witness, all or none, and returns the id of each one's memory."""
        if not text.strip():
            raise TownsfolkError(ErrorCode.BAD_REQUEST, "`text` is blank, so there is nothing to remember.")
        speaker = speaker or None
        # Only an NPC's words have an origin, and an NPC may have the player's name.
        by_player = speaker and not origin and speaker.casefold() in {*_PLAYER, self._state.player().name.casefold()}
        source: Source = "player" if by_player else "game"
        return self._add(npcs, text, source, speaker, time, when, importance, pinned, secret=secret, origin=origin)

    def record_line(self, npc: str, turn: int, source: Source, text: str, set_aside: bool, secret: bool) -> int | None:
        if not text.strip():
            return None
        return self._add([npc], text, source, turn=turn, set_aside=set_aside, secret=secret)[npc]

    def newest(self, npc: str | None = None, limit: int | None = None, before: int | None = None) -> list[Memory]:
        """Newest first, of one NPC or of all, with ids below `before`."""
        whose = "?1 IS NULL" if npc is None else "npc = ?1"
        clause = f"{whose} AND id < ?2 ORDER BY id DESC LIMIT coalesce(?3, -1)"
        return self.where(clause, npc, _LAST_ID if before is None else min(before, _LAST_ID), limit)

    def npcs(self) -> list[str]:
        return [npc for (npc,) in self._working.rows("SELECT DISTINCT npc FROM memories")]

    def with_ids(self, ids: Sequence[int]) -> list[Memory]:
        found = {memory.id: memory for memory in self.where(_among(ids))}
        return [found[memory] for memory in ids]

    def where(self, clause: str, *parameters: Any) -> list[Memory]:
        rows = self._working.rows(f"SELECT {_COLUMNS} FROM memories WHERE {clause}", *parameters)
        return msgspec.convert([dict(zip(_FIELDS, row, strict=False)) for row in rows], list[Memory], strict=False)

    def mark_secret(self, ids: Sequence[int]) -> None:
        self._working.write(f"UPDATE memories SET secret = 1 WHERE {_among(ids)}")

    def find(self, npc: str | None, memory: int) -> Memory:
        found = self.where("id = ? AND npc = coalesce(?, npc)", memory, npc) if 0 < memory <= _LAST_ID else []
        if not found:
            whose = f"`{npc}` has" if npc else "There is"
            raise TownsfolkError(ErrorCode.UNKNOWN_MEMORY, f"{whose} no memory {memory}. List them to see their ids.")
        return found[0]

    def forget(self, npc: str | None, memory: int) -> Memory:
        """A line from a turn takes that turn out of the recent history too."""
        gone, write = self.find(npc, memory), self._working.write
        with self._working.transaction():
            write("DELETE FROM memories WHERE id = ?", memory)
            write("DELETE FROM claims WHERE memory = ?", memory)
            self._words.remove(memory, gone.text)
            write(
                "DELETE FROM vectors WHERE digest = ?1 AND NOT EXISTS (SELECT 1 FROM memories WHERE digest = ?1)",
                digest(gone.text),
            )
        self.revision += 1
        return gone

    def _add(
        self,
        npcs: Iterable[str],
        text: str,
        source: Source,
        speaker: str | None = None,
        time: float | None = None,
        when: str | None = None,
        importance: float | None = None,
        pinned: bool = False,
        turn: int | None = None,
        set_aside: bool = False,
        secret: bool = False,
        origin: str | None = None,
    ) -> dict[str, int]:
        read = _read(text, source == "npc")
        found = [] if set_aside else read.claims
        kind = found[0].kind if found else ""
        if importance is None:
            importance = 1 if pinned else IMPORTANT if kind else ORDINARY
        time = self._state.time() if time is None else time
        wording = int(Trait.TELLS_NOTHING) if set_aside else read.traits
        row = (text, source, speaker, time, when, importance, kind, pinned, turn, read.digest, wording, secret, origin)
        ids = {}
        with self._working.transaction():
            for npc in dict.fromkeys(npcs):
                ids[npc] = self._working.write(f"INSERT INTO memories VALUES (NULL, ?{', ?' * len(row)})", npc, *row)
                self._words.note(ids[npc])
                for claim in found:
                    self._working.write("INSERT INTO claims VALUES (?, ?, ?, ?, ?, ?)", ids[npc], npc, *claim)
        self._on_added()
        return ids


def _among(ids: Sequence[int]) -> str:
    return f"id IN ({','.join(map(str, ids))})"


class _Reading(NamedTuple):
    claims: list[Claim]
    traits: int
    digest: int


@lru_cache(maxsize=256)
def _read(text: str, by_npc: bool) -> _Reading:
    """Kept, since authored lines come round again and a line is stored once more for those who overhear it."""
    # What an NPC says of itself or the world may be made up. Its promises bind it all the same.
    return _Reading(deals(text) if by_npc else claims(text), traits(text), digest(text))
