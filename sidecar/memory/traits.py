"""What ranking needs to know about a line's wording. It is worked out once, when the line is stored."""

import re
from enum import IntFlag

from sidecar.memory.claims import is_question
from sidecar.memory.excerpts import is_statement
from sidecar.memory.words import sentences
from sidecar.numerals import CHINESE_NUMERAL

_TIME = re.compile(
    r"(?:\b(?:ago|last|next|tomorrow|tonight|recently|weeks?|weekend|months?|years?|spring|summer|autumn|winter)|\Bday)\b"
)
_CHINESE_TIME = re.compile(rf"[昨今明前后][天晚年]|[上下]个?[周月]|(?:\d|{CHINESE_NUMERAL})[月号日点]|去年|星期|最近")
_NAME_INSIDE = re.compile(r"[a-z] \"?[A-Z][a-z]")


class Trait(IntFlag):
    ASKS = 1
    ENDS_ASKING = 2
    DATED = 4
    NAMES = 8
    TELLS_NOTHING = 16


def traits(text: str) -> int:
    parts = sentences(text)
    asking = [is_question(part) for part in parts]
    found = {
        Trait.ASKS: any(asking),
        Trait.ENDS_ASKING: any(asking[-1:]),
        Trait.TELLS_NOTHING: not any(map(is_statement, parts)),
        Trait.DATED: _TIME.search(text.lower()) or (not text.isascii() and _CHINESE_TIME.search(text)),
        Trait.NAMES: _NAME_INSIDE.search(text),
    }
    return sum([trait for trait, present in found.items() if present])
