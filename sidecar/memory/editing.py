"""Opens a save file outside a game, to look into it or change it."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.memory.store import Store


@asynccontextmanager
async def opened_save(saves: Path, slot: str | None, path: Path | None, *, write: bool = False) -> AsyncIterator[Store]:
    """A change keeps the snapshot's id, so the game's own save still matches. It takes the lock on the saves folder."""
    with closing(Store(saves, private=not (write and slot))) as store:
        snapshot = await store.saves.load(slot, path)
        yield store
        if write:
            await store.saves.save(slot, path, amend=snapshot)


def require_npc(store: Store, npc: str, personas: Callable[[], Iterable[str]]) -> None:
    """A mistyped id would otherwise list nothing, or add a memory that nobody has."""
    known = {*store.memories.npcs(), *store.state.spawned(), *store.state.npc_states()}
    if npc not in known and npc not in personas():
        raise TownsfolkError(
            ErrorCode.UNKNOWN_NPC,
            f"`{npc}` is neither in this save ({', '.join(sorted(known)[:20]) or 'no NPCs'}) nor in the game. "
            "Check the id, or name the game with --game.",
        )


def export(store: Store, npc: str | None) -> dict[str, Any]:
    """Everything in a save but its vectors, for one NPC or for all."""
    return {
        "time": store.state.time(),
        "player": store.state.player(),
        "facts": store.state.facts(),
        "spawned": store.state.spawned(),
        "states": {name: state for name, state in store.state.npc_states().items() if npc in (None, name)},
        "flows": {name: flow for name, flow in store.state.flows().items() if npc in (None, name)},
        "skills": store.state.skill_states(),
        "profile": store.profile(npc),
        "memories": store.memories.newest(npc)[::-1],
        "log": [entry for entry in store.log.entries() if npc in (None, entry.npc)],
        "tool_calls": store.log.calls(npc),
    }
