"""Stands in for the game: owns a sidecar, and carries out steps on it over the wire."""

import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from bridge_protocol.client import Client
from bridge_protocol.codec import Message
from bridge_protocol.errors import TownsfolkError
from bridge_protocol.launch import DEFAULT_COMMAND, Sidecar
from sidecar.qa.schema import TURNS, Step, ToolResult

# A sidecar forgets these when it stops, and a game sends them again.
_REGISTRATIONS = ("configure", "register_tools", "set_enum")
_LONGEST_SILENCE = 3700  # a turn's own timeout, an hour at most, is what ends a slow turn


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


@dataclass
class Turn:
    """A reply, with what only the game can see of it."""

    reply: Message = field(default_factory=dict)
    trace: dict[str, Any] = field(default_factory=dict)
    calls: list[dict[str, Any]] = field(default_factory=list)
    affinity_before: int = 0
    first_text_ms: float | None = None
    total_ms: float = 0

    @property
    def text(self) -> str:
        return str(self.reply["text"])


class Game:
    def __init__(self, target: Target, saves: Path) -> None:
        self.target = target
        self.registrations: list[tuple[str, dict[str, Any]]] = []
        self._saves = saves
        self._sidecar = self._launch()

    @property
    def client(self) -> Client:
        return self._sidecar.client

    @property
    def is_up(self) -> bool:
        return self._sidecar.process.poll() is None

    def perform(self, step: Step, on_event: Callable[[Message], None] = lambda _: None) -> Turn | None:
        if step.action in TURNS:
            return self._take_turn(step, on_event)
        if step.restart:
            self.restart()
        else:
            self.request(*self._request_for(step))
            time.sleep(step.prepare or 0)
        return None

    def request(self, op: str, fields: dict[str, Any]) -> None:
        self.client.request(op, **fields)
        if op in _REGISTRATIONS:
            self.registrations.append((op, fields))
        if op in ("configure", "resume"):
            self.client.wait_until_ready()

    def restart(self) -> None:
        self._sidecar.close()
        self._sidecar = self._launch()
        for op, fields in self.registrations:
            self.client.request(op, **fields)
        self.client.wait_until_ready()

    def close(self) -> None:
        self._sidecar.close()

    def _launch(self) -> Sidecar:
        target = self.target
        options = {name: getattr(target, name) for name in ("game", "mods", "model", "engine", "threads")}
        sidecar = Sidecar(target.command, saves=self._saves, private=True, **options)
        sidecar.client.timeout = _LONGEST_SILENCE
        return sidecar

    def _request_for(self, step: Step) -> tuple[str, dict[str, Any]]:
        value = msgspec.to_builtins(getattr(step, step.action))
        match step.action:
            case "facts" | "time":
                return "set_facts", {step.action: value}
            case "wait":
                return "set_facts", {"time": self.client.request("get_facts")["time"] + value}
            case "affinity":
                return "set_state", {"npc": step.npc, "affinity": value}
            case "state":
                return "set_state", {"npc": step.npc, **value}
            case "language":
                return "configure", {"language": value}
            case "player":
                return "set_player", value
            case "save" | "load":
                return step.action, {"slot": value}
            case "send":
                return value.pop("op"), value
        return step.action, {"npc": step.npc, **(value if isinstance(value, dict) else {})}

    def _take_turn(self, step: Step, on_event: Callable[[Message], None]) -> Turn:
        client, answer = self.client, step.tool_result or ToolResult()
        turn = Turn(affinity_before=client.request("get_state", npc=step.npc)["affinity"]["score"])
        began = time.perf_counter()
        request = client.send(
            "say" if step.choose else step.action,
            npc=step.npc,
            text=step.say,
            choice=step.choose,
            about=step.bark,
            trace=True,
            seed=step.seed,
            temperature=step.temperature,
            timeout=step.timeout,
        )
        try:
            for event in client.events(request):
                turn.total_ms = 1000 * (time.perf_counter() - began)
                if event["type"] == "text" and turn.first_text_ms is None:
                    turn.first_text_ms = turn.total_ms
                elif event["type"] == "tool_call":
                    turn.calls.append({"name": event["name"], "arguments": event["arguments"]})
                    if not answer.unanswered:
                        client.request("tool_result", call=event["call"], ok=answer.ok, result=answer.result)
                elif event["type"] == "result":
                    turn.trace, turn.reply = event.pop("trace"), event
                on_event(event)
        except BaseException:
            with contextlib.suppress(TownsfolkError):
                client.request("cancel", target=request)
            raise
        return turn
