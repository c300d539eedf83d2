"""Fetches what a target needs before its sidecar starts, since a sidecar never downloads."""

import os
from concurrent.futures import ThreadPoolExecutor, wait

from sidecar.content.schema import Settings
from sidecar.paths import BUNDLE
from sidecar.qa.game import Target
from sidecar.server.models import Overrides, install_models, model_options

_INTERRUPTED = 130


def model_for(target: Target, settings: Settings, language: str) -> str:
    return model_options(target.game, settings, language, Overrides(target.model)).model


def install(target: Target, settings: Settings, languages: list[str]) -> None:
    """Ctrl+C ends the process at once. An orderly exit would first wait for gigabytes that are on their way."""
    if BUNDLE or target.bundle:
        return
    pool = ThreadPoolExecutor(1)
    work = pool.submit(install_models, target.game, settings, languages, Overrides(target.model, target.engine))
    try:
        # On Windows, only a wait that times out can be interrupted.
        while not wait([work], timeout=0.1).done:
            pass
    except KeyboardInterrupt:
        from rich.console import Console

        console = Console(stderr=True)
        console.show_cursor()
        console.print("\nStopped. Run the command again to go on; finished files are kept.")
        os._exit(_INTERRUPTED)
    pool.shutdown()
    work.result()
