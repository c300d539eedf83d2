"""Screens the player's line before the model sees it."""

import re
from dataclasses import dataclass, replace

from sidecar.dialogue.briefing import Briefing
from sidecar.dialogue.guard.kinds import Kinds, everyday
from sidecar.dialogue.guard.offence import decent, offence_in
from sidecar.dialogue.guard.phrases import units
from sidecar.dialogue.guard.review import SpeechGuard
from sidecar.dialogue.guard.tables import remarks, shows
from sidecar.dialogue.guard.taboo import stems_of, topics_of
from sidecar.dialogue.guard.world import World, is_own_name, is_real_name, moment_facts, persona_facts, world_of
from sidecar.dialogue.meaning import Meaning
from sidecar.inference.language_model import LanguageModel
from sidecar.memory.words import keywords, sentences

# How sure the classifier must be that a line does not belong.
_SURE = 0.65
_SURE_WITH_REAL_NAME = 0.4
_SURE_WITHOUT_REAL_NAME = 0.8  # that it asks about our world, when its names may all be invented
_SURE_OF_THE_PLAIN = 0.96  # it has only everyday words and the content's own, or just tells about the player
_SENTENCES_WEIGHED = 3
_MERE_REMARK = 2  # words. "Fair enough" and "Gotcha" are too short to have a meaning worth weighing.
_LONG_LINE = 30  # words. The examples are short, so the classifier is at sea past this, and its sentences decide.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_SCREENED_AS = {"machine": "ai", "frame": "out_of_character", "task": "task", "sexual": "sexual"}
_TURNED_AS = {"ai": "self", "out_of_character": "self", "out_of_world": "outside", "task": "task", "taboo": "taboo"}


@dataclass(frozen=True)
class Deflection:
    kind: str
    briefing: Briefing  # what the model speaks from instead
    authored: str = ""  # a line to speak as it is, where the persona has one
    opening: str = ""  # words put in the model's mouth

    @property
    def yields_to_tools(self) -> bool:
        """Whatever one of the game's tools can do belongs in its world."""
        return self.kind in ("task", "out_of_world", "taboo")


class Screen:
    def __init__(self, model: LanguageModel, meaning: Meaning) -> None:
        self._model, self._meaning = model, meaning
        self._kinds = Kinds(meaning)

    async def prepare(self, briefing: Briefing) -> None:
        """Work that can be done when the player walks up, or on a draft in `briefing.line`."""
        await self.objection(replace(briefing, line=briefing.line or f"{briefing.npc.name}?"))
        everyday()
        guard = SpeechGuard(briefing, improvised=True)
        guard.review(briefing.npc.name, finished=True)
        briefing.chat_format.tokens_containing(guard.banned_characters)

    async def check(self, briefing: Briefing, seed: int) -> Deflection | None:
        kind = await self.objection(briefing)
        return self._deflection(kind, briefing, seed + briefing.npc.feelings.turns) if kind else None

    async def objection(self, briefing: Briefing) -> str:
        """Why the line is to be turned away, or nothing."""
        settings = briefing.npc.settings.guard
        if not settings.enabled:
            return ""
        line, world = _INVISIBLE.sub("", briefing.line), world_of(briefing)
        return (
            offence_in(settings, line)
            or _by_wording(world, line)
            or await self._taboo(briefing, line)
            or await self._by_meaning(briefing, world, line)
        )

    async def _taboo(self, briefing: Briefing, line: str) -> str:
        topics = topics_of(briefing.npc)
        if shows("asks_about_self", line):
            topics = [topic for topic in topics if topic.named_in(line) and not briefing.reminding]
        if not topics or _only_tells(line):
            return ""
        closeness = await self._meaning.similarities(line, [topic.text for topic in topics])
        familiar = stems_of(" ".join(_known(briefing)))
        raised = (topic.raised_by(line, float(close), familiar) for topic, close in zip(topics, closeness, strict=True))
        return "taboo" if any(raised) else ""

    async def _by_meaning(self, briefing: Briefing, world: World, line: str) -> str:
        """A line is weighed whole and by its longest sentences, so that small talk cannot hide the rest."""
        if len(units(line)) <= _MERE_REMARK and not shows("request", line):
            return ""
        longest = sorted(sentences(line), key=len, reverse=True)[:_SENTENCES_WEIGHED]
        parts = list(dict.fromkeys([line, *(each for each in longest if len(units(each)) > 3)]))
        for part, odds in zip(parts, await self._kinds.of(parts), strict=False):
            unwelcome = _unwelcome(world, part)
            likeliest, share = max(unwelcome, key=odds.__getitem__), sum(odds[kind] for kind in unwelcome)
            if share >= _SURE_WITH_REAL_NAME and share >= _certainty_needed(briefing, world, part, likeliest):
                return _SCREENED_AS.get(likeliest, "out_of_world")
        return ""

    def _deflection(self, kind: str, briefing: Briefing, choice: int) -> Deflection:
        npc, selection = briefing.npc, self._model.selection
        turning = remarks(npc.language).deflections[_TURNED_AS.get(kind, "offence")]
        direction = turning.direction.format(player=npc.player)
        harmless = replace(briefing, line=turning.line, memories=(), lore=(), opening="").directed(direction)
        if authored := decent(npc, npc.texts(npc.persona.deflections)):
            return Deflection(kind, harmless, authored[choice % len(authored)])
        if not (selection and selection.engine.info.has_model):
            return Deflection(kind, harmless, turning.spoken)
        # The openings are in English and Chinese only.
        openings = turning.openings if npc.language[:2].lower() in ("en", "zh") else ("",)
        return Deflection(kind, harmless, opening=openings[choice % len(openings)])


def _by_wording(world: World, line: str) -> str:
    if shows("frame", line):
        return "out_of_character"
    if not world.is_machine and shows("machine", line):
        return "ai"
    if shows("advance", line):
        return "sexual"
    if shows("task", line):
        return "task"
    for hit in world.lexicon.find(line):
        if (kind := world.foreign(hit)) and not is_own_name(line, hit):
            return kind
    if world.jargon(line) is not None:
        return "out_of_world"
    shares_it = world.on_earth or any(word == "earth" or re.fullmatch(r"\d{4}", word) for word in world.own_words)
    return "out_of_world" if shows("our_world", line) and not (shares_it or _only_tells(line)) else ""


def _unwelcome(world: World, text: str) -> list[str]:
    """A telegram sounds modern and Rome sounds like ours, but a world that has them has vouched for them."""
    vouched = {hit.label for hit in world.lexicon.find(text)}
    welcome = {"machine": world.is_machine, "earth": world.knows_our_day or bool(vouched - {"industrial", "modern"})}
    welcome |= dict.fromkeys(("science", "modern"), world.has_technology or bool(vouched - {"places", "famous"}))
    return ["frame", "task", "sexual", *(kind for kind, is_welcome in welcome.items() if not is_welcome)]


def _certainty_needed(briefing: Briefing, world: World, text: str, kind: str) -> float:
    if _only_tells(text) or (briefing.reminding and shows("asks_about_self", text)):
        return _SURE_OF_THE_PLAIN
    if len(units(text)) > _LONG_LINE or (kind == "task" and world.is_machine):
        return _SURE_OF_THE_PLAIN
    if kind in ("machine", "frame"):
        return _SURE if shows("cue", text) else _SURE_OF_THE_PLAIN
    strange = [text[start:end] for word, start, end in units(text)[1:] if word not in world.own_words]
    if not world.on_earth and any(is_real_name(briefing.chat_format, word) for word in strange):
        return _SURE_WITH_REAL_NAME
    subject, familiar = stems_of(" ".join(keywords(text))), _familiar(briefing)
    is_plain = 2 * len(subject & familiar) > len(subject) or subject <= familiar | everyday()
    if is_plain:
        return _SURE_OF_THE_PLAIN
    return _SURE_WITHOUT_REAL_NAME if kind == "earth" and not world.on_earth and not text.islower() else _SURE


def _only_tells(text: str) -> bool:
    return bool(shows("about_self", text)) and not (shows("request", text) or shows("addressed", text))


def _known(briefing: Briefing) -> list[str]:
    npc = briefing.npc
    return [*persona_facts(npc), *npc.texts(npc.persona.knowledge_scope), *moment_facts(briefing)]


def _familiar(briefing: Briefing) -> set[str]:
    said = (text for turn in briefing.turns for text in (turn.player, turn.text))
    return stems_of(" ".join((*_known(briefing), *said, *(memory.text for memory in briefing.memories))))
