"""`townsfolk serve`, from start to exit."""

import asyncio
import contextlib
import logging
import os
import secrets
import signal
from dataclasses import dataclass
from pathlib import Path

from bridge_protocol import PROTOCOL_VERSION
from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.replies import Connection
from sidecar import __version__
from sidecar.content import Library, Reload, Watcher
from sidecar.memory.database import storage_errors
from sidecar.memory.runs import default_state_folder
from sidecar.memory.store import Store
from sidecar.paths import data_folder
from sidecar.server import lifetime, ops  # noqa: F401  (importing the ops registers them)
from sidecar.server.models import Overrides
from sidecar.server.service import Service

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Launch:
    game: Path
    mods: tuple[Path, ...]
    saves: Path
    state: Path | None
    connection_file: Path
    parent_pid: int
    resume: str | None
    private: bool
    overrides: Overrides


def serve(launch: Launch) -> None:
    lifetime.calm_the_collector()
    # Windows' default loop cannot watch a ZeroMQ socket.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_serve(launch))
        logging.shutdown()
        # Everything is on disk by now, and a model that is still loading, or CUDA, can hang an ordinary exit.
        os._exit(0)


async def _serve(launch: Launch) -> None:
    loop = asyncio.get_running_loop()
    with contextlib.ExitStack() as cleanup:
        store = Store(launch.saves, state=launch.state, resume=launch.resume, private=launch.private)
        cleanup.callback(store.close)
        log_file = _start_log(launch)
        library = Library(launch.game, launch.mods)
        for problem in library.snapshot.problems:
            log.warning("%s", problem)
        token = secrets.token_hex(16)
        service = Service(launch.game, library.snapshot, store, launch.overrides, token, log_file)
        cleanup.callback(service.dispatcher.transport.close)

        def stop(*_: object) -> None:
            loop.call_soon_threadsafe(service.stopping.set)

        def reloaded(reload: Reload) -> None:
            loop.call_soon_threadsafe(service.content_reloaded, reload)

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)
        if launch.parent_pid:
            lifetime.watch_parent(launch.parent_pid, stop)
        watcher = Watcher(library, reloaded)
        watcher.start()
        cleanup.callback(watcher.stop)
        connection = Connection(service.dispatcher.transport.endpoint, token, os.getpid(), PROTOCOL_VERSION)
        lifetime.publish(connection, launch.connection_file)
        cleanup.callback(launch.connection_file.unlink, missing_ok=True)
        service.models.apply()
        cleanup.callback(service.town.close)
        service.town.start()
        await _serve_until_stopped(service)


async def _serve_until_stopped(service: Service) -> None:
    serving = asyncio.create_task(service.dispatcher.serve())
    await service.stopping.wait()
    log.info("Shutting down")
    await service.dispatcher.drain(TownsfolkError(ErrorCode.CANCELLED, "The sidecar is shutting down."))
    await service.town.halt()
    serving.cancel()


def _start_log(launch: Launch) -> Path:
    folder = launch.state or (
        data_folder() / "logs" if launch.private else default_state_folder(launch.saves.absolute())
    )
    with storage_errors(f"write the log in {folder}"):
        lifetime.log_to(folder / "sidecar.log")
    log.info("Townsfolk %s, game %s", __version__, launch.game)
    return folder / "sidecar.log"
