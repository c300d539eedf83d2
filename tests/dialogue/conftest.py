import pytest

from sidecar.inference.embedder import Embedder
from tests.dialogue.stages import open_table


@pytest.fixture(scope="session")
def embedder(embedder_folder):
    return Embedder(embedder_folder)


@pytest.fixture
def table(game, embedder):
    with open_table(game, embedder) as opened:
        yield opened
