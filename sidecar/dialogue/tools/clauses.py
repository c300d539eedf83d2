"""Splits a line into clauses, and tells by its form what each one does: ask, refuse, suppose, recall and so on."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal

import msgspec
from msgspec.structs import replace

from sidecar.dialogue.tools.terms import Term, content, terms
from sidecar.dialogue.wording import read_table
from sidecar.numerals import CHINESE_NUMERAL, NUMBER_WORD

Form = Literal[
    "request",
    "fragment",  # no verb of its own: "two ales", "the dagger"
    "consent",  # "do it"
    "agreement",  # "yes", which means consent only after an offer
    "courtesy",
    "question",
    "statement",  # says something of somebody, which may yet be a way of asking
    "remark",
    "past",
    "hearsay",
    "supposition",
    "postponed",
    "refusal",
    "retraction",
]

QUOTED = re.compile(
    r"""["“「『《]([^"“”「」『』《》]+)["”」』》]|(?<![A-Za-z0-9])['‘]((?:[^'‘]|'(?=[a-z]))+)'(?![A-Za-z])"""
)
_SENTENCE = re.compile(r"(?:[^.!?;。\n]|(?<=\d)\.(?=\d)|(?<=\b[dms][rt])\.)+[.!?;。]*")
_WORD = re.compile(r"'?[a-z]+(?:'[a-z]+)?")
_PART = re.compile(r"\{([a-z_]+)\}")
_LOOK_BACK = 40
_LONGEST_CLAUSE = 300  # characters. Quotations do not count
_PAUSE = re.compile(r"(?<!\d),|,(?! ?-?\d)|:(?!\d)|[—–]| - ")


class _Rule(msgspec.Struct, frozen=True):
    form: Form
    pattern: list[str]


class _Grammar(msgspec.Struct, frozen=True):
    parts: dict[str, str]
    spellings: dict[str, str]
    endings: dict[str, str]
    forms: list[_Rule]
    patterns: dict[str, list[str]]


class Clause(msgspec.Struct, frozen=True):
    text: str  # in lower case, with contractions spelt out and quotations emptied
    form: Form
    sentence: int = 0
    place: int = 0  # among the line's clauses

    def read_as(self, form: Form) -> "Clause":
        return replace(self, form=form)

    def reworded(self, text: str) -> "Clause":
        return replace(self, text=text)

    @property
    def terms(self) -> tuple[Term, ...]:
        return terms(self.text)


@cache
def pattern(name: str) -> re.Pattern[str]:
    """One of the grammar's named patterns."""
    return compiled(_grammar().patterns[name], _grammar().parts)


def has(name: str, text: str) -> bool:
    return bool(pattern(name).search(text))


def follows(name: str, text: str, start: int) -> bool:
    """Whether what starts here comes straight after the pattern."""
    return bool(pattern(name).search(text, max(0, start - _LOOK_BACK), start))


def compile_grammar() -> None:
    """Ahead of the first line, which would otherwise wait for it."""
    _rules()
    for name in _grammar().patterns:
        pattern(name)


def tidy(line: str) -> str:
    """Without full-width forms, curled apostrophes, or quotation marks round the whole of it."""
    line = unicodedata.normalize("NFKC", line).replace("’", "'").strip()
    whole = QUOTED.fullmatch(line)
    return " ".join((whole[1] or whole[2] if whole else line).split())


@lru_cache(maxsize=256)
def clauses(line: str, listener: str = "") -> tuple[Clause, ...]:
    """`listener` is a name by which the line may open, or close after "me", without a comma."""
    text = _WORD.sub(_spelt_out, QUOTED.sub(' "" ', tidy(line)).lower())
    text = pattern("humble").sub("我", text)
    if listener:
        text = re.sub(rf"^{re.escape(listener.lower())}(?![a-z'])", "", text)
        text = re.sub(rf"(?<=\bme) {re.escape(listener.lower())}(?=\W*$)", "", text)
    found = (clause for number, each in enumerate(_SENTENCE.findall(text)) for clause in _in_sentence(each, number))
    return tuple(Clause(each.text, each.form, each.sentence, place) for place, each in enumerate(found))


@lru_cache(maxsize=1024)
def _in_sentence(sentence: str, number: int) -> tuple[Clause, ...]:
    """Kept, since each draft of a line repeats its earlier sentences, and short answers come again and again."""
    return tuple(_framed(sentence, number))


def _framed(sentence: str, number: int) -> Iterator[Clause]:
    parts = [part.strip() for piece in _PAUSE.split(sentence) for part in pattern("joints").split(piece)]
    found = [_classified(part, number) for part in parts if re.search(r'[\w"]', part)]
    # "If I had the gold, give me..." and "He said, open the gate" ask for nothing.
    frame: Form | None = None
    for clause in found:
        yield clause.read_as(frame) if frame and clause.form != "refusal" else clause
        if clause.form == "supposition" or (clause.form == "postponed" and len(content(clause.text)) <= 2):
            frame = "supposition"
        elif clause.form != "request" and has("reporting", clause.text):
            frame = "hearsay"


def _classified(text: str, sentence: int) -> Clause:
    if len(text) > _LONGEST_CLAUSE:
        return Clause("", "remark", sentence)
    form = _form(text)
    while form not in ("consent", "agreement", "retraction") and (opener := pattern("openers").match(text)):
        text = text[opener.end() :]
        form = _form(text)
    return Clause(text, "question" if form == "fragment" and "?" in text and "please" not in text else form, sentence)


@lru_cache(maxsize=1024)
def _form(text: str) -> Form:
    return next((form for form, rule in _rules() if rule.search(text)), "fragment")


def _spelt_out(found: re.Match[str]) -> str:
    word, grammar = found[0], _grammar()
    if "'" not in word:
        return grammar.spellings.get(word, word)
    ending = next((ending for ending in grammar.endings if word.endswith(ending)), "")
    return grammar.spellings.get(word) or word.removesuffix(ending) + grammar.endings.get(ending, "")


@cache
def _grammar() -> _Grammar:
    return read_table("tools_grammar", _Grammar)


@cache
def _rules() -> list[tuple[Form, re.Pattern[str]]]:
    return [(rule.form, compiled(rule.pattern, _grammar().parts)) for rule in _grammar().forms]


def compiled(alternatives: list[str], parts: dict[str, str]) -> re.Pattern[str]:
    """In an alternative, {name} stands for one of `parts`, or for a {number} or a Chinese {numeral}."""
    parts = parts | {"number": NUMBER_WORD, "numeral": CHINESE_NUMERAL}
    whole = "|".join(f"(?:{alternative})" for alternative in alternatives)
    while _PART.search(whole):
        whole = _PART.sub(lambda found: parts[found[1]], whole)
    return re.compile(whole, re.IGNORECASE)
