"""Turns in this process, on the scripted engine."""

import asyncio
import contextlib

from sidecar.content import Library
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.stage import Stage
from sidecar.dialogue.turn import Turn
from sidecar.inference.language_model import LanguageModel
from sidecar.inference.options import ModelOptions
from sidecar.memory.store import Store


class Table:
    """A game under way, driven by plain calls."""

    def __init__(self, game, runner, embedder):
        self.library, self.run, self.events = Library(game, []), runner.run, []
        self.stage = self.run(self._open(game, embedder))

    async def _open(self, game, embedder):
        stage = Stage(self.library.snapshot, Store(game.parent / "saves", private=True), LanguageModel())
        stage.store.vectors.use(embedder.embed, embedder.id)
        stage.embedder_settled.set()
        stage.model.load(ModelOptions("none", "scripted"))
        self.engine = (await stage.model.ready()).engine
        return stage

    def turn(self, line="", npc="chen", kind="say", **plan):
        self.events.clear()
        return Turn(
            self.stage, self.stage.cast.get(npc), Plan(kind, line, trace=True, **plan), self.events.append
        ).run()

    def say(self, *args, **plan):
        return self.run(self.turn(*args, **plan))

    def prompt(self, *args, **plan):
        return self.say(*args, **plan).trace["prompt"]

    def edit(self, file, old, new):
        text = file.read_text("utf-8")
        assert old in text
        file.write_text(text.replace(old, new), "utf-8")
        self.stage.cast.use(self.library.reload().snapshot)

    def history(self, npc="chen"):
        return [(turn.player, turn.text, turn.interrupted) for turn in self.stage.store.log.recent_turns(npc, 100)]


@contextlib.contextmanager
def open_table(game, embedder):
    with asyncio.Runner() as runner:
        table = Table(game, runner, embedder)
        with contextlib.closing(table.stage.store):
            yield table
