"""A Hugging Face checkpoint of the Llama, Qwen2 or Qwen3 family, read without torch."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches numpy bfloat16)
import msgspec
import numpy as np
from safetensors import SafetensorError, safe_open

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.inference.engine import Floats

FAMILIES = ("llama", "qwen2", "qwen3")


class Config(msgspec.Struct, frozen=True):
    hidden_size: int
    num_hidden_layers: int
    num_attention_heads: int
    vocab_size: int
    num_key_value_heads: int | None = None
    head_dim: int | None = None
    hidden_act: str = "silu"
    rms_norm_eps: float = 1e-6
    rope_theta: float = 10000
    rope_scaling: dict[str, Any] | None = None
    rope_parameters: dict[str, Any] | None = None
    use_sliding_window: bool = False
    quantization_config: dict[str, Any] | None = None

    @property
    def kv_heads(self) -> int:
        return self.num_key_value_heads or self.num_attention_heads

    @property
    def head_size(self) -> int:
        return self.head_dim or self.hidden_size // self.num_attention_heads

    @property
    def rope(self) -> dict[str, Any]:
        """transformers 5 writes as `rope_parameters` what 4 wrote as `rope_theta` and `rope_scaling`."""
        given = self.rope_parameters or self.rope_scaling or {}
        return {"rope_type": given.get("type", "default"), "rope_theta": self.rope_theta, **given}


class Checkpoint(ExitStack):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        try:
            fields = msgspec.json.decode((folder / "config.json").read_bytes(), type=dict)
            if fields.get("model_type") not in FAMILIES:
                raise self.refusal(f"it is a `{fields.get('model_type')}` model, not one of {', '.join(FAMILIES)}")
            self.config = msgspec.convert(fields, Config)
            files: list[Any] = [
                self.enter_context(safe_open(path, "numpy")) for path in sorted(folder.glob("model*.safetensors"))
            ]
        except (OSError, msgspec.MsgspecError, SafetensorError) as error:
            raise self.refusal(str(error)) from error
        self._file_of = {name: file for file in files for name in file.keys()}  # noqa: SIM118
        self._check_supported()

    def __contains__(self, name: str) -> bool:
        return name in self._file_of

    def __getitem__(self, name: str) -> Floats:
        if name not in self:
            raise self.refusal(f"no model*.safetensors file holds `{name}`")
        return np.asarray(self._file_of[name].get_tensor(name), np.float32)

    def refusal(self, cause: str) -> TownsfolkError:
        return TownsfolkError(ErrorCode.MODEL_FAILED, f"Cannot convert {self._folder}: {cause}.")

    def _check_supported(self) -> None:
        config = self.config
        if config.quantization_config:
            raise self.refusal("it is already quantized; use the original weights")
        if config.rope["rope_type"] not in ("default", "llama3"):
            raise self.refusal(f"`{config.rope['rope_type']}` position scaling is not supported")
        if config.hidden_act != "silu" or config.use_sliding_window:
            raise self.refusal("only SiLU models without a sliding window are supported")
