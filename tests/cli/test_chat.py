import json
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from bridge_protocol.launch import DEFAULT_COMMAND
from sidecar.cli import main
from sidecar.qa.chat.conversation import Options, conversation
from sidecar.qa.chat.terminal import Terminal
from sidecar.qa.game import Target


@pytest.fixture
def chat(tmp_path, embedder_folder):
    def run(lines, *arguments):
        options = ["--engine", "scripted", "--saves", tmp_path / "saves", *arguments]
        return CliRunner().invoke(main, ["chat", *map(str, options)], input=lines, catch_exceptions=False)

    return run


def test_each_piped_line_gets_one_line_of_utf8(tmp_path):
    lines = [
        "\ufeffWell?",
        "",
        "你好 [red]\x1b[2J\u2028x",
        "/help",
        "/sav",
        "x" * 2001,
        "//why",
        "/load none",
        "Still here?",
    ]
    run = subprocess.run(
        [*DEFAULT_COMMAND, "chat", "--engine", "scripted"],
        input="\r\n".join(lines).encode(),
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    out = run.stdout.decode().splitlines()
    assert len(out) == len(lines)
    assert out[:2] == ["Chen heard: Well?", ""]
    assert "你好 [red]" in out[2]
    assert b"\x1b" not in run.stdout
    assert [line.startswith("Error: ") for line in out[3:]] == [False, True, True, False, True, False]
    assert "/why" in out[6]
    assert run.returncode == 1


def test_commands_tools_and_a_recording_that_passes(chat, tmp_path):
    first = chat(
        "/remember The stranger's horse is called Juniper.\n/save\n/affinity 90\n/load\n/affinity", "--slot", "old"
    )
    assert first.stdout.splitlines()[-1].startswith("Affinity 45")  # though a new slot is saved after each line
    lines = [
        '/facts weather="light rain" gold=3',
        "/tool fail no coin",
        '/repair_weapon {"item": "sword"}',
        "/save",
        "/affinity 90",
        "/load",
        "What is my horse called?",
        "/why",
        "/memories horse",
        "/npc tobin",
        "/choose inn",
        "/quit",
        "Never read.",
    ]
    result = chat("\n".join(lines), "--slot", "old", "--json", "--record", tmp_path / "talk.yaml")
    out = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.exit_code, len(out)) == (0, len(lines) - 1)
    assert out[2]["tool_calls"] == [{"name": "repair_weapon", "arguments": {"item": "sword"}}]
    assert "no coin" in out[2]["text"]
    assert out[6]["affinity"]["score"] == 45
    assert "light rain" in out[7]["text"]
    assert "Juniper" in out[7]["text"].partition("Memories:")[2]
    assert "Juniper" in out[8]["text"]
    assert (out[10]["npc"], out[10]["source"]) == ("tobin", "script")

    recording = tmp_path / "talk.yaml"
    recording.write_text(recording.read_text() + "  - {say: What is my horse called, expect: {recalled: Juniper}}")
    played = CliRunner().invoke(main, ["test", str(recording), "--engine", "scripted"])
    assert played.exit_code == 0, played.output
    assert chat("", "--record", recording).exit_code == 2


def test_a_slot_that_fails_to_load_is_left_alone(chat, tmp_path):
    slot = tmp_path / "saves" / "broken.sqlite"
    slot.parent.mkdir()
    slot.write_bytes(b"not a save")
    result = chat("Hello", "--slot", "broken")
    assert (result.exit_code, result.stdout, slot.read_bytes()) == (1, "", b"not a save")
    assert "save_damaged" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal that another process can send and be caught")
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_a_slot_is_saved_however_chat_ends(chat, tmp_path, ending):
    saves = tmp_path / "saves"
    if ending == "SIGTERM":
        chat("", "--slot", "mine")  # a slot that was there already is written only on leaving
    command = [*DEFAULT_COMMAND, "chat", "--engine", "scripted", "--saves", saves, "--slot", "mine"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"My horse is called Juniper.\n")
        process.stdout.readline()
        process.send_signal(getattr(signal, ending))
        process.wait()
    assert "Juniper" in CliRunner().invoke(main, ["memory", "list", "--saves", str(saves), "--slot", "mine"]).output


def test_a_mistyped_npc_is_refused_before_any_download():
    result = CliRunner().invoke(main, ["chat", "chne", "--model", "no-such-model"])
    assert (result.exit_code, "did you mean `chen`?" in result.output) == (1, True)


def test_at_a_terminal(game, tmp_path, capsys, embedder_folder):
    options = Options("lin", tmp_path, True, None, None, None, None)
    with (
        create_pipe_input() as keys,
        create_app_session(keys, DummyOutput()),
        conversation(Target(game, engine="scripted"), options) as chat,
    ):
        assert chat.game.client.request("status")["language"] == "zh"
        (game / "personas" / "lin.yaml").write_text("name: Lin\ntrates: []")
        chat.game.client.pushes.append(chat.game.client.next_push("content_error", 30))
        drafts = []
        chat.prepare = drafts.append
        keys.send_text("茶x\x7f吗\r/why\r/npc tobin\r/flow tour\r/1\r\x04")
        Terminal(chat).talk()
    assert drafts[:4] == ["茶", "茶x", "茶", "茶吗"]
    shown = capsys.readouterr().out
    assert "林婆婆: " in shown
    assert "Prompt (" in shown
    assert "/2 Honeycomb" in shown
    assert "Tobin: Here we are: the forge." in shown
    assert "did you mean `traits`?" in shown


def test_the_town_with_no_game_around_it(chat, tmp_path):
    lines = {
        "options": "Show me around.",
        "walk": "/1",
        "waiting": "/acts wait",
        "set_off": "The inn, please.",
        "stuck": "/acts fail",
        "rumour": "I saw wolves at the old mill.",
        "private": "/private My gold is under the chapel.",
        "chat": "/converse mabel",
        "group": "/group mabel：Mabel, is it raining?",
        "start": "/flow tour",
        "timeout": "/timeout",
        "publish": "/publish town.bell.rung times=2",
        "event": "/event A cart overturns.",
    }
    result = chat("\n".join(lines.values()), "tobin", "--json", "--record", tmp_path / "talk.yaml")
    assert result.exit_code == 0, result.output
    out = dict(zip(lines, map(json.loads, result.stdout.splitlines()), strict=True))
    assert out["options"]["flow"]["options"][0]["choice"] == "place=forge"
    assert out["walk"]["acts"] == [{"npc": "tobin", "name": "walk_to", "arguments": {"target": "forge"}}]
    assert "Here we are" in out["walk"]["lines"][0]["text"]
    assert "lines" not in out["set_off"]
    assert out["stuck"]["lines"][0]["flow"]["state"] == "stuck"
    assert "wolves" in str(out["chat"]["passed"])
    assert "chapel" not in str(out["chat"])
    assert [line["npc"] for line in out["group"]["lines"]] == ["mabel"]
    assert out["timeout"]["lines"][0]["flow"]["ended"]
    assert out["publish"]["events"] == [{"name": "town.bell.rung", "data": {"times": 2}, "npc": "tobin"}]
    assert out["event"]["text"] == "Noticed by tobin."
    played = CliRunner().invoke(main, ["test", str(tmp_path / "talk.yaml"), "--engine", "scripted"])
    assert played.exit_code == 0, played.output
