"""Each suite runs once in headless Godot, against real sidecars, and each of its tests is reported here."""

import functools
import json
import re
import shutil
from pathlib import Path

import pytest

from sidecar import paths
from tests.plugins.godot import fuzz
from tests.plugins.godot.project import ROOT

MSGPACK_SUITE = ROOT.parent / "shared" / "data" / "msgpack" / "msgpack-test-suite.json"
CASES = [
    (suite.stem, name)
    for suite in sorted(Path(__file__).with_name("suites").glob("*.gd"))
    for name in re.findall(r"(?m)^func (test_\w+)", suite.read_text("utf-8"))
]


@pytest.fixture(scope="module")
def run_suite(project, tmp_path_factory):
    @functools.cache
    def run(suite):
        scratch = tmp_path_factory.mktemp(suite)
        if suite == "codec":
            (scratch / "fuzz.json").write_text(json.dumps(fuzz.cases()))
        project.environment |= {
            "TEST_SCRATCH": str(scratch),
            "TEST_GAME": str(shutil.copytree(paths.SAMPLE_GAME, scratch / "村庄 game")),
            "TEST_VECTORS": str(ROOT / "bridge_protocol" / "vectors.json"),
            "TEST_CONVERSATIONS": str(ROOT / "tests" / "plugins" / "conversations.json"),
            "TEST_MSGPACK_SUITE": str(MSGPACK_SUITE) if MSGPACK_SUITE.exists() else "",
        }
        mode = ["--editor"] if suite == "editor" else []
        output = project.run("--headless", *mode, "--script", f"res://tests/suites/{suite}.gd").stdout
        return dict(map(json.loads, re.findall(r"(?m)^RESULT (.*)", output))), output

    return run


@pytest.mark.parametrize(("suite", "name"), CASES)
def test_gdscript(run_suite, suite, name):
    if name == "test_the_msgpack_test_suite" and not MSGPACK_SUITE.exists():
        pytest.skip(f"The msgpack test suite is not at {MSGPACK_SUITE}.")
    results, output = run_suite(suite)
    assert results.get(name) == [], results.get(name, output)


@pytest.mark.parametrize("suite", ["service", "interface", "supervision", "town"])
def test_nothing_goes_wrong_at_exit(run_suite, suite):
    _, output = run_suite(suite)
    assert not re.search("ERROR|WARNING", output.rpartition("RESULT ")[2]), output
