"""Finds the things that some words name: by name, id, title or kind, in whole or in part."""

from collections.abc import Sequence
from functools import lru_cache

from bridge_protocol.requests import PLAYER
from sidecar.dialogue.tools.clauses import follows
from sidecar.dialogue.tools.mentions import Mention, Names, mentions
from sidecar.dialogue.tools.terms import content, meanings_of, spaced, stems
from sidecar.memory.words import fold
from sidecar.world.bodies.grammar import grammar
from sidecar.world.bodies.space import PLACE, Sighting

_NO_NAMES = (PLAYER, PLACE, "npc", "object")  # kinds that tell nothing


def named_in(text: str, known: Sequence[Sighting]) -> list[list[Sighting]]:
    """For each name in the order spoken, the things that it fits equally. Of namesakes, only the nearest."""
    return [things for _, things in _named(fold(text), known)]


def named_by(words: str, known: Sequence[Sighting]) -> list[Sighting]:
    """As `named_in`, for words that must be one name and little else."""
    words, rules = fold(words), grammar()
    for found, things in _named(words, known):
        if rules.before_name.fullmatch(words[: found.start]) and rules.after_name.fullmatch(words[found.end :]):
            return things
    return []


def _named(text: str, known: Sequence[Sighting]) -> list[tuple[Mention, list[Sighting]]]:
    labels = {each.id: _labels(each) for each in known if each.id != PLAYER}
    said = {stem for term in content(text) for stem in stems(term.text)}
    # "The gate" is a door only where nothing is called a gate.
    literal = {key: own for key, own in labels.items() if any(said.intersection(stems(label)) for label in own)}
    named = _mentioned(text, literal) or _mentioned(text, labels)
    return [
        (found, list({each.name: each for each in reversed(known) if each.id in keys}.values())[::-1])
        for found, keys in named
    ]


def _mentioned(text: str, labels: dict[str, set[str]]) -> list[tuple[Mention, list[str]]]:
    # Sorted, so that the index is built again only when something comes or goes.
    names = _names(tuple(sorted((key, label) for key, own in labels.items() for label in own)))
    return [
        (found, keys)
        for found in mentions(text, names, frozenset())
        if (keys := [key for key in found.values if _is_meant(text, found, labels[key])])
    ]


def _is_meant(text: str, found: Mention, labels: set[str]) -> bool:
    words = text[found.start : found.end]
    if not content(words):  # "the well", but not "well, well"
        return words == text or follows("article", text, found.start)
    # "North" is no north gate, though "gate" is.
    heads = {meaning for label in labels for term in content(label)[-1:] for meaning in term.meanings}
    return found.whole or len(stems(words)) > 1 or not heads.isdisjoint(meanings_of(words))


def called_exactly(name: str, known: Sequence[Sighting]) -> Sighting | None:
    """For a name that a game or an author gave, where a near miss is a mistake."""
    return next((each for each in known if _plain(name) in (_plain(each.name), _plain(each.id))), None)


def _plain(name: str) -> str:
    return fold(spaced(name)).removeprefix("the ")


def _labels(sighting: Sighting) -> set[str]:
    kind = "" if sighting.kind in _NO_NAMES else sighting.kind
    title, first_name = sighting.title.partition(" of ")[0], sighting.name.partition(" ")[0] * (sighting.kind == "npc")
    return {_plain(label) for label in (sighting.name, sighting.id, title, first_name, kind) if label}


@lru_cache(maxsize=32)
def _names(labels: tuple[tuple[str, str], ...]) -> Names:
    return Names((), "", labels)
