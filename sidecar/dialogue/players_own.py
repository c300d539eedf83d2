"""What belongs to the player's story and not to the NPC's. A small model mixes the two."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from sidecar.dialogue.npc import Npc
from sidecar.dialogue.sentences import joined
from sidecar.memory.claims import is_question
from sidecar.memory.excerpts import excerpt, statements
from sidecar.memory.log import Entry
from sidecar.memory.memories import Memories, Memory
from sidecar.memory.words import keywords, stem

_ONE_OF_THEIRS = re.compile(
    r"\b(?:[Mm]y|I have an?) ((?:\w+ )??\w+),? (?:(?:is |who is )?(?:called|named) )?([A-Z][a-z]+)\b"
)
_SOMEONE_MEANT = re.compile(r"\b(?:he|she|him|her|his)\b", re.IGNORECASE)
_GOES_ON = re.compile(r"(?:(?:and|but) )?(?:he|she|his|her|it|its|they|their)\b|[他她它]", re.IGNORECASE)
_SEEKS = re.compile(
    r"\b(?:looking for|searching for|seen|know|met|find|heard (?:of|from)|news|where(?! (?:can|could|should|do) i))\b",
    re.IGNORECASE,
)
_ASKS_WHAT_THEY_TOLD = re.compile(
    r"\b(?:wh(?:at|o|ere|ich|y)|how (?:old|much|many))\b(?!.*\b(?:can(?!')|could|should|shall|would|will|owe|pay)\b).*"
    r"(?:\b(?:did|am|was) i\b(?! (?:to|supposed|meant|going)\b)|\bmy\b"
    r"|\bi (?:like|love|hate|can't stand|live|said|told)\b)"
    r"|\b(?:remember|know) (?:my|who i|where i|what i)\b|记得我|我(?:说过|叫什么|是谁|住在?哪|最?(?:喜欢|讨厌).?什么)",
    re.IGNORECASE,
)
_ASKS_THEIR_NAME = re.compile(r"\bmy name\b|\bwho (?:am i|i am)\W*$|我(?:叫什么|是谁|的名字)", re.IGNORECASE)
_TURNS_BACK = 3


class Relation(NamedTuple):
    kind: str  # such as brother or horse
    name: str
    is_named: bool  # in this very line
    is_sought: bool  # the line asks after them


def players_relation(line: str, turns: Sequence[Entry], recalled: Sequence[str]) -> Relation | None:
    """Somebody of the player's whom the line brings up, goes on about or asks after."""
    is_sought = bool(_SEEKS.search(line))
    for said in [line, *(turn.player for turn in reversed(turns[-_TURNS_BACK:]))]:
        for kind, name in _theirs_in(said):
            return Relation(kind, name, said is line, said is line and is_sought)
        if not _SOMEONE_MEANT.search(said):
            break
    for said in (*(turn.player for turn in reversed(turns)), *recalled) if is_sought else ():
        for kind, name in _theirs_in(said):
            if re.search(rf"\b(?:my (?:\w+ )?{kind.split()[-1]}|{name})\b", line, re.IGNORECASE):
                return Relation(kind, name, False, True)
    return None


def _theirs_in(text: str) -> list[tuple[str, str]]:
    return [(kind, name) for kind, name in _ONE_OF_THEIRS.findall(text) if not re.search(r"name|\bis$", kind)]


def with_what_followed(memories: Memories, memory: Memory) -> Memory:
    """A line such as "He is a carpenter" has no word of the question that it answers, but the one before it has."""
    after = memories.where("npc = ? AND id > ? AND source = 'player' ORDER BY id LIMIT 2", memory.npc, memory.id)
    more = [each.text for each in takewhile(lambda each: _GOES_ON.match(each.text) and not each.secret, after)]
    told = [part for text in more for part in statements(text)]
    return replace(memory, text=excerpt(joined(memory.text, *told))) if memory.source == "player" and told else memory


def asks_what_they_told(line: str) -> bool:
    return is_question(line) and bool(_ASKS_WHAT_THEY_TOLD.search(line.replace("’", "'")))


def reminder_opening(npc: Npc, line: str, turns: Sequence[Entry], is_recalled: bool) -> str:
    """For a line that asks what the player has told. Without it a small model takes their "I" and "my" for its own."""
    if not asks_what_they_told(line):
        return ""
    if _ASKS_THEIR_NAME.search(line) and (npc.player_name or is_recalled):
        return npc.wording.name_opening
    asked = set(map(stem, keywords(line)))
    told = (part for turn in turns for part in statements(turn.player))
    is_known = is_recalled or any(asked.intersection(map(stem, keywords(part))) for part in told)
    return npc.wording.reminder_opening if is_known else ""
