"""The `when` language. A condition is parsed once into closures; it has no calls, loops or arithmetic."""

import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any

from msgspec import Struct

from sidecar.content import limits
from sidecar.content.problems import Invalid, did_you_mean, quoted
from sidecar.content.text import FLOW_NAMES, value_at


class Scope(Struct, frozen=True, kw_only=True):
    """All that a condition can see."""

    facts: Mapping[str, object] = {}
    affinity: float = 50
    trust: float = 0.5
    level: str = ""
    mood: str = "neutral"
    goal: str = ""
    time: float = 0
    language: str = ""
    npc: str = ""
    player_name: str = ""
    player_description: str = ""
    # In a flow.
    slots: Mapping[str, object] = {}
    event: Mapping[str, object] = {}
    result: object = None


class _Term(Struct, frozen=True):
    value: Callable[[Scope], Any]
    # None for a fact, whose type only the game knows.
    kind: type | None = bool


_NAMES = {
    field.replace("player_", "player."): _Term(operator.attrgetter(field), kind)
    for field, kind in Scope.__annotations__.items()
    if kind in (str, float)
}
_KINDS = {bool: "true or false", float: "a number", str: "text", list: "a list"}
_VALUES = (str, float, list)
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_SYNONYMS = {"&&": "and", "||": "or", "!": "not", "（": "(", "）": ")", "，": ",", "≥": ">=", "≤": "<="}
_KEYWORDS = ("and", "or", "not", "in", "true", "false")
_QUOTES = "\"'“‘"
_TOKEN = re.compile(r""""[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’|[<>=!]=|&&|\|\||-?[\w.][\w.\-]*|\S""")
_NUMBER = re.compile(r"-?(\d+(\.\d*)?|\.\d+)")


def holds(when: str, scope: Scope) -> bool:
    return not when or bool(parse_condition(when, True)(scope))


@lru_cache(maxsize=1 << 14)
def parse_condition(when: str, in_flow: bool = False) -> Callable[[Scope], object]:
    if len(when) > limits.CONDITION_CHARACTERS:
        cause = f"it is longer than {limits.CONDITION_CHARACTERS} characters"
        raise Invalid(cause, "have the game set one fact that sums it up")
    return _Parser(when, in_flow).whole().value


def _equal(left: object, right: object) -> bool:
    if left is None or right is None:
        return left is False or right is False
    return left == right


def _contains(item: object, container: object) -> bool:
    if isinstance(container, str):
        return isinstance(item, str) and item != "" and item in container
    return isinstance(container, list | tuple) and any(_equal(item, member) for member in container)


def _compare(sign: str, left: Any, right: Any) -> bool:
    if sign in _ORDERS:
        return isinstance(left, int | float) and isinstance(right, int | float) and _ORDERS[sign](left, right)
    if sign in ("==", "!="):
        return _equal(left, right) == (sign == "==")
    return _contains(left, right) == (sign == "in")


def _check_kinds(sign: str, left: _Term, right: _Term) -> None:
    """A comparison that could never hold is a mistake worth naming."""
    known = [term.kind for term in (left, right) if term.kind]
    if sign in _ORDERS and (wrong := [kind for kind in known if kind is not float]):
        raise Invalid(f"`{sign}` compares numbers, not {_KINDS[wrong[0]]}", "write a number without quotes")
    if sign in ("==", "!=") and len(set(known)) == 2:
        raise Invalid(f"it compares {_KINDS[known[0]]} with {_KINDS[known[1]]}", "compare like with like")
    if sign.endswith("in") and right.kind in (bool, float):
        raise Invalid("`in` needs a list or text after it", 'write a list such as ["rain", "snow"]')


def _constant(value: object) -> _Term:
    return _Term(lambda _: value, type(value))


class _Parser:
    def __init__(self, when: str, in_flow: bool) -> None:
        self._in_flow = in_flow
        words = (word.lower() if word.lower() in _KEYWORDS else word for word in _TOKEN.findall(when))
        self._ahead = ["", *reversed([_SYNONYMS.get(word, word) for word in words])]
        self._depth = 0

    def whole(self) -> _Term:
        term = self._either()
        if self._ahead[-1]:
            raise self._unexpected("`and`, `or` or a comparison")
        if term.kind in _VALUES:
            raise Invalid(f"{_KINDS[term.kind]} alone would nearly always hold", "compare it with something")
        return term

    def _take(self, *tokens: str) -> str:
        return self._ahead.pop() if self._ahead[-1] in tokens else ""

    def _close(self, bracket: str) -> None:
        if not self._take(bracket):
            raise self._unexpected(f"`{bracket}`")

    def _unexpected(self, wanted: str) -> Invalid:
        token = self._ahead[-1]
        if not token:
            return Invalid("it ends too soon", f"add {wanted}")
        if token in _QUOTES:
            return Invalid("a quote is never closed", "close it")
        return Invalid(f"{quoted(token)} is not expected", "did you mean `==`?" if token == "=" else f"write {wanted}")

    def _joined(self, word: str, part: Callable[[], _Term], combine: Callable[[Any], bool]) -> _Term:
        terms = [part()]
        while self._take(word):
            terms.append(part())
        if len(terms) == 1:
            return terms[0]
        # `mood == "sad" or "angry"` would always hold, and unlock a secret.
        if any(term.kind in _VALUES for term in terms):
            raise Invalid(f"each side of `{word}` must be a fact or a comparison", "write both comparisons in full")
        return _Term(lambda scope: combine(term.value(scope) for term in terms))

    def _either(self) -> _Term:
        return self._joined("or", lambda: self._joined("and", self._negation, all), any)

    def _negation(self) -> _Term:
        count = 0
        while self._take("not"):
            count += 1
        term = self._comparison()
        return _Term(lambda scope: bool(term.value(scope)) == (count % 2 == 0)) if count else term

    def _comparison(self) -> _Term:
        terms, signs = [self._operand()], []
        while sign := self._take("==", "!=", "in", "not", *_ORDERS):
            if sign == "not":
                self._close("in")
                sign = "not in"
            signs.append(sign)
            terms.append(self._operand())
            _check_kinds(sign, terms[-2], terms[-1])
        if not signs:
            return terms[0]
        steps = list(zip(signs, pairwise(terms), strict=True))
        return _Term(lambda scope: all(_compare(sign, a.value(scope), b.value(scope)) for sign, (a, b) in steps))

    def _operand(self) -> _Term:
        if bracket := self._take("(", "["):
            self._depth += 1
            if self._depth > limits.CONDITION_NESTING:
                raise Invalid(f"its brackets nest more than {limits.CONDITION_NESTING} deep", "simplify it")
            term = self._bracketed(")" if bracket == "(" else "]")
            self._depth -= 1
            return term
        token = self._ahead[-1]
        if word := self._take("true", "false"):
            return _constant(word == "true")
        if _NUMBER.fullmatch(token):
            return _constant(float(self._ahead.pop()))
        if len(token) > 1 and token[0] in _QUOTES:
            return _constant(self._ahead.pop()[1:-1])
        if token in _KEYWORDS or not (token[:1].isalnum() or token[:1] == "_"):
            raise self._unexpected("a name, a number or quoted text")
        return self._name(self._ahead.pop())

    def _bracketed(self, closing: str) -> _Term:
        terms = [self._either()]
        while self._take(",") and self._ahead[-1] != closing:
            terms.append(self._either())
        self._close(closing)
        if closing == ")" and len(terms) == 1:
            return terms[0]
        return _Term(lambda scope: [term.value(scope) for term in terms], list)

    def _name(self, name: str) -> _Term:
        if name in _NAMES:
            return _NAMES[name]
        prefix, _, fact = name.partition(".")
        if (
            name in ("facts", *FLOW_NAMES)
            and self._take("[")
            and len(self._ahead[-1]) > 2
            and self._ahead[-1][0] in _QUOTES
        ):
            fact = self._ahead.pop()[1:-1]
            self._close("]")
        if prefix == "facts" and fact:
            return _Term(lambda scope: scope.facts.get(fact), None)
        if prefix in FLOW_NAMES and (fact or name == "result"):
            if not self._in_flow:
                raise Invalid(f"`{prefix}` is known only in a flow", "have the flow set a fact, and name that")
            return _Term(lambda scope: value_at(getattr(scope, prefix), fact), None)
        slot = f" {quoted('slots.' + (fact or name))} for a slot," if self._in_flow else ""
        otherwise = f"write {quoted('facts.' + (fact or name))} for a fact,{slot} or put text in quotes"
        raise Invalid(f"{quoted(name)} is not a known name", did_you_mean(name, _NAMES, otherwise))
