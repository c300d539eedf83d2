"""How the process behaves toward its parent and the machine."""

import contextlib
import gc
import logging
import logging.handlers
import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

import msgspec
import psutil

from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.replies import Connection

_PARENT_CHECK_SECONDS = 0.25
_EXIT_GRACE_SECONDS = 2
_LOG_BYTES = 2_000_000
_NICENESS = 10
_ALLOCATIONS_PER_COLLECTION = 10_000


def step_aside() -> None:
    """Leaves the processor to the game. Comes before numpy is imported and before any thread starts.

    OpenBLAS would start a spinning thread for each core, and on Linux a thread inherits its starter's priority.
    """
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with contextlib.suppress(psutil.Error):
        process = psutil.Process()
        if sys.platform == "win32":
            process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            process.nice(max(process.nice(), _NICENESS))
    if sys.platform == "linux" and os.getsid(0) == os.getpid():
        # Linux shares the processor between sessions first, and Godot starts each child in a session of its own.
        with contextlib.suppress(OSError):
            Path("/proc/self/autogroup").write_text(str(_NICENESS))


def calm_the_collector() -> None:
    """Comes after the imports and before anything that may later be garbage.

    With Python's defaults a busy town stops about once a second for a full collection of some 60 ms.
    """
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)


def watch_parent(pid: int, on_death: Callable[[], None]) -> None:
    """On a thread of its own, so that even a stuck event loop cannot leave an orphan."""

    def watch() -> None:
        # A Process remembers when it started, so a reused pid does not pass for the parent.
        with contextlib.suppress(psutil.NoSuchProcess):
            parent = psutil.Process(pid)
            while parent.is_running() and (sys.platform == "win32" or parent.status() != psutil.STATUS_ZOMBIE):
                time.sleep(_PARENT_CHECK_SECONDS)
        with contextlib.suppress(RuntimeError):  # the loop has closed
            on_death()
        time.sleep(_EXIT_GRACE_SECONDS)
        os._exit(0)

    threading.Thread(target=watch, name="parent", daemon=True).start()


def log_to(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    handler = logging.handlers.RotatingFileHandler(file, maxBytes=_LOG_BYTES, backupCount=2, encoding="utf-8")
    logging.basicConfig(
        level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s", handlers=[handler]
    )
    logging.getLogger("watchfiles").setLevel(logging.WARNING)
    logging.captureWarnings(True)


def publish(connection: Connection, file: Path) -> None:
    """Whole or not at all, and readable by its owner alone, as a temporary file is."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as scratch:
            scratch.write(msgspec.json.encode(connection))
        Path(scratch.name).replace(file)
    except OSError as error:
        raise TownsfolkError(
            ErrorCode.STORAGE, f"Cannot write {file}: {error.strerror}. Pass another `--connection-file`."
        ) from error
