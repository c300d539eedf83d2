from pathlib import Path

import click

from sidecar.cli.options import game_option, json_option, model_options, mods_option


@click.command("bench")
@game_option
@mods_option
@model_options
@click.option("--turns", type=click.IntRange(1, 100), default=3, show_default=True, help="Lines of each kind to time.")
@json_option
def command(turns: int, as_json: bool, **options: Path | str | int | None) -> None:
    """Hold a conversation as a player would, and report the waits and the memory. It takes about a minute."""
    from sidecar.bench.measure import measure
    from sidecar.bench.report import format_report

    click.echo(format_report(measure(turns, **options), as_json))
