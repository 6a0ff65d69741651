"""P[Bin(N,p) >= m] to full relative precision, at any N and any distance from the mean."""

from fractions import Fraction
from math import ceil, comb, isqrt

from verify.checker.arithmetic.beta import continued_fraction, kernel, log_beta
from verify.checker.arithmetic.elementary import exp
from verify.checker.arithmetic.enclosures import EXACT_BITS, ONE, ZERO, Number
from verify.checker.arithmetic.interval import Interval
from verify.checker.budget import remembered, spend
from verify.checker.language.terms import size


@remembered
def tail(m: int, N: int, p: Fraction, bits: int) -> Number:
    """For 1 <= m <= N. A p outside [0,1] counts as the nearer end."""
    if p <= 0 or p >= 1:
        return ZERO if p <= 0 else ONE
    if 2 * m == N + 1 and 2 * p == 1:
        return p
    if N * size(p) <= EXACT_BITS:
        a, b = p.numerator, p.denominator - p.numerator
        spend(2 * (N - m) + 64, N * size(p), size(p))
        term = total = a**N
        for j in range(N, m, -1):
            term = term * j * b // ((N - j + 1) * a)
            total += term
        return Fraction(total, p.denominator**N)
    if (N + 1) * p <= m:
        return _small_tail(m, N, p, bits)
    return 1 - _small_tail(N + 1 - m, N, 1 - p, bits)


@remembered
def density(m: int, N: int, p: Fraction, bits: int) -> Interval:
    """The tail's derivative in p, for 0 < p < 1."""
    return kernel(Fraction(m), Fraction(N + 1 - m), p, _working(N, bits)) / (p * (1 - p))


def density_factor(m: int, N: int, bits: int) -> Number:
    """m C(N,m)."""
    if N <= EXACT_BITS:
        spend(64, N, N)
        return Fraction(m * comb(N, m))
    return exp(-1 * log_beta(Fraction(m), Fraction(N + 1 - m), _working(N, bits)))


def _working(N: int, bits: int) -> int:
    return bits + N.bit_length() + 32  # logarithms of size N log N must cancel


def _small_tail(m: int, N: int, p: Fraction, bits: int) -> Interval:
    """The tail for p at or below the beta law's mean m/(N+1), where the terms decrease."""
    q = 1 - p
    spread = isqrt(int((N + 1) * p * q))
    if spread <= 2 * bits + 64:
        return density(m, N, p, bits) * (p / m) * _terms(m, N, p, bits)
    # The continued fraction is slow near the mean, so start further out and integrate back.
    far = min(p, Fraction(m - isqrt(bits) * spread // 2, N + 1))
    divisor = continued_fraction(Fraction(m), Fraction(N + 1 - m), far, 2 * bits)
    if divisor is None:
        raise ArithmeticError("the continued fraction did not converge")
    beyond = density(m, N, far, bits) * (far * (1 - far)) / divisor
    return beyond if far == p else beyond + density(m, N, p, bits) * _area(m, N, p, p - far, bits)


def _terms(m: int, N: int, p: Fraction, bits: int) -> Interval:
    """P[X >= m] / P[X = m] (Fact C6)."""
    scale = bits + 64
    a, b = p.numerator, p.denominator - p.numerator
    low = high = 1 << scale
    least = most = 0
    for j in range(m, N + 1):
        top, bottom = (N - j) * a, (j + 1) * b
        spend(4, high.bit_length(), bottom.bit_length() // 2)
        if high < 1 << 24 and top < bottom:
            most += high * bottom // (bottom - top) + 1
            break
        least, most = least + low, most + high
        low, high = low * top // bottom, high * top // bottom + 1
    return Interval.dyadic((least, -scale), (most, -scale), bits)


def _area(m: int, N: int, p: Fraction, h: Fraction, bits: int) -> Interval:
    """The integral of u(x)/u(p) from p - h to p, where u is the density (Fact C7)."""
    q = 1 - p
    if not 0 < 4 * h <= min(p, q):
        raise ArithmeticError("the density's series would not converge")
    x, y = h / p, h / q
    slope = (N - m) * y - (m - 1) * x
    growth = ceil(3 * abs(slope) + 6 * ((m - 1) * x * x + (N - m) * y * y))
    count, precision = growth + bits + 16, bits + growth // 2 + 64
    a, b, c = (Interval.of(value, precision) for value in (slope, x - y, x * y))
    before, term, total = (Interval.of(value, precision) for value in (0, 1, 0))
    for j in range(count):
        total += term / (j + 1)
        before, term = term, ((a + b * j) * term - c * (N - j) * before) / (j + 1)
    rest = growth - count + 1
    return (total + Interval.dyadic((-1, rest), (1, rest), precision)) * h
