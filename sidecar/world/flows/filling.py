"""Finds the values that a line gives to a flow's slots. Nothing is guessed, and none is changed to fit."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

from sidecar.content.flows.schema import Slot, wordings
from sidecar.content.flows.values import SlotValue
from sidecar.content.schema import Tool
from sidecar.dialogue.tools.clauses import QUOTED, Clause, tidy
from sidecar.dialogue.tools.flags import flag
from sidecar.dialogue.tools.mentions import Mention, Names, mentions
from sidecar.dialogue.tools.quantities import quantities
from sidecar.dialogue.tools.signatures import Signature
from sidecar.dialogue.tools.terms import content, meanings_of, places, spaced, stems
from sidecar.dialogue.tools.wishes import Wish
from sidecar.memory.words import is_unspaced
from sidecar.numerals import amounts
from sidecar.world.flows.reading import Reading
from sidecar.world.flows.tables import pattern, table

_RANGE = re.compile(r" ?(?:or|to|-|或者?|还是|到) ?")
_WORDS = re.compile("([A-Za-z]+)")
_SPELT_ALIKE = 0.85
_ARTICLE = len(" the ")


@dataclass
class Given:
    values: dict[str, SlotValue] = field(default_factory=dict)
    counted: dict[str, str] = field(default_factory=dict)  # a number's slot, and the slot of the thing that it counts
    denied: set[tuple[str, str]] = field(default_factory=set)
    named: list[tuple[str, str]] = field(default_factory=list)  # in any other way, even in passing
    unclear: str = ""  # a slot that was given two values at once


class Vocabulary:
    """What the slots of one flow and their values may be called."""

    def __init__(self, slots: Mapping[str, Slot]) -> None:
        self.slots = slots
        self._cues = {name: wordings(slot.words) for name, slot in slots.items()}
        self._keys = {name: _keys_by_name(slot) for name, slot in slots.items() if slot.type == "choice"}
        self._names = {name: Names(list(keys), "") for name, keys in self._keys.items()}
        self._generic = meanings_of(*map(spaced, slots), *(cue for cues in self._cues.values() for cue in cues))
        self._familiar = self._generic | meanings_of(table().familiar)
        self._neighbours: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
        for first, second in {pair for keys in self._keys.values() for each in keys for pair in pairwise(each.split())}:
            self._neighbours[first, 1].append(second)
            self._neighbours[second, -1].append(first)
        self._name_words = {word for word, _ in self._neighbours}
        # Numbers and switches are read as a tool's arguments are.
        self._schemas = {name: self._schema(name) for name in slots}
        tool = Tool(name="", parameters={"type": "object", "properties": self._schemas, "required": []})
        self._signature = Signature(tool, "", "", (), frozenset())

    def respelt(self, line: str) -> str:
        """Undoes a slip in one word of a name, where the word beside it is right: "wallnut cake"."""
        if self._name_words.isdisjoint(_WORDS.findall(line.lower())):
            return line
        words = _WORDS.split(line)
        for at in range(1, len(words), 2):
            for side in (1, -1):
                expected, beside = self._neighbours.get((words[at].lower(), side)), at + 2 * side
                if expected and 0 < beside < len(words) and words[at + side] == " ":
                    words[beside] = _meant_for(words[beside], expected)
        return "".join(words)

    def mentioned(self, name: str, text: str) -> Iterator[tuple[Mention, set[str]]]:
        for mention in mentions(text, self._names[name], self._familiar) if name in self._names else ():
            if called := self._meant_by(mention, text):
                yield mention, {key for each in called for key in self._keys[name][each]}

    def given(self, reading: Reading, open_slots: Sequence[str], asked: str, in_questions: bool = False) -> Given:
        """`open_slots` come with the likeliest first. A later clause corrects an earlier one."""
        given, denials = Given(), reading.having("denial")
        for clause, role in reading.parts:
            if role not in ("denial", "verdict"):
                named = ((name, keys) for name in open_slots for _, keys in self.mentioned(name, clause.text))
                given.named += [(name, min(keys)) for name, keys in named if len(keys) == 1]
            if role == "choice" or (role == "question" and in_questions):
                self._fill(given, clause, open_slots, asked)
            elif role == "remark" and asked in open_slots and asked not in given.values:
                self._fill(given, clause, [asked], asked)
            elif role == "denial":
                bare = " ".join(term.text for term in content(clause.text))
                named = ((name, keys) for name in open_slots for _, keys in self.mentioned(name, bare))
                given.denied |= {(name, key) for name, keys in named for key in keys}
                given.values = {name: each for name, each in given.values.items() if (name, each) not in given.denied}
        for name in open_slots if denials else ():
            if self.slots[name].type == "yes_no" and any(self._switch(name, each) is not None for each in denials):
                given.values[name] = False
        if asked and asked not in given.values and (answer := _direct_answer(self.slots[asked], reading)) is not None:
            given.values[asked] = answer
        return given

    def _fill(self, given: Given, clause: Clause, names: Sequence[str], asked: str) -> None:
        goods = ""
        for name, keys in self._chosen(clause.text, names).items():
            if len(keys) > 1 and given.values.get(name) not in keys:
                given.values.pop(name, None)
                given.unclear = name
            elif len(keys) == 1:
                given.values[name], goods = keys.pop(), name
                given.unclear = "" if given.unclear == name else given.unclear
        numeric = {name: self._schemas[name] for name in names if self.slots[name].type == "number"}
        if numeric and (said := amounts(clause.text)):
            numbers = quantities(Wish(clause, "answer", ()), self._signature, numeric, [asked])
            if len(said) > 1 and _RANGE.fullmatch(clause.text, said[0].end, said[1].start):
                given.unclear = next(iter(numbers), given.unclear)
            else:
                given.values |= numbers
                given.counted |= dict.fromkeys(numbers if goods else (), goods)
        for name in names:
            if self.slots[name].type == "yes_no" and (value := self._switch(name, clause)) is not None:
                given.values[name] = value

    def _chosen(self, text: str, names: Sequence[str]) -> dict[str, set[str]]:
        """Each mention goes to one slot: that whose word it follows ("from the mill"), or else the likeliest."""
        found = [(name, *each) for name in names for each in self.mentioned(name, text)]
        found.sort(key=lambda each: (not self._is_cued(each[0], text, each[1].start), each[1].start - each[1].end))
        chosen: defaultdict[str, set[str]] = defaultdict(set)
        taken: list[Mention] = []
        for name, mention, keys in found:
            if not any(other.start < mention.end and mention.start < other.end for other in taken):
                taken.append(mention)
                chosen[name] |= keys
        return chosen

    def _meant_by(self, mention: Mention, text: str) -> Sequence[str]:
        """Neither "a room" nor "two" names a double room."""
        start, end = mention.start, mention.end
        if mention.whole and stems(text[start:end]) in map(stems, mention.values):
            return mention.values
        # Without spaces, the character before may belong to the name, though it is a filler elsewhere: 套房.
        if (
            start
            and is_unspaced(text[start - 1])
            and (own := [v for v in mention.values if text[start - 1 : end] in v])
        ):
            return own
        is_number = not mention.whole and any(
            each.start <= start < each.end for each in amounts(text) if not each.implied
        )
        is_generic = all(term.meanings & self._generic for term in content(text[start:end]))
        return () if is_number or is_generic else mention.values

    def _is_cued(self, name: str, text: str, start: int) -> bool:
        return any(0 <= start - end <= _ARTICLE for _, end in places(map(stems, self._cues[name]), text))

    def _switch(self, name: str, clause: Clause) -> bool | None:
        return flag(Wish(clause, "answer", ()), self._signature, name, self._schemas[name], required=False)

    def _schema(self, name: str) -> dict[str, Any]:
        if name in self._keys:
            return {"type": "string", "enum": list(self._keys[name])}
        kind = {"number": "number", "yes_no": "boolean"}.get(self.slots[name].type, "string")
        return {"type": kind, "description": ", ".join(self._cues[name])}


def free_text(line: str, reading: Reading, corrects: Collection[str]) -> str:
    """The player's own words, without "my name is". Empty if the line is no answer."""
    line = tidy(line)
    if quotation := QUOTED.search(line):
        return str(quotation[1] or quotation[2]).strip()
    if line.endswith("?") or reading.having("unsure") or {"cancel", "goodbye"} & set(reading.verdicts):
        return ""
    if len(reading.having("verdict", "courtesy")) == len(reading.parts) > 0:
        return ""
    if len(stems(line)) > 2 and any(pattern("inquiring").match(each.text) for each in reading.having("question")):
        return ""
    return "" if corrects and pattern("correcting").search(line) else pattern("framing").sub("", line).strip()


def _meant_for(word: str, expected: Sequence[str]) -> str:
    slip = word.lower()
    if len(slip) <= 3 or slip in expected:
        return word
    alike = get_close_matches(slip, [each for each in expected if each[0] == slip[0]], 1, _SPELT_ALIKE)
    return alike[0] if alike and stems(slip) != stems(alike[0]) else word


def _direct_answer(slot: Slot, reading: Reading) -> bool | None:
    return (
        reading.verdicts[0] == "yes" if slot.type == "yes_no" and reading.verdicts[:1] in (("yes",), ("no",)) else None
    )


def _keys_by_name(slot: Slot) -> dict[str, list[str]]:
    keys = defaultdict(list)
    for value in slot.values:
        for name in wordings([value.text, *value.also]):
            keys[tidy(name).lower()].append(value.key)
    return keys
