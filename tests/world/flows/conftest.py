import shutil

import pytest

from sidecar import paths
from sidecar.inference.embedder import Embedder
from tests.dialogue.stages import open_table
from tests.world.flows.plays import Play


@pytest.fixture(scope="session")
def flow_table(tmp_path_factory, embedder_folder):
    game = shutil.copytree(paths.SAMPLE_GAME, tmp_path_factory.mktemp("flows") / "game")
    with open_table(game, Embedder(embedder_folder)) as table:
        yield table


@pytest.fixture
def play(flow_table):
    play, stage = Play(flow_table), flow_table.stage
    yield play
    play.do(play.town.halt)
    if "test" in stage.cast.content.flows:
        play.write(None)
    play.do(play.town.close)
    play.do(stage.store.saves.new_game)
    stage.planners.clear()
    stage.toolbox.providers.clear()
    stage.toolbox.register(None, [])
    stage.authored_only, stage.cast.chosen_language = False, ""
