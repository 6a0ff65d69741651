"""The peak of L(p,n)/p, and the bounds of the concave envelope that it gives (Fact C4)."""

from fractions import Fraction
from functools import lru_cache
from math import ceil, floor

from verify.checker.language.functions import error
from verify.checker.language.terms import Term, make, number
from verify.formats.claim import Peak
from verify.search.claims.outcomes import Work
from verify.search.precision import working_precision
from verify.search.thresholds import functions


def peak(n: int, bits: int, work: Work) -> Peak:
    """To about so many bits, each number a little on the safe side."""
    work.spend(100)
    try:
        return _peak(n, bits + n.bit_length())
    except (functions.OutOfWork, ValueError) as error:
        raise ArithmeticError("the peak was not found") from error


@lru_cache(maxsize=64)
def _peak(n: int, bits: int) -> Peak:
    unit = 1 << bits
    with working_precision(4 * bits + 128):
        g = functions.Excess(n, functions.Work())
        near = g.peak(bits + 8)[0] * unit
        before, after = Fraction(floor(near) - 1, unit), Fraction(ceil(near) + 1, unit)
        least, slope, _ = g.at(before)
        most = least * (slope * functions.real(1 / (2 * before) - 1)).exp()
        low, high = functions.fixed(least, bits) - 1, functions.fixed(most, bits) + 2
    return Peak(before, after, 1 + Fraction(low, unit), 1 + Fraction(high, unit))


def bounds(x: Term, n: int, top: Peak) -> tuple[Term, Term]:
    """Below and above the envelope at x, written as the rule `envelope` writes them."""
    y, count = make("min", x, 1 - x), number(n)
    return (
        make("max", error(x, count), make("min", y, top.before) * top.least),
        make("min", y * top.most, error(make("max", y, top.after), count)),
    )
