"""Plays the Godot demo by itself, to measure it, to check its export, and to take its picture.

python -m tests.benchmarks.godot addon|frames|export|screenshot [--help]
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
def touring_project(tour):
    with tempfile.TemporaryDirectory() as scratch:
        project = Project(Path(scratch), paths.SAMPLE_GAME)
        project.environment |= {"TOUR": tour, "TOWNSFOLK_MODELS": str(paths.models_folder())}
        shutil.copy(Path(__file__).with_name("godot_tour.gd"), project.folder)
        project.append("autoload", "Tour", '"*res://godot_tour.gd"')
        project.append("application", "run/flush_stdout_on_print", "true")
        yield project


def play(project, windowed, *serve_options):
    project.run("--headless", "--import")
    screen = ("xvfb-run", "-a", "-s", "-screen 0 1280x720x24") if windowed and not os.environ.get("DISPLAY") else ()
    options = [f"--townsfolk-{option}" for option in serve_options]
    output = project.run(*(WINDOWED if windowed else HEADLESS), "--", *options, before=screen, timeout=400).stdout
    for line in output.splitlines():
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
    click.echo(f"The 99th percentile changes by {busy / idle - 1:+.1%}.")


@main.command()
@click.option("--out", type=Path, default=ROOT / "docs" / "images" / "demo.png")
@click.option("--engine", default="auto")
def screenshot(out, engine):
    """Talks with Chen, and saves what the window shows."""
    with touring_project("screenshot") as project:
        project.environment["TOUR_PICTURE"] = str(out.absolute())
        play(project, True, f"engine={engine}")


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
