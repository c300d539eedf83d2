import queue
import shutil
import time

import pytest

from sidecar.content import Watcher


@pytest.fixture(params=["each folder", "recursive", "no watches left"])
def until(request, folders, monkeypatch):
    """Waits for a reload that passes a test."""
    if request.param == "recursive":
        monkeypatch.setattr("sidecar.content.watcher._RECURSIVE", True)
    elif request.param == "no watches left":

        def refuse(*_):
            raise OSError("OS file watch limit reached")

        monkeypatch.setattr("watchfiles._rust_notify.RustNotify", refuse)
        monkeypatch.setattr("sidecar.content.watcher._POLL_SECONDS", 0.02)
    folders.write("game/personas/chen.yaml", "name: Chen")
    reloads = queue.Queue()
    watcher = Watcher(folders.library(), reloads.put)
    watcher.start()
    time.sleep(0.1)

    def wait(test):
        while not test(reload := reloads.get(timeout=20)):
            pass
        return reload

    yield wait
    watcher.stop()


def test_saves_by_rename_keep_arriving(folders, until):
    for name in ("A", "B"):
        folders.write("game/personas/chen.tmp", f"name: {name}").replace(folders.game / "personas/chen.yaml")
        assert until(lambda reload: reload.changed).snapshot.personas["chen"].name == name
    folders.write("game/personas/chen.yaml", "name: C\ntrates: x")
    reload = until(lambda reload: any(problem.line == 2 for problem in reload.problems))
    assert reload.snapshot.personas["chen"].name == "B"


def test_folders_that_come_and_go(folders, until):
    for _ in range(2):
        folders.write("mods/v1.2/personas/deep/bo.yaml", "name: Bo")
        until(lambda reload: "bo" in reload.snapshot.personas)
        folders.write("mods/v1.2/personas/deep/bo.yaml", "name: Edited")
        assert until(lambda reload: reload.changed).snapshot.personas["bo"].name == "Edited"
        (folders.mods / "v1.2").rename(folders.mods / ".v1.2")
        assert until(lambda reload: "bo" not in reload.snapshot.personas).changed == ("bo",)
        shutil.rmtree(folders.mods)
