"""Lines that ask what an NPC has heard, or from whom. They share no word with the memory that answers them."""

from collections.abc import Sequence

import msgspec

from sidecar.dialogue.acting import find
from sidecar.dialogue.gossip_words import gossip_words
from sidecar.dialogue.npc import Npc
from sidecar.memory.ages import age_in_words
from sidecar.memory.log import Entry
from sidecar.memory.memories import ORDINARY, Memory
from sidecar.memory.store import Store
from sidecar.memory.words import keywords, stem

_LATELY = 8


def asks_for_news(line: str) -> bool:
    return bool(find(gossip_words().asks_for_news, line))


def asks_who_said(line: str) -> bool:
    return bool(find(gossip_words().asks_who_said, line))


def hearsay_asked_for(store: Store, npc: Npc, line: str, turns: Sequence[Entry]) -> Memory | None:
    """For news, the latest that it has not just told. For a source, what the line or the last reply was about."""
    heard = store.memories.where(
        f"npc = ? AND origin NOT NULL AND importance > ? AND NOT secret ORDER BY id DESC LIMIT {_LATELY}",
        npc.id,
        ORDINARY,
    )
    if asks_who_said(line):
        subject = " ".join([line, *(turn.text for turn in turns[-1:])])
        found = max(heard, key=lambda memory: _share(memory, subject), default=None)
        found = found if found and _share(found, subject) > 0.25 else None
    else:
        told = " ".join(turn.text for turn in turns)
        found = next((memory for memory in heard if _share(memory, told) < 0.6), None)
    return found and msgspec.structs.replace(found, age=age_in_words(npc.time - found.time, npc.language))


def _share(memory: Memory, text: str) -> float:
    own = set(map(stem, keywords(memory.text)))
    return len(own.intersection(map(stem, keywords(text)))) / max(1, len(own))
