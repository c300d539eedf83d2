"""How well a wish fits a tool, by words alone."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from sidecar.dialogue.tools.clauses import Clause, follows, has, pattern
from sidecar.dialogue.tools.mentions import Mention, mentions
from sidecar.dialogue.tools.signatures import Signature, fields, is_number
from sidecar.dialogue.tools.terms import DAY, MONEY, QUANTITY, WEEK, Term, actions_of, content, word_lists
from sidecar.dialogue.tools.wishes import Wish
from sidecar.memory.words import is_unspaced
from sidecar.numerals import amounts

# Ways of asking to be given something, which suit any tool that provides it.
_GETTING = frozenset({"obtain", "craft"})
_LONGEST_ANSWER = 4  # terms
_MEASURES = frozenset({MONEY, DAY, WEEK, QUANTITY})


class Fit(IntEnum):
    NO = 0
    UNKNOWN = 1  # a request that shares no word with the tool
    UNLISTED = 2  # an order for something that the tool does not list, at least by that name
    DOUBTFUL = 3
    SURE = 4


class Match(NamedTuple):
    fit: Fit
    weight: float  # ranks tools that fit equally
    # Whether the clause may be mere talk: 0 not, 1 less likely than not, 2 more likely than not.
    hesitation: int


@dataclass(frozen=True)
class Evidence:
    """What one clause has in common with one tool."""

    does: bool  # it names the tool's action
    ails: bool  # it names a trouble that the action answers
    named: tuple[Mention, ...]
    topical: int  # how many of its words are in the tool's name, description or parameters
    strange: tuple[Term, ...]  # its words that the tool does not account for
    verb: Term | None  # what it asks to be done, if that is not the tool's action
    gets: bool
    counted: bool

    @property
    def about(self) -> bool:
        return bool(self.named or self.topical)

    @property
    def weight(self) -> float:
        named = sum(1 + mention.whole * min(mention.end - mention.start, 3) / 4 for mention in self.named[:2])
        return 2 * self.does + self.ails + named + 0.7 * min(self.topical, 4) - 0.2 * min(len(self.strange), 4)


@lru_cache(maxsize=512)
def evidence(clause: Clause, signature: Signature) -> Evidence:
    text, words = clause.text, content(clause.text)
    named = tuple(each for names in signature.enums for each in mentions(text, names, signature.vocabulary))
    opening = _verb(clause, words)
    if opening and opening.actions and not opening.actions & signature.actions:
        # "Heal me" is no order for a healing potion.
        named = tuple(each for each in named if each.whole or (each.start, each.end) != (opening.start, opening.end))
    # "Curse this rain" names no curse.
    named = tuple(each for each in named if each.start or not _is_verb(text, each, words))
    spans = [(each.start, each.end) for each in named] + [(each.start, each.end) for each in amounts(text)]
    # A Chinese character straight after an amount is its unit.
    units = {each.end for each in amounts(text) if signature.needs_number and not each.implied}
    free = [term for term in words if not any(term.within(*span) for span in spans)]
    answered = signature.actions | {"handle"} if "browse" in signature.actions else signature.actions
    own = [term for term in free if (term.actions | term.signs) & answered and not follows("denied", text, term.start)]
    topical = [term for term in free if term.meanings & signature.vocabulary and not _only_gets(term)]
    strange = [
        term
        for term in free
        if term not in (*own, *topical)
        and not (term.meanings & _MEASURES or term.actions & _GETTING)
        and not (term.start in units and is_unspaced(term.text) and len(term.text) == 1)
    ]
    is_its_verb = opening in topical and any(opening and opening.meanings & each.meanings for each in signature.verbs)
    # "Set" and "raise" say nothing until it is known what.
    vague = {"obtain"} if named or any(term not in own for term in topical) else {"obtain", "adjust"}
    does = bool(actions_of(own) & signature.actions - vague) or (is_its_verb and not actions_of(own) & vague)
    return Evidence(
        does=does,
        ails=any(term.signs & signature.actions for term in words),
        named=named,
        topical=len({term.meanings for term in topical if term.meanings & signature.topic or DAY not in term.meanings})
        + (signature.takes_text and '""' in text),
        strange=tuple(strange),
        verb=opening if opening in strange and not (does and is_unspaced(text)) else None,
        gets=bool(actions_of(words) & _GETTING),
        counted=bool(amounts(text)) or has("most", text),
    )


def _is_verb(text: str, opening: Mention, words: list[Term]) -> bool:
    return bool(pattern("an_object").match(text, opening.end)) and not words[0].actions


def _only_gets(term: Term) -> bool:
    return bool(term.actions & _GETTING) and len(term.meanings) == 1


def match(wish: Wish, signature: Signature) -> Match:
    head = evidence(wish.head, signature)
    around = [evidence(clause, signature) for clause in (*wish.beside, *wish.context)]
    weight = head.weight + sum(each.weight / (2 + at) for at, each in enumerate(around) if each.weight > 0)
    weight += 1.5 * bool(actions_of(wish.head.terms) & _GETTING & signature.actions)
    if any(amount.value > 1 for amount in amounts(wish.head.text)):
        weight += 0.5 * any(is_number(schema) for _, schema in fields(signature.tool.parameters))
    if wish.kind == "question" or (signature.looks_up and wish.kind != "answer"):
        return Match(_as_inquiry(wish, head, signature), weight, 0)
    if wish.kind == "request" and has("looking", wish.head.text) and _needs_seeing_to(head, around, signature):
        return Match(Fit.SURE, weight, 0)  # "It's chipped. Can you take a look?"
    if _contradicts(wish, head, signature):
        return Match(Fit.NO, weight, 0)
    if wish.kind == "answer":
        return Match(_as_answer(wish, head, around, signature), weight, 0)
    if wish.kind == "order":
        return _as_order(wish, head, around[: len(wish.beside)], signature, weight)
    return Match(max(_by_itself(wish, head, signature), _with_context(wish, head, around, signature)), weight, 0)


def _needs_seeing_to(head: Evidence, around: list[Evidence], signature: Signature) -> bool:
    """What a healer lists are ailments."""
    return any(each.ails or (each.named and signature.actions == {"heal"}) for each in (head, *around))


def _as_inquiry(wish: Wish, head: Evidence, signature: Signature) -> Fit:
    """A question calls only a tool that answers it, or that shows the wares."""
    if "browse" in signature.actions & actions_of(wish.head.terms):
        return Fit.SURE
    if "identify" in signature.actions and wish.context and has("what_is_it", wish.head.text):
        return Fit.SURE  # "I found this flower, what is it?"
    if not signature.looks_up or wish.kind == "consent" or (wish.kind == "order" and not head.topical):
        return Fit.NO
    shared = head.topical + head.does
    if not shared:
        return Fit.UNKNOWN if head.strange and not (head.gets or has("taking", wish.head.text)) else Fit.NO
    return Fit.SURE if not head.strange or (head.named and shared >= len(head.strange)) else Fit.DOUBTFUL


def _contradicts(wish: Wish, head: Evidence, signature: Signature) -> bool:
    text = wish.head.text
    said = actions_of([term for term in wish.head.terms if not any(term.within(m.start, m.end) for m in head.named)])
    entrusts = signature.on_belongings and head.named and head.topical  # "keep my silk in your warehouse"
    opposites = {word_lists().actions[action].opposite for action in signature.actions}
    if said & opposites and not said & signature.actions:
        return True
    if head.verb and "handle" in head.verb.actions and not (head.does or head.ails or entrusts):
        return True
    # "I will avenge him with this sword" is the player's own plan, which concerns only a tool that hands out tasks.
    if head.verb and has("planning", text) and "undertake" not in signature.actions:
        return True
    if has("how_to", text) and not signature.actions & {"teach", "guide"}:
        return True
    # Nobody buys what is theirs already.
    return signature.actions == {"obtain"} and len(head.named) == 1 and follows("owned", text, head.named[0].start)


def _as_answer(wish: Wish, head: Evidence, around: list[Evidence], signature: Signature) -> Fit:
    """For "the dagger" and "four", which complete what was asked before."""
    if not _spoken_of(around, signature):
        return Fit.NO
    if not head.strange and (head.about or head.counted or head.does):
        return Fit.SURE
    if wish.prompted and (head.named or (signature.takes_text and 0 < len(head.strange) <= _LONGEST_ANSWER)):
        return Fit.SURE
    return Fit.UNLISTED if head.strange and signature.enums else Fit.NO


def _as_order(wish: Wish, head: Evidence, beside: list[Evidence], signature: Signature, weight: float) -> Match:
    """For a clause with none of the marks of a request: "two ales", "shields to forty", "I'm in for the rescue"."""
    words = content(wish.head.text)
    signs = sum(
        each.counted + each.gets + len(each.named) + each.topical for each in (head, *beside)
    ) + wish.head.text.startswith(("to ", "put "))
    if not (head.does or (head.about and signs > 1)):
        return Match(Fit.NO, weight, 0)
    if wish.head.form == "statement":
        hesitation = 0 if "give" in signature.actions & actions_of(words) else 2
    elif _is_plain_order(wish.head, head) and not any(
        each.sentence == wish.head.sentence and each.form != "statement" for each in wish.context
    ):
        hesitation = 0
    else:
        opens_well = words and (
            words[0].actions or (is_unspaced(words[0].text) and head.about and len(head.strange) < 2)
        )
        hesitation = (
            1
            if (opens_well and (head.does or head.gets))
            or len(head.strange) <= head.counted - is_unspaced(wish.head.text) * bool(head.strange)
            else 2
        )
    return Match(_by_itself(wish, head, signature), weight, hesitation)


def _is_plain_order(clause: Clause, found: Evidence) -> bool:
    """Nothing strange, or only in a phrase that trails the thing ordered: "two ales for the road"."""
    if not (found.strange and found.named and found.counted):
        return not found.strange
    trailing = pattern("trailing").match(clause.text, found.named[0].end)
    return bool(trailing) and found.strange[0].start > found.named[0].end


def _by_itself(wish: Wish, head: Evidence, signature: Signature) -> Fit:
    takes = head.gets or has("taking", wish.head.text)
    if head.verb:
        return Fit.DOUBTFUL if head.about or head.does or head.ails else Fit.UNKNOWN
    if head.does or (head.ails and not head.gets):
        # "Open your eyes" is not for the gate. Where there are arguments to find, they will tell.
        has_object = head.named or head.topical > 1 or head.counted or signature.enums or signature.takes_text
        return Fit.SURE if has_object or not head.strange else Fit.DOUBTFUL
    if head.about and signature.on_belongings:
        return Fit.NO if takes and not has("handing", wish.head.text) else Fit.DOUBTFUL
    if head.about and not signature.actions and head.gets:
        return Fit.DOUBTFUL  # nothing says whether this tool gives the thing or does something to it
    if head.named and len(head.strange) > 1 and not (takes or head.counted):
        return Fit.DOUBTFUL  # "Let Elsie rest in peace" says more of her than a call would
    if head.about:
        return (
            Fit.SURE
            if head.named or not head.strange or (head.counted and head.topical >= len(head.strange))
            else Fit.DOUBTFUL
        )
    if not head.strange:
        return Fit.NO
    if signature.enums:
        return Fit.UNLISTED if signature.actions & _GETTING and (takes or head.counted) else Fit.UNKNOWN
    if signature.takes_text and signature.actions & _GETTING and takes:
        return Fit.SURE if has("ordering", wish.head.text) else Fit.DOUBTFUL
    numbered = any(not amount.implied for amount in amounts(wish.head.text))
    return Fit.DOUBTFUL if numbered and signature.needs_number else Fit.UNKNOWN


def _with_context(wish: Wish, head: Evidence, around: list[Evidence], signature: Signature) -> Fit:
    """For "fix it", "yes" and "I'll take two", which lean on what was said before."""
    text, troubled = wish.head.text, any(each.does or each.ails for each in around)
    if head.strange:
        return Fit.DOUBTFUL if _spoken_of(around, signature) and has("points_back", text) else Fit.NO
    if wish.kind == "consent":
        return Fit.SURE if _spoken_of(around, signature) else Fit.NO
    if head.gets or head.counted or has("taking", text):
        return Fit.SURE if _spoken_of(around, signature) and not signature.on_belongings else Fit.NO
    return Fit.SURE if troubled and (wish.head.form == "request" or head.named) else Fit.NO


def _spoken_of(around: list[Evidence], signature: Signature) -> bool:
    provided = not signature.on_belongings and any(each.about and not each.verb for each in around)
    return provided or any(each.does or each.ails for each in around)


def _verb(clause: Clause, words: list[Term]) -> Term | None:
    """The first word that says anything, if it stands where a verb would."""
    if clause.form not in ("request", "fragment") or not words:
        return None
    first = words[0]
    if is_unspaced(first.text):
        return next((term for term in words if term.actions), None if amounts(clause.text) else first)
    if not first.actions and pattern("dative").match(clause.text, first.end):
        return None  # "slide me an ale" is "give me an ale", whatever the verb
    if follows("after_verb", clause.text, first.start) or not follows("before_verb", clause.text, first.start):
        return None
    # In "large pizza" and "passage to the mill" it is no verb, unless it is known as one.
    return first if clause.form == "request" or first.actions or has("commanding", clause.text) else None
