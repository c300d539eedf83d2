"""Briefings made by hand, and a model that says what a test tells it to."""

import asyncio

import msgspec

from sidecar.content.schema import Persona, Settings
from sidecar.dialogue.briefing import Briefing
from sidecar.dialogue.guard.review import SpeechGuard
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.speech import Delivery, Speech
from sidecar.inference.scripted_engine import ScriptedFormat
from sidecar.memory.log import Entry

FORMAT = ScriptedFormat()
SMITH = {
    "name": "Orla Finch",
    "title": "a blacksmith",
    "background": "You have run the forge for thirty years. A repair costs 8 gold. "
    "You sell swords for 40 gold and daggers for 15 gold.",
    "taboo_topics": ["the war in the north"],
    "rules": ["Never lend tools to strangers."],
}
TEA_SELLER = {
    "name": "林婆婆",
    "language": "zh",
    "title": "茶摊的主人",
    "background": "一碗绿茶两文钱，一碗姜茶三文钱。",
}
SHIP = {"name": "Vesper", "title": "the ship's computer", "background": "You run the starship Auk."}
CLERK = {"name": "Priya", "title": "a motel receptionist", "background": "You work nights in Ohio, mostly on a laptop."}


def briefing(line="Hello.", persona=SMITH, settings=None, history=(), **fields):
    persona, settings = msgspec.convert(persona, Persona), msgspec.convert(settings or {}, Settings)
    npc = Npc("npc", "npc", persona, settings, persona.language or "en", player_name="Ada")
    turns = [Entry(number, "say", "npc", heard, said, False, 0, {}) for number, (heard, said) in enumerate(history)]
    return Briefing(FORMAT, npc, line, turns, **fields)


class Actor:
    """Says the first of its takes that carries on from the prompt without a banned token."""

    def __init__(self, takes):
        self.takes, self.generations = takes, []

    async def stream(self, generation, distance=0):
        self.generations.append(generation)
        said = generation.prompt.text.rpartition("[assistant]\n")[2].replace("：", ":", 1).partition(":")[2].strip()
        for take in self.takes:
            tokens = FORMAT.encode(take[len(said) :])[: generation.max_tokens]
            if take.startswith(said) and not set(tokens[:3]) & set(generation.banned):
                for token in tokens:
                    yield FORMAT.decode([token])
                return


def perform(brief, *takes, aside=False, **delivery):
    """The finished speech, and the pieces that it released."""
    pieces = []
    limits = {"max_tokens": 100, "max_sentences": 3, "temperature": 0, "seed": 0} | delivery
    speech = Speech(Actor(takes), SpeechGuard(brief, True, aside), Delivery(**limits), pieces.append)
    asyncio.run(speech.speak(brief.script()))
    return speech, pieces
