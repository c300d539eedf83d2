import os
from pathlib import Path

import click

from sidecar.cli.options import FOLDER, game_option, model_options, mods_option


@click.command("serve")
@game_option
@mods_option
@click.option("--saves", type=FOLDER, required=True, help="The folder of save slots.")
@click.option("--state", type=FOLDER, help="Where working files and the log go.  [default: a local data folder]")
@click.option(
    "--connection-file",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="Where to write the endpoint and the token.",
)
@click.option(
    "--parent-pid",
    type=click.IntRange(0),
    default=os.getppid,
    help="Exit when this process does; 0 for never.  [default: the parent]",
)
@click.option("--resume", metavar="RUN", help="Go on with the unsaved play of a sidecar that died.")
@click.option("--private", is_flag=True, help="Use a temporary working database, and do not lock the saves.")
@model_options
def command(
    game: Path,
    mods: tuple[Path, ...],
    saves: Path,
    state: Path | None,
    connection_file: Path,
    parent_pid: int,
    resume: str | None,
    private: bool,
    model: str | None,
    engine: str | None,
    threads: int | None,
) -> None:
    """Run the sidecar for a game. It never downloads anything."""
    from sidecar.inference.heap import restart_with_huge_pages
    from sidecar.server.lifetime import step_aside

    if engine != "scripted":
        restart_with_huge_pages()
    step_aside()
    from sidecar.server.app import Launch, serve
    from sidecar.server.models import Overrides

    serve(
        Launch(
            game, mods, saves, state, connection_file, parent_pid, resume, private, Overrides(model, engine, threads)
        )
    )
