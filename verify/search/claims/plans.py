"""What a tactic proposes, and the tools that all tactics share."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from verify.checker.language.functions import Need
from verify.checker.language.goals import Cell, Goal, sign
from verify.checker.language.proofs import Proof
from verify.checker.language.terms import Term
from verify.search.claims.algebra import Poly, Ratio, Ring, linear_form, product, rank
from verify.search.claims.outcomes import Work
from verify.search.claims.spans import Spans
from verify.search.claims.survey import surveyed

GLANCE = Proof("box", ((0, 64, None),))  # one enclosure, on the whole cell


class Plan(NamedTuple):
    """One rule's use on a goal, with what is still open.

    `needs` and the domains of `terms` are to be shown on the goal's own cell, as its facts.
    """

    goal: Goal
    rule: str
    hints: tuple[Any, ...] = ()
    parts: Sequence["Goal | Plan | Proof"] = ()
    needs: Sequence["Need | Plan"] = ()
    terms: Sequence[Term] = ()


Part: TypeAlias = Goal | Plan


class Move(NamedTuple):
    """A plan, or a way to work one out. If a `final` one fails, no other is tried."""

    plan: Plan | Callable[[], Part | None]
    cost: int = 0
    final: bool = False


class Tools:
    """One search's allowance of work, and what it has worked out so far."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self.survey = cache(lambda cell: surveyed(cell, work))
        self.spans = cache(lambda cell: Spans(cell, work))
        self.factors = cache(self._factors)
        self.polynomial = cache(self._polynomial)
        self.spread = cache(self._spread)
        # Margins that only restate another, on which boxes have had their turn.
        self.restated: set[Term] = set()
        self.tried: set[object] = set()  # the attempts at boxes that have failed
        self.normal: set[tuple[Cell, Term]] = set()

    def size(self, term: Term) -> int:
        return rank(term)[0]

    def hardness(self, term: Term) -> tuple[int, int]:
        """For the worst factor: its transcendental atoms and roots, and its monomials."""
        worst = 0, 0
        for factor, _ in self.factors(term)[1]:
            ring, top, _ = self.polynomial(factor)
            atoms = [ring.generators[i].power(1) for i in ring.present(top)]
            count = sum(1 + (y.op != "pow") for y in atoms if y.args and y.free)
            worst = max(worst, (count * (len(top) > 1), len(top)))
        return worst

    def _polynomial(self, term: Term) -> tuple[Ring, Poly, Poly]:
        ring = Ring([term], self.work)
        return ring, *ring.of(term)

    def _factors(self, term: Term) -> tuple[Fraction, list[tuple[Term, int]]]:
        ring = self.polynomial(term)[0]
        return ring.factors(ring.of(term))

    def _spread(self, term: Term) -> Term:
        ring = self.polynomial(term)[0]
        return ring.spread(ring.of(term))

    def is_zero(self, term: Term) -> bool:
        return bool(self.polynomial(term)[1].is_zero())

    def simplest(self, term: Term) -> Term:
        content, factors = self.factors(term)
        return product(factors) if content == 1 else content * product(factors)

    def by_atoms(self, term: Term) -> Term:
        """As a sum over its logarithms and the like, each with a factored coefficient."""
        ring, top, bottom = self.polynomial(term)
        chosen = [i for i in ring.present(top) if ring.generators[i].is_integral]
        content, below = ring.factors(Ratio(bottom, ring.one))
        return linear_form(
            (c / content, product([(ring.monomial(m), 1), *factors]))
            for m, part in ring.grouped(top, chosen).items()
            for c, factors in [self.factors(ring.term(part) / product(below))]
        )

    def allows(self, goal: Goal) -> bool:
        return self.survey(goal.cell).allows(sign(goal.margin, goal.strict))


Tactic: TypeAlias = Callable[[Goal, Tools], Iterable[Move]]
Product: TypeAlias = Sequence[tuple[Term, int]]


def summed(goal: Goal, tools: Tools, *products: Product, known: Sequence[Plan] = ()) -> Plan | None:
    """The rule `sum`, with the signs that it needs, unless the survey speaks against them."""
    survey, needs = tools.survey(goal.cell), list[Need]()
    rows = tuple(tuple((g, k) for g, k in row if k) for row in products)
    needs += [Need(g, ">" if k < 0 else ">=") for row in rows for g, k in row if k % 2]
    if goal.strict:
        wanted = [[Need(g, ">" if k % 2 else "!=") for g, k in row] for row in rows]
        wanted = [row for row in wanted if all(map(survey.allows, row))]
        if not wanted:
            return None
        best = min(wanted, key=lambda row: sum(survey.sign(g) is None for g, _ in row))
        needs = [*best, *(need for need in needs if Need(need.term, ">") not in best)]
    if not all(map(survey.allows, needs)):
        return None
    given = {plan.goal.margin for plan in known}
    terms = [g**k for row in rows for g, k in row if g not in given]
    return Plan(goal, "sum", rows, (), [*known, *(x for x in needs if x.term not in given)], terms)
