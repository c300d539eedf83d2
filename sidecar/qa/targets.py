"""Which sidecars a run is for."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.paths import BUNDLE_MANIFEST, DEFAULT_GAME
from sidecar.qa.game import Target
from sidecar.qa.places import game_of


class _Manifest(msgspec.Struct):
    command: tuple[str, ...]
    game: str


class Targets(msgspec.Struct, frozen=True):
    """As given on a command line."""

    game: Path | None = None
    bundle: Path | None = None
    mods: Sequence[Path] = ()
    models: Sequence[str] = ()
    engine: str | None = None
    threads: int | None = None

    def each(self, scenario: Path | None = None) -> list[Target]:
        """One for each model. Unless one is named, the game is the one around the scenario, or the current folder."""
        game = self.game or game_of(scenario.parent if scenario else Path()) or DEFAULT_GAME
        target = Target(game, tuple(self.mods), None, self.engine, self.threads)
        if self.bundle:
            manifest = _read_manifest(self.bundle)
            command = (str(self.bundle.absolute() / manifest.command[0]), *manifest.command[1:])
            target = replace(target, game=self.game or self.bundle / manifest.game, command=command, bundle=self.bundle)
        return [replace(target, model=model) for model in dict.fromkeys(self.models)] or [target]


def _read_manifest(bundle: Path) -> _Manifest:
    try:
        manifest = msgspec.json.decode((bundle / BUNDLE_MANIFEST).read_bytes(), type=_Manifest)
        (bundle / manifest.command[0]).stat()
    except (OSError, IndexError, msgspec.DecodeError) as error:
        message = f"{bundle} is not a whole bundle ({error}). Name the --out folder of `townsfolk bundle`."
        raise TownsfolkError(ErrorCode.BAD_CONTENT, message) from error
    return manifest
