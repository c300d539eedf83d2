"""Keys and values of prompts already computed, kept within a budget. No model runs here."""

import mmap
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from sidecar.inference.engine import shared_length

BATCH_ROWS = 8
_CAPACITY_STEP = 1024
_PAGE_TOKENS = 16


class Block:
    """Room for some rows of tokens. It takes memory only as far as each row has ever been written."""

    def __init__(self, layers: int, rows: int, heads: int, capacity: int, head_size: int) -> None:
        shape = (layers, 2, rows, heads, capacity, head_size)
        # Not np.empty: that asks Linux for huge pages, which would make the unused room resident.
        size = 4 * int(np.prod(shape))
        pages = mmap.mmap(-1, size) if sys.platform == "win32" else mmap.mmap(-1, size, mmap.MAP_PRIVATE)
        self.array = np.ndarray(shape, np.float32, pages)
        self.capacity = capacity
        self.tokens: list[list[int]] = [[] for _ in range(rows)]
        self.touched = [0] * rows
        self.bindings: dict[range, Any] = {}

    @property
    def resident_tokens(self) -> int:
        return sum(self.touched)

    def reserve(self, row: int, length: int) -> None:
        self.touched[row] = max(self.touched[row], -(-length // _PAGE_TOKENS) * _PAGE_TOKENS)


class KvCache:
    """One block for each recent prompt, and one block of several rows in which background lines are batched."""

    def __init__(self, layers: int, heads: int, head_size: int, budget_tokens: int) -> None:
        self._layers, self._heads, self._head_size = layers, heads, head_size
        self._budget = budget_tokens
        self._blocks: list[Block] = []  # the least recently used first
        self._crowd: Block | None = None

    @property
    def resident_tokens(self) -> int:
        return sum(block.resident_tokens for block in self._blocks) + (
            self._crowd.resident_tokens if self._crowd else 0
        )

    def holds(self, tokens: Sequence[int]) -> bool:
        return self._longest_match(tokens)[1] == len(tokens)

    def open(self, tokens: Sequence[int], room: int) -> Block:
        """A block that holds the longest known start of `tokens`, with space for `room` more after them."""
        needed = len(tokens) + room
        source, shared = self._longest_match(tokens)
        # A prompt that shares under half of a block is another conversation's, and must not overwrite it.
        if source and 2 * shared >= min(len(source.tokens[0]), len(tokens)) and source.capacity >= needed:
            block = source
            self._blocks.remove(block)
            del block.tokens[0][shared:]
        else:
            block = self._new_block(1, needed)
            if source:
                block.array[..., :shared, :] = source.array[..., :shared, :]
                block.tokens[0] = source.tokens[0][:shared]
        block.reserve(0, needed)
        self._blocks.append(block)
        self._evict(keep=self._blocks[-1:])
        return block

    def open_crowd(self, prompts: Sequence[Sequence[int]], room: int) -> tuple[Block, list[int]]:
        """Rows for as many of the first prompts as fit beside the player's conversation, and at least one."""
        protected = self._blocks[-2:]  # the conversation, and the prompt that judged its last line
        allowance = self._budget - sum(block.resident_tokens for block in protected)
        sizes = np.cumsum([len(prompt) + room for prompt in prompts[:BATCH_ROWS]])
        prompts = prompts[: max(1, int(np.searchsorted(sizes, allowance, "right")))]
        needed = max(map(len, prompts)) + room
        if not self._crowd or self._crowd.capacity < needed or self._crowd.resident_tokens > allowance:
            self._crowd = self._new_block(BATCH_ROWS, needed)
        crowd = self._crowd
        rows = _assign_rows(prompts, crowd.tokens)
        for prompt, row in zip(prompts, rows, strict=True):
            del crowd.tokens[row][shared_length(prompt, crowd.tokens[row]) :]
            crowd.reserve(row, len(prompt) + room)
        self._evict(keep=[*protected, crowd])
        return crowd, rows

    def _longest_match(self, tokens: Sequence[int]) -> tuple[Block | None, int]:
        matches = [(block, shared_length(tokens, block.tokens[0])) for block in reversed(self._blocks)]
        return max(matches, key=lambda match: match[1], default=(None, 0))

    def _new_block(self, rows: int, needed: int) -> Block:
        capacity = -(-needed // _CAPACITY_STEP) * _CAPACITY_STEP
        return Block(self._layers, rows, self._heads, capacity, self._head_size)

    def _evict(self, keep: list[Block]) -> None:
        for block in [*self._blocks[:-2], self._crowd, *self._blocks[-2:]]:
            if block and block not in keep and self.resident_tokens > self._budget:
                if block is self._crowd:
                    self._crowd = None
                else:
                    self._blocks.remove(block)


def _assign_rows(prompts: Sequence[Sequence[int]], held: list[list[int]]) -> list[int]:
    """Gives each prompt a row of its own, the longest matches first."""
    pairs = [
        (-shared_length(p, tokens), row, index) for index, p in enumerate(prompts) for row, tokens in enumerate(held)
    ]
    rows: dict[int, int] = {}
    for _, row, index in sorted(pairs):
        if index not in rows and row not in rows.values():
            rows[index] = row
    return [rows[index] for index in range(len(prompts))]
