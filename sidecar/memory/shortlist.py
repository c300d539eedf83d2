"""Takes the best scores and reads those memories: follows names, settles contradictions, judges relevance."""

import re
from dataclasses import dataclass
from itertools import permutations

import numpy as np
import numpy.typing as npt

from sidecar.memory import ranking
from sidecar.memory.bridges import bridge_from
from sidecar.memory.claims import DISLIKING, LIKING, asks_to_be_reminded
from sidecar.memory.database import WorkingDatabase
from sidecar.memory.memories import Memories, Memory
from sidecar.memory.outdated import Statement, successor
from sidecar.memory.ranking import Query
from sidecar.memory.traits import Trait
from sidecar.memory.vectors import Floats
from sidecar.memory.words import fold, keywords

# Read beyond the number wanted, since repeats and questions drop out and a correction may lie further down.
SPARE = 16
FIRST_STEPS = 3
# A second step scores as its first does, less this much for a bridge of no strength. In talk it is twice
# as much, since people drop names all the time.
BRIDGE_COST = 4.5
STRONG_BRIDGE = 0.45
# Relevance is the cosine plus a part for the query's words. Unlike a score, it means the same from query to query.
RELEVANT = 0.38
WORDS_PART = 0.45
WORDS_PART_ALONE = 1.4
# A reply this short means little without the question before it.
SHORT_ANSWER_BYTES = 48
_STEP = 0.01

NAME_CLAIMS = "topic IN ('my name', 'my introduction')"
_WHAT_I = r"(what|which)('s)? ([\w']+ ){0,4}i (said i |really |most )?"
# Questions about the player that may share no word with the answer: the claims that answer one, the relevance that
# they gain, and how it is asked in English and in Chinese.
_ABOUT_THE_PLAYER = [
    (NAME_CLAIMS, 0.45, r"my name|who (am i|i am)|(remember|know) me", "我叫什么|我是谁|我的名字|[记认].我吗"),
    ("topic = 'my home'", 0.3, r"where (do i|i) live|my (home|address)", "我.{0,3}住在?哪|我家在哪"),
    ("topic = 'my job'", 0.3, r"my (job|trade|work|profession)|i do for", "我是[做干]什么|我的(工作|职业)"),
    ("topic = 'my age'", 0.3, r"how old (am i|i am)|my age", "我.{0,2}(多大|几岁)"),
    ("kind = 'like'", 0.15, rf"{_WHAT_I}({LIKING})|my favou?rite", "我最?(喜欢|爱).?什么"),
    (
        "kind = 'dislike'",
        0.15,
        rf"{_WHAT_I}({DISLIKING}|(not|don'?t) like|not stand)",
        "我最?(讨厌|不喜欢|受不了).?什么",
    ),
    ("kind = 'purchase'", 0.3, rf"{_WHAT_I}(buy|bought|order|ordered)", "我.{0,3}买[了过]什么"),
    ("kind IN ('like', 'dislike')", 0.3, r"recommend|suggest|should i (get|have|order|try|buy)", "推荐"),
    ("kind IN ('personal', 'like', 'dislike')", 0.45, r"(know|remember) about me", "关于我|了解我"),
]
# Points of score for each point of added relevance.
_ASKED_FOR = 10
_ABOUT_THE_NPC = re.compile(r"\byour\b|\bare you\b|你[的叫是今]")
_FIRST_PERSON = re.compile(r"\b(?:i|me|my)\b|我")


@dataclass
class Candidate:
    memory: Memory
    place: int
    score: float
    relevant: bool
    outdated: bool = False
    answers: str = ""  # the line that it is a short answer to


def shortlist(
    working: WorkingDatabase, memories: Memories, query: Query, now: float, count: int, lean: bool
) -> list[Candidate]:
    """At least `count` where there are that many, best first. `lean` leaves out repeats and what tells nothing."""
    index = query.index
    faded = ranking.faded(index, now)
    scores, relevance = ranking.score(query, faded), _relevance(query, faded)
    _favour_claims_asked_for(working, query, scores, relevance)
    wanted = ~index.said_again & (index.traits & Trait.TELLS_NOTHING == 0) if lean else np.ones(len(index), bool)
    _take_second_steps(memories, query, _best(scores, wanted & ~index.own, FIRST_STEPS), scores, relevance)

    about_the_player = _FIRST_PERSON.search(query.text) and asks_to_be_reminded(query.text)

    def is_apt(memory: Memory) -> bool:
        return not (about_the_player and _is_another_s_own(memory, query))

    def read(places: list[int]) -> list[Candidate]:
        return [
            Candidate(memory, place, float(scores[place]), bool(relevance[place] >= RELEVANT) and is_apt(memory))
            for place, memory in zip(places, memories.with_ids(index.ids[places].tolist()), strict=True)
        ]

    # Apart, so that a talkative NPC's own lines cannot crowd out what it was told.
    told, own = _best(scores, wanted & ~index.own, count + SPARE), _best(scores, wanted & index.own, count)
    found = {candidate.memory.id: candidate for candidate in read(told + own)}
    leaders = list(found.values())[: min(len(told), SPARE)]
    for candidate in leaders:
        _attach_question(memories, query, candidate, relevance)
        newer, wholly = successor(working, candidate.memory)
        if newer is not None:
            if newer not in found:
                (found[newer],) = read(index.places([newer]).tolist())
            _outrank(found[newer], candidate, wholly)
    statements = [Statement(candidate.memory, int(index.traits[candidate.place])) for candidate in leaders]
    for new, old in permutations(statements, 2):
        if not new.may_replace(old):
            continue
        newer_one, older_one = found[new.memory.id], found[old.memory.id]
        if new.reverses(old):
            _outrank(newer_one, older_one, wholly=True)
        elif new.restates(old) and (new.corrects or query.matched[newer_one.place] >= query.matched[older_one.place]):
            _outrank(newer_one, older_one, wholly=False)
    _hold_back_own_words(list(found.values()))
    return sorted(found.values(), key=lambda candidate: (-candidate.score, -candidate.memory.id))


def _is_another_s_own(memory: Memory, query: Query) -> bool:
    """An NPC's "I love figs" is very like "What do I love?", and no answer to it unless the question names that NPC."""
    if memory.origin in (None, "player"):
        return False
    named = set(keywords(f"{memory.speaker} {memory.origin}")).intersection(query.keywords)
    return bool(memory.kind and not named and _FIRST_PERSON.search(fold(memory.text)))


def _best(scores: Floats, among: npt.NDArray[np.bool_], count: int) -> list[int]:
    """The places of the highest scores, best first, and the newer first where two are equal."""
    places = np.flatnonzero(among)[::-1]
    if len(places) > count:
        places = places[scores[places] >= np.partition(scores[places], -count)[-count]]
    return [int(place) for place in places[np.argsort(-scores[places], kind="stable")[:count]]]


def _relevance(query: Query, faded: Floats) -> Floats:
    share = query.matched / np.float32(query.total + query.unmatched / 2 + 2)
    by_words = np.where(query.cosines == 0, np.float32(WORDS_PART_ALONE), np.float32(WORDS_PART)) * share
    # A greeting is like every earlier greeting, and is no reason to think of them.
    by_meaning = query.cosines - np.float32(_chance_likeness(query)) if query.keywords else np.float32(0)
    relevance: Floats = by_meaning + by_words - np.float32(0.15) * faded
    if _ABOUT_THE_NPC.search(query.text) and not _FIRST_PERSON.search(query.text):
        # "What is your name?" is very like "My name is Wren", which is no answer to it.
        relevance -= np.float32(0.25) * query.index.by_player
    elif asks_to_be_reminded(query.text):
        # The answer can only be in memory, so the likeliest line needs less to go on.
        told = query.index.by_player & (query.index.traits & Trait.TELLS_NOTHING == 0)
        relevance[_best(relevance, told, 1)] += 0.12
    return relevance


def _chance_likeness(query: Query) -> float:
    """Some lines are a little like everything, most of all to a multilingual embedder."""
    enough = len(query.index) >= 20
    return float(np.clip(np.median(query.cosines[-200:]) - 0.13, 0, 0.15)) if enough else 0


def _favour_claims_asked_for(working: WorkingDatabase, query: Query, scores: Floats, relevance: Floats) -> None:
    for claims, added, english, chinese in _ABOUT_THE_PLAYER:
        if re.search(rf"\b({english})\b|{chinese}", query.text):
            rows = working.rows(
                f"""SELECT DISTINCT memory FROM claims WHERE npc = ? AND own AND {claims} AND
                (SELECT source = 'player' OR speaker IS NULL FROM memories WHERE id = memory)
                ORDER BY memory DESC LIMIT 8""",
                query.index.npc,
            )
            places = query.index.places([memory for (memory,) in rows])
            relevance[places] = np.maximum(relevance[places], 0) + added
            scores[places] += _ASKED_FOR * added


def _take_second_steps(memories: Memories, query: Query, firsts: list[int], scores: Floats, relevance: Floats) -> None:
    index = query.index
    starts = zip(firsts, scores[firsts], relevance[firsts], memories.with_ids(index.ids[firsts].tolist()), strict=True)
    for first, score, relevant, memory in starts:
        places, strength = bridge_from(query, first, memory.text)
        lifted = (
            score - _STEP - BRIDGE_COST * (1 + index.coherence) * (1 - strength) + ranking.OWN_WORDS * index.own[places]
        )
        scores[places] = np.maximum(scores[places], lifted)
        strong = places[(strength >= STRONG_BRIDGE) & (strength >= 0.9 * strength.max(initial=0))]
        relevance[strong] = np.maximum(relevance[strong], relevant)


def _attach_question(memories: Memories, query: Query, candidate: Candidate, relevance: Floats) -> None:
    """The line "Biscuit." is relevant wherever "What is your dog called?" before it is."""
    index, place = query.index, candidate.place
    replies = index.follows[place] and index.speaker[place] != index.speaker[place - 1]
    short = index.length[place] <= SHORT_ANSWER_BYTES and not candidate.memory.kind
    asked = replies and index.traits[place - 1] & Trait.ENDS_ASKING
    if short and asked and not candidate.relevant and relevance[place - 1] >= RELEVANT + 0.15:
        candidate.relevant = True
        candidate.answers = memories.with_ids([int(index.ids[place - 1])])[0].text


def _outrank(new: Candidate, old: Candidate, wholly: bool) -> None:
    new.score = max(new.score, old.score + _STEP)
    new.relevant |= old.relevant
    old.outdated |= wholly


def _hold_back_own_words(candidates: list[Candidate]) -> None:
    """The NPC may have made them up, so they never come before the best of what it was told on the subject."""
    told = [candidate.score for candidate in candidates if candidate.relevant and candidate.memory.source != "npc"]
    for candidate in candidates:
        if told and candidate.memory.source == "npc":
            candidate.score = min(candidate.score, max(told) - _STEP)
