"""Plays conversations as a player would, and times what the player sees."""

import time
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec
import psutil
import yaml

from bridge_protocol.launch import Sidecar
from sidecar.paths import CONFIGS

CHARACTERS_PER_SECOND = 8
_LONGEST_REST_SECONDS = 120


class Lines(msgspec.Struct):
    memories: list[str]
    lines: list[str]
    sights: list[str]


@dataclass(frozen=True)
class TimedReply:
    """Times are seconds from pressing Enter."""

    first_text: float
    first_sentence: float
    last_text: float
    first_piece: str
    reply: dict[str, Any]


@cache
def bench_lines() -> Lines:
    return msgspec.convert(yaml.safe_load((CONFIGS / "bench.yaml").read_bytes()), Lines)


class Player:
    def __init__(self, sidecar: Sidecar) -> None:
        self.client = sidecar.client
        self.process = psutil.Process(sidecar.connection.pid)

    def meet(self, npc: str, prepare: bool = True) -> None:
        for text in bench_lines().memories:
            self.client.request("remember", npc=npc, text=text, speaker="Ada")
        self.client.request("set_player", name="Ada")
        if prepare:
            self.client.request("prepare", npc=npc)

    def rest(self) -> None:
        """Reads the last reply for as long as the sidecar is preparing the next turn."""
        deadline = time.monotonic() + _LONGEST_REST_SECONDS
        while self.process.cpu_percent(0.15) > 10 and time.monotonic() < deadline:
            pass

    def type_out(self, npc: str, line: str, already: int = 0) -> None:
        """Enter is one more keystroke, so it follows the last character after the same gap."""
        began = time.perf_counter()
        for length in range(already + 1, len(line) + 1):
            self.client.post("prepare", npc=npc, draft=line[:length])
            time.sleep(max(0, began + (length - already) / CHARACTERS_PER_SECOND - time.perf_counter()))

    def say(self, npc: str, line: str, seed: int) -> TimedReply:
        began = time.perf_counter()
        stream = self.client.stream("say", npc=npc, text=line, seed=seed, trace=True, timeout=300)
        events = []
        for event in stream:
            events.append((time.perf_counter() - began, event))
            if event["type"] == "tool_call":
                self.client.post("tool_result", call=event["call"])
        texts = [(at, event["text"]) for at, event in events if event["type"] == "text"]
        first_sentence = next(at for at, event in events if event["type"] == "sentence")
        return TimedReply(texts[0][0], first_sentence, texts[-1][0], texts[0][1], events[-1][1])

    def start_barks(self, npcs: list[str], round_number: int) -> list[int]:
        sights = bench_lines().sights
        return [
            self.client.send("bark", npc=npc, about=sights[(i + round_number) % len(sights)], seed=i, trace=True)
            for i, npc in enumerate(npcs)
        ]

    def spawn_crowd(self, personas: list[str]) -> list[str]:
        names = ["Bram", "Cora", "Dell", "Edda", "Finn", "Greta", "Hob", "Isolde"]
        for index, name in enumerate(names):
            self.client.request("spawn", npc=f"bench {name}", persona=personas[index % len(personas)], name=name)
        return [f"bench {name}" for name in names]
