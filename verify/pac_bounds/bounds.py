"""Sample sizes that serve every law and every list of q classifiers.

docs/proofs/pac.md has the proofs.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, gcd
from typing import NamedTuple, TypeAlias

from verify.checker.arithmetic.elementary import log
from verify.checker.arithmetic.interval import Interval
from verify.formats.errors import Undecided

# The sum of c log x over the pairs (c, x).
Logs: TypeAlias = Sequence[tuple[Fraction | int, Fraction | int]]

PRECISIONS = tuple(2**j for j in range(7, 14))
WRITTEN_OUT = 2**13  # bits


class Power(NamedTuple):
    """q = base^exponent. The exponent is 1 unless q has more than WRITTEN_OUT bits."""

    base: int
    exponent: int


def textbook(
    q: Power, epsilon: Fraction, delta: Fraction, eta: Fraction, realizable: bool
) -> int | None:
    """The text's size. It has none for a realizable law with a tolerance."""
    if realizable and eta > 0:
        return None
    factor, x = (1 / epsilon, 1 / delta) if realizable else (2 / (epsilon - eta) ** 2, 2 / delta)
    for bits in PRECISIONS:
        low, high = _ceilings(_enclose([(q.exponent, q.base), (1, x)], bits) * factor)
        if low == high:
            return high
    raise Undecided(f"the textbook size is too close to an integer for {PRECISIONS[-1]} bits")


def sharp(q: Power, epsilon: Fraction, delta: Fraction, eta: Fraction, realizable: bool) -> int:
    """The least m >= 1 with (q-1) exp(-m KL(a,b)) <= δ (Theorem 2)."""
    if q.base == 1:
        return 1
    a, b = (eta, epsilon) if realizable else ((1 + eta) / 2, (1 + epsilon) / 2)
    divergence = [(c, x) for c, x in ((a, a / b), (1 - a, (1 - a) / (1 - b))) if c]
    # q stands in for q-1 where that is too long to write, and `shortfall` covers the difference.
    needed: Logs = [(q.exponent, q.base - (q.exponent == 1)), (-1, delta)]
    for bits in PRECISIONS:
        shortfall = Interval.dyadic((0, 0), (q.exponent > 1, 1 - min(bits, WRITTEN_OUT)), bits)
        if (rate := _enclose(divergence, bits)) > 0:
            low, high = _ceilings((_enclose(needed, bits) - shortfall) / rate)
            if low == high:
                return high
            # No enclosure settles equality, and one with q leaves a margin of only 1/q.
            rest: Logs = [(-1, delta), *((c * -low, x) for c, x in divergence)]
            if _vanishes([needed[0], *rest]) or _vanishes([(q.exponent, q.base), *rest]):
                return low
    raise Undecided(f"the sharper size is too close to an integer for {PRECISIONS[-1]} bits")


def _enclose(logs: Logs, bits: int) -> Interval:
    return sum((log(Fraction(x), bits) * c for c, x in logs), Interval.of(0, bits))


def _ceilings(x: Interval) -> Iterator[int]:
    return (ceil(Fraction(end, 1 << x.precision)) for end in x.fixed(x.precision))


def _vanishes(logs: Logs) -> bool:
    """Whether the sum is exactly 0. Logarithms of coprime integers are independent over Q."""
    pending = [(c, x.numerator) for c, x in logs] + [(-c, x.denominator) for c, x in logs]
    coprime: dict[int, Fraction | int] = {}
    while pending:
        c, n = pending.pop()
        if c == 0 or n == 1:
            continue
        other = next((other for other in coprime if gcd(n, other) > 1), None)
        if other is None:
            coprime[n] = c
        else:
            common, d = gcd(n, other), coprime.pop(other)
            pending += [(c, n // common), (d, other // common), (c + d, common)]
    return not coprime
