"""What the player asks for, apart from any tool: the asking clause, and the words around it that fill its gaps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal, NamedTuple

from sidecar.dialogue.tools.clauses import Clause, clauses, has, tidy
from sidecar.dialogue.tools.terms import content, meanings_of
from sidecar.numerals import amounts

_ASKING = ("request", "fragment", "consent")
_TELLING = ("question", "statement", "remark", "past", "hearsay")
_HEADS = (*_ASKING, "agreement", "question", "statement")
_MAX_CLAUSES = 24  # a speech of more is no order, and reading half of it could change what it means
_MAX_HEADS, _MAX_BACKGROUND = 5, 12


class Exchange(NamedTuple):
    player: str
    npc: str
    served: bool = False  # it made a call, which only a plain "another" may repeat


@dataclass(frozen=True)
class Wish:
    head: Clause
    # An "order" is a bare fragment, an "answer" one that completes an earlier request, and "consent" is "yes".
    kind: Literal["request", "order", "answer", "consent", "question"]
    lines: tuple[str, ...]  # as they were typed, the present one first
    beside: tuple[Clause, ...] = ()  # the line's other asking clauses
    context: tuple[Clause, ...] = ()  # what "it" may point to, the nearest first
    refused: tuple[Clause, ...] = ()
    prompted: bool = False  # the NPC has just asked a question

    @property
    def asked(self) -> tuple[Clause, ...]:
        return (self.head, *self.beside)

    @property
    def spoken(self) -> list[Clause]:
        """The asking clauses in the order in which they were said."""
        return sorted(self.asked, key=lambda clause: clause.place)


@dataclass(frozen=True)
class _LeftOpen:
    """What the talk before a line leaves for it to lean on."""

    offers: tuple[Clause, ...] = ()  # the NPC's
    background: tuple[Clause, ...] = ()  # the offers, the player's last words, then the rest of the NPC's
    unfinished: tuple[str, ...] = ()  # the lines of a request that still waits for a detail
    questioned: bool = False


def wishes(line: str, listener: str, earlier: Sequence[Exchange] = ()) -> list[Wish]:
    """Every reading of the line as a wish. `earlier` is the talk before it, the latest first."""
    said = _standing(clauses(line, listener))
    if earlier and earlier[0].served:
        earlier = [Exchange(earlier[0].player, ""), *earlier[1:]] if has("again", line) else []
    before = _left_open(list(takewhile(lambda exchange: not exchange.served, earlier)), listener)
    if len(said) > _MAX_CLAUSES:
        return []
    heads = sorted((each for each in said if each.form in _HEADS), key=lambda clause: clause.form != "request")
    return [wish for head in heads[:_MAX_HEADS] for wish in _readings(head, said, tidy(line), before)]


def _readings(head: Clause, said: Sequence[Clause], line: str, before: _LeftOpen) -> Iterator[Wish]:
    others = [clause for clause in said if clause is not head]
    beside = tuple(clause for clause in others if clause.form in _ASKING)
    context = tuple(clause for clause in reversed(others) if clause.form in _TELLING)
    alone = Wish(head, "request", (line,), beside, context, tuple(each for each in said if each.form == "refusal"))
    leaning = replace(alone, lines=(line, *before.unfinished), context=(*context, *before.background))
    polite = any(clause.form == "courtesy" or "please" in clause.text for clause in said)
    if head.form == "request":
        yield leaning if has("leans", line) else alone
    elif head.form == "question":
        yield replace(
            alone, kind="question", context=(*context, *(each for each in said if each.form == "supposition"))
        )
    elif any(clause.form == "question" and clause.place > head.place for clause in said):
        return  # "The sword, is it sharp?"
    elif head.form in ("consent", "agreement"):
        accepts = head.form == "consent" or before.offers or (polite and before.unfinished)
        if accepts and not any(content(clause.text) for clause in beside):
            # After an offer, "yes" accepts what was offered, whatever came before it.
            offer = next((each for each in before.offers if content(each.text)), None)
            yield replace(leaning, kind="consent", head=offer or head.reworded(""))
    else:
        if head.form == "fragment" and (before.unfinished or before.offers):
            yield replace(leaning, kind="answer", prompted=before.questioned)
        elif head.form == "fragment" and amounts(head.text) and has("settling", line):
            yield leaning  # "Three, then", after hearing the price
        yield replace(alone, kind="request" if polite and head.form == "fragment" else "order")


def _standing(said: Sequence[Clause]) -> list[Clause]:
    """Asking clauses that the player goes on to take back, or to make depend on something, become idle ones."""
    standing = list(said)
    for at, clause in enumerate(said[:_MAX_CLAUSES]):
        for before, earlier in enumerate(said[:at]):
            if earlier.form in (*_ASKING, "agreement") and undoes(clause, earlier):
                standing[before] = earlier.read_as("remark")
    return standing


def undoes(later: Clause, earlier: Clause) -> bool:
    if later.form == "question":
        return has("price_question", later.text)
    if later.form == "refusal":
        return meanings_of(later.text) <= meanings_of(earlier.text)
    if later.form in ("supposition", "postponed"):
        return later.sentence == earlier.sentence and (earlier.form != "request" or later.form == "supposition")
    return later.form == "retraction"


def _left_open(earlier: Sequence[Exchange], listener: str) -> _LeftOpen:
    if not earlier:
        return _LeftOpen()
    answer = clauses(earlier[0].npc)[::-1]
    questions = {clause.sentence for clause in answer if "?" in clause.text}
    offers = tuple(each for each in answer if each.sentence in questions and has("offer", each.text))
    heard: list[Clause] = []
    unfinished: tuple[str, ...] = ()
    for count, exchange in enumerate(earlier, 1):
        said = _standing(clauses(exchange.player, listener))
        forms = {clause.form for clause in said}
        heard += reversed(said)
        if "request" in forms or ("fragment" in forms and (questions or "courtesy" in forms)):
            unfinished = tuple(tidy(each.player) for each in earlier[:count])
        if not forms <= {"fragment", "agreement", "courtesy"}:
            break
    # Old remarks, and the NPC's statements, may say what "it" is. Their numbers are prices, or beside the point.
    asked = [each for each in heard if each.form in (*_ASKING, "question")]
    told = [each for each in (*heard, *answer) if each not in (*asked, *offers) and each.form != "refusal"]
    background = (*offers, *asked, *(each.read_as("past") for each in told))
    return _LeftOpen(offers, background[:_MAX_BACKGROUND], unfinished, bool(questions))
