"""One run of `chat`, from the first download to the last save."""

import contextlib
import secrets
import signal
import tempfile
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click
import msgspec

from bridge_protocol.codec import Message
from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content import Library, Snapshot
from sidecar.content.problems import did_you_mean, printable, quoted
from sidecar.qa.chat.stand_ins import Ending, endings, setting_for
from sidecar.qa.game import Game, Target
from sidecar.qa.hearing import Show
from sidecar.qa.installing import install, model_for
from sidecar.qa.outcome import Happening, Outcome, Turn
from sidecar.qa.schema import NPC_ACTIONS, SETTINGS, TALK, Scenario, Step, ToolResult
from sidecar.qa.writing import as_recorded, step_awaiting, write_scenario

_LEAVING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


@dataclass(frozen=True)
class Options:
    npc: str | None
    saves: Path
    owns_saves: bool
    slot: str | None
    record: Path | None
    seed: int | None
    temperature: float | None


class Conversation:
    def __init__(self, target: Target, options: Options) -> None:
        self.options = options
        self.last_turn: Turn | None = None
        self.tool_result: ToolResult | None = None
        self.act_ending: Ending = "arrive"
        self.unshown: list[Happening] = []  # what came before anybody was looking, as a loaded flow's line may
        self.show: Show = self.unshown.append
        self.npc: Message = {}
        self._target, self._library = target, Library(target.game, target.mods)
        self._first_npc = self._choose_npc()
        self._language = self._library.snapshot.settings.language
        self._steps: list[tuple[Step, Outcome]] = []
        self._last_step_at = time.monotonic()
        self._turns = 0
        self._start: Path | None = None
        self._slot_is_ours = self._saves_each_line = False
        language = self._language_of(self._first_npc)
        self._install(language)
        self._scratch = tempfile.TemporaryDirectory(prefix="townsfolk-chat-", ignore_cleanup_errors=True)
        self._checkpoint = str(Path(self._scratch.name, "checkpoint.sqlite"))
        self.game = Game(replace(target, model=self._model_for(language)), options.saves)

    def begin(self) -> None:
        client, slot = self.game.client, self.options.slot
        for problem in client.hello["problems"]:
            tell(problem["message"])
        loaded = bool(slot) and self._load_if_there()
        if loaded:
            self._record_from_here()
        self.turn_to(self._first_npc)
        client.wait_until_ready()
        self._slot_is_ours = bool(slot)
        # This survives a kill. But a slot keeps only one earlier snapshot, which a game's own save may still name.
        self._saves_each_line = bool(slot) and (self.options.owns_saves or not loaded)
        self._keep_checkpoint()

    @property
    def content(self) -> Snapshot:
        self._library.reload()
        return self._library.snapshot

    def npcs(self) -> dict[str, Message]:
        return {npc["id"]: npc for npc in self.game.client.request("npcs")["npcs"]}

    def flow(self) -> Message | None:
        return self.game.client.request("get_flow", npc=self.npc["id"]).get("flow")

    def turn_to(self, npc_id: str) -> None:
        self.game.client.request("get_state", npc=npc_id)  # the sidecar words the refusal of an unknown id
        content, npcs = self.content, self.npcs()
        npc = npcs.get(npc_id) or npcs[content.aliases[npc_id]]
        if (language := self._language_of(npc["persona"])) != self._language:
            self._install(language)
            self.game.request("configure", {"language": language, "model": self._model_for(language)})
            self._steps.append((Step(language=language), Outcome()))
            self._language = language
        self.npc = npc
        self.set_the_scene()
        self.prepare("")

    def set_the_scene(self) -> None:
        self.perform_all(setting_for(self.npc["id"], self.npc["persona"], self.content, self.game.scenery))

    def prepare(self, draft: str) -> None:
        self.game.client.post("prepare", npc=self.npc["id"], draft=draft)

    def perform(self, step: Step) -> Outcome:
        """The step, and then the end of each act that it leads to."""
        self.catch_up()
        outcome = self._take(step)
        self.end_acts()
        return outcome

    def perform_all(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.perform(step)

    def catch_up(self) -> None:
        """Takes in what has come since the last step."""
        self.game.client.request("status")  # which also reads whatever else has come
        if self.game.client.pushes:
            waited = time.monotonic() - self._last_step_at
            outcome = self._take(Step(listen=0))
            self._steps.pop()
            if outcome.turns:
                self._steps.append((step_awaiting(outcome, waited), outcome))
            self.end_acts()

    def end_acts(self) -> None:
        for note, step in endings(self.act_ending, self.game.scenery):
            if note:
                self.show({"type": "note", "message": note})
            self._take(step)

    def save(self, slot: str) -> None:
        self.perform(Step(save=slot))
        if slot == self.options.slot:
            self._keep_checkpoint()

    def load(self, slot: str) -> None:
        is_checkpoint = self._saves_each_line and slot == self.options.slot
        try:
            outcome = self._take(
                Step(send={"op": "load", "path": self._checkpoint}) if is_checkpoint else Step(load=slot)
            )
            self._steps[-1] = Step(load=slot), outcome
        except TownsfolkError as error:
            self.game.client.request("keep_state")
            if slot == self.options.slot and error.code != ErrorCode.UNKNOWN_SLOT:
                self._slot_is_ours = False
            raise
        if not any(step.save == slot for step, _ in self._steps):
            self._record_from_here()

    def leave(self) -> None:
        with self._scratch, contextlib.closing(self.game):
            try:
                self._save_slot()
            finally:
                self._write_recording()

    def _take(self, step: Step) -> Outcome:
        settings: dict[str, Any] = {"tool_result": self.tool_result and (self.tool_result,)}
        if step.action in NPC_ACTIONS and not step.npc:
            settings["npc"] = self.npc["id"]
        if step.action in SETTINGS["seed"]:
            first = self.options.seed
            settings["seed"] = secrets.randbelow(1_000_000) if first is None else first + self._turns
            self._turns += 1
        if step.action in TALK:
            settings["temperature"] = self.options.temperature
        step, outcome = msgspec.structs.replace(step, **settings), Outcome()
        self.game.perform(step, outcome, self.show)
        self._steps.append((step, outcome))
        self._last_step_at = time.monotonic()
        self.last_turn = next(reversed(outcome.turns), self.last_turn)
        if self._saves_each_line and not step.load:
            self._save_slot()
        return outcome

    def _keep_checkpoint(self) -> None:
        """The slot is written after every line, so by itself it would leave `/load` nothing to go back to."""
        if self._saves_each_line:
            self.game.client.request("save", path=self._checkpoint)

    def _save_slot(self) -> None:
        if self._slot_is_ours:
            self.game.client.request("save", slot=self.options.slot)

    def _record_from_here(self) -> None:
        """A scenario has none of this chat's slots, so it starts from a copy of the present state."""
        if record := self.options.record:
            kept = [step for step, _ in self._steps if step.language or step.body or step.place]
            self._steps = [(step, Outcome()) for step in kept]
            self._start = record.with_suffix(".start.sqlite")
            self.game.client.request("save", path=str(self._start.absolute()))

    def _write_recording(self) -> None:
        if self.options.record and any(outcome.turns for _, outcome in self._steps):
            npc = next(turn.npc for _, outcome in self._steps for turn in outcome.turns)
            steps = tuple(as_recorded(step, outcome, step.npc or npc) for step, outcome in self._steps)
            start = self._start.name if self._start else None
            write_scenario(Scenario(npc=npc, from_save=start, steps=steps), self.options.record)

    def _load_if_there(self) -> bool:
        try:
            self.game.client.request("load", slot=self.options.slot)
        except TownsfolkError as error:
            if error.code != ErrorCode.UNKNOWN_SLOT:
                raise
            self.game.client.request("new_game")
            return False
        return True

    def _choose_npc(self) -> str:
        """A mistyped id is refused before gigabytes are downloaded for it."""
        content, npc = self._library.snapshot, self.options.npc
        if npc in content.personas or npc in content.aliases or (npc and self.options.slot):
            return str(npc)
        if npc is None and content.personas:
            return next(iter(content.personas))
        for problem in content.problems:
            tell(str(problem))
        if npc is None:
            raise TownsfolkError(ErrorCode.UNKNOWN_NPC, f"{self._target.game} has no NPC. Add a file to personas/.")
        advice = did_you_mean(npc, content.personas, f"use one of {', '.join(list(content.personas)[:20])}.")
        raise TownsfolkError(ErrorCode.UNKNOWN_NPC, f"There is no NPC {quoted(npc)}; {advice}")

    def _language_of(self, persona_id: str) -> str:
        content = self._library.snapshot
        persona = content.personas.get(content.aliases.get(persona_id, persona_id))
        return (persona.language if persona else "") or content.settings.language

    def _model_for(self, language: str) -> str:
        return model_for(self._target, self._library.snapshot.settings, language)

    def _install(self, language: str) -> None:
        install(self._target, self._library.snapshot.settings, [language])


@contextlib.contextmanager
def conversation(target: Target, options: Options) -> Iterator[Conversation]:
    """Saves on the way out, whether by Ctrl+D, an error, a closed terminal or a polite kill."""
    chat = Conversation(target, options)
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, *_LEAVING_SIGNALS)}
    for number in _LEAVING_SIGNALS:
        signal.signal(number, _exit)
    try:
        chat.begin()
        yield chat
    finally:
        for number in before:
            signal.signal(number, signal.SIG_IGN)
        try:
            chat.leave()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)


def tell(text: str) -> None:
    click.echo(printable(text), err=True)


def _exit(number: int, _: object) -> None:
    raise SystemExit(128 + number)
