"""Which memories hold a word. FTS5 writes a new segment at each commit, so memories are entered in lots."""

from collections.abc import Iterable

from sidecar.memory.database import WorkingDatabase
from sidecar.memory.words import words

_LOT = 64


class WordIndex:
    """How far it has come is in the save, so a crash or a load leaves no memory out."""

    def __init__(self, working: WorkingDatabase) -> None:
        self._working = working

    def note(self, memory: int) -> None:
        if memory >= self._entered_up_to() + _LOT:
            self._catch_up()

    def holding(self, forms: Iterable[str], first: int, last: int) -> str:
        """The ids in that range, with spaces between them."""
        if last > self._entered_up_to():
            self._catch_up()
        query = "SELECT group_concat(rowid, ' ') FROM words WHERE words MATCH ? AND rowid BETWEEN ? AND ?"
        return self._working.value(query, " OR ".join(f'"{form}"' for form in forms), first, last) or ""

    def remove(self, memory: int, text: str) -> None:
        if memory <= self._entered_up_to():
            self._working.write("INSERT INTO words (words, rowid, terms) VALUES ('delete', ?, ?)", memory, _terms(text))

    def _entered_up_to(self) -> int:
        return int(self._working.document("settings", "words_up_to") or 0)

    def _catch_up(self) -> None:
        working = self._working
        if waiting := working.rows("SELECT id, text FROM memories WHERE id > ? ORDER BY id", self._entered_up_to()):
            terms = {text: _terms(text) for text in {text for _, text in waiting}}
            with working.transaction():
                for memory, text in waiting:
                    working.write("INSERT INTO words (rowid, terms) VALUES (?, ?)", memory, terms[text])
                working.set_document("settings", "words_up_to", waiting[-1][0])


def _terms(text: str) -> str:
    return " ".join(dict.fromkeys(words(text)))
