"""A report of what this machine runs and why, which a player can send to a studio."""

import importlib.metadata
import platform
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil

from bridge_protocol.errors import TownsfolkError
from bridge_protocol.launch import Sidecar
from sidecar import __version__
from sidecar.inference.catalog import describe_models
from sidecar.paths import data_folder

_LIBRARIES = ("ctranslate2", "onnxruntime", "onnxruntime-gpu", "pyzmq", "tokenizers")
_LOG_LINES = 30


@contextmanager
def trial_sidecar(**options: Any) -> Iterator[Sidecar]:
    """A sidecar that touches nobody's saves or logs."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        Sidecar(saves=folder, state=folder, private=True, **options) as sidecar,
    ):
        yield sidecar


def describe_machine() -> dict[str, Any]:
    return {
        "system": platform.platform(),
        "processor": platform.processor() or platform.machine(),
        "cores": psutil.cpu_count(logical=False),
        "memory_gb": round(psutil.virtual_memory().total / 1e9, 1),
    }


def examine(**options: Any) -> dict[str, Any]:
    """`options` are those of `serve`. The report's `problem` is None when an NPC can talk."""
    installed = {each.name.replace("_", "-"): each.version for each in importlib.metadata.distributions()}
    return {
        "townsfolk": __version__,
        **describe_machine(),
        "python": platform.python_version(),
        "libraries": {name: installed[name] for name in _LIBRARIES if name in installed}
        | {"sqlite": sqlite3.sqlite_version},
        "models": [model["name"] for model in describe_models() if model["installed"]],
        **_try_a_sidecar(options),
        "recent_trouble": _recent_trouble(),
    }


def _try_a_sidecar(options: dict[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    began = time.perf_counter()
    try:
        with trial_sidecar(**options) as sidecar:
            found["content_problems"] = [problem["message"] for problem in sidecar.client.hello["problems"]]
            status = sidecar.client.wait_until_ready()
            found |= {name: status[name] for name in ("model", "engine", "device", "compute_type", "threads", "reason")}
            found["ready_seconds"] = round(time.perf_counter() - began, 1)
            while any(each["state"] == "loading" for each in status["models"]):
                sidecar.client.next_push("state")
                status = sidecar.client.request("status")
            found["routed_models"] = [
                {name: each[name] for name in ("name", "model", "state", "device", "reason")}
                for each in status["models"]
            ]
    except TownsfolkError as error:
        return found | {"problem": error.message}
    return found | {"problem": None}


def _recent_trouble() -> list[str]:
    """Warnings and errors from the game's last run. The log holds no dialogue."""
    logs = sorted(data_folder().glob("state/*/sidecar.log"), key=lambda log: log.stat().st_mtime)
    lines = logs[-1].read_text("utf-8", "replace").splitlines() if logs else []
    return [line for line in lines if " INFO " not in line][-_LOG_LINES:]
