"""One run of `chat`, from the first download to the last save."""

import contextlib
import secrets
import signal
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import click
import msgspec

from bridge_protocol.codec import Message
from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content import Library
from sidecar.content.problems import did_you_mean, printable, quoted
from sidecar.qa.game import Game, Target, Turn
from sidecar.qa.installing import install, model_for
from sidecar.qa.schema import NPC_ACTIONS, TURNS, Scenario, Step, ToolResult
from sidecar.qa.writing import as_recorded, write_scenario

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
        self.npc: Message = {}
        self._target, self._library = target, Library(target.game, target.mods)
        self._first_npc = self._choose_npc()
        self._language = self._library.snapshot.settings.language
        self._steps: list[Step] = []
        self._turns = 0
        self._start: Path | None = None
        self._slot_is_ours = self._saves_each_line = False
        language = self._language_of(self._first_npc)
        self._install(language)
        self.game = Game(replace(target, model=self._model_for(language)), options.saves)

    def begin(self) -> None:
        client, slot = self.game.client, self.options.slot
        for problem in client.hello["problems"]:
            tell(problem["message"])
        loaded = bool(slot) and self._load_if_there()
        self.turn_to(self._first_npc)
        client.wait_until_ready()
        if loaded:
            self._record_from_here()
        self._slot_is_ours = bool(slot)
        # This survives a kill. But a slot keeps only one earlier snapshot, which a game's own save may still name.
        self._saves_each_line = self.options.owns_saves or not loaded

    def npcs(self) -> dict[str, Message]:
        return {npc["id"]: npc for npc in self.game.client.request("npcs")["npcs"]}

    def turn_to(self, npc_id: str) -> None:
        self.game.client.request("get_state", npc=npc_id)  # the sidecar words the refusal of an unknown id
        self._library.reload()
        npcs = self.npcs()
        npc = npcs.get(npc_id) or npcs[self._library.snapshot.aliases[npc_id]]
        if (language := self._language_of(npc["persona"])) != self._language:
            self._install(language)
            self.game.request("configure", {"language": language, "model": self._model_for(language)})
            self._steps.append(Step(language=language))
            self._language = language
        self.npc = npc
        self.prepare("")

    def prepare(self, draft: str) -> None:
        self.game.client.post("prepare", npc=self.npc["id"], draft=draft)

    def perform(self, step: Step, on_event: Callable[[Message], None] = lambda _: None) -> Turn | None:
        if step.action in NPC_ACTIONS:
            step = msgspec.structs.replace(step, npc=self.npc["id"])
        if step.action in TURNS:
            seed = secrets.randbelow(1_000_000) if self.options.seed is None else self.options.seed + self._turns
            self._turns += 1
            step = msgspec.structs.replace(step, seed=seed, tool_result=self.tool_result)
            step = msgspec.structs.replace(step, temperature=self.options.temperature)
        if turn := self.game.perform(step, on_event):
            self.last_turn, step = turn, as_recorded(step, turn)
        self._steps.append(step)
        if self._saves_each_line and not step.load:
            self._save_slot()
        return turn

    def load(self, slot: str) -> None:
        try:
            self.perform(Step(load=slot))
        except TownsfolkError as error:
            self.game.client.request("keep_state")
            if slot == self.options.slot and error.code != ErrorCode.UNKNOWN_SLOT:
                self._slot_is_ours = False
            raise
        if not any(step.save == slot for step in self._steps):
            self._record_from_here()

    def leave(self) -> None:
        with contextlib.closing(self.game):
            try:
                self._save_slot()
            finally:
                self._write_recording()

    def _save_slot(self) -> None:
        if self._slot_is_ours:
            self.game.client.request("save", slot=self.options.slot)

    def _record_from_here(self) -> None:
        """A scenario has none of this chat's slots, so it starts from a copy of the present state."""
        if record := self.options.record:
            self._steps = [step for step in self._steps if step.language]
            self._start = record.with_suffix(".start.sqlite")
            self.game.client.request("save", path=str(self._start.absolute()))

    def _write_recording(self) -> None:
        if self.options.record and any(step.action in TURNS for step in self._steps):
            npc = next(step.npc for step in self._steps if step.npc)
            start = self._start.name if self._start else None
            write_scenario(Scenario(npc=npc, from_save=start, steps=tuple(self._steps)), self.options.record)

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
