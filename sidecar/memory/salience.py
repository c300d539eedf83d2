"""Picks out what is worth keeping in mind from a line, by its wording."""

import re

_KINDS = {
    "dislike": r"\bi (hate|dislike|don't like|can't stand)\b|我(讨厌|不喜欢)",
    "like": r"\bi (like|love|enjoy)\b|\bmy favou?rite\b|我最?(喜欢|爱)",
    "deal": r"\b(bought|owe|promise|paid)\b|买了|欠|答应",
    "personal": r"\bmy \w+ is\b|\bi(?: am|'m| live| work)\b|我(叫|是|住)",
}


def kind_of(text: str) -> str:
    return next((kind for kind, pattern in _KINDS.items() if re.search(pattern, text.lower())), "")
