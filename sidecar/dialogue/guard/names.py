"""Stops a reply that names, or claims to know, somebody whom the NPC never heard of. A player would go looking."""

import re
import string
from collections.abc import Collection, Iterator

from sidecar.dialogue.guard.tables import listed, shows
from sidecar.dialogue.guard.verdicts import Fault, Hold, Sentence, Verdict
from sidecar.dialogue.strange_names import is_rare
from sidecar.inference.engine import Format

_CAPITALISED = re.compile(r"[A-Z][a-z]")
_COMMA = re.compile(r", *$")
_LEAD_TO_A_NAME, _SPELL_A_NAME = ("named", "called"), f",{string.ascii_uppercase}"
_CLAIMS_TO_KNOW = ("remember", "recall", "saw", "met", "do", "did", "know", "heard")
_AFTER_A_PAUSE = re.compile(r"(?:\.\.\.|[…:!?—-])\s*$")
# Once one of these is out, only a name can follow.
_INTRODUCES = re.compile(
    r"(?:,? (?:\b(?:who|that)(?:'s| is| was) )?(?:named|called|by the name of)"
    r"|(?:,|\band)? ?\b(?:his|her|its|their|whose) name(?:'s| is| was)?"
    r"|\b(?:Mr|Mrs|Ms|Dr|Old|Master|Mistress|Captain|Lord|Lady|Sir|King|Queen)\b\.?) *$",
    re.IGNORECASE,
)


class Names:
    def __init__(self, chat_format: Format, known: Collection[str], line: str) -> None:
        self._format, self._known = chat_format, known
        self._is_asked_for = bool(shows("asks_for_a_name", line))

    def check(self, sentence: Sentence) -> Iterator[Verdict]:
        text = sentence.text
        for word, start, end in sentence.units:
            if _CAPITALISED.match(text, start) and self._is_new(word) and self._is_a_name(text, start, end):
                introduction = _INTRODUCES.search(text[:start])
                begins = introduction.start() if introduction else start
                # "My wife, Ling, cooks" is whole without the name and its commas.
                yield Fault("invented_name", len(_COMMA.sub("", text[:begins])), "", _LEAD_TO_A_NAME, _SPELL_A_NAME)
                return
        if not sentence.closed and (introduction := _INTRODUCES.search(text) or _COMMA.search(text)):
            yield Hold(introduction.start())

    def _is_new(self, word: str) -> bool:
        bare = re.sub("['’].*", "", word)
        forms = {word, bare, bare.removesuffix("s"), f"{bare}s", f"{bare}'s"}
        return not any(form in self._known or form in listed("everyday_names") for form in forms)

    def _is_a_name(self, text: str, start: int, end: int) -> bool:
        if any(map(str.isalnum, text[:start])) and not _AFTER_A_PAUSE.search(text[:start]):
            return True
        # Any word has a capital here.
        return self._is_asked_for and is_rare(self._format, re.sub("['’].*", "", text[start:end]))


def false_acquaintance(sentence: Sentence) -> Iterator[Verdict]:
    """For a reply about somebody whom only the player knows."""
    if found := shows("acquaintance", sentence.text):
        yield Fault("acquaintance", found.end(1), shunned=_CLAIMS_TO_KNOW)
