"""Keys and values of prompts already computed, kept within a budget. No model runs here."""

import mmap
import sys
import time
from collections.abc import Sequence

import numpy as np

from sidecar.inference.engine import shared_length

_CAPACITY_STEP = 1024
_PAGE_TOKENS = 16
_PROTECTED = 4  # the player's conversation, and the short prompts that judge its lines
_NEVER = sys.maxsize


class Block:
    """The keys and values of one sequence. It takes memory only as far as it has ever been written."""

    def __init__(self, layers: int, heads: int, capacity: int, head_size: int, background: bool) -> None:
        shape = (layers, 2, 1, heads, capacity, head_size)
        size = 4 * int(np.prod(shape))
        # Not np.empty: that asks Linux for huge pages, which would make the unused room resident.
        pages = mmap.mmap(-1, size) if sys.platform == "win32" else mmap.mmap(-1, size, mmap.MAP_PRIVATE)
        self.array = np.ndarray(shape, np.float32, pages)
        self.capacity, self.background = capacity, background
        self.tokens: list[int] = []
        self.resident_tokens = 0
        self.claim = 0  # the tokens that it may grow to in the work that last opened it
        self.used_at = 0.0
        # From this position on, tokens were computed one a pass, which rounds differently (see `Reading.exact`).
        self.stepped_from = _NEVER

    def usable_for(self, prompt: Sequence[int], stepped_from: int) -> int:
        """How much of the prompt's start it holds, bit for bit as the prompt would compute it."""
        shared = shared_length(prompt, self.tokens)
        return shared if stepped_from == self.stepped_from else min(shared, stepped_from, self.stepped_from)

    def extend(self, tokens: Sequence[int]) -> None:
        self.tokens.extend(tokens)
        self.resident_tokens = max(self.resident_tokens, _round_up(len(self.tokens), _PAGE_TOKENS))


class KvCache:
    def __init__(self, layers: int, heads: int, head_size: int, budget_tokens: int) -> None:
        self._layers, self._heads, self._head_size = layers, heads, head_size
        self._budget = budget_tokens
        self._blocks: list[Block] = []  # the least recently used first

    @property
    def resident_tokens(self) -> int:
        return sum(block.resident_tokens for block in self._blocks)

    def holds(self, tokens: Sequence[int]) -> bool:
        """For the player's sake. It counts as a use, since the prompt is about to be needed."""
        for block in self._blocks:
            if not block.background and shared_length(tokens, block.tokens) == len(tokens):
                self._use(block)
                return True
        return False

    def open(
        self,
        prompts: Sequence[Sequence[int]],
        room: int,
        background: bool = False,
        busy: Sequence[Block] = (),
        stepped_from: Sequence[int] = (),
    ) -> list[Block]:
        """For each prompt, a block that holds its longest known start and has `room` for more tokens after it.

        Prompts get blocks only while they fit beside the `busy` ones, and background prompts beside the player's
        conversation too. With none busy, the first always gets one.
        """
        claims = {block: block.resident_tokens for block in (self._protected() if background else ())}
        claims |= {block: block.claim for block in busy}
        taken = list(busy)
        for prompt, stepped in zip(prompts, stepped_from or [_NEVER] * len(prompts), strict=True):
            needed = len(prompt) + room
            if taken and sum(claims.values()) + needed > self._budget:
                break
            block = self._block_for(prompt, stepped, needed, background, taken)
            claims[block] = block.claim = max(block.resident_tokens, _round_up(needed, _PAGE_TOKENS))
            taken.append(block)
        self._evict(claims)
        return taken[len(busy) :]

    def forget(self, unused_since: float) -> None:
        self._blocks = [block for block in self._blocks if block.used_at >= unused_since]

    def _protected(self) -> list[Block]:
        """The player's latest prompts. An earlier conversation stays only if that leaves barks a third of the room."""
        kept: list[Block] = []
        held = 0
        for block in [block for block in reversed(self._blocks) if not block.background][:_PROTECTED]:
            if held < self._budget / 4 or held + block.resident_tokens <= self._budget * 2 / 3:
                kept.append(block)
                held += block.resident_tokens
        return kept

    def _use(self, block: Block) -> None:
        block.used_at = time.monotonic()
        self._blocks = [*(other for other in self._blocks if other is not block), block]

    def _block_for(
        self, prompt: Sequence[int], stepped_from: int, needed: int, background: bool, taken: list[Block]
    ) -> Block:
        matches = [(block, block.usable_for(prompt, stepped_from)) for block in reversed(self._blocks)]
        source, shared = max(matches, key=lambda match: match[1], default=(None, 0))
        # A prompt that shares under half of a block is another conversation's, and must not overwrite it.
        follows_on = source and 2 * shared >= min(len(source.tokens), len(prompt))
        if (
            source
            and follows_on
            and source.background == background
            and source.capacity >= needed
            and source not in taken
        ):
            block = source
            del block.tokens[shared:]
        else:
            block = Block(self._layers, self._heads, _round_up(needed, _CAPACITY_STEP), self._head_size, background)
            if source:
                block.array[..., :shared, :] = source.array[..., :shared, :]
                block.extend(source.tokens[:shared])
        block.stepped_from = stepped_from
        self._use(block)
        return block

    def _evict(self, claims: dict[Block, int]) -> None:
        for block in sorted(self._blocks, key=self._protected().__contains__):
            if block not in claims and sum(claims.get(b, b.resident_tokens) for b in self._blocks) > self._budget:
                self._blocks.remove(block)


def _round_up(count: int, step: int) -> int:
    return -(-count // step) * step
