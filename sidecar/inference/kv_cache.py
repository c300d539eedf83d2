"""Keys and values of prompts already computed, kept within a budget. No model runs here."""

import mmap
import sys
from collections.abc import Sequence

import numpy as np

from sidecar.inference.engine import shared_length

_CAPACITY_STEP = 1024
_PAGE_TOKENS = 16
_PROTECTED = 2  # the player's conversation, and the prompt that judged its last line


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
        return any(shared_length(tokens, block.tokens) == len(tokens) for block in self._blocks)

    def open(self, prompts: Sequence[Sequence[int]], room: int, background: bool = False) -> list[Block]:
        """For each prompt, a block that holds its longest known start and has `room` for more tokens after it.

        Background prompts get blocks only while they fit beside the player's conversation, but the first always does.
        """
        protected = [block for block in self._blocks if not block.background][-_PROTECTED:] if background else []
        claims = {block: block.resident_tokens for block in protected}
        opened: list[Block] = []
        for prompt in prompts:
            needed = len(prompt) + room
            if opened and sum(claims.values()) + needed > self._budget:
                break
            block = self._block_for(prompt, needed, background, opened)
            claims[block] = max(block.resident_tokens, _round_up(needed, _PAGE_TOKENS))
            opened.append(block)
        self._evict(claims)
        return opened

    def _block_for(self, prompt: Sequence[int], needed: int, background: bool, taken: list[Block]) -> Block:
        matches = [(block, shared_length(prompt, block.tokens)) for block in reversed(self._blocks)]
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
            self._blocks.remove(block)
            del block.tokens[shared:]
        else:
            block = Block(self._layers, self._heads, _round_up(needed, _CAPACITY_STEP), self._head_size, background)
            if source:
                block.array[..., :shared, :] = source.array[..., :shared, :]
                block.extend(source.tokens[:shared])
        self._blocks.append(block)
        return block

    def _evict(self, claims: dict[Block, int]) -> None:
        recent = [block for block in self._blocks if not block.background][-_PROTECTED:]
        for block in sorted(self._blocks, key=recent.__contains__):
            if block not in claims and sum(claims.get(b, b.resident_tokens) for b in self._blocks) > self._budget:
                self._blocks.remove(block)


def _round_up(count: int, step: int) -> int:
    return -(-count // step) * step
