"""Does the real model use a fact that it was told 50 turns and one reload earlier?

The fact and the small talk are played as choices with authored replies, so that only the question needs the model.
"""

import random
import re
import shutil
import tempfile
from pathlib import Path

import click
import yaml

from bridge_protocol.launch import Sidecar
from sidecar.paths import SAMPLE_GAME
from tests.benchmarks.recall_sets import DATA

NPCS = ("chen", "mabel", "tobin")
TURNS_BETWEEN = 50


def write_game(folder, cases, filler):
    lines = [*filler, *((fact, "Is that so.") for fact, _, _ in cases)]
    game = shutil.copytree(SAMPLE_GAME, folder / "game")
    for npc in NPCS:
        path = game / "personas" / f"{npc}.yaml"
        persona = yaml.load(path.read_bytes(), yaml.CSafeLoader)
        persona["choices"] = [{"id": str(at), "text": text, "reply": reply} for at, (text, reply) in enumerate(lines)]
        path.write_text(yaml.safe_dump(persona), "utf-8")
    return game


def tell(client, number, fillers):
    client.request("new_game")
    between = random.Random(number).sample([*range(fillers)] * 2, TURNS_BETWEEN)
    for turn, choice in enumerate([fillers + number, *between]):
        client.request("set_facts", time=turn * 600)
        client.request("say", npc=NPCS[number % len(NPCS)], choice=str(choice))
    client.request("save", slot=str(number))


def ask(client, number, fact, question, pattern, seed):
    client.request("load", slot=str(number))
    reply = client.request(
        "say", npc=NPCS[number % len(NPCS)], text=question, seed=seed + number, timeout=600, trace=True
    )
    prompted = fact in reply["trace"]["prompt"]
    named = re.search(rf"\b(?:{pattern})", reply["text"], re.IGNORECASE) is not None
    verdict = ("ok  " if named else "MISS") + ("" if prompted else " (not in the prompt)")
    print(f"{number:2} {verdict} {question} -> {reply['text']}", flush=True)
    return prompted, named


@click.command()
@click.option(
    "--engine", default="auto", help="With `scripted`, only the share that reaches the prompt means anything."
)
@click.option("--seed", default=0)
@click.argument("numbers", type=int, nargs=-1)
def main(engine, seed, numbers):
    """Runs the cases with these NUMBERS, or all. Read the replies too: a pattern cannot tell whose fact it became."""
    data = yaml.safe_load((DATA / "told_facts.yaml").read_bytes())
    numbers = numbers or range(len(data["cases"]))
    with tempfile.TemporaryDirectory() as folder:
        options = {"game": write_game(Path(folder), **data), "saves": Path(folder, "saves"), "private": True}
        with Sidecar(engine="scripted", **options) as sidecar:
            for number in numbers:
                tell(sidecar.client, number, len(data["filler"]))
        with Sidecar(engine=engine, **options) as sidecar:
            sidecar.client.wait_until_ready()
            results = [ask(sidecar.client, number, *data["cases"][number], seed) for number in numbers]
    prompted, named = map(sum, zip(*results, strict=True))
    print(f"Of {len(results)} facts, {prompted} reached the prompt and {named} were in the reply.")


if __name__ == "__main__":
    main()
