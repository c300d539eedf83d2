import sys
from pathlib import Path

import click

from sidecar.cli.options import FOLDER, game_option


@click.command("bundle")
@game_option
@click.option("--out", type=FOLDER, required=True, help="A new or empty folder, or an earlier bundle to update.")
@click.option(
    "--platform",
    type=click.Choice(["linux", "windows"], case_sensitive=False),
    default="linux" if sys.platform == "linux" else "windows",
    show_default=True,
    help="The player's system, on x86-64.",
)
@click.option("--model", help="Ship this model, for every language, in place of those in game.yaml.")
@click.option("--extra-model", multiple=True, help="Ship this one too, for an options menu. May be repeated.")
@click.option("--cuda", is_flag=True, help="Add NVIDIA's libraries, so that players with its cards use them.")
@click.option("--mods", type=FOLDER, multiple=True, help="Mods that must load with this game. They are not shipped.")
def command(
    game: Path,
    out: Path,
    platform: str,
    model: str | None,
    extra_model: tuple[str, ...],
    cuda: bool,
    mods: tuple[Path, ...],
) -> None:
    """Make the folder that a game ships. It runs from anywhere, with no Python and no network."""
    from sidecar.bundle.assembly import Order, assemble

    order = Order(game, out, platform, mods, model, extra_model, cuda)
    outcome = assemble(order, lambda step: click.echo(step, err=True))
    click.echo(
        f"Bundled for {platform} in {out}: {outcome.other_bytes / 1e6:.0f} MB, and {outcome.model_bytes / 1e6:.0f} MB "
        f"of models. Files: {outcome.files}, changed: {outcome.changed}."
    )
