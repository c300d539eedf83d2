"""Which models run: game.yaml, overridden by the command line, overridden by what the player picks."""

import asyncio
import logging
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bridge_protocol.errors import TownsfolkError
from sidecar.content.routes import AUTHORED, MAIN
from sidecar.content.schema import Settings, Text
from sidecar.content.text import translation
from sidecar.dialogue.stage import Mind, Stage
from sidecar.inference import catalog
from sidecar.inference.embedder import Embedder, add_embedder, default_embedder, find_embedder
from sidecar.inference.language_model import LanguageModel
from sidecar.inference.options import ModelOptions, ServerOptions

log = logging.getLogger(__name__)

SERVER_VARIABLE = "TOWNSFOLK_OPENAI_URL"


@dataclass(frozen=True)
class Overrides:
    model: str | None = None
    engine: str | None = None
    threads: int | None = None
    device: str | None = None
    memory_mb: int | None = None
    max_tokens_per_second: float | None = None


def model_options(game: Path, settings: Settings, language: str, overrides: Overrides) -> ModelOptions:
    performance, generation = settings.performance, settings.generation
    engine = overrides.engine or settings.engine
    options = ModelOptions(
        model=overrides.model or _named(game, settings.model, language),
        engine=engine,
        device=overrides.device or performance.device,
        threads=performance.threads if overrides.threads is None else overrides.threads,
        cache_mb=performance.cache_mb,
        server=_server(settings) if engine == "openai" else None,
    )
    if overrides.memory_mb:
        longest = generation.prompt_tokens + generation.max_tokens
        options = replace(options, memory_mb=overrides.memory_mb, conversation_tokens=longest)
    return options if options.model or options.server else replace(options, model=catalog.default_model(language))


def routed_options(game: Path, settings: Settings, language: str, overrides: Overrides) -> dict[str, ModelOptions]:
    """The entries of `models` that a route uses, and that speak this language."""
    main = model_options(game, settings, language, overrides)
    used = {route.model for route in settings.routes} - {MAIN, AUTHORED}
    named = {name: _named(game, model, language) for name, model in settings.models.items() if name in used}
    return {
        name: replace(main, model=model) for name, model in named.items() if model and catalog.speaks(model, language)
    }


def embedder_name(game: Path, settings: Settings, language: str) -> str:
    return _beside(game, settings.embedder) or default_embedder([settings.language, *settings.languages, language])


def install_models(game: Path, settings: Settings, languages: list[str], overrides: Overrides) -> list[Path]:
    """Downloads and converts whatever the game still needs to run offline in these languages."""
    needed = [model_options(game, settings, language, overrides) for language in languages]
    has_model = any(options.engine != "scripted" for options in needed)
    needed += [each for language in languages for each in routed_options(game, settings, language, overrides).values()]
    models = dict.fromkeys(options.model for options in needed if options.needs_files)
    embedders = dict.fromkeys(embedder_name(game, settings, language) for language in languages if has_model)
    return [*map(catalog.add_model, models), *map(add_embedder, embedders)]


class Models:
    """Keeps what is loaded in step with the settings."""

    def __init__(self, stage: Stage, game: Path, overrides: Overrides) -> None:
        self.overrides = overrides
        self.released = False
        self.embedder: Embedder | None = None
        self._stage, self._game = stage, game
        self._further: dict[str, Mind] = {}  # by model, since several names may stand for one
        self._embedder_wanted: tuple[str, bool] | None = None
        self._embedder_task: asyncio.Task[None] | None = None

    def change(self, overrides: Overrides, language: str) -> None:
        """Refuses a choice whose files are not there, so that the player keeps the model that works."""
        settings = self._stage.cast.content.settings
        options = model_options(self._game, settings, language or settings.language, overrides)
        current = self._stage.model.options
        if options.engine != "scripted":
            if options.needs_files and (not current or options.model != current.model):
                catalog.find_model(options.model)
            if language != self._stage.cast.chosen_language:
                find_embedder(embedder_name(self._game, settings, language or settings.language))
        self.overrides, self._stage.cast.chosen_language = overrides, language

    def apply(self) -> None:
        stage, model = self._stage, self._stage.model
        settings = stage.cast.content.settings
        cap = self.overrides.max_tokens_per_second
        model.limit_speed(settings.performance.max_tokens_per_second if cap is None else cap)
        self.apply_embedder()
        options = model_options(self._game, settings, stage.cast.language, self.overrides)
        routed = routed_options(self._game, settings, stage.cast.language, self.overrides)
        further = {each.model: each for each in routed.values() if each != options}
        is_off = self.released or stage.authored_only
        changes = not is_off and _is_due(model, options)
        # They may be borrowing the main model's weights, and their share of the memory cap depends on it.
        for name, mind in self._further.items():
            if (is_off or changes or name not in further) and mind.model.state != "released":
                mind.model.load(None)
        self._further = {
            name: self._further.get(name) or Mind(model.companion(), stage.meaning, stage.store) for name in further
        }
        stage.minds = {name: self._further.get(each.model, stage.main) for name, each in routed.items()}
        if changes or (is_off and model.state != "released"):
            model.load(None if is_off else options)
        for name, mind in self._further.items():
            if not is_off and _is_due(mind.model, further[name]):
                mind.model.load(further[name])

    async def settled(self) -> None:
        for mind in (self._stage.main, *self._further.values()):
            await mind.model.settled()

    def status(self) -> dict[str, Any]:
        stage, selection = self._stage, self._stage.model.selection
        lacks = stage.embedder_error if selection and selection.engine.info.has_model else None
        return {
            **_status_of(stage.model, lacks),
            "embedder": self.embedder and {"id": self.embedder.id, "device": self.embedder.device},
            "models": [{"name": name, **_status_of(mind.model)} for name, mind in stage.minds.items()],
        }

    def apply_embedder(self) -> None:
        """The embedder follows the model onto the GPU, once the model has proven it."""
        stage = self._stage
        on_gpu = bool(stage.model.selection and stage.model.selection.engine.info.device == "cuda")
        wanted = embedder_name(self._game, stage.cast.content.settings, stage.cast.language), on_gpu
        if wanted != self._embedder_wanted or (stage.embedder_error and stage.model.state == "loading"):
            if self._embedder_task:
                self._embedder_task.cancel()
            self._embedder_wanted = wanted
            stage.embedder_settled.clear()
            self._embedder_task = asyncio.create_task(self._load_embedder(*wanted))

    async def _load_embedder(self, name: str, on_gpu: bool) -> None:
        stage = self._stage
        try:
            self.embedder = await asyncio.to_thread(lambda: Embedder(find_embedder(name), on_gpu))
            stage.store.vectors.use(self.embedder.embed, self.embedder.id)
            stage.embedder_error = None
        except TownsfolkError as error:
            log.warning("%s", error.message)
            stage.embedder_error = error
        stage.embedder_settled.set()


def _is_due(model: LanguageModel, options: ModelOptions) -> bool:
    return options != model.options or model.state in ("released", "failed")


def _status_of(model: LanguageModel, lacks: TownsfolkError | None = None) -> dict[str, Any]:
    selection, error = model.selection, model.error or lacks
    info = selection and selection.engine.info
    return {
        "state": "failed" if error else model.state,
        "error": error and {"code": str(error.code), "message": error.message},
        "model": model.name,
        "engine": info.engine if info else model.options and model.options.engine,
        "device": info and info.device,
        "compute_type": info and info.compute_type,
        "reason": "; ".join(selection.notes) if selection else error and error.message,
        "threads": selection and selection.threads,
    }


def _server(settings: Settings) -> ServerOptions:
    server = settings.openai
    base_url = os.environ.get(SERVER_VARIABLE) or server.base_url
    return ServerOptions(base_url, server.key_variable, server.timeout, server.retries)


def _named(game: Path, model: Text, language: str) -> str:
    """A model named for one language is no fallback for another."""
    return _beside(game, model if isinstance(model, str) else translation(model, language) or "")


def _beside(game: Path, name: str) -> str:
    """A folder named in game.yaml is found from the game's folder, wherever the game was started from."""
    return str(game / name) if name and (game / name).is_dir() else name
