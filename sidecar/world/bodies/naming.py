"""Finds the things that some words name: by name, id, title or kind, in whole or in part."""

from collections.abc import Sequence
from functools import lru_cache

from sidecar.dialogue.tools.mentions import Mention, Names, mentions
from sidecar.dialogue.tools.terms import spaced
from sidecar.memory.words import fold
from sidecar.world.bodies.space import PLACE, PLAYER, Sighting

_NO_NAMES = (PLAYER, PLACE, "npc", "object")  # kinds that tell nothing


def named_in(text: str, known: Sequence[Sighting], familiar: frozenset[str] = frozenset()) -> list[list[Sighting]]:
    """For each name in the order spoken, the things that it fits equally. Of namesakes, only the nearest."""
    by_id = {each.id: each for each in known if each.id != PLAYER}
    # Sorted, so that the index is built again only when something comes or goes.
    labels = tuple(sorted((key, label) for key, each in by_id.items() for label in _labels(each)))
    return [_told_apart(found, by_id) for found in mentions(fold(text), _names(labels), familiar)]


def called_exactly(name: str, known: Sequence[Sighting]) -> Sighting | None:
    """For a name that a game or an author gave, where a near miss is a mistake."""
    return next((each for each in known if _plain(name) in (_plain(each.name), _plain(each.id))), None)


def _plain(name: str) -> str:
    return fold(spaced(name)).removeprefix("the ")


def _labels(sighting: Sighting) -> set[str]:
    kind = "" if sighting.kind in _NO_NAMES else sighting.kind
    title = sighting.title.partition(" of ")[0]
    return {_plain(label) for label in (sighting.name, sighting.id, title, kind) if label}


@lru_cache(maxsize=32)
def _names(labels: tuple[tuple[str, str], ...]) -> Names:
    return Names((), "", labels)


def _told_apart(found: Mention, by_id: dict[str, Sighting]) -> list[Sighting]:
    nearest: dict[str, Sighting] = {}
    for key, each in by_id.items():
        if key in found.values:
            nearest.setdefault(each.name, each)
    return list(nearest.values())
