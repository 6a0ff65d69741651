"""Enclosures of exp, log and log-gamma, from series on integers with explicit remainders."""

from fractions import Fraction
from functools import cache
from math import comb, prod

from verify.checker.arithmetic.interval import Interval
from verify.checker.budget import remembered, spend

GUARD = 48
MAX_TERMS, BATCH = 2**20, 32


def directed_series(a: int, b: int, c: int, d: int, bits: int, upward: bool) -> int:
    """A bound on 2^bits (1 + r_0 + r_0 r_1 + ...), where r_i = (a + bi)/(c + di) (Fact 11).

    Needs a >= 0, c > 0 and 0 <= b < d.
    """
    total, term, small = 0, 1 << bits, 1 << 20
    for _ in range(MAX_TERMS // BATCH):
        spend(BATCH, term.bit_length(), c.bit_length())
        for _ in range(BATCH):
            if term < small and a < c:
                # The ratios go monotonically from a/c to b/d: the rest is below a geometric series.
                rest = max(term * c // (c - a), term * d // (d - b)) + 1
                return total + rest if upward else total
            total += term
            term = term * a // c + upward
            a += b
            c += d
    raise ArithmeticError(f"a series needs more than {MAX_TERMS} terms")


def series(x: Fraction, top: Fraction, bottom: Fraction, precision: int) -> Interval:
    """The series with r_i = x (top + i)/(bottom + i), for 0 <= x < 1 and top, bottom > 0."""
    scale, bits = top.denominator * bottom.denominator, precision + GUARD
    b, d = x.numerator * scale, x.denominator * scale
    a, c = top.numerator * b // top.denominator, bottom.numerator * d // bottom.denominator
    low, high = (directed_series(a, b, c, d, bits, upward) for upward in (False, True))
    return Interval.dyadic((low, -bits), (high, -bits), precision)


def _log_near_one(x: Fraction, precision: int) -> Interval:
    z = (x - 1) / (x + 1)  # log x = 2 (z + z^3/3 + z^5/5 + ...)
    return series(z * z, Fraction(1, 2), Fraction(3, 2), precision) * (2 * z)


@remembered
def _log_2(precision: int) -> Interval:
    return _log_near_one(Fraction(2), precision)


@remembered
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


@remembered
def _stirling(x: Fraction, precision: int) -> Interval:
    """log Γ(x) - log sqrt(2π), for x > 0 (Fact 12)."""
    shift = max(0, precision - int(x))
    y = x + shift
    total = log(y, precision) * (y - Fraction(1, 2)) - y + _stirling_series(y, precision)
    if shift == 0:
        return total
    spend(shift, shift * y.numerator.bit_length() // 2, y.numerator.bit_length() // 2)
    rising = prod(range(x.numerator, y.numerator, x.denominator))
    return (
        total + shift * log(Fraction(x.denominator), precision) - _log_of_integer(rising, precision)
    )


def _stirling_series(y: Fraction, precision: int) -> Interval:
    """μ(y). As y >= precision, the terms become negligible before they start to grow."""
    bits, (a, b) = precision + 16, y.as_integer_ratio()
    total, j, top, bottom = 0, 1, b << bits, a  # top / bottom = 2^bits / y^(2j-1)
    while True:
        spend(4, bottom.bit_length(), bits)
        B = _bernoulli(j)
        term = B.numerator * top // (B.denominator * 2 * j * (2 * j - 1) * bottom)
        if -1 <= term <= 0:  # The remainder is at most this term, and each floor lost under 1.
            return Interval.dyadic((total - 1, -bits), (total + j, -bits), precision)
        total, j, top, bottom = total + term, j + 1, top * b * b, bottom * a * a


def _log_of_integer(x: int, precision: int) -> Interval:
    # Only the leading bits enter the series: x = head 2^e (1 + δ), with 0 <= δ < 2^-precision.
    e = max(0, x.bit_length() - precision - 1)
    dropped = Interval.dyadic((0, 0), (1, -precision), precision)
    return log(Fraction(x >> e), precision) + e * _log_2(precision) + dropped


def log_gamma(x: Fraction, precision: int) -> Interval:
    if x <= 0:
        raise ArithmeticError("log-gamma of a number that is not positive")
    return _stirling(x, precision) - _stirling(Fraction(1), precision)  # Γ(1) = 1 fixes π
