"""The figures from which a studio writes its minimum spec."""

import time
from statistics import median
from typing import Any

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.bench.doctor import describe_machine, trial_sidecar
from sidecar.bench.player import Player, TimedReply, bench_lines

# People read about five tokens a second, and a wait of over two seconds feels like a fault.
_COMFORTABLE = (1000, 8)
_PLAYABLE = (2500, 4)


def measure(turns: int, **options: Any) -> dict[str, Any]:
    """Plays `turns` lines that arrive whole and as many typed ones. `options` are those of `serve`."""
    began = time.perf_counter()
    with trial_sidecar(**options) as sidecar:
        status = sidecar.client.wait_until_ready()
        ready = time.perf_counter() - began
        player = Player(sidecar)
        npcs = [npc["id"] for npc in sidecar.client.request("npcs")["npcs"] if npc["language"] == status["language"]]
        if not npcs:
            raise TownsfolkError(ErrorCode.UNKNOWN_NPC, "The game has no NPC in its own language to talk to.")
        whole, typed = _converse(player, npcs[0], turns)
        barks = _bark(player, npcs)
        memory = player.process.memory_info().rss
    later = [each for each in whole + typed if each.last_text > each.first_text]
    speed = median([(each.reply["trace"]["tokens"] - 2) / (each.last_text - each.first_text) for each in later] or [0])
    first_text = round(1000 * median(each.first_text for each in whole))
    return {
        **describe_machine(),
        **{name: status[name] for name in ("model", "engine", "device", "threads")},
        "ready_seconds": round(ready, 1),
        "first_text_ms": first_text,
        "first_text_after_typing_ms": round(1000 * median(each.first_text for each in typed)),
        "first_sentence_ms": round(1000 * median(each.first_sentence for each in whole)),
        "whole_reply_ms": round(1000 * median(each.last_text for each in whole)),
        "tokens_per_second": round(speed, 1),
        "bark_tokens_per_second": round(barks, 1),
        "sidecar_memory_gb": round(memory / 1e9, 2),
        "verdict": _verdict(first_text, speed),
    }


def _converse(player: Player, npc: str, turns: int) -> tuple[list[TimedReply], list[TimedReply]]:
    player.meet(npc)
    lines = bench_lines().lines
    replies = []
    for turn in range(2 * turns):
        line = lines[turn % len(lines)]
        player.rest()
        if turn % 2:
            player.type_out(npc, line)
        replies.append(player.say(npc, line, seed=turn))
    return replies[::2], replies[1::2]


def _bark(player: Player, personas: list[str]) -> float:
    crowd = player.spawn_crowd(personas)
    player.rest()
    began, tokens = time.perf_counter(), 0
    for request in player.start_barks(crowd, 0):
        try:
            tokens += player.client.result(request)["trace"]["tokens"]
        except TownsfolkError as error:
            if error.code is not ErrorCode.EXPIRED:
                raise
    return tokens / (time.perf_counter() - began)


def _verdict(first_text_ms: int, tokens_per_second: float) -> str:
    for verdict, (wait, speed) in (("comfortable", _COMFORTABLE), ("playable", _PLAYABLE)):
        if first_text_ms <= wait and tokens_per_second >= speed:
            return verdict
    return "too slow: use more threads, a smaller model or authored lines"
