"""Figures of the paper's quantities (docs/guide/figures.md). They need the extra `plot`.

Each function in `FIGURES` returns a matplotlib Figure and needs no argument. The first line of its
docstring is its caption. Curves are drawn in floating point, and prove nothing.
"""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from verify.plots.canvas import Figure, render, save
from verify.plots.errors import error
from verify.plots.margins import margin, sawtooth
from verify.plots.thresholds import growth

__all__ = ["FIGURES", "error", "growth", "margin", "render", "save", "sawtooth"]

FIGURES: Mapping[str, Callable[..., Figure]] = MappingProxyType(
    {"error": error, "margin": margin, "sawtooth": sawtooth, "growth": growth}
)
