"""Finds a name that the player speaks of and the game has not given this NPC. A small model would make up the rest."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from sidecar.dialogue.guard.tables import listed
from sidecar.inference.engine import Format

_NAME = r"(?:the )?[A-Z][a-z]+(?:(?:\.? |-| of (?:the )?)[A-Z][a-z]+){0,3}"
_ASKED_ABOUT = re.compile(
    r"\b(?i:(?:you|ever|anyone|anybody) (?:seen|met|heard (?:of|about|from))|(?<!did )you (?:know|remember)(?: of)?"
    r"|wh(?:o|at|ere)(?:'s| is| was| are| were| did| does)|who|where|how (?:far|old) is|(?:way|get|road|happened) to"
    r"|(?:me|us|know|anything|more|what) about|news (?:of|from)|think (?:of|about)|(?:looking|searching) for|i find"
    r")(?: (?:an?|any\w*|some\w+) (?:\w+ ){0,2}(?:called|named))?"
    rf" ({_NAME})\b(?!')"
)
_BROUGHT_UP = re.compile(rf"\b(?:from|in|to|at|near|with|met|saw) ({_NAME})\b(?!')|^({_NAME})(?<!ing) (?:is|was) an?\b")
_IN_LOWER_CASE = re.compile(r"\b(?:wh(?:o|ere)(?:'?s| is)|you (?:seen|met)) ([a-z]{3,20})(?<!ing)\W*$")
_WORD = re.compile(r"[A-Za-z]{2,}")
_JOINTS = ("the", "of")
_SPELT_ALIKE = 0.8


def name_asked_about(chat_format: Format, line: str) -> str:
    line = line.replace("’", "'")
    if (found := _ASKED_ABOUT.search(line)) and not line.istitle():
        return found[1] if _own_words(found[1]) else ""
    found = _IN_LOWER_CASE.search(line.lower())
    return found[1].title() if found and is_rare(chat_format, found[1]) else ""


def name_brought_up(chat_format: Format, line: str) -> str:
    if not (found := _BROUGHT_UP.search(line.replace("’", "'"))) or line.istitle():
        return ""
    # Any word has a capital at the start.
    name = found[1] or (found[2] if is_rare(chat_format, found[2].split()[-1]) else "")
    return name if _own_words(name) else ""


def is_rare(chat_format: Format, word: str) -> bool:
    """A vocabulary has whole tokens for ordinary words."""
    return len(chat_format.encode(f" {word.lower()}")) > 1


def is_among(name: str, texts: Iterable[str]) -> bool:
    """By any of its words as a name, give or take a slip, or by all of them as ordinary words."""
    words, own = set(_WORD.findall(" ".join(texts))), _own_words(name)
    names = [word.lower() for word in words if word[0].isupper()]
    return words.issuperset(own) or any(
        get_close_matches(word, [each for each in names if each[0] == word[0]], 1, _SPELT_ALIKE) for word in own
    )


def _own_words(name: str) -> list[str]:
    words = _WORD.findall(name.lower())
    return [word for word in words if word not in _JOINTS and word not in listed("everyday_names")]
