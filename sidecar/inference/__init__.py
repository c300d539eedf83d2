"""Models: converting them, running them, and deciding what runs next."""

import os

# Read when the libraries are imported, so set before any module of this package imports them.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["TOKENIZERS_PARALLELISM"] = "false"
# Intel's OpenMP, which CTranslate2 uses on Windows, otherwise aborts under Wine while it maps the processors.
os.environ.setdefault("KMP_AFFINITY", "disabled")
