"""The shape of everything that authors write."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

# One string for every language, or a map from language code to string.
Text = str | dict[str, str]
Condition = Annotated[str, Meta(extra={"format": "condition"})]
Language = Annotated[str, Meta(extra={"format": "language"})]


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Generation(Section, frozen=True):
    temperature: Annotated[float, Meta(ge=0, le=2)] = 0.6
    max_tokens: Annotated[int, Meta(ge=8, le=400)] = 100
    max_sentences: Annotated[int, Meta(ge=1, le=20)] = 3
    prompt_tokens: Annotated[int, Meta(ge=200, le=6000)] = 800
    lore_tokens: Annotated[int, Meta(ge=0, le=4000)] = 120
    timeout: Annotated[float, Meta(gt=0, le=3600)] = 30
    tool_timeout: Annotated[float, Meta(gt=0, le=3600)] = 15


class Memory(Section, frozen=True):
    recent_turns: Annotated[int, Meta(ge=0, le=100)] = 8
    recalled: Annotated[int, Meta(ge=0, le=20)] = 3


class Performance(Section, frozen=True):
    device: Literal["auto", "cpu", "cuda"] = "auto"
    threads: Annotated[int, Meta(ge=0, le=256)] = 0
    cache_mb: Annotated[int, Meta(ge=0)] = 700
    max_tokens_per_second: Annotated[float, Meta(ge=0)] = 0


class Guard(Section, frozen=True):
    enabled: bool = True
    blocked_words: tuple[str, ...] = ()
    allowed_words: tuple[str, ...] = ()


class Mods(Section, frozen=True):
    allow_tools: bool = False


class Settings(Section, frozen=True):
    """game.yaml."""

    title: Text = ""
    language: Language = "en"
    languages: tuple[Language, ...] = ()
    setting: Text = ""
    model: Text = ""
    embedder: str = ""
    engine: Literal["auto", "ctranslate2", "onnxruntime", "scripted"] = "auto"
    generation: Generation = Generation()
    memory: Memory = Memory()
    performance: Performance = Performance()
    guard: Guard = Guard()
    mods: Mods = Mods()


class State(Section, frozen=True):
    affinity: Annotated[float, Meta(ge=0, le=100)] = 50
    trust: Annotated[float, Meta(ge=0, le=1)] = 0.5
    mood: str = "neutral"
    goal: Text = ""


class Secret(Section, frozen=True):
    text: Text
    when: Condition = ""


class Exchange(Section, frozen=True):
    """An example of how the NPC talks."""

    player: Text = ""
    npc: Text = ""


class Choice(Section, frozen=True):
    """A line that the player can pick instead of typing. With a `reply`, the answer is authored too."""

    id: str
    text: Text
    reply: Text = ""
    when: Condition = ""


class Tool(Section, frozen=True):
    name: Annotated[str, Meta(extra={"format": "tool_name"})]
    description: Text = ""
    parameters: Annotated[dict[str, Any], Meta(extra={"format": "parameters"})] = field(
        default_factory=lambda: {"type": "object", "properties": {}, "required": []}
    )
    examples: tuple[Text, ...] = ()
    when: Condition = ""


class Lore(Section, frozen=True):
    text: Text
    id: str = ""
    keywords: tuple[str, ...] = ()
    also_keywords: tuple[str, ...] = ()
    case_sensitive: bool = False
    always: bool = False
    known_by: tuple[str, ...] = ()
    when: Condition = ""


class Persona(Section, frozen=True):
    name: Text
    title: Text = ""
    background: Text = ""
    traits: tuple[Text, ...] = ()
    speech_style: Text = ""
    knowledge_scope: tuple[Text, ...] = ()
    taboo_topics: tuple[Text, ...] = ()
    rules: tuple[Text, ...] = ()
    examples: tuple[Exchange, ...] = ()
    language: Language = ""
    aliases: tuple[str, ...] = ()
    actions: Annotated[tuple[str, ...], Meta(min_length=1)] = ("idle",)
    emotions: Annotated[tuple[str, ...], Meta(min_length=1)] = ("neutral",)
    greetings: tuple[Text, ...] = ()
    fallback_lines: tuple[Text, ...] = ()
    deflections: tuple[Text, ...] = ()
    choices: tuple[Choice, ...] = ()
    sees: tuple[str, ...] = ()
    state: State = State()
    generation: Generation = Generation()
    memory: Memory = Memory()
    secrets: tuple[Secret, ...] = ()
    lore: tuple[Lore, ...] = ()
    tools: tuple[Tool, ...] = ()


class PersonaFile(Persona, frozen=True):
    """One file in personas/, before templates and mods are folded in."""

    extends: str = ""
    template: bool = False


class LoreFile(Section, frozen=True):
    """One file in lore/. It may also be the bare list, or a single entry."""

    entries: tuple[Lore, ...] = ()
