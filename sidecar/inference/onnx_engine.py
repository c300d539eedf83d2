"""The CPU engine: onnxruntime with a KV cache of our own, guessing ahead, and batches for background lines."""

from collections.abc import Sequence

from sidecar.inference.decoder import Decoder, Reading
from sidecar.inference.engine import EngineInfo, Floats, Generation, Poll, Prompt, Sink, Tokens
from sidecar.inference.heap import return_freed_memory
from sidecar.inference.kv_cache import Block
from sidecar.inference.sampling import Sampler
from sidecar.inference.speculation import MAX_GUESSES, Guesser


class Row:
    """A generation under way."""

    def __init__(self, index: int, generation: Generation, block: Block) -> None:
        self.index, self.generation, self.block = index, generation, block
        self.sampler = Sampler(generation)
        # What it said before it was put off, and the cache has lost, is stepped through again as it first was.
        self.tokens = list(generation.prompt.tokens[: max(generation.given, len(block.tokens) + 1)])
        self.guesses: list[int] = []

    @property
    def produced(self) -> int:
        """Negative while it is catching up."""
        return len(self.tokens) - len(self.generation.prompt.tokens)

    def reading(self) -> Reading:
        # A background row guesses nothing, so its own tokens always come one a pass, and repeat as well.
        exact = not self.generation.background or len(self.tokens) == self.generation.given
        return Reading(self.block, self.tokens + self.guesses, len(self.guesses) + 1, exact)


class OnnxEngine:
    info = EngineInfo("onnxruntime", "cpu", "int8")

    def __init__(
        self, end_tokens: frozenset[int], cache_bytes: int, decoder: Decoder, drafter: Decoder | None = None
    ) -> None:
        self._end_tokens, self._decoder = end_tokens, decoder
        budget = cache_bytes // sum(each.file.kv_bytes_per_token for each in (decoder, drafter) if each)
        self._cache = self._decoder.new_cache(budget)
        self._guesser = Guesser(drafter, budget)
        self._last_read: tuple[Tokens, Floats] | None = None

    def prepare(self, prompt: Prompt, poll: Poll) -> None:
        if not self._cache.holds(prompt.tokens):
            self.predict(prompt, poll)
        if 0 < prompt.stable < len(prompt.tokens):
            self._guesser.prepare(prompt.tokens[: prompt.stable], poll)

    def predict(self, prompt: Prompt, poll: Poll, background: bool = False) -> Floats:
        (block,) = self._cache.open([prompt.tokens], 0, background)
        if background:
            return self._decoder.read([Reading(block, prompt.tokens)], poll)[0].ravel()
        return self._read_prompt(block, prompt.tokens, poll).ravel()

    def generate(self, batch: Sequence[Generation], sink: Sink, poll: Poll) -> None:
        if batch[0].background:
            self._run_together(batch, sink, poll)
        else:
            for index, generation in enumerate(batch):
                (block,) = self._cache.open([generation.prompt.tokens], generation.max_tokens + MAX_GUESSES)
                self._run_alone(Row(index, generation, block), sink, poll)

    def forget(self, unused_since: float) -> None:
        self._cache.forget(unused_since)
        self._guesser.forget(unused_since)

    def close(self) -> None:
        del self._cache, self._guesser, self._decoder
        return_freed_memory()

    def _run_alone(self, row: Row, sink: Sink, poll: Poll) -> None:
        logits = self._read_prompt(row.block, row.generation.prompt.tokens, poll)
        while self._advance(row, logits, sink):
            # The second token may complete the first word, so it does not wait for the draft model to catch up.
            if row.produced > 1:
                row.guesses = self._guesser.guess(row.tokens, row.sampler, poll)
            (logits,) = self._decoder.read([row.reading()], poll)

    def _run_together(self, batch: Sequence[Generation], sink: Sink, poll: Poll) -> None:
        """Rows join between passes, as they arrive and as the cache has room for them."""
        rows: list[Row] = []
        begun = 0
        while rows or begun < len(batch):
            if waiting := batch[begun:]:
                prompts, room = [each.prompt.tokens for each in waiting], max(each.max_tokens for each in waiting)
                busy, given = [row.block for row in rows], [each.given for each in waiting]
                for block in self._cache.open(prompts, room, True, busy, given):
                    rows.append(Row(begun, batch[begun], block))
                    begun += 1
            predictions = self._decoder.read([row.reading() for row in rows], poll)
            rows = [row for row, logits in zip(rows, predictions, strict=True) if self._advance(row, logits, sink)]

    def _advance(self, row: Row, predictions: Floats, sink: Sink) -> bool:
        """Takes tokens for as long as the guesses were right, and one more. Says whether the row goes on."""
        if row.produced < 0:
            row.tokens.append(row.generation.prompt.tokens[len(row.tokens)])
            return True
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
