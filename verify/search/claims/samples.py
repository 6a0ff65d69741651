"""A fixed spread of points in a cell: near each end, corner and diagonal, and in between."""

from fractions import Fraction
from functools import lru_cache
from itertools import chain
from math import ceil, floor
from random import Random

from verify.checker.language.functions import Need
from verify.checker.language.goals import Binder, Cell
from verify.search.claims.balls import Balls, Point
from verify.search.claims.outcomes import Work

_NEAR = [Fraction(1, 10**j) for j in (1, 2, 4, 9)]
# Shares of the way from the low end to the high one.
SHARES = sorted([*_NEAR, *(Fraction(j, 23) for j in range(3, 21)), *(1 - x for x in _NEAR)])


def placed(binder: Binder, low: Fraction | None, high: Fraction | None, s: Fraction) -> Fraction:
    """The point at a share 0 < s < 1 of a range, which may be infinite."""
    if low is not None and high is not None:
        x = low + (high - low) * s
    else:
        far = s / (1 - s) * (4 if binder.stride else 2)
        x = low + far if low is not None else (far if high is None else high) - 4 / far
    if binder.stride == 0:
        return x
    j = round(x) | (binder.stride - 1)
    return Fraction(
        j - binder.stride
        if high is not None and j > floor(high)
        else j + binder.stride * (low is not None and j < ceil(low))
    )


def point_at(cell: Cell, shares: list[Fraction], work: Work) -> Point | None:
    """The point with these shares of each range, if it lies in the cell."""
    point: dict[str, Fraction] = {}
    balls = Balls(point, work)
    for binder, share in zip(cell.binders, shares, strict=True):
        work.spend(8)
        ends = (binder.low, binder.high)
        low, high = (None if end is None else balls.rational(end) for end in ends)
        if (binder.low and low is None) or (binder.high and high is None):
            return None
        x = point[binder.name] = placed(binder, low, high, share)
        if all(end is None or end.value is not None for end in ends):
            above = low is None or x > low or (x == low and not binder.low_open)
            if not (above and (high is None or x < high or (x == high and not binder.high_open))):
                return None
        elif not all(map(balls.meets, _bounds(binder))):
            return None
    return point if all(map(balls.meets, cell.conditions)) else None


@lru_cache(maxsize=256)
def _bounds(binder: Binder) -> list[Need]:
    return list(binder.bounds())


def points(cell: Cell, work: Work, count: int = 48) -> list[Point]:
    """The same points at every call. There are none if the cell seems empty."""
    size, random = len(cell.binders), Random(1)
    diagonal = ([s] * size for s in SHARES[:: 1 if size == 1 else 5])
    others = (random.choices(SHARES, k=size) for _ in range(8 * count if size > 1 else 0))
    found: dict[tuple[Fraction, ...], Point] = {}
    for row in chain(diagonal, others):
        if (point := point_at(cell, row, work)) is not None:
            found[tuple(point.values())] = point
            if len(found) == count:
                break
    return list(found.values())
