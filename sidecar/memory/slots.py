"""The saves folder: one file a slot, and nothing else."""

import hashlib
import re
from pathlib import Path

import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.memory.database import storage_errors
from sidecar.memory.files import patiently, replace_file
from sidecar.memory.snapshots import list_snapshots, refuse_newer, renamed_bytes

SUFFIX = ".sqlite"
# A name that means the same file on every disk. Windows keeps some for its devices.
_PLAIN = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9_-]{1,64}")


class Slot(msgspec.Struct, frozen=True):
    slot: str | None  # None for a file that somebody renamed, which loads by its path
    path: str
    bytes: int
    snapshot: str | None = None
    previous: str | None = None
    saved_at: float | None = None
    time: float | None = None
    error: str | None = None


class Slots:
    """Blocking file work, for the worker thread."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder = folder
        self._scratch = scratch

    def path(self, slot: str) -> Path:
        if _PLAIN.fullmatch(slot):
            return self.folder / f"{slot}{SUFFIX}"
        readable = "-".join(re.findall("[a-z0-9]+", slot.lower()))[:32]
        return self.folder / f"{readable}+{hashlib.sha256(slot.encode()).hexdigest()[:16]}{SUFFIX}"

    def existing(self, slot: str) -> Path:
        path = self.path(slot)
        if not path.is_file():
            names = ", ".join(f"`{each.slot}`" for each in self.all()[:10] if each.slot) or "none"
            raise TownsfolkError(ErrorCode.UNKNOWN_SLOT, f"There is no slot `{slot}` in {self.folder}. Slots: {names}.")
        return path

    def all(self) -> list[Slot]:
        """Newest first. A file that cannot be loaded is listed with its `error`."""
        with storage_errors(f"list {self.folder}"):
            found = [self.describe(path) for path in sorted(self.folder.glob(f"*{SUFFIX}")) if path.is_file()]
        return sorted(found, key=lambda slot: -(slot.saved_at or 0))

    def describe(self, path: Path) -> Slot:
        size = path.stat().st_size
        name = path.stem if path == self.path(path.stem) else None
        try:
            with storage_errors(f"read {path}"):
                current, *earlier = list_snapshots(path)
        except TownsfolkError as error:
            return Slot(name, str(path), size, error=error.code)
        if current.slot and path == self.path(current.slot):
            name = current.slot
        previous = earlier[0].id if earlier else None
        return Slot(name, str(path), size, current.id, previous, current.saved_at, current.game_time)

    def copy(self, slot: str, to: str) -> Slot:
        """The copy has the same snapshot ids, as the game's copy of its own save has."""
        source, target = self.existing(slot), self.path(to)
        with storage_errors(f"copy `{slot}` to `{to}`"):
            refuse_newer(target)
            replace_file(target, patiently(lambda: renamed_bytes(source, to)), self._scratch)
            return self.describe(target)

    def delete(self, slot: str) -> None:
        with storage_errors(f"delete `{slot}`"):
            patiently(self.existing(slot).unlink)
