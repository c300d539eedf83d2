"""Which models run: game.yaml, overridden by the command line, overridden by what the player picks."""

import asyncio
import logging
from dataclasses import dataclass
from pathlib import Path

from bridge_protocol.errors import TownsfolkError
from sidecar.content.schema import Settings
from sidecar.content.text import translation
from sidecar.dialogue.stage import Stage
from sidecar.inference import catalog
from sidecar.inference.embedder import Embedder, add_embedder, default_embedder, find_embedder
from sidecar.inference.selection import ModelOptions

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Overrides:
    model: str | None = None
    engine: str | None = None
    threads: int | None = None
    device: str | None = None
    memory_mb: int | None = None
    max_tokens_per_second: float | None = None


def model_options(game: Path, settings: Settings, language: str, overrides: Overrides) -> ModelOptions:
    performance = settings.performance
    # A model named for one language is no fallback for another.
    named = settings.model if isinstance(settings.model, str) else translation(settings.model, language)
    return ModelOptions(
        model=overrides.model or _beside(game, named or "") or catalog.default_model(language),
        engine=overrides.engine or settings.engine,
        device=overrides.device or performance.device,
        threads=performance.threads if overrides.threads is None else overrides.threads,
        cache_mb=performance.cache_mb,
        memory_mb=overrides.memory_mb or 0,
    )


def embedder_name(game: Path, settings: Settings, language: str) -> str:
    return _beside(game, settings.embedder) or default_embedder([settings.language, *settings.languages, language])


def install_models(game: Path, settings: Settings, languages: list[str], overrides: Overrides) -> list[Path]:
    """Downloads and converts whatever the game still needs to run offline in these languages."""
    needed = [model_options(game, settings, language, overrides) for language in languages]
    models = dict.fromkeys(options.model for options in needed if options.engine != "scripted")
    embedders = dict.fromkeys(embedder_name(game, settings, language) for language in languages if models)
    return [*map(catalog.add_model, models), *map(add_embedder, embedders)]


class Models:
    """Keeps what is loaded in step with the settings."""

    def __init__(self, stage: Stage, game: Path, overrides: Overrides) -> None:
        self.overrides = overrides
        self.released = False
        self.embedder: Embedder | None = None
        self._stage, self._game = stage, game
        self._embedder_wanted: tuple[str, bool] | None = None
        self._embedder_task: asyncio.Task[None] | None = None

    def change(self, overrides: Overrides, language: str) -> None:
        """Refuses a choice whose files are not there, so that the player keeps the model that works."""
        settings = self._stage.cast.content.settings
        options = model_options(self._game, settings, language or settings.language, overrides)
        current = self._stage.model.options
        if options.engine != "scripted":
            if not current or options.model != current.model:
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
        if self.released or stage.authored_only:
            if model.state != "released":
                model.load(None)
        elif options != model.options or model.state in ("released", "failed"):
            model.load(options)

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


def _beside(game: Path, name: str) -> str:
    """A folder named in game.yaml is found from the game's folder, wherever the game was started from."""
    return str(game / name) if name and (game / name).is_dir() else name
