"""Finds the lore that a line touches on. An entry whose `when` does not hold is never looked at."""

from sidecar.content import mentions
from sidecar.content.schema import Lore
from sidecar.dialogue.meaning import Meaning
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.prompt import count_tokens
from sidecar.inference.engine import Format

_RELATED = 0.42
_TOUCHES_A_RULE = 0.3
_MOST_BY_MEANING = 2


def known_lore(npc: Npc) -> list[Lore]:
    return [
        entry
        for entry in (*npc.persona.lore, *npc.game_lore)
        if (not entry.known_by or npc.persona_id in entry.known_by or npc.id in entry.known_by)
        and npc.allows(entry.when)
    ]


def standing_lore(chat_format: Format, npc: Npc) -> list[str]:
    return _within(
        chat_format, npc.texts(e.text for e in known_lore(npc) if e.always), npc.persona.generation.lore_tokens
    )


async def lore_for(chat_format: Format, meaning: Meaning, npc: Npc, line: str) -> list[str]:
    """Entries named by a keyword, then those close in meaning, in what the standing lore leaves of the budget."""
    entries = [entry for entry in known_lore(npc) if not entry.always]
    # An unlocked secret is in the scene already, but a small model overlooks it there when asked.
    entries += [Lore(text=secret) for secret in npc.open_secrets]
    texts = [npc.text(entry.text) for entry in entries]
    closeness = await meaning.similarities_so_far(line, texts)
    ranked = sorted(range(len(entries)), key=lambda index: -closeness[index])
    named = [index for index in ranked if mentions(entries[index], line)]
    related = [i for i in ranked[:_MOST_BY_MEANING] if closeness[i] >= _RELATED and not entries[i].also_keywords]
    room = npc.persona.generation.lore_tokens - count_tokens(chat_format, *standing_lore(chat_format, npc))
    return _within(chat_format, list(dict.fromkeys(texts[index] for index in named + related)), room)


async def rule_touched_by(meaning: Meaning, npc: Npc, line: str) -> str:
    """The rules are in the persona already, but a small model keeps to one only if it stands by the line."""
    rules = npc.texts(npc.persona.rules)
    closeness = await meaning.similarities_so_far(line, rules)
    return rules[int(closeness.argmax())] if rules and closeness.max() >= _TOUCHES_A_RULE else ""


def _within(chat_format: Format, texts: list[str], room: int) -> list[str]:
    kept = []
    for text in texts:
        if (cost := count_tokens(chat_format, text)) <= room:
            kept.append(text)
            room -= cost
    return kept
