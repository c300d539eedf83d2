"""Which earlier turns may stand word for word in a prompt."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile

from sidecar.dialogue.npc import Npc
from sidecar.dialogue.persona_prompt import describe_persona
from sidecar.memory.log import Entry, Log
from sidecar.memory.outdated import has_stale_price
from sidecar.memory.words import keywords


def recent_turns(log: Log, npc: Npc, context_free: bool) -> list[Entry]:
    """Oldest first, and half as many again as the persona keeps, since they leave the prompt several at a time."""
    persona = describe_persona(npc)
    turns = [
        turn
        for turn in log.recent_turns(npc.id, npc.persona.memory.recent_turns * 3 // 2)
        if not turn.detail.get("screened") and not _is_outdated(turn, npc, persona)
    ]
    if context_free:
        # Without the greetings just before it, the prompt is the same as it was for them, and so is the reply.
        return list(dropwhile(lambda turn: turn.detail.get("context_free"), reversed(turns)))[::-1]
    return turns


def since_secrets_opened(turns: Sequence[Entry], npc: Npc) -> list[Entry]:
    """For a line that asks about a secret: a model that sees itself plead ignorance before will plead it again."""
    return [turn for turn in turns if turn.detail.get("open_secrets", 0) >= len(npc.open_secrets)]


def echoes_of_persona(npc: Npc, said: str) -> str:
    """The words that a reply took from the persona, kept with its turn."""
    return " ".join(sorted(_words_of(describe_persona(npc)).intersection(keywords(said))))


def _is_outdated(turn: Entry, npc: Npc, persona: str) -> bool:
    """A small model trusts its own last answer over an edited persona, so that answer has to go."""
    if turn.detail.get("content_version") == npc.version:
        return False
    return not _words_of(persona).issuperset(turn.detail.get("echoes", "").split()) or has_stale_price(
        turn.text, persona
    )


@lru_cache(maxsize=64)
def _words_of(persona: str) -> frozenset[str]:
    return frozenset(keywords(persona))
