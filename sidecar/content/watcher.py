"""Reloads a library when its files change."""

import logging
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from sidecar.content.folders import SUFFIXES
from sidecar.content.library import Library, Reload

log = logging.getLogger(__name__)

# A save is over after this long without an event; a long copy is still picked up every _LONGEST_WAIT_MS.
_QUIET_MS = 50
_LONGEST_WAIT_MS = 400
_POLL_SECONDS = 0.5
# Elsewhere a recursive watch follows a mod's links across the disk. On Windows it does not, and there a watch on
# each folder would stop the player from renaming or removing a mod.
_RECURSIVE = sys.platform == "win32"


class Watcher:
    """Calls `on_reload` from its own thread."""

    def __init__(self, library: Library, on_reload: Callable[[Reload], None]) -> None:
        self._library = library
        self._on_reload = on_reload
        self._roots = (library.game, *library.mods)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="content-watcher", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._watch_once()
            except (OSError, RuntimeError) as error:
                # A folder went while it was being watched, or the system has no watches left.
                log.debug("Cannot watch the content folders: %s", error)
                self._reload()
                self._stopping.wait(_POLL_SECONDS)

    def _watch_once(self) -> None:
        """Watch first and read second, so that no save falls between the two. `watchfiles.watch` cannot do that."""
        from watchfiles._rust_notify import RustNotify

        folders = self._folders()
        with RustNotify(folders, False, False, 0, _RECURSIVE, True) as notify:
            self._reload()
            while folders == self._folders():
                changes = notify.watch(_LONGEST_WAIT_MS, _QUIET_MS, 0, self._stopping)
                if isinstance(changes, str) or any(self._matters(Path(path)) for _, path in changes):
                    return

    def _folders(self) -> list[str]:
        # A mods folder that is not there yet shows up as a change in the nearest folder above it.
        nearest = {next((path for path in (root, *root.parents) if path.is_dir()), root) for root in self._roots}
        listed = self._library.folders
        if _RECURSIVE:
            listed = [folder for folder in listed if Path(os.path.realpath(folder)) != folder]
        return sorted(map(str, {*nearest, *listed}))

    def _matters(self, path: Path) -> bool:
        if any(root.is_relative_to(path) for root in self._roots):
            return True
        if not any(path.is_relative_to(root) for root in self._roots):
            return False
        in_skill = any(part.lower() == "skills" for part in path.parent.parts) and path.parent in self._library.folders
        return in_skill or path.suffix.lower() in SUFFIXES or path in self._library.folders or path.is_dir()

    def _reload(self) -> None:
        try:
            if reload := self._library.reload():
                self._on_reload(reload)
        except Exception:
            log.exception("Reloading the content failed; the last good version stays")
