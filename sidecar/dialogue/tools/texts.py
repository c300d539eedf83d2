"""Free-text arguments. Each is a stretch of what the player typed, never words of the model's own."""

import re
from typing import Any

from sidecar.content.parameters import Schema
from sidecar.dialogue.tools.clauses import QUOTED, pattern
from sidecar.dialogue.tools.judge import Judge
from sidecar.dialogue.tools.matching import evidence
from sidecar.dialogue.tools.signatures import Signature, is_text, label
from sidecar.dialogue.tools.terms import Term, content, meanings_of, places, spaced, stems, terms
from sidecar.dialogue.tools.wishes import Wish

_NAMES = meanings_of("name alias nickname title 名字")
_MESSAGES = meanings_of("message text inscription words note content body phrase motto 内容")
_LIST_SEPARATOR = re.compile(r",? and |, ?|[、和]")
_MAX_ASKED = 6  # fields that the model is asked about in one call


async def free_texts(wish: Wish, signature: Signature, judge: Judge | None) -> dict[str, Any]:
    """Quotations first, then the words that introduce a name or a message, then the model, then what is left over."""
    wanted = _text_fields(signature.tool.parameters)
    line = wish.lines[0]
    quotations = [found[1] or found[2] for each in wish.lines for found in QUOTED.finditer(each)]
    found: dict[str, str] = {}
    for at, (name, schema, required) in enumerate(wanted):
        words = meanings_of(spaced(name))
        cue = "message_cues" if words & _MESSAGES else "name_cues" if words & _NAMES else ""
        left = _left_over(wish, signature, list(found.values()))
        if quotations and (cue or len(wanted) == 1):
            found[name] = quotations.pop(0)
        elif cue and (cued := _cued(cue, wish, signature)):
            found[name] = cued
        elif left and wish.kind == "answer" and wish.head.form == "fragment" and len(wanted) == 1:
            found[name] = line.rstrip(".。!")
        elif (left or quotations) and judge and at < _MAX_ASKED:
            guess = await judge.copy_out(line, signature.purpose, label(name, schema).rstrip(". "))
            copied = _as_typed(guess, line)
            if copied and (copied in quotations or any(term.meanings & meanings_of(copied) for term in left)):
                found[name] = _whole_phrase(copied, line, left) if len(wanted) == 1 else copied
        elif left and required and not judge:
            found[name] = _as_typed(_last_run(wish, left), line)
    lists = {name for name, schema, _ in wanted if schema["type"] == "array"}
    return {name: _LIST_SEPARATOR.split(text) if name in lists else text for name, text in found.items() if text}


def _text_fields(schema: Schema, required: bool = True) -> list[tuple[str, Schema, bool]]:
    """The required ones come first."""
    found = []
    for name, child in schema["properties"].items():
        needed = required and name in schema["required"]
        if child["type"] == "object":
            found += _text_fields(child, needed)
        elif is_text(child.get("items", child)):
            found.append((name, child, needed))
    return sorted(found, key=lambda each: not each[2])


def _cued(cue: str, wish: Wish, signature: Signature) -> str:
    for line in wish.lines:
        if found := pattern(cue).search(line):
            text = next(filter(None, found.groups())).strip(" .。")
            if meanings_of(text) - signature.vocabulary or text[:1].isupper():
                return str(text)
    return ""


def _left_over(wish: Wish, signature: Signature, used: list[str]) -> list[Term]:
    """The line's words that neither the tool nor an argument accounts for. Any known word may be a value too."""
    spent = meanings_of(*used)
    left = []
    for clause in (
        (*wish.asked, *wish.context) if signature.looks_up else wish.asked[: None if wish.kind == "request" else 1]
    ):
        found = evidence(clause, signature)
        hinted = [term for term in content(clause.text) if term.meanings & signature.vocabulary - signature.topic]
        left += [term for term in (*found.strange, *hinted) if term is not found.verb and not term.meanings & spent]
    return left


def _last_run(wish: Wish, left: list[Term]) -> str:
    runs: list[list[Term]] = [[]]
    for term in terms(wish.head.text):
        if term in left:
            runs[-1].append(term)
        elif runs[-1]:
            runs.append([])
    run = max(reversed(runs), key=len)
    return wish.head.text[run[0].start : run[-1].end] if run else ""


def _whole_phrase(copied: str, line: str, left: list[Term]) -> str:
    """The model tends to copy "amulet" from "glowing amulet"."""
    end = line.index(copied) + len(copied)
    start, loose = end - len(copied), {term.text for term in left}
    for term in reversed(terms(line[:start])):
        if term.text.lower() not in loose or line[term.end : start].strip():
            break
        start = term.start
    return line[start:end]


def _as_typed(guess: str, line: str) -> str:
    """The longest start of the guess that is in the line, in the player's own spelling."""
    said = stems(guess)
    for size in range(len(said), 0, -1):
        for start, end in places([said[:size]], line):
            return line[start:end]
    return ""
