"""Where Townsfolk keeps things on this machine."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries configs/ inside the package; a checkout has it alongside.
CONFIGS = _PACKAGE / "configs" if (_PACKAGE / "configs").is_dir() else _PACKAGE.parent / "configs"
SAMPLE_GAME = CONFIGS / "sample_game"

# The layout of the folder that a game ships, and that folder if this program runs from one.
BUNDLE_MANIFEST = "bundle.json"
BUNDLED_GAME = "game"
BUNDLED_MODELS = "models"
BUNDLED_RUNTIME = "runtime"
BUNDLED_PACKAGES = f"{BUNDLED_RUNTIME}/packages"
BUNDLE = _PACKAGE.parents[2] if _PACKAGE.parent.match(BUNDLED_PACKAGES) else None
DEFAULT_GAME = BUNDLE / BUNDLED_GAME if BUNDLE else SAMPLE_GAME


def data_folder() -> Path:
    """Local to this machine, so never synced by a roaming profile."""
    return Path(os.environ.get("TOWNSFOLK_HOME") or platformdirs.user_data_path("townsfolk", appauthor=False))


def cache_folder() -> Path:
    """For what can be downloaded or made again."""
    return Path(os.environ.get("TOWNSFOLK_CACHE") or platformdirs.user_cache_path("townsfolk", appauthor=False))


def models_folder() -> Path:
    if BUNDLE:
        return BUNDLE / BUNDLED_MODELS
    return Path(os.environ.get("TOWNSFOLK_MODELS") or data_folder() / "models")


def chat_saves_folder(game: Path) -> Path:
    """Where `chat` keeps the slots of a game when no saves folder is named."""
    return data_folder() / "saves" / game.resolve().name
