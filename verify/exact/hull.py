"""The concave envelope of L(p,n), enclosed by rationals.

For n = 2k+1 >= 3, L is convex on [0,1/2] while (k+1)(1-2p)^2 > 1 and concave after that (the
check lemma-4). So h = pL' - L, whose derivative is pL'', rises from h(0) = 0 and then falls to
h(1/2) = -1/2. Its one root p* between them maximises L/p. The envelope is the tangent
(1+σ_n)p up to p*, then L, and is symmetric about 1/2.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NoReturn

from flint import fmpq, fmpz_poly

from verify.exact.error import MAX_N, evaluate, expanded, probability
from verify.exact.rationals import to_fraction
from verify.formats.errors import InputError, Undecided
from verify.formats.jupyter import interval_latex
from verify.formats.notation import short_repr
from verify.formats.numbers import MAX_DIGITS, RationalLike, integer, odd

MAX_N_TIMES_DIGITS = 10**6


@dataclass(frozen=True)
class Enclosure:
    """A real number that is proved to lie in [lower, upper]."""

    lower: Fraction
    upper: Fraction

    __repr__ = short_repr

    def __bool__(self) -> NoReturn:
        raise TypeError("an enclosure has no truth value: compare .lower or .upper")

    def _repr_latex_(self) -> str:
        return interval_latex(self.lower, self.upper)


def envelope(p: RationalLike, n: int, *, digits: int = 30) -> Enclosure:
    """Enclose the least concave majorant of L(.,n) at a rational p, to a width of 10^-digits.

    Where the envelope is L itself, both ends are its exact value. Beside the limits of `L`,
    digits is at most 1000, and n times digits at most 10^6.

    >>> envelope("1/4", 3)
    Enclosure(lower=Fraction(21, 64), upper=Fraction(21, 64))
    """
    n, digits = odd(n, "n", MAX_N), integer(digits, "digits")
    limit = min(MAX_DIGITS, MAX_N_TIMES_DIGITS // n)
    if not 1 <= digits <= limit:
        raise InputError(f"digits must be from 1 to {limit} for n = {n}")
    x = probability(p, n)
    x = min(x, 1 - x)
    error = expanded(n)
    value = evaluate(error, x)
    # This covers p = 0, and n = 1, where L is concave throughout.
    if x * evaluate(error.derivative(), x) <= value:
        exact = to_fraction(value)
        return Enclosure(exact, exact)
    lower, upper = _tangent_slope(n, digits)
    return Enclosure(to_fraction(lower * x), to_fraction(upper * x))


@lru_cache(maxsize=128)
def _tangent_slope(n: int, digits: int) -> tuple[fmpq, fmpq]:
    """Bounds on 1+σ_n = L(p*)/p* = L'(p*), from a point a <= p* at which L is already concave."""
    error, scale = expanded(n), 10 ** (digits + 1)
    a = _just_below_peak(error, scale.bit_length() + 16)
    if 0 < 2 * a < 1 and (n + 1) * (1 - 2 * a) ** 2 <= 2:
        chord, tangent = evaluate(error, a) / a, evaluate(error.derivative(), a)
        lower, upper = fmpq((chord * scale).floor(), scale), fmpq((tangent * scale).ceil(), scale)
        if chord <= tangent and (upper - lower) * 10**digits <= 1:
            return lower, upper
    raise Undecided(f"the envelope for n = {n} could not be enclosed to {digits} digits")


def _just_below_peak(error: fmpz_poly, bits: int) -> fmpq:
    """A guess about 2^-bits below p*, by bisection and then Newton's method. It is not trusted."""
    h = error.derivative().left_shift(1) - error
    x, known = fmpq(0), 24
    for bit in range(2, known + 1):
        if evaluate(h, x + fmpq(1, 2**bit)) > 0:
            x += fmpq(1, 2**bit)
    while known < bits + 4:
        # Each step doubles the bits, less those lost to the curvature, about sqrt(n).
        known = min(2 * known - 12, bits + 4)
        # Rounding before the division saves a gcd of numbers with n times as many bits.
        value, slope = ((evaluate(f, x) * 4**known).floor() for f in (h, h.derivative()))
        x = fmpq(((x - fmpq(value, slope)) * 2**known).floor(), 2**known)
    return x - fmpq(1, 2**bits)
