"""Guesses the next few tokens, so that one pass of the model can check them all."""

from collections.abc import Sequence

from sidecar.inference.decoder import Decoder, Reading
from sidecar.inference.engine import Poll
from sidecar.inference.sampling import Sampler

MAX_GUESSES = 5
_MATCH_TOKENS = 3
# A small model spreads its bets more than the large one does, and agrees with it more often when sharpened.
_SHARPEN = 1.3
# A guess costs about a quarter of a pass to make and check, so another is made only while those so far look right.
_WORTH_GOING_ON = 0.55


class Guesser:
    """Asks a draft model or, where there is none, copies from earlier in the prompt when the text repeats it."""

    def __init__(self, draft: Decoder | None, budget_tokens: int) -> None:
        self._draft = (draft, draft.new_cache(budget_tokens)) if draft else None

    def prepare(self, tokens: Sequence[int], poll: Poll) -> None:
        if self._draft and not self._draft[1].holds(tokens):
            draft, cache = self._draft
            draft.read([Reading(cache.open([tokens], MAX_GUESSES)[0], tokens)], poll)

    def forget(self, unused_since: float) -> None:
        if self._draft:
            self._draft[1].forget(unused_since)

    def guess(self, tokens: list[int], sampler: Sampler, poll: Poll) -> list[int]:
        if not self._draft:
            return copied_continuation(tokens)
        draft, cache = self._draft
        (block,) = cache.open([tokens], MAX_GUESSES)
        guesses: list[int] = []
        chance = 1.0
        while len(guesses) < MAX_GUESSES and chance > _WORTH_GOING_ON:
            (logits,) = draft.read([Reading(block, tokens + guesses, exact=False)], poll)
            token, margin = sampler.pick(logits[0] * _SHARPEN, len(tokens) + len(guesses))
            guesses.append(token)
            chance *= min(0.95, 0.3 + 0.12 * margin)
        return guesses


def copied_continuation(tokens: list[int]) -> list[int]:
    """What followed the last time that the text ended as it does now."""
    ending = tokens[-_MATCH_TOKENS:]
    for end in range(len(tokens) - 1, _MATCH_TOKENS - 1, -1):
        if tokens[end - 1] == ending[-1] and tokens[end - _MATCH_TOKENS : end] == ending:
            return tokens[end : end + MAX_GUESSES - 2]
    return []
