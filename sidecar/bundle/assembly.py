"""`townsfolk bundle`, from start to finish."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar import __version__
from sidecar.bundle import notices, output
from sidecar.bundle.game import checked_library, game_files, refuse_errors
from sidecar.bundle.interpreter import interpreter_files
from sidecar.bundle.layers import Files
from sidecar.bundle.libraries import library_files, own_files
from sidecar.bundle.recipe import INPUTS, recipe
from sidecar.bundle.skill_imports import missing_imports
from sidecar.paths import BUNDLED_GAME, BUNDLED_MODELS, BUNDLED_RUNTIME

# Deaf to PYTHON* variables, writing no byte code, and in UTF-8 whatever the player's locale.
ARGUMENTS = ("-I", "-B", "-X", "utf8", "-m", "sidecar")
_BUILD_TOOLS = ("rattler", "uv")


@dataclass(frozen=True)
class Order:
    game: Path
    out: Path
    platform: str
    mods: tuple[Path, ...] = ()
    model: str | None = None
    extra_models: tuple[str, ...] = ()
    cuda: bool = False


@dataclass(frozen=True)
class Outcome:
    files: int
    changed: int
    model_bytes: int
    other_bytes: int


def assemble(order: Order, tell: Callable[[str], None]) -> Outcome:
    """The folder is not touched until all its parts are at hand."""
    try:
        return _assemble(order, tell)
    except OSError as error:
        raise TownsfolkError(
            ErrorCode.STORAGE, f"Cannot use {error.filename or order.out}: {error.strerror}."
        ) from error


def _assemble(order: Order, tell: Callable[[str], None]) -> Outcome:
    platform = recipe().platforms[order.platform]
    output.require_usable(order.out)
    library = checked_library(order.game, order.mods)
    if not all(map(find_spec, _BUILD_TOOLS)):
        raise TownsfolkError(
            ErrorCode.BUNDLE_FAILED,
            'Bundling needs Townsfolk\'s `bundle` extra: `pip install ".[bundle]"` in its folder.',
        )
    tell("Gathering the content and the models")
    files = game_files(library, order.model, order.extra_models, lambda warning: tell(f"Warning: {warning}"))
    tell(f"Gathering Python and the libraries for {order.platform}")
    files |= interpreter_files(platform) | library_files(platform, order.cuda) | own_files()
    refuse_errors(missing_imports(library.snapshot.skills.values(), files), "The skill would fail for players.")
    files[platform.launcher] = INPUTS / platform.launcher
    files["THIRD-PARTY-NOTICES.txt"] = notices.summary(files)
    tell(f"Writing {order.out}")
    command = [f"{BUNDLED_RUNTIME}/{platform.sidecar}", *ARGUMENTS]
    changed = output.write(files, output.Manifest(command, BUNDLED_GAME, order.platform, __version__), order.out)
    model_bytes = _size({name: source for name, source in files.items() if name.startswith(f"{BUNDLED_MODELS}/")})
    return Outcome(len(files), changed, model_bytes, _size(files) - model_bytes)


def _size(files: Files) -> int:
    return sum(len(source) if isinstance(source, bytes) else source.stat().st_size for source in files.values())
