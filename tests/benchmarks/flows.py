"""1,000 five-turn flow conversations with authored lines at once, over the wire, a turn a second each.

Requests leave on a fixed schedule whether or not earlier ones have been answered, and latency runs from the moment
that a request was due to its result. The flow is started by the player's first line, so all five turns are `say`.
"""

import random
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import psutil

from bridge_protocol.launch import Sidecar
from tests.benchmarks.wire import Wire

PERSONA = """
name: Odile
title: baker
background: Runs the bakery on the square, as her mother did. A loaf costs 2 gold and a cake 5.
traits: [cheerful, brisk]
speech_style: Warm and quick.
actions: [idle, nod, wave, shrug]
emotions: [neutral, pleased, angry]
"""
FLOW = """
triggers:
  - means: [I would like to order, Can I place an order, I want to buy something]
slots:
  item: {values: [honey cake, plum tart, rye loaf, apple pie, seed bun, almond roll]}
  size: {values: [small, medium, large]}
  count: {type: number, min: 1, max: 40}
states:
  item: {say: "Welcome in! What can I get you?", needs: [item], next: size}
  size: {say: "The {slots.item}, a good choice. Small, medium or large?", needs: [size], next: count}
  count: {say: "And how many?", needs: [count], next: confirm}
  confirm:
    say: "That is {slots.count} of the {slots.size} {slots.item}. Shall I wrap them?"
    on:
      - {means: [yes], to: sold}
      - {means: [no], to: item, clear: [item, size, count]}
  sold: {say: "Here you are. Come again!", end: true}
"""
STATES = ("item", "size", "count", "confirm", "sold")
ITEMS = ("honey cake", "plum tart", "rye loaf", "apple pie", "seed bun", "almond roll")
NUMBERS = dict(enumerate(["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 2))
WORDINGS = (
    ("I would like to order.", "Can I place an order?", "I want to buy something.", "I'd like to order, please."),
    ("The {item}, please.", "I'll have the {item}.", "Could I get the {item}?", "Let me try your {item}.", "{item}"),
    ("{size}, please.", "Make it {size}.", "I'd like {size}.", "I think {size} will do.", "{size}"),
    ("{count}, please.", "I'll take {count}.", "Let's say {count}.", "I need {count} of them.", "{count}"),
    ("Yes, please.", "Yes.", "Yeah, go ahead.", "Sure.", "Yes, that's right."),
)
OPENINGS = ("", "", "Well, ", "Oh, ", "Hm, ", "Ah, ")
KIN = ("sister", "uncle", "mother", "neighbour", "landlord", "cousin", "master", "daughter", "crew", "guests")
PLACES = ("the mill", "the ferry", "Greyford", "the abbey", "the coast", "the hills", "the fair", "the mine")
ASIDES = ("It is for my {kin} at {place}.", "My {kin} just came back from {place}.", "I meet my {kin} near {place}.")


class Line(NamedTuple):
    due: float
    npc: str
    text: str
    state: str  # where it must lead
    slots: dict


def conversation(dice, npc, start):
    slots = {"item": dice.choice(ITEMS), "size": dice.choice(["small", "medium", "large"])}
    slots["count"] = dice.randint(2, 40)
    spelled = dice.choice([slots["count"], NUMBERS.get(slots["count"], slots["count"])])
    for turn, wordings in enumerate(WORDINGS):
        text = dice.choice(OPENINGS) + dice.choice(wordings).format(**slots | {"count": spelled})
        if dice.random() < 0.75:
            aside = dice.choice(ASIDES).format(kin=dice.choice(KIN), place=dice.choice(PLACES))
            text = f"{text}{'' if text[-1] in '.?' else '.'} {aside}"
        yield Line(start + turn, npc, text[0].upper() + text[1:], STATES[turn], slots)


def play(wire, lines, process):
    """Each line's latency and result, and the most memory that the sidecar held meanwhile."""
    waiting, answered, sent = {}, {}, 0
    began, peak, sampled = time.perf_counter(), 0, 0
    while len(answered) < len(lines):
        now = time.perf_counter() - began
        assert now < lines[-1].due + 120, f"{len(waiting)} turns were never answered"
        while sent < len(lines) and lines[sent].due <= now:
            waiting[wire.send("say", npc=lines[sent].npc, text=lines[sent].text)] = sent
            sent += 1
        for message in wire.read(lines[sent].due - now if sent < len(lines) else 0.1):
            if message["type"] in ("result", "error"):
                at = waiting.pop(message["id"])
                answered[at] = time.perf_counter() - began - lines[at].due, message
        if now > sampled + 0.05:
            peak, sampled = max(peak, process.memory_info().rss), now
    return [answered[at] for at in range(len(lines))], peak


def check(client, lines, results):
    for line, result in zip(lines, results, strict=True):
        flow = result.get("flow") or {}
        assert (result.get("source"), flow.get("state")) == ("script", line.state) and result["text"], (line, result)
        if line.state == STATES[-1]:
            assert flow["ended"] and flow["slots"] == line.slots, (line, result)
            assert len(client.request("memories", npc=line.npc)["memories"]) == 2 * len(STATES)


def write_game(folder):
    for name, text in {"game": "title: Bakery", "personas/baker": PERSONA, "flows/order": FLOW}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.yaml").write_text(text, "utf-8")
    return folder


def measure(sidecar, conversations, together, seed):
    client, process, dice = sidecar.client, psutil.Process(sidecar.process.pid), random.Random(seed)
    client.wait_until_ready()
    client.request("recall", npc="baker", query="Waits for the embedder.")
    assert client.request("status")["embedder"], "Run `townsfolk model add` first: the embedder is part of the load."
    before = process.memory_info().rss
    npcs = [f"baker{number}" for number in range(conversations)]
    for npc in npcs:
        client.request("spawn", npc=npc, persona="baker", name=npc.title())
    lines = sorted(line for npc in npcs for line in conversation(dice, npc, 0 if together else dice.random()))
    with Wire(sidecar.connection) as wire:
        cpu = sum(process.cpu_times()[:2])
        answers, peak = play(wire, lines, process)
        cpu = sum(process.cpu_times()[:2]) - cpu
    check(client, lines, [result for _, result in answers])
    # The lines that are still without a vector are part of the cost.
    while process.cpu_percent(0.25) > 10:
        peak = max(peak, process.memory_info().rss)
    ms = np.array([latency for latency, _ in answers]) * 1000
    print(
        f"{conversations:,} conversations, {'all in the same instant' if together else 'spread over each second'}: "
        f"{len(lines):,} turns ({len({line.text for line in lines}):,} distinct lines), every one at its end\n"
        f"  latency: mean {ms.mean():.1f} ms, median {np.median(ms):.1f}, p99 {np.percentile(ms, 99):.1f}, "
        f"most {ms.max():.1f}\n"
        f"  added memory at the peak: {(peak - before) / 1e6:.1f} MB; sidecar's CPU: {cpu / len(lines) * 1000:.2f} ms "
        "a turn, with embedding"
    )


@click.command()
@click.option("--conversations", default=1000)
@click.option("--together", is_flag=True, help="Each second's turns all arrive in the same instant.")
@click.option("--seed", default=0)
def main(conversations, together, seed):
    with tempfile.TemporaryDirectory() as folder:
        game, saves, state = write_game(Path(folder, "game")), Path(folder, "saves"), Path(folder, "state")
        with Sidecar(game=game, saves=saves, state=state, engine="scripted") as sidecar:
            measure(sidecar, conversations, together, seed)


if __name__ == "__main__":
    main()
