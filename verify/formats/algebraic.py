"""An irrational number, written as a polynomial and a bracket."""

from dataclasses import dataclass
from fractions import Fraction

from verify.formats.notation import polynomial_text, short_repr, written


@dataclass(frozen=True)
class AlgebraicNumber:
    """The one root in (low, high) of an irreducible polynomial, given lowest coefficient first.

    >>> print(AlgebraicNumber((-2, 0, 1), Fraction(1), Fraction(3, 2)))
    the root of p^2 - 2 in (1, 3/2)
    """

    coefficients: tuple[int, ...]
    low: Fraction
    high: Fraction

    __repr__ = short_repr

    def __str__(self) -> str:
        polynomial = polynomial_text(self.coefficients, highest_first=True)
        return f"the root of {polynomial} in ({written(self.low)}, {written(self.high)})"
