"""Notices that a memory no longer holds: a newer one contradicts it, or the game's content gives another price."""

import re

from sidecar.memory.database import WorkingDatabase
from sidecar.memory.memories import Memory
from sidecar.memory.traits import Trait
from sidecar.memory.words import family, fold, keywords, sentences

_NEGATION = re.compile(r"\b(?:not|never|no longer|cannot)\b|n't\b|[不没]")
_CORRECTION = re.compile(
    r"\b(?:now|actually|any ?more|no longer|instead|after all|these days|i meant|correction|changed|moved|new)\b"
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
_NUMBER_WORDS = {
    word: value
    for listed, values in [
        ("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen", range(1, 16)),
        ("sixteen seventeen eighteen nineteen", range(16, 20)),
        ("twenty thirty forty fifty sixty seventy eighty ninety hundred thousand", [*range(20, 101, 10), 1000]),
        ("零 一 二 两 三 四 五 六 七 八 九 十 百 千", [0, 1, 2, *range(2, 11), 100, 1000]),
    ]
    for word, value in zip(listed.split(), values, strict=True)
}
_NUMBER_WORD = "|".join(sorted(_NUMBER_WORDS, key=len, reverse=True))
_PRICE = re.compile(
    rf"(?<![a-z\d])(\d[\d,.]{{0,14}}|(?:(?:{_NUMBER_WORD})[ -]?){{1,7}}?) ?"
    r"(?:(?:gold|silver|copper|coin|crown|credit|penny|pence|shilling|dollar|gp|cap)s?\b|[个枚]?(?:[金银铜]币?|[文块元]|两银?))"
)
_PRICE_WORDS = frozenset(
    {"cost", "costs", "price", "charge", "each", "pieces", "coins", "only", "卖", "钱", "价", "子"}
)
_ITEM_END = re.compile(r"[;,、] ?(?!\d{3})| and ")


def successor(working: WorkingDatabase, memory: Memory) -> tuple[int | None, bool]:
    """The newest memory that gives another answer on one of this one's topics, and whether all of them have one.

    "I" is whoever speaks, so a first-person topic is contradicted by the same speaker only, or by the game's account
    of the player.
    """
    newest = [
        working.rows(
            """SELECT m.id, c.kind, c.value FROM claims c JOIN memories m ON m.id = c.memory
            WHERE c.npc = ?1 AND topic = ?2 AND (time, m.id) >= (?3, ?4)
            AND (NOT ?5 OR (CASE source WHEN 'player' THEN NULL ELSE speaker END) IS ?6)
            ORDER BY time DESC, m.id DESC LIMIT 1""",
            *(memory.npc, topic, memory.time, memory.id, topic.startswith(("my ", "taste ")), _voice(memory)),
        )[0]
        + (kind, value)
        for kind, topic, value in working.rows(
            "SELECT kind, topic, value FROM claims WHERE memory = ? AND topic != ''", memory.id
        )
    ]
    changed = [new for new, kind, value, *old in newest if new != memory.id and [kind, value] != old]
    return max(changed, default=None), bool(changed) and len(changed) == len(newest)


class Statement:
    """A short memory, ready to be compared with others by its wording."""

    def __init__(self, memory: Memory, traits: int) -> None:
        self.memory = memory
        self._text = fold(memory.text)
        self._comparable = memory.source != "npc" and not traits & Trait.ASKS and len(self._text) < 160
        plain = _CORRECTION.sub(" ", self._text) if self._comparable else ""
        self._about = {family(word)[0][:5] for word in keywords(plain)}

    def contradicts(self, older: "Statement") -> bool:
        """Both are about the same thing, and this one is newer and denies, reverses or corrects the other."""
        new, old = self.memory, older.memory
        shared = len(self._about & older._about)
        if not shared or (new.time, new.id) <= (old.time, old.id):
            return False
        # Anybody's word gives way to the game's, and the game's to nobody's.
        if (new.source, _voice(new)) != (old.source, _voice(old)) and (new.source, new.speaker) != ("game", None):
            return False
        overlap = shared / len(older._about)
        if bool(_NEGATION.search(self._text)) != bool(_NEGATION.search(older._text)) and overlap > 0.7:
            return True
        if overlap >= 0.3 and any(self._side(pair) * older._side(pair) < 0 for pair in _OPPOSITES):
            return True
        return overlap >= 0.5 and _CORRECTION.search(self._text) is not None

    def _side(self, opposites: re.Pattern[str]) -> int:
        match = opposites.search(self._text)
        return 0 if match is None else 1 if match[1] else -1


def has_stale_price(text: str, current: str) -> bool:
    """Whether the text prices something that `current` now prices differently."""
    said = _prices(text)
    listed = _prices(current) if said else []
    for about, amount in said:
        overlap = max((len(about & item) for item, _ in listed), default=0)
        if overlap and amount not in {price for item, price in listed if len(about & item) == overlap}:
            return True
    return False


def _prices(text: str) -> list[tuple[set[str], float]]:
    found = []
    for sentence in sentences(fold(text)):
        items = _ITEM_END.split(sentence) if len(_PRICE.findall(sentence)) > 1 else [sentence]
        for item in items:
            if amounts := _PRICE.findall(item):
                about = {word[:5].rstrip("s") for word in keywords(_PRICE.sub(" ", item)) if word not in _PRICE_WORDS}
                found += [(about, _amount(amount)) for amount in amounts]
    return found


def _amount(number: str) -> float:
    if digits := re.match(r"\d+(?:\.\d+)?", number.replace(",", "")):
        return float(digits[0])
    total = pending = 0
    for word in re.findall(_NUMBER_WORD, number):
        if word in ("十", "百", "千", "hundred", "thousand"):
            total, pending = total + (pending or 1) * _NUMBER_WORDS[word], 0
        else:
            pending += _NUMBER_WORDS[word]
    return total + pending


def _voice(memory: Memory) -> str | None:
    return None if memory.source == "player" else memory.speaker
