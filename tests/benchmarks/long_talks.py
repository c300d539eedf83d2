"""Holds a fifty-turn conversation with sample NPCs and prints it, to be read as a player would.

python -m tests.benchmarks.long_talks [NPC...] [--seed N] [--threads N]
"""

import tempfile
from pathlib import Path

import click
import yaml

from bridge_protocol.launch import Sidecar

TALKS = yaml.safe_load((Path(__file__).parent / "data/long_talks.yaml").read_bytes())


@click.command()
@click.argument("npcs", nargs=-1, type=click.Choice(list(TALKS)))
@click.option("--seed", default=1)
@click.option("--threads", default=0)
def main(npcs, seed, threads):
    with tempfile.TemporaryDirectory() as saves, Sidecar(saves=saves, threads=threads) as sidecar:
        client = sidecar.client
        client.wait_until_ready()
        for npc in npcs or TALKS:
            client.request("new_game")
            client.request("set_player", name="Ada")
            print(f"\n== {npc}")
            for number, line in enumerate(TALKS[npc]):
                for event in client.stream(
                    "say", npc=npc, text=line, seed=100 * seed + number, timeout=300, trace=True
                ):
                    if event["type"] == "tool_call":
                        client.request("tool_result", call=event["call"])
                notes = [event["trace"]["screened"], *event["trace"]["faults"], event.get("reason")]
                print(f"> {line}\n{event['text']}  {list(filter(None, notes)) or ''}", flush=True)


if __name__ == "__main__":
    main()
