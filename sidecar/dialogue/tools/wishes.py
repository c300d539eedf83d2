"""What the player asks for, apart from any tool: the asking clause, and the words around it that fill its gaps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal, NamedTuple

from sidecar.dialogue.tools.clauses import Clause, clauses, has, tidy
from sidecar.dialogue.tools.terms import actions_of, content, meanings_of

_ASKING = ("request", "fragment", "consent")
_TELLING = ("question", "statement", "remark", "past", "hearsay")
_MAX_WISHES = 6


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

    @property
    def asked(self) -> tuple[Clause, ...]:
        return (self.head, *self.beside)

    @property
    def spoken(self) -> list[Clause]:
        """The asking clauses in the order in which they were said."""
        return sorted(self.asked, key=lambda clause: clause.place)


def wishes(line: str, listener: str, earlier: Sequence[Exchange] = ()) -> list[Wish]:
    """Every reading of the line as a wish. `earlier` is the talk before it, the latest first."""
    said = _standing(clauses(line, listener))
    forms = {clause.form for clause in said}
    polite = "courtesy" in forms or any("please" in clause.text for clause in said)
    refused = tuple(clause for clause in said if clause.form == "refusal")
    if earlier and earlier[0].served:
        earlier = [Exchange(earlier[0].player, "")] if has("again", line) else []
    earlier = list(takewhile(lambda exchange: not exchange.served, earlier))
    offers, background, unfinished = _left_open(earlier, listener)
    lines = (tidy(line), *(tidy(exchange.player) for exchange in earlier if unfinished))
    found = []
    for head in said:
        beside = tuple(clause for clause in said if clause is not head and clause.form in _ASKING)
        context = tuple(clause for clause in reversed(said) if clause is not head and clause.form in _TELLING)
        wish = Wish(head, "request", lines, beside, (*context, *offers, *background), refused)
        if head.form == "request":
            found.append(wish)
        elif head.form == "question":
            found.append(replace(wish, kind="question", beside=(), context=context))
        elif "question" in forms:
            continue
        elif head.form == "consent" or (head.form == "agreement" and (offers or (polite and unfinished))):
            # After an offer, "yes" accepts what was offered, whatever came before it.
            about_offer = any(content(offer.text) for offer in offers) and not unfinished
            if not any(
                content(clause.text) for clause in (*beside, *refused) if clause.form != "refusal" or not offers
            ):
                found.append(replace(wish, kind="consent", head=offers[0] if about_offer else replace(head, text="")))
        elif head.form == "fragment":
            if unfinished or offers:
                found.append(replace(wish, kind="answer"))
            found.append(replace(wish, kind="request" if polite else "order", context=context))
        elif head.form == "statement":
            found.append(replace(wish, kind="order", context=context))
    return sorted(found, key=lambda wish: wish.head.form != "request")[:_MAX_WISHES]


def _standing(said: Sequence[Clause]) -> list[Clause]:
    """Asking clauses that the player goes on to take back, or to make depend on something, become idle ones."""
    standing = list(said)
    for at, clause in enumerate(said):
        for before, earlier in enumerate(said[:at]):
            if earlier.form in (*_ASKING, "agreement") and _undoes(clause, earlier):
                standing[before] = replace(earlier, form="remark")
    return standing


def _undoes(later: Clause, earlier: Clause) -> bool:
    if later.form == "question":
        return has("price_question", later.text)
    if later.form == "refusal":
        denied = meanings_of(later.text)
        return denied <= meanings_of(earlier.text) and bool(denied or actions_of(earlier.terms) or not earlier.terms)
    if later.form in ("supposition", "postponed"):
        return later.sentence == earlier.sentence and (earlier.form != "request" or later.form == "supposition")
    return later.form == "retraction"


def _left_open(earlier: Sequence[Exchange], listener: str) -> tuple[list[Clause], list[Clause], bool]:
    """The NPC's offers, what else was just said, and whether a request of the player's still waits for a detail."""
    if not earlier:
        return [], [], False
    answer = clauses(earlier[0].npc)
    questions = {clause.sentence for clause in answer if "?" in clause.text}
    offers = [each for each in reversed(answer) if each.sentence in questions and has("offer", each.text)]
    background: list[Clause] = []
    unfinished = False
    for exchange in earlier:
        said = _standing(clauses(exchange.player, listener))
        forms = {clause.form for clause in said}
        background += [clause for clause in reversed(said) if clause.form in (*_ASKING, *_TELLING)]
        unfinished = "request" in forms or {"fragment", "courtesy"} <= forms
        if unfinished or not forms <= {"fragment", "agreement", "courtesy"}:
            break
    # The NPC's own statements may say what "it" is, but their numbers are prices.
    told = [replace(each, form="past") for each in reversed(answer) if each not in offers and each.form != "refusal"]
    return offers, [*background, *told], unfinished
