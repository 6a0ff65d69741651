"""The exact sets of the parameter on which polynomials have given signs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from itertools import groupby, pairwise
from typing import TypeAlias

from flint import fmpq, fmpq_poly, fmpz, fmpz_poly

from verify.checker.arithmetic.polynomials import sign_changes
from verify.exact.rationals import to_fmpq, to_fraction
from verify.formats.algebraic import AlgebraicNumber
from verify.formats.numbers import RationalLike, rational

End: TypeAlias = Fraction | AlgebraicNumber

DIGITS = 12


def rounded(value: Fraction) -> Decimal:
    """To the nearest, for reading only."""
    return Context(DIGITS, Emin=MIN_EMIN, Emax=MAX_EMAX).divide(value.numerator, value.denominator)


def bracket(end: End) -> tuple[Fraction, Fraction]:
    return (end, end) if isinstance(end, Fraction) else (end.low, end.high)


@dataclass(frozen=True)
class ParameterInterval:
    """An interval with exact ends. `p in interval` is decided exactly."""

    left: End
    right: End
    left_closed: bool
    right_closed: bool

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
    return f"~{rounded(bracket(end)[0]):g}"


@dataclass
class _Root:
    """A root of an irreducible polynomial, in a bracket that holds none of its others."""

    factor: fmpz_poly
    lower: fmpq
    upper: fmpq

    def halve(self) -> None:
        middle = (self.lower + self.upper) / 2
        if (self.factor(middle) > 0) == (self.factor(self.lower) > 0):
            self.lower = middle
        else:
            self.upper = middle

    def frozen(self) -> End:
        if self.lower == self.upper:
            return to_fraction(self.lower)
        # An irrational root is on no boundary of rounding, so this ends.
        while rounded(lower := to_fraction(self.lower)) != rounded(to_fraction(self.upper)):
            for _ in range(8):
                self.halve()
        return AlgebraicNumber(
            tuple(map(int, self.factor.coeffs())), lower, to_fraction(self.upper)
        )


class Domain:
    """The p at which none of some polynomials is negative. They vary, and sum to 1."""

    def __init__(self, chances: Sequence[fmpq_poly]) -> None:
        self.chances = list({str(g): g.numer() for g in chances}.values())
        # Beyond all the roots some chance is negative, as the sum is bounded.
        bound = fmpq(2 ** max(map(_root_bits, self.chances)))
        self.factors = _factors(self.chances)
        self.span = (-bound, bound)
        self.intervals = self.where_positive(fmpq_poly([1]))
        if self.intervals:
            first, last = self.intervals[0].left, self.intervals[-1].right
            self.span = to_fmpq(bracket(first)[0]), to_fmpq(bracket(last)[1])

    def where_positive(self, polynomial: fmpq_poly) -> tuple[ParameterInterval, ...]:
        """The part of the domain on which this polynomial is positive, from left to right."""
        f = polynomial.numer()
        if f == 0:
            return ()
        factors = (self.factors | _factors([f])).values()
        roots = _separated([root for g in factors for root in _roots(g, *self.span)])

        def holds(p: fmpq, root: _Root | None = None) -> bool:
            # A polynomial that is not 0 at a root has one sign on all of that root's bracket.
            def vanishes(g: fmpz_poly) -> bool:
                return root is not None and fmpq_poly(g) % fmpq_poly(root.factor) == 0

            inside = all(g(p) >= 0 or vanishes(g) for g in self.chances)
            return bool(inside and f(p) > 0 and not vanishes(f))

        # Place 2i is root i, and place 2i + 1 is the gap after it.
        places = [holds(root.lower, root) for root in roots[:1]]
        for root, following in pairwise(roots):
            places += [holds((root.upper + following.lower) / 2), holds(following.lower, following)]
        intervals = []
        for held, run in groupby(range(len(places)), places.__getitem__):
            if held:
                stretch = list(run)
                i, j = stretch[0], stretch[-1]
                left, right = roots[i // 2].frozen(), roots[(j + 1) // 2].frozen()
                intervals.append(ParameterInterval(left, right, i % 2 == 0, j % 2 == 0))
        return tuple(intervals)


def _root_bits(g: fmpz_poly) -> int:
    """A b with every root inside (-2^b, 2^b): past that, the leading term outweighs the rest."""
    bits = [c.bit_length() for c in reversed(g.coeffs())]
    return 1 + max([0, *((size - bits[0]) // i + 1 for i, size in enumerate(bits) if i)])


def _factors(polynomials: Sequence[fmpz_poly]) -> dict[tuple[fmpz, ...], fmpz_poly]:
    """The distinct irreducible factors, each primitive and with a positive leading coefficient."""
    found = (g for f in polynomials for g, _ in f.factor()[1])
    signed = (g if g.leading_coefficient() > 0 else -g for g in found)
    return {tuple(g.coeffs()): g for g in signed}


def _roots(factor: fmpz_poly, low: fmpq, high: fmpq) -> Iterator[_Root]:
    """Bisection by Descartes' rule. Past degree 1 no root is rational, so none is at an end."""
    if factor.degree() == 1:
        if low <= (root := fmpq(-factor[0], factor[1])) <= high:
            yield _Root(factor, root, root)
        return
    shift, degree = fmpz_poly([1, 1]), factor.degree()
    # Each polynomial on the stack is the factor with its bracket mapped to (0,1).
    stack = [(fmpq_poly(factor)(fmpq_poly([low, high - low])).numer(), low, high)] * (low < high)
    while stack:
        g, lower, upper = stack.pop()
        changes = sign_changes(fmpz_poly(g.coeffs()[::-1])(shift).coeffs())
        if changes == 1:
            yield _Root(factor, lower, upper)
        elif changes > 1:
            half = fmpz_poly([c << (degree - i) for i, c in enumerate(g.coeffs())])
            middle = (lower + upper) / 2
            stack += [(half, lower, middle), (half(shift), middle, upper)]


def _separated(roots: list[_Root]) -> list[_Root]:
    """Distinct roots in order, in closed brackets that do not meet."""
    while True:
        roots.sort(key=lambda root: root.lower)
        crowded = [pair for pair in pairwise(roots) if pair[0].upper >= pair[1].lower]
        if not crowded:
            return roots
        for pair in crowded:
            max(pair, key=lambda root: root.upper - root.lower).halve()
