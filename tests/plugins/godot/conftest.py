import os
import shutil
from pathlib import Path

import pytest

from sidecar import paths
from tests.plugins.godot.project import GODOT, Project

HERE = Path(__file__).parent


@pytest.fixture(scope="package")
def project(tmp_path_factory, embedder_folder):
    """The demo project with the suites in it, imported once."""
    if not GODOT:
        cause = "Godot 4.6 was not found: put `godot` on PATH, or set GODOT."
        pytest.fail(cause) if os.environ.get("CI") == "true" else pytest.skip(cause)
    folder = tmp_path_factory.mktemp("godot") / "我的 游戏"
    made = Project(folder, shutil.copytree(paths.SAMPLE_GAME, folder / "game"))
    shutil.copytree(HERE, made.folder / "tests", ignore=shutil.ignore_patterns("*.py", "__pycache__"))
    (made.folder / "tests" / ".gdignore").touch()
    made.append("townsfolk", "sidecar/autostart", "false")
    # The project makes an untyped declaration an error. This holds the addon to that, and lets the suites off.
    made.append("debug", "gdscript/warnings/directory_rules", '{"res://tests": 0}')
    made.import_output = made.run("--headless", "--import").stdout
    return made
