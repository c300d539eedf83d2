"""Sentence vectors for matching lines with lore, tools and examples. Each text is embedded once."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Sequence
from contextlib import nullcontext

import numpy as np

from sidecar.inference.engine import Floats
from sidecar.memory.vectors import Vectors

_KEPT = 8192
_LINES_KEPT = 256
_AT_ONCE = 32
_BATCH = 8  # the embedding thread also serves recall and saves, which wait behind a batch


class Meaning:
    def __init__(self, vectors: Vectors) -> None:
        self._vectors = vectors
        self._known: OrderedDict[tuple[str | None, str], Floats] = OrderedDict()
        self._lines: deque[tuple[str | None, str]] = deque()
        self._embedding = asyncio.Lock()
        self._backlog: asyncio.Task[object] | None = None

    @property
    def embedder_id(self) -> str | None:
        return self._vectors.embedder_id

    async def of(self, texts: Sequence[str]) -> Floats | None:
        """Unit vectors, a row a text. None when there is no embedder or no text."""
        embedder = self.embedder_id
        found = {text: self._known[embedder, text] for text in texts if (embedder, text) in self._known}
        missing = [text for text in dict.fromkeys(texts) if text not in found]
        for start in range(0, len(missing), _BATCH):
            # A lone text is a line that somebody is waiting on, so it does not queue behind lists.
            async with self._embedding if len(missing) > 1 else nullcontext():
                batch = missing[start : start + _BATCH]
                # Another caller may have embedded these while this one waited.
                found |= {text: self._known[embedder, text] for text in batch if (embedder, text) in self._known}
                if batch := [text for text in batch if text not in found]:
                    vectors = await self._vectors.embed(batch)
                    if vectors is None:
                        return None
                    found |= dict(zip(batch, vectors, strict=True))
                    self._keep(embedder, {text: found[text] for text in batch})
        self._keep(embedder, found)
        return np.array([found[text] for text in texts]) if texts else None

    async def similarities(self, line: str, texts: Sequence[str]) -> Floats:
        """The cosine of the line with each text. All zero when there is no embedder."""
        if texts and (self.embedder_id, line) not in self._known:
            self._note_line(line)
        vectors = await self.of([line, *texts]) if texts else None
        return np.zeros(len(texts), np.float32) if vectors is None or not line else vectors[1:] @ vectors[0]

    async def similarities_so_far(self, line: str, texts: Sequence[str]) -> Floats:
        """For lists of any length: a few texts are embedded now, and the rest count as unrelated until they are."""
        embedder = self.embedder_id
        count, texts = len(texts), texts[: _KEPT // 2]
        missing = [text for text in texts if (embedder, text) not in self._known]
        later = set(missing[_AT_ONCE:])
        if later and (not self._backlog or self._backlog.done()):
            self._backlog = asyncio.create_task(self.of(missing[_AT_ONCE:]))
        ready = [index for index, text in enumerate(texts) if text not in later]
        closeness = np.zeros(count, np.float32)
        closeness[ready] = await self.similarities(line, [texts[index] for index in ready])
        return closeness

    def _note_line(self, line: str) -> None:
        """Lines and drafts seldom come again, so they do not fill the room that is meant for lore and examples."""
        self._lines.append((self.embedder_id, line))
        if len(self._lines) > _LINES_KEPT:
            self._known.pop(self._lines.popleft(), None)

    def _keep(self, embedder: str | None, vectors: dict[str, Floats]) -> None:
        for text, vector in vectors.items():
            self._known[embedder, text] = vector
            self._known.move_to_end((embedder, text))
        while len(self._known) > _KEPT:
            self._known.popitem(last=False)
