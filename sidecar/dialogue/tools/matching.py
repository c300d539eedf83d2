"""How well a wish fits a tool, by words alone."""

from dataclasses import dataclass
from enum import IntEnum

from sidecar.dialogue.tools.clauses import Clause, pattern
from sidecar.dialogue.tools.mentions import Mention, follows, mentions
from sidecar.dialogue.tools.numbers import amounts
from sidecar.dialogue.tools.signatures import Signature
from sidecar.dialogue.tools.terms import DAY, MONEY, WEEK, Term, actions_of, content, word_lists
from sidecar.dialogue.tools.wishes import Wish
from sidecar.memory.words import is_unspaced

# Ways of asking to be given something, which suit any tool that provides it.
_GETTING = frozenset({"obtain", "craft"})


class Fit(IntEnum):
    NO = 0
    UNKNOWN = 1  # a request that shares no word with the tool
    DOUBTFUL = 2
    SURE = 3


@dataclass(frozen=True)
class Evidence:
    """What one clause has in common with one tool."""

    does: bool  # it names the tool's action
    ails: bool  # it names a trouble that the action answers
    named: tuple[Mention, ...]
    topical: int  # how many of its words are in the tool's name or description
    strange: tuple[Term, ...]  # its words that the tool does not account for
    verb: Term | None  # what it asks to be done, if that is not the tool's action
    gets: bool

    @property
    def about(self) -> bool:
        return bool(self.named or self.topical)

    @property
    def weight(self) -> float:
        named = sum(1.5 if mention.whole else 1 for mention in self.named[:2])
        return 2 * self.does + self.ails + named + 0.7 * min(self.topical, 4) - 0.2 * min(len(self.strange), 4)


def evidence(clause: Clause, signature: Signature) -> Evidence:
    text, words = clause.text, content(clause.text)
    named = tuple(each for values in signature.enums for each in mentions(text, values, signature.vocabulary))
    opening = _verb(clause, words)
    if opening and opening.actions and not opening.actions & signature.actions:
        # "Heal me" is no order for a healing potion.
        named = tuple(each for each in named if each.whole or (each.start, each.end) != (opening.start, opening.end))
    spans = [(each.start, each.end) for each in (*named, *amounts(text))]
    free = [term for term in words if not any(term.within(*span) for span in spans)]
    own = [term for term in free if (term.actions | term.signs) & signature.actions]
    topical = [term for term in free if term.meanings & signature.topic]
    known = signature.vocabulary | {MONEY, DAY, WEEK}
    strange = [term for term in free if term not in own and not term.meanings & known and not term.actions & _GETTING]
    leads = opening and any(opening.meanings & term.meanings for term in content(signature.name)[:1])
    return Evidence(
        does=bool(actions_of(own) & signature.actions - _GETTING)
        or bool(leads and opening in free and not actions_of(own) & _GETTING),
        ails=any(term.signs & signature.actions for term in words),
        named=named,
        topical=len({term.meanings for term in topical}),
        strange=tuple(strange),
        verb=opening if opening in strange else None,
        gets=bool(actions_of(words) & _GETTING),
    )


def fit(wish: Wish, signature: Signature) -> tuple[Fit, float]:
    """The verdict, and a weight by which tools with the same verdict are ranked."""
    head = evidence(wish.head, signature)
    around = [evidence(clause, signature) for clause in (*wish.beside, *wish.context)]
    weight = head.weight + sum(each.weight / (2 + at) for at, each in enumerate(around) if each.weight > 0)
    weight += 1.5 * bool(actions_of(wish.head.terms) & _GETTING & signature.actions)
    if wish.kind == "question":
        return _as_question(wish, head, signature), weight
    if _contradicts(wish, head, signature):
        return Fit.NO, weight
    verdict = _by_itself(wish, head, signature)
    if verdict < Fit.SURE and wish.kind != "order":
        verdict = max(verdict, _with_context(wish, head, around, signature))
    return verdict, weight


def _as_question(wish: Wish, head: Evidence, signature: Signature) -> Fit:
    if "browse" in signature.actions & actions_of(wish.head.terms):
        return Fit.SURE
    if not signature.looks_up or not (head.topical or head.does):
        return Fit.NO
    return (
        Fit.SURE if not head.strange or (head.named and head.topical + head.does >= len(head.strange)) else Fit.DOUBTFUL
    )


def _contradicts(wish: Wish, head: Evidence, signature: Signature) -> bool:
    said = actions_of([term for term in wish.head.terms if not any(term.within(m.start, m.end) for m in head.named)])
    opposites = {word_lists().actions[action].opposite for action in signature.actions}
    if said & opposites and not said & signature.actions:
        return True
    if head.verb and "handle" in head.verb.actions and not head.does:
        return True
    # Nobody buys what is theirs already.
    owned = any(follows("owned", wish.head.text, mention.start) for mention in head.named)
    return owned and signature.actions == {"obtain"} and len(head.named) == 1


def _by_itself(wish: Wish, head: Evidence, signature: Signature) -> Fit:
    provides = not signature.on_belongings
    if wish.kind in ("order", "answer"):
        counted = bool(amounts(wish.head.text)) or len(head.named) > 1 or wish.head.text.startswith("to ")
        # "Deposit 50" and "open gate" are commands that the grammar could not tell from a noun phrase.
        commands = head.does and (head.about or counted) and head.verb is None
        if not (commands or (provides and head.about and (counted or head.gets or head.topical > 1))):
            return Fit.NO
        leads = bool(content(wish.head.text)[0].actions & (signature.actions | _GETTING))
        return Fit.SURE if not head.strange or leads else Fit.DOUBTFUL if commands or head.named else Fit.NO
    if head.verb:
        return Fit.DOUBTFUL if head.about or head.does or head.ails else Fit.UNKNOWN
    if head.does or (head.ails and not head.gets):
        needs_object = bool(signature.enums) or signature.takes_text
        clear = not head.strange or head.named or head.topical > 1 or (needs_object and not signature.looks_up)
        return Fit.SURE if clear or amounts(wish.head.text) and not signature.looks_up else Fit.DOUBTFUL
    if head.named:
        return Fit.SURE if provides else Fit.DOUBTFUL if head.strange else Fit.NO
    if head.topical:
        return Fit.DOUBTFUL if head.strange or not provides else Fit.SURE
    if head.strange and signature.actions & _GETTING and (head.gets or amounts(wish.head.text)):
        return Fit.SURE if signature.enums else Fit.DOUBTFUL  # an order for something that may not be on the list
    return Fit.UNKNOWN if head.strange else Fit.NO


def _with_context(wish: Wish, head: Evidence, around: list[Evidence], signature: Signature) -> Fit:
    """For "fix it", "yes" and "the dagger", which lean on what was said before."""
    does = any(each.does or each.ails for each in around)
    about = any(each.about for each in around)
    provided = about and not signature.on_belongings and not any(each.verb and each.named for each in around)
    if wish.kind == "answer":
        gives = head.named or amounts(wish.head.text) or head.topical or (signature.takes_text and does)
        fits = (does or provided) and gives and (not head.strange or signature.takes_text or head.named)
        return Fit.SURE if fits else Fit.DOUBTFUL if does and signature.enums and head.strange else Fit.NO
    if head.strange:
        return (
            Fit.DOUBTFUL
            if does and wish.kind == "request" and pattern("points_back").search(wish.head.text)
            else Fit.NO
        )
    if wish.kind == "consent" or pattern("taking").search(wish.head.text) or head.gets:
        return Fit.SURE if provided or (does and (wish.kind == "consent" or not head.named)) else Fit.NO
    return Fit.SURE if does and (wish.head.form == "request" or head.named) else Fit.NO


def _verb(clause: Clause, words: list[Term]) -> Term | None:
    """The first word of a request that says anything, if it stands where a verb would."""
    if clause.form != "request" or not words:
        return None
    first = words[0]
    if is_unspaced(first.text):
        return next((term for term in words if term.actions), None)
    if not follows("before_verb", clause.text, first.start) or follows("after_verb", clause.text, first.start):
        return None
    return first
