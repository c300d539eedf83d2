"""What belongs to the player's story and not to the NPC's. A small model mixes the two."""

import re
from collections.abc import Sequence

from sidecar.dialogue.lore import known_lore
from sidecar.dialogue.npc import Npc
from sidecar.memory.excerpts import statements
from sidecar.memory.log import Entry
from sidecar.memory.words import keywords, stem

_SOMEONE_NAMED = re.compile(
    r"\b(?:[Mm]y \w+,?|called|named|for|seen|know|met|find|about|of|with|ask|where(?:'s| is)) ([A-Z][a-z]{2,})\b"
)
_SOMEONE_MEANT = re.compile(r"\b(?:he|she|him|her|his)\b", re.IGNORECASE)
_TURNS_BACK = 3


def known_only_from_the_player(npc: Npc, line: str, turns: Sequence[Entry], facts: str) -> list[str]:
    """The names that the line brings up, or goes on about, and that nothing from the game has."""
    earlier = [turn.player for turn in turns[-_TURNS_BACK:]]
    for said in [line, *reversed(earlier)]:
        if names := _SOMEONE_NAMED.findall(said):
            known = " ".join([facts, npc.player, *npc.texts(entry.text for entry in known_lore(npc))])
            return [name for name in dict.fromkeys(names) if name not in known]
        if not _SOMEONE_MEANT.search(said):
            break
    return []


def asks_about_what_was_told(turns: Sequence[Entry], line: str) -> bool:
    """Whether the player's own statements in these turns have a word of the line."""
    asked = set(map(stem, keywords(line)))
    told = (part for turn in turns for part in statements(turn.player))
    return any(asked.intersection(map(stem, keywords(part))) for part in told)
