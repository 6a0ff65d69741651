"""The vote on whether a model beats a guess, and its value V (docs/proofs/wrapper.md)."""

from bisect import bisect_left
from fractions import Fraction
from functools import cached_property
from math import sqrt
from statistics import NormalDist

from verify.checker.arithmetic.enclosures import ONE, ZERO, Arithmetic, Number, ends, exactly
from verify.checker.arithmetic.tails import density, tail
from verify.formats.errors import Undecided

BITS = 64
_divide = Arithmetic(BITS).divide


def at_least(m: int, N: int, p: Fraction) -> Number:
    """P[Bin(N,p) >= m], for every integer m."""
    return ONE if m <= 0 else ZERO if m > N else tail(m, N, p, BITS)


class Vote:
    """On v rows of k classes, a model passes with more than c right, and with chance λ at c."""

    def __init__(self, v: int, k: int) -> None:
        self.v, self.k, self.chance = v, k, Fraction(1, k)
        c = round((v - NormalDist().inv_cdf(1 / k) * sqrt(v * (k - 1))) / k)
        while at_least(c + 1, v, self.chance) > self.chance:
            c += 1
        while at_least(c, v, self.chance) <= self.chance:
            c -= 1
        above, reached = at_least(c + 1, v, self.chance), at_least(c, v, self.chance)
        if not above <= self.chance < reached:
            raise Undecided(f"the pass mark of a vote on {v} rows of {k} classes is too close")
        self.c, self.lam = c, _divide(self.chance - above, reached - above)

    def passes(self, above: float, reached: float) -> float:
        """The mean of φ, in floats, given the chances of more than c right and of at least c."""
        low = ends(self.lam)[0]
        return float(above + (0 if low is None else float(exactly(low))) * (reached - above))

    def trust(self, p: Fraction) -> Number:
        """f(p)."""
        beta = self.lam * at_least(self.c, self.v, p)
        beta += (1 - self.lam) * at_least(self.c + 1, self.v, p)
        return (self.k * beta - 1) / (self.k - 1)

    def value(self, p: Fraction) -> Number:
        """V(p): how much more accurate than a guess the vote makes a model of accuracy p."""
        return (p - self.chance) * self.trust(p)

    @cached_property
    def slope(self) -> Number:
        """A bound on V' over [1/k, 1], by Lemma 4."""
        grid = 256 * self.v * self.k
        points = range(grid // self.k, grid)

        def falling(i: int) -> bool:
            return (Fraction(i, grid) - self.chance) * self._sigma(Fraction(i, grid)) < -2

        i = points.start + bisect_left(points, True, key=falling)
        return self.slope_from(Fraction(i - 2, grid), Fraction(i, grid))

    def slope_from(self, a: Fraction, b: Fraction) -> Number:
        """Lemma 4's bound, if a and b are seen to lie on either side of the peak of V'."""
        c, v, k = self.c, self.v, self.k
        if not (
            self.chance <= a <= b < 1
            and self._sigma(a) <= 0
            and (a - self.chance) * self._sigma(a) >= -2
            and (b - self.chance) * self._sigma(b) <= -2
        ):
            raise Undecided(f"[{a}, {b}] was not seen to hold the peak of V'")
        rate = (1 - self.lam) * density(c + 1, v, a, BITS)
        if c > 0:
            rate += self.lam * density(c, v, a, BITS)
        return self.trust(b) + (b - self.chance) * rate * Fraction(k, k - 1)

    def _sigma(self, p: Fraction) -> Number:
        """The derivative of log β'."""
        c, v = self.c, self.v
        at_0, at_1 = self.lam * c, (1 - self.lam) * (v - c)
        return (c - 1) / p - (v - c - 1) / (1 - p) + _divide(at_1 - at_0, at_0 * (1 - p) + at_1 * p)
