import textwrap
from pathlib import Path

import pytest

from sidecar.content import Library


class Folders:
    """A game and a mods folder under one root."""

    def __init__(self, root):
        self.root, self.game, self.mods = root, root / "game", root / "mods"
        self.write("game/game.yaml", "title: Test")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())
        return path

    def library(self):
        return Library(self.game, [self.mods])

    def load(self):
        return self.library().snapshot

    def persona(self, content, name="chen.yaml"):
        self.write(f"game/personas/{name}", content)
        snapshot = self.load()
        assert snapshot.problems == ()
        return snapshot.personas[Path(name).stem]

    def problem(self):
        (only,) = self.load().problems
        return only


@pytest.fixture
def folders(tmp_path):
    return Folders(tmp_path.resolve())
