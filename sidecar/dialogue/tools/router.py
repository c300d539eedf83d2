"""Decides whether a line asks for a tool, for which, and with what. The cheapest means that can settle it does."""

from itertools import takewhile
from typing import Any, Literal, NamedTuple

from sidecar.content.schema import Tool
from sidecar.dialogue.briefing import Briefing
from sidecar.dialogue.meaning import Meaning
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.tools.arguments import Filling, Gap
from sidecar.dialogue.tools.clauses import Clause, clauses, has, tidy
from sidecar.dialogue.tools.command import commanded
from sidecar.dialogue.tools.conformance import breach
from sidecar.dialogue.tools.crowded import is_crowded, sorted_by_model
from sidecar.dialogue.tools.judge import Judge
from sidecar.dialogue.tools.matching import Fit, evidence, match
from sidecar.dialogue.tools.providers import Decision, Interpreter, Provided
from sidecar.dialogue.tools.signatures import SWITCHING, Signature, fields, is_text, signatures
from sidecar.dialogue.tools.synonyms import value_meant
from sidecar.dialogue.tools.telling import steer_for_gap, steer_for_stock
from sidecar.dialogue.tools.terms import actions_of, word_lists
from sidecar.dialogue.tools.texts import free_texts
from sidecar.dialogue.tools.wishes import Exchange, Wish, wishes
from sidecar.inference.language_model import LanguageModel
from sidecar.memory.log import Log
from sidecar.memory.words import is_unspaced

_TURNS_BACK = 3
_STALE_SECONDS = 12 * 3600  # of game time
_CANDIDATES = 4
_LIKENESS_WEIGHT = 5
_RIVALS = 1.0  # a tool this close to the best in weight may win by having all its arguments
# The likeness in meaning between line and tool that makes a request worth a question, and that stands in for one.
_WORTH_ASKING = 0.18
_LIKE_ENOUGH = {"for": 0.3, "even": 0.5, "against": 0.62}
_CONVINCED = {"for": 0.55, "even": 0.6, "against": 0.65}
_IN_DOUBT = (Fit.UNKNOWN, Fit.DOUBTFUL)

_Odds = Literal["for", "even", "against"]


class _Candidate(NamedTuple):
    fit: Fit
    weight: float
    hesitation: int
    likeness: float
    wish: Wish
    signature: Signature

    @property
    def doubted(self) -> bool:
        return self.fit in _IN_DOUBT or self.hesitation > 0

    @property
    def rank(self) -> tuple[Fit, float]:
        return min(self.fit, Fit.DOUBTFUL) if self.hesitation else self.fit, self.weight


class Router:
    def __init__(self, model: LanguageModel, meaning: Meaning, log: Log) -> None:
        self._model, self._meaning, self._log = model, meaning, log

    async def prepare(self, briefing: Briefing, tools: list[Tool]) -> None:
        """Work that can be done when the player walks up, or on a draft in `briefing.line`."""
        tools = [tool for tool in tools if not _interpreter_of(tool)]
        if not tools:
            return
        known = signatures(briefing.npc, tools)
        await self._meaning.of([text for each in known for text in each.portrayals])
        # Any request will do to build the indexes.
        await self._candidates(briefing.line or "Help.", briefing.npc, known)
        if not briefing.line and (judge := await self._judge("", known)):
            judge.prepare()
            # CTranslate2 makes room by emptying its whole cache. If that happened, the reply's prompt comes back.
            self._model.prepare("tools/speech", briefing.script().prompt())

    async def decide(self, briefing: Briefing, tools: list[Tool]) -> Decision:
        if not tools:
            return Decision()
        npc, line = briefing.npc, briefing.line
        if not (await self._model.ready()).engine.info.has_model and (call := commanded(line, tools)):
            return Decision(*call)
        read = Decision()
        for interpreter in filter(None, dict.fromkeys(map(_interpreter_of, tools))):
            own = [tool for tool in tools if _interpreter_of(tool) is interpreter]
            read = interpreter.interpret(npc, line, own, self._open_talk(npc)) or read
        # What the game declared comes first: its `open_gate` may do more than an `interact` with the gate would.
        routed = await self._route(npc, line, [tool for tool in tools if not _interpreter_of(tool)])
        return max(routed, read, key=lambda each: (bool(each.tool), bool(each.steer.opening)))

    async def _route(self, npc: Npc, line: str, tools: list[Tool]) -> Decision:
        if not tools:
            return Decision()
        known = signatures(npc, tools)
        candidates = await self._candidates(line, npc, known)
        if not candidates:
            return Decision(steer=steer_for_stock(npc, line, known))
        judge, best = await self._judge(line, known), candidates[0]
        steers = []
        for candidate in (each for each in candidates if _rivals(each, best)):
            if candidate.doubted and not _could_be_filled(candidate):
                continue
            # One doubt is put to the model. Trying tool after tool would find a "yes" in the end.
            if _has_opposite(candidate, candidates) or (candidate.doubted and not await _confirmed(candidate, judge)):
                break
            arguments, gaps = await self._filled(candidate, judge)
            if not gaps and not breach(arguments, candidate.signature.tool.parameters):
                return Decision(candidate.signature.tool, arguments)
            if gaps and (
                (candidate.fit == Fit.SURE and _is_spoken_of(candidate)) or has("ordering", candidate.wish.head.text)
            ):
                steers.append(steer_for_gap(npc, min(gaps, key=lambda gap: gap.kind == "missing")))
            if candidate.doubted:
                break
        return Decision(steer=steers[0] if steers else steer_for_stock(npc, line, known))

    async def _candidates(self, line: str, npc: Npc, known: list[Signature]) -> list[_Candidate]:
        """The best first. A line that asks for nothing gets no further than its words."""
        if taught := [each for each in known if each.has_example_like(line)]:
            wish = Wish(Clause(tidy(line).lower(), "request"), "request", (tidy(line),))
            return [_Candidate(Fit.SURE, 0, 0, 1, wish, each) for each in taught]
        found = []
        for wish in wishes(line, npc.name, self._open_talk(npc)):
            for signature in known:
                fit, weight, hesitation = match(wish, signature)
                if fit > Fit.NO:
                    likeness = float((await self._meaning.similarities(line, signature.portrayals)).max())
                    if fit > Fit.UNKNOWN or likeness >= _WORTH_ASKING:
                        weight += _LIKENESS_WEIGHT * likeness - hesitation
                        found.append(_Candidate(fit, weight, hesitation, likeness, wish, signature))
        found = [each._replace(fit=min(each.fit, Fit.DOUBTFUL)) if _is_outdone(each, found) else each for each in found]
        return sorted(found, key=lambda candidate: candidate.rank, reverse=True)[:_CANDIDATES]

    async def _filled(self, candidate: _Candidate, judge: Judge | None) -> tuple[dict[str, Any], list[Gap]]:
        wish, signature = candidate.wish, candidate.signature
        if judge and is_crowded(signature):
            supplied = await sorted_by_model(" ".join(reversed(wish.lines)), signature, judge)
        else:
            supplied = await free_texts(wish, signature, judge)
        filling = Filling(wish, signature, supplied)
        arguments = filling.arguments()
        for gap in [gap for gap in filling.gaps if gap.kind == "unlisted"][:1]:
            head = evidence(wish.head, signature)
            strange = [term for term in head.strange if term is not head.verb]
            if value := await value_meant(wish.head.text, strange, gap.schema["enum"], self._meaning, judge):
                filling = Filling(wish, signature, supplied | {gap.name: value})
                arguments = filling.arguments()
        return arguments, filling.gaps

    async def _judge(self, line: str, known: list[Signature]) -> Judge | None:
        selection = await self._model.ready()
        judge = Judge(self._model, selection.format)
        return judge if selection.engine.info.has_model and judge.can_read(line or known[0].purpose) else None

    def _open_talk(self, npc: Npc) -> list[Exchange]:
        """This conversation's last turns, the latest first."""
        turns = takewhile(
            lambda turn: (
                turn.detail.get("turn", 0) >= npc.feelings.parted_after
                and npc.time - turn.time < _STALE_SECONDS
                and not turn.detail.get("screened")
            ),
            reversed(self._log.recent_turns(npc.id, _TURNS_BACK)),
        )
        return [Exchange(turn.player, turn.text, "called" in turn.detail) for turn in turns]


def _interpreter_of(tool: Tool) -> Interpreter | None:
    return tool.provider if isinstance(tool, Provided) and isinstance(tool.provider, Interpreter) else None


def _is_outdone(candidate: _Candidate, found: list[_Candidate]) -> bool:
    """Whether another tool accounts for the words that this one cannot: "brush my horse" is not for renting one."""
    strange = set(evidence(candidate.wish.head, candidate.signature).strange)
    return any(
        other.wish == candidate.wish
        and other.fit >= Fit.DOUBTFUL
        and other.weight > candidate.weight
        and set(evidence(other.wish.head, other.signature).strange) < strange
        for other in found
    )


def _has_opposite(candidate: _Candidate, found: list[_Candidate]) -> bool:
    """Whether only a guess would tell a deposit from a withdrawal, which is too costly a thing to get wrong."""
    wish, listed = candidate.wish, word_lists().actions
    said = actions_of([term for clause in (*wish.asked, *wish.context) for term in clause.terms])
    offered = {action for other in found if other.wish == wish for action in other.signature.actions}
    return any(
        listed[action].on_belongings and opposite in offered and listed[opposite].on_belongings
        for action in candidate.signature.actions - said
        if (opposite := listed[action].opposite)
    )


def _is_spoken_of(candidate: _Candidate) -> bool:
    """Whether this line, and not only the talk before it, has to do with the tool."""
    wish = candidate.wish
    if wish.kind != "request" or has("taking", wish.head.text):
        return True
    found = (evidence(clause, candidate.signature) for clause in clauses(wish.lines[0]))
    return any(each.does or each.ails or each.about or each.gets or each.counted for each in found)


def _rivals(candidate: _Candidate, best: _Candidate) -> bool:
    """Whether it may take over should the best lack an argument. "Mend my shield" must not go on to buy one."""
    is_settled = best.fit == Fit.SURE and not best.doubted
    if candidate.weight >= best.weight - _RIVALS and (candidate.fit == Fit.SURE or not is_settled):
        return True
    return (
        candidate.fit >= Fit.DOUBTFUL
        and candidate.wish.head != best.wish.head
        and candidate.signature != best.signature
    )


async def _confirmed(candidate: _Candidate, judge: Judge | None) -> bool:
    wish, signature = candidate.wish, candidate.signature
    line, head = wish.lines[0], evidence(wish.head, signature)
    # The more that the words suggest, the less it takes. A verb that is known to mean something else tells against.
    against = candidate.fit == Fit.UNKNOWN or bool(head.verb and head.verb.actions and signature.actions)
    # Anything can be opened, but few things other than the player are healed.
    telling = head.does and not signature.actions & SWITCHING and not signature.looks_up
    odds: _Odds = (
        "against"
        if against
        else "for"
        if head.named or telling or head.does + 2 * head.counted + head.topical > 2
        else "even"
    )
    if candidate.hesitation and not (await judge.is_order(line) if judge else candidate.hesitation < 2):
        return False
    if candidate.fit not in _IN_DOUBT or (signature.looks_up and candidate.likeness >= _LIKE_ENOUGH["against"]):
        return True
    if judge:
        return await judge.asks_for(line, signature.purpose, _CONVINCED[odds])
    # Chinese has more verbs for a deed than any list. A plain request that names the tool's own object is for it.
    names_object = any(each.whole and each.end - each.start > 2 for each in head.named) or head.topical > 1
    if wish.head.form == "request" and is_unspaced(wish.head.text) and names_object:
        odds = "for"
    return candidate.likeness >= _LIKE_ENOUGH[odds]


def _could_be_filled(candidate: _Candidate) -> bool:
    """A doubtful line that lacks a listed value or a number calls nothing, whatever the model would think of it."""
    filling = Filling(candidate.wish, candidate.signature)
    filling.arguments()
    return all(
        (gap.kind == "missing" and any(is_text(schema) for _, schema in fields(gap.schema)))
        or (gap.kind == "unlisted" and candidate.fit == Fit.DOUBTFUL and not candidate.hesitation)
        for gap in filling.gaps
    )
