from pathlib import Path

import click

from sidecar.cli.options import EXISTING_FOLDER, json_option, mods_option


@click.command()
@click.argument("game", type=EXISTING_FOLDER)
@mods_option
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@json_option
def command(game: Path, mods: tuple[Path, ...], strict: bool, as_json: bool) -> None:
    """Validate the game folder GAME and its mods. Exits with 1 if there is an error."""
    import json
    import os

    import msgspec

    from sidecar.content import Library
    from sidecar.content.problems import printable
    from sidecar.world.checking import all_problems

    library = Library(game, mods, strict=False)
    snapshot = library.snapshot
    problems = all_problems(library)
    errors = sum(problem.severity == "error" for problem in problems)
    counts = {
        "personas": len(snapshot.personas),
        "lore": len(snapshot.lore),
        "flows": len(snapshot.flows),
        "skills": len(snapshot.skills),
        "errors": errors,
        "warnings": len(problems) - errors,
    }
    failed = bool(problems if strict else errors)
    if as_json:
        report = {"ok": not failed, **counts, "mods": snapshot.mods, "problems": msgspec.to_builtins(problems)}
        click.echo(json.dumps(report, indent=2))
    else:
        counts = {name: count for name, count in counts.items() if count or name not in ("flows", "skills")}
        lines = [str(problem).removeprefix(f"{Path.cwd()}{os.sep}") for problem in problems]
        if snapshot.mods:
            lines.append(printable(f"Mods, in load order: {', '.join(snapshot.mods)}"))
        click.echo("\n".join([*lines, ", ".join(f"{name}: {count}" for name, count in counts.items()).capitalize()]))
    if failed:
        raise SystemExit(1)
