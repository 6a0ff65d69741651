"""Numbers that stay exact while they can, and are intervals after that."""

from collections.abc import Callable
from fractions import Fraction
from functools import cmp_to_key
from math import isqrt
from typing import TypeAlias

from mpmath import libmp

from verify.checker.arithmetic import elementary
from verify.checker.arithmetic.interval import Interval
from verify.checker.budget import spend
from verify.checker.language.terms import MAX_BITS, size

Number: TypeAlias = Fraction | Interval

EXACT_BITS = 2**13
ZERO, ONE = Fraction(0), Fraction(1)
_ORDER = cmp_to_key(libmp.mpf_cmp)


def is_zero(x: Number) -> bool:
    return x >= 0 and x <= 0


def ends(x: Number) -> tuple[Number, Number]:
    """Both ends, as numbers of no width."""
    if isinstance(x, Fraction):
        return x, x
    return Interval(x.low, x.low, x.precision), Interval(x.high, x.high, x.precision)


def exactly(point: Number) -> Fraction:
    """The value of a number of no width."""
    if isinstance(point, Fraction):
        return point
    if abs(point.low[2]) > MAX_BITS:
        raise OverflowError("a number is too large or too small to write out")
    return Fraction(*map(int, libmp.to_rational(point.low)))


class Arithmetic:
    """Each result contains the function's value at every point of the arguments."""

    def __init__(self, precision: int) -> None:
        self.precision = precision

    def interval(self, x: Number) -> Interval:
        if isinstance(x, Fraction):
            return Interval.of(x, self.precision)
        low = libmp.mpf_pos(x.low, self.precision, libmp.round_floor)
        high = libmp.mpf_pos(x.high, self.precision, libmp.round_ceiling)
        return Interval(low, high, self.precision)

    def bounded(self, x: Number) -> Number:
        """x, as an interval if it has grown too long."""
        if not isinstance(x, Fraction):
            return x
        spend(8, size(x) // 2, size(x) // 2)
        return self.interval(x) if size(x) > EXACT_BITS else x

    def hull(self, *values: Number) -> Number:
        if isinstance(values[0], Fraction) and all(x == values[0] for x in values):
            return values[0]
        boxes = [self.interval(x) for x in values]
        low, high = (
            min((x.low for x in boxes), key=_ORDER),
            max((x.high for x in boxes), key=_ORDER),
        )
        return Interval(low, high, self.precision)

    def monotone(self, f: Callable[[Number], Number], x: Number) -> Number:
        return f(x) if isinstance(x, Fraction) else self.hull(*map(f, ends(x)))

    def divide(self, x: Number, y: Number) -> Number:
        if isinstance(x, Fraction) and isinstance(y, Fraction):
            return self.bounded(x / y)
        return self.interval(x) / y

    def maximum(self, x: Number, y: Number) -> Number:
        f, g = self.interval(x), self.interval(y)
        low, high = max(f.low, g.low, key=_ORDER), max(f.high, g.high, key=_ORDER)
        return Interval(low, high, self.precision)

    def pow(self, x: Number, exponent: int) -> Number:
        def at(point: Number) -> Number:
            result: Number = ONE
            for bit in bin(exponent)[2:]:
                result = self.bounded(result * result * point if bit == "1" else result * result)
            return result

        value = self.monotone(at, x)  # x^n is monotone on each side of 0
        return value if x >= 0 or x <= 0 else self.hull(value, at(ZERO))

    def exp(self, x: Number) -> Number:
        return ONE if is_zero(x) else elementary.exp(self.interval(x))

    def log(self, x: Number) -> Number:
        def at(point: Number) -> Number:
            if isinstance(point, Fraction):
                return ZERO if point == 1 else elementary.log(point, self.precision)
            negative, mantissa, exponent, _ = point.low
            log_2 = elementary.log(Fraction(2), self.precision)
            signed = Fraction(-int(mantissa) if negative else int(mantissa))
            return elementary.log(signed, self.precision) + int(exponent) * log_2

        return self.monotone(at, x)

    def root(self, x: Number, exponent: Fraction) -> Number:
        """x^exponent, for the part of x that is not negative: an earlier goal excludes the rest."""

        def at(point: Number) -> Number:
            if point <= 0:
                return ZERO
            if isinstance(point, Fraction) and exponent.denominator == 2:
                side = Fraction(isqrt(point.numerator), isqrt(point.denominator))
                if side * side == point:
                    return self.pow(side, exponent.numerator)
            return self.exp(self.log(point) * exponent)

        return self.monotone(at, x)
