"""Whether a line mentions a lore entry's keywords."""

import re
import unicodedata
from functools import lru_cache

from sidecar.content.schema import Lore
from sidecar.writing import UNSPACED

# Thai and Lao have no spaces between words either, and Korean joins particles to them.
_UNSPACED = f"{UNSPACED}\u0e00-\u0eff\uac00-\ud7af"
_WORD = re.compile(rf"[^\W_{_UNSPACED}]+|[^\s\-_]")


@lru_cache(maxsize=1 << 16)
def _keyword(text: str, case_sensitive: bool) -> str:
    return _spaced(text, case_sensitive)


@lru_cache(maxsize=8)
def _line(text: str, case_sensitive: bool) -> str:
    return _spaced(text, case_sensitive)


def _spaced(text: str, case_sensitive: bool) -> str:
    """A space around each word and each Chinese character, so that one substring test suits both."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    return f" {' '.join(_WORD.findall(text if case_sensitive else text.casefold()))} "


def mentions(entry: Lore, line: str) -> bool:
    """One of `keywords` is in the line, and so is one of `also_keywords` if there are any."""
    spaced = _line(line, entry.case_sensitive)

    def found(keywords: tuple[str, ...]) -> bool:
        wanted = (_keyword(keyword, entry.case_sensitive) for keyword in keywords)
        return any(words in spaced and not words.isspace() for words in wanted)

    return found(entry.keywords) and (not entry.also_keywords or found(entry.also_keywords))
