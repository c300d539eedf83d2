"""How close a line is to a designer's example, by its words."""

from dataclasses import dataclass
from functools import cache, lru_cache

from sidecar.dialogue.tools.terms import Stems, phrases, stems, terms, word_lists
from sidecar.memory.words import is_unspaced
from sidecar.world.flows.filling import Vocabulary
from sidecar.world.flows.reading import Reading, Role
from sidecar.world.flows.tables import pattern, table

Token = tuple[frozenset[str], float]  # what it can stand for, and how much it tells

_CONTENT, _CHARACTER, _TELLING, _FILLER = 1.0, 0.7, 0.6, 0.25
_SLOT, _VALUE = 0.9, 0.2
# "I brought the pelts" does mean "I have the pelts".
_MISTAKEN_FOR: dict[Role | None, tuple[Role, ...]] = {
    "past": ("choice", "question"),
    "aside": ("choice", "question", "remark", "past"),
}


@dataclass(frozen=True)
class Phrase:
    tokens: tuple[Token, ...]
    keys: frozenset[str]
    weight: float
    negated: bool
    opposites: frozenset[str]  # the actions that would undo its own: to close, for "open the gate"
    role: Role | None  # None for several clauses together
    slots: frozenset[str]  # those whose values it names

    def agrees_with(self, example: "Phrase") -> bool:
        """ "Don't take me there" and "he took me there" do not mean "take me there"."""
        is_contrary = self.negated != example.negated or not self.keys.isdisjoint(example.opposites)
        return not is_contrary and example.role not in _MISTAKEN_FOR.get(self.role, ())

    def likeness(self, example: "Phrase") -> float:
        """From 0 to 1. Words that the example has and this lacks count for more than the reverse."""
        if self.keys.isdisjoint(example.keys) or not self.agrees_with(example):
            return 0
        covered, explained = example._share_in(self), self._share_in(example)
        return 3 * covered * explained / (covered + 2 * explained)

    def _share_in(self, other: "Phrase") -> float:
        return sum(weight for keys, weight in self.tokens if not keys.isdisjoint(other.keys)) / self.weight


def phrases_of(reading: Reading, vocabulary: Vocabulary) -> list[Phrase]:
    """The whole line, and then each of its clauses if it has several."""
    said = [(clause.text, role) for clause, role in reading.parts]
    parts = [part for part in said if part[1] != "courtesy"] or said
    each = [_of_clause(text, role, vocabulary) for text, role in parts]
    if len(each) == 1:
        return each
    tokens = [token for phrase in each for token in phrase.tokens]
    return [_phrase(tokens, any(phrase.negated for phrase in each), None), *each]


def _of_clause(text: str, role: Role, vocabulary: Vocabulary) -> Phrase:
    named = [(name, *each) for name in vocabulary.slots for each in vocabulary.mentioned(name, text)]
    tokens = [
        token
        for term in terms(text)
        if not any(term.within(mention.start, mention.end) for _, mention, _ in named)
        for token in _tokens(term.text, term.meanings, term.actions)
    ]
    for name, _, values in named:
        # "Take me to the inn" is an example for every place, and a slightly better one for the inn.
        tokens += [(frozenset({f"${name}"}), _SLOT), (frozenset(f"${name}={each}" for each in values), _VALUE)]
    return _phrase(tokens, bool(pattern("negated").search(text)), role)


def _phrase(tokens: list[Token], negated: bool, role: Role | None) -> Phrase:
    keys = frozenset().union(*(keys for keys, _ in tokens))
    slots = frozenset(key[1:] for key in keys if key[0] == "$" and "=" not in key)
    opposites = frozenset(f"@{word_lists().actions[key[1:]].opposite}" for key in keys if key[0] == "@") - keys
    return Phrase(tuple(tokens), keys, sum(weight for _, weight in tokens), negated, opposites, role, slots)


@lru_cache(maxsize=2048)
def _tokens(text: str, meanings: frozenset[str], actions: frozenset[str]) -> tuple[Token, ...]:
    said = stems(text)
    group, weight = _groups().get(said, ("", _FILLER))
    if not weight:
        return ()
    words = [] if len(said) == 1 else [_groups().get((word,), (word, _FILLER)) for word in said]
    if words and not (meanings or group):
        # A filler such as "I think" is still its words.
        return tuple((frozenset({word}), share) for word, share in words if share)
    if meanings and not group:
        weight = _CHARACTER if len(text) == 1 and is_unspaced(text) else _CONTENT
    # "Give me" can stand for "give". Nearly any verb may mean to `handle`, so that tells nothing.
    telling = (word for word, share in words if share == _TELLING)
    return (
        (frozenset({group or " ".join(said), *meanings, *telling, *(f"@{a}" for a in actions - {"handle"})}), weight),
    )


@cache
def _groups() -> dict[Stems, tuple[str, float]]:
    lists = table()
    weighted = [
        (lists.idle, 0.0),
        *((each, _FILLER) for each in lists.alike),
        *((each, _TELLING) for each in lists.telling),
    ]
    return {words: (f"~{at}", weight) for at, (listed, weight) in enumerate(weighted) for words in phrases(listed)}
