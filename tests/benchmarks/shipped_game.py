"""Stands in for a game: `shipping` runs it with a bundle's own Python, so that it is a process of that platform.

It starts the sidecar as a plugin does, talks, saves, loads, runs a skill and edits a mod.
Then it reports and waits to be killed.
"""

import json
import sys
import time
from pathlib import Path

from bridge_protocol.errors import TownsfolkError
from bridge_protocol.launch import Sidecar

bundle, player, engine = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
manifest = json.loads((bundle / "bundle.json").read_bytes())
program, *arguments = manifest["command"]
personas = player / "mods" / "渡口" / "personas"
personas.mkdir(parents=True)


def start():
    folders = {"game": bundle / manifest["game"], "saves": player / "saves", "mods": player / "mods"}
    return Sidecar([str(bundle / program), *arguments], engine=engine, threads=1, **folders)


def say(client, text):
    reply = client.request("say", npc="chen", text=text, seed=1, timeout=120)
    assert reply["source"] == "model", reply
    return f"{text} -> {reply['text']}"


def remembered(client):
    return [memory["text"] for memory in client.request("memories", npc="chen")["memories"]]


with start() as first:
    talk = [say(first.client, "Good morning. What are you working on?"), say(first.client, "My dog is called Biscuit.")]
    status = first.client.request("status")
    assert (status["engine"], bool(status["embedder"])) == (engine, True), status
    first.client.request("remember", npc="chen", text="玩家救了铁匠的女儿。")
    saved = remembered(first.client)
    snapshot = first.client.request("save", slot="存档 1")["snapshot"]
    first.client.request("remember", npc="chen", text="This happened after the save.")
assert first.process.returncode == 0, first.process.returncode

launched = time.perf_counter()
second = start()
start_seconds = time.perf_counter() - launched
assert second.connection.pid == second.process.pid, "the process started is not the sidecar itself"
second.client.request("load", slot="存档 1", snapshot=snapshot)
assert remembered(second.client) == saved
assert "女儿" in second.client.request("recall", npc="chen", query="女儿")["memories"][0]["text"]
talk.append(say(second.client, "What is my dog called?"))
second.client.request("save", slot="存档 1")
assert [(slot["slot"], slot["previous"]) for slot in second.client.request("slots")["slots"]] == [("存档 1", snapshot)]
try:
    start()
except TownsfolkError as error:
    assert "saves_locked" in error.message, error.message
else:
    raise AssertionError("two sidecars share one saves folder")

second.client.request("set_facts", facts={"repair_price": 5})
second.client.request("subscribe", pattern="world.facts.changed")
second.client.request("publish", name="game.clock.new_day")
assert second.client.next_push("event", 30)["data"] == {"repair_price": None}, "the sample skill did not run"

(personas / "船夫.yaml").write_text("name: 老周\n", "utf-8")
deadline = time.monotonic() + 10
while "船夫" not in [npc["id"] for npc in second.client.request("npcs")["npcs"]]:
    assert time.monotonic() < deadline, "a new mod was not picked up"
    time.sleep(0.1)

second.client.post("say", npc="chen", text="Tell me the whole history of the town.")
print(json.dumps({"talk": talk, "reason": status["reason"], "start": start_seconds}), flush=True)
time.sleep(600)
