"""An index of CTranslate2's model.bin, so that onnxruntime can run on the same weights."""

import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import numpy.typing as npt

from bridge_protocol.errors import ErrorCode, TownsfolkError

_BINARY_VERSION = 6
_BFLOAT16 = np.uint16  # numpy has no such type, and the package that adds it is slow to import
_DTYPES = (np.float32, np.int8, np.int16, np.int32, np.float16, _BFLOAT16)
_SAFE_PAIR = 128  # times the largest activation, 255, it still fits in 16 bits


def largest_pairs(weight: npt.NDArray[Any]) -> npt.NDArray[np.float32]:
    """For each row. Processors without VNNI add neighbouring products in 16 bits, and clip what does not fit."""
    sums = np.add(weight[:, :-1:2], weight[:, 1::2], dtype=np.float32)
    largest: npt.NDArray[np.float32] = np.abs(sums).max(axis=1)
    return largest


@dataclass(frozen=True)
class Variable:
    offset: int
    size: int
    dtype: Any
    shape: tuple[int, ...]


class ModelFile:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.variables: dict[str, Variable] = {}
        try:
            with self.path.open("rb") as file:
                self._read_index(file)
        except (struct.error, ValueError, IndexError, KeyError) as error:
            raise TownsfolkError(
                ErrorCode.MODEL_FAILED,
                f"{path} is damaged, cut short or of another format. Delete its folder and add the model again.",
            ) from error
        self._bytes = np.memmap(self.path, np.uint8, "r")

    def __contains__(self, name: str) -> bool:
        return name in self.variables

    def __getitem__(self, name: str) -> npt.NDArray[Any]:
        variable = self.variables[name]
        stored: npt.NDArray[Any] = np.ndarray(variable.shape, variable.dtype, self._bytes, variable.offset)
        return (stored.astype(np.uint32) << 16).view(np.float32) if variable.dtype is _BFLOAT16 else stored

    def setting(self, name: str, default: float) -> float:
        return float(self[name]) if name in self else default

    @property
    def layers(self) -> int:
        return len({name.split("/")[1] for name in self.variables if name.count("/") > 2})

    @property
    def kv_shape(self) -> tuple[int, int]:
        """Heads and head size of the keys, and of the values."""
        attention = "decoder/layer_0/self_attention"
        heads = int(self["decoder/num_heads"])
        size = self.variables[f"{attention}/linear_1/weight"].shape[1] // heads
        return (self.variables[f"{attention}/linear_0/weight"].shape[0] // size - heads) // 2, size

    @property
    def may_overflow(self) -> bool:
        """Whether its int8 weights are from a converter that does not bound their pairs. A few rows show it."""
        rows = self["decoder/projection/weight"][:256]
        return rows.dtype == np.int8 and bool(largest_pairs(rows).max() > _SAFE_PAIR)

    @property
    def kv_bytes_per_token(self) -> int:
        heads, size = self.kv_shape
        return self.layers * 2 * heads * size * 4

    def _read_index(self, file: BinaryIO) -> None:
        def number(code: str) -> int:
            return int(struct.unpack(code, file.read(struct.calcsize(code)))[0])

        def string() -> str:
            return file.read(number("<H"))[:-1].decode()

        if number("<I") != _BINARY_VERSION:
            raise ValueError("unknown binary version")
        self.spec_name = string()
        number("<I")  # the spec's revision
        for _ in range(number("<I")):
            name = string()
            shape = tuple(number("<I") for _ in range(number("<B")))
            dtype, size = _DTYPES[number("<B")], number("<I")
            self.variables[name] = Variable(file.tell(), size, dtype, shape)
            file.seek(size, 1)
        for _ in range(number("<I")):
            alias, name = string(), string()
            for suffix in ("", "_scale") if f"{name}_scale" in self else ("",):
                self.variables[alias + suffix] = self.variables[name + suffix]
