"""Goes when the guard imports `sidecar.numerals`."""

from sidecar.numerals import Amount, amounts, plain

__all__ = ["Amount", "amounts", "plain"]
