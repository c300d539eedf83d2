import json
from pathlib import Path

import click

from sidecar.cli.options import EXISTING_FOLDER, json_option, mods_option
from sidecar.paths import SAMPLE_GAME


@click.group("model")
def command() -> None:
    """Download, convert and list models."""


@command.command()
@click.argument("name", required=False)
@click.option("--game", type=EXISTING_FOLDER, default=SAMPLE_GAME, help="The game whose models and embedder to add.")
@mods_option
def add(name: str | None, game: Path, mods: tuple[Path, ...]) -> None:
    """Add NAME (a preset, a Hugging Face id or a folder), or else all that the game needs to run offline."""
    from sidecar.content import Library
    from sidecar.server.models import Overrides, install_models

    settings = Library(game, mods).snapshot.settings
    overrides = Overrides(name, None if settings.engine == "openai" and not name else "auto")
    for folder in install_models(game, settings, [settings.language, *settings.languages], overrides):
        click.echo(f"Ready: {folder}")


@command.command("list")
@json_option
def list_models(as_json: bool) -> None:
    """List the presets and whatever else has been added."""
    from sidecar.inference.catalog import describe_models

    models = describe_models()
    if as_json:
        click.echo(json.dumps(models, indent=2))
        return
    for model in models:
        size = f"{model['megabytes']} MB" if model["installed"] else "not installed"
        click.echo(
            f"{model['name']:<16}{size:<15}{model['licence']:<12}{','.join(model['languages']):<7}{model['source']}"
        )
