import json

from click.testing import CliRunner

from sidecar.bench import player
from sidecar.cli import main
from tests import random_models


def run(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


def test_doctor_says_what_it_chose_and_why(small_model, tmp_path):
    result = run("doctor", "--model", small_model, "--engine", "ctranslate2", "--json", "--out", tmp_path / "report")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["engine"], report["problem"]) == (0, "ctranslate2", None)
    assert "passed a trial generation" in report["reason"]
    assert json.loads((tmp_path / "report").read_bytes()) == report


def test_doctor_fails_on_a_missing_model_and_names_the_fix():
    result = run("doctor", "--model", "nobody/nothing")
    assert result.exit_code == 1
    assert "townsfolk model add nobody/nothing" in result.stdout


def test_bench_reports_a_verdict(small_model, monkeypatch):
    monkeypatch.setattr(player, "CHARACTERS_PER_SECOND", 400)
    report = json.loads(run("bench", "--model", small_model, "--turns", 1, "--json").stdout)
    assert 0 < report["first_text_ms"] <= report["first_sentence_ms"]
    assert report["bark_tokens_per_second"] > 0
    assert report["verdict"]


def test_model_add_converts_a_folder_and_the_games_embedder(game, tmp_path, monkeypatch):
    monkeypatch.setenv("TOWNSFOLK_MODELS", str(tmp_path / "models"))
    source = random_models.write_llama(tmp_path / "我的 model", hidden=64, inner=96, layers=1, heads=4, vocabulary=320)
    random_models.write_embedder(game / "embedder", hidden=48, layers=1, vocabulary=320)
    (game / "game.yaml").write_text("embedder: embedder")
    assert run("model", "add", source, "--game", game).stdout.count("Ready") == 2
    listed = json.loads(run("model", "list", "--json").stdout)
    (added,) = [model["name"] for model in listed if model["installed"]]
    assert {model["licence"] for model in listed if model["name"] != added} == {"Apache-2.0"}
    assert run("doctor", "--game", game, "--model", added).exit_code == 0
