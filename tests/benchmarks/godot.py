"""Plays the Godot demo by itself, to measure it, to check its export, and to take its picture.

python -m tests.benchmarks.godot scenes|calls|addon|frames|export|screenshot [--help]
"""

import contextlib
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import click
import numpy as np
import psutil

from sidecar import paths
from tests.plugins.godot.project import ROOT, Project

HEADLESS = ("--headless", "--max-fps", "60")
WINDOWED = ("--rendering-driver", "opengl3", "--audio-driver", "Dummy", "--max-fps", "60")
NO_NETWORK = ("unshare", "--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$@"', "sh")


@contextlib.contextmanager
def touring_project(tour, script="godot_tour.gd"):
    with tempfile.TemporaryDirectory() as scratch:
        project = Project(Path(scratch), paths.SAMPLE_GAME)
        project.environment |= {"TOUR": tour, "TOWNSFOLK_MODELS": str(paths.models_folder())}
        for file in (*Path(__file__).parent.glob("godot_*.gd"), ROOT / "tests/plugins/godot/visitor.gd"):
            shutil.copy(file, project.folder)
        project.append("autoload", "Tour", f'"*res://{script}"')
        project.append("application", "run/flush_stdout_on_print", "true")
        yield project


def play(project, windowed, *serve_options, headless=HEADLESS):
    project.run("--headless", "--import")
    screen = ("xvfb-run", "-a", "-s", "-screen 0 1280x720x24") if windowed and not os.environ.get("DISPLAY") else ()
    options = [f"--townsfolk-{option}" for option in serve_options]
    output = project.run(*(WINDOWED if windowed else headless), "--", *options, before=screen, timeout=400).stdout
    for line in output.splitlines():
        if not line.startswith("TOUR "):
            click.echo(line[:200])
    return findings(output)


def findings(output):
    return dict(json.loads(line[5:]) for line in output.splitlines() if line.startswith("TOUR "))


def describe(name, times):
    median, high = np.percentile(times, [50, 99])
    click.echo(f"{name}: {len(times)} frames, mean {np.mean(times):.3f} ms, median {median:.3f}, 99th {high:.3f}")
    return high


@click.group()
def main():
    pass


SCENES = {
    "tour": lambda found: found["pixels_from_the_inn"] < 80 and found["waited"] and not found["inside_a_prop"],
    "dessert": lambda found: (
        found["after_walnut"] is None
        and found["picked"] in ("lemon_tart", "plum_pudding")
        and found["state"] == "served"
    ),
    "rumour": lambda found: (
        not found["knew_before"] and "dragon" in found["answer"].lower() and "Tobin" in found["source"]
    ),
}


@main.command()
@click.argument("names", nargs=-1, type=click.Choice(SCENES))
@click.option("--pictures", type=Path, help="A folder for screenshots. Without it, nothing is drawn.")
@click.option("--engine", default="auto")
def scenes(names, pictures, engine):
    """The guide, the dessert order and the rumour, with the real model on one thread. Prints all that is said."""
    names = names or tuple(SCENES)
    with touring_project("scenes") as project:
        project.environment["TOUR_SCENES"] = ",".join(names)
        if pictures:
            pictures.mkdir(parents=True, exist_ok=True)
            project.environment["TOUR_PICTURE"] = str(pictures.absolute())
        found = play(project, bool(pictures), f"engine={engine}", "threads=1")
    for name in (name for name in names if name in found):
        click.echo("\n".join([f"\n{name}", *found[name].pop("transcript"), str(found[name])]))
    if failed := [name for name in names if not (name in found and SCENES[name](found[name]))]:
        raise click.ClickException(f"These did not go as they should: {', '.join(failed)}.")


@main.command()
@click.argument("sizes", nargs=-1, type=click.IntRange(10))
def calls(sizes):
    """Each call's wait and longest frame, with the scripted engine, in towns of 10, 100 and 1,000 characters."""
    towns = {}
    with touring_project("calls", "godot_calls.gd") as project:
        project.append("application", "run/low_processor_mode_sleep_usec", "200")
        for size in sizes or (10, 100, 1000):
            project.environment["TOUR_SIZE"] = str(size)
            towns[size] = play(project, False, "engine=scripted", headless=("--headless",))
            for state in ("standing", "walking"):
                describe(f"{size} {state}", towns[size][state])
    click.echo(f"{'ms: wait, longest frame':24}" + "".join(f"{size:18}" for size in towns))
    for name in next(iter(towns.values()))["calls"]:
        click.echo(f"{name:24}" + "".join("{:10.1f}{:8.1f}".format(*town["calls"][name]) for town in towns.values()))


@main.command()
def addon():
    """The addon's share of a frame while a reply streams into the dialogue box and the bubble."""
    with touring_project("addon_time") as project:
        describe("Streaming", play(project, False, "engine=scripted")["streaming"])


@main.command()
@click.option("--headless", is_flag=True, help="Draw nothing. Without a GPU, drawing competes for the processor.")
def frames(headless):
    """The demo's frame times with the real model idle and generating."""
    with touring_project("frame_times") as project:
        found = play(project, not headless)
    idle, busy = describe("Idle", found["idle"]), describe("Generating", found["busy"])
    describe("Of that, the game's own work", found["busy_work"])
    click.echo(f"The 99th percentile changes by {busy / idle - 1:+.1%}.")


@main.command()
@click.option("--out", type=Path, default=ROOT / "docs" / "images" / "demo.png")
@click.option("--engine", default="auto")
def screenshot(out, engine):
    """Talks with Chen, and saves what the window shows."""
    with touring_project("screenshot") as project:
        project.environment["TOUR_PICTURE"] = str(out.absolute())
        click.echo(play(project, True, f"engine={engine}"))


@main.command()
@click.option("--model", default="smollm2-1.7b")
@click.option("--keep-network", is_flag=True, help="For a machine that does not allow network namespaces.")
def export(model, keep_network):
    """Exports the demo, and plays it with no network and an empty PATH. Then kills it, and looks for leftovers."""
    with touring_project("conversation") as project:
        project.set("export_presets.cfg", "townsfolk/bundle_options", f'PackedStringArray("--model", "{model}")')
        built = project.folder.parent / "built" / "greyford.x86_64"
        exported = project.export(built, timeout=900)
        if exported.returncode:
            raise click.ClickException(exported.stdout)
        folder = built.parent.rename(built.parent.with_name("我的 游戏 Greyford"))
        (home := folder.with_name("玩家 home")).mkdir()
        bare = ("env", "-i", "PATH=/nowhere", f"HOME={home}", "TOUR=conversation")
        command = [*(() if keep_network else NO_NETWORK), *bare, folder / built.name, *HEADLESS]
        found = {}
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as game:
            for line in game.stdout:
                click.echo(line.rstrip())
                found |= findings(line)
                if "waiting" in found:
                    kill_and_watch(game)
                    break
        if not {"model", "waiting"} <= found.keys() or not found["loaded"]["ok"]:
            raise click.ClickException("The exported game did not talk, save and load.")


def kill_and_watch(game):
    children = psutil.Process(game.pid).children(recursive=True)
    killed_at = time.monotonic()
    game.kill()
    _, left = psutil.wait_procs(children, timeout=3)
    if left := [child for child in left if child.status() != psutil.STATUS_ZOMBIE]:
        raise click.ClickException(f"Left behind: {left}")
    click.echo(f"The game's children ({len(children)}) were gone {time.monotonic() - killed_at:.2f} s after the kill.")


if __name__ == "__main__":
    main()
