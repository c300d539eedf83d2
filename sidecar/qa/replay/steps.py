"""What the game did becomes steps, and what the sidecar made of it becomes their expectations."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content.events import matches
from sidecar.content.problems import Invalid
from sidecar.memory.log import Entry, ToolCall
from sidecar.qa.expectations.schema import Act
from sidecar.qa.outcome import Outcome, Turn
from sidecar.qa.reading import ScenarioFile, faults_in
from sidecar.qa.replay.history import TURN_KINDS, History, is_forgotten
from sidecar.qa.replay.scenes import Scenes
from sidecar.qa.replay.told import remembering, telling, unlogged
from sidecar.qa.schema import ACTS, TIMEOUTS, Publish, Scenario, StartFlow, Step, ToolResult
from sidecar.qa.writing import as_recorded

# The step for each entry whose detail is that step's value.
_STEPS = {
    "set_player": "player",
    "set_state": "state",
    "spawn": "spawn",
    "act_result": "act_result",
}
_BARE_STEPS = {"end": "end", "stop_flow": "stop_flow", "timeout": "time_out"}
# Lines that follow from something else in the log, which a replay therefore waits for and does not ask for.
_CONSEQUENCES = ("flow", "skill", "act")
# A line with one of these reasons falls back again by itself.
_OWN_REASONS = ("guard", "routed")


def as_scenario(history: History, skills: Collection[str], name: str, path: Path) -> ScenarioFile:
    """A stranger's log is held to the rules of any scenario, but for those on the size of a file."""
    try:
        first = history.turns[0]
        language = first.detail.get("language")
        steps = _Script(history, skills, language).steps(first.npc)
        unchecked = msgspec.to_builtins(Scenario(name=name, npc=first.npc, language=language, steps=steps))
        file = ScenarioFile(path, msgspec.convert(unchecked, Scenario))
        for fault in faults_in(file):
            raise fault
    except (Invalid, msgspec.ValidationError, LookupError, TypeError, AttributeError) as error:
        cause = error.cause if isinstance(error, Invalid) else error
        raise TownsfolkError(ErrorCode.SAVE_DAMAGED, f"The save's log cannot be replayed: {cause}.") from error
    return file


@dataclass
class _Played:
    step: Step
    before: list[Step] = field(default_factory=list)  # what sets its scene
    outcome: Outcome = field(default_factory=Outcome)
    answers: list[ToolResult] = field(default_factory=list)

    def steps(self, usual_npc: str | None) -> Iterator[Step]:
        answers = tuple(self.answers) if set(map(repr, self.answers)) - {repr(ToolResult())} else None
        step = msgspec.structs.replace(self.step, tool_result=answers)
        step = as_recorded(step, self.outcome, step.npc or usual_npc)
        yield from self.before
        # The player's model was late, paused or broken. Pausing this one gives the same line and the same history.
        yield from (Step(send={"op": "pause"}), step, Step(send={"op": "resume"})) if self._had_no_model else (step,)

    @property
    def _had_no_model(self) -> bool:
        replies = [turn.reply for turn in self.outcome.turns]
        if any(it["source"] == "model" or (self.answers and not it.get("flow")) for it in replies):
            return False
        return any(it["source"] == "fallback" and not it["reason"].startswith(_OWN_REASONS) for it in replies)


class _Script:
    def __init__(self, history: History, skills: Collection[str], language: str | None) -> None:
        self._history, self._skills, self._language = history, skills, language
        self._time = 0.0
        self._scenes = Scenes(history.left_out)
        self._memories = {memory.id: memory for memory in history.memories}
        self._calls = _calls_by_entry(history)
        self._unlogged = unlogged(history, self._calls)
        self._played: list[_Played] = []
        # The step of the group that each NPC last spoke in.
        self._groups: dict[str | None, _Played] = {}
        self._turns_after = _turns_by_cause(history)
        self._starts = {turn.id: cause for cause, turn in self._turns_after.values() if cause.kind == "start_flow"}
        self._seeds: dict[tuple[str | None, str], int | None] = {}

    def steps(self, usual_npc: str | None) -> tuple[Step, ...]:
        for entry in sorted(self._history.entries, key=self._place_of):
            self._take(entry)
        return tuple(step for played in self._played for step in played.steps(usual_npc))

    def _place_of(self, entry: Entry) -> float:
        """A turn is logged when it ends, and what the game did meanwhile came after it had begun."""
        if entry.id in self._turns_after:
            return self._place_of(self._turns_after[entry.id][1]) - 0.25
        if entry.kind not in TURN_KINDS:
            return entry.id
        calls = self._calls.get(entry.id)
        return float(entry.detail.get("after", calls[0].after_entry if calls else entry.id)) + 0.5

    def _take(self, entry: Entry) -> None:
        is_turn = entry.kind in TURN_KINDS
        if entry.kind in ("scene", "tools"):
            self._scenes.note(str(entry.npc), entry.kind, entry.detail)
            return
        if is_turn and (played := self._step_behind(entry)):
            # In a replay a line comes as soon as its cause does, so its scene must be there before that.
            played.before += self._scenes.steps_for(str(entry.npc))
            self._add_line(played, entry)
            return
        self._add(map(remembering, self._unlogged.get(entry.id, ())))
        if entry.time != self._time and entry.kind != "upgraded":
            self._time = entry.time
            self._add([Step(time=entry.time)])
        if entry.detail.get("language", self._language) != self._language:
            self._language = entry.detail["language"]
            self._add([Step(language=self._language)])
        if not is_turn:
            self._take_event(entry)
        elif not is_forgotten(entry):
            self._add(self._scenes.steps_for(str(entry.npc)))
            self._add([self._step_for(entry)])
            self._add_line(self._played[-1], entry, is_reply="opens" not in entry.detail)

    def _step_behind(self, turn: Entry) -> _Played | None:
        if "place" in turn.detail:
            return self._groups.get(turn.npc)
        return self._last if turn.detail.get("cause") in _CONSEQUENCES else None

    @property
    def _last(self) -> _Played:
        if not self._played:
            self._add([Step(listen=0)])
        return self._played[-1]

    def _add(self, steps: Iterable[Step]) -> None:
        self._played += map(_Played, steps)

    def _take_event(self, entry: Entry) -> None:
        detail, kind = entry.detail, entry.kind
        npc = entry.npc or detail.get("npc")
        if kind in _STEPS:
            self._add([msgspec.convert({_STEPS[kind]: detail, "npc": None if kind == "spawn" else npc}, Step)])
        elif kind in _BARE_STEPS:
            self._add([msgspec.convert({_BARE_STEPS[kind]: True, "npc": npc}, Step)])
        match kind:
            case "set_facts":
                self._add([Step(facts=detail.get("facts", {}))])
            case "despawn" | "witness":
                self._add([Step(send={**detail, "op": kind})])
            case "resumed":
                self._add([Step(save="replay"), Step(load="replay")])
            case "told":
                self._add(telling(detail, self._memories))
            case "start_flow" if entry.id not in self._turns_after:
                self._add([Step(start_flow=msgspec.convert(detail, StartFlow), npc=npc)])
            # Where that hurried a flow, the timeout has an entry of its own.
            case "publish" if not matches(TIMEOUTS, detail["name"]):
                self._add([Step(publish=msgspec.convert(detail, Publish), npc=npc)])
            case "act":
                act = msgspec.convert({**detail.get("arguments", {}), "name": detail.get("name")}, Act)
                self._add([*self._scenes.steps_for(str(npc)), Step(act=act, npc=npc, seed=detail.get("seed"))])
                self._add_calls(self._last, entry)

    def _step_for(self, turn: Entry) -> Step:
        detail, npc = turn.detail, turn.npc
        seed = detail.get("seed")
        # A cached reply was made with the seed of the turn that first spoke it.
        if detail.get("source") == "cache":
            seed = self._seeds.get((npc, turn.text), seed)
        self._seeds[npc, turn.text] = seed
        fields = {"seed": seed, "temperature": detail.get("temperature"), "npc": npc}
        if npc not in self._scenes.scenery.positions:
            fields["distance"] = detail.get("distance") or None
        if opens := detail.get("opens"):
            fields |= {opens["op"]: {**opens, "text": turn.player}, "npc": None}
        elif turn.kind == "say":
            fields |= {"choose": detail["choice"]} if "choice" in detail else {"say": turn.player}
            fields["private"] = detail.get("private", False)
        elif turn.kind == "flow":
            fields["start_flow"] = self._starts[turn.id].detail
        else:
            fields[turn.kind] = detail.get("about", "") if turn.kind == "bark" else True
        return msgspec.convert(fields, Step)

    def _add_line(self, played: _Played, entry: Entry, is_reply: bool = False) -> None:
        detail = entry.detail
        reply = {"text": entry.text, "interrupted": entry.interrupted, "source": detail.get("source")}
        flow = "state" in detail and {"id": detail["flow"], "state": detail["state"]}
        turn = Turn({**reply, "reason": detail.get("reason", ""), "flow": flow}, npc=str(entry.npc))
        self._add_calls(played, entry)
        played.outcome.happenings.append(turn)
        if is_reply:
            played.outcome.turn = turn
        self._groups |= dict.fromkeys(detail.get("opens", {}).get("npcs", ()), played)

    def _add_calls(self, played: _Played, entry: Entry) -> None:
        for call in self._calls.get(entry.id, ()):
            is_act = call.name in ACTS and call.npc in self._scenes.scenery.bodies
            if call.name in self._skills or (is_act and call.name == "say"):  # the sidecar carries these out itself
                continue
            played.answers.append(ToolResult(ok=call.ok is not False, result=call.result, unanswered=call.ok is None))
            # An act that did not begin may have been refused before it reached the game.
            if not is_act or call.ok is not False:
                played.outcome.happenings.append({**msgspec.to_builtins(call), "type": "tool_call", "act": is_act})


def _turns_by_cause(history: History) -> dict[int, tuple[Entry, Entry]]:
    """A flow's start or timeout is logged in the midst of the turn that it brings, if that turn says anything."""
    found, causes = {}, dict[str | None, Entry]()
    for entry in history.entries:
        if entry.kind in ("start_flow", "timeout"):
            causes[entry.npc] = entry
        elif entry.kind in TURN_KINDS and (cause := causes.pop(entry.npc, None)):
            is_its_kind = entry.kind == "flow" and ("cause" in entry.detail) == (cause.kind == "timeout")
            if is_its_kind and entry.detail.get("after", 0) < cause.id:
                found[cause.id] = cause, entry
    return found


def _calls_by_entry(history: History) -> dict[int, list[ToolCall]]:
    """A call belongs to the `act` that names it, or else to its NPC's first turn that was recorded after it."""
    ordered = {entry.detail.get("call"): entry.id for entry in history.entries if entry.kind == "act"}
    found: defaultdict[int, list[ToolCall]] = defaultdict(list)
    waiting: defaultdict[str | None, deque[ToolCall]] = defaultdict(deque)
    for call in history.calls:
        (found[ordered[call.call]] if call.call in ordered else waiting[call.npc]).append(call)
    for turn in history.turns:
        while (own := waiting[turn.npc]) and own[0].after_entry < turn.id:
            found[turn.id].append(own.popleft())
    return dict(found)
