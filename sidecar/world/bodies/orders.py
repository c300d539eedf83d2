"""Reads an order for the body out of a line. It takes no model, so a "Wait!" is obeyed at once."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from bridge_protocol.requests import PLAYER
from sidecar.content.schema import Tool
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.tools.clauses import clauses
from sidecar.dialogue.tools.conformance import breach
from sidecar.dialogue.tools.providers import Decision
from sidecar.dialogue.tools.terms import Stems, phrases, spaced, stems
from sidecar.dialogue.tools.wishes import Exchange, undoes
from sidecar.numerals import amounts, plain
from sidecar.world.bodies.grammar import grammar
from sidecar.world.bodies.naming import named_by, named_in
from sidecar.world.bodies.phrasebook import called, steer
from sidecar.world.bodies.space import Sighting

_MAX_CLAUSES = 12
_NO_ORDERS = ("hearsay", "supposition", "past", "postponed")
_QUARTER_TURN = 90


def read_order(
    npc: Npc, line: str, tools: list[Tool], look: Callable[[], list[Sighting]], earlier: Sequence[Exchange] = ()
) -> Decision | None:
    """The first order that can be met, or else how to turn the first one down. `earlier` has the latest first."""
    reading = _Reading(npc, line, {tool.name: tool for tool in tools}, look, earlier)
    decisions = [decision for text in reading.orders() if (decision := reading.decide(text))]
    return next((each for each in decisions if each.tool), decisions[0] if decisions else None)


@dataclass
class _Reading:
    npc: Npc
    line: str
    tools: dict[str, Tool]
    look: Callable[[], list[Sighting]]
    earlier: Sequence[Exchange]

    @cached_property
    def known(self) -> list[Sighting]:
        return self.look()

    def orders(self) -> Iterator[str]:
        """Each clause that may be one, without its courtesies."""
        said = clauses(self.line, self.npc.name)
        if len(said) > _MAX_CLAUSES:
            return
        texts = [
            clause.text
            for at, clause in enumerate(said, 1)
            if (clause.form not in _NO_ORDERS or grammar().until.search(clause.text))
            and not any(
                undoes(later, clause.read_as("request"))
                for later in said[at:]
                if not grammar().up_to_you.match(later.text)
            )
        ]
        if self.earlier and said and all(clause.form in ("agreement", "consent", "courtesy") for clause in said):
            # "Yes" to "Shall I take you to the forge?"
            offers = (grammar().offer.match(clause.text) for clause in clauses(self.earlier[0].npc))
            texts += [re.sub(r"\byou\b", "me", found[1] or found[2]).replace("你", "我") for found in offers if found]
        for text in texts:
            whole = _bare(text)
            yield whole
            if len(parts := grammar().sequel.split(whole)) > 1:
                yield from map(_bare, parts)

    def decide(self, text: str) -> Decision | None:
        unknown = None
        for order, pattern in grammar().orders:
            if (found := pattern.fullmatch(text)) and (not order.alone or len(clauses(self.line, self.npc.name)) == 1):
                said = found.groupdict()
                if order.act == "interact":
                    decision = self._interaction(said)
                elif "target" in said:
                    decision = self._aimed(order.act, said["target"] or "")
                else:
                    decision = self._call(order.act, order.arguments | _measures(order.act, text, order.arguments))
                if decision:
                    return decision
                if not order.only_if_known and said.get("target"):
                    unknown = Decision(steer=steer(self.npc, "unknown"))
        return unknown

    def _aimed(self, act: str, words: str) -> Decision | None:
        if grammar().the_player.fullmatch(words):
            return self._call(act, {"target": PLAYER})
        alike = self._meant(words, self.known)
        if len(alike) > 1:
            return self._which(act, alike)
        return self._call(act, {"target": alike[0].id}) if alike else None

    def _interaction(self, said: dict[str, str]) -> Decision | None:
        verb, words = f"{said['verb']} {said.get('particle') or ''}".strip(), said["target"] or ""
        able = [each for each in self.known if _interaction_meant(verb, each)]
        if not able and stems(verb) not in _listed_verbs():
            return None
        # "Open up!" names nothing, and needs nothing named where only one thing opens.
        alike = self._meant(words, able) or (able if not words and len(able) == 1 else [])
        if len(alike) > 1:
            return self._which("interact", alike)
        if alike:
            return self._call("interact", {"target": alike[0].id, "interaction": _interaction_meant(verb, alike[0])})
        if any(each.interactions for each in named_by(words, self.known)):
            return Decision(steer=steer(self.npc, "unable"))
        # "Open the chest", where doors open and no chest is in sight. "Open your eyes" is only talk.
        is_a_thing = able and words.startswith(("the ", "that ")) and not named_in(words, self.known)
        return Decision(steer=steer(self.npc, "unseen")) if is_a_thing else None

    def _meant(self, words: str, among: list[Sighting]) -> list[Sighting]:
        """What the words name, or for "it" and "there" what was last spoken of."""
        if not grammar().points_back.fullmatch(words):
            return named_by(words, among)
        before = [self.line, *(text for exchange in self.earlier[:2] for text in (exchange.player, exchange.npc))]
        return next((found[-1] for text in before if (found := named_in(text, among))), [])

    def _which(self, act: str, alike: list[Sighting]) -> Decision:
        choices = self.npc.wording.separator.join(called(self.npc, each) for each in alike[:4])
        return Decision(steer=steer(self.npc, "which" if act in self.tools else "unable", choices=choices))

    def _call(self, act: str, arguments: dict[str, Any]) -> Decision:
        tool = self.tools.get(act)
        if tool and not breach(arguments, tool.parameters):
            return Decision(tool, arguments)
        return Decision(steer=steer(self.npc, "unable"))


def _bare(text: str) -> str:
    text = whole = text.strip(" .!?;。…~")
    if found := grammar().can_you.fullmatch(text):
        text = found[1]
    while found := grammar().lead_in.match(text) or grammar().tail.search(text, 1):
        text = (text[: found.start()] + text[found.end() :]).strip()
    # After "would you mind" or "if you", the verb is inflected.
    first, space, rest = text.partition(" ")
    return text if whole.startswith(first) else grammar().plain_verbs.get(stems(first), first) + space + rest


def _measures(act: str, text: str, fixed: dict[str, Any]) -> dict[str, Any]:
    """Which way and how far, if the words say."""
    if "distance" in fixed or "target" in fixed:
        return {}
    way = next((name for name, pattern in grammar().directions.items() if pattern.search(text)), None)
    amount = next((plain(each.value) for each in amounts(text) if not each.implied), None)
    if act == "move" and way:
        return {"direction": way} | ({} if amount is None else {"distance": amount})
    if act == "rotate" and (way in ("left", "right") or amount):
        return {"degrees": (amount or _QUARTER_TURN) * (-1 if way == "left" else 1)}
    return {}


def _interaction_meant(word: str, thing: Sighting) -> str:
    """The thing's own word wins over one that means the same."""
    if len(thing.interactions) == 1 and grammar().any_use.fullmatch(word):
        return thing.interactions[0]
    verb = stems(word)
    offered = {stems(spaced(each)): each for each in thing.interactions}
    alike = (each for line in grammar().verbs if verb in phrases(line) for each in offered if each in phrases(line))
    return offered.get(verb) or offered.get(next(alike, ()), "")


@cache
def _listed_verbs() -> frozenset[Stems]:
    return frozenset(verb for line in grammar().verbs for verb in phrases(line))
