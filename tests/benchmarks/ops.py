"""Times every op over the wire and every command, in a game of the usual size and in one ten times as large.

The engine is the scripted one, so these are the sidecar's own costs. The embedder is real.
"""

import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import click
import psutil

from bridge_protocol.launch import Sidecar
from sidecar.cli import COMMANDS
from sidecar.paths import SAMPLE_GAME
from tests.benchmarks.flows import FLOW, ITEMS, KIN, PERSONA, PLACES

DEEDS = ("bought", "lost", "praised", "burnt", "hid", "shared", "sold", "found", "dropped", "stole")
# Their time is the model's or the network's, and their own pages give it.
NOT_TIMED = {"bench", "bundle"}


class Game:
    """At scale 1: 50 personas, 5 flows, and 100 each of lore entries, spawned NPCs, facts, things and turns."""

    def __init__(self, folder, scale):
        self.folder, self.scale, self.dice = folder, scale, random.Random(scale)
        self.game, self.saves = shutil.copytree(SAMPLE_GAME, folder / "game"), folder / "saves"
        self.times = defaultdict(list)
        self.crowd = [f"extra{number}" for number in range(100 * scale)]
        for number in range(50 * scale):
            self.write(f"game/personas/p{number}.yaml", PERSONA.replace("Odile", f"Odile {number}"))
        for number in range(5 * scale):
            self.write(f"game/flows/order{number}.yaml", f"personas: [chen, p{number}]{FLOW}")
        lore = [{"text": self.text(), "keywords": [f"tale{number}"]} for number in range(100 * scale)]
        self.write("game/lore/tales.yaml", json.dumps(lore))
        self.write("steps.yaml", json.dumps({"npc": "chen", "steps": [{"say": self.text()} for _ in range(5 * scale)]}))
        entries = [{"keys": each["keywords"], "content": each["text"]} for each in lore[: 20 * scale]]
        card = {"name": "Isolde", "description": self.text(10), "character_book": {"entries": entries}}
        self.write("card.json", json.dumps({"spec": "chara_card_v2", "data": card}))

    def write(self, name, text):
        (self.folder / name).write_text(text, "utf-8")

    def text(self, sentences=1):
        pick = self.dice.choice
        told = (f"My {pick(KIN)} {pick(DEEDS)} the {pick(ITEMS)} near {pick(PLACES)}." for _ in range(sentences))
        return " ".join(told)

    def timed(self, name, action, *arguments, **fields):
        began = time.perf_counter()
        result = action(*arguments, **fields)
        self.times[name].append(1000 * (time.perf_counter() - began))
        return result

    def time_ops(self, rounds):
        options = {"game": self.game, "saves": self.saves, "state": self.folder / "state", "engine": "scripted"}
        with self.timed("townsfolk serve", Sidecar, **options) as sidecar:
            self.client = sidecar.client
            self.fill(sidecar)
            for _ in range(rounds):
                self.timed("hello", sidecar.connect).close()
                self.one_of_each()
            self.timed("shutdown", self.client.request, "shutdown")
            assert set(self.client.hello["capabilities"]) <= set(self.times)

    def fill(self, sidecar):
        send, scale = self.client.request, self.scale
        self.client.wait_until_ready()
        send("set_facts", facts={f"fact{number}": self.text() for number in range(100 * scale)})
        for npc in self.crowd:
            send("spawn", npc=npc, persona="p0")
            send("set_body", npc=npc, acts=["walk_to"])
        for _ in range(10):
            send("witness", npcs=self.crowd, text=self.text())
        for _ in range(100 * scale):
            send("remember", npc="chen", text=self.text())
            send("say", npc="tobin", choice="inn")
        for slot in range(3 * scale):
            send("save", slot=f"slot{slot}")
        while psutil.Process(sidecar.process.pid).cpu_percent(0.1) > 10:
            pass

    def op(self, op, /, **fields):
        """Answers any tool call at once."""

        def request():
            for message in self.client.stream(op, **fields):
                if message["type"] == "tool_call":
                    self.timed("tool_result", self.client.request, "tool_result", call=message["call"])
            return message

        return self.timed(op, request)

    def one_of_each(self):
        op, scale, chen = self.op, self.scale, {"npc": "chen"}
        few, side = self.crowd[: 10 * scale], 100 * scale**0.5
        group, line = self.crowd[: 2 + scale], lambda: self.text(scale)

        def spot():
            return [self.dice.uniform(0, side), self.dice.uniform(0, side)]

        for name in ("status", "configure", "pause", "release", "resume", "npcs", "get_facts", "keep_state", "slots"):
            op(name)
        self.client.wait_until_ready()
        op("cancel", target=0)
        op("spawn", npc="visitor", persona="chen")
        op("despawn", npc="visitor")
        op("set_player", name="Wren", description=line())
        op("set_facts", facts={f"fact{number}": self.text() for number in range(10 * scale)}, time=time.time())
        op("set_state", **chen, affinity=50)

        shape = {"type": "object", "properties": {"item": {"type": "string", "enum": ITEMS}}}
        tools = [{"name": f"tool{n}", "description": self.text(), "parameters": shape} for n in range(6 * scale)]
        op("register_tools", **chen, tools=tools)
        op("set_enum", **chen, tool="tool0", parameter="item", values=[f"ware {n}" for n in range(20 * scale)])

        op("set_body", **chen, acts=["walk_to", "jump"])
        things = [{"id": f"crate{number}", "position": spot()} for number in range(100 * scale)]
        op("report", things=things, positions={who: spot() for who in ("player", "chen", *self.crowd)})
        op("world_event", text=self.text(), at="chen")
        op("observe", **chen)
        op("act_result", call=op("act", **chen, name="jump")["call"])

        for name in ("greet", "bark", "suggest", "get_state"):
            op(name, **chen)
        op("say", **chen, text=line())
        op("prepare", **chen, draft=line())
        op("address", npcs=group, text=line())
        op("converse", npcs=self.crowd[-len(group) :])
        op("start_flow", **chen, flow="order0")
        op("activities")
        for name in ("get_flow", "stop_flow", "end", "remove_body"):
            op(name, **chen)
        op("subscribe", pattern="game.*")
        op("publish", name="game.bell.rang", data={"by": few})
        op("unsubscribe", pattern="game.*")

        op("witness", npcs=few, text=line())
        op("recall", **chen, query=line())
        op("forget", **chen, memory=op("remember", **chen, text=line())["memory"])
        op("memories", **chen, limit=50 * scale)
        op("profile")
        op("save", slot="slot0")
        op("copy_slot", slot="slot0", to="copy")
        op("delete_slot", slot="copy")
        op("new_game")
        op("load", slot="slot0")
        self.client.request("recall", **chen, query="Reads the index again.")

    def time_commands(self):
        game, scripted = ["--game", self.game], ["--engine", "scripted"]
        slot = ["--saves", self.saves, "--slot", "slot1"]
        commands = {
            "--help": [],
            "init": [self.folder / "new"],
            "check": [self.game],
            "flow": ["order0", *game],
            "skill": ["haggle", "offer=5", *game],
            "model list": [],
            "doctor": [*game, *scripted],
            "chat": ["chen", *game, *scripted],
            "test": [self.folder / "steps.yaml", *game, *scripted],
            "replay": ["--npc", "tobin", *slot, *game, *scripted],
            "memory list": slot,
            "memory search": ["plum tart", "--npc", "chen", *slot],
            "memory add": ["The mill burned down.", "--npc", "chen", *slot],
            "memory forget": ["1", *slot],
            "memory export": slot,
            "import": [self.folder / "card.json", *game],
        }
        assert set(COMMANDS) <= {name.split()[0] for name in commands} | NOT_TIMED | {"serve"}
        lines = "\n".join(self.text() for _ in range(5 * self.scale))
        for name, arguments in commands.items():
            command = [sys.executable, "-m", "sidecar", *name.split(), *arguments]
            ran = self.timed(f"townsfolk {name}", subprocess.run, command, input=lines, text=True, capture_output=True)
            if ran.returncode:
                print(f"`{name}` failed at scale {self.scale}: {ran.stdout[-500:]}{ran.stderr[-500:]}")


@click.command()
@click.option("--rounds", default=5, help="Each op's figure is the median of so many. A command is run once.")
@click.option("--commands/--no-commands", default=True)
def main(rounds, commands):
    medians = []
    for scale in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            game = Game(Path(folder), scale)
            game.time_ops(rounds)
            if commands:
                game.time_commands()
            medians.append({name: statistics.median(times) for name, times in game.times.items()})
    usual, large = medians
    print(f"{'ms':24} {'usual':>9} {'ten times':>9}")
    for name in sorted(large, key=lambda name: (name.startswith("townsfolk"), -large[name])):
        print(f"{name:24} {usual[name]:9.1f} {large[name]:9.1f}")


if __name__ == "__main__":
    main()
