"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from sidecar.paths import BUNDLE, DEFAULT_GAME

Command = TypeVar("Command", bound=Callable[..., Any])

EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

game_option = click.option(
    "--game",
    type=EXISTING_FOLDER,
    default=DEFAULT_GAME,
    help=f"The game folder.  [default: {'this game' if BUNDLE else 'the sample game'}]",
)
mods_option = click.option("--mods", type=FOLDER, multiple=True, help="A folder of mods. May be repeated.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def model_options(command: Command) -> Command:
    """`--model`, `--engine` and `--threads`, each None where game.yaml is to decide."""
    engines = click.Choice(["auto", "ctranslate2", "onnxruntime", "openai", "scripted"])
    command = click.option("--threads", type=click.IntRange(1, 256), help="CPU threads for the model.")(command)
    command = click.option("--engine", type=engines, help="What runs the model.")(command)
    return click.option("--model", help="A preset, an added model a model folder or a server's model.")(command)
