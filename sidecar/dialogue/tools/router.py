"""Decides whether a line asks for a tool, for which, and with what. The cheapest means that can settle it does."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from sidecar.content.schema import Tool
from sidecar.dialogue.briefing import Briefing
from sidecar.dialogue.meaning import Meaning
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.tools.arguments import Filling
from sidecar.dialogue.tools.clauses import pattern
from sidecar.dialogue.tools.command import commanded
from sidecar.dialogue.tools.conformance import breach
from sidecar.dialogue.tools.judge import Judge
from sidecar.dialogue.tools.matching import Fit, fit
from sidecar.dialogue.tools.signatures import Signature, signatures
from sidecar.dialogue.tools.synonyms import value_meant
from sidecar.dialogue.tools.telling import Steer, steer_for_gap, steer_for_stock
from sidecar.dialogue.tools.texts import free_texts
from sidecar.dialogue.tools.wishes import Exchange, Wish, wishes
from sidecar.inference.language_model import LanguageModel
from sidecar.memory.log import Log

_TURNS_BACK = 3
_STALE_SECONDS = 12 * 3600  # of game time
_LIKENESS_WEIGHT = 4
_RIVALS = 1.0  # tools this close to the best in weight may win by having all their arguments
_WORTH_ASKING = {Fit.UNKNOWN: 0.25, Fit.DOUBTFUL: 0.0}
_LIKE_ENOUGH = {Fit.UNKNOWN: 0.65, Fit.DOUBTFUL: 0.45}
_CONVINCED = {Fit.UNKNOWN: 0.7, Fit.DOUBTFUL: 0.5}


@dataclass(frozen=True)
class Decision:
    tool: Tool | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    steer: Steer = Steer()  # for the reply when nothing is called, such as to ask which item is meant


class _Candidate(NamedTuple):
    fit: Fit
    weight: float
    likeness: float
    wish: Wish
    signature: Signature


class Router:
    def __init__(self, model: LanguageModel, meaning: Meaning, log: Log) -> None:
        self._model, self._meaning, self._log = model, meaning, log

    async def prepare(self, briefing: Briefing, tools: list[Tool]) -> None:
        """Work that can be done when the player walks up, or on a draft in `briefing.line`."""
        if not tools:
            return
        known = signatures(briefing.npc, tools)
        await self._meaning.of([text for each in known for text in _portrayals(each)])
        best = next(iter(await self._candidates(briefing.line or briefing.npc.name, briefing.npc, known)), None)
        if judge := await self._judge(briefing.line + "".join(each.description for each in known)):
            doubted = best and briefing.line and best.fit < Fit.SURE
            judge.prepare(*((_wording(best.wish), best.signature.purpose) if best and doubted else ()))

    async def decide(self, briefing: Briefing, tools: list[Tool]) -> Decision:
        if not tools:
            return Decision()
        if not (await self._model.ready()).engine.info.has_model and (call := commanded(briefing.line, tools)):
            return Decision(*call)
        npc, known = briefing.npc, signatures(briefing.npc, tools)
        candidates = await self._candidates(briefing.line, npc, known)
        if not candidates:
            return Decision(steer=_stock_if_asked(npc, briefing.line, known))
        best, judge = candidates[0], await self._judge(briefing.line)
        rivals = [each for each in candidates[:3] if each.fit == best.fit and each.weight >= best.weight - _RIVALS]
        fillings = []
        for candidate in rivals if best.fit == Fit.SURE else [best]:
            # A doubtful line that lacks a listed value or a number calls nothing whatever the model thinks of it.
            if candidate.fit < Fit.SURE and not (_could_be_filled(candidate) and await _confirmed(candidate, judge)):
                return Decision()
            arguments, filling = await self._filled(candidate, judge)
            if not filling.gaps and not breach(arguments, candidate.signature.tool.parameters):
                return Decision(candidate.signature.tool, arguments)
            fillings.append(filling)
        gaps = sorted(fillings[0].gaps, key=lambda gap: gap.kind == "missing")
        return Decision(steer=steer_for_gap(npc, gaps[0]) if gaps else Steer())

    async def _candidates(self, line: str, npc: Npc, known: list[Signature]) -> list[_Candidate]:
        """The best first. A line that asks for nothing gets no further than its words."""
        found = []
        for wish in wishes(line, npc.name, self._open_talk(npc)):
            for signature in known:
                verdict, weight = fit(wish, signature)
                if verdict > Fit.NO:
                    likeness = float((await self._meaning.similarities(_wording(wish), _portrayals(signature))).max())
                    if verdict == Fit.SURE or likeness >= _WORTH_ASKING[verdict]:
                        found.append(
                            _Candidate(verdict, weight + _LIKENESS_WEIGHT * likeness, likeness, wish, signature)
                        )
        return sorted(found, key=lambda candidate: candidate[:2], reverse=True)

    async def _filled(self, candidate: _Candidate, judge: Judge | None) -> tuple[dict[str, Any], Filling]:
        wish, signature = candidate.wish, candidate.signature
        filling = Filling(wish, signature, await free_texts(wish, signature, judge))
        arguments = filling.arguments()
        supplied = dict(filling.supplied)
        for gap in filling.gaps:
            if gap.kind == "unlisted":
                values = gap.schema["enum"]
                value = await value_meant(wish.head.text, filling.unexplained(), values, self._meaning, judge)
                if value is not None:
                    supplied[gap.name] = value
        if supplied == filling.supplied:
            return arguments, filling
        filling = Filling(wish, signature, supplied)
        return filling.arguments(), filling

    async def _judge(self, text: str) -> Judge | None:
        selection = await self._model.ready()
        judge = Judge(self._model, selection.format)
        return judge if selection.engine.info.has_model and judge.can_read(text) else None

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


async def _confirmed(candidate: _Candidate, judge: Judge | None) -> bool:
    if not judge:
        return candidate.likeness >= _LIKE_ENOUGH[candidate.fit]
    return await judge.asks_for(_wording(candidate.wish), candidate.signature.purpose) >= _CONVINCED[candidate.fit]


def _could_be_filled(candidate: _Candidate) -> bool:
    filling = Filling(candidate.wish, candidate.signature)
    filling.arguments()
    texts = candidate.signature.takes_text
    return all(
        gap.kind == "unlisted"
        and candidate.fit == Fit.DOUBTFUL
        or (
            texts
            and gap.kind == "missing"
            and "enum" not in gap.schema
            and gap.schema["type"] in ("string", "array", "object")
        )
        for gap in filling.gaps
    )


def _stock_if_asked(npc: Npc, line: str, known: list[Signature]) -> Steer:
    """Today's stock is in no persona, so without this the NPC would make it up."""
    stock = [value for each in known if "obtain" in each.actions for values in each.enums[:1] for value in values]
    return steer_for_stock(npc, stock) if stock and pattern("stock_question").search(line) else Steer()


def _wording(wish: Wish) -> str:
    return wish.lines[0]


def _portrayals(signature: Signature) -> list[str]:
    return [signature.name, signature.purpose, *signature.examples]
