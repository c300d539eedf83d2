"""What embodied NPCs cost the sidecar, over the wire: python -m tests.benchmarks.bodies [--npcs 100] [--tier standard]

Every NPC walks, and each gets its tier's full count of events, sent one request for each NPC, which is the dearest way.
"""

import argparse
import math
import random
import tempfile
import time

import psutil

from bridge_protocol import client as client_module
from bridge_protocol.launch import Sidecar
from sidecar.world.bodies.attention import TIERS, WINDOW_SECONDS

AREA_EACH = 100  # so that three others and fifteen things lie within the usual radius
THINGS_EACH = 5
SPEED = 1.4
PERIOD = WINDOW_SECONDS + 0.1  # a request that is a little late must not push the next one over the limit
HAPPENINGS = ["A cart rattles past stall {}.", "Somebody drops a crate by house {}.", "A dog barks in yard {}."]


class Meter:
    """Counts what crosses the socket, with ZMTP's framing."""

    def __init__(self):
        self.bytes = self.noticed = self.errors = 0
        self._encode, self._decode = client_module.encode, client_module.decode
        client_module.encode, client_module.decode = self.encode, self.decode

    def encode(self, message):
        return self._counted(self._encode(message))

    def decode(self, frame):
        message = self._decode(self._counted(frame))
        self.noticed += len(message.get("noticed_by", ()))
        self.errors += message["type"] == "error"
        return message

    def _counted(self, frame):
        self.bytes += len(frame) + (2 if len(frame) < 256 else 9)
        return frame


class Crowd:
    def __init__(self, client, options):
        self.client, self.random, self.notable = client, random.Random(1), options.notable
        self.side = math.sqrt(options.npcs * AREA_EACH)
        self.npcs = [f"npc_{number}" for number in range(options.npcs)]
        self.walkers = {key: (self.anywhere(), self.random.uniform(0, math.tau)) for key in [*self.npcs, "player"]}
        for npc in self.npcs:
            client.post("spawn", npc=npc, persona="tobin")
            client.request("set_body", npc=npc, tier=options.tier, acts=["walk_to"], chats=options.chats)
        things = [{"id": f"crate_{n}", "position": self.anywhere()} for n in range(THINGS_EACH * options.npcs)]
        client.request("report", things=things)
        self.walk(0)

    def anywhere(self):
        return [self.random.uniform(0, self.side), 0.0, self.random.uniform(0, self.side)]

    def walk(self, seconds):
        for at, heading in self.walkers.values():
            at[0] = (at[0] + SPEED * seconds * math.cos(heading)) % self.side
            at[2] = (at[2] + SPEED * seconds * math.sin(heading)) % self.side
        self.client.request("report", positions={key: at for key, (at, _) in self.walkers.items()})

    def befall(self, npc):
        text = self.random.choice(HAPPENINGS).format(self.random.randrange(1000))
        importance = 0.8 if self.random.random() < self.notable else round(self.random.uniform(0.1, 0.6), 1)
        self.client.post("world_event", text=text, at=npc, range=0, importance=importance)


def run(crowd, options):
    """Returns how many events were sent. They go out frame by frame, as a game's would."""
    began, frames_between = time.monotonic(), options.fps // options.reports
    sent = 0
    for frame in range(round(options.seconds * options.fps)):
        time.sleep(max(0, began + frame / options.fps - time.monotonic()))
        while sent < frame / options.fps / PERIOD * TIERS[options.tier] * options.npcs:
            crowd.befall(crowd.npcs[sent % options.npcs])
            sent += 1
        if frame % frames_between == 0:
            crowd.walk(1 / options.reports)
    crowd.walk(0)
    return sent


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--npcs", type=int, default=100)
    parser.add_argument("--tier", choices=TIERS, default="standard")
    parser.add_argument("--reports", type=int, default=5, help="of every position, each second")
    parser.add_argument("--notable", type=float, default=0.02, help="the share of events that become memories")
    parser.add_argument("--fps", type=int, default=60)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--chats", action="store_true", help="NPCs that meet talk, on the scripted engine")
    options = parser.parse_args()
    meter = Meter()
    with tempfile.TemporaryDirectory() as saves, Sidecar(saves=saves, engine="scripted") as sidecar:
        client, process = sidecar.client, psutil.Process(sidecar.process.pid)
        client.wait_until_ready()
        crowd = Crowd(client, options)
        time.sleep(2)  # the embedder loads
        cpu, began, meter.bytes = cpu_seconds(process), time.monotonic(), 0
        sent = run(crowd, options)
        seconds = time.monotonic() - began
        print(f"{options.npcs} NPCs, {options.tier}, {options.reports} reports a second, {seconds:.1f} s")
        print(f"  {(cpu_seconds(process) - cpu) / seconds:.4f} of a core in all")
        print(f"  {meter.bytes / seconds / options.npcs / 1000:.3f} KB/s each")
        print(f"  {meter.noticed} of {sent} events noticed, {meter.errors} errors")
        began = time.perf_counter()
        for npc in crowd.npcs:
            client.request("observe", npc=npc)
        print(f"  observe: {1000 * (time.perf_counter() - began) / options.npcs:.2f} ms")
        time.sleep(1)
        cpu = cpu_seconds(process)
        time.sleep(3)
        print(f"  idle: {(cpu_seconds(process) - cpu) / 3:.4f} of a core")


if __name__ == "__main__":
    main()
