from pathlib import Path

import click

from sidecar.cli.options import FOLDER, json_option


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--game", type=FOLDER, required=True, help="The game folder, or the folder of one mod, to write into.")
@click.option("--id", "name", help="The id to give it.  [default: from the character's name]")
@click.option("--force", is_flag=True, help="Replace what already has that id.")
@json_option
def command(file: Path, game: Path, name: str | None, force: bool, as_json: bool) -> None:
    """Bring in FILE: a character card (V1, V2 or V3, as JSON or PNG) or a SillyTavern world-info file."""
    import dataclasses
    import json

    from sidecar.content.cards.importer import import_file
    from sidecar.dialogue.persona_prompt import estimate_tokens

    imported = import_file(file, game, estimate_tokens, name, force=force)
    if as_json:
        click.echo(json.dumps(dataclasses.asdict(imported), indent=2, default=str))
        return
    for path in imported.files:
        click.echo(f"Wrote {path}")
    click.echo(f"{'NPC' if imported.is_persona else 'Lorebook'}: {imported.id}. Lore entries: {imported.lore_entries}.")
    if imported.overflow_entries:
        click.echo(f"The description is too long for the prompt, so its end is in {imported.overflow_entries} of them.")
    for what in imported.left_out:
        click.echo(f"Left out: {what}")
