"""A small builder for ONNX graphs."""

from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from typing import Any

import numpy as np
import numpy.typing as npt

MICROSOFT = "com.microsoft"


def _onnx_messages() -> Any:
    """The `onnx` package's message types alone. Importing all of it would add 0.4 s to every launch."""
    package = find_spec("onnx")
    spec = package and PathFinder.find_spec("onnx_ml_pb2", package.submodule_search_locations)
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


_ONNX = _onnx_messages()


class Graph:
    """Nodes are added in order, and each call returns the name of its output."""

    def __init__(self) -> None:
        opsets = [{"domain": "", "version": 21}, {"domain": MICROSOFT, "version": 1}]
        self._model = _ONNX.ModelProto(ir_version=10, opset_import=opsets, graph={"name": "townsfolk"})
        self._graph = self._model.graph

    def input(self, name: str, dtype: npt.DTypeLike, shape: list[int | str]) -> str:
        sizes = [{"dim_param" if isinstance(size, str) else "dim_value": size} for size in shape]
        tensor = {"elem_type": _element_type(dtype), "shape": {"dim": sizes}}
        self._graph.input.add(name=name, type={"tensor_type": tensor})
        return name

    def output(self, name: str, dtype: npt.DTypeLike = np.float32) -> None:
        self._graph.output.add(name=name, type={"tensor_type": {"elem_type": _element_type(dtype)}})

    def constant(self, value: npt.ArrayLike, dtype: npt.DTypeLike | None = None) -> str:
        array = np.asarray(value, dtype)
        return self._weight(array.dtype, array.shape, raw_data=array.tobytes())

    def external(self, file: str, offset: int, dtype: npt.DTypeLike, shape: tuple[int, ...]) -> str:
        """A weight that stays in another file beside the graph."""
        place = {"location": file, "offset": offset, "length": int(np.prod(shape)) * np.dtype(dtype).itemsize}
        entries = [{"key": key, "value": str(value)} for key, value in place.items()]
        return self._weight(dtype, shape, data_location="EXTERNAL", external_data=entries)

    def op(self, kind: str, *inputs: str, outputs: list[str] | None = None, domain: str = "", **numbers: float) -> str:
        outputs = outputs or [f"t{len(self._graph.node)}"]
        attributes = [
            {
                "name": name,
                **({"type": "FLOAT", "f": value} if isinstance(value, float) else {"type": "INT", "i": value}),
            }
            for name, value in numbers.items()
        ]
        self._graph.node.add(op_type=kind, domain=domain, input=inputs, output=outputs, attribute=attributes)
        return outputs[0]

    def serialized(self) -> bytes:
        return bytes(self._model.SerializeToString())

    def _weight(self, dtype: npt.DTypeLike, shape: tuple[int, ...], **content: Any) -> str:
        name = f"w{len(self._graph.initializer)}"
        self._graph.initializer.add(name=name, data_type=_element_type(dtype), dims=shape, **content)
        return name


def _element_type(dtype: npt.DTypeLike) -> int:
    name = np.dtype(dtype).name
    return int(_ONNX.TensorProto.DataType.Value("FLOAT" if name == "float32" else name.upper()))
