"""What a text is about, as a set of word stems. Secrets and news are told apart by it."""

import re
from functools import lru_cache

from sidecar.memory.words import is_unspaced, keywords, stem

Gist = frozenset[str]

_PREDICATE = re.compile(r"\w(?: (?:am|is|are|was|were|has|have|had|did)|['’](?:m|s|re)) \w|\w是\w")


def says_something(text: str) -> bool:
    """More than a name or a cry. "The well is poisoned" does, though only one of its words is a rare one."""
    return len(gist(text)) > 1 or bool(gist(text) and _PREDICATE.search(text))


@lru_cache(maxsize=1024)
def gist(text: str) -> Gist:
    """The words that a text is about. In Chinese these are pairs, since single characters meet by chance."""
    return frozenset(stem(word) for word in keywords(text) if len(word) > 1 or not is_unspaced(word))


def gives_away(secret: Gist, text: str, words_needed: int = 2) -> bool:
    return bool(secret) and len(secret & gist(text)) >= min(words_needed, len(secret))
