import json
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from sidecar.cli import main
from sidecar.paths import SAMPLE_GAME

GUIDE = Path(__file__).parents[2] / "docs/modding.md"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TOWNSFOLK_HOME", str(tmp_path / "home"))
    return lambda *arguments, **options: CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


def test_the_modding_guide_works_word_for_word(run):
    blocks = re.findall(r"(?:`([^`\n]+)`:\n\n)?```(\w+)\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)
    assert len(blocks) > 15
    for file, kind, body in blocks:
        if kind == "sh":
            for line in body.splitlines():
                arguments = shlex.split(line)[1:]
                if arguments[0] == "chat":
                    result = run(*arguments, "--engine", "scripted", input="What does a crossing cost?\n")
                else:
                    result = run(*arguments)
                assert result.exit_code == (": error: " in result.output), result.output
        elif kind == "text":
            assert all(line in result.output for line in body.splitlines()), result.output
        else:
            if "DIGEST" in body:
                body = body.replace("DIGEST", re.search("[0-9a-f]{64}", result.output)[0])
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(body, encoding="utf-8")


def test_the_sample_game_is_clean(run):
    result = run("check", str(SAMPLE_GAME), "--strict")
    assert result.exit_code == 0, result.output


def test_check_goes_on_past_a_broken_game_yaml(run):
    run("init", "g")
    Path("g/game.yaml").write_text("title: x\nlangauge: en")
    Path("g/personas/long.yaml").write_text("name: A\nbackground: " + "Many words. " * 500)
    result = run("check", "g", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"], report["errors"]) == (1, False, 2)
    assert report["problems"][0] == {
        "file": str(Path("g/game.yaml").resolve()),
        "line": 2,
        "cause": "unknown field `langauge`",
        "suggestion": "did you mean `language`?",
        "severity": "error",
    }


def test_a_warning_fails_only_when_strict(run):
    run("init", "g")
    assert [run("check", "g", "--mods", "absent", *more).exit_code for more in ([], ["--strict"])] == [0, 1]


def test_init_overwrites_nothing(run):
    Path("g").mkdir()
    Path("g/game.yaml").write_text("title: Mine")
    assert run("init", "g").exit_code == 1
    assert run("init", "g", "--schemas-only").exit_code == 0
    assert Path("g/game.yaml").read_text() == "title: Mine"
    assert sorted(path.name for path in Path("g").iterdir()) == [".vscode", "game.yaml", "schemas"]
