"""The concave envelope of L(.,n), between two piecewise polynomials (Fact C4)."""

from fractions import Fraction
from math import isqrt

from verify.checker.arithmetic.beta import excess
from verify.checker.budget import remembered
from verify.checker.conditions import require
from verify.checker.language.functions import error
from verify.checker.language.terms import Term, make, number, size
from verify.checker.thresholds.bounds import sigma_bound
from verify.formats.claim import Peak

HALF = Fraction(1, 2)


def sandwich(x: Term, n: int, peak: Peak) -> tuple[Term, Term]:
    """A lower and an upper bound of the envelope at x. Both are L itself well past the peak."""
    _verify(n, peak)
    y = make("min", x, 1 - x)
    lower = make("max", error(x, number(n)), make("min", y, peak.before) * peak.least)
    upper = make("min", y * peak.most, error(make("max", y, peak.after), number(n)))
    return lower, upper


@remembered
def _verify(n: int, peak: Peak) -> Peak:
    require(0 < peak.before <= peak.after < HALF, "the peak's bracket must lie in (0,1/2)")
    precision = 2 * (max(map(size, peak)) + n.bit_length()) + 64
    g, slope = excess(n, peak.before, precision)
    require(slope >= 0, "the bracket is not shown to start before the peak")
    require(excess(n, peak.after, precision)[1] <= 0, "the bracket is not shown to pass the peak")
    require(1 + g >= peak.least, "the lower slope is not shown to be below the chord's")
    require(
        1 + sigma_bound(g, slope, peak.before) <= peak.most, "the upper slope is not shown to hold"
    )
    return peak


@remembered
def guess_peak(n: int, bits: int) -> Peak:
    """About `bits` bits of the peak, by bisection and then secants. `sandwich` verifies it."""
    bits += n.bit_length()
    precision, unit = 2 * (bits + n.bit_length()) + 64, 1 << bits

    def slope(x: int) -> int:
        return excess(n, Fraction(x, unit), precision)[1].fixed(precision)[0]

    if bits > 512:  # Each secant about doubles the bits, so only the last needs all of them.
        coarse = guess_peak(n, bits // 2 + 32 - n.bit_length() // 2)
        before, x = int(coarse.before * unit), int(coarse.after * unit)
    else:  # The peak lies where L is concave.
        before, x = unit // 2 - unit // (2 * isqrt((n + 1) // 2)), unit // 2
        for _ in range(16):
            middle = (before + x) // 2
            before, x = (middle, x) if slope(middle) > 0 else (before, middle)
    for _ in range(bits.bit_length() * 2 + 16):
        if abs(x - before) <= 1:
            break
        before, x = x, x - slope(x) * (x - before) // (slope(x) - slope(before))
    low, high = Fraction(x - 4, unit), Fraction(x + 4, unit)
    g, rate = excess(n, low, precision)
    least, most = g.fixed(bits)[0] - 1, sigma_bound(g, rate, low).fixed(bits)[1] + 1
    return Peak(low, high, 1 + Fraction(least, unit), 1 + Fraction(most, unit))
