"""Decides a piecewise rational goal in one variable, by finding where a sign can change."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from flint import fmpq_poly, fmpz_poly

from verify.checker.language.calculus import tidy
from verify.checker.language.goals import Binder, Goal
from verify.checker.language.proofs import Proof
from verify.checker.language.terms import Term, number, subterms
from verify.exact.rationals import inside, to_fmpq
from verify.exact.roots import (
    Poly,
    Root,
    irreducible_factors,
    isolate,
    narrowed,
    root_bound,
    separated,
)
from verify.exact.work import Budget
from verify.search.claims.branches import Branches
from verify.search.claims.halving import UNIT_BITS, clears
from verify.search.claims.outcomes import Work, portion

MAX_WORK, MAX_DEGREE = 15_000_000, 2000
READABLE = Fraction(1, 10**6)  # the width of the bracket of an irrational witness


def degree(goal: Goal) -> int | None:
    """A bound on the degree, if the rule `poly` can read the goal."""
    binders, conditions = goal.cell
    if len(binders) != 1 or conditions or binders[0].stride:
        return None
    if any(end and end.value is None for end in (binders[0].low, binders[0].high)):
        return None
    known: dict[Term, tuple[int, int]] = {}
    for term in subterms(margin := tidy(goal.margin)):
        if (found := _degrees(term, [known[arg] for arg in term.args if arg in known])) is None:
            return None
        known[term] = found
    return most if (most := max(known[margin])) <= MAX_DEGREE else None


def _degrees(term: Term, args: list[tuple[int, int]]) -> tuple[int, int] | None:
    """Those of the numerator and the denominator."""
    match term.op, args, [arg.value for arg in term.args]:
        case "number" | "variable", _, _:
            return len(term.free), 0
        case "add" | "sub" | "max" | "min", [(a, b), (c, d)], _:
            return max(a + d, c + b), b + d
        case "abs", [f], _:
            return f
        case "mul" | "div", [(a, b), (c, d)], _:
            return (a + c, b + d) if term.op == "mul" else (a + d, b + c)
        case "pow", [(a, b), _], [_, Fraction(denominator=1) as n] if abs(n) <= MAX_DEGREE:
            return (a * int(n), b * int(n)) if n >= 0 else (-b * int(n), -a * int(n))
        case "tail", [_, _, f], [Fraction(), Fraction() as N, _] if N <= MAX_DEGREE:
            return max(f) * int(N), f[1] * int(N)
    return None


def decide(goal: Goal, work: Work) -> Proof | None:
    found = examined(goal, work)
    return found if isinstance(found, Proof) else None


def examined(goal: Goal, work: Work) -> Proof | Fraction | Root | None:
    """A proof, or a point at which the goal fails. The margin is taken to be defined."""
    if degree(goal) is None:
        return None
    found, budget = None, Budget(1000 * min(MAX_WORK, work.left + 1))
    with suppress(ArithmeticError):
        found = _Line(goal, budget, work).examine()
    work.spend(min(budget.spent, budget.limit) // 1000)
    return found


def factor_hint(
    factor: Poly, grid: Iterable[Fraction], roots: Iterable[Root]
) -> tuple[tuple[Term, ...], ...]:
    ends = [end for root in roots for end in (root.low, root.high)]
    return tuple(tuple(map(number, row)) for row in (factor, grid, ends))


class _Line:
    """The factors met so far, and their roots in the range."""

    def __init__(self, goal: Goal, budget: Budget, work: Work) -> None:
        self.goal, self.budget, self.work = goal, budget, work
        self.branches = Branches(goal.margin, budget)
        self.binder: Binder = goal.cell.binders[0]
        ends = self.binder.low, self.binder.high
        self.low, self.high = (None if end is None else end.value for end in ends)
        self.grids: dict[Poly, list[Fraction]] = {}
        self.roots: list[Root] = []

    def examine(self) -> Proof | Fraction | Root:
        b = self.binder
        for end, is_open in ((self.low, b.low_open), (self.high, b.high_open)):
            if end is not None and not is_open and self._fails(end):
                return end
        if self.low is not None and self.high is not None and self.low >= self.high:
            return Proof("poly")
        seen: list[fmpz_poly] = []
        # New roots make new cells, in which a max may take another side, with new polynomials.
        while True:
            before = len(seen)
            low, high = self._ends()
            ends = [low, *(end for root in self.roots for end in root[:2]), high]
            samples = [*ends[1:-1:2], ends[-2]] if self.roots else [(low + high) / 2]
            for x, u, v in zip(samples, ends[::2], ends[1::2], strict=True):
                ratio, switches = self.branches.at(x)
                if self.branches.sign(ratio, x) < int(self.goal.strict):
                    return next(filter(self._fails, (inside(u, v), x)))
                seen.extend(f for f in (*switches, ratio.top) if f not in seen)
            if len(seen) == before:
                return self._proof() if (tie := self._meeting()) is None else tie
            for f in seen[before:]:
                for factor in irreducible_factors(f, self.budget):
                    self._add(factor)
            self.roots = separated(self.roots, self.budget)

    def _fails(self, x: Fraction) -> bool:
        return self.branches.sign(self.branches.at(x)[0], x) < int(self.goal.strict)

    def _ends(self) -> tuple[Fraction, Fraction]:
        """As the checker has them."""
        given = [abs(end) for end in (self.low, self.high) if end is not None]
        far = 2 + max([*given, Fraction(max((abs(c) for f in self.grids for c in f), default=0))])
        return -far if self.low is None else self.low, far if self.high is None else self.high

    def _add(self, factor: Poly) -> None:
        if factor in self.grids:
            return
        grid = self.grids[factor] = []
        # The checker stands for an infinite end by a point past this, which is past all roots.
        far = min(root_bound(fmpz_poly(list(factor))), Fraction(1 + max(map(abs, factor))))
        a = -far if self.low is None else self.low
        b = far if self.high is None else self.high
        if a < b and not (None not in (self.low, self.high) and self._keeps_sign(factor, a, b)):
            inner, roots = isolate(factor, a, b, self.budget)
            grid += [*[a] * (self.low is None), *inner, *[b] * (self.high is None)]
            self.roots += roots

    def _keeps_sign(self, factor: Poly, a: Fraction, b: Fraction) -> bool:
        """Roots just off the line cost little here, and much under Descartes' rule."""
        f = fmpz_poly(list(factor))
        self.budget.count(f, max(x.bit_length() for x in (*a.as_integer_ratio(), b.denominator)))
        row = [int(c) for c in fmpq_poly(f)(fmpq_poly([to_fmpq(a), to_fmpq(b - a)])).numer()]
        side, bits = 1 if row[0] > 0 else -1, min(row[0].bit_length(), sum(row).bit_length())
        with portion(self.work, MAX_WORK // 8) as part:
            return clears([(side * c << UNIT_BITS) >> bits for c in row], part)
        return False

    def _meeting(self) -> Fraction | Root | None:
        """A root at which a strict goal fails."""
        for root in self.roots if self.goal.strict else ():
            if self.branches.at(root.low)[0].top % fmpz_poly(list(root.factor)) == 0:
                if len(root.factor) == 2:
                    return Fraction(-root.factor[0], root.factor[1])
                return self._alone(root)
        return None

    def _alone(self, root: Root) -> Root:
        """In a bracket that is narrow enough to read, and in which Descartes' rule sees no more."""

        def is_clear(f: Poly) -> bool:
            grid, roots = isolate(f, root.low, root.high, self.budget)
            return not grid and len(roots) == (f == root.factor)

        root = narrowed(root, self.budget)
        while not (root.high - root.low <= READABLE and all(map(is_clear, self.grids))):
            root = narrowed(root, self.budget)
        return root

    def _proof(self) -> Proof:
        rows = (
            factor_hint(f, grid, (root for root in self.roots if root.factor == f))
            for f, grid in self.grids.items()
        )
        return Proof("poly", tuple(rows))
