"""Numbers that stay exact while they can, and are intervals after that. Ends may be infinite."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cmp_to_key, reduce
from math import comb, factorial, floor
from typing import TypeAlias

from mpmath import libmp

from verify.checker.arithmetic import elementary, special
from verify.checker.arithmetic.interval import Interval
from verify.checker.budget import spend
from verify.checker.language.terms import MAX_BITS, MAX_FOLDED, size

Number: TypeAlias = Fraction | Interval

EXACT_BITS = 2**13
MAX_TRIALS = 10**100  # Past this, nothing is computed for a tail, an envelope or a factorial.
ZERO, ONE = Fraction(0), Fraction(1)
_ORDER = cmp_to_key(libmp.mpf_cmp)
_INFINITE = (libmp.fninf, libmp.finf)


def is_zero(x: Number) -> bool:
    return x <= 0 and x >= 0


def is_bounded(x: Number) -> bool:
    return isinstance(x, Fraction) or (x.low not in _INFINITE and x.high not in _INFINITE)


def ends(x: Number) -> tuple[Number | None, Number | None]:
    """Both ends, as numbers of no width. An infinite one is None."""
    if isinstance(x, Fraction):
        return x, x
    low, high = (None if z in _INFINITE else Interval(z, z, x.precision) for z in (x.low, x.high))
    return low, high


def exactly(point: Number) -> Fraction:
    """The value of a number of no width."""
    if isinstance(point, Fraction):
        return point
    if abs(point.low[2]) > MAX_BITS:
        raise OverflowError("a number is too large or too small to write out")
    spend(16, abs(point.low[2]) // 2, abs(point.low[2]) // 2)  # also for what is then done with it
    return Fraction(*map(int, libmp.to_rational(point.low)))


def whole(x: Number) -> int | None:
    return int(x) if isinstance(x, Fraction) and x.denominator == 1 else None


class Arithmetic:
    """Each result holds the function's value at every point of the arguments where it has one."""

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
            spend(max(x.low[2].bit_length(), x.high[2].bit_length()) // 16)  # long exponents
            return x
        spend(12 + ((bits := size(x)) * bits >> 17))
        return self.interval(x) if bits > EXACT_BITS else x

    def span(self, low: Number | None, high: Number | None) -> Number:
        """From the low end of one to the high end of the other. None is infinite."""
        if isinstance(low, Fraction) and low == high:
            return low
        u = libmp.fninf if low is None else self.interval(low).low
        return Interval(u, libmp.finf if high is None else self.interval(high).high, self.precision)

    def hull(self, *values: Number) -> Number:
        if isinstance(values[0], Fraction) and all(x == values[0] for x in values):
            return values[0]
        boxes = [self.interval(x) for x in values]
        low, high = (
            min((x.low for x in boxes), key=_ORDER),
            max((x.high for x in boxes), key=_ORDER),
        )
        return Interval(low, high, self.precision)

    def rising(
        self, f: Callable[[Number], Number], x: Number, least: Number | None, most: Number | None
    ) -> Number:
        """An increasing f, which tends to `least` and `most` at the infinite ends."""
        if isinstance(x, Fraction):
            return f(x)
        low, high = ends(x)
        u, v = least if low is None else f(low), most if high is None else f(high)
        return self.span(u, v)

    def add(self, x: Number, y: Number) -> Number:
        return self.bounded(x + y)

    def subtract(self, x: Number, y: Number) -> Number:
        return self.bounded(x - y)

    def multiply(self, x: Number, y: Number) -> Number:
        return ZERO if x == 0 or y == 0 else self.bounded(x * y)

    def total(self, terms: Iterable[Number]) -> Number:
        start: Number = ZERO
        return reduce(self.add, terms, start)

    def divide(self, x: Number, y: Number) -> Number:
        if isinstance(x, Fraction) and isinstance(y, Fraction):
            return self.bounded(x / y)
        if y > 0 or y < 0 or is_zero(y):
            return self.interval(x) / y
        if y <= 0:
            return self.divide(x * -1, y * -1)
        top = ends(y)[1]
        least = ZERO if top is None else self.divide(ONE, top)
        return self.multiply(x, self.span(least if y >= 0 else None, None))

    def maximum(self, x: Number, y: Number) -> Number:
        if x >= y or x <= y:
            return x if x >= y else y
        f, g = self.interval(x), self.interval(y)
        low, high = max(f.low, g.low, key=_ORDER), max(f.high, g.high, key=_ORDER)
        return Interval(low, high, self.precision)

    def minimum(self, x: Number, y: Number) -> Number:
        return self.maximum(x * -1, y * -1) * -1

    def absolute(self, x: Number) -> Number:
        return self.maximum(self.maximum(x, x * -1), ZERO)

    def floor(self, x: Number) -> Number:
        return self.rising(lambda end: Fraction(floor(exactly(end))), x, None, None)

    def power(self, x: Number, y: Number) -> Number:
        if isinstance(y, Fraction) and y < 0:
            return self.divide(ONE, self.power(x, -y))
        if isinstance(y, Fraction) and y.denominator == 1:
            return self._natural_power(x, int(y))
        if isinstance(y, Fraction):
            return self.rising(lambda end: self._root(end, y), x, ZERO, None)
        if is_zero(x):
            return ZERO if y > 0 else self.span(ZERO, ONE)
        if x >= 0:  # At x = 0, the closure of these values holds 0^y.
            return self.exp(self.multiply(y, self.log(x)))
        most = self.power(self.absolute(x), y)  # x < 0, with an integer y
        return self.hull(most, most * -1)

    def _natural_power(self, x: Number, n: int) -> Number:
        def at(point: Number) -> Number:
            if isinstance(point, Fraction) and size(point) * n <= EXACT_BITS:
                return self.bounded(point**n)
            result: Number = ONE
            for bit in bin(n)[2:]:
                result = self.bounded(result * result * point if bit == "1" else result * result)
            return result

        if n == 0:
            return ONE
        return self.rising(at, x if n % 2 else self.absolute(x), None, None)

    def _root(self, point: Number, y: Fraction) -> Number:
        if point <= 0:
            return ZERO
        if isinstance(point, Fraction) and size(point) <= EXACT_BITS and y.denominator <= 64:
            side = Fraction(*(_integer_root(z, y.denominator) for z in point.as_integer_ratio()))
            if side**y.denominator == point:
                return self._natural_power(side, y.numerator)
        if y.denominator == 2:
            return self._natural_power(special.sqrt(self.interval(point)), y.numerator)
        return self.exp(self.log(point) * y)

    def exp(self, x: Number) -> Number:
        if is_zero(x):
            return ONE
        if is_bounded(x):
            return elementary.exp(self.interval(x))
        return self.rising(self.exp, x, ZERO, None)

    def log(self, x: Number) -> Number:
        def at(point: Number) -> Number:
            if isinstance(point, Fraction):
                return ZERO if point == 1 else elementary.log(point, self.precision)
            negative, mantissa, exponent, _ = point.low
            signed = Fraction(-int(mantissa) if negative else int(mantissa))
            return elementary.log(signed, self.precision) + int(exponent) * self.log(Fraction(2))

        if x > 0 or x <= 0:
            return self.rising(at, x, None, None)
        top = ends(x)[1]
        return self.span(None, None if top is None else at(top))

    def xlogy(self, x: Number, y: Number) -> Number:
        if is_zero(x) or y <= 0:  # The second is in the domain only with the first.
            return ZERO
        return self.multiply(x, self.log(y))

    def xlogx(self, x: Number) -> Number:
        """It falls to its least value, -1/e, at 1/e."""
        if isinstance(x, Fraction):
            return self.xlogy(x, x)
        values = [self.span(ZERO, None) if z is None else self.xlogy(z, z) for z in ends(x)]
        turn = self.exp(-ONE)
        return self.hull(*values) if x < turn or x > turn else self.hull(turn * -1, *values)

    def pi(self) -> Number:
        return special.pi(self.precision)

    def atan(self, x: Number) -> Number:
        def at(point: Number) -> Number:
            return ZERO if is_zero(point) else special.atan(exactly(point), self.precision)

        return self.rising(at, x, self.pi() / -2, self.pi() / 2)

    def Phi(self, x: Number) -> Number:
        def at(point: Number) -> Number:
            return ONE / 2 if is_zero(point) else special.normal(exactly(point), self.precision)

        return self.rising(at, x, ZERO, ONE)

    def sin(self, x: Number, quarters: int = 0) -> Number:
        """sin(x + quarters π/2): monotone between the odd multiples of π/2."""
        low, high = ends(x)
        if low is None or high is None:
            return self.span(-ONE, ONE)
        u, v, bits = exactly(low), exactly(high), self.precision
        values = [special.sine(z, quarters, bits) if z else Fraction(quarters) for z in (u, v)]
        first = -(-special.quarter_turns(u, bits).fixed(bits)[0] >> bits)
        last = special.quarter_turns(v, bits).fixed(bits)[1] >> bits
        turns = range(first + quarters, min(last, first + 4) + quarters + 1)
        value = self.hull(*values, *(Fraction(2 - j % 4) for j in turns if j % 2))
        return self.minimum(self.maximum(value, -ONE), ONE)

    def cos(self, x: Number) -> Number:
        return self.sin(x, 1)

    def factorial(self, x: Number) -> Number:
        if (n := whole(x)) is None or not 0 <= n <= MAX_TRIALS:
            return self.span(ONE, None)
        if n <= MAX_FOLDED:
            return self.bounded(Fraction(factorial(n)))
        return self.exp(self._log_factorial(n, n))

    def binomial(self, x: Number, y: Number) -> Number:
        if (n := whole(x)) is None or (k := whole(y)) is None:
            return self.span(ZERO, None)
        if not 0 <= k <= n:
            return ZERO
        if min(k, n - k) * n.bit_length() <= 4 * EXACT_BITS:
            return self.bounded(Fraction(comb(n, k)))
        if n > MAX_TRIALS:
            return self.span(ONE, None)
        top, *bottom = (self._log_factorial(j, n) for j in (n, k, n - k))
        return self.exp(top - bottom[0] - bottom[1])

    def _log_factorial(self, j: int, n: int) -> Interval:
        return elementary.log_gamma(Fraction(j + 1), self.precision + n.bit_length() + 32)


def _integer_root(n: int, k: int) -> int:
    """A guess at the k-th root of n > 0, by Newton's method."""
    x = 1 << -(-n.bit_length() // k)
    while (y := ((k - 1) * x + n // x ** (k - 1)) // k) < x:
        spend(4, n.bit_length(), n.bit_length())
        x = y
    return x
