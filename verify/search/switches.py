"""The three points at which a switch is checked (docs/proofs/wrapper.md), found in floats."""

from bisect import bisect_left
from fractions import Fraction
from functools import lru_cache
from math import lgamma, log, log1p

# Points are kept this far on the safe side, so that rounding does not spoil their check.
MARGIN = 1e-4


@lru_cache(maxsize=1024)
def lower_bound(right: int, rows: int, level: Fraction) -> Fraction:
    """The largest multiple p of 1/(8 rows) with P[Bin(rows,p) >= right] below `level`."""
    ways = lgamma(rows + 1) - lgamma(right + 1) - lgamma(rows - right + 1)

    def too_high(i: int) -> bool:
        p = i / (8 * rows)
        first = ways + right * log(p) + (rows - right) * log1p(-p)
        return first + log(_tail_ratio(right, rows, p)) > log(level) - MARGIN

    return Fraction(bisect_left(range(1, 8 * right), True, key=too_high), 8 * rows)


@lru_cache(maxsize=4096)
def tangent_point(disputed: int, lost: int) -> Fraction:
    """A point q just before the peak of (2q - 1) P[Bin(disputed,q) <= lost]."""
    won, grid = disputed - lost, 1024 * (disputed + 1)

    def past_the_peak(i: int) -> bool:
        x = i / (2 * grid)
        return x * won * (1 + MARGIN) > (0.5 - x) * _tail_ratio(won, disputed, 0.5 - x)

    return Fraction(grid + bisect_left(range(1, grid), True, key=past_the_peak), 2 * grid)


def _tail_ratio(m: int, N: int, p: float) -> float:
    """P[Bin(N,p) >= m] / P[Bin(N,p) = m], or just a huge number if it is one."""
    term, total, odds = 1.0, 1.0, p / (1 - p)
    for j in range(m, N):
        term *= odds * (N - j) / (j + 1)
        total += term
        if not 1e-9 * total < term < 1e30:
            break
    return total
