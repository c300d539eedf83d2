"""What the model is told about who it is, and about the moment."""

from collections.abc import Iterable

from sidecar.content import show_fact
from sidecar.content.schema import Persona, Settings
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.wording import table_language

_LOW_TRUST = 0.2


def describe_persona(npc: Npc, brief: bool = False) -> str:
    """Changes only with the persona's file, so it stays cached. `brief` is enough for one line said in passing."""
    persona, wording = npc.persona, npc.wording

    def listed(template: str, texts: Iterable[str]) -> str:
        items = wording.separator.join(texts)
        return template.format(items=items) if items else ""

    title, style = npc.text(persona.title), npc.text(persona.speech_style)
    identity = (wording.identity_with_title if title else wording.identity).format(name=npc.name, title=title)
    manner = [listed(wording.traits, npc.texts(persona.traits)), style and wording.speech_style.format(text=style)]
    foreign = table_language(npc.language) != npc.language[:2].lower()
    language = wording.other_language.format(language=npc.language) if foreign else ""
    setting = npc.text(npc.settings.setting)
    if brief:
        return lines(identity, setting, *manner, language)
    examples = [wording.example.format(player=npc.text(e.player), npc=npc.text(e.npc)) for e in persona.examples]
    return lines(
        identity,
        setting,
        npc.text(persona.background),
        *manner,
        listed(wording.knowledge, npc.texts(persona.knowledge_scope)),
        listed(wording.taboos, npc.texts(persona.taboo_topics)),
        *npc.texts(persona.rules),
        *([wording.examples, *examples] if examples else []),
        wording.conduct.format(name=npc.name, sentences=persona.generation.max_sentences),
        language,
    )


def describe_facts(npc: Npc) -> list[str]:
    seen = [name for name in npc.persona.sees if name in npc.facts]
    return [npc.wording.fact.format(name=name.replace("_", " "), value=show_fact(npc.facts[name])) for name in seen]


def describe_scene(npc: Npc) -> list[str]:
    """What play changes now and then. It follows the persona, so a change leaves that part cached."""
    wording = npc.wording
    scene = [
        f"{wording.player.format(name=npc.player)} {npc.player_description}".strip(),
        *describe_facts(npc),
        *npc.open_secrets,
        npc.goal and wording.goal.format(goal=npc.goal),
    ]
    return [" ".join(line.split()) for line in scene if line]


def describe_manner(npc: Npc) -> list[str]:
    """What a line can change, and what has to stand next to the line to colour the reply."""
    wording = npc.wording
    manner = [
        "" if npc.mood == "neutral" else wording.mood.format(mood=npc.mood),
        wording.manner[npc.affinity.level].format(player=npc.player),
        wording.distrust.format(player=npc.player) if npc.trust < _LOW_TRUST else "",
    ]
    return [line for line in manner if line]


def estimate_tokens(persona: Persona, settings: Settings, language: str) -> int:
    """Without a tokenizer: about four characters of English to a token, and 1.3 of Chinese."""
    npc = Npc("", "", persona, settings, persona.language or language)
    text = lines(describe_persona(npc), *npc.texts(secret.text for secret in persona.secrets))
    return len(text.encode()) // 4


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)
