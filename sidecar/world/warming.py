"""Reads the language tables and compiles their patterns, which the first line would otherwise wait for."""

from sidecar.content.schema import Guard
from sidecar.dialogue.cues import shown_by
from sidecar.dialogue.gossip_words import confides
from sidecar.dialogue.guard.offence import offences
from sidecar.dialogue.stance import stance_by_words
from sidecar.dialogue.tools.clauses import compile_grammar
from sidecar.dialogue.tools.terms import meanings_of
from sidecar.world.flows import tables
from sidecar.world.flows.reading import read

_LINE = "Thank you, I will take two."


def warm_up(guard: Guard) -> None:
    """Touches no state of play, so it may run on any thread."""
    offences(guard)
    compile_grammar()
    for name in tables.table().patterns:
        tables.pattern(name)
    for reader in (read, meanings_of, stance_by_words, shown_by, confides):
        reader(_LINE)
