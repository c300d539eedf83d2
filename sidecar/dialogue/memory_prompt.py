"""A memory as the model is told it: what was said, by whom and when."""

from bridge_protocol.requests import PLAYER
from sidecar.dialogue.npc import Npc
from sidecar.memory.memories import ORDINARY, Memory


def describe_memory(npc: Npc, memory: Memory) -> str:
    wording = npc.wording
    speaker = npc.player if memory.source == "player" else memory.speaker
    template = wording.said if memory.source == "npc" else wording.told if speaker else wording.happened
    if memory.origin and memory.origin != memory.speaker:
        template = wording.passed_on
    elif memory.origin and memory.importance <= ORDINARY:
        template = wording.overheard
    origin, age = person(npc, memory.origin or ""), memory.when or memory.age
    return " ".join(template.format(speaker=speaker, origin=origin, age=age, text=memory.text.strip()).split())


def person(npc: Npc, speaker: str) -> str:
    return npc.player if speaker == PLAYER else speaker
