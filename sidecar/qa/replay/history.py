"""Reads what happened from a save."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content import Snapshot
from sidecar.content.problems import quoted
from sidecar.inference.catalog import presets
from sidecar.memory.editing import opened_save
from sidecar.memory.log import Entry, ToolCall
from sidecar.memory.memories import Memory

TURN_KINDS = ("say", "greet", "bark", "chat", "flow")


@dataclass(frozen=True)
class History:
    entries: list[Entry]
    calls: list[ToolCall]
    memories: list[Memory]
    left_out: set[str]  # NPCs

    @property
    def turns(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind in TURN_KINDS]

    @property
    def model(self) -> str | None:
        """A save comes from a stranger, so it may pick a preset but not name something to download."""
        model = self.turns[-1].detail.get("model")
        return model if model in presets() and not self.engine else None

    @property
    def engine(self) -> str | None:
        return "scripted" if self.turns[-1].detail.get("engine") == "scripted" else None

    def cautions(self, content: Snapshot, model: str) -> Iterator[str]:
        """Why the words may differ from the player's."""
        turns = self.turns
        if others := {str(turn.detail.get("model")) for turn in turns if turn.detail.get("source") == "model"} - {
            model
        }:
            yield f"The save was played with {', '.join(map(quoted, sorted(others)))}, and this is `{model}`."
        if changed := sum(turn.detail.get("content_version") != content.version for turn in turns):
            yield f"The game or its mods differ from the player's for {changed} of {len(turns)} turns."
        if any(turn.detail.get("engine") == "ctranslate2" and turn.detail.get("temperature") != 0 for turn in turns):
            yield "The player's engine was CTranslate2, whose sampling cannot be repeated."
        if cut := sum(turn.interrupted for turn in turns):
            yield f"Replies that were cut short ({cut}) are spoken whole here, which may change the later ones."
        if any(turn.detail.get("hearers") for turn in turns) and self.left_out:
            yield "What was overheard from the NPCs that are left out is missing."
        if any(map(is_forgotten, turns)) or any(entry.kind == "forget" for entry in self.entries):
            yield "What an NPC was made to forget is gone from the save, and is left out."


def read_history(saves: Path, slot: str | None, path: Path | None, npc: str | None) -> History:
    async def read() -> History:
        async with opened_save(saves, slot, path) as store:
            return History(store.log.entries(), store.log.calls(), store.memories.newest()[::-1], set())

    history = _narrowed(asyncio.run(read()), npc) if npc else asyncio.run(read())
    if not history.turns:
        whose = f" with {quoted(npc)}" if npc else ""
        raise TownsfolkError(ErrorCode.BAD_REQUEST, f"The save has no conversation{whose}, so nothing can be replayed.")
    return history


def is_forgotten(turn: Entry) -> bool:
    is_silent = not (turn.text or turn.interrupted or "flow" in turn.detail)
    return is_silent or (turn.kind == "say" and not turn.player)


def _narrowed(history: History, npc: str) -> History:
    """To one NPC, and those without whom its talk in groups cannot be played."""
    kept = {npc}
    groups = [{turn.npc or npc, *turn.detail["company"]} for turn in history.turns if "company" in turn.detail]
    while joined := {each for group in groups if group & kept for each in group} - kept:
        kept |= joined
    named = {entry.npc or entry.detail.get("npc") for entry in history.entries}
    return History(
        list(_concerning(kept, history.entries)),
        [call for call in history.calls if call.npc in kept],
        [memory for memory in history.memories if memory.npc in kept],
        {str(each) for each in named if each} - kept,
    )


def _concerning(npcs: set[str], entries: list[Entry]) -> Iterator[Entry]:
    for entry in entries:
        if witnesses := [npc for npc in entry.detail.get("npcs", ()) if npc in npcs]:
            yield msgspec.structs.replace(entry, detail={**entry.detail, "npcs": witnesses})
        elif "npcs" not in entry.detail and (entry.npc or entry.detail.get("npc")) in (None, *npcs):
            yield entry
