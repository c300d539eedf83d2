"""The CPU engine: onnxruntime with a KV cache of our own, guessing ahead, and batches for background lines."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sidecar.inference.decoder import Decoder, Reading
from sidecar.inference.engine import EngineInfo, Floats, Generation, Poll, Prompt, Sink, Tokens
from sidecar.inference.heap import return_freed_memory
from sidecar.inference.kv_cache import Block
from sidecar.inference.sampling import Sampler
from sidecar.inference.speculation import MAX_GUESSES, Guesser


@dataclass
class Row:
    """A generation under way."""

    index: int
    generation: Generation
    block: Block
    sampler: Sampler
    tokens: list[int]
    guesses: list[int] = field(default_factory=list)

    @property
    def produced(self) -> int:
        return len(self.tokens) - len(self.generation.prompt.tokens)

    def reading(self) -> Reading:
        # A background row guesses nothing, so its own tokens always come one a pass, and repeat as well.
        exact = not (self.generation.background and self.produced)
        return Reading(self.block, self.tokens + self.guesses, len(self.guesses) + 1, exact)


class OnnxEngine:
    info = EngineInfo("onnxruntime", "cpu", "int8")

    def __init__(
        self, folder: Path, end_tokens: frozenset[int], threads: int, cache_bytes: int, draft: Path | None = None
    ) -> None:
        self._end_tokens = end_tokens
        self._decoder = Decoder(folder, threads)
        drafter = Decoder(draft, threads, draft=True) if draft else None
        budget = cache_bytes // sum(each.file.kv_bytes_per_token for each in (self._decoder, drafter) if each)
        self._cache = self._decoder.new_cache(budget)
        self._guesser = Guesser(drafter, budget)
        self._last_read: tuple[Tokens, Floats] | None = None

    def prepare(self, prompt: Prompt, poll: Poll) -> None:
        if not self._cache.holds(prompt.tokens):
            self.predict(prompt, poll)
        if 0 < prompt.stable < len(prompt.tokens):
            self._guesser.prepare(prompt.tokens[: prompt.stable], poll)

    def predict(self, prompt: Prompt, poll: Poll) -> Floats:
        (block,) = self._cache.open([prompt.tokens], 0)
        return self._read_prompt(block, prompt.tokens, poll).ravel()

    def generate(self, batch: Sequence[Generation], sink: Sink, poll: Poll) -> None:
        waiting = list(enumerate(batch))
        while waiting:
            prompts = [generation.prompt.tokens for _, generation in waiting]
            room = max(each.max_tokens + (0 if each.background else MAX_GUESSES) for each in batch)
            blocks = self._cache.open(prompts, room, batch[0].background)
            rows = [
                Row(index, generation, block, Sampler(generation), list(generation.prompt.tokens))
                for (index, generation), block in zip(waiting, blocks, strict=False)
            ]
            self._run(rows, sink, poll)
            del waiting[: len(rows)]

    def close(self) -> None:
        del self._cache, self._guesser, self._decoder
        return_freed_memory()

    def _run(self, rows: list[Row], sink: Sink, poll: Poll) -> None:
        alone = len(rows) == 1 and not rows[0].generation.background
        if alone:
            predictions = [self._read_prompt(rows[0].block, rows[0].generation.prompt.tokens, poll)]
        else:
            predictions = self._decoder.read([row.reading() for row in rows], poll)
        while rows := [row for row, logits in zip(rows, predictions, strict=True) if self._advance(row, logits, sink)]:
            # The second token may complete the first word, so it does not wait for the draft model to catch up.
            if alone and rows[0].produced > 1:
                rows[0].guesses = self._guesser.guess(rows[0].tokens, rows[0].sampler, poll)
            predictions = self._decoder.read([row.reading() for row in rows], poll)

    def _advance(self, row: Row, predictions: Floats, sink: Sink) -> bool:
        """Takes tokens for as long as the guesses were right, and one more. Says whether the row goes on."""
        for logits, guess in zip(predictions, [*row.guesses, None], strict=True):
            token, _ = row.sampler.pick(logits, len(row.tokens))
            row.tokens.append(token)
            ended = token in self._end_tokens
            if not ended and not sink(row.index, token):
                return False
            if ended or row.produced == row.generation.max_tokens:
                sink(row.index, None)
                return False
            if token != guess:
                break
        del row.block.tokens[len(row.tokens) - 1 :]
        return True

    def _read_prompt(self, block: Block, tokens: Tokens, poll: Poll) -> Floats:
        """When the line sent is the draft last prepared, its first token needs no pass at all."""
        if not (self._last_read and self._last_read[0] == tokens and len(block.tokens) == len(tokens)):
            self._last_read = tokens, self._decoder.read([Reading(block, tokens)], poll)[0].copy()
        return self._last_read[1].copy()
