"""How a fault in content is told to its author."""

import difflib
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, structs

# A place in a file, by field and index; and a fault there, with its cause and a suggestion.
Where = tuple[str | int, ...]
Finding = tuple[Where, str, str]


class Problem(Struct, frozen=True, order=True):
    file: str
    line: int
    cause: str
    suggestion: str = ""
    severity: Literal["error", "warning"] = "error"

    @property
    def message(self) -> str:
        return f"{self.cause}; {self.suggestion}" if self.suggestion else self.cause

    def described(self) -> dict[str, object]:
        """As the wire has it."""
        return structs.asdict(self) | {"message": str(self)}

    def __str__(self) -> str:
        return printable(f"{self.file}:{self.line}: {self.severity}: {self.message}")


class Invalid(Exception):
    """A problem raised by code that does not know which file it is reading."""

    def __init__(self, cause: str, suggestion: str = "", line: int = 1) -> None:
        super().__init__(cause)
        self.cause = cause
        self.suggestion = suggestion
        self.line = line

    def in_file(self, file: str) -> Problem:
        return Problem(file, self.line, self.cause, self.suggestion)


def printable(text: str) -> str:
    """A stranger's text must not drive the terminal that shows it."""
    return "".join(c if c.isprintable() or c == "\u3000" else ascii(c)[1:-1] for c in text)


def quoted(value: object) -> str:
    text = str(value)
    return f"`{printable(text[:60])}{'…' if len(text) > 60 else ''}`"


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    by_folded = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(word[:60].casefold(), by_folded, n=1, cutoff=0.65)
    return f"did you mean {quoted(by_folded[close[0]])}?" if close else otherwise


def one_of(word: str, known: Iterable[str]) -> str:
    names = list(known)
    return did_you_mean(word, names, f"use one of {', '.join(names)}")


class Suggester:
    """For long lists of names. Searching them is slow, and a thousand suggestions help nobody."""

    def __init__(self) -> None:
        self._searches_left = 20

    def suggest(self, word: str, known: Iterable[str], otherwise: str) -> str:
        self._searches_left -= 1
        return did_you_mean(word, known, otherwise) if self._searches_left >= 0 else otherwise
