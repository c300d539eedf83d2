"""What each clause of the player's line does, whatever flow is listening."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from sidecar.dialogue.acting import acting, find
from sidecar.dialogue.tools.clauses import Clause, clauses, tidy
from sidecar.world.flows.tables import pattern, rewrites

# A `remark` gives a value only if it was asked for. An `aside` is about another person or case, or about later.
Role = Literal["choice", "remark", "denial", "question", "past", "aside", "verdict", "unsure", "courtesy"]

_ROLES: dict[str, Role] = {
    "request": "choice",
    "fragment": "choice",
    "statement": "remark",
    "remark": "remark",
    "refusal": "denial",
    "question": "question",
    "courtesy": "courtesy",
    "past": "past",
}
# The built-in meanings that each way of answering can have, the closest first.
_VERDICTS = {"cancel": ("cancel", "no"), "declining": ("no", "cancel"), "no": ("no",), "yes": ("yes",)}
_MAX_CLAUSES = 12  # a speech of more is no answer


@dataclass(frozen=True, eq=False)
class Reading:
    """The same line gives the same object, which makes it a cheap key."""

    parts: tuple[tuple[Clause, Role], ...]
    verdicts: tuple[str, ...]

    def having(self, *roles: Role) -> list[Clause]:
        return [clause for clause, role in self.parts if role in roles]


@lru_cache(maxsize=1024)
def read(line: str, listener: str = "") -> Reading:
    text = tidy(line).lower()
    for old, new in rewrites(text.isascii()):
        text = old.sub(new, text)
    said = clauses(text, listener)
    if len(said) > _MAX_CLAUSES:
        return Reading((), ())
    parts: list[tuple[Clause, Role]] = []
    verdicts: tuple[str, ...] = ()
    for clause in said:
        verdict = _verdict(clause)
        # "Never mind, no" still means never mind.
        verdicts = verdicts if not verdict or (verdict == ("no",) and "no" in verdicts) else verdict
        parts.append((clause, "verdict" if verdict else _role(clause)))
    is_open = any(role == "question" or clause.form == "supposition" for clause, role in parts)
    if verdicts == ("yes",) and (is_open or pattern("proviso").search(text)):
        verdicts = ()
    if find(acting().stances["farewell"].words, line):
        verdicts = (*verdicts, "goodbye") if verdicts == ("yes",) else ("goodbye", *verdicts)
    return Reading(tuple(parts), verdicts)


@lru_cache(maxsize=1024)
def _verdict(clause: Clause) -> tuple[str, ...]:
    if "?" in clause.text:
        return _VERDICTS["cancel"] if pattern("cancel").search(clause.text) else ()
    found = next((verdicts for name, verdicts in _VERDICTS.items() if pattern(name).search(clause.text)), ())
    return found or (("yes",) if clause.form in ("agreement", "consent") else ())


@lru_cache(maxsize=1024)
def _role(clause: Clause) -> Role:
    text, role = clause.text, _ROLES.get(clause.form, "aside")
    if pattern("unsure").search(text):
        return "unsure"
    # In a request such as "I want the suite and not the attic", only the name after the word is denied.
    is_denying = clause.form != "request" and pattern("denying").search(text)
    if role != "question" and (is_denying or pattern("against").search(text)):
        return "denial"
    if clause.form != "past" and pattern("offering").search(text) and role != "denial":
        return "choice"
    if role in ("past", "aside") and clause.form != "supposition" and pattern("naming").search(text):
        return "remark"
    if role == "question" and text.endswith("?") and not pattern("inquiring").search(text):
        return "choice"
    return "choice" if role == "remark" and pattern("settling").search(text) else role
