from pathlib import Path
from typing import Any

import click

from sidecar.cli.options import game_option, json_option, model_options, mods_option


@click.command("doctor")
@game_option
@mods_option
@model_options
@click.option("--out", type=click.File("w", encoding="utf-8"), help="Write the report to this file too, to send in.")
@json_option
def command(out: Any, as_json: bool, **options: Path | str | int | None) -> None:
    """Load the model as a game would, and report what was chosen and why. Exits with 1 if no NPC can talk."""
    from sidecar.bench.doctor import examine
    from sidecar.bench.report import format_report

    report = examine(**options)
    for file in [None, out] if out else [None]:
        click.echo(format_report(report, as_json), file)
    raise SystemExit(1 if report["problem"] else 0)
