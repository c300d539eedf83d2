"""One real Linux bundle. tests/benchmarks/shipping.py plays both platforms' with a model, on a bare machine."""

import json
import platform
import subprocess
import sys

import pytest
from click.testing import CliRunner

from bridge_protocol.launch import Sidecar
from sidecar.cli import main

pytestmark = pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="it runs a Linux x86-64 bundle"
)

HOSTILE = {"PATH": "/nowhere", "PYTHONHOME": "/nowhere", "PYTHONPATH": "/nowhere", "TOWNSFOLK_MODELS": "/nowhere"}


@pytest.fixture(scope="module")
def shipped(tmp_path_factory, small_model):
    folder = tmp_path_factory.mktemp("bundle")
    result = CliRunner().invoke(main, ["bundle", "--out", str(folder / "built"), "--model", small_model])
    assert result.exit_code == 0, result.output
    return (folder / "built").rename(folder / "我的 游戏")


def test_it_talks_with_its_own_model_wherever_it_is(shipped, tmp_path):
    before = set(shipped.rglob("*"))
    manifest = json.loads((shipped / "bundle.json").read_bytes())
    command = [str(shipped / manifest["command"][0]), *manifest["command"][1:]]
    with Sidecar(command, HOSTILE, game=shipped / manifest["game"], saves=tmp_path, threads=1) as sidecar:
        assert sidecar.connection.pid == sidecar.process.pid
        assert sidecar.client.request("say", npc="chen", text="Good morning.", seed=1, timeout=60)["source"] == "model"
    assert set(shipped.rglob("*")) == before


def test_a_modder_imports_and_checks_with_the_launcher(shipped, tmp_path):
    def townsfolk(*arguments):
        return subprocess.run([shipped / "townsfolk", *arguments], cwd=tmp_path, capture_output=True, text=True)

    (tmp_path / "card.json").write_text(json.dumps({"name": "Ferryman", "description": "He rows."}))
    assert townsfolk("import", "card.json", "--game", "mods/ferry").returncode == 0
    assert "Mods, in load order: ferry" in townsfolk("check", shipped / "game", "--mods", "mods").stdout
    assert "No such command" in townsfolk("model", "add").stderr


def test_it_is_small_and_holds_no_link_and_no_readline(shipped):
    files = [path for path in shipped.rglob("*") if not path.is_relative_to(shipped / "models") and path.is_file()]
    assert sum(path.stat().st_size for path in files) < 250e6
    assert not [path for path in files if path.is_symlink() or ("readline" in path.name and ".so" in path.name)]
    assert "GPL" not in (shipped / "THIRD-PARTY-NOTICES.txt").read_text()


def test_every_package_has_a_licence_text(shipped):
    packages = [path.name.split("-")[0].replace("_", "-") for path in shipped.glob("runtime/packages/*.dist-info")]
    assert "ctranslate2" in packages
    for name in [*packages, "python", "openssl", "townsfolk"]:
        assert "=====" in (shipped / "licences" / f"{name.lower()}.txt").read_text(), name
