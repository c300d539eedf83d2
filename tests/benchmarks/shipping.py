"""Builds a real bundle and plays it as a player would: `python -m tests.benchmarks.shipping linux|windows FOLDER`.

The bundle is mounted read-only at a path with spaces and Chinese characters, with no network, nothing on PATH and
hostile PYTHON* variables. It needs bubblewrap, and for Windows a prefix made by build/get-wine, in WINEPREFIX.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import psutil

from sidecar.paths import SAMPLE_GAME

MOST_MEGABYTES = 250
EXIT_SECONDS = 3
INSTALLED = Path("/tmp/我的 游戏/Grey ford")
PLAYER = Path("/tmp/玩家 甲")
HOSTILE = {"PYTHONHOME": "/nowhere", "PYTHONPATH": "/nowhere", "PYTHONMALLOC": "none", "TOWNSFOLK_MODELS": "/nowhere"}
# No Python and no program of this machine is there: only the C and C++ libraries that every Linux has.
LINUX_LIBRARIES = ("ld-linux*", "libc.so*", "libm.so*", "libdl.so*", "libpthread.so*", "librt.so*", "libutil.so*")
LINUX_LIBRARIES += ("libstdc++.so*", "libgcc_s.so*")


def build(game, out, platform, model):
    started = time.perf_counter()
    options = ["--game", game, "--out", out, "--platform", platform, "--model", model]
    subprocess.run([sys.executable, "-m", "sidecar", "bundle", *options], check=True, stderr=subprocess.DEVNULL)
    print(f"Built in {time.perf_counter() - started:.1f} s")


def digests(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).digest() for path in files}


def check_build(folder, out, platform, model):
    game = shutil.copytree(SAMPLE_GAME, folder / "game", dirs_exist_ok=True)
    build(game, out, platform, model)
    before = digests(out)
    megabytes = sum((out / name).stat().st_size for name in before if not name.startswith("models/")) / 1e6
    print(f"Without models: {megabytes:.1f} MB")
    assert megabytes < MOST_MEGABYTES
    with (game / "personas" / "chen.yaml").open("a") as persona:
        persona.write("# patched\n")
    build(game, out, platform, model)
    changed = {name for name, _ in before.items() ^ digests(out).items()}
    print(f"A content-only rebuild changed {sorted(changed)}")
    assert changed == {"game/personas/chen.yaml"}


def players_machine(out, player, platform):
    """The start of a command that runs on it."""
    variables = {"PATH": "/nowhere", "HOME": PLAYER, "TMPDIR": PLAYER, **HOSTILE}
    mounts = ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    if platform == "linux":
        found = [path for name in LINUX_LIBRARIES for path in Path("/lib/x86_64-linux-gnu").glob(name)]
        for path in [*found, "/lib64/ld-linux-x86-64.so.2", "/sys"]:
            mounts += ["--ro-bind", path, path]
    else:
        prefix = os.environ["WINEPREFIX"]
        mounts = ["--ro-bind", "/", "/", *mounts, "--bind", prefix, "/tmp/prefix"]
        variables |= {"WINEPREFIX": "/tmp/prefix", "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
        variables |= {"WINEDLLOVERRIDES": "ucrtbase=n,b;wbemprox=d"}
    mounts += ["--ro-bind", out, INSTALLED, "--bind", player, PLAYER]
    mounts += ["--ro-bind", Path(__file__).with_name("shipped_game.py"), "/tmp/game.py"]
    settings = [part for pair in variables.items() for part in ("--setenv", *pair)]
    return ["bwrap", "--unshare-net", "--clearenv", "--chdir", PLAYER, *mounts, *settings]


def seen_by(platform, path):
    return str(path) if platform == "linux" else "Z:" + str(path).replace("/", "\\")


def wine():
    return next(path for path in Path("/usr/lib/wine").glob("wine*") if path.name in ("wine64", "wine"))


def play(out, platform, engine):
    python = [INSTALLED / "runtime/bin/townsfolk-sidecar"]
    if platform == "windows":
        python = [wine(), INSTALLED / "runtime/townsfolk-console.exe"]
    paths = [seen_by(platform, path) for path in ("/tmp/game.py", INSTALLED, PLAYER)]
    with tempfile.TemporaryDirectory() as player:
        command = [*players_machine(out, player, platform), *python, "-I", "-X", "utf8", *paths, engine]
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        with subprocess.Popen(command, stderr=subprocess.STDOUT, encoding="utf-8", **pipes) as machine:
            while not (line := machine.stdout.readline()).startswith("{"):
                assert line, "the game ended early"
                print(line, end="")
            report = json.loads(line)
            print(f"{engine}: {report['reason']}", *report["talk"], sep="\n  ")
            print(f"  It answered `hello` {report['start']:.2f} s after its launch")
            (game,) = psutil.Process(machine.pid).children()
            sidecar = sidecar_of(player)
            game.kill()
            killed = time.perf_counter()
            while sidecar.is_running() and sidecar.status() != psutil.STATUS_ZOMBIE:
                if time.perf_counter() - killed > EXIT_SECONDS:
                    sidecar.kill()
                    raise AssertionError("the sidecar outlived the game")
                time.sleep(0.01)
            print(f"  The sidecar exited {time.perf_counter() - killed:.2f} s after the game was killed mid-turn")


def sidecar_of(player):
    """Wine's processes are nobody's children, so it is known by the player's folder that it has mounted."""
    for process in psutil.process_iter(["cmdline"]):
        if "serve" in (process.info["cmdline"] or []) and player in Path(f"/proc/{process.pid}/mountinfo").read_text():
            return process
    raise AssertionError("no sidecar is running")


@click.command()
@click.argument("platform", type=click.Choice(["linux", "windows"]))
@click.argument("folder", type=click.Path(file_okay=False, resolve_path=True, path_type=Path))
@click.option("--model", default="smollm2-135m")
def main(platform, folder, model):
    out = folder / platform
    check_build(folder, out, platform, model)
    for engine in ("onnxruntime", "ctranslate2"):
        play(out, platform, engine)


if __name__ == "__main__":
    main()
