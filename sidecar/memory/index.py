"""One NPC's memories as arrays in the order they were made, so that a query scores them all at once."""

from collections import defaultdict
from typing import Any

import numpy as np
import numpy.typing as npt

from sidecar.memory.database import WorkingDatabase
from sidecar.memory.vectors import Floats, unpack
from sidecar.memory.word_index import WordIndex
from sidecar.memory.words import family, words

Places = npt.NDArray[np.intp]

# Rows read in one go. The event loop gets a turn between one lot and the next.
LOT = 2000
MAX_CACHED_WORDS = 4096
# A pause of this many game seconds ends a conversation.
SCENE_GAP = 1800
# Lines that follow from each other are at least this much more alike than two taken at random.
FULL_COHERENCE = 0.15

# The two voices of a turn get marks for names, which no word of a query can match.
_ROWS = """
    SELECT m.id, time, importance, pinned, source = 'npc', source = 'player', length(CAST(text AS BLOB)), traits,
           CASE WHEN turn THEN iif(source = 'npc', '-', '+') ELSE speaker END, label,
           m.digest, iif(?, vector, NULL)
    FROM memories m LEFT JOIN vectors USING (digest) WHERE npc = ? AND m.id > ? ORDER BY m.id LIMIT ?
"""


class Labels:
    """Numbers the distinct speakers or dates, from 1, and finds them by the words in them."""

    def __init__(self) -> None:
        self._numbers: dict[str | None, int] = {None: 0}
        self.by_word: defaultdict[str, list[int]] = defaultdict(list)

    def number(self, label: str | None) -> int:
        if label not in self._numbers:
            self._numbers[label] = len(self._numbers)
            for word in set(words(label or "")):
                self.by_word[word].append(self._numbers[label])
        return self._numbers[label]

    def holding(self, word: str) -> npt.NDArray[np.bool_]:
        found = np.zeros(len(self._numbers), bool)
        found[self.by_word.get(word, [])] = True
        return found


class Index:
    """It only grows. Whoever removes a row or changes the embedder makes a new one."""

    def __init__(self, working: WorkingDatabase, npc: str, with_vectors: bool) -> None:
        self._working, self._words = working, WordIndex(working)
        self.npc = npc
        self.used_at = 0.0
        self._with_vectors = with_vectors
        self.speakers, self.labels = Labels(), Labels()
        self.ids, self.traits, self.speaker, self.label = np.empty((4, 0), np.int64)
        self.importance, self.length = np.empty((2, 0), np.float32)
        self.pinned, self.own, self.by_player, self.said_again = np.empty((4, 0), bool)
        self.time = np.empty(0, np.float64)
        # Places whose text has no vector yet, by its digest.
        self.unembedded: dict[int, list[int]] = {}
        self._last_said: dict[tuple[int, str | None], int] = {}
        self._last_vector = working.value("SELECT max(id) FROM vectors") or 0
        self._matrix = np.empty((0, 0), np.int8)
        self._scale = np.empty(0, np.float32)  # makes a row a unit vector; 0 where there is none
        self._postings: dict[tuple[str, ...], tuple[Places, int]] = {}
        self._centre = np.empty(0, np.float32)
        self._centre_of = (0, 0)
        self.typical = np.empty(0, np.float32)  # how like the NPC's average memory each one is
        self._stale = True

    def __len__(self) -> int:
        return len(self.ids)

    def catch_up(self) -> bool:
        """Reads a lot of what is new. True once there is no more."""
        rows = self._working.rows(_ROWS, self._with_vectors, self.npc, self._last_id(), LOT)
        if rows:
            self._append(rows)
        if len(rows) == LOT or not self._read_new_vectors():
            return False
        if self._stale and len(self):
            self._find_centre()
            self._find_scenes()
            self._stale = False
        return True

    def holding(self, word: str) -> Places:
        """The places of the memories that hold the word in any of its forms, from FTS5."""
        forms = family(word)
        places, read_up_to = self._postings.pop(forms, (np.empty(0, np.intp), 0))
        if read_up_to < self._last_id() and (listed := self._words.holding(forms, read_up_to + 1, self._last_id())):
            places = np.concatenate([places, self.places(np.fromstring(listed, np.int64, sep=" "))])
        if len(self._postings) >= MAX_CACHED_WORDS:
            del self._postings[next(iter(self._postings))]
        self._postings[forms] = places, self._last_id()
        return places

    def places(self, ids: npt.ArrayLike) -> Places:
        """Of those ids that are this NPC's."""
        nearest = np.minimum(np.searchsorted(self.ids, np.asarray(ids)), len(self) - 1)
        places: Places = nearest[self.ids[nearest] == ids]
        return places

    def vectors(self, places: Places | slice) -> Floats:
        return self._matrix[places] * self._scale[places, None]

    def cosines(self, vector: Floats | None, places: slice = slice(None)) -> Floats:
        if vector is None or not self._matrix.size:
            return np.zeros(len(self), np.float32)[places]
        # einsum reads int8 as it is and stays on this thread, where a BLAS product would wake one for each core.
        products: Floats = np.einsum("ij,j->i", self._matrix[: len(self)][places], vector)
        return products * self._scale[places]

    def centred(self, cosines: Floats, vector: Floats | None) -> Floats:
        """Similarity in what sets each memory apart from the NPC's others, so that small talk does not match all."""
        if vector is None or not self._centre.size:
            return cosines
        distance = np.sqrt(np.maximum(1 - 2 * self.typical + self._centre @ self._centre, 0.1))
        return np.where(self._scale > 0, (cosines - self._centre @ vector) / distance, np.float32(0))

    def _last_id(self) -> int:
        return int(self.ids[-1]) if len(self) else 0

    def _append(self, rows: list[Any]) -> None:
        start = len(self)
        *numbers, speakers, labels, digests, vectors = zip(*rows, strict=True)
        numbers += [(*map(self.speakers.number, speakers),), (*map(self.labels.number, labels),)]
        numbers += [(0,) * len(rows)] * 2
        columns = "ids time importance pinned own by_player length traits speaker label said_again _scale"
        for name, values in zip(columns.split(), numbers, strict=True):
            column = getattr(self, name)
            setattr(self, name, np.concatenate([column, np.array(values, column.dtype)]))
        embedded = {}
        for place, (digest, speaker, vector) in enumerate(zip(digests, speakers, vectors, strict=True), start):
            if (digest, speaker) in self._last_said:
                self.said_again[self._last_said[digest, speaker]] = True
            self._last_said[digest, speaker] = place
            if vector is None:
                self.unembedded.setdefault(digest, []).append(place)
            else:
                embedded[place] = vector
        self._put(embedded)
        self._stale = True

    def _read_new_vectors(self) -> bool:
        if not (self._with_vectors and self.unembedded):
            self._last_vector = self._working.value("SELECT max(id) FROM vectors") or 0
            return True
        rows = self._working.rows("SELECT * FROM vectors WHERE id > ? ORDER BY id LIMIT ?", self._last_vector, LOT)
        if rows:
            self._last_vector = rows[-1][0]
            self._put({place: vector for _, digest, vector in rows for place in self.unembedded.pop(digest, ())})
        return len(rows) < LOT

    def _put(self, vectors: dict[int, bytes]) -> None:
        width = 2 * len(next(iter(vectors.values()))) if vectors else self._matrix.shape[1]
        if width and len(self._matrix) < len(self):
            grown = np.zeros((len(self) * 3 // 2, width), np.int8)
            grown[: len(self._matrix), : self._matrix.shape[1]] = self._matrix
            self._matrix = grown
        if vectors:
            places = np.array(list(vectors))
            block = unpack(vectors.values())
            self._matrix[places] = block
            self._scale[places] = np.maximum(np.einsum("ij,ij->i", block, block, dtype=np.float32), 1) ** -0.5
            self.typical = self.typical[: places.min()]
            self._stale = True

    def _find_centre(self) -> None:
        """From a round number of rows, so that it seldom moves and is the same after a load as before it."""
        if not self._matrix.size:
            self.typical = np.zeros(len(self), np.float32)
            return
        spare_bits = max(len(self).bit_length() - 3, 0)
        count = len(self) >> spare_bits << spare_bits
        sample = slice(0, count, count // 1024 + 1)
        basis = count, int(np.count_nonzero(self._scale[sample]))
        if basis != self._centre_of:
            # A handful of memories has no meaningful average, so it starts near zero.
            self._centre = self.vectors(sample).sum(axis=0) / (basis[1] + 20)
            self._centre_of, self.typical = basis, self.typical[:0]
        self.typical = np.concatenate([self.typical, self.cosines(self._centre, slice(len(self.typical), None))])

    def _find_scenes(self) -> None:
        """A scene is a run of lines spoken on one occasion. A memory without a speaker stands alone."""
        spoken = (self.speaker[1:] > 0) & (self.speaker[:-1] > 0)
        together = (self.label[1:] == self.label[:-1]) & ((self.label[1:] > 0) | (abs(np.diff(self.time)) < SCENE_GAP))
        self.follows = np.concatenate([[False], spoken & together])
        self.scene_starts = np.flatnonzero(~self.follows)
        self.scene = np.cumsum(~self.follows) - 1
        self.coherence = self._measure_coherence(np.flatnonzero(self.follows)[-256:])

    def _measure_coherence(self, followers: Places) -> float:
        """From 0 for a list of unrelated facts to 1 for talk, where a line's neighbours say what it is about."""
        if len(followers) < 4:
            return 0
        if not self._scale[followers].all():
            return float(np.mean(self.speaker[followers] != self.speaker[followers - 1]))
        lines, before = self.vectors(followers), self.vectors(followers - 1)
        by_chance = float(lines.mean(axis=0) @ before.mean(axis=0))
        excess = (float(np.mean(np.vecdot(lines, before))) - by_chance) / max(1 - by_chance, 0.1)
        return float(np.clip(excess / FULL_COHERENCE, 0, 1))
