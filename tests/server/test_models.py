"""Level of detail, in this process: which model a turn gets, and what is kept loaded."""

import contextlib

import pytest
import yaml

from sidecar.content import Library
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.stage import Stage
from sidecar.dialogue.turn import Turn
from sidecar.inference import catalog
from sidecar.inference.language_model import LanguageModel
from sidecar.memory.store import Store
from sidecar.server import models
from sidecar.server.models import Models, Overrides, install_models, routed_options
from tests.inference.loops import in_a_loop
from tests.inference.remote.mock_server import Answer, MockServer

ROUTES = [
    {"model": "wise", "personas": ["mabel"], "tasks": ["say"]},
    {"model": "main", "tasks": ["say"]},
    {"model": "main", "within": 8},
    {"model": "far", "within": 25},
    {"model": "authored"},
]
SETTINGS = {"model": "large", "models": {"far": "small", "wise": "huge", "unused": "other"}, "routes": ROUTES}


class Running:
    def __init__(self, game, overrides, settings):
        self.game = game
        self.library = Library(self._written(settings), [])
        self.stage = Stage(self.library.snapshot, Store(game.parent / "saves", private=True), LanguageModel())
        self.models = Models(self.stage, game, overrides)
        self.models.apply()

    def _written(self, settings):
        (self.game / "game.yaml").write_text(yaml.safe_dump(settings))
        return self.game

    def edit(self, settings):
        self._written(settings)
        self.stage.cast.use(self.library.reload().snapshot)
        self.models.apply()

    async def turn(self, kind, npc="chen", **plan):
        return await Turn(self.stage, self.stage.cast.get(npc), Plan(kind, trace=True, **plan), lambda _: None).run()

    async def speaker(self, kind, npc="chen", **plan):
        return (await self.stage.mind_for(self.stage.cast.get(npc), Plan(kind, **plan)))[1].name

    async def states(self):
        await self.models.settled()
        return {each["name"]: each["state"] for each in self.models.status()["models"]}

    def close(self):
        self.stage.store.close()


@pytest.fixture
def start(game, embedder_folder):
    return lambda settings, **overrides: contextlib.closing(Running(game, Overrides(**overrides), settings))


@in_a_loop
async def test_the_first_route_that_fits_names_the_model(start, game):
    with (game / "personas" / "guard.yaml").open("w") as file:
        yaml.safe_dump({"name": "Guard", "barks": ["Move along."]}, file)
    with start(SETTINGS, engine="scripted") as town:
        barks = [await town.speaker("bark", distance=distance) for distance in (None, 8, 8.5, 25)]
        assert barks == ["large", "large", "small", "small"]
        assert [await town.speaker("say", npc, distance=99) for npc in ("chen", "mabel")] == ["large", "huge"]
        reply = await town.turn("bark", "guard", distance=26)
        assert (reply.text, reply.source, reply.reason.split(":")[0]) == ("Move along.", "fallback", "routed")


@in_a_loop
async def test_a_reload_and_a_release_cover_every_model(start):
    with start(SETTINGS, engine="scripted") as town:
        assert await town.states() == {"far": "ready", "wise": "ready"}
        main, dropped = town.stage.model.selection, town.stage.minds["wise"].model
        town.edit(SETTINGS | {"models": {"far": "large"}, "routes": ROUTES[1:]})
        assert await town.states() == {"far": "ready"}
        assert (town.stage.model.selection, town.stage.minds["far"], dropped.state) == (
            main,
            town.stage.main,
            "released",
        )
        town.edit(SETTINGS)
        for town.models.released, state in ((True, "released"), (False, "ready")):
            town.models.apply()
            assert await town.states() == {"far": state, "wise": state}


@in_a_loop
async def test_a_missing_model_hands_over_and_the_others_do_not_need_the_main_one(start, small_model):
    with start(SETTINGS | {"models": {"far": "nobody/nothing", "wise": small_model}}, threads=1) as town:
        assert await town.states() == {"far": "failed", "wise": "ready"}
        assert "townsfolk model add nobody/nothing" in town.models.status()["models"][0]["reason"]
        assert town.models.status()["state"] == "failed"
        assert (await town.turn("bark", distance=20)).reason.startswith("routed")
        assert await town.speaker("say", "mabel") == small_model


@in_a_loop
async def test_a_servers_refusal_costs_one_request_and_gets_a_fallback_line(start):
    async with MockServer() as server:
        with start({"engine": "openai", "openai": {"base_url": server.address}}) as town:
            assert (await town.turn("bark")).text == "Good day."
            server.answers = [Answer(status=400, body='{"message": "too long"}')]
            reply = await town.turn("bark", about="rain")
            assert (reply.source, len(server.requests)) == ("fallback", 2)
            assert reply.reason.endswith("answered 400: too long")


def test_every_routed_model_is_installed_in_the_languages_that_it_speaks(game, monkeypatch):
    monkeypatch.setattr(catalog, "add_model", str)
    monkeypatch.setattr(models, "add_embedder", lambda _: "embedder")
    named = {"far": "smollm2-360m", "wise": {"zh": "qwen3-0.6b"}, "unused": "other"}
    (game / "game.yaml").write_text(yaml.safe_dump({"models": named, "routes": ROUTES}))
    settings = Library(game, []).snapshot.settings
    assert [list(routed_options(game, settings, each, Overrides())) for each in ("en", "zh")] == [["far"], ["wise"]]
    assert install_models(game, settings, ["en"], Overrides()) == ["smollm2-1.7b", "smollm2-360m", "embedder"]
    assert install_models(game, settings, ["en"], Overrides(engine="openai")) == ["embedder"]
    assert install_models(game, settings, ["en"], Overrides(engine="scripted")) == []
