"""Where Townsfolk keeps things on this machine."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries configs/ inside the package; a checkout has it alongside.
CONFIGS = _PACKAGE / "configs" if (_PACKAGE / "configs").is_dir() else _PACKAGE.parent / "configs"
SAMPLE_GAME = CONFIGS / "sample_game"


def data_folder() -> Path:
    """Local to this machine, so never synced by a roaming profile."""
    return Path(os.environ.get("TOWNSFOLK_HOME") or platformdirs.user_data_path("townsfolk", appauthor=False))


def models_folder() -> Path:
    return Path(os.environ.get("TOWNSFOLK_MODELS") or data_folder() / "models")


def chat_saves_folder(game: Path) -> Path:
    """Where `chat` keeps the slots of a game when no saves folder is named."""
    return data_folder() / "saves" / game.resolve().name
