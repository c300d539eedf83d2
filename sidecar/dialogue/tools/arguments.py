"""Fills a tool's arguments from what the player said. Nothing is guessed, and no amount is changed to fit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from sidecar.content.parameters import Schema
from sidecar.dialogue.tools.clauses import Clause, pattern
from sidecar.dialogue.tools.conformance import breach
from sidecar.dialogue.tools.flags import flag
from sidecar.dialogue.tools.matching import evidence
from sidecar.dialogue.tools.mentions import Mention, follows, mentions
from sidecar.dialogue.tools.numbers import amounts
from sidecar.dialogue.tools.quantities import quantities
from sidecar.dialogue.tools.signatures import Signature, fields, is_named
from sidecar.dialogue.tools.terms import Term, content, meanings_of, spaced
from sidecar.dialogue.tools.wishes import Wish

_ORIGINS = meanings_of("origin source start departure")


@dataclass(frozen=True)
class Gap:
    """Why an argument could not be filled."""

    kind: Literal["missing", "unlisted", "out_of_bounds"]
    name: str
    schema: Schema
    choices: tuple[Any, ...] = ()


@dataclass
class Filling:
    """`supplied` holds values found by other means, such as the model, by the name of their property."""

    wish: Wish
    signature: Signature
    supplied: Mapping[str, Any] = field(default_factory=dict)
    gaps: list[Gap] = field(default_factory=list)
    _taken: set[tuple[Clause, int]] = field(default_factory=set)

    def arguments(self) -> dict[str, Any]:
        return self._object(self.signature.tool.parameters)

    def unexplained(self) -> list[Term]:
        """The words of the asking clause that may name something which the tool does not list."""
        found = evidence(self.wish.head, self.signature)
        return [term for term in found.strange if term is not found.verb]

    def _object(self, schema: Schema) -> dict[str, Any]:
        properties = schema["properties"]
        numeric = {key: each for key, each in properties.items() if each["type"] in ("integer", "number")}
        numbers = quantities(self.wish, self.signature, numeric, schema["required"])
        filled = {}
        for key, child in properties.items():
            before = len(self.gaps)
            value = numbers.get(key) if key in numeric else self._value(key, child, key in schema["required"])
            if value is None:
                if key not in schema["required"]:
                    self.gaps[before:] = [
                        gap for gap in self.gaps[before:] if gap.kind == "out_of_bounds" or gap.choices
                    ]
                value = child.get("default", child["enum"][0] if _is_constant(child, key, schema) else None)
                if value is not None and breach(value, child):
                    value = None  # a default that is not among today's values
            if value is None:
                if key in schema["required"] and len(self.gaps) == before:
                    self.gaps.append(Gap("missing", key, child))
            elif breach(value, child):
                self.gaps.append(Gap("out_of_bounds", key, child))
            else:
                filled[key] = value
        return filled

    def _value(self, name: str, schema: Schema, required: bool) -> Any:
        if name in self.supplied and schema["type"] != "object":
            value = self.supplied[name]
            return [value] if schema["type"] == "array" and not isinstance(value, list) else value
        if schema["type"] == "object":
            before = len(self.gaps)
            filled = self._object(schema)
            return filled if len(self.gaps) == before and (filled or required) else None
        if schema["type"] == "array":
            return self._list(name, schema) or None
        if schema["type"] == "boolean":
            return flag(self.wish, self.signature, name, schema, required)
        return self._one_of(name, schema) if is_named(schema) else None

    def _one_of(self, name: str, schema: Schema) -> Any:
        for clause, found in self._mentioned(name, schema):
            # "From the mill to the bank", for two parameters with the same values.
            origin = name.startswith("from") or bool(meanings_of(spaced(name)) & _ORIGINS)
            found.sort(key=lambda each: (follows("origin", clause.text, each.start) != origin, not each.whole))
            choices = tuple(dict.fromkeys(value for each in found for value in each.values))
            undecided = len(choices) > 1 and (clause not in self.wish.asked or pattern("either").search(clause.text))
            if len(found[0].values) > 1 or undecided:
                narrowed = self._narrowed(choices, schema, clause)
                if narrowed is None:
                    self.gaps.append(Gap("missing", name, schema, choices))
                return narrowed
            self._taken.add((clause, found[0].start))
            return found[0].values[0]
        return None

    def _narrowed(self, choices: tuple[Any, ...], schema: Schema, vague: Clause) -> Any:
        """ "A potion, the healing one": another clause may say which."""
        others = [clause for clause in (*self.wish.asked, *self.wish.context) if clause is not vague]
        for clause in others:
            found = {each.values for each in mentions(clause.text, tuple(schema["enum"]), self.signature.vocabulary)}
            if found:
                (first, *rest) = found
                return first[0] if not rest and len(first) == 1 and first[0] in choices else None
        return None

    def _list(self, name: str, schema: Schema) -> list[Any]:
        items = schema["items"]
        if is_named(items):
            return self._named_list(name, items)
        if items["type"] in ("integer", "number"):
            said = [each.value for clause in self.wish.asked for each in amounts(clause.text) if not each.implied]
            return [int(value) if value.denominator == 1 else float(value) for value in said]
        if items["type"] == "object":
            return [replace(self, wish=part)._object(items) for part in self._itemised(items)]
        return []

    def _named_list(self, name: str, items: Schema) -> list[Any]:
        listed: list[Any] = []
        for clause, found in self._mentioned(name, items):
            if listed and clause not in self.wish.asked:
                break
            for each in found:
                if len(each.values) > 1:
                    self.gaps.append(Gap("missing", name, items, each.values))
                listed.append(each.values[0])
        order = [clause.text for clause in self.wish.asked]
        return list(dict.fromkeys(listed)) if len(order) == 1 else self._as_spoken(listed)

    def _as_spoken(self, listed: list[Any]) -> list[Any]:
        spoken = mentions(self.wish.lines[0].lower(), tuple(listed), self.signature.vocabulary)
        return list(dict.fromkeys([*(each.values[0] for each in spoken), *listed]))

    def _itemised(self, items: Schema) -> Iterator[Wish]:
        """ "Two ales and a stew" as a wish for each thing, which ends with its name."""
        key = next((schema for _, schema in fields(items) if is_named(schema)), None)
        for clause in self.wish.asked if key else ():
            start = 0
            for each in mentions(clause.text, tuple(key["enum"] if key else ()), self.signature.vocabulary):
                yield replace(
                    self.wish, head=replace(clause, text=clause.text[start : each.end]), beside=(), context=()
                )
                start = each.end

    def _mentioned(self, name: str, schema: Schema) -> Iterator[tuple[Clause, list[Mention]]]:
        """Clauses that name a value, the nearest first. "Fix my boots" does not mean the sword spoken of before."""
        values, wish = tuple(schema["enum"]), self.wish
        refused = {
            v
            for clause in wish.refused
            for m in mentions("\n".join(t.text for t in content(clause.text)), values, self.signature.vocabulary)
            if m.whole
            for v in m.values
        }
        strange = bool(self.unexplained())
        seen = False
        for clause in (*wish.asked, *wish.context):
            if clause not in wish.asked and strange and not pattern("points_back").search(wish.head.text):
                if not evidence(wish.head, self.signature).named:
                    break
            found = [
                each
                for each in mentions(clause.text, values, self.signature.vocabulary)
                if (clause, each.start) not in self._taken and (clause in wish.asked or not refused >= set(each.values))
            ]
            if found:
                seen = True
                yield clause, found
        if strange and not seen:
            self.gaps.append(Gap("unlisted", name, schema))


def _is_constant(schema: Schema, name: str, parent: Schema) -> bool:
    return name in parent["required"] and len(schema.get("enum", ())) == 1
