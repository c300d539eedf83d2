"""A small builder for the ONNX graphs that conversion writes."""

from typing import Any

import numpy as np
import numpy.typing as npt
from onnx import ModelProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

MICROSOFT = "com.microsoft"


class Graph:
    """Nodes are added in order, and each call returns the name of its output."""

    def __init__(self) -> None:
        self._nodes: list[NodeProto] = []
        self._weights: list[TensorProto] = []
        self._inputs: list[ValueInfoProto] = []
        self._outputs: list[ValueInfoProto] = []

    def input(self, name: str, dtype: npt.DTypeLike, shape: list[int | str]) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, _element_type(dtype), shape))
        return name

    def output(self, name: str, dtype: npt.DTypeLike = np.float32) -> None:
        self._outputs.append(helper.make_tensor_value_info(name, _element_type(dtype), None))

    def constant(self, value: npt.ArrayLike, dtype: npt.DTypeLike | None = None) -> str:
        name = f"w{len(self._weights)}"
        self._weights.append(numpy_helper.from_array(np.asarray(value, dtype), name))
        return name

    def external(self, file: str, offset: int, dtype: npt.DTypeLike, shape: tuple[int, ...]) -> str:
        """A weight that stays in another file beside the graph."""
        name = f"w{len(self._weights)}"
        weight = TensorProto(name=name, data_type=_element_type(dtype), dims=shape, data_location=TensorProto.EXTERNAL)
        length = int(np.prod(shape)) * np.dtype(dtype).itemsize
        for key, value in {"location": file, "offset": offset, "length": length}.items():
            weight.external_data.add(key=key, value=str(value))
        self._weights.append(weight)
        return name

    def op(self, kind: str, *inputs: str, outputs: list[str] | None = None, **attributes: Any) -> str:
        outputs = outputs or [f"t{len(self._nodes)}"]
        self._nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs[0]

    def model(self) -> ModelProto:
        graph = helper.make_graph(self._nodes, "townsfolk", self._inputs, self._outputs, self._weights)
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=10)


def _element_type(dtype: npt.DTypeLike) -> int:
    return helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
