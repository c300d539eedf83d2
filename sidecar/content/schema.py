"""The shape of everything that authors write."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

# One string for every language, or a map from language code to string.
Text = str | dict[str, str]
Condition = Annotated[
    str, Meta(description="Such as `facts.door_open and affinity >= 60`.", extra={"format": "condition"})
]
Language = Annotated[str, Meta(extra={"format": "language"})]
EventName = Annotated[str, Meta(description="Such as `shop.till.opened`.", extra={"format": "event_name"})]
EventPattern = Annotated[
    str, Meta(description="Such as `shop.till.opened`, or `shop.*`.", extra={"format": "event_pattern"})
]
# In a flow, a condition can name `slots`, `event` and `result` too.
FlowCondition = Annotated[
    str, Meta(description="Such as `slots.count > 2 and facts.open`.", extra={"format": "flow_condition"})
]


def about(description: str, **bounds: Any) -> Meta:
    """The description is what an author's editor shows for the field."""
    return Meta(description=description, **bounds)


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Generation(Section, frozen=True):
    temperature: Annotated[float, about("Higher is more varied; 0 repeats exactly.", ge=0, le=2)] = 0.6
    max_tokens: Annotated[int, about("The longest reply.", ge=8, le=400)] = 100
    max_sentences: Annotated[int, about("The usual length of a reply.", ge=1, le=20)] = 3
    prompt_tokens: Annotated[int, about("The budget for the whole prompt.", ge=200, le=6000)] = 800
    lore_tokens: Annotated[int, about("The part of the prompt that lore may take.", ge=0, le=4000)] = 120
    timeout: Annotated[float, about("Seconds until a fallback line is spoken.", gt=0, le=3600)] = 30
    tool_timeout: Annotated[float, about("Seconds to wait for the game's answer to a tool call.", gt=0, le=3600)] = 15


class Memory(Section, frozen=True):
    recent_turns: Annotated[int, about("How many of the latest turns a prompt may hold.", ge=0, le=100)] = 8
    recalled: Annotated[int, about("How many older memories a prompt may hold.", ge=0, le=20)] = 3


class Performance(Section, frozen=True):
    device: Annotated[Literal["auto", "cpu", "cuda"], about("Where the model runs.")] = "auto"
    threads: Annotated[int, about("CPU threads for the model; 0 chooses.", ge=0, le=256)] = 0
    cache_mb: Annotated[int, about("Memory for prompts that are computed ahead.", ge=0)] = 800
    max_tokens_per_second: Annotated[float, about("A cap that leaves time for the game; 0 is none.", ge=0)] = 0
    idle_seconds: Annotated[
        float, about("An NPC idle for this long is dropped from RAM, and loses nothing.", ge=1, le=86400)
    ] = 300


class Guard(Section, frozen=True):
    enabled: Annotated[bool, about("Screen what players type and what NPCs say.")] = True
    blocked_words: Annotated[tuple[str, ...], about("More words and phrases that no NPC may say or answer.")] = ()
    allowed_words: Annotated[tuple[str, ...], about("Words and phrases that belong in this world after all.")] = ()
    new_names: Annotated[bool, about("Let NPCs name people and places that nobody has told them of.")] = False
    era: Annotated[
        Literal["auto", "old", "industrial", "modern", "future"], about("The world's age; auto reads the content.")
    ] = "auto"
    real_world: Annotated[
        Literal["auto", "known", "unknown"], about("Whether NPCs know our places and people; auto reads the content.")
    ] = "auto"


class Mods(Section, frozen=True):
    allow_tools: Annotated[bool, about("Let mods add and change tools, and their flows do more than talk.")] = False
    allow_skills: Annotated[
        tuple[Annotated[str, Meta(extra={"format": "digest"})], ...],
        about("The digests of the skills in mods that may run, as `townsfolk check` prints them."),
    ] = ()


class Server(Section, frozen=True):
    """For the `openai` engine."""

    base_url: Annotated[str, about("Where an OpenAI-compatible server answers, such as http://127.0.0.1:8080/v1.")] = ""
    key_variable: Annotated[str, about("The environment variable that holds the key.")] = "TOWNSFOLK_OPENAI_KEY"
    timeout: Annotated[float, about("Seconds that the server may stay silent.", gt=0, le=3600)] = 20
    retries: Annotated[int, about("Further tries after a failure that may pass.", ge=0, le=10)] = 3


Task = Literal["say", "greet", "bark", "chat", "flow", "suggest"]


class Route(Section, frozen=True):
    """The first route that fits a turn names its model."""

    model: Annotated[str, about("A name from `models`, `main` for `model`, or `authored` for none.")]
    personas: Annotated[tuple[str, ...], about("The personas that it is for; empty is all.")] = ()
    tasks: Annotated[tuple[Task, ...], about("The kinds of turn that it is for; empty is all.")] = ()
    within: Annotated[float, about("The greatest distance from the player; 0 is any.", ge=0)] = 0


class Settings(Section, frozen=True):
    """game.yaml."""

    title: Annotated[Text, about("The game's name.")] = ""
    language: Annotated[Language, about("The language that NPCs speak at first, such as en or zh.")] = "en"
    languages: Annotated[
        tuple[Language, ...], about("Every language that `townsfolk check` wants translations for.")
    ] = ()
    setting: Annotated[Text, about("The world in a sentence or two. Every NPC is told it.")] = ""
    model: Annotated[Text, about("A preset, an added model or a folder; it may differ by language.")] = ""
    models: Annotated[dict[str, Text], about("More models, under names that `routes` use.")] = {}
    routes: Annotated[tuple[Route, ...], about("Which model speaks, by persona, task and distance.")] = ()
    embedder: Annotated[str, about("The model that compares meanings.")] = ""
    engine: Annotated[
        Literal["auto", "ctranslate2", "onnxruntime", "openai", "scripted"], about("What runs the model.")
    ] = "auto"
    openai: Server = Server()
    generation: Generation = Generation()
    memory: Memory = Memory()
    performance: Performance = Performance()
    guard: Guard = Guard()
    mods: Mods = Mods()


class State(Section, frozen=True):
    affinity: Annotated[float, about("Liking for the player.", ge=0, le=100)] = 50
    trust: Annotated[float, about("Trust in the player.", ge=0, le=1)] = 0.5
    mood: Annotated[str, about("The mood, as one word.")] = "neutral"
    goal: Annotated[Text, about("What the NPC wants now.")] = ""


class Secret(Section, frozen=True):
    text: Annotated[Text, about("What the NPC knows while `when` holds.")]
    when: Condition = ""


class Exchange(Section, frozen=True):
    """An example of how the NPC talks."""

    player: Text = ""
    npc: Text = ""


class Choice(Section, frozen=True):
    """A line that the player can pick instead of typing. With a `reply`, the answer is authored too."""

    id: Annotated[str, about("What the game sends when the player picks it.")]
    text: Annotated[Text, about("What the player says.")]
    reply: Annotated[Text, about("The NPC's answer. Without it, the model answers.")] = ""
    when: Condition = ""


class Ability(Section, frozen=True):
    """What a tool and a skill have in common."""

    description: Annotated[Text, about("What a call does, which tells the NPC when to make it.")] = ""
    parameters: Annotated[dict[str, Any], Meta(extra={"format": "parameters"})] = field(
        default_factory=lambda: {"type": "object", "properties": {}, "required": []}
    )
    examples: Annotated[tuple[Text, ...], about("Things that a player might say to ask for it.")] = ()
    when: Condition = ""


class Tool(Ability, frozen=True, kw_only=True):
    name: Annotated[str, Meta(extra={"format": "tool_name"})]


class SkillFile(Ability, frozen=True):
    """skill.yaml."""

    events: Annotated[tuple[EventPattern, ...], about("The events that `on_event` is called for.")] = ()
    timeout: Annotated[float, about("Seconds after which the skill is stopped.", gt=0, le=60)] = 5


class Lore(Section, frozen=True):
    text: Annotated[Text, about("The knowledge itself, in a sentence or three.")]
    id: Annotated[str, about("A later entry with the same id replaces this one.")] = ""
    keywords: Annotated[tuple[str, ...], about("The entry is used when the player's line has one of these.")] = ()
    also_keywords: Annotated[tuple[str, ...], about("If given, the line needs one of these as well.")] = ()
    case_sensitive: Annotated[bool, about("Match keywords in their exact case.")] = False
    always: Annotated[bool, about("Use it in every prompt.")] = False
    known_by: Annotated[tuple[str, ...], about("The ids of the personas that know it; empty is all.")] = ()
    when: Condition = ""


class Persona(Section, frozen=True):
    name: Annotated[Text, about("What the NPC is called.")]
    title: Annotated[Text, about("A role, such as blacksmith.")] = ""
    background: Annotated[Text, about("Who the NPC is, and facts such as prices.")] = ""
    traits: Annotated[tuple[Text, ...], about("A few words each.")] = ()
    speech_style: Annotated[Text, about("How the NPC talks.")] = ""
    knowledge_scope: Annotated[tuple[Text, ...], about("What the NPC knows about.")] = ()
    taboo_topics: Annotated[tuple[Text, ...], about("What the NPC will not discuss.")] = ()
    rules: Annotated[tuple[Text, ...], about("What the NPC always or never does.")] = ()
    examples: Annotated[tuple[Exchange, ...], about("Exchanges that show the voice.")] = ()
    language: Annotated[Language, about("The one language that this NPC speaks.")] = ""
    aliases: Annotated[tuple[str, ...], about("Ids that this persona used to have.")] = ()
    actions: Annotated[tuple[str, ...], about("Animations; the first is the safe one.", min_length=1)] = ("idle",)
    emotions: Annotated[tuple[str, ...], about("Expressions; the first is the usual one.", min_length=1)] = ("neutral",)
    greetings: Annotated[tuple[Text, ...], about("Lines that open a conversation.")] = ()
    barks: Annotated[tuple[Text, ...], about("Said in passing, or to other NPCs, when no model speaks.")] = ()
    gossips: Annotated[bool, about("Passes on to other NPCs what it has heard.")] = True
    fallback_lines: Annotated[tuple[Text, ...], about("Spoken when the model fails or is late.")] = ()
    deflections: Annotated[tuple[Text, ...], about("Spoken when the guard turns a line away.")] = ()
    choices: Annotated[tuple[Choice, ...], about("Lines that the player can pick.")] = ()
    sees: Annotated[tuple[str, ...], about("The facts that this NPC is told.")] = ()
    state: Annotated[State, about("Feelings at a new game.")] = State()
    generation: Generation = Generation()
    memory: Memory = Memory()
    secrets: Annotated[tuple[Secret, ...], about("Kept out of the prompt until a condition holds.")] = ()
    lore: Annotated[tuple[Lore, ...], about("Lore that only this NPC knows.")] = ()
    tools: Annotated[tuple[Tool, ...], about("What the NPC can do in the game.")] = ()
    skills: Annotated[tuple[str, ...], about("The ids of skills, which the NPC offers as it does tools.")] = ()


class PersonaFile(Persona, frozen=True):
    """One file in personas/, before templates and mods are folded in."""

    extends: Annotated[str, about("The id of a persona to start from.")] = ""
    template: Annotated[bool, about("Only to be extended; not an NPC.")] = False


class LoreFile(Section, frozen=True):
    """One file in lore/. It may also be the bare list, or a single entry."""

    entries: tuple[Lore, ...] = ()
