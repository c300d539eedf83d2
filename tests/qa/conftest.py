import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

from sidecar.cli import main
from sidecar.paths import SAMPLE_GAME
from sidecar.qa.game import Target
from sidecar.qa.reading import parse_scenario
from sidecar.qa.runner import Overrides, Runner


@pytest.fixture(scope="package")
def runner(embedder_folder):
    with Runner(Overrides()) as runner:
        yield runner


@pytest.fixture
def play(runner):
    """Runs a scenario on the sample game, on one scripted sidecar that the tests share."""

    def run(text, path=Path("case.yaml")):
        file = parse_scenario(textwrap.dedent(text).encode(), path)
        return runner.run(file, Target(SAMPLE_GAME, engine="scripted"))

    return run


@pytest.fixture
def townsfolk(embedder_folder):
    def run(*arguments, **options):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)

    return run
