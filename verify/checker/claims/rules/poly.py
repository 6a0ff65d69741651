"""`poly`: a piecewise rational margin in one variable changes sign only at listed roots."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import comb, gcd
from typing import Any, NamedTuple

from verify.checker.arithmetic.polynomials import (
    Poly,
    keeps_sign,
    most_roots,
    plus,
    power,
    quotient,
    sign_at,
    times,
)
from verify.checker.budget import spend
from verify.checker.claims.context import Context
from verify.checker.claims.rules import MALFORMED, Hints
from verify.checker.conditions import Rejected, require
from verify.checker.language.calculus import tidy
from verify.checker.language.goals import Binder, Cell, Goal
from verify.checker.language.terms import Term, subterms
from verify.formats.claim import Factor

MAX_DEGREE = 2000


@dataclass(frozen=True, eq=False)
class Ratio:
    top: Poly
    bottom: Poly

    def sign_at(self, x: Fraction) -> int:
        below = sign_at(self.bottom, x)
        require(below != 0, "a denominator vanishes")
        return sign_at(self.top, x) * below


class Root(NamedTuple):
    """The one root of `factor` between `low` and `high`."""

    low: Fraction
    high: Fraction
    factor: Poly


class Branches:
    """The rational functions that a term follows, by the side that each corner takes (Fact C16)."""

    def __init__(self, term: Term) -> None:
        self.terms = list(subterms(tidy(term)))
        self.known: dict[tuple[object, ...], tuple[Ratio, ...]] = {}

    def at(self, x: Fraction) -> tuple[Ratio, list[Poly]]:
        """The function at x, and the polynomials whose signs chose it."""
        ratios: dict[Term, Ratio] = {}
        switches = []
        spend(8 * len(self.terms))
        for term in self.terms:
            args = [ratios[arg] for arg in term.args if arg in ratios]
            if (key := (term, *args)) not in self.known:
                self.known[key] = _expand(term, args)
            ratios[term], *sides = self.known[key]
            if sides:
                switches.append(ratios[term].top)
                ratios[term] = sides[0] if ratios[term].sign_at(x) >= 0 else sides[1]
        return ratios[self.terms[-1]], switches


def _expand(term: Term, args: list[Ratio]) -> tuple[Ratio, ...]:
    """The term from its arguments. For a corner, the switch and the two sides."""
    if (c := term.value) is not None:
        return (Ratio((c.numerator,) if c else (), (c.denominator,)),)
    match term.op, args, [arg.value for arg in term.args]:
        case "variable", [], _:
            return (Ratio((0, 1), (1,)),)
        case "add" | "sub" | "max" | "min", [f, g], _:
            other = g.top if term.op == "add" else times(g.top, (-1,))
            top = plus(times(f.top, g.bottom), times(other, f.bottom))
            sides = {"max": (f, g), "min": (g, f)}.get(term.op, ())
            return _reduced(top, times(f.bottom, g.bottom)), *sides
        case "abs", [f], _:
            return f, f, Ratio(times(f.top, (-1,)), f.bottom)
        case "mul", [f, g], _:
            return (_reduced(times(f.top, g.top), times(f.bottom, g.bottom)),)
        case "div", [f, g], _:
            return (_reduced(times(f.top, g.bottom), times(f.bottom, g.top)),)
        case "pow", [f, _], [_, Fraction(denominator=1) as n] if abs(n) <= MAX_DEGREE:
            top, bottom = power(f.top, abs(int(n))), power(f.bottom, abs(int(n)))
            return (Ratio(top, bottom) if n >= 0 else Ratio(bottom, top),)
        case "tail", [_, _, f], [Fraction() as m, Fraction() as N, _] if N <= MAX_DEGREE:
            return (_tail(int(m), int(N), f),)
    raise ArithmeticError("the goal is not piecewise rational within the limit of degree")


def _tail(m: int, N: int, x: Ratio) -> Ratio:
    """The sum of (-1)^(j-m) C(j-1,m-1) C(N,j) x^j over j = m..N, by Horner's rule."""
    if not 1 <= m <= N:
        return Ratio((1,) if m < 1 else (), (1,))
    spend(8 * N, N, N)
    series = [0] * m + [(-1) ** (j - m) * comb(j - 1, m - 1) * comb(N, j) for j in range(m, N + 1)]
    if (x.top, x.bottom) == ((0, 1), (1,)):
        return Ratio(tuple(series), (1,))
    top: Poly = (series.pop(),)
    bottom: Poly = (1,)
    for c in reversed(series):
        bottom = times(bottom, x.bottom)
        top = plus(times(top, x.top), times(bottom, (c,)))
    return _reduced(top, bottom)


def _reduced(top: Poly, bottom: Poly) -> Ratio:
    bits = max(map(int.bit_length, bottom), default=0)
    spend(2 * (len(top) + len(bottom)), bits, bits)
    common = gcd(*bottom, *top) or 1
    return Ratio(tuple(c // common for c in top), tuple(c // common for c in bottom))


def samples(roots: Sequence[Root], a: Fraction, b: Fraction) -> list[Fraction]:
    """A point in each of the open intervals into which the roots cut (a,b)."""
    return [*(root.low for root in roots), roots[-1].high] if roots else [(a + b) / 2]


def poly(goal: Goal, context: Context, hints: Hints) -> list[Goal]:
    """A hint is a factor: its coefficients, its grid, and the brackets of its roots."""
    context.defined(goal.margin)
    binder, factors = _only(goal.cell), [_factor(hint) for hint in hints]
    a, b = _ends(binder, factors)
    branches, least = Branches(goal.margin), 1 if goal.strict else 0
    for x, end, is_open in ((a, binder.low, binder.low_open), (b, binder.high, binder.high_open)):
        if end is not None and not is_open:
            require(branches.at(x)[0].sign_at(x) >= least, "it fails at an end of the range")
    if a >= b:
        return []

    @cache
    def divisors(f: Poly) -> set[Poly]:
        found = set()
        for factor in factors:
            while f and (rest := quotient(f, factor.coefficients)) is not None:
                f = rest
                found.add(factor.coefficients)
        require(len(f) <= 1, "a polynomial is not a product of the listed factors")
        return found

    roots = all_roots(factors, a, b)
    for i, x in enumerate(samples(roots, a, b)):
        ratio, switches = branches.at(x)
        for switch in switches:
            divisors(switch)
        vanishing = divisors(ratio.top)
        require(ratio.sign_at(x) >= least, f"it fails in cell {i + 1}")
        if goal.strict and i < len(roots):
            require(roots[i].factor not in vanishing, f"the two sides meet at root {i + 1}")
    return []


def vanishes_at_root(cell: Cell, g: Term, hint: Hints) -> None:
    """Require a point of the cell at which g is 0 or undefined: a root of the hinted factor."""
    binder, (f, _, brackets) = _only(cell), _factor(hint)
    require(len(brackets) == 1, MALFORMED)
    (u, v), (a, b) = brackets[0], _ends(binder, [Factor(f, (), ())])
    require(a <= u < v <= b and sign_at(f, u) * sign_at(f, v) < 0, "the bracket holds no root")
    require(most_roots(f, u, v) == 1, "the bracket may hold several roots")
    ratio, switches = Branches(g).at(u)
    for switch in filter(None, switches):  # No corner may lie between u and the root.
        while (rest := quotient(switch, f)) is not None:
            switch = rest
        require(sign_at(switch, u) != 0 and most_roots(switch, u, v) == 0, "a corner is too near")
    require(ratio.top == () or quotient(ratio.top, f) is not None, "the term does not vanish there")


def _only(cell: Cell) -> Binder:
    require(
        len(cell.binders) == 1 and cell.conditions == (), "it needs one variable, unconditioned"
    )
    require(cell.binders[0].kind == "real", "the variable must be real")
    return cell.binders[0]


def _ends(binder: Binder, factors: Sequence[Factor]) -> tuple[Fraction, Fraction]:
    """The ends. An infinite one becomes a point past the other, and past Cauchy's root bound."""
    a, b = (None if end is None else _rational(end) for end in (binder.low, binder.high))
    largest = max((abs(c) for factor in factors for c in factor.coefficients), default=0)
    far = 2 + max(Fraction(largest), abs(a or Fraction(0)), abs(b or Fraction(0)))
    return -far if a is None else a, far if b is None else b


def _rational(hint: Any) -> Fraction:
    if isinstance(hint, Term) and hint.value is not None:
        return hint.value
    raise Rejected("a number must be a plain rational")


def _factor(hint: Any) -> Factor:
    match hint:
        case (tuple(coefficients), tuple(grid), tuple(ends)) if len(ends) % 2 == 0:
            f, points = [*map(_rational, coefficients)], [*map(_rational, ends)]
            require(
                2 <= len(f) <= MAX_DEGREE + 1 and f[-1] != 0, "a factor's degree is out of range"
            )
            require(all(c.denominator == 1 for c in f), "a factor's coefficients must be integers")
            brackets = tuple(zip(points[::2], points[1::2], strict=True))
            return Factor(tuple(map(int, f)), tuple(map(_rational, grid)), brackets)
    raise Rejected(MALFORMED)


def all_roots(factors: Sequence[Factor], a: Fraction, b: Fraction) -> list[Root]:
    """Every root in (a,b) of every factor, in order, each alone in its bracket."""
    roots = []
    for i, (f, grid, brackets) in enumerate(factors, 1):
        if grid == brackets == () and keeps_sign(f, a, b):
            continue
        pieces = list(pairwise([a, *grid, b]))
        require(
            all(u < v for u, v in pieces), f"factor {i}: its grid must increase inside the range"
        )
        require(all(sign_at(f, x) != 0 for x in grid), f"factor {i} vanishes on its grid")
        most = sum(most_roots(f, u, v) for u, v in pieces)
        require(most == len(brackets), f"factor {i} may have a root that is not listed")
        for low, high in brackets:
            require(a < low < high < b, f"factor {i}: a bracket must lie inside the range")
            changes = sign_at(f, low) * sign_at(f, high) < 0
            require(changes, f"factor {i} does not change sign in a bracket")
            roots.append(Root(low, high, f))
    roots.sort()
    require(all(r.high <= s.low for r, s in pairwise(roots)), "two brackets overlap")
    return roots
