# Model presets. `draft` names a small model with the same vocabulary, which guesses tokens ahead on the CPU.
smollm2-1.7b:
  source: HuggingFaceTB/SmolLM2-1.7B-Instruct
  licence: Apache-2.0
  languages: [en]
  draft: smollm2-135m
smollm2-360m:
  source: HuggingFaceTB/SmolLM2-360M-Instruct
  licence: Apache-2.0
  languages: [en]
smollm2-135m:
  source: HuggingFaceTB/SmolLM2-135M-Instruct
  licence: Apache-2.0
  languages: [en]
qwen3-1.7b:
  source: Qwen/Qwen3-1.7B
  licence: Apache-2.0
  languages: [zh, en]
qwen3-0.6b:
  source: Qwen/Qwen3-0.6B
  licence: Apache-2.0
  languages: [zh, en]
qwen2.5-1.5b:
  source: Qwen/Qwen2.5-1.5B-Instruct
  licence: Apache-2.0
  languages: [zh, en]
qwen2.5-0.5b:
  source: Qwen/Qwen2.5-0.5B-Instruct
  licence: Apache-2.0
  languages: [zh, en]
