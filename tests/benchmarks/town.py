"""The player's first text in a quiet town and in one where 20 NPCs chatter, among 1,000 personas, over the wire.

python -m tests.benchmarks.town [--lines N] [--small MODEL]

Each line is said four times from one save: whole and typed, in each town.
"""

import argparse
import collections
import contextlib
import itertools
import random
import shutil
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import yaml

from bridge_protocol.errors import TownsfolkError
from bridge_protocol.launch import Sidecar
from sidecar.bench.player import Player, bench_lines
from sidecar.inference import catalog
from sidecar.paths import SAMPLE_GAME

PERSONAS, BARKERS, PAIRS = 1000, 12, 4
NPCS = ["chen", "mabel", "tobin"]
TYPED_CHARACTERS = 12  # the rest of a typed line is drafted at once, which only saves the benchmark's time
TRADES = ["baker", "cooper", "fisher", "guard", "miller", "priest", "shepherd", "tanner", "weaver"]
TRAITS = ["anxious", "boastful", "cheerful", "devout", "gloomy", "greedy", "nosy", "patient", "shy"]


def write_game(folder, small):
    game, chance = shutil.copytree(SAMPLE_GAME, folder / "game"), random.Random(0)
    for number in range(PERSONAS):
        trade = chance.choice(TRADES)
        persona = {
            "name": "".join(chance.choice("bdfglmnrst") + chance.choice("aeio") for _ in range(3)).title(),
            "title": f"a {trade}",
            "background": f"You have been a {trade} for {chance.randint(2, 40)} years, and live by the river.",
            "traits": chance.sample(TRAITS, 2),
        }
        (game / "personas" / f"folk{number}.yaml").write_text(yaml.safe_dump(persona))
    settings = yaml.safe_load((game / "game.yaml").read_bytes()) | {"routes": []}
    if small:
        settings |= {"models": {"small": small}, "routes": [{"model": "small", "tasks": ["bark", "chat"]}]}
    (game / "game.yaml").write_text(yaml.safe_dump(settings))
    return game


class Chatter:
    """Every one of the 20 always has a line under way or waiting. They are other NPCs each time, so none is cached."""

    def __init__(self, sidecar):
        self.endings = collections.Counter()
        self._clients = [sidecar.connect() for _ in range(BARKERS + PAIRS)]
        self._folk = (f"folk{number}" for number in itertools.cycle(range(PERSONAS)))

    @contextlib.contextmanager
    def going_on(self, end_open_turns):
        over = threading.Event()
        with ThreadPoolExecutor(len(self._clients)) as pool:
            groups = [list(itertools.islice(self._folk, size)) for size in [2] * PAIRS + [1] * BARKERS]
            talking = [pool.submit(self._talk, *each, over) for each in zip(self._clients, groups, strict=True)]
            try:
                yield
            finally:
                over.set()
                while not all(each.done() for each in talking):
                    end_open_turns()
            for each in talking:
                each.result()

    def _talk(self, client, group, over):
        while not over.is_set():
            asked = {"about": random.choice(bench_lines().sights), "distance": random.uniform(3, 30)}
            op, who = ("converse", {"npcs": group}) if len(group) > 1 else ("bark", {"npc": group[0]})
            try:
                for event in client.stream(op, **who, **asked):
                    if "source" in event:
                        self.endings[f"{op} ({event['source']})"] += 1
            except TownsfolkError as error:
                if error.code not in ("superseded", "expired"):
                    raise
                self.endings[str(error.code)] += 1


def first_text(player, npc, line, typed, seed):
    if typed:
        player.type_out(npc, line, already=len(line) - TYPED_CHARACTERS)
    began = time.perf_counter()
    for event in player.client.stream("say", npc=npc, text=line, seed=seed):
        if event["type"] == "text":
            return time.perf_counter() - began
    raise AssertionError("the NPC said nothing")


def measure(sidecar, options):
    player, chatter, client = Player(sidecar), Chatter(sidecar), sidecar.client
    for npc in NPCS:
        player.meet(npc, prepare=False)
    client.request("save", slot="before")
    times = collections.defaultdict(list)

    def go_back():
        client.request("load", slot="before")

    for number, line in enumerate(bench_lines().lines[: options.lines]):
        npc = NPCS[number * len(NPCS) // options.lines]
        for typed, noisy in itertools.product((False, True), (True, False) if number % 2 else (False, True)):
            go_back()
            client.request("prepare", npc=npc)
            player.rest()
            with chatter.going_on(go_back) if noisy else contextlib.nullcontext():
                # The first spell is long enough to fill the cache, so that all later chatter has to evict something.
                spell = options.spell if times[False, True] else 3 * options.spell
                time.sleep(spell + 0.13 * number if noisy else 0.5)
                times[typed, noisy].append(1000 * first_text(player, npc, line, typed, number))
    for typed, label in ((False, "arriving whole"), (True, "typed")):
        quiet, noisy = times[typed, False], times[typed, True]
        ratio = median(noisy) / median(quiet)
        print(f"line {label}: {median(quiet):.1f} ms when quiet, {median(noisy):.1f} ms in chatter: {ratio:.2f}x")
        print("  each:", *(f"{one:.0f}/{other:.0f}" for one, other in zip(quiet, noisy, strict=True)))
    print("chatter:", ", ".join(f"{count} {ending}" for ending, count in sorted(chatter.endings.items())))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=catalog.ENGLISH_DEFAULT)
    parser.add_argument("--small", default="", help="a model to route the chatter to")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--lines", type=int, default=9)
    parser.add_argument("--spell", type=float, default=3, help="seconds of chatter before the player's line")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        game = write_game(Path(folder), options.small)
        launch = {"model": options.model, "threads": options.threads, "private": True}
        with Sidecar(game=game, saves=Path(folder, "saves"), **launch) as sidecar:
            sidecar.client.wait_until_ready()
            measure(sidecar, options)


if __name__ == "__main__":
    main()
