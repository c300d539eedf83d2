"""What a tool's name, description and parameters say that it does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sidecar.content.parameters import Schema
from sidecar.content.schema import Tool
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.tools.clauses import has, tidy
from sidecar.dialogue.tools.mentions import Names, mentions, names_in
from sidecar.dialogue.tools.terms import (
    Stems,
    Term,
    actions_of,
    content,
    meanings_of,
    phrases,
    spaced,
    stems,
    terms,
    word_lists,
)
from sidecar.numerals import amounts

_TRADE = frozenset({"obtain", "part_with"})
SWITCHING = frozenset({"open", "close", "switch_on", "switch_off"})
_TEXT_READ = 300  # characters of a description


@dataclass(frozen=True, eq=False)
class Signature:
    tool: Tool
    name: str
    description: str
    examples: tuple[str, ...]
    actions: frozenset[str]

    @property
    def purpose(self) -> str:
        return self.description or self.name

    @property
    def portrayals(self) -> list[str]:
        """What a line is compared with by meaning."""
        return [self.name, self.purpose, *self.examples]

    def has_example_like(self, line: str) -> bool:
        """Whether the line is one of the author's examples, but for its amounts and listed values."""
        return bool(self.examples) and self._outline(line) in map(self._outline, self.examples)

    def _outline(self, line: str) -> Stems:
        text = tidy(line).lower()
        named = [(each.start, each.end) for names in self.enums for each in mentions(text, names, self.vocabulary)]
        for start, end in [*named, *((each.start, each.end) for each in amounts(text))]:
            text = text[:start] + " " * (end - start) + text[end:]
        return stems(text)

    @cached_property
    def verbs(self) -> list[Term]:
        return [term for text in self.portrayals for term in terms(text)[:1]]

    @cached_property
    def topic(self) -> frozenset[str]:
        return meanings_of(self.name, self.description, *self.examples)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return self.topic | meanings_of(*(label(name, schema) for name, schema in fields(self.tool.parameters)))

    @cached_property
    def enums(self) -> list[Names]:
        return [names_in(schema) for _, schema in fields(self.tool.parameters) if is_named(schema)]

    @cached_property
    def takes_text(self) -> bool:
        return any(is_text(schema) for _, schema in fields(self.tool.parameters))

    @cached_property
    def needs_number(self) -> bool:
        parameters = self.tool.parameters
        return any(is_number(parameters["properties"][name]) for name in parameters["required"])

    @property
    def trade(self) -> str:
        """Is "obtain" if a call sells to the player, "part_with" if it buys from them, and otherwise empty."""
        sides = self.actions & _TRADE
        is_sale = has("buying", f"{self.name} {self.purpose}") or has("selling", f"{self.name} {self.purpose}")
        return min(sides) if is_sale and len(sides) == 1 else ""

    @property
    def on_belongings(self) -> bool:
        return bool(self.actions) and all(word_lists().actions[action].on_belongings for action in self.actions)

    @cached_property
    def looks_up(self) -> bool:
        """Whether a call only fetches an answer. `get_drink`, which pours one, does not."""
        said = stems(self.purpose)
        fetches = any(said[: len(phrase)] == phrase for phrase in phrases(word_lists().lookups))
        return (fetches and not has("hands_over", self.purpose)) or self.actions == {"guide"}


def signatures(npc: Npc, tools: Sequence[Tool]) -> list[Signature]:
    read = [_signature(npc, tool) for tool in tools]
    # Of `buy_item` and `sell_item`, one that does not say who gets the goods does the opposite of the other.
    sides = [_side_of_trade(each) for each in read]
    buying = {side for each, side in zip(read, sides, strict=True) if has("buying", each.name)}
    selling = {side for each, side in zip(read, sides, strict=True) if has("selling", each.name)}
    for at, (each, side) in enumerate(zip(read, sides, strict=True)):
        if not side and each.actions & _TRADE == {"part_with"} and has("selling", f"{each.name} {each.purpose}"):
            side = "part_with" if buying and "part_with" not in buying and "obtain" not in selling else "obtain"
        elif not side and has("buying", each.name) and not has("both_ways", each.purpose):
            side = "part_with" if "obtain" in selling else "obtain"
        if side:
            read[at] = replace(each, actions=each.actions - _TRADE | {side})
    return read


def fields(schema: Schema, name: str = "") -> Iterator[tuple[str, Schema]]:
    """Every scalar inside a schema, with the name of its property."""
    if schema["type"] == "object":
        for key, child in schema["properties"].items():
            yield from fields(child, key)
    elif schema["type"] == "array":
        yield from fields(schema["items"], name)
    else:
        yield name, schema


def label(name: str, schema: Schema) -> str:
    return f"{spaced(name)}. {schema.get('description', '')[:_TEXT_READ]}"


def is_named(schema: Schema) -> bool:
    return schema["type"] == "string" and "enum" in schema


def is_number(schema: Schema) -> bool:
    return schema["type"] in ("integer", "number")


def is_text(schema: Schema) -> bool:
    return schema["type"] == "string" and "enum" not in schema


def _signature(npc: Npc, tool: Tool) -> Signature:
    name, description = spaced(tool.name).lower(), npc.text(tool.description)[:_TEXT_READ]
    examples = tuple(npc.texts(tool.examples))
    # Further into a description, "forge" or "room" is as likely a place as an action.
    doing = [term for term in content(description) if term.actions - {"handle"}]
    leading = [*doing[:1], *(term for term in doing[1:] if has("alternative", description[: term.start]))]
    named = actions_of(terms(name)) - {"handle"}
    opens = bool(doing) and doing[0] in content(description)[:2]
    actions = named | actions_of(leading if opens or not named else []) - {"handle"}
    if actions & SWITCHING and any(schema["type"] == "boolean" for _, schema in fields(tool.parameters)):
        actions |= SWITCHING
    return Signature(tool, name, description, examples, actions)


def _side_of_trade(signature: Signature) -> str:
    if not signature.actions & _TRADE or has("both_ways", signature.purpose):
        return ""
    text = f"{signature.name}. {signature.description}"
    return "part_with" if has("from_player", text) else "obtain" if has("to_player", text) else ""
