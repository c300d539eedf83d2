"""What the player sees of a turn: its text, its sentences and its cues."""

import time
from collections.abc import Callable

from bridge_protocol.replies import Event, Sentence, Text
from sidecar.dialogue.cues import Repertoire
from sidecar.dialogue.sentences import sentence_ends


class Performance:
    def __init__(self, repertoire: Repertoire, emit: Callable[[Event], None]) -> None:
        self.text = ""
        self.first_text_at: float | None = None
        self.cue = repertoire.thinking()
        self.repertoire, self._emit = repertoire, emit
        self._subtitled = self._expressed = 0

    def think(self) -> None:
        self._emit(self.cue)

    def say(self, piece: str) -> None:
        if not self.text:
            self.first_text_at = time.perf_counter()
            self._express(piece)
        self.text += piece
        self._emit(Text(piece))
        for end in sentence_ends(self.text):
            self._subtitle(end)

    async def close(self, deed: str) -> None:
        """`deed` is the tool that the game carried out, if any."""
        self._subtitle(len(self.text))
        await self.repertoire.sense(self.text, deed)
        self.end()

    def end(self) -> None:
        self._subtitle(len(self.text))
        self._express(self.text)
        self._emit(self.repertoire.closing(self.cue))

    def _subtitle(self, end: int) -> None:
        if sentence := self.text[self._subtitled : end].strip():
            self._subtitled = end
            self._emit(Sentence(sentence))
            if end > self._expressed:  # an authored line comes whole, and has had its cue
                self._express(self.text[:end])

    def _express(self, text: str) -> None:
        cue, self._expressed = self.repertoire.speaking(text), len(text)
        if cue != self.cue:
            self.cue = cue
            self._emit(cue)
