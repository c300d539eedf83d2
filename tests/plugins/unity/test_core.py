"""The engine-free core, on Mono, against real sidecars. The checks themselves are in driver/."""

import json
import re
import shlex
import shutil
import sys
import time

import psutil
import pytest

from tests.plugins.unity import toolchain

CONVERSATIONS = toolchain.HERE.parent / "conversations.json"
PUBLIC_SUITE = toolchain.REPOSITORY.parent / "shared/data/msgpack/msgpack-test-suite.json"


@pytest.fixture
def drive(built, game, tmp_path, embedder_folder, monkeypatch):
    (temporary := tmp_path / "temporary 临时").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    defaults = {"command": toolchain.SIDECAR, "game": game, "saves": tmp_path / "my saves 存档"}

    def run(check, **given):
        output = toolchain.drive([*toolchain.MONO, built / "Townsfolk.Tests.exe"], check, **defaults | given)
        assert check == "Lifetime.Crash" or not list(temporary.iterdir())
        return output

    return run


@pytest.mark.parametrize(
    "check",
    [
        "Codec.BadInput",
        "Codec.Values",
        "Codec.Queueing",
        "Fuzz.Limits",
        "Display.Text",
        "Display.Typing",
        "Display.TakingTurns",
        "Talk.TypedCalls",
        "Talk.Tools",
        "Talk.OneConversation",
        "Bodies.Reporting",
        "Bodies.Embodied",
        "Lifetime.Killed",
        "Lifetime.Hung",
        "Lifetime.GivingUp",
        "Lifetime.CannotStart",
        "Lifetime.Quitting",
        "Lifetime.TwentyCycles",
        "Lifetime.WindowsQuoting",
    ],
)
def test_check(drive, check):
    drive(check)


@pytest.mark.parametrize("check", ["Town.Living", "Town.Restarted"])
def test_with_the_town_samples_flow(drive, game, check):
    shutil.copy(toolchain.TOWN_FLOW, game / "flows")
    drive(check)


def test_byte_vectors(drive):
    drive("Codec.Vectors", vectors=toolchain.REPOSITORY / "bridge_protocol/vectors.json")


@pytest.mark.skipif(not PUBLIC_SUITE.exists(), reason="the public msgpack suite is not in ../shared/data")
def test_public_msgpack_suite(drive):
    cases = [case for group in json.loads(PUBLIC_SUITE.read_text("utf-8")).values() for case in group]
    counts = re.findall(r"\d+", drive("Codec.PublicSuite", suite=PUBLIC_SUITE))
    assert sum(map(int, counts)) == sum(len(case["msgpack"]) for case in cases)


def test_shared_conversations(drive):
    names = [each["name"] for each in json.loads(CONVERSATIONS.read_text("utf-8"))["conversations"]]
    assert drive("Talk.SharedConversations", conversations=CONVERSATIONS).splitlines() == names


def test_an_idle_poll_allocates_nothing(drive):
    assert json.loads(drive("Cost.Idle"))["bytes"] == 0


def test_a_child_gets_its_arguments_and_none_of_the_games_files(drive):
    arguments = ["a b", "", "茶 🍵", "$HOME; *", 'say "hi\\"']
    script = "import json, os, sys; print(json.dumps([sys.argv[1:], os.listdir('/proc/self/fd')])); sys.exit(7)"
    seen, files = json.loads(drive("Lifetime.Arguments", command=[sys.executable, "-c", script, *arguments]))
    assert seen == arguments
    assert len(files) == 4  # the standard three, and the listing's own


def test_a_bundle_starts_and_leaves_with_a_game_that_crashes(drive, game, tmp_path):
    (bundle := tmp_path / "My Game 游戏" / "townsfolk").mkdir(parents=True)
    game.rename(bundle / "game")
    (bundle / "python").write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
    (bundle / "python").chmod(0o755)
    manifest = {"command": ["python", *toolchain.SIDECAR[1:]], "game": "game"}
    (bundle / "bundle.json").write_text(json.dumps(manifest))

    pid = int(drive("Lifetime.Crash", bundle=bundle, mods=tmp_path / "mods"))

    assert (tmp_path / "mods").is_dir()
    deadline = time.monotonic() + 30
    while is_running(pid):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
