"""Scores every memory of an NPC against a query: a weighted sum of signals from words, meaning and context."""

import re
from collections.abc import Iterator

import numpy as np
import numpy.typing as npt

from sidecar.memory.ages import DAY
from sidecar.memory.index import Index, Places
from sidecar.memory.traits import Trait
from sidecar.memory.vectors import Floats
from sidecar.memory.words import family, fold, is_unspaced, keywords

# A score is a log-odds: one point more makes a memory e times as likely to be the one wanted.
# `python -m tests.benchmarks.fit_ranking` fits these.
WEIGHTS = {
    "words": 6.2,
    "words_nearby": 4.7,
    "words_in_scene": 1.6,
    "meaning": 6.4,
    "meaning_of_question": 1.6,
    "words_of_question": 1.3,
    "words_before": -0.5,
    "meaning_two_before": 1.4,
    "meaning_after": 0.9,
    "meaning_of_scene": 1.9,
    "speaker_named": 1.1,
    "speaker_named_first": 1.3,
    "date_named": 1.7,
    "typical": -1.9,
    "ends_asking": -0.7,
    "opens_scene": 0.8,
    "dated": 0.5,
    "dated_when_asked": 1.8,
    "names_when_asked": 1.5,
}
IMPORTANCE = 0.5
# What the least important memory has lost once it is old, and the game time in which it loses half of that.
FADING = 0.8
HALF_LIFE = 7 * DAY
OWN_WORDS = -3.0
# The same question asked earlier is the closest match there can be, and no answer.
TELLS_NOTHING = -4.0

MAX_TERMS = 24
# How much of a word's match carries to the line that many places after it.
_REACH = {1: 0.8, 2: 0.6, -1: 0.5, -2: 0.5}
_ASKS_WHEN = re.compile(
    r"^when\b|\bhow long\b|\b(?:what|which) (?:day|month|year|time)\b|什么时候|哪[天年]|何时|多久|几[月号点]"
)
_ASKS_NAME = re.compile(r"\b(?:where|which|who|names?|called)\b")


class Query:
    """A text, with what the index says about its words and its meaning."""

    def __init__(self, index: Index, text: str, vector: Floats | None) -> None:
        self.index = index
        self.text = fold(text)
        self.vector = vector
        self.cosines = index.cosines(vector)
        self.keywords = list({family(word): word for word in keywords(text)}.values())
        self.speakers = [
            index.speakers.holding(word)[index.speaker] for word in self.keywords if word in index.speakers.by_word
        ]
        # The end of a long line is where its point usually is.
        found = {word: self._holding(word) for word in self.keywords[-4 * MAX_TERMS :]}
        weights = {word: self._weight(word, len(places)) for word, places in found.items()}
        self.unmatched = sum(weights[word] for word, places in found.items() if not len(places))
        rarest = sorted((word for word in found if len(found[word])), key=lambda word: -weights[word])[:MAX_TERMS]
        self.terms = [(found[word], weights[word]) for word in rarest]
        self.total = sum(weight for _, weight in self.terms)
        self.matched = np.zeros(len(index), np.float32)
        for places, weight in self.terms:
            self.matched[places] += weight

    def _holding(self, word: str) -> Places:
        places = self.index.holding(word)
        if word not in self.index.speakers.by_word:
            return places
        by_or_about = self.index.speakers.holding(word)[self.index.speaker]
        by_or_about[places] = True
        return np.flatnonzero(by_or_about)

    def _weight(self, word: str, count: int) -> float:
        # A Chinese word counts as two characters and a pair.
        return rarity(count, len(self.index)) * (0.5 if is_unspaced(word) else 1)


def in_their_words(index: Index, text: str) -> str:
    """Those who do most of the talking call themselves "I", so a question about one of them is embedded that way."""

    def first_person(match: re.Match[str]) -> str:
        name = fold(match[1])
        if name in index.speakers.by_word and index.speakers.holding(name)[index.speaker].mean() > 0.25:
            return "my" if match[2] else "I"
        return match[0]

    return re.sub(r"\b([A-Z]\w+)(['’]s)?", first_person, text)


def rarity(count: int, among: int) -> float:
    """BM25's inverse document frequency, with a floor for an NPC that knows only a few things."""
    return float(np.log1p((max(among, 20) - count + 0.5) / (count + 0.5)))


def faded(index: Index, now: float) -> Floats:
    """From 0 for what is new, pinned or all-important to 1 for old trivia."""
    age = np.clip(max(now, index.time.max()) - index.time, 0, 20 * HALF_LIFE).astype(np.float32)
    lost: Floats = (1 - np.exp2(-age / HALF_LIFE)) * (1 - index.importance) * ~index.pinned
    return lost


def score(query: Query, faded: Floats) -> Floats:
    index = query.index
    total: Floats = IMPORTANCE * index.importance - FADING * faded + np.float32(OWN_WORDS) * index.own
    total += np.float32(TELLS_NOTHING) * (index.traits & Trait.TELLS_NOTHING > 0)
    for name, signal in signals(query):
        total += np.float32(WEIGHTS[name]) * signal
    return total


def signals(query: Query) -> Iterator[tuple[str, npt.NDArray[np.float32 | np.bool_]]]:
    index = query.index
    meaning = index.centred(query.cosines, query.vector)
    # Partly against the best match, since some questions are like nothing that was said.
    meaning = meaning / (max(meaning.max(), 0) + np.float32(0.4))
    words_scale = np.float32(1 / (query.matched.max() / 2 + query.total / 2 + 2))
    words = query.matched * words_scale
    yield "words", words
    yield "meaning", meaning
    yield "typical", index.typical
    yield from _wording(query)
    yield from _named(query)
    if index.coherence:
        for name, signal in _context(query, words, words_scale, meaning):
            yield name, signal * np.float32(index.coherence)


def _wording(query: Query) -> Iterator[tuple[str, npt.NDArray[np.bool_]]]:
    traits = query.index.traits
    yield "ends_asking", traits & Trait.ENDS_ASKING > 0
    if _ASKS_WHEN.search(query.text):
        yield "dated_when_asked", traits & Trait.DATED > 0
    if _ASKS_NAME.search(query.text):
        yield "names_when_asked", traits & Trait.NAMES > 0


def _named(query: Query) -> Iterator[tuple[str, npt.NDArray[np.float32 | np.bool_]]]:
    index = query.index
    if query.speakers:
        yield "speaker_named", np.logical_or.reduce(query.speakers)
        yield "speaker_named_first", query.speakers[0]
    for word in [word for word in query.keywords if word in index.labels.by_word][:MAX_TERMS]:
        dated = index.labels.holding(word)[index.label]
        yield "date_named", dated * np.float32(np.log(len(index) / np.count_nonzero(dated)))


def _context(query: Query, words: Floats, words_scale: np.float32, meaning: Floats) -> Iterator[tuple[str, Floats]]:
    """In talk, "She's called Pebble" is about a horse only because of the lines around it."""
    index = query.index
    nearby = np.zeros(len(index), np.float32)
    in_scene = np.zeros(len(index.scene_starts), np.float32)
    scene_total = 1.0
    for places, weight in query.terms:
        reach = np.zeros(len(index), np.float32)
        for step, share in reversed(_REACH.items()):
            reached = np.clip(places + step, 0, len(index) - 1)
            reach[reached[index.scene[reached] == index.scene[places]]] = share * weight
        reach[places] = 0
        nearby += reach
        scenes = np.zeros(len(in_scene), bool)
        scenes[index.scene[places]] = True
        scene_weight = rarity(int(np.count_nonzero(scenes)), len(scenes))
        in_scene += scenes * np.float32(scene_weight)
        scene_total += scene_weight
    yield "words_nearby", nearby * words_scale
    yield "words_in_scene", in_scene[index.scene] / np.float32(scene_total) - words
    yield "meaning_of_scene", np.maximum.reduceat(meaning, index.scene_starts)[index.scene] - meaning

    def previous(values: Floats) -> Floats:
        return np.where(index.follows, np.roll(values, 1), np.float32(0))

    yield "meaning_of_question", previous(meaning * (index.traits & Trait.ASKS > 0))
    yield "words_of_question", previous(words * (index.traits & Trait.ASKS > 0))
    yield "words_before", previous(words)
    yield "meaning_two_before", previous(previous(meaning))
    yield "meaning_after", np.roll(meaning * index.follows, -1)
    # People open with their news, and say when it happened.
    into_scene = (np.arange(len(index)) - index.scene_starts[index.scene]).astype(np.float32)
    yield "opens_scene", 1 / (1 + into_scene / 3)
    yield "dated", (index.traits & Trait.DATED > 0).astype(np.float32)
