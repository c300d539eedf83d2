"""The CPU engine: onnxruntime with a KV cache of our own, guessing ahead, and batches for background lines."""

from collections.abc import Sequence
from pathlib import Path

from sidecar.inference.decoder import Decoder
from sidecar.inference.engine import EngineInfo, Floats, Generation, Poll, Prompt, Sink, Tokens
from sidecar.inference.kv_cache import Block
from sidecar.inference.sampling import Sampler
from sidecar.inference.speculation import MAX_GUESSES, Guesser


class OnnxEngine:
    info = EngineInfo("onnxruntime", "cpu", "int8")

    def __init__(
        self, folder: Path, end_tokens: frozenset[int], threads: int, cache_bytes: int, draft: Path | None = None
    ) -> None:
        self._end_tokens = end_tokens
        self._decoder = Decoder(folder, threads)
        drafter = Decoder(draft, threads) if draft else None
        budget = cache_bytes // sum(each.file.kv_bytes_per_token for each in (self._decoder, drafter) if each)
        self._cache = self._decoder.new_cache(budget)
        self._guesser = Guesser(drafter, budget)
        self._last_read: tuple[Tokens, Floats] | None = None

    def prepare(self, prompt: Prompt, poll: Poll) -> None:
        if not self._cache.holds(prompt.tokens):
            self._read(prompt.tokens, 0, poll)
        if 0 < prompt.stable < len(prompt.tokens):
            self._guesser.prepare(prompt.tokens[: prompt.stable], poll)

    def predict(self, prompt: Prompt, poll: Poll) -> Floats:
        return self._read(prompt.tokens, 0, poll)[1]

    def generate(self, batch: Sequence[Generation], sink: Sink, poll: Poll) -> None:
        first = 0
        while first < len(batch):
            if batch[first].background:
                first += self._generate_together(batch[first:], first, sink, poll)
            else:
                self._generate_guessing(batch[first], first, sink, poll)
                first += 1

    def close(self) -> None:
        del self._cache, self._guesser, self._decoder

    def _read(self, tokens: Tokens, room: int, poll: Poll) -> tuple[Block, Floats]:
        """When the line sent is the draft last prepared, its first token needs no pass at all."""
        block = self._cache.open(tokens, room)
        if not (self._last_read and self._last_read[0] == tokens and len(block.tokens[0]) == len(tokens)):
            self._last_read = tokens, self._decoder.read(block, 0, tokens, poll)[0]
        return block, self._last_read[1].copy()

    def _generate_guessing(self, generation: Generation, index: int, sink: Sink, poll: Poll) -> None:
        sampler = Sampler(generation)
        tokens = list(generation.prompt.tokens)
        block, first_logits = self._read(generation.prompt.tokens, generation.max_tokens + MAX_GUESSES, poll)
        predictions: Sequence[Floats] | Floats = [first_logits]
        guesses: list[int] = []
        while True:
            for logits, guess in zip(predictions, [*guesses, None], strict=True):
                tokens.append(sampler.pick(logits, len(tokens))[0])
                if not self._emit(generation, tokens, index, sink):
                    return
                if tokens[-1] != guess:
                    break
            # The second token completes the first word, so it does not wait for the draft model to catch up.
            first_word = len(tokens) == len(generation.prompt.tokens) + 1
            guesses = [] if first_word else self._guesser.guess(tokens, sampler, poll)
            del block.tokens[0][len(tokens) - 1 :]
            predictions = self._decoder.read(block, 0, tokens + guesses, poll, wanted=len(guesses) + 1)

    def _generate_together(self, batch: Sequence[Generation], first: int, sink: Sink, poll: Poll) -> int:
        """Runs as many of the batch as the cache has room for, and returns how many that was."""
        room = max(generation.max_tokens for generation in batch)
        block, rows = self._cache.open_crowd([generation.prompt.tokens for generation in batch], room)
        samplers = [Sampler(generation) for generation in batch]
        predictions = {
            row: self._decoder.read(block, row, batch[i].prompt.tokens, poll)[0] for i, row in enumerate(rows)
        }
        while predictions:
            going_on = {}
            for row, logits in predictions.items():
                index = rows.index(row)
                token = samplers[index].pick(logits, len(block.tokens[row]))[0]
                if self._emit(batch[index], [*block.tokens[row], token], first + index, sink):
                    going_on[row] = token
            predictions = self._decoder.step(block, going_on, poll) if going_on else {}
        return len(rows)

    def _emit(self, generation: Generation, tokens: list[int], index: int, sink: Sink) -> bool:
        """Hands over the newest token, and says whether another is wanted."""
        if tokens[-1] not in self._end_tokens:
            if not sink(index, tokens[-1]):
                return False
            if len(tokens) - len(generation.prompt.tokens) < generation.max_tokens:
                return True
        sink(index, None)
        return False
