"""Checks a game of 1,000 personas and reloads one of them. Run as `python -m tests.benchmarks.content [COUNT]`."""

import queue
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sidecar.content import Library, Watcher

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


def time_check(game, count):
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "sidecar", "check", game], capture_output=True, text=True, check=True)
    assert f"Personas: {count}, lore: 0, errors: 0, warnings: 0" in done.stdout, done.stdout
    return time.perf_counter() - start


def time_reloads(game):
    """From each save to the callback, and the share of a core that the watcher takes in between."""
    reloads = queue.Queue()
    watcher = Watcher(Library(game), reloads.put)
    watcher.start()
    time.sleep(1)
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


def report(what, seconds, target):
    middle, worst = statistics.median(seconds) * 1000, max(seconds) * 1000
    print(f"{what}: median {middle:.0f} ms, worst {worst:.0f} ms of {len(seconds)} (target {target * 1000:.0f} ms)")
    return max(seconds) < target


def main(count=1000):
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder)
        for number in range(count):
            write_persona(game, number)
        met = report(f"check of {count} personas", [time_check(game, count) for _ in range(5)], CHECK_SECONDS)
        seconds, idle = time_reloads(game)
        met &= report("save to reload", seconds, RELOAD_SECONDS)
        print(f"idle watcher: {idle:.2%} of a core")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
