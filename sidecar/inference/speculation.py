"""Guesses the next few tokens, so that one pass of the model can check them all."""

from collections.abc import Sequence

from sidecar.inference.decoder import Decoder
from sidecar.inference.engine import Poll
from sidecar.inference.sampling import Sampler

MAX_GUESSES = 5
_MATCH_TOKENS = 3
# A guess costs about a tenth of a pass, so guessing stops when the run so far is this unlikely to hold.
_WORTH_GUESSING = 0.4


class Guesser:
    """Copies from earlier in the prompt where the text repeats it, and otherwise asks a draft model."""

    def __init__(self, draft: Decoder | None, budget_tokens: int) -> None:
        self._draft = draft and (draft, draft.new_cache(budget_tokens))

    def prepare(self, tokens: Sequence[int], poll: Poll) -> None:
        if self._draft and not self._draft[1].holds(tokens):
            draft, cache = self._draft
            draft.read(cache.open(tokens, MAX_GUESSES), 0, tokens, poll)

    def guess(self, tokens: list[int], sampler: Sampler, poll: Poll) -> list[int]:
        if not self._draft:
            return copied_continuation(tokens)
        draft, cache = self._draft
        block = cache.open(tokens, MAX_GUESSES)
        guesses: list[int] = []
        chance = 1.0
        while len(guesses) < MAX_GUESSES and chance > _WORTH_GUESSING:
            logits = draft.read(block, 0, tokens + guesses, poll)[0]
            token, margin = sampler.pick(logits, len(tokens) + len(guesses))
            guesses.append(token)
            chance *= min(0.95, 0.35 + 0.2 * margin)
        return guesses


def copied_continuation(tokens: list[int]) -> list[int]:
    """What followed the last time that the text ended as it does now."""
    ending = tokens[-_MATCH_TOKENS:]
    for end in range(len(tokens) - 1, _MATCH_TOKENS - 1, -1):
        if tokens[end - 1] == ending[-1] and tokens[end - _MATCH_TOKENS : end] == ending:
            return tokens[end : end + MAX_GUESSES]
    return []
