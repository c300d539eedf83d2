import stat
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from bridge_protocol.errors import TownsfolkError


def test_it_listens_on_loopback_alone_with_a_private_token_and_a_log(launch, small_model):
    sidecar = launch(engine="auto", model=small_model)
    assert sidecar.client.request("status")["state"] == "loading", "hello was answered before the model was ready"
    sidecar.client.request("say", npc="chen", text="Good day. Are you busy?")
    process = psutil.Process(sidecar.connection.pid)
    ends = [end for each in process.net_connections("inet") for end in (each.laddr, each.raddr) if end]
    assert {end.ip for end in ends} == {"127.0.0.1"}
    assert "ready" in Path(sidecar.client.request("status")["log"]).read_text("utf-8")
    if sys.platform != "win32":
        assert stat.S_IMODE(sidecar.connection_file.stat().st_mode) == 0o600
        assert process.nice() >= 10


def test_shutdown_finishes_a_save_and_removes_the_connection_file(launch):
    sidecar = launch()
    saving = sidecar.client.send("save", slot="last")
    sidecar.client.request("shutdown")
    assert Path(sidecar.client.result(saving)["path"]).is_file()
    assert sidecar.process.wait(30) == 0
    assert not sidecar.connection_file.exists()


def test_it_exits_when_its_parent_is_killed_and_not_yet_reaped(launch):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as parent:
        sidecar = launch(parent_pid=parent.pid)
        parent.kill()
        assert sidecar.process.wait(30) == 0
        assert not sidecar.connection_file.exists()


def test_a_second_sidecar_on_the_same_saves_is_refused(launch):
    first = launch()
    with pytest.raises(TownsfolkError, match=r"Another sidecar.*--saves.*saves_locked"):
        launch()
    assert first.client.request("save", slot="still mine")["snapshot"]


def test_a_broken_game_file_stops_the_launch_with_its_line(launch, game):
    (game / "game.yaml").write_text("title: Greyford\nlanguage: [en\n")
    with pytest.raises(TownsfolkError, match=r"game\.yaml:\d"):
        launch()


def test_sending_to_a_sidecar_that_has_died_never_blocks(launch):
    sidecar = launch()
    sidecar.process.kill()
    sidecar.process.wait()
    for _ in range(5000):
        sidecar.client.post("status")
    with pytest.raises(TownsfolkError, match="exited"):
        sidecar.client.request("status")
