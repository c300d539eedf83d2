"""Where scenarios and their games lie. The pytest plugin asks this of every file, so it imports nothing heavy."""

from pathlib import Path

SCENARIOS = "scenarios"
_SUFFIXES = (".yaml", ".yml", ".json")


def is_document(path: Path) -> bool:
    """Not what editors and archivers leave behind."""
    hidden = any(part.startswith((".", "~", "#", "__MACOSX")) for part in path.parts)
    return path.suffix.lower() in _SUFFIXES and not hidden


def entry_named(folder: Path, *names: str) -> Path | None:
    """In any case of letters, as on the Windows machine where it may have been made."""
    try:
        return next((entry for entry in folder.iterdir() if entry.name.lower() in names), None)
    except OSError:
        return None


def game_of(place: Path) -> Path | None:
    """This folder or the nearest above it that has a game.yaml."""
    place = place.resolve()
    settings = [f"game{suffix}" for suffix in _SUFFIXES]
    return next((folder for folder in (place, *place.parents) if entry_named(folder, *settings)), None)


def is_scenario(path: Path) -> bool:
    """Other tools have folders called scenarios too, so this one must be a game's or a mod's."""
    if not is_document(Path(path.name)):
        return False
    return path.stem.lower().endswith(".scenario") or any(
        folder.name.lower() == SCENARIOS
        and is_document(path.relative_to(folder))
        and entry_named(folder.parent, "personas", "lore")
        for folder in path.parents
    )
