"""Reads a yes-or-no argument: "with breakfast", "no rush", "lights off"."""

from sidecar.content.parameters import Schema
from sidecar.dialogue.tools.clauses import Clause, follows, has
from sidecar.dialogue.tools.signatures import Signature
from sidecar.dialogue.tools.terms import content, meanings_of, phrases, places, spaced, word_lists
from sidecar.dialogue.tools.wishes import Wish

# What descriptions of flags are made of, whatever they switch.
_SCAFFOLDING = meanings_of("true false include flag default add extra pay set otherwise option")


def flag(wish: Wish, signature: Signature, name: str, schema: Schema, required: bool) -> bool | None:
    """None if the line does not say. An extra that was not asked for is not wanted, but a switch has to be named."""
    name = spaced(name)
    poles = [pole for pole in word_lists().poles if places(phrases(pole["yes"]), name)]
    if not poles and not meanings_of(name) - meanings_of("state status value power"):
        poles = word_lists().poles[:2]
    own = meanings_of(name) - _SCAFFOLDING
    described = meanings_of(schema.get("description", "")) - _SCAFFOLDING - signature.topic
    clauses = (
        *wish.refused,
        *wish.asked,
        *(each for each in wish.context if each.form in ("request", "fragment", "statement", "remark")),
    )
    for clause in clauses:
        for value, side in ((False, "no"), (True, "yes")):
            if found := [place for pole in poles for place in places(phrases(pole[side]), clause.text)]:
                return value != _denied(clause, found[0][0])
    for meanings in (own - signature.topic or own, described):
        for clause in clauses:
            if term := next((term for term in content(clause.text) if term.meanings & meanings), None):
                return not _denied(clause, term.start)
    is_switch = any(pole in word_lists().poles[:3] for pole in poles)
    return False if required and not is_switch and "default" not in schema else None


def _denied(clause: Clause, start: int) -> bool:
    return has("declining", clause.text) or clause.form == "refusal" or follows("denied", clause.text, start)
