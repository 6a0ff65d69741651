"""Enclosures of square roots, π, atan, sin and Φ (Fact C8)."""

from fractions import Fraction
from math import ceil, isqrt

from verify.checker.arithmetic.elementary import GUARD, directed_series, exp, log, series
from verify.checker.arithmetic.interval import Interval
from verify.checker.budget import remembered, spend

HALF = Fraction(1, 2)
MAX_ANGLE_BITS = 2**13


def sqrt(x: Interval) -> Interval:
    """For x > 0."""
    spend(32, x.precision // 2, x.precision // 2)
    ends = []
    for (_, m, e, _), upward in ((x.low, False), (x.high, True)):
        shift = 2 * x.precision + e % 2
        root = isqrt(square := int(m) << shift)
        ends.append((root + (upward and root * root < square), (e - shift) // 2))
    return Interval.dyadic(ends[0], ends[1], x.precision)


@remembered
def pi(precision: int) -> Interval:
    return 4 * atan(Fraction(1), precision)


@remembered
def atan(x: Fraction, precision: int) -> Interval:
    if abs(x) > 1:
        return pi(precision) * (HALF if x > 0 else -HALF) - atan(1 / x, precision)
    return series(x * x / (1 + x * x), Fraction(1), 3 * HALF, precision) * (x / (1 + x * x))


def quarter_turns(x: Fraction, precision: int) -> Interval:
    """x / (π/2), to that many bits after the point."""
    if (bits := ceil(abs(x)).bit_length()) > MAX_ANGLE_BITS:
        raise OverflowError("an angle is too large")
    return Interval.of(2 * x, precision + bits + 16) / pi(precision + bits + 16)


@remembered
def sine(x: Fraction, quarters: int, precision: int) -> Interval:
    """sin(x + quarters π/2)."""
    turns = quarter_turns(x, precision)
    j = (turns.fixed(1)[0] + 1) // 2
    r = (turns - j) * pi(turns.precision) / 2
    square, odd = r * r, (j + quarters + 1) % 2
    if square < 1:
        depth, gained = 0, 0
        while gained < precision + 8:
            depth += 1
            gained += (4 * depth * depth).bit_length() - 2
        rest = Interval.dyadic((0, 0), (1, 0), r.precision)  # Each nested factor lies in [0,1].
        for k in range(2 * depth + odd, 1, -2):
            rest = 1 - square * rest / (k * (k - 1))
        return (rest * r if odd else rest) * (1 if (j + quarters) % 4 < 2 else -1)
    raise ArithmeticError("an angle could not be reduced")


@remembered
def normal(x: Fraction, precision: int) -> Interval:
    """Φ(x), to full relative precision."""
    if x > 0:
        return 1 - normal(-x, precision)
    square = x * x
    far = square > 2 * precision
    working = precision + 16 + (ceil(square).bit_length() if far else ceil(square))
    density = exp(Interval.of(-square / 2, working)) * _density_at_0(64 * ceil(working / 64))
    if far:  # The remainder is at most the first term left out.
        total, term, k = Interval.of(0, working), Interval.of(1, working), 1
        tiny = Fraction(1, 1 << precision)
        while True:
            if -tiny < term < tiny:
                rest = Interval.dyadic((-1, -precision), (1, -precision), working)
                return density * (total + rest) / -x
            total, term, k = total + term, term * -k / square, k + 2
    bits, (a, b) = working + GUARD, square.as_integer_ratio()
    low, high = (directed_series(a, 0, 3 * b, 2 * b, bits, upward) for upward in (False, True))
    return density * x * Interval.dyadic((low, -bits), (high, -bits), working) + HALF


@remembered
def _density_at_0(precision: int) -> Interval:
    low, high = (Fraction(end, 1 << precision) for end in (2 * pi(precision)).fixed(precision))
    return exp(Interval(log(low, precision).low, log(high, precision).high, precision) / -2)
