"""Notices that a memory no longer holds: a newer one contradicts it, or the game's content gives another price."""

import re
from fractions import Fraction

from sidecar.memory.database import WorkingDatabase
from sidecar.memory.excerpts import statements
from sidecar.memory.memories import Memory
from sidecar.memory.traits import Trait
from sidecar.memory.words import fold, keywords, sentences, stem
from sidecar.numerals import amounts, currency

_NEGATION = re.compile(r"\b(?:not|never|no longer|cannot)\b|n't\b|[不没]")
_CORRECTION = re.compile(
    r"\b(?:now|actually|any ?more|no longer|instead|after all|these days|i meant|correction|changed|moved)\b"
    r"|现在|如今|其实|不再|改[成到为在了]|换[成到了]|说错|记错"
)
_OPPOSITES = [
    re.compile(rf"(?<![a-z])(?:({one})|{other})(?![a-z])")
    for one, other in [
        ("open|opened|reopened|开放|开了|开着", "closed|shut|关闭|关了|关着"),
        ("alive|活着", "dead|died|killed|死了|去世"),
        ("broken|collapsed|destroyed|坏了|塌了|断了", "repaired|mended|fixed|rebuilt|修好"),
        ("lost|missing|丢了", "found|找到|找回"),
        ("safe|安全", "dangerous|unsafe|危险"),
        ("sick|ill|病了", "recovered|cured|healed|痊愈|康复"),
        ("married|结婚", "divorced|single|离婚"),
        ("locked|锁着", "unlocked|打开"),
        ("owes?|欠", "repaid|paid back|paid off|还清"),
    ]
]
_PRICE_WORDS = frozenset(
    {"cost", "costs", "price", "charge", "each", "pieces", "coins", "only", "卖", "钱", "价", "子"}
)
_ITEM_END = re.compile(r"[;,、] ?(?!\d{3})| and ")


def successor(working: WorkingDatabase, memory: Memory) -> tuple[int | None, bool]:
    """The newest memory that gives another answer on a topic of this one, and whether that leaves nothing of it."""
    stated = working.rows("SELECT kind, topic, value FROM claims WHERE memory = ?", memory.id)
    answers = [_newer_answer(working, memory, *claim) for claim in stated if claim[1]]
    newer = [answer for answer in answers if answer is not None]
    if not newer:
        return None, False
    # "The guards are in the tower" may well hold beside "The guards are in trouble".
    certain = all(not topic.startswith("place") for _, topic, _ in stated)
    return max(newer), certain and len(answers) == len(newer) and _is_one_thought(memory.text)


def _newer_answer(working: WorkingDatabase, memory: Memory, kind: str, topic: str, value: str) -> int | None:
    """The first person is whoever speaks, so only they can contradict it, or the game's account of the player.

    What an NPC said may be made up, so it contradicts only what NPCs said.
    """
    rows = working.rows(
        """SELECT m.id, c.kind, c.value FROM claims c JOIN memories m ON m.id = c.memory
        WHERE c.npc = ? AND topic = ? AND (time, m.id) > (?, ?) AND (origin IS NULL OR ?)
        AND (NOT ? OR iif(source = 'player', NULL, speaker) IS ?) ORDER BY time DESC, m.id DESC LIMIT 1""",
        *(memory.npc, topic, memory.time, memory.id, bool(memory.origin)),
        *(topic.startswith(("my ", "taste ")), _voice(memory)),
    )
    return next((newer for newer, *answer in rows if answer != [kind, value]), None)


def _is_one_thought(text: str) -> bool:
    return len(statements(text)) <= 1 and not re.search(r"\b(?:and|with|but|where|who)\b|，", text)


class Statement:
    """A short memory, ready to be compared with others by its wording."""

    def __init__(self, memory: Memory, traits: int) -> None:
        self.memory = memory
        comparable = memory.source != "npc" and not traits & Trait.ASKS and len(memory.text) < 160
        text = fold(memory.text) if comparable else ""
        self.corrects = _CORRECTION.search(text) is not None
        self._denies = _NEGATION.search(text) is not None
        self._sides = {(pair, bool(match[1])) for pair in _OPPOSITES if (match := pair.search(text))}
        for pattern in (_CORRECTION, _NEGATION, *(pair for pair, _ in self._sides)):
            text = pattern.sub(" ", text)
        about = [stem(word) for word in keywords(text)]
        self._subject, self._about = about[:1], set(about)

    def may_replace(self, other: "Statement") -> bool:
        """It is newer and repeats half of the other. Anybody's word gives way to the game's, and that to nobody's."""
        new, old = self.memory, other.memory
        if self._share_of(other) < 0.5 or (new.time, new.id) <= (old.time, old.id):
            return False
        return (new.source, _voice(new)) in ((old.source, _voice(old)), ("game", None))

    def reverses(self, older: "Statement") -> bool:
        """As "The bridge is closed" or "The bridge is not open" does "The bridge is open"."""
        if self._share_of(older) < 0.8 or not _is_one_thought(older.memory.text):
            return False
        if any((pair, not side) in older._sides for pair, side in self._sides):
            return self._denies == older._denies
        return self._denies != older._denies and older._share_of(self) >= 0.8 and self._sides == older._sides

    def restates(self, older: "Statement") -> bool:
        """As "The password is marlin" does "The password is swordfish". For all the wording says, both may hold."""
        return self._subject == older._subject

    def _share_of(self, other: "Statement") -> float:
        return len(self._about & other._about) / max(len(other._about), 1)


def has_stale_price(text: str, current: str) -> bool:
    """Whether the text prices something that `current` now prices differently."""
    said = _prices(text)
    listed = _prices(current) if said else []
    for about, amount in said:
        overlap = max((len(about & item) for item, _ in listed), default=0)
        if overlap and amount not in {price for item, price in listed if len(about & item) == overlap}:
            return True
    return False


def _prices(text: str) -> list[tuple[set[str], Fraction]]:
    found = []
    for sentence in sentences(fold(text)):
        for item in _ITEM_END.split(sentence) if len(_sums(sentence)) > 1 else [sentence]:
            sums, rest = _sums(item), item
            for _, start, end in reversed(sums):
                rest = f"{rest[:start]} {rest[end:]}"
            about = {stem(word) for word in keywords(rest) if word not in _PRICE_WORDS} if sums else set()
            found += [(about, value) for value, _, _ in sums]
    return found


def _sums(text: str) -> list[tuple[Fraction, int, int]]:
    """Each amount of money, with where it starts and where the name of its coin ends."""
    spoken = (amount for amount in amounts(text) if not amount.implied)
    return [(abs(each.value), each.start, coin.end()) for each in spoken if (coin := currency(text, each.end))]


def _voice(memory: Memory) -> str | None:
    return None if memory.source == "player" else memory.speaker
