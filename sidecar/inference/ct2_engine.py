"""The main engine: CTranslate2, on an NVIDIA GPU or the CPU."""

import json
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np

from sidecar.inference.catalog import WEIGHTS
from sidecar.inference.engine import (
    TOP_K,
    TOP_P,
    EngineInfo,
    Floats,
    Generation,
    Interrupted,
    Poll,
    Prompt,
    Sink,
    Tokens,
)
from sidecar.inference.heap import return_freed_memory
from sidecar.inference.model_file import ModelFile

# CTranslate2 misbehaves with fewer tokens than this after a static prompt.
_MIN_LIVE_TOKENS = 2
# A static prompt cannot be extended, only computed anew, which a few more tokens do not repay.
_MIN_GAIN_TOKENS = 16


class Ct2Engine:
    def __init__(
        self, folder: Path, end_tokens: frozenset[int], threads: int, cache_bytes: int, device: str, compute_type: str
    ) -> None:
        self._budget_tokens = cache_bytes // ModelFile(folder / WEIGHTS).kv_bytes_per_token
        self._pieces: list[str] = json.loads((folder / "vocabulary.json").read_bytes())
        self._end_tokens = end_tokens
        self._generator = ctranslate2.Generator(str(folder), device, compute_type=compute_type, intra_threads=threads)
        self._static_prompts: list[Tokens] = []
        self._last_used = 0.0
        self.info = EngineInfo("ctranslate2", device, self._generator.compute_type)

    @property
    def cached_tokens(self) -> int:
        return sum(map(len, self._static_prompts))

    def prepare(self, prompt: Prompt, poll: Poll) -> None:
        static = prompt.tokens[: min(prompt.stable, len(prompt.tokens) - _MIN_LIVE_TOKENS)]
        gain = len(static) - len(self._cached_start(prompt.tokens))
        if gain < _MIN_GAIN_TOKENS or len(static) > self._budget_tokens:
            return
        poll()
        if self.cached_tokens + len(static) > self._budget_tokens:
            self._empty_cache()
            poll()
        self._run(prompt.tokens[: len(static) + _MIN_LIVE_TOKENS], static, max_length=1)
        self._static_prompts.append(static)

    def predict(self, prompt: Prompt, poll: Poll, background: bool = False) -> Floats:
        poll()
        result = self._run(prompt.tokens, self._cached_start(prompt.tokens), max_length=1, return_logits_vocab=True)
        logits = result.logits[0][0].to(ctranslate2.DataType.float32).to_device(ctranslate2.Device.cpu)
        return np.array(logits).reshape(-1)

    def generate(self, batch: Sequence[Generation], sink: Sink, poll: Poll) -> None:
        # One at a time: in a batch, CTranslate2 feeds each token by which a prompt exceeds the shortest on its own.
        for index, generation in enumerate(batch):
            poll()
            self._generate(generation, index, sink, poll)
        self._trim()

    def forget(self, unused_since: float) -> None:
        if self._static_prompts and self._last_used < unused_since:
            self._empty_cache()

    def close(self) -> None:
        while self._generator.num_active_batches:  # until then, unload_model silently does nothing
            time.sleep(0.001)
        self._generator.unload_model()
        self._static_prompts.clear()
        self._trim()

    def _generate(self, generation: Generation, index: int, sink: Sink, poll: Poll) -> None:
        interruption: list[Interrupted] = []
        # CTranslate2's own thread frees the callback. Were that the last hold on `self`, the thread would join itself.
        end_tokens = self._end_tokens

        def stop_after(step: Any) -> bool:
            if step.token_id not in end_tokens and not sink(index, step.token_id):
                return True
            try:
                if not step.is_last:
                    poll()
            except Interrupted as error:
                interruption.append(error)
            return bool(interruption)

        tokens = generation.prompt.tokens
        self._run(
            tokens,
            self._cached_start(tokens),
            max_length=generation.max_tokens,
            sampling_topk=TOP_K if generation.temperature else 1,
            sampling_topp=TOP_P if generation.temperature else 1,
            sampling_temperature=generation.temperature or 1,
            suppress_sequences=[[self._pieces[token]] for token in generation.banned],
            callback=stop_after,
        )
        if interruption:
            raise interruption[0]
        sink(index, None)

    def _run(self, tokens: Tokens, static: Tokens, **options: Any) -> Any:
        self._last_used = time.monotonic()
        pieces = [self._pieces[token] for token in tokens]
        return self._generator.generate_batch(
            [pieces[len(static) :]],
            static_prompt=pieces[: len(static)] or None,
            include_prompt_in_result=False,
            end_token=sorted(self._end_tokens),
            return_end_token=True,
            **options,
        )[0]

    def _cached_start(self, tokens: Tokens) -> Tokens:
        usable = tokens[:-_MIN_LIVE_TOKENS]
        return max((static for static in self._static_prompts if usable[: len(static)] == static), key=len, default=())

    def _empty_cache(self) -> None:
        """Only unloading frees static prompts, and not `to_cpu`: the copy that it keeps shares them with the GPU's."""
        self.close()
        self._generator.load_model()

    def _trim(self) -> None:
        """Keys and values are allocated anew at each token, and both allocators keep the old ones."""
        ctranslate2.clear_cpu_allocator_cache()
        return_freed_memory()
