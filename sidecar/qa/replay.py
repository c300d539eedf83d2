"""Turns the log in a save into a scenario that expects what the player saw."""

import asyncio
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content import Snapshot
from sidecar.content.problems import quoted
from sidecar.dialogue.tools.terms import spaced
from sidecar.inference.catalog import presets
from sidecar.memory.editing import opened_save
from sidecar.memory.log import Entry, ToolCall
from sidecar.memory.memories import Memory
from sidecar.qa.reading import ScenarioFile, parse_scenario
from sidecar.qa.schema import Player, Remember, Scenario, Spawn, State, Step, ToolResult
from sidecar.qa.writing import expecting, to_yaml

_TURN_KINDS = ("say", "greet", "bark")


@dataclass(frozen=True)
class History:
    entries: list[Entry]
    calls: list[ToolCall]
    memories: list[Memory]

    @property
    def turns(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind in _TURN_KINDS]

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
        if any(map(_is_forgotten, turns)) or any(entry.kind == "forget" for entry in self.entries):
            yield "What an NPC was made to forget is gone from the save, and is left out."


def read_history(saves: Path, slot: str | None, path: Path | None, npc: str | None) -> History:
    async def read() -> History:
        async with opened_save(saves, slot, path) as store:
            entries = list(_concerning(npc, store.log.entries())) if npc else store.log.entries()
            return History(entries, store.log.calls(npc), store.memories.newest(npc)[::-1])

    history = asyncio.run(read())
    if not history.turns:
        whose = f" with {quoted(npc)}" if npc else ""
        raise TownsfolkError(ErrorCode.BAD_REQUEST, f"The save has no conversation{whose}, so nothing can be replayed.")
    return history


def as_scenario(history: History, name: str, path: Path) -> ScenarioFile:
    """Written out and read back, so that a stranger's log is held to the rules of any scenario."""
    try:
        first = history.turns[0]
        language = first.detail.get("language")
        scenario = Scenario(name=name, npc=first.npc, language=language, steps=tuple(_steps(history, language)))
        file = parse_scenario(to_yaml(scenario).encode(), path)
    except (msgspec.ValidationError, LookupError, TypeError) as error:
        raise TownsfolkError(ErrorCode.SAVE_DAMAGED, f"The save's log cannot be replayed: {error}.") from error
    if file.is_broken:
        cause = file.problems[0].cause
        message = f"As a scenario, the save's log cannot be used: {cause}. For a long log, take one NPC with --npc."
        raise TownsfolkError(ErrorCode.BAD_REQUEST, message)
    return ScenarioFile(path, file.scenario)


def _steps(history: History, language: str | None) -> Iterator[Step]:
    calls = _calls_by_turn(history)
    told = _told_before_turn(history, calls)
    time, seeds = 0.0, dict[tuple[str | None, str], int | None]()
    # What the game changed while it answered a tool call came after the turn had begun.
    for entry in sorted(history.entries, key=lambda it: calls[it.id].after_entry + 0.5 if it.id in calls else it.id):
        if entry.kind in _TURN_KINDS:
            yield from (_remembering(memory) for memory in told.get(entry.id, ()))
        if entry.time != time:
            yield Step(time=(time := entry.time))
        if entry.detail.get("language", language) != language:
            yield Step(language=(language := entry.detail["language"]))
        if entry.kind not in _TURN_KINDS:
            yield from _event(entry)
        elif not _is_forgotten(entry):
            seed = entry.detail.get("seed")
            # A cached reply was made with the seed of the turn that first spoke it.
            if entry.detail.get("source") == "cache":
                seed = seeds.get((entry.npc, entry.text), seed)
            seeds[entry.npc, entry.text] = seed
            yield from _turn(entry, calls.get(entry.id), seed)


def _event(entry: Entry) -> Iterator[Step]:
    fields = dict(entry.detail)
    match entry.kind:
        case "set_facts":
            yield Step(facts=fields.get("facts", {}))
        case "set_player":
            yield Step(player=msgspec.convert(fields, Player))
        case "set_state":
            yield Step(state=msgspec.convert(fields, State), npc=fields.get("npc"))
        case "spawn":
            yield Step(spawn=msgspec.convert(fields, Spawn))
        case "end":
            yield Step(end=True, npc=fields.get("npc"))
        case "despawn" | "witness":
            yield Step(send={**fields, "op": entry.kind})


def _turn(entry: Entry, call: ToolCall | None, seed: int | None) -> Iterator[Step]:
    detail = entry.detail
    expect = expecting(entry.text, detail.get("source", ""), [msgspec.to_builtins(call)] if call else [])
    step = Step(
        say=entry.player if entry.kind == "say" and "choice" not in detail else None,
        choose=detail.get("choice"),
        greet=entry.kind == "greet",
        bark=detail.get("about", "") if entry.kind == "bark" else None,
        npc=entry.npc,
        seed=seed,
        temperature=detail.get("temperature"),
        tool_result=ToolResult(call.ok is not False, call.result, unanswered=call.ok is None) if call else None,
        expect=msgspec.structs.replace(expect, equals=None) if entry.interrupted else expect,
    )
    # The player's model was late, paused or broken. Pausing this one gives the same line and the same history.
    if detail.get("source") == "fallback" and not call and not detail.get("reason", "").startswith("guard"):
        yield from (Step(send={"op": "pause"}), step, Step(send={"op": "resume"}))
    else:
        yield step


def _remembering(memory: Memory) -> Step:
    fields = {name: getattr(memory, name) for name in Remember.__struct_fields__}
    return Step(remember=Remember(**fields), npc=memory.npc)


def _calls_by_turn(history: History) -> dict[int, ToolCall]:
    """A call belongs to its NPC's first turn that was recorded after it."""
    waiting: defaultdict[str | None, deque[ToolCall]] = defaultdict(deque)
    for call in history.calls:
        waiting[call.npc].append(call)
    found = {}
    for turn in history.turns:
        while (own := waiting[turn.npc]) and own[0].after_entry < turn.id:
            found[turn.id] = own.popleft()
    return found


def _told_before_turn(history: History, calls: dict[int, ToolCall]) -> dict[int, list[Memory]]:
    """What the game told an NPC is not in the log, but its place among that NPC's memories says when it came.

    A tool's outcome and a logged `witness` are left out, since playing them again makes their memories again.
    """
    events = [entry.detail for entry in history.entries if entry.kind == "witness"]
    witnessed = Counter((npc, event["text"]) for event in events for npc in event["npcs"])
    waiting: defaultdict[str, list[Memory]] = defaultdict(list)
    found = {}
    for memory in history.memories:
        if memory.turn is None and witnessed[memory.npc, memory.text]:
            witnessed[memory.npc, memory.text] -= 1
        elif memory.turn is None:
            waiting[memory.npc].append(memory)
        elif waiting[memory.npc]:
            found[memory.turn] = told = waiting.pop(memory.npc)
            call = calls.get(memory.turn)
            if call and call.ok is not None and (outcomes := [it for it in told if spaced(call.name) in it.text]):
                told.remove(outcomes[-1])
    return found


def _concerning(npc: str, entries: list[Entry]) -> Iterator[Entry]:
    for entry in entries:
        if npc in entry.detail.get("npcs", ()):
            yield msgspec.structs.replace(entry, detail={**entry.detail, "npcs": [npc]})
        elif "npcs" not in entry.detail and (entry.npc or entry.detail.get("npc", npc)) == npc:
            yield entry


def _is_forgotten(turn: Entry) -> bool:
    return (turn.kind == "say" and not turn.player) or not (turn.text or turn.interrupted)
