from pathlib import Path

import click

from sidecar.cli.options import FOLDER


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option("--mod", "is_mod", is_flag=True, help="Start a mod instead of a game.")
@click.option("--schemas-only", is_flag=True, help="Only write the JSON Schemas, into a game or mod that exists.")
def command(folder: Path, is_mod: bool, schemas_only: bool) -> None:
    """Start a working game in DIR, with JSON Schemas for your editor. Nothing that you wrote is overwritten."""
    from sidecar.content.writing import write_schemas, write_starter

    for path in write_schemas(folder) if schemas_only else write_starter(folder, is_mod=is_mod):
        click.echo(f"Wrote {path}")
    if not (is_mod or schemas_only):
        click.echo(f'Next: townsfolk chat innkeeper --game "{folder}"')
