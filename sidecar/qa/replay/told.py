"""The steps that tell NPCs again what the game told them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from sidecar.dialogue.tools.terms import spaced
from sidecar.memory.log import ToolCall
from sidecar.memory.memories import Memory
from sidecar.qa.replay.history import History
from sidecar.qa.schema import Remember, Step


def telling(detail: Mapping[str, Any], memories: Mapping[int, Memory]) -> Iterator[Step]:
    """For a `told` entry. What has been forgotten since is left out."""
    kept = [memories[number] for number in detail["memories"].values() if number in memories]
    if len(kept) > 1 or (kept and detail.get("affinity")):
        fields = msgspec.to_builtins(remembering(kept[0]).remember)
        fields |= {"npcs": [it.npc for it in kept], "affinity": detail.get("affinity", 0)}
        yield Step(send={"op": "witness", **fields})
    else:
        yield from map(remembering, kept)


def remembering(memory: Memory) -> Step:
    fields = {name: getattr(memory, name) for name in Remember.__struct_fields__}
    return Step(remember=Remember(**fields), npc=memory.npc)


def unlogged(history: History, calls: Mapping[int, list[ToolCall]]) -> dict[int, list[Memory]]:
    """By turn, what was told before it in a save of format 1, which has no `told` entries.

    A memory's place among its NPC's says when it came. A tool's outcome and a logged `witness` are left out, since
    playing them again makes their memories again.
    """
    last = max((entry.detail["last_memory"] for entry in history.entries if entry.kind == "upgraded"), default=0)
    events = [entry.detail for entry in history.entries if entry.kind == "witness"]
    witnessed = Counter((npc, event["text"]) for event in events for npc in event["npcs"])
    waiting: defaultdict[str, list[Memory]] = defaultdict(list)
    found = {}
    for memory in history.memories:
        if memory.turn is None and witnessed[memory.npc, memory.text]:
            witnessed[memory.npc, memory.text] -= 1
        elif memory.turn is None:
            waiting[memory.npc] += [memory] * (memory.id <= last)
        elif waiting[memory.npc]:
            found[memory.turn] = told = waiting.pop(memory.npc)
            for call in calls.get(memory.turn, ()):
                if call.ok is not None and (outcomes := [it for it in told if spaced(call.name) in it.text]):
                    told.remove(outcomes[-1])
    return found
