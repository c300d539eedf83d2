import contextlib
import os
import shutil

import pytest

from bridge_protocol.launch import Sidecar
from sidecar import paths

SMALL_MODEL = "smollm2-135m"


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """Tests share the user's downloaded models and nothing else."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOWNSFOLK_MODELS", str(paths.models_folder()))
        patch.setenv("TOWNSFOLK_HOME", str(tmp_path_factory.mktemp("home")))
        # Sidecars started by the tests run this checkout, even where an older copy is installed.
        patch.setenv("PYTHONPATH", str(paths.CONFIGS.parent), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session")
def embedder_folder():
    from sidecar.inference.embedder import add_embedder, default_embedder

    return add_embedder(default_embedder(["en"]))


@pytest.fixture(scope="session")
def small_model(embedder_folder):
    """The name of the real 135M model, downloaded and converted on first use."""
    from sidecar.inference.catalog import add_model

    add_model(SMALL_MODEL)
    return SMALL_MODEL


@pytest.fixture
def game(tmp_path):
    """A copy of the sample game that the test may edit."""
    return shutil.copytree(paths.SAMPLE_GAME, tmp_path / "game")


@pytest.fixture
def launch(game, tmp_path, embedder_folder):
    """Starts real sidecars on `game`, with the scripted engine unless told otherwise."""
    with contextlib.ExitStack() as running:

        def start(**options):
            defaults = {"game": game, "saves": tmp_path / "saves", "engine": "scripted"}
            return running.enter_context(Sidecar(**defaults | options))

        yield start


@pytest.fixture
def client(launch):
    return launch().client
