import pytest

from bridge_protocol.errors import TownsfolkError
from sidecar.bundle.interpreter import interpreter_files
from sidecar.bundle.layers import cached
from sidecar.bundle.recipe import recipe


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TOWNSFOLK_CACHE", str(tmp_path / "cache"))


def test_a_part_is_made_again_only_for_new_inputs_or_a_lost_file():
    runs = []

    def make(folder):
        runs.append(folder)
        (folder / "a").write_text("a")
        (folder / "b").write_text("b")

    first = cached("part", [1], make)
    assert (cached("part", [1], make), len(runs)) == (first, 1)
    assert (cached("part", [2], make) != first, len(runs)) == (True, 2)
    first["b"].unlink()
    assert (list(cached("part", [1], make)), len(runs)) == (["a", "b"], 3)


def test_a_mirror_that_has_no_python_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("TOWNSFOLK_CONDA_MIRROR", (tmp_path / "mirror").as_uri())
    with pytest.raises(TownsfolkError, match=r"Could not fetch Python .*/mirror"):
        interpreter_files(recipe().platforms["windows"])
