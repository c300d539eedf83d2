import pytest
from click.testing import CliRunner

from sidecar import paths
from sidecar.bundle import assembly
from sidecar.cli import main


@pytest.fixture
def models(tmp_path, monkeypatch):
    """A models folder in which every model is a few bytes."""
    folder = tmp_path / "installed"
    monkeypatch.setenv("TOWNSFOLK_MODELS", str(folder))
    chat = ["smollm2-1.7b", "smollm2-360m", "smollm2-135m", "qwen3-1.7b", "qwen3-0.6b"]
    embedders = ["embedder-minilm", "embedder-minilm-multilingual"]
    for file in [*(f"{name}/model.bin" for name in chat), *(f"{name}/embedder.json" for name in embedders)]:
        (folder / file).parent.mkdir(parents=True)
        (folder / file).write_text(file)
    assert paths.models_folder() == folder
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "我的 bundle"


@pytest.fixture
def bundle(game, out, models, monkeypatch):
    """Runs the command with a runtime of one file. test_runtime.py builds the real one."""
    monkeypatch.setattr(assembly, "interpreter_files", lambda platform: {f"runtime/{platform.sidecar}": b"python"})
    monkeypatch.setattr(assembly, "library_files", lambda platform, cuda: {})
    monkeypatch.setattr(assembly, "own_files", dict)

    def run(*options, status=0):
        arguments = ["bundle", "--game", game, "--out", out, "--platform", "linux", *options]
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run
