import shutil
from types import SimpleNamespace

import pytest

from sidecar import paths
from sidecar.inference.embedder import Embedder
from sidecar.world.bodies import acts, bodies, sights
from tests.dialogue.stages import open_table
from tests.world.bodies.scenes import ACTS, THINGS, Scene


@pytest.fixture(scope="session")
def shared_table(tmp_path_factory, embedder_folder):
    game = shutil.copytree(paths.SAMPLE_GAME, tmp_path_factory.mktemp("bodies") / "game")
    shutil.rmtree(game / "flows")  # they would take over some of the orders
    with open_table(game, Embedder(embedder_folder)) as table:
        yield table


@pytest.fixture
def scene(shared_table):
    """Tobin at the origin with every act, the player beside him, and `THINGS`."""
    stage = shared_table.stage
    scene = Scene(shared_table)
    scene.set_body(acts=ACTS)
    scene.report(things=THINGS, positions={"tobin": [0, 0], "player": [1, 0]})
    scene.met.clear()
    yield scene
    scene.do(scene.town.halt)
    scene.do(scene.town.close)
    scene.do(stage.store.saves.new_game)
    stage.planners.clear()
    stage.toolbox.providers.clear()
    stage.toolbox.register(None, [])


@pytest.fixture
def clock(monkeypatch):
    """The seconds that bodies see, which a test may add to."""
    clock = SimpleNamespace(now=1000.0)
    for module in (acts, bodies, sights):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock
