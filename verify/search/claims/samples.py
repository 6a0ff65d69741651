"""A fixed spread of points in a cell: near each end, corner and diagonal, and in between."""

from fractions import Fraction
from math import ceil, floor
from random import Random

from verify.checker.language.goals import Binder, Cell
from verify.search.claims.balls import Balls, Point, fraction, is_known
from verify.search.claims.outcomes import Work

_NEAR = [Fraction(1, 10**j) for j in (1, 2, 4, 9)]
# Shares of the way from the low end to the high one.
SHARES = sorted([*_NEAR, *(Fraction(j, 23) for j in range(3, 21)), *(1 - x for x in _NEAR)])


def placed(binder: Binder, low: Fraction | None, high: Fraction | None, s: Fraction) -> Fraction:
    """The point at a share 0 < s < 1 of a range, which may be infinite."""
    far = s / (1 - s) * (4 if binder.stride else 2)
    if low is None:
        x = far - 4 / far if high is None else high - 4 / far
    else:
        x = low + far if high is None else low + (high - low) * s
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
    for binder, share in zip(cell.binders, shares, strict=True):
        balls = Balls(point, work)
        sides = [end and balls.of(end) for end in (binder.low, binder.high)]
        if not all(side is None or is_known(side) for side in sides):
            return None
        low, high = (None if side is None else fraction(side) for side in sides)
        point[binder.name] = placed(binder, low, high, share)
    balls = Balls(point, work)
    inside = (balls.of(g) > 0 or (k == ">=" and balls.of(g) == 0) for g, k in cell.constraints())
    return point if all(inside) else None


def points(cell: Cell, work: Work, count: int = 48) -> list[Point]:
    """The same points at every call. There are none if the cell seems empty."""
    size, random = len(cell.binders), Random(1)
    rows = [[s] * size for s in SHARES[:: 1 if size == 1 else 5]]
    rows += [random.choices(SHARES, k=size) for _ in range(8 * count if size > 1 else 0)]
    found: dict[tuple[Fraction, ...], Point] = {}
    for row in rows:
        work.spend(30 * size)
        if len(found) < count and (point := point_at(cell, row, work)) is not None:
            found[tuple(point.values())] = point
    return list(found.values())
