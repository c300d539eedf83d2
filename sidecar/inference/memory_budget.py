"""Shares the player's memory cap among the models. The main one loads first, and the others get what it leaves."""

from collections.abc import Sequence
from dataclasses import dataclass

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.inference.options import ModelOptions

MEGABYTE = 1_000_000
_LIBRARY_BYTES = 450 * MEGABYTE  # Python, the libraries, the embedder and scratch space


@dataclass(frozen=True)
class Claim:
    """The bytes that one model may take."""

    weights: int = 0  # as on disk, whether or not another model holds them already
    fixed: int = 0
    cache: int = 0


def claim_memory(options: ModelOptions, weights: int, fixed: int, least_cache: int, others: Sequence[Claim]) -> Claim:
    """An engine keeps `least_cache` whatever its budget is, so that much must fit as well."""
    cache = options.cache_mb * MEGABYTE
    # A small model's prompts are small, and it would fill the whole setting with thousands of stale barks.
    cache = cache * weights // max([weights, *(other.weights for other in others)])
    if options.memory_mb:
        taken = _LIBRARY_BYTES + fixed + sum(other.fixed + other.cache for other in others)
        if (spare := options.memory_mb * MEGABYTE - taken) < least_cache:
            beside = " with the other models" if others else ""
            raise TownsfolkError(
                ErrorCode.MODEL_FAILED,
                f"`{options.model}` needs over {(taken + least_cache) // MEGABYTE} MB{beside}, and the memory cap is "
                f"{options.memory_mb} MB. Raise the cap or pick a smaller model.",
            )
        cache = min(cache, spare)
    return Claim(weights, fixed, max(cache, least_cache))
