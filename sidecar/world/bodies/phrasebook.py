"""The words in which an NPC is told about its body and its surroundings."""

from functools import cache

import msgspec

from bridge_protocol.requests import PLAYER
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.tools.telling import Phrasing, Steer, in_words
from sidecar.dialogue.wording import read_table, table_language
from sidecar.world.bodies.space import Sighting


class Phrasebook(msgspec.Struct, frozen=True):
    """Format strings of ours. What the game reported only ever goes in as a value."""

    thing: str
    you: str
    deeds: dict[str, str]
    replies: dict[str, Phrasing]
    sights: dict[str, str]
    choosing: dict[str, str]


def phrasebook(npc: Npc) -> Phrasebook:
    return _read(table_language(npc.language))


def called(npc: Npc, sighting: Sighting) -> str:
    """A thing's name as it stands in a sentence: "the forge", but "Mabel"."""
    name = in_words(npc, sighting.name)
    is_common = sighting.kind not in ("npc", PLAYER) and name[:1].islower() and not name.startswith("the ")
    return phrasebook(npc).thing.format(name=name) if is_common else name


def steer(npc: Npc, reply: str, **values: str) -> Steer:
    phrasing, values = phrasebook(npc).replies[reply], values | {"player": npc.player}
    return Steer(*(text.format(**values) for text in (phrasing.direction, phrasing.opening(npc), phrasing.fallback)))


@cache
def _read(language: str) -> Phrasebook:
    return read_table(f"bodies_{language}", Phrasebook)
