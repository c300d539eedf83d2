from pathlib import Path

import click

from sidecar.cli.options import game_option, mods_option


def _pairs(_: click.Context, __: click.Parameter, written: tuple[str, ...]) -> dict[str, object]:
    import json

    values: dict[str, object] = {}
    for pair in written:
        name, sign, text = pair.partition("=")
        if not (name and sign):
            raise click.BadParameter(f"write `{pair}` as NAME=VALUE")
        try:
            values[name] = json.loads(text)
        except ValueError:
            values[name] = text
    return values


@click.command()
@click.argument("skill")
@click.argument("slots", metavar="[SLOT=VALUE]...", nargs=-1, callback=_pairs)
@game_option
@mods_option
@click.option("--npc", help="The persona that runs it.  [default: one that lists it; none for an event]")
@click.option("--fact", "facts", metavar="NAME=VALUE", multiple=True, callback=_pairs, help="May be repeated.")
@click.option("--state", metavar="NAME=VALUE", multiple=True, callback=_pairs, help="Saved state. May be repeated.")
@click.option("--event", metavar="NAME", help="Call `on_event` instead, with the slots as the event's data.")
def command(
    skill: str,
    slots: dict[str, object],
    game: Path,
    mods: tuple[Path, ...],
    npc: str | None,
    facts: dict[str, object],
    state: dict[str, object],
    event: str | None,
) -> None:
    """Run SKILL once, as at a new game, and print its result and effects as JSON. A VALUE is JSON, or else text."""
    import logging

    import msgspec

    from sidecar.content import Library
    from sidecar.world.skills.trial import run_once

    logging.basicConfig(level=logging.INFO, format="%(message)s")
    report = run_once(Library(game, mods), skill, npc, slots, facts, state, event)
    click.echo(msgspec.json.format(msgspec.json.encode(report)).decode())
