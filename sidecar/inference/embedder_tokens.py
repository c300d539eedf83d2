"""An embedder's tokenizer.

`tokenizers` takes 300 MB and most of a second to hold a multilingual Unigram vocabulary, so such a vocabulary is split
off into a plain dict, and the library keeps only the normalising.
"""

import json
import math
from pathlib import Path

import msgspec
from tokenizers import Tokenizer

MAX_TOKENS = 256
_TOKENIZER = "tokenizer.json"
_PIECES = "pieces.msgpack"
# As in SentencePiece.
_LONGEST_PIECE = 16
_UNKNOWN_PENALTY = 10


class Pieces(msgspec.Struct):
    ids: dict[str, int]
    scores: list[float]
    unknown: int
    unknown_score: float

    def split(self, word: str) -> list[int]:
        """The likeliest way to spell the word. A run of unknown characters is one token."""
        best = [(0.0, 0, 0)] + [(-math.inf, 0, 0)] * len(word)  # for each end: score, start and id of the last piece
        for start in range(len(word)):
            for end in range(start + 1, min(start + _LONGEST_PIECE, len(word)) + 1):
                piece = self.ids.get(word[start:end], self.unknown)
                if piece != self.unknown or end == start + 1:
                    score = best[start][0] + (self.unknown_score if piece == self.unknown else self.scores[piece])
                    if score > best[end][0]:
                        best[end] = score, start, piece
        backwards: list[int] = []
        end = len(word)
        while end:
            _, end, piece = best[end]
            if piece != self.unknown or backwards[-1:] != [piece]:
                backwards.append(piece)
        return backwards[::-1]


def convert_tokenizer(source: Path, folder: Path) -> None:
    tokenizer = json.loads((source / _TOKENIZER).read_bytes())
    model = tokenizer["model"]
    if model["type"] == "Unigram":
        ids = {piece: number for number, (piece, _) in enumerate(model["vocab"])}
        scores = [score for _, score in model["vocab"]]
        pieces = Pieces(ids, scores, model["unk_id"], min(scores) - _UNKNOWN_PENALTY)
        (folder / _PIECES).write_bytes(msgspec.msgpack.encode(pieces))
        model["vocab"], tokenizer["added_tokens"] = model["vocab"][: model["unk_id"] + 1], []
    (folder / _TOKENIZER).write_bytes(msgspec.json.encode(tokenizer))


class EmbedderTokenizer:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_buffer((folder / _TOKENIZER).read_bytes())
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        path = folder / _PIECES
        self._pieces = msgspec.msgpack.decode(path.read_bytes(), type=Pieces) if path.is_file() else None

    def encode(self, text: str) -> list[int]:
        tokenizer = self._tokenizer
        if self._pieces is None:
            return list(tokenizer.encode(text).ids)
        words = tokenizer.pre_tokenizer.pre_tokenize_str(tokenizer.normalizer.normalize_str(text))
        tokens = [token for word, _ in words for token in self._pieces.split(word)]
        first, last = tokenizer.encode("").ids
        return [first, *tokens[: MAX_TOKENS - 2], last]
