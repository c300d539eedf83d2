"""Fills a tool's arguments from what the player said. Nothing is guessed, and no amount is changed to fit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from sidecar.content.parameters import Schema
from sidecar.dialogue.tools.clauses import Clause, follows, has
from sidecar.dialogue.tools.conformance import breach
from sidecar.dialogue.tools.flags import flag
from sidecar.dialogue.tools.matching import evidence
from sidecar.dialogue.tools.mentions import Mention, mentions, names_in
from sidecar.dialogue.tools.quantities import quantities
from sidecar.dialogue.tools.signatures import Signature, fields, is_named, is_number
from sidecar.dialogue.tools.terms import content, meanings_of, spaced
from sidecar.dialogue.tools.wishes import Wish
from sidecar.numerals import amounts, plain

_ORIGINS = meanings_of("origin source start departure")


@dataclass(frozen=True)
class Gap:
    """Why an argument could not be filled."""

    kind: Literal["missing", "unlisted", "out_of_bounds"]
    name: str
    schema: Schema
    choices: tuple[str, ...] = ()  # the values that the words fit equally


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

    def _object(self, schema: Schema) -> dict[str, Any]:
        properties = schema["properties"]
        numeric = {name: each for name, each in properties.items() if is_number(each)}
        numbers = quantities(self.wish, self.signature, numeric, schema["required"])
        filled = {}
        for name, child in properties.items():
            required, before = name in schema["required"], len(self.gaps)
            value = (
                self._value(name, child, required)
                if name in self.supplied or name not in numeric
                else numbers.get(name)
            )
            if value is None and not required:
                # An option may be left out, but not if the player asked for it in a way that cannot be met.
                self.gaps[before:] = [gap for gap in self.gaps[before:] if gap.kind == "out_of_bounds" or gap.choices]
            if value is None and len(self.gaps) == before:
                value = _unspoken(child, required)
                if value is None and required:
                    self.gaps.append(Gap("missing", name, child))
            if value is not None:
                filled[name] = value
                if len(self.gaps) == before and breach(value, child):
                    self.gaps.append(Gap("out_of_bounds", name, child))
        return filled

    def _value(self, name: str, schema: Schema, required: bool) -> Any:
        if name in self.supplied:
            value = self.supplied[name]
            return [value] if schema["type"] == "array" and value and not isinstance(value, list) else value
        if schema["type"] == "object":
            before = len(self.gaps)
            filled = self._object(schema)
            return filled if len(self.gaps) == before and (filled or required) else None
        if schema["type"] == "array":
            return self._list(name, schema["items"]) or None
        if schema["type"] == "boolean":
            return flag(self.wish, self.signature, name, schema, required)
        return self._one_of(name, schema, required) if is_named(schema) else None

    def _one_of(self, name: str, schema: Schema, required: bool) -> str | None:
        # "From the mill to the bank", for two parameters with the same values.
        is_origin = name.startswith("from") or bool(meanings_of(spaced(name)) & _ORIGINS)
        choices: tuple[str, ...] = ()
        for clause, found in self._mentioned(name, schema):
            if not required and clause.form in ("question", "past", "hearsay"):
                continue  # to have asked about an option is not to have chosen it
            first = min(found, key=lambda m: (follows("origin", clause.text, m.start) != is_origin, not m.whole))
            undecided = clause not in self.wish.asked or has("either", clause.text)
            meant = tuple(dict.fromkeys(value for each in (found if undecided else [first]) for value in each.values))
            # "A potion, the healing one": a later clause may say which.
            meant = tuple(value for value in meant if value in choices) if choices else meant
            if len(meant) == 1:
                self._taken.add((clause, first.start))
                return meant[0]
            choices = choices or meant
        if choices:
            self.gaps.append(Gap("missing", name, schema, choices))
        return None

    def _list(self, name: str, items: Schema) -> list[Any]:
        if is_number(items):
            return [
                plain(each.value) for clause in self.wish.spoken for each in amounts(clause.text) if not each.implied
            ]
        if items["type"] == "object":
            return [replace(self, wish=part, _taken=set())._object(items) for part in self._itemised(items)]
        by_clause = dict(self._mentioned(name, items)) if is_named(items) else {}
        clauses = [clause for clause in self.wish.spoken if clause in by_clause] or list(by_clause)[:1]
        found = [each for clause in clauses for each in by_clause[clause]]
        self.gaps += [Gap("missing", name, items, each.values) for each in found if len(each.values) > 1]
        return list(dict.fromkeys(each.values[0] for each in found))

    def _itemised(self, items: Schema) -> Iterator[Wish]:
        """A wish for each thing in "two ales and a stew", which ends with the thing's name."""
        for names in [names_in(schema) for _, schema in fields(items) if is_named(schema)][:1]:
            for clause in self.wish.spoken:
                start = 0
                for each in mentions(clause.text, names, self.signature.vocabulary):
                    head = clause.reworded(clause.text[start : each.end])
                    yield replace(self.wish, head=head, beside=(), context=())
                    start = each.end

    def _mentioned(self, name: str, schema: Schema) -> Iterator[tuple[Clause, list[Mention]]]:
        """Clauses that name a value, the nearest first. "Fix my boots" does not mean the sword spoken of before."""
        wish, names, familiar = self.wish, names_in(schema), self.signature.vocabulary
        refusals = " ".join(term.text for clause in wish.refused for term in content(clause.text))
        refused = {value for each in mentions(refusals, names, familiar) if each.whole for value in each.values}
        head = evidence(wish.head, self.signature)
        other_thing = any(term is not head.verb for term in head.strange)
        leans = not other_thing or head.named or has("points_back", wish.head.text)
        seen = False
        for clause in (*wish.asked, *(wish.context if leans else ())):
            found = [
                each
                for each in mentions(clause.text, names, familiar)
                if (clause, each.start) not in self._taken and (clause in wish.asked or not refused >= set(each.values))
            ]
            if found:
                seen = True
                yield clause, found
        if other_thing and not seen:
            self.gaps.append(Gap("unlisted", name, schema))


def _unspoken(schema: Schema, required: bool) -> Any:
    """The default, if it is among today's values, or the one value that a required argument can have."""
    if "default" in schema and not breach(schema["default"], schema):
        return schema["default"]
    return schema["enum"][0] if required and len(schema.get("enum", ())) == 1 else None
