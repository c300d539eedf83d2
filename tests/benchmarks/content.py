"""Checks, starts, imports into and reloads a large game. Run as `python -m tests.benchmarks.content [COUNT]`."""

import json
import queue
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bridge_protocol.launch import Sidecar
from sidecar.content import Library, Watcher
from sidecar.paths import SAMPLE_GAME

CHECK_SECONDS = 2.0
RELOAD_SECONDS = 0.2
PERSONA = """\
name: {en: Villager NUMBER, zh: 村民NUMBER}
title: {en: blacksmith, zh: 铁匠}
background: >
  Has worked forge NUMBER for thirty years, as her mother did before her. A repair costs 8 gold and takes a day.
  She lost two fingers in the flood year and does not care to be asked about it.
traits: [practical, gruff but kind, proud of her work]
speech_style: Short sentences, no small talk.
knowledge_scope: [weapons, ore, the town's history]
taboo_topics: [the war in the north]
rules: [Never give credit.]
actions: [idle, hammer, nod]
emotions: [neutral, pleased, angry]
greetings:
  - {en: "Back again, {player}?", zh: "又来了，{player}？"}
fallback_lines:
  - {en: Hm. Say that again., zh: 嗯？再说一遍。}
sees: [weather]
state: {affinity: 30, trust: 0.3, mood: neutral, goal: Finish order NUMBER.}
generation: {temperature: 0.7, max_tokens: 60}
secrets:
  - text: Shaft NUMBER holds star iron.
    when: facts.shaft_NUMBER_cleared and affinity >= 60
tools:
  - name: repair_weapon
    description: Repair a weapon that the player hands over.
    parameters:
      type: object
      properties: {item: {type: string, enum: [sword, dagger]}, count: {type: integer, minimum: 1, maximum: 5}}
      required: [item]
"""


def write_persona(game, number, edit=""):
    path = game / "personas" / f"district_{number % 20}" / f"villager_{number}.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(PERSONA.replace("NUMBER", f"{number}{edit}"), encoding="utf-8")


def time_command(*arguments, expected):
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "sidecar", *arguments], capture_output=True, text=True, check=True)
    assert expected in done.stdout, done.stdout
    return time.perf_counter() - start


def time_start(game):
    start = time.perf_counter()
    with Sidecar(game=game, saves=game / ".saves", engine="scripted"):
        return time.perf_counter() - start


def write_card(path, entries):
    text = "The bell of ward {0} was cast in the flood year. It rings for births, fires and the first frost. "
    book = [{"keys": [f"ward {n}", f"bell{n}"], "content": text.format(n) * 3} for n in range(entries)]
    path.write_text(json.dumps({"name": "Nettle", "description": text * 40, "character_book": {"entries": book}}))


def time_reloads(game):
    """From each save to the callback, and the share of a core that the watcher takes in between."""
    reloads = queue.Queue()
    watcher = Watcher(Library(game), reloads.put)
    watcher.start()
    time.sleep(2)
    seconds = []
    for number in range(20):
        start = time.perf_counter()
        write_persona(game, number, "b")
        assert reloads.get(timeout=10).changed == (f"villager_{number}",)
        seconds.append(time.perf_counter() - start)
        time.sleep(0.1)
    start = time.process_time()
    time.sleep(3)
    idle = (time.process_time() - start) / 3
    watcher.stop()
    return seconds, idle


def report(what, seconds, target=None):
    middle, worst = statistics.median(seconds) * 1000, max(seconds) * 1000
    aim = f" (target {target * 1000:.0f} ms)" if target else ""
    print(f"{what}: median {middle:.0f} ms, worst {worst:.0f} ms of {len(seconds)}{aim}")
    return not target or max(seconds) < target


def main(count=1000):
    """The targets are for 1,000 personas, and grow with the count."""
    runs, scale = range(3 if count <= 1000 else 1), max(1, count / 1000)
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder)
        for number in range(count):
            write_persona(game, number)
        (game / "flows").mkdir()
        tour = re.sub(r" *(action|emotion): .*\n", "", (SAMPLE_GAME / "flows/tour.yaml").read_text("utf-8"))
        for number in range(count // 20):
            (game / f"flows/tour_{number}.yaml").write_text(tour.replace("tobin", f"villager_{number}"), "utf-8")
        checks = [time_command("check", game, expected=f"Personas: {count}, lore: 0, flows") for _ in runs]
        met = report(f"check of {count} personas and {count // 20} flows", checks, CHECK_SECONDS * scale)
        report("launch to hello", [time_start(game) for _ in runs])
        write_card(card := game / "card.json", count // 10)
        imports = [time_command("import", card, "--game", game, "--force", expected="nettle") for _ in runs]
        report(f"import of a card with {count // 10} entries", imports)
        seconds, idle = time_reloads(game)
        met &= report("save to reload", seconds, RELOAD_SECONDS * scale)
        print(f"idle watcher: {idle:.2%} of a core")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
