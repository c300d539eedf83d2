"""The sidecar's memory before NPCs talk, after they have, and once they have been idle; and whether a reply changes."""

import shutil
import tempfile
import time
from pathlib import Path

import click
import psutil

from bridge_protocol.launch import Sidecar
from sidecar.paths import SAMPLE_GAME

QUESTION = {"npc": "chen", "text": "Do you remember what my horse is called?", "temperature": 0, "trace": True}


def measure(sidecar, game, npcs, memories):
    send, process = sidecar.client.request, psutil.Process(sidecar.process.pid)

    def report(moment):
        while process.cpu_percent(0.5) > 10:
            pass
        print(f"{process.memory_info().rss / 1e6:6.0f} MB  {moment}")

    sidecar.client.wait_until_ready()
    crowd = [send("spawn", npc=f"extra{number}", persona="tobin")["npc"]["id"] for number in range(npcs)]
    for number in range(memories):
        send("witness", npcs=crowd, text=f"Cart {number} came late.")
    send("remember", npc="chen", text="My horse is called Biscuit.", speaker="player")
    send("save", slot="before")
    expected = send("say", **QUESTION)
    send("load", slot="before")
    report("after one turn")
    for npc in (*crowd, "chen"):
        send("recall", npc=npc, query="Which cart came late?")
    for npc in ("mabel", "tobin", "chen"):
        send("prepare", npc=npc)
    report(f"after {npcs:,} NPCs have searched {memories:,} memories each, and three have prepared a prompt")
    with (game / "game.yaml").open("a", encoding="utf-8") as settings:
        settings.write("\nperformance: {idle_seconds: 1}\n")
    time.sleep(17)  # the next sweep was set for 15 s
    report("idle")
    reply = send("say", **QUESTION)
    assert (reply["text"], reply["trace"]["prompt"]) == (expected["text"], expected["trace"]["prompt"]), reply
    print(f"The same prompt and reply: {reply['text']}")


@click.command()
@click.option("--npcs", default=300)
@click.option("--memories", default=200)
@click.option("--engine", default="scripted")
@click.option("--model")
def main(npcs, memories, engine, model):
    with tempfile.TemporaryDirectory() as folder:
        game, saves = shutil.copytree(SAMPLE_GAME, Path(folder, "game")), Path(folder, "saves")
        with Sidecar(game=game, saves=saves, private=True, engine=engine, model=model, threads=1) as sidecar:
            measure(sidecar, game, npcs, memories)


if __name__ == "__main__":
    main()
