"""What belongs in an NPC's world, as its game's content shows it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from sidecar.content.schema import Guard
from sidecar.dialogue.guard import tables
from sidecar.dialogue.guard.offence import ALLOWED
from sidecar.dialogue.guard.phrases import Hit, Phrases, spelled_out, units
from sidecar.dialogue.guard.tables import listed, phrases, shows
from sidecar.dialogue.memory_prompt import describe_memory
from sidecar.dialogue.npc import Npc
from sidecar.inference.engine import Format
from sidecar.memory.words import sentences

if TYPE_CHECKING:
    from sidecar.dialogue.briefing import Briefing

_LORE_READ = 60  # entries: enough to tell the age. The rest count when a line brings them up.
_SETTING_WEIGHT = 3
_FOREIGN = ("industrial", "modern", "places", "famous", "fourth_wall", "model_talk")


@dataclass(frozen=True)
class World:
    era: str
    on_earth: bool
    takes_any_name: bool  # in our own world there are too many real names to tell from invented ones
    knows_our_day: bool  # its people, firms and works
    is_machine: bool  # the NPC is one, in its own world
    lexicon: Phrases
    own_phrases: frozenset[str]  # the lexicon's phrases that the content uses
    own_words: frozenset[str]

    @property
    def has_technology(self) -> bool:
        return self.era in ("modern", "future")

    def jargon(self, text: str) -> int | None:
        """Where a word starts that no list has, but that only a later age could have coined."""
        found = None if self.has_technology else shows("technical", text)
        listed_too = found and self.lexicon.find(found[0])
        return found.start() if found and not listed_too and found[0].lower() not in self.own_words else None

    def foreign(self, hit: Hit) -> str:
        """The kind of fault that the word is here, if it is one."""
        if hit.label == "model_talk":
            return "ai"
        belongs = {
            ALLOWED: True,
            "industrial": self.era != "old",
            "modern": self.has_technology,
            "places": self.on_earth,
            "famous": self.knows_our_day,
            "fourth_wall": False,
        }[hit.label]
        if belongs or hit.phrase in self.own_phrases:
            return ""
        return "out_of_character" if hit.label == "fourth_wall" else "out_of_world"


def world_of(briefing: Briefing) -> World:
    npc = briefing.npc
    setting, role = npc.text(npc.settings.setting), f"{npc.name}, {npc.text(npc.persona.title)}"
    lore = npc.texts(entry.text for entry in (*npc.persona.lore, *npc.game_lore)[:_LORE_READ])
    content = (*persona_facts(npc), *npc.texts(npc.persona.knowledge_scope), npc.text(npc.persona.speech_style), *lore)
    # What a turn brings makes its own words belong, but never moves the age: that must not change from line to line.
    moment = (*moment_facts(briefing), *briefing.directions)
    return _world(npc.settings.guard, setting, role, npc.text(npc.persona.background), content, moment)


def persona_facts(npc: Npc) -> list[str]:
    persona = npc.persona
    spoken = (*(example.npc for example in persona.examples), *persona.greetings, *(c.reply for c in persona.choices))
    authored = (npc.settings.setting, persona.title, persona.background, *persona.traits, *persona.rules, *spoken)
    return [npc.name, *npc.texts((*authored, *(tool.description for tool in persona.tools)))]


def moment_facts(briefing: Briefing) -> list[str]:
    """What the game says now. What the player or an NPC once said is not among it."""
    recalled = {describe_memory(briefing.npc, memory) for memory in briefing.summary}
    witnessed = [m.text for m in (*briefing.summary, *briefing.memories) if m.source == "game" and not m.origin]
    return [*(line for line in briefing.scene if line not in recalled), *briefing.sights, *briefing.lore, *witnessed]


def is_own_name(text: str, hit: Hit) -> bool:
    """A player may come from Lisbon, and call a cat Napoleon."""
    if hit.label not in ("places", "famous"):
        return False
    sentence = sentences(text[max(0, hit.start - 200) : hit.start] + "x")[-1][:-1]
    return bool(shows("about_self", sentence) and shows("naming", sentence))


def is_real_name(chat_format: Format, word: str) -> bool:
    """A vocabulary has a token for " Paris" and none for " paris". An invented name has neither."""
    if not word.isascii() or word.islower() or len(word) < 3 or word.lower() in listed("everyday_names"):
        return False
    return len(chat_format.encode(f" {word}")) == 1 < len(chat_format.encode(f" {word.lower()}"))


@lru_cache(maxsize=64)
def _world(
    settings: Guard, setting: str, role: str, background: str, content: tuple[str, ...], moment: tuple[str, ...]
) -> World:
    lexicon = _lexicon(settings.allowed_words)
    stated = _signs([setting])
    signs = _signs(content) + Counter({sign: count * (_SETTING_WEIGHT - 1) for sign, count in stated.items()})
    era = _era(signs) if settings.era == "auto" else settings.era
    implied = signs["home"] if era == "future" else era != "old" and not signs["old_hint"]
    on_earth = bool(signs["places"] or implied) if settings.real_world == "auto" else settings.real_world == "known"
    # A mod can rewrite a persona but not the setting, so where that has no machines, no NPC is one.
    no_machines = settings.era == "old" or bool(stated["old_hint"] and _era(stated) == "old")
    return World(
        era=era,
        on_earth=on_earth,
        takes_any_name=on_earth or settings.new_names or not settings.enabled,
        knows_our_day=on_earth and (era == "modern" or (era == "future" and settings.real_world == "known")),
        is_machine=not no_machines and _is_machine(role, background),
        lexicon=lexicon,
        own_phrases=frozenset(hit.phrase for text in (*content, *moment) for hit in _affirmed(lexicon, text)),
        own_words=frozenset(word for text in (*content, *moment) for word in _words(text)),
    )


def _signs(texts: Iterable[str]) -> Counter[str]:
    finders = _hints(), _lexicon(()), phrases("home")
    found = {(hit.label, hit.phrase) for text in texts for finder in finders for hit in _affirmed(finder, text)}
    return Counter(label for label, _ in found)


def _era(signs: Counter[str]) -> str:
    industrial, modern = (signs[era] + signs[f"{era}_hint"] for era in ("industrial", "modern"))
    if 2 * (industrial + modern + signs["future_hint"]) <= signs["old_hint"]:
        return "old"
    if signs["future_hint"] > signs["modern_hint"] + signs["industrial_hint"]:
        return "future"
    early = signs["industrial_hint"] + signs["old_hint"]
    return "industrial" if early > modern else "modern"


def _is_machine(role: str, background: str) -> bool:
    introduced = shows("introduction", background)
    # "The ship's computer" is one, and "a computer engineer" is not.
    return any(
        shows("noun_ends", text[hit.end :])
        for text in (role, introduced[0] if introduced else "")
        for hit in phrases("machine").find(text)
    )


@lru_cache(maxsize=2048)
def _affirmed(finder: Phrases, text: str) -> tuple[Hit, ...]:
    """A rule such as "You know nothing of computers" brings no computers into the world."""
    return tuple(
        hit
        for sentence in sentences(text)
        for hit in finder.find(sentence)
        if not shows("negation", sentence[: hit.start]) or (hit.label == "places" and not shows("ignorance", sentence))
    )


@lru_cache(maxsize=1024)
def _words(text: str) -> frozenset[str]:
    return frozenset(unit.word for unit in units(text))


@lru_cache(maxsize=4)
def _lexicon(allowed: tuple[str, ...]) -> Phrases:
    return Phrases({**{name: listed(name) for name in _FOREIGN}, ALLOWED: (*listed(ALLOWED), *allowed)})


@cache
def _hints() -> Phrases:
    return Phrases({f"{era}_hint": spelled_out(listing) for era, listing in tables.words().hints.items()})
