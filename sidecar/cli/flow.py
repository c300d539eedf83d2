from pathlib import Path
from typing import TextIO

import click

from sidecar.cli.options import game_option, mods_option


@click.command()
@click.argument("flow", required=False)
@game_option
@mods_option
@click.option("--lines", is_flag=True, help="Show each state's line too.")
@click.option("--language", help="The language of the labels.  [default: the game's]")
@click.option("--out", type=click.File("w", "utf-8"), default="-", help="A file to write instead of printing.")
def command(
    flow: str | None, game: Path, mods: tuple[Path, ...], lines: bool, language: str | None, out: TextIO
) -> None:
    """Print FLOW as a Mermaid diagram. Without FLOW, list the game's flows."""
    from sidecar.content import Library
    from sidecar.content.flows.lookup import flow_named
    from sidecar.content.flows.mermaid import diagram
    from sidecar.content.problems import printable

    content = Library(game, mods).snapshot
    if flow:
        out.write(diagram(flow_named(content, flow), language or content.settings.language, lines))
    else:
        out.writelines(f"{printable(name)}\n" for name in content.flows)
