"""What the player likes, dislikes and buys, for the game to read."""

import msgspec

from sidecar.memory.log import Log
from sidecar.memory.memories import Memories


class Profile(msgspec.Struct, frozen=True):
    likes: list[str]
    dislikes: list[str]
    purchases: list[str]


def read_profile(memories: Memories, log: Log, npc: str | None) -> Profile:
    said = [memory for memory in memories.newest(npc) if memory.source == "player"]
    likes, dislikes = ([memory.text for memory in said if memory.kind == kind] for kind in ("like", "dislike"))
    return Profile(likes, dislikes, [call.name for call in log.calls(npc) if call.ok])
