"""What the player's line does to the NPC: praise, an insult, a farewell and so on."""

import re

from sidecar.dialogue.acting import Sign, acting, find, kinds_shown
from sidecar.dialogue.meaning import Meaning

_ALIKE = 0.62
_CLAUSE = re.compile(r"[^.!?;。！？；]+[.!?;。！？；]*")


async def stance_of(meaning: Meaning, line: str) -> str:
    """By words where there are telling ones, since embeddings put "best" close to "worst". Otherwise by meaning."""
    return stance_by_words(line) or await kind_by_meaning(meaning, acting().stances, line, _ALIKE) or "neutral"


def stance_by_words(line: str) -> str:
    """Empty if the words do not settle it."""
    stances = acting().stances
    shown = {*kinds_shown(stances, line), *filter(None, map(_judgement, _CLAUSE.findall(line)))}
    if shown:
        return next(stance for stance in stances if stance in shown)
    return "neutral" if find(acting().judgement.question, line) else ""


async def kind_by_meaning(meaning: Meaning, signs: dict[str, Sign], text: str, alike: float) -> str:
    examples = [(kind, example) for kind, sign in signs.items() for example in sign.examples]
    closeness = await meaning.similarities(text, [example for _, example in examples])
    return examples[int(closeness.argmax())][0] if closeness.max() >= alike else ""


def asks_for_detail(line: str) -> bool:
    return bool(find(acting().asks_for_detail, line))


def _judgement(clause: str) -> str:
    words = acting().judgement
    addressed = find(words.addressed, clause)
    if not addressed or find(words.question, clause):
        return ""
    for pattern, plain, negated in ((words.bad, "insult", ""), (words.good, "praise", "insult")):
        if (found := find(pattern, clause)) and not find(words.elsewhere, clause[: found.start()]):
            return negated if find(words.negated, clause[: found.start()]) else plain
    return ""
