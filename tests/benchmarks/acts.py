"""How often a line calls the right act, over the wire: python -m tests.benchmarks.acts [FILE...] [--engine auto]"""

import argparse
import contextlib
import shutil
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from bridge_protocol.launch import Sidecar
from sidecar import paths

DATA = Path(__file__).parent / "data"
ACTS = ["move", "walk_to", "follow", "rotate", "jump", "say", "interact"]
SPEAKERS = {"en": "tobin", "zh": "lin"}
# id, kind, position, English name, Chinese name, interactions
THINGS = [
    ("forge", "place", [60, 40], "forge", "铁匠铺", []),
    ("inn", "place", [-50, 20], "the Drowned Bell", "沉钟客栈", []),
    ("well", "object", [7, 0], "well", "水井", []),
    ("door", "door", [2, 2], "wooden door", "木门", ["open", "close"]),
    ("lever", "object", [0, 3], "lever", "拉杆", ["pull"]),
    ("lamp", "object", [-2, 1], "oil lamp", "油灯", ["light"]),
    ("cat", "animal", [4, 4], "cat", "花猫", []),
]


def set_scene(client, language):
    things = [
        {"id": key, "kind": kind, "position": at, "name": names[language == "zh"], "interactions": interactions}
        for key, kind, at, *names, interactions in THINGS
    ]
    client.request("set_body", npc=SPEAKERS[language], acts=ACTS, greets=False, voice=2)
    client.request("report", things=things, positions={SPEAKERS[language]: [0, 0], "player": [1, 0], "mabel": [6, 6]})


def answer(client, npc, line):
    """The act that the line called, as the labels write it, and the reply."""
    called = "none"
    for event in client.stream("say", npc=npc, text=line):
        if event["type"] == "tool_call":
            called = " ".join(map(str, [event["name"], *event["arguments"].values()]))
            client.request("tool_result", call=event["call"])
    return called, event["text"]


@contextlib.contextmanager
def without_flows(engine):
    """A client of the sample game, less the flows that would take over some of the orders."""
    with tempfile.TemporaryDirectory() as folder:
        game = shutil.copytree(paths.SAMPLE_GAME, Path(folder, "game"), ignore=shutil.ignore_patterns("flows"))
        with Sidecar(game=game, saves=Path(folder, "saves"), engine=engine, threads=1) as sidecar:
            yield sidecar.client


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(DATA.glob("acts_*.yaml")))
    parser.add_argument("--engine", default="scripted", help="with a real one, every reply is printed")
    options = parser.parse_args()
    with without_flows(options.engine) as client:
        for file in options.files:
            for language, labelled in yaml.safe_load(file.read_bytes()).items():
                right, total = Counter(), Counter()
                for label, line in ((label, line) for label, lines in labelled.items() for line in lines):
                    client.request("new_game")
                    set_scene(client, language)
                    called, reply = answer(client, SPEAKERS[language], line)
                    total[label == "none"] += 1
                    right[label == "none"] += called == label
                    if called != label or options.engine != "scripted":
                        print(f"  {line} | wanted {label}, got {called} | {reply}")
                print(
                    f"{file.name} {language}: orders {right[False]}/{total[False]}, others {right[True]}/{total[True]}"
                )


if __name__ == "__main__":
    main()
