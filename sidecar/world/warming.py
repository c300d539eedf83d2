"""Reads the language tables and compiles their patterns, which the first line would otherwise wait for."""

import asyncio

from sidecar.content.schema import Guard
from sidecar.dialogue.cues import shown_by
from sidecar.dialogue.gossip_words import confides
from sidecar.dialogue.guard.offence import offences
from sidecar.dialogue.stage import Stage
from sidecar.dialogue.stance import stance_by_words
from sidecar.dialogue.tools.clauses import compile_grammar
from sidecar.dialogue.tools.terms import meanings_of
from sidecar.world.flows import tables
from sidecar.world.flows.reading import read

_LINE = "Thank you, I will take two."


async def warm_up(stage: Stage) -> None:
    await stage.embedder_settled.wait()  # by then `hello` has been answered
    await asyncio.to_thread(_read_tables, stage.cast.content.settings.guard)


def _read_tables(guard: Guard) -> None:
    offences(guard)
    compile_grammar()
    for name in tables.table().patterns:
        tables.pattern(name)
    for reader in (read, meanings_of, stance_by_words, shown_by, confides):
        reader(_LINE)
