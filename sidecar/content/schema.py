"""The shape of everything that authors write."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

# One string for every language, or a map from language code to string.
Text = str | dict[str, str]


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
    language: str = "en"
    languages: tuple[str, ...] = ()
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
    when: str = ""


class Exchange(Section, frozen=True):
    """An example of how the NPC talks."""

    player: Text = ""
    npc: Text = ""


class Choice(Section, frozen=True):
    """A line that the player can pick instead of typing. With a `reply`, the answer is authored too."""

    id: str
    text: Text
    reply: Text = ""
    when: str = ""


class Tool(Section, frozen=True):
    name: str
    description: Text = ""
    parameters: dict[str, Any] = {}
    examples: tuple[Text, ...] = ()
    when: str = ""


class Lore(Section, frozen=True):
    text: Text
    keywords: tuple[str, ...] = ()
    also_keywords: tuple[str, ...] = ()
    always: bool = False
    known_by: tuple[str, ...] = ()
    when: str = ""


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
    language: str = ""
    aliases: tuple[str, ...] = ()
    actions: tuple[str, ...] = ("idle",)
    emotions: tuple[str, ...] = ("neutral",)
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
