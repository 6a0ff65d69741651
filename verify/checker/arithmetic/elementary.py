"""Enclosures of exp, log and log-gamma, from series on integers with explicit remainders."""

from fractions import Fraction
from functools import cache, lru_cache
from math import comb, prod

from verify.checker.arithmetic.interval import Interval

GUARD = 48
MAX_TERMS = 2**20


def directed_series(a: int, b: int, c: int, d: int, bits: int, upward: bool) -> int:
    """A bound on 2^bits (1 + r_0 + r_0 r_1 + ...), where r_i = (a + bi)/(c + di) (Fact 11).

    Needs a >= 0, c > 0 and 0 <= b < d.
    """
    total, term = 0, 1 << bits
    for _ in range(MAX_TERMS):
        if term < 1 << 20 and a < c:
            # The ratios move monotonically from a/c to b/d: the rest is below a geometric series.
            return total + (max(term * c // (c - a), term * d // (d - b)) + 1 if upward else 0)
        total += term
        term = term * a // c + upward
        a, c = a + b, c + d
    raise ArithmeticError(f"a series needs more than {MAX_TERMS} terms")


def series(x: Fraction, top: Fraction, bottom: Fraction, precision: int) -> Interval:
    """The series with r_i = x (top + i)/(bottom + i), for 0 <= x < 1 and top, bottom > 0."""
    scale, bits = top.denominator * bottom.denominator, precision + GUARD
    b, d = x.numerator * scale, x.denominator * scale
    low, high = (
        directed_series(int(top * b), b, int(bottom * d), d, bits, up) for up in (False, True)
    )
    return Interval.dyadic((low, -bits), (high, -bits), precision)


def _log_near_one(x: Fraction, precision: int) -> Interval:
    z = (x - 1) / (x + 1)  # log x = 2 (z + z^3/3 + z^5/5 + ...)
    return series(z * z, Fraction(1, 2), Fraction(3, 2), precision) * (2 * z)


@lru_cache(maxsize=64)
def _log_2(precision: int) -> Interval:
    return _log_near_one(Fraction(2), precision)


@lru_cache(maxsize=256)
def log(x: Fraction, precision: int) -> Interval:
    if x <= 0:
        raise ArithmeticError("the logarithm of a number that is not positive")
    e = x.numerator.bit_length() - x.denominator.bit_length()
    return _log_near_one(x / Fraction(2) ** e, precision) + e * _log_2(precision)


def exp(x: Interval) -> Interval:
    bits = x.precision + GUARD
    log_2 = _log_2(bits).fixed(bits)

    def end(value: int, upward: bool) -> tuple[int, int]:
        # value = e log 2 + r, with the bound on log 2 that errs in the wanted direction.
        e, r = divmod(value, log_2[0] if (value >= 0) == upward else log_2[1])
        return directed_series(r, 0, 1 << bits, 1 << bits, bits, upward), e - bits

    low, high = x.fixed(bits)
    return Interval.dyadic(end(low, False), end(high, True), x.precision)


@cache
def _bernoulli(j: int) -> Fraction:
    """B_2j, for j >= 1."""
    earlier = sum(comb(2 * j + 1, 2 * i) * _bernoulli(i) for i in range(1, j))
    return (Fraction(2 * j - 1, 2) - earlier) / (2 * j + 1)


@lru_cache(maxsize=256)
def _stirling(x: Fraction, precision: int) -> Interval:
    """log Γ(x) - log sqrt(2π), for x > 0 (Fact 12)."""
    shift = max(0, precision - int(x))
    rising = prod(x.numerator + i * x.denominator for i in range(shift))
    y = Interval.of(x + shift, precision)
    total = (y - Fraction(1, 2)) * log(x + shift, precision) - y
    total -= _log_of_integer(rising, precision) - shift * log(Fraction(x.denominator), precision)
    power, square, j, tiny = y, y * y, 1, Fraction(1, 1 << precision)
    while True:  # y >= precision, so the terms get below `tiny` before they start to grow
        term = Interval.of(_bernoulli(j) / (2 * j * (2 * j - 1)), precision) / power
        if -tiny < term < tiny:  # the remainder is no larger than the first term left out
            return total + Interval.dyadic((-1, -precision), (1, -precision), precision)
        total, power, j = total + term, power * square, j + 1


def _log_of_integer(x: int, precision: int) -> Interval:
    # Only the leading bits enter the series: x = head 2^e (1 + δ), with 0 <= δ < 2^-precision.
    e = max(0, x.bit_length() - precision - 1)
    dropped = Interval.dyadic((0, 0), (1, -precision), precision)
    return log(Fraction(x >> e), precision) + e * _log_2(precision) + dropped


def log_gamma(x: Fraction, precision: int) -> Interval:
    if x <= 0:
        raise ArithmeticError("log-gamma of a number that is not positive")
    return _stirling(x, precision) - _stirling(Fraction(1), precision)  # Γ(1) = 1 fixes π
