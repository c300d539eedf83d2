"""Stands in for the game: owns a sidecar, and carries out steps on it over the wire."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bridge_protocol.client import Client
from bridge_protocol.launch import DEFAULT_COMMAND, Sidecar
from sidecar.qa.hearing import Hearing, Show
from sidecar.qa.outcome import Outcome
from sidecar.qa.scenery import Request, Scenery
from sidecar.qa.schema import TALK, Step
from sidecar.qa.step_requests import requests_for

# A sidecar forgets these when it stops, and a game sends them again.
_REGISTRATIONS = ("configure", "register_tools", "set_enum")
_LONGEST_SILENCE = 3700  # a turn's own timeout, an hour at most, is what ends a slow turn
_GLANCE_SECONDS = 0.05


@dataclass(frozen=True)
class Target:
    """What to launch. None leaves the choice to game.yaml."""

    game: Path
    mods: tuple[Path, ...] = ()
    model: str | None = None
    engine: str | None = None
    threads: int | None = None
    command: tuple[str, ...] = DEFAULT_COMMAND
    bundle: Path | None = None


class Game:
    def __init__(self, target: Target, saves: Path) -> None:
        self.target = target
        self.registrations: list[Request] = []
        self.scenery = Scenery()
        self._saves = saves
        self._sidecar = self._launch()

    @property
    def client(self) -> Client:
        return self._sidecar.client

    @property
    def is_up(self) -> bool:
        return self._sidecar.process.poll() is None

    def perform(
        self, step: Step, outcome: Outcome, show: Show = lambda _: None, is_as_hoped: Callable[[], bool] = lambda: True
    ) -> None:
        """Fills in the outcome as it goes, so that a step that is refused still shows what came before."""
        if step.restart:
            self.restart()
        hearing = Hearing(self.client, self.scenery, step, outcome, show)
        if step.action in TALK or (step.expect and step.expect.affinity):
            group = step.address or step.converse
            hearing.note_affinity(step.npc, step.expect.by if step.expect else None, *(group.npcs if group else ()))
        # Where nothing is awaited, listening is to show that nothing comes, and so takes all its time.
        sits_it_out = step.listen is not None and is_as_hoped()
        for op, fields in requests_for(step, self.client, self.scenery):
            hearing.follow(op, fields)
            self._note(op, fields)
        time.sleep(step.prepare or 0)
        hearing.until_quiet()
        deadline = time.monotonic() + (step.listen or 0)
        while time.monotonic() < deadline and (sits_it_out or not is_as_hoped()):
            time.sleep(_GLANCE_SECONDS)
            hearing.until_quiet()

    def request(self, op: str, fields: dict[str, Any]) -> None:
        self.client.request(op, **fields)
        self._note(op, fields)

    def start_afresh(self) -> None:
        for op, fields in [*self.scenery.clearing(), ("new_game", {}), ("resume", {})]:
            self.request(op, fields)
        self.client.pushes.clear()

    def restart(self) -> None:
        self._sidecar.close()
        self._sidecar = self._launch()
        self.scenery.acts.clear()
        for op, fields in self.registrations:
            self.client.request(op, **fields)
        self.client.wait_until_ready()
        for op, fields in self.scenery.setting_up():
            self.client.request(op, **fields)

    def close(self) -> None:
        self._sidecar.close()

    def _note(self, op: str, fields: dict[str, Any]) -> None:
        self.scenery.note(op, fields)
        if op in _REGISTRATIONS:
            self.registrations.append((op, fields))
        if op in ("configure", "resume"):
            self.client.wait_until_ready()

    def _launch(self) -> Sidecar:
        target = self.target
        options = {name: getattr(target, name) for name in ("game", "mods", "model", "engine", "threads")}
        sidecar = Sidecar(target.command, saves=self._saves, private=True, **options)
        sidecar.client.timeout = _LONGEST_SILENCE
        if "subscribe" in sidecar.client.hello["capabilities"]:
            sidecar.client.request("subscribe", pattern="*")
        return sidecar
