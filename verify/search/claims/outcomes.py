"""How a search for a proof ends when it finds none, and the points that it tries."""

from fractions import Fraction
from math import floor

from verify.formats.algebraic import AlgebraicNumber
from verify.formats.claim import Factor


class Refuted(Exception):
    """A witness for the checker to confirm. An irrational one comes with the goal's factors."""

    def __init__(
        self, witness: Fraction | AlgebraicNumber, factors: tuple[Factor, ...] = ()
    ) -> None:
        self.witness, self.factors = witness, factors


class Stuck(Exception):
    def __init__(self, u: Fraction, v: Fraction, cause: str) -> None:
        self.box, self.cause = (u, v), cause


def simplest(low: Fraction, high: Fraction) -> Fraction:
    """The rational of least denominator in [low, high], from their continued fractions."""
    if low <= 0 <= high:
        return Fraction(0)
    if high < 0:
        return -simplest(-high, -low)
    a, b, c, d = 1, 0, 0, 1
    while (whole := -floor(-low)) > high:
        whole -= 1
        a, b, c, d = a * whole + b, a, c * whole + d, c
        low, high = 1 / (high - whole), 1 / (low - whole)
    return Fraction(a * whole + b, c * whole + d)


def inside(u: Fraction, v: Fraction) -> Fraction:
    """A simple point in the middle half of [u,v]. Touching zeros tend to be simple."""
    return simplest(u + (v - u) / 4, v - (v - u) / 4)
