"""The exact method, for piecewise rational goals: signs change only at listed roots (Fact C2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import comb, gcd
from typing import NamedTuple

from verify.checker.arithmetic.polynomials import (
    Poly,
    most_roots,
    plus,
    power,
    quotient,
    sign_at,
    times,
)
from verify.checker.budget import spend
from verify.checker.conditions import require
from verify.checker.language.terms import Goal, Term, subterms
from verify.formats.claim import Factor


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
    """The rational functions that a term follows, by the side that each max takes."""

    def __init__(self, term: Term) -> None:
        require(term.expandable, "the goal is not piecewise rational within the limit of degree")
        self.terms = list(subterms(term))
        self.known: dict[tuple[object, ...], Ratio] = {}

    def at(self, x: Fraction) -> tuple[Ratio, list[Poly]]:
        """The function at x, and the polynomials whose signs chose it."""
        ratios: dict[Term, Ratio] = {}
        switches = []
        spend(8 * len(self.terms))
        for term in self.terms:
            args = [ratios[arg] for arg in term.args]
            if (key := (term, *args)) not in self.known:
                self.known[key] = _expand(term, args)
            ratios[term] = found = self.known[key]
            if term.op == "max":
                switches.append(found.top)
                ratios[term] = args[0] if found.sign_at(x) >= 0 else args[1]
        return ratios[self.terms[-1]], switches


def _expand(term: Term, args: list[Ratio]) -> Ratio:
    """The term from its arguments. For max, their difference."""
    match term.op, args:
        case "number", []:
            value = term.data[0]
            return Ratio((value.numerator,) if value else (), (value.denominator,))
        case "p", []:
            return Ratio((0, 1), (1,))
        case "add" | "max", [f, g]:
            other = g.top if term.op == "add" else times(g.top, (-1,))
            top = plus(times(f.top, g.bottom), times(other, f.bottom))
            return _reduced(top, times(f.bottom, g.bottom))
        case "mul", [f, g]:
            return _reduced(times(f.top, g.top), times(f.bottom, g.bottom))
        case "div", [f, g]:
            return _reduced(times(f.top, g.bottom), times(f.bottom, g.top))
        case "pow", [f]:
            return Ratio(power(f.top, int(term.data[0])), power(f.bottom, int(term.data[0])))
        case "tail", [f]:
            return _tail(int(term.data[0]), int(term.data[1]), f)
    raise ArithmeticError(f"{term.op} has no exact expansion")


def _tail(m: int, N: int, x: Ratio) -> Ratio:
    """The sum of (-1)^(j-m) C(j-1,m-1) C(N,j) x^j over j = m..N, by Horner's rule."""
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


def replay_exact(goal: Goal, factors: Sequence[Factor], a: Fraction, b: Fraction) -> None:
    branches, least = Branches(goal.margin), 1 if goal.strict else 0
    for end in (a, b):
        require(branches.at(end)[0].sign_at(end) >= least, "it fails at an end of the range")
    if a == b:
        return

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


def all_roots(factors: Sequence[Factor], a: Fraction, b: Fraction) -> list[Root]:
    """Every root in (a,b) of every factor, in order, each alone in its bracket."""
    roots = []
    for i, (f, grid, brackets) in enumerate(factors, 1):
        require(len(f) >= 2 and f[-1] != 0, f"factor {i} needs a degree of 1 or more")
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
