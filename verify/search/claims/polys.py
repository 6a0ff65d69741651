"""Decides a piecewise rational goal in one variable, by finding where a sign can change."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from flint import fmpz_poly

from verify.checker.arithmetic.polynomials import Poly, keeps_sign, quotient
from verify.checker.claims.rules import Hints, poly
from verify.checker.conditions import Rejected
from verify.checker.language.calculus import tidy
from verify.checker.language.goals import Binder, Goal
from verify.checker.language.proofs import Proof
from verify.checker.language.terms import Term, number, subterms
from verify.exact.rationals import inside
from verify.exact.roots import Root, irreducible_factors, isolate, narrowed, root_bound, separated
from verify.exact.work import Budget
from verify.search.claims.outcomes import Work
from verify.search.claims.trials import trial

MAX_WORK = 15_000_000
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
    return most if (most := max(known[margin])) <= poly.MAX_DEGREE else None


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
        case "pow", [(a, b), _], [_, Fraction(denominator=1) as n] if abs(n) <= poly.MAX_DEGREE:
            return (a * int(n), b * int(n)) if n >= 0 else (-b * int(n), -a * int(n))
        case "tail", [_, _, f], [Fraction(), Fraction() as N, _] if N <= poly.MAX_DEGREE:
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
    with trial(work, MAX_WORK):
        found = _Line(goal, budget).examine()
    work.spend(min(budget.spent, budget.limit) // 1000)
    return found


def factor_hint(factor: Poly, grid: Iterable[Fraction], roots: Iterable[Root]) -> Hints:
    ends = [end for root in roots for end in (root.low, root.high)]
    return tuple(tuple(map(number, row)) for row in (factor, grid, ends))


class _Line:
    """The factors met so far, and their roots in the range."""

    def __init__(self, goal: Goal, budget: Budget) -> None:
        self.goal, self.budget, self.branches = goal, budget, poly.Branches(goal.margin)
        self.binder: Binder = goal.cell.binders[0]
        self.low, self.high = (end and end.value for end in (self.binder.low, self.binder.high))
        self.grids: dict[Poly, list[Fraction]] = {}
        self.roots: list[Root] = []

    def examine(self) -> Proof | Fraction | Root:
        b = self.binder
        for end, is_open in ((self.low, b.low_open), (self.high, b.high_open)):
            if end is not None and not is_open and self._fails(end):
                return end
        if self.low is not None and self.high is not None and self.low >= self.high:
            return Proof("poly")
        seen: set[Poly] = set()
        # New roots make new cells, in which a max may take another side, with new polynomials.
        while True:
            met: list[Poly] = []
            low, high = self._ends()
            ends = [low, *(end for root in self.roots for end in root[:2]), high]
            samples = poly.samples([poly.Root(*root) for root in self.roots], low, high)
            for x, u, v in zip(samples, ends[::2], ends[1::2], strict=True):
                ratio, switches = self.branches.at(x)
                if self._fails(x):
                    return next(filter(self._fails, (inside(u, v), x)))
                met += [f for f in (*switches, ratio.top) if f not in seen]
            if not met:
                return self._meeting() or self._proof()
            seen.update(met)
            for f in dict.fromkeys(met):
                for factor in irreducible_factors(fmpz_poly(list(f)), self.budget):
                    self._add(factor)
            self.roots = separated(self.roots, self.budget)

    def _fails(self, x: Fraction) -> bool:
        return self.branches.at(x)[0].sign_at(x) < int(self.goal.strict)

    def _ends(self) -> tuple[Fraction, Fraction]:
        """As the checker has them."""
        given = [abs(end) for end in (self.low, self.high) if end is not None]
        far = Fraction(2 + max([0, *given, *(abs(c) for f in self.grids for c in f)]))
        return -far if self.low is None else self.low, far if self.high is None else self.high

    def _add(self, factor: Poly) -> None:
        if factor in self.grids:
            return
        grid = self.grids[factor] = []
        # The checker stands for an infinite end by a point past this, which is past all roots.
        far = min(root_bound(fmpz_poly(list(factor))), Fraction(1 + max(map(abs, factor))))
        a = -far if self.low is None else self.low
        b = far if self.high is None else self.high
        if a < b and not (None not in (self.low, self.high) and keeps_sign(factor, a, b)):
            inner, roots = isolate(factor, a, b, self.budget)
            grid += [*[a] * (self.low is None), *inner, *[b] * (self.high is None)]
            self.roots += roots

    def _meeting(self) -> Fraction | Root | None:
        """A root at which a strict goal fails."""
        for root in self.roots if self.goal.strict else ():
            if quotient(self.branches.at(root.low)[0].top, root.factor) is not None:
                if len(root.factor) == 2:
                    return Fraction(-root.factor[0], root.factor[1])
                return self._alone(root)
        return None

    def _alone(self, root: Root) -> Root:
        """In a bracket that is narrow enough to read, and that the checker sees no more in."""
        while True:
            hint = factor_hint(root.factor, (), [root])
            if root.high - root.low <= READABLE:
                with suppress(Rejected):
                    poly.vanishes_at_root(self.goal.cell, self.goal.margin, hint)
                    return root
            root = narrowed(root, self.budget)

    def _proof(self) -> Proof:
        rows = (
            factor_hint(f, grid, (root for root in self.roots if root.factor == f))
            for f, grid in self.grids.items()
        )
        return Proof("poly", tuple(rows))
