"""A game's content and the models that it names, as they go into a bundle."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import msgspec
import yaml

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.bundle.layers import Files, under
from sidecar.bundle.notices import LICENCE_FILE, notice
from sidecar.content import Library, Problem
from sidecar.content.folders import Survey
from sidecar.content.schema import Settings, Text
from sidecar.inference import catalog
from sidecar.inference.downloads import fetch
from sidecar.inference.embedder import EmbedderPreset, add_embedder, embedder_presets
from sidecar.paths import BUNDLED_GAME, BUNDLED_MODELS
from sidecar.server.models import Overrides, embedder_name, model_options, routed_options
from sidecar.world.checking import all_problems

_ERRORS_SHOWN = 10
_MODIFIED = "Modified for this game: converted to another file format, with its weights quantized to 8 bits."
_LICENCE_PATTERNS = ["LICEN*", "licen*", "NOTICE*", "USE_POLICY*", "README.md"]


def checked_library(game: Path, mods: Sequence[Path]) -> Library:
    library = Library(game, mods, strict=False)
    refuse_errors(all_problems(library), "Fix the errors that `townsfolk check` lists.")
    return library


def refuse_errors(problems: Iterable[Problem], advice: str) -> None:
    if errors := [str(problem) for problem in problems if problem.severity == "error"]:
        listed = "\n".join(errors[:_ERRORS_SHOWN])
        raise TownsfolkError(ErrorCode.BAD_CONTENT, f"{listed}\nNothing was bundled. {advice}")


def game_files(library: Library, model: str | None, extra_models: Sequence[str], warn: Callable[[str], None]) -> Files:
    """Only what the sidecar reads is taken from the game folder, so an author's notes and tests stay at home."""
    game, settings = library.game, library.snapshot.settings
    by_language = settings.model if isinstance(settings.model, dict) else {}
    routed = [code for text in settings.models.values() if isinstance(text, dict) for code in text]
    languages = list(dict.fromkeys([settings.language, *settings.languages, *by_language, *routed]))
    shelf = _Shelf(warn)
    changes: dict[str, object] = {}

    if settings.engine == "openai":
        # The names are the server's, so no model is shipped under them.
        changes |= {"model": model} if model else {}
    elif model or settings.engine != "scripted":
        names = {language: model_options(game, settings, language, Overrides(model)).model for language in languages}
        shipped = {language: shelf.add_model(name) for language, name in names.items()}
        if model or shipped != names:
            changes["model"] = shipped if by_language and not model else shipped[settings.language]
        if renamed_models := _add_routed(shelf, game, settings, languages):
            changes["models"] = settings.models | renamed_models
    for name in extra_models:
        shelf.add_model(name)
    for name in {embedder_name(game, settings, language) for language in languages}:
        if (renamed := shelf.add_embedder(name)) != name:
            changes["embedder"] = renamed

    sources = [source for source in Survey(game, ()).layers[0].sources if not (changes and source.kind == "settings")]
    content: Files = {Path(source.path).relative_to(game).as_posix(): Path(source.path) for source in sources}
    if changes:
        written = next((document.data for document in library.in_use["settings"].values()), {})
        rewritten = msgspec.to_builtins(written) | changes
        content["game.yaml"] = yaml.safe_dump(rewritten, allow_unicode=True, sort_keys=False).encode()
    return under(BUNDLED_GAME, content) | shelf.files


def _add_routed(shelf: "_Shelf", game: Path, settings: Settings, languages: list[str]) -> dict[str, Text]:
    """Returns the entries of `models` that the bundled game must name differently."""
    renamed: dict[str, Text] = {}
    for language in languages:
        for name, options in routed_options(game, settings, language, Overrides()).items():
            if (shipped := shelf.add_model(options.model)) != options.model:
                written = renamed.get(name, settings.models[name])
                renamed[name] = written | {language: shipped} if isinstance(written, dict) else shipped
    return renamed


class _Shelf:
    """The bundle's models. Each `add` gives the name by which the bundled game finds that model."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.files: Files = {}
        self._places: dict[Path, str] = {}
        self._warn = warn

    def add_model(self, name: str) -> str:
        folder = catalog.add_model(name)
        if draft := catalog.draft_of(name):
            self.add_model(draft)
        presets = {catalog.folder_of(key): preset for key, preset in catalog.presets().items()}
        return self._add(name, folder, presets.get(folder))

    def add_embedder(self, name: str) -> str:
        return self._add(name, add_embedder(name), embedder_presets().get(name))

    def _add(self, name: str, folder: Path, preset: catalog.Preset | EmbedderPreset | None) -> str:
        folder = folder.resolve()
        if folder not in self._places:
            place = folder.name
            # A folder of the developer's own must not pass for a preset, or for another of the same name.
            while not preset and (place in catalog.presets() or place in self._places.values()):
                place += "-own"
            self._places[folder] = place
            files = {path.name: path for path in folder.glob("[!.]*") if path.is_file()}
            self.files |= under(f"{BUNDLED_MODELS}/{place}", files)
            source, licence, texts = (preset.source, preset.licence, []) if preset else self._terms(name, folder)
            path, content = notice(place, f"({source})", licence, texts, _MODIFIED)
            self.files[path] = content
        return name if preset else f"../{BUNDLED_MODELS}/{self._places[folder]}"

    def _terms(self, name: str, folder: Path) -> tuple[str, str, list[Path]]:
        """The source, licence and licence files of a model that is no preset, from where it came from."""
        from_hub = not Path(name).is_dir() and "/" in name
        origin = fetch(name, _LICENCE_PATTERNS) if from_hub or Path(name).is_dir() else folder
        texts = sorted(path for path in origin.iterdir() if path.is_file() and LICENCE_FILE.match(path.name))
        card = origin / "README.md"
        stated = re.search(r"(?m)^license: *([\w.-]+)", card.read_text("utf-8", "replace")) if card.is_file() else None
        licence = stated[1].capitalize() if stated else "see the text" if texts else "licence unknown"
        if not texts and licence != "Apache-2.0":
            self._warn(f"`{name}` comes with no licence file ({licence}). Add its terms to your game's notices.")
        return name if from_hub else "supplied by the game's developer", licence, texts
