"""Bounds on N(n,t) from a formula: Theorems C and D of docs/proofs/closed-form.md."""

from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

from verify.checker.arithmetic.beta import excess
from verify.checker.arithmetic.elementary import exp, log
from verify.checker.arithmetic.enclosures import Arithmetic, ends, exactly
from verify.checker.arithmetic.interval import Interval

# N(n,t) is at most max(START k²/τ, UPPER/g_n(τ)²). It is above LOWER/g_n(t)² if that passes
# LOWER_START k²/t + 2.
START, UPPER = 8, Fraction(1, 2)
LOWER_START, LOWER = 576, Fraction(1, 15)

_PRECISION = 192
_LONG = 10**300


def bounds(n: int, t: Fraction) -> tuple[int, int] | tuple[Decimal, Decimal]:
    """Ends with lower <= N(n,t) <= upper in all three lemmas, for odd n and 0 < t <= 1."""
    k = n // 2
    if k == 0:
        return 1, 1
    tau = min(t, Fraction(k, n))
    scale, start = _scale(n, tau, _PRECISION), START * k * k / tau
    matched = tau == t and scale * LOWER >= LOWER_START * k * k / t + 2
    if matched and scale * UPPER >= _LONG:  # Then the second term is the larger one.
        return _five_digits(scale * LOWER, upward=False), _five_digits(scale * UPPER, upward=True)
    # The tails are good to half the precision, and every digit is about to be written.
    scale = _scale(n, tau, _PRECISION + 2 * ceil(_exact_ends(scale)[1]).bit_length())
    low, high = _exact_ends(scale)
    lower = ceil(low * LOWER) | 1 if matched else n
    return lower, ceil(max(start, high * UPPER)) | 1


def _scale(n: int, tau: Fraction, precision: int) -> Interval:
    g = excess(n, tau, precision)[0]
    return Interval.of(1, precision) / g / g


def _exact_ends(x: Interval) -> tuple[Fraction, Fraction]:
    low, high = ends(x)
    return exactly(low), exactly(high)


def _five_digits(x: Interval, upward: bool) -> Decimal:
    arithmetic, log_10 = Arithmetic(x.precision), log(Fraction(10), x.precision)
    size = arithmetic.interval(arithmetic.log(x))
    exponent = floor(_exact_ends(size / log_10)[0]) - 4  # Any exponent would give a true bound.
    low, high = _exact_ends(exp(size - exponent * log_10))
    return Decimal(f"{ceil(high) if upward else floor(low)}e{exponent}")
