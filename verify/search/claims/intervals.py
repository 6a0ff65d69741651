"""Intervals with Arb's floats for ends, which may be infinite. A ball would lose an end's sign."""

from typing import Any, TypeAlias

from flint import arb, fmpq

from verify.search.claims.balls import Real

Number: TypeAlias = Any  # an fmpq while it stays exact, and an Interval after that

INF, ZERO = arb.pos_inf(), arb(0)


class Interval:
    """A comparison is true only if it holds for all the values."""

    __slots__ = ("high", "low")

    def __init__(self, low: arb, high: arb) -> None:
        low, high = low.lower(), high.upper()
        self.low, self.high = low if low < INF else -INF, INF if high.is_nan() else high

    def __neg__(self) -> "Interval":
        return Interval(-self.high, -self.low)

    def __add__(self, other: Number) -> "Interval":
        y = wide(other)
        return Interval(self.low + y.low, self.high + y.high)

    def __sub__(self, other: Number) -> "Interval":
        y = wide(other)
        return Interval(self.low - y.high, self.high - y.low)

    def __rsub__(self, other: Number) -> "Interval":
        return wide(other) - self

    def __mul__(self, other: Number) -> "Interval":
        y = wide(other)
        a, b, c, d = self.low, self.high, y.low, y.high
        if (a.is_zero() and b.is_zero()) or (c.is_zero() and d.is_zero()):
            return Interval(ZERO, ZERO)
        if not (a >= ZERO or b <= ZERO):
            a, b, c, d = c, d, a, b
        if a >= ZERO:
            return Interval((a if c >= ZERO else b) * c, (b if d > ZERO else a) * d)
        if b <= ZERO:
            return Interval((a if d > ZERO else b) * d, (b if c >= ZERO else a) * c)
        return Interval(
            min((a * d).lower(), (b * c).lower()), max((a * c).upper(), (b * d).upper())
        )

    __radd__, __rmul__ = __add__, __mul__

    def __gt__(self, other: Number) -> bool:
        return bool(self.low > (other.high if isinstance(other, Interval) else arb(other)))

    def __ge__(self, other: Number) -> bool:
        return bool(self.low >= (other.high if isinstance(other, Interval) else arb(other)))

    def __lt__(self, other: Number) -> bool:
        return bool(self.high < (other.low if isinstance(other, Interval) else arb(other)))

    def __le__(self, other: Number) -> bool:
        return bool(self.high <= (other.low if isinstance(other, Interval) else arb(other)))

    def is_finite(self) -> bool:
        return bool(self.low.is_finite() and self.high.is_finite())


def wide(x: Number | Real) -> Interval:
    if isinstance(x, Interval):
        return x
    x = arb(x)
    return Interval(x, x)


def hull(*values: Number | Real) -> Interval:
    parts = [wide(x) for x in values]
    return Interval(min(x.low for x in parts), max(x.high for x in parts))


def ball(x: Number | Real) -> arb:
    return x.low.union(x.high) if isinstance(x, Interval) else arb(x)


def inverse(x: Number) -> Number:
    """1/x, at the points where that is defined."""
    if isinstance(x, fmpq):
        return 1 / x
    if x.low.is_zero() and x.high.is_zero():
        raise ZeroDivisionError
    if x.high <= ZERO:
        return -inverse(-x)
    if not x.low >= ZERO:
        return Interval(-INF, INF)
    return Interval(1 / x.high if x.high < INF else ZERO, 1 / x.low if x.low > ZERO else INF)
