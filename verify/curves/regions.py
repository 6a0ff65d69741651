"""The exact sets of the parameter on which polynomials have given signs."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import chain, groupby, pairwise
from typing import TypeAlias

from flint import fmpq_poly, fmpz_poly

from verify.exact.rationals import inside, to_fmpq
from verify.exact.roots import (
    Poly,
    Root,
    irreducible_factors,
    narrowed,
    real_roots,
    root_bound,
    sign_at,
)
from verify.exact.work import Budget
from verify.formats.algebraic import AlgebraicNumber
from verify.formats.notation import rounded, short_repr
from verify.formats.numbers import RationalLike, rational

End: TypeAlias = Fraction | AlgebraicNumber

# Both ends of an irrational number's bracket round to the same decimal of this many digits.
DIGITS = 12


def bracket(end: End) -> tuple[Fraction, Fraction]:
    """Rationals around an end, which are equal if it is rational.

    >>> bracket(AlgebraicNumber((-2, 0, 1), Fraction(1), Fraction(3, 2)))
    (Fraction(1, 1), Fraction(3, 2))
    """
    return (end, end) if isinstance(end, Fraction) else (end.low, end.high)


def decimal(end: End) -> str:
    """An end to the nearest, for reading only. An irrational one keeps its trailing zeros.

    >>> decimal(Fraction(1, 8)), decimal(Fraction(2, 3))
    ('0.125', '0.666666666667')
    """
    near = rounded(bracket(end)[0], DIGITS)
    if isinstance(end, AlgebraicNumber):
        sign, digits, _ = near.as_tuple()
        near = Decimal((sign, (digits + (0,) * DIGITS)[:DIGITS], near.adjusted() + 1 - DIGITS))
    return f"{near:g}"


@dataclass(frozen=True)
class ParameterInterval:
    """An interval with exact ends. `p in interval` is decided exactly.

    >>> root = AlgebraicNumber((-2, 0, 1), Fraction(1), Fraction(3, 2))
    >>> interval = ParameterInterval(Fraction(0), root, True, False)
    >>> [p in interval for p in (0, "1.414", "1.415")]
    [True, True, False]
    """

    left: End
    right: End
    left_closed: bool
    right_closed: bool

    __repr__ = short_repr

    def __contains__(self, p: RationalLike) -> bool:
        value = rational(p, "the parameter")
        left, right = _side(value, self.left), _side(value, self.right)
        after = left > 0 or (left == 0 and self.left_closed)
        return after and (right < 0 or (right == 0 and self.right_closed))

    def __str__(self) -> str:
        if self.left == self.right:
            return f"{{{_shown(self.left)}}}"
        opening, closing = "(["[self.left_closed], ")]"[self.right_closed]
        return f"{opening}{_shown(self.left)}, {_shown(self.right)}{closing}"


def _side(p: Fraction, end: End) -> int:
    """The sign of p - end."""
    low, high = bracket(end)
    if isinstance(end, Fraction) or not low < p < high:
        return int(p >= high) - int(p <= low)
    f = fmpz_poly(list(end.coefficients))
    return 1 if f(to_fmpq(p)) * f(to_fmpq(high)) > 0 else -1


def _shown(end: End) -> str:
    if isinstance(end, Fraction) and max(abs(end.numerator), end.denominator) < 10**30:
        return str(end)
    return f"~{decimal(end)}"


class Domain:
    """The p at which none of some polynomials is negative. They vary, and sum to 1.

    All its work comes out of one budget, and raises OverflowError past that.

    >>> p = fmpq_poly([0, 1])
    >>> domain = Domain([p, 1 - p])
    >>> print(*domain.intervals, *domain.where_positive(2 * p**2 - 1))
    [0, 1] (~0.707106781187, 1]
    """

    def __init__(self, chances: Sequence[fmpq_poly]) -> None:
        self.budget = Budget()
        distinct = {tuple(g.numer().coeffs()): g.numer() for g in chances}.values()
        self.chances = [(g, irreducible_factors(g, self.budget)) for g in distinct]
        # Beyond all the roots some chance is negative, as the sum is bounded.
        bound = max(map(root_bound, distinct))
        self.span = (-bound, bound)
        self.intervals = self.where_positive(fmpq_poly([1]))
        if self.intervals:
            self.span = bracket(self.intervals[0].left)[0], bracket(self.intervals[-1].right)[1]

    def where_positive(self, polynomial: fmpq_poly) -> tuple[ParameterInterval, ...]:
        """The part of the domain on which this polynomial is positive, from left to right."""
        f, budget = polynomial.numer(), self.budget
        if f == 0:
            return ()
        factors = irreducible_factors(f, budget)
        every = dict.fromkeys(chain(factors, *(parts for _, parts in self.chances)))
        roots = real_roots(every, *self.span, budget)

        def holds(p: Fraction, vanishing: Poly | None = None) -> bool:
            # A polynomial that is not 0 at a root has one sign on all of that root's bracket.
            return (
                vanishing not in factors
                and sign_at(f, p, budget) > 0
                and all(
                    vanishing in parts or sign_at(g, p, budget) >= 0 for g, parts in self.chances
                )
            )

        # Place 2i is root i, and place 2i + 1 is the gap after it.
        places = [holds(root.low, root.factor) for root in roots[:1]]
        for root, following in pairwise(roots):
            gap = inside(root.high, following.low)
            places += [holds(gap), holds(following.low, following.factor)]
        intervals = []
        for held, run in groupby(range(len(places)), places.__getitem__):
            if held:
                stretch = list(run)
                i, j = stretch[0], stretch[-1]
                left, right = _end(roots[i // 2], budget), _end(roots[(j + 1) // 2], budget)
                intervals.append(ParameterInterval(left, right, i % 2 == 0, j % 2 == 0))
        return tuple(intervals)


def _end(root: Root, budget: Budget) -> End:
    if root.low == root.high:
        return root.low
    # An irrational root is on no boundary of rounding, so this ends.
    while rounded(root.low, DIGITS) != rounded(root.high, DIGITS):
        root = narrowed(root, budget, simple=False)
    return AlgebraicNumber(root.factor, root.low, root.high)
