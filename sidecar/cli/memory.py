import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sidecar.cli.options import FOLDER, game_option, json_option, mods_option
from sidecar.paths import chat_saves_folder

if TYPE_CHECKING:
    from sidecar.memory.memories import Memory
    from sidecar.memory.store import Store


@dataclass(frozen=True)
class Opened:
    store: "Store"
    game: Path
    mods: tuple[Path, ...]
    as_json: bool
    output: list[str]  # printed once the save is written, so that nothing is reported that then fails

    def show(self, memories: "list[Memory]") -> None:
        from sidecar.content.problems import printable

        if self.as_json:
            self.output.append(_as_json(memories))
            return
        for memory in memories:
            who, text = memory.speaker or memory.source, " ".join(memory.text.split())
            self.output.append(printable(f"{memory.id:>6}  {memory.npc}  [{who}]  {text}"))

    def check_npc(self, npc: str) -> None:
        from sidecar.content import Library
        from sidecar.memory.editing import require_npc

        require_npc(self.store, npc, lambda: Library(self.game, self.mods).snapshot.personas)


def in_a_save(write: bool = False) -> Callable[[Callable[..., Awaitable[None]]], Callable[..., None]]:
    """Adds the options that name a save, and runs the command with that save open."""

    def decorate(action: Callable[..., Awaitable[None]]) -> Callable[..., None]:
        @wraps(action)
        def run(
            slot: str | None,
            file: Path | None,
            saves: Path | None,
            game: Path,
            mods: tuple[Path, ...],
            as_json: bool,
            **arguments: Any,
        ) -> None:
            import asyncio

            from sidecar.memory.editing import opened_save

            async def main() -> None:
                async with opened_save(saves or chat_saves_folder(game), slot, file, write=write) as store:
                    await action(Opened(store, game, mods, as_json, output), **arguments)

            if bool(slot) == bool(file):
                raise click.UsageError("Name the save with either --slot or --file.")
            output: list[str] = []
            asyncio.run(main())
            for line in output:
                click.echo(line)

        options = (
            click.option("--slot", help="A slot in the saves folder."),
            click.option(
                "--file", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="A save file, instead."
            ),
            click.option("--saves", type=FOLDER, help="The saves folder.  [default: where `chat` saves]"),
            *(game_option, mods_option, json_option),
        )
        for option in reversed(options):
            run = option(run)
        return run

    return decorate


@click.group()
def command() -> None:
    """List, search, add, forget and export memories in a save."""


@command.command("list")
@click.option("--npc", help="Only this NPC's.")
@click.option("--limit", type=click.IntRange(1, 10**9), help="Only the newest so many.")
@in_a_save()
async def list_(save: Opened, npc: str | None, limit: int | None) -> None:
    """List memories, oldest first."""
    if npc:
        save.check_npc(npc)
    save.show(save.store.memories.newest(npc, limit)[::-1])


@command.command()
@click.argument("query")
@click.option("--npc", required=True)
@click.option("-k", "--limit", type=click.IntRange(1, 1000), default=5, show_default=True)
@in_a_save()
async def search(save: Opened, query: str, npc: str, limit: int) -> None:
    """Rank an NPC's memories against QUERY, as a turn would."""
    from sidecar.inference.embedder import Embedder, embedder_with_id

    save.check_npc(npc)
    if folder := embedder_with_id(save.store.vectors.made_by()):
        embedder = Embedder(folder)
        save.store.vectors.use(embedder.embed, embedder.id)
        await save.store.vectors.settled()
    else:
        click.echo("Searching by words alone: no installed embedder made this save's vectors.", err=True)
    save.show(await save.store.recall.top(npc, query, limit))


@command.command()
@click.argument("text")
@click.option("--npc", "npcs", required=True, multiple=True, help="Who remembers it. May be repeated.")
@click.option("--speaker", help="Who said it: `player`, or a name.")
@click.option("--when", help="A label for the occasion, such as a date.")
@click.option("--importance", type=click.FloatRange(0, 1))
@click.option("--pinned", is_flag=True, help="It never fades.")
@click.option("--secret", is_flag=True, help="It is never passed on to another NPC.")
@in_a_save(write=True)
async def add(save: Opened, text: str, npcs: tuple[str, ...], **fields: Any) -> None:
    """Have NPCs remember TEXT."""
    for npc in npcs:
        save.check_npc(npc)
    memories = save.store.memories
    save.show(memories.with_ids(list(memories.remember(npcs, text, **fields).values())))


@command.command()
@click.argument("ids", type=int, nargs=-1, required=True)
@in_a_save(write=True)
async def forget(save: Opened, ids: tuple[int, ...]) -> None:
    """Remove the memories with these IDS, all or none."""
    from sidecar.world.talk.secrets import Secrets

    memories = save.store.memories
    for npc in {memories.find(None, memory).npc for memory in ids}:
        Secrets(memories).seal(npc)
    save.show([memories.forget(None, memory) for memory in dict.fromkeys(ids)])


@command.command("export")
@click.option("--npc", help="Only what concerns this NPC.")
@in_a_save()
async def export_(save: Opened, npc: str | None) -> None:
    """Print the whole save as JSON."""
    from sidecar.memory.editing import export

    if npc:
        save.check_npc(npc)
    save.output.append(_as_json(export(save.store, npc)))


def _as_json(value: object) -> str:
    import msgspec

    return json.dumps(msgspec.to_builtins(value), indent=2, ensure_ascii=False)
