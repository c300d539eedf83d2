"""A skill in its own process, however it behaves."""

import asyncio
import json
import logging
import subprocess
import sys
import textwrap
import time

import psutil
import pytest
from click.testing import CliRunner

from bridge_protocol.errors import TownsfolkError
from sidecar.cli import main
from sidecar.content import Library
from sidecar.world.checking import all_problems
from sidecar.world.skills import process
from sidecar.world.skills.trial import run_once

HEAD = "import os, sys\nfrom sidecar.skill import Skill\nclass It(Skill):\n  def execute(self, context):\n"


def game_with(folder, body, manifest="timeout: 20", head=HEAD, files=None):
    written = {"skill.yaml": manifest, "skill.py": head + textwrap.indent(body, "    "), **(files or {})}
    for name, text in written.items():
        (path := folder / "skills/it" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    (folder / "game.yaml").write_text("title: Test")
    return Library(folder)


def run(library, **slots):
    return run_once(library, "it", None, slots, {}, {}, None)


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("x = 1\nreturn x / 0", r"skill.py:6: .*ZeroDivisionError"),
        ("exit(3)", r"skill.py:5: .*called exit\(\)"),
        ("input()", "EOFError"),
        ("os._exit(7)", "ended with the status 7"),
        ("import ctypes\nctypes.memset(0, 0, 1)", "skill.py:6: "),
        ("return 'x' * 10_000_000", "more than 256 KB"),
        ("return {1, 2}", "what JSON can hold"),
        ("return float('nan')", "what JSON can hold"),
        ("return 2 ** 70", "64 bits"),
        ("return eval('[' * 50 + ']' * 50)", "16 deep"),
        ("context.set_fact('a', {'b': 1})", r"an effect is refused: .*facts"),
        ("context.publish('done')", "not an event's name"),
    ],
)
def test_a_fault_names_its_cause(tmp_path, body, told):
    with pytest.raises(TownsfolkError, match=told):
        run(game_with(tmp_path, body))


def test_a_hang_that_holds_the_interpreter_is_stopped_at_its_line(tmp_path):
    with pytest.raises(TownsfolkError, match=r"skill.py:5: .*longer than 0\.1 s"):
        run(game_with(tmp_path / "游戏 é", "return 10 ** 10 ** context.slots['n']", "timeout: 0.1"), n=9)


def test_a_skill_that_eats_memory_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "MAX_MEMORY_BYTES", 50 << 20)
    with pytest.raises(TownsfolkError, match="50 MB of memory"):
        run(game_with(tmp_path, "import time\nheld = b'x' * (60 << 20)\ntime.sleep(60)"))


def test_prints_go_to_the_log_and_the_servers_key_is_withheld(tmp_path, caplog, monkeypatch):
    caplog.set_level(logging.INFO)
    monkeypatch.setenv("TOWNSFOLK_OPENAI_KEY", "made-up")
    body = "print('你好')\nos.write(1, b'raw\\n' * 100_000)\nreturn os.environ.get('TOWNSFOLK_OPENAI_KEY', 'none')"
    assert run(game_with(tmp_path, body)).result == "none"
    assert "it: 你好" in caplog.text
    assert 1 < caplog.text.count("raw") < 300


def test_the_bytes_that_were_read_run_whatever_is_on_disk_now(tmp_path):
    files = {"helper.py": "WORD = 'old'", "deep/er.py": "WORD = 'old'", "table.txt": "old", ".hidden.py": ""}
    body = (
        "import helper, deep.er\nreturn [helper.WORD, deep.er.WORD, self.files['table.txt'].decode(), len(self.files)]"
    )
    library = game_with(tmp_path, body, files=files)
    game_with(tmp_path, "return 'new'", files={name: text.replace("old", "new") for name, text in files.items()})
    assert run(library).result == ["old", "old", "old", 5]


def test_slots_are_checked_and_get_their_defaults(tmp_path):
    manifest = "parameters: {properties: {a: {type: integer}, b: {type: integer, default: 2}, c: {type: string}}}"
    library = game_with(
        tmp_path, "return context.slots\n", manifest, HEAD.replace("  def", "  required_slots = ['a']\n  def")
    )
    assert run(library, a=1, c=None, extra="x").result == {"a": 1, "b": 2, "extra": "x"}
    for slots, told in (({}, "`a` is required"), ({"a": "one"}, "`a` must be of type integer")):
        with pytest.raises(TownsfolkError, match=told):
            run(library, **slots)


@pytest.mark.parametrize(
    ("head", "manifest", "told"),
    [
        ("import helper\n" + HEAD, "timeout: 1", "helper.py:2: error: the skill `it` failed: ModuleNotFoundError"),
        ("def execute(context):\n", "timeout: 1", "must have one class that extends"),
        (HEAD, "timeout: 1\nevents: [a.b.c]", "skill.yaml:2: warning: the skill lists `events`"),
    ],
)
def test_check_loads_each_skill(tmp_path, head, manifest, told):
    (problem,) = all_problems(game_with(tmp_path, "pass", manifest, head, {"helper.py": "\nimport no_such_module"}))
    assert told in str(problem)


def wait_for(holds):
    deadline = time.monotonic() + 30
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.01)
    return holds()


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_busy_skill_ends_when_its_parent_is_killed(tmp_path):
    note = tmp_path / "pid"
    game_with(tmp_path, f"open({str(note)!r}, 'w').write(str(os.getpid()))\nwhile True: pass", "timeout: 60")
    with subprocess.Popen([sys.executable, "-m", "sidecar", "skill", "it", "--game", tmp_path]) as parent:
        assert wait_for(lambda: note.exists() and note.read_text())
        parent.kill()
    assert wait_for(lambda: has_ended(int(note.read_text())))


def test_a_cancelled_run_takes_its_process_with_it(tmp_path):
    content = game_with(tmp_path, "pass", head="import time\ntime.sleep(60)\n" + HEAD).snapshot

    async def cancel():
        before = set(psutil.Process().children())
        starting = asyncio.create_task(process.SkillProcess.start(content.skills["it"], content.settings))
        await asyncio.sleep(0)
        (child,) = set(psutil.Process().children()) - before
        starting.cancel()
        return child.pid

    pid = asyncio.run(cancel())
    assert wait_for(lambda: has_ended(pid))


@pytest.mark.parametrize(
    ("arguments", "ok", "said"),
    [(["offer=20"], True, "8 gold it is."), (["offer=2", "--state", "chen=1"], False, "Not for 2. Make it 7 gold.")],
)
def test_the_sample_skill_from_the_command_line(arguments, ok, said):
    report = json.loads(CliRunner().invoke(main, ["skill", "haggle", *arguments]).stdout)
    assert (report["ok"], report["lines"][0]["text"]["en"]) == (ok, said)
