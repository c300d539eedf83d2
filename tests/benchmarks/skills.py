"""Times skills and the event bus. Run as `python -m tests.benchmarks.skills`."""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from bridge_protocol.launch import Sidecar
from sidecar.world.bus import Bus

CODE = """
from sidecar.skill import Skill

class Tally(Skill):
    def on_event(self, event, context):
        context.state["count"] = context.state.get("count", 0) + 1
        context.publish("out.tally.counted", context.state)
"""


async def time_bus(events=100_000, patterns=10_000):
    bus, heard = Bus(backlog=None), []
    for number in range(patterns):
        bus.subscribe(f"shop.till{number}.*", heard.append)
    start = time.perf_counter()
    for number in range(events):
        bus.publish(f"shop.till{number % patterns}.opened")
    while bus.is_busy:
        await asyncio.sleep(0)
    assert len(heard) == events
    print(f"the bus, with {patterns} patterns: {events / (time.perf_counter() - start):.0f} events a second")


def round_trip(client, name):
    start = time.perf_counter()
    client.post("publish", name=name)
    client.next_push("event")
    return (time.perf_counter() - start) * 1000


def rate(client, name, batches=10, size=500):
    start = time.perf_counter()
    for _ in range(batches):
        for _ in range(size):
            client.post("publish", name=name)
        for _ in range(size):
            client.next_push("event")
    return batches * size / (time.perf_counter() - start)


def main():
    asyncio.run(time_bus())
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder)
        (skill := game / "skills/tally").mkdir(parents=True)
        (game / "game.yaml").write_text("title: Tally")
        (skill / "skill.yaml").write_text("events: in.*")
        (skill / "skill.py").write_text(CODE)
        with Sidecar(game=game, saves=game / "saves", engine="scripted") as sidecar:
            client = sidecar.client
            client.wait_until_ready()
            client.request("subscribe", pattern="out.*")
            time.sleep(1)
            print(f"publish to subscriber, over the wire: {rate(client, 'out.a.b'):.0f} a second")
            print(f"a skill's first run: {round_trip(client, 'in.a.b'):.0f} ms")
            for facts in (0, 1000):
                client.request("set_facts", facts={f"fact_{number}": number for number in range(facts)})
                runs = statistics.median(round_trip(client, "in.a.b") for _ in range(500))
                print(f"later runs, with {facts} facts: {runs:.2f} ms, or {rate(client, 'in.a.b', 2):.0f} a second")
            memory = sum(child.memory_info().rss for child in psutil.Process(sidecar.connection.pid).children())
            print(f"its process: {memory / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
