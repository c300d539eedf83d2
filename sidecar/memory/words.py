"""Splits text into the words that are indexed and searched for."""

import hashlib
import re
import unicodedata

# Scripts written without spaces: Chinese characters and kana.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_RUN = re.compile(rf"([{UNSPACED}]+)|([^\W_{UNSPACED}]+)")
_ACCENTS = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """The text without case, accents or full-width forms."""
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).casefold()


def words(text: str) -> list[str]:
    """Chinese gives each character and each pair of neighbours, since FTS5 cannot find its words."""
    found: list[str] = []
    for unspaced, word in _RUN.findall(fold(text)):
        if word:
            found.append(word)
        found += unspaced
        found += (unspaced[start : start + 2] for start in range(len(unspaced) - 1))
    return found


def digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
