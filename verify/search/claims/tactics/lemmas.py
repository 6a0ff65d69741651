"""Replacing a binomial tail, a binomial sum or an envelope by a bound that is known for it."""

from collections.abc import Iterator
from functools import partial

from verify.checker.language.calculus import tidy
from verify.checker.language.functions import Need, binomial, tail
from verify.checker.language.goals import Binder, Cell, Goal
from verify.checker.language.terms import (
    ONE,
    ZERO,
    Term,
    make,
    replaced,
    substituted,
    subterms,
    variable,
)
from verify.search.claims import envelopes
from verify.search.claims.algebra import written_factors
from verify.search.claims.normal import Hint, rewritten
from verify.search.claims.plans import Move, Plan, Tools, summed
from verify.search.claims.tactics.cells import fresh_name, instance
from verify.search.claims.tactics.cuts import by_sign
from verify.search.claims.tactics.rewrites import lemma
from verify.search.claims.tactics.series import ratio_and_rest


def bounds(goal: Goal, tools: Tools) -> Iterator[Move]:
    for atom in subterms(goal.margin):
        if atom.op == "envelope":
            values = dict(zip("pn", atom.args, strict=True))
            yield from _through(goal, tools, atom, 1, lemma(goal.cell, "envelope-above", values))
        elif atom.op == "tail" and (atom.args[1].free or not _is_small(atom.args[1])):
            values = dict(zip("knp", atom.args, strict=True))
            yield from _through(goal, tools, atom, -1, lemma(goal.cell, "chernoff", values))


def binomial_sums(goal: Goal, tools: Tools) -> Iterator[Move]:
    """A sum of binomial(n, k) r^k is a multiple of a binomial tail, by induction on its end."""
    binders, given = goal.cell
    for atom in subterms(goal.margin):
        if atom.op == "sum" and atom.args[3].name == fresh_name(Cell(binders[:-1])):
            return  # This is that induction.
        j = variable(fresh_name(goal.cell))
        if atom.op == "sum" and atom.free and (found := _as_tail(atom, j, tools)) is not None:
            (n, closed), last = found, atom.args[3]
            side = tools.survey(goal.cell).sign(_weight(goal, atom)) or 1
            gap = side * (make("sum", *atom.args[:3], j) - closed)
            cell = Cell((*binders, Binder(j.name, ZERO, n, kind="integer")), given)
            case = Goal(goal.cell, substituted(gap, {j.name: last}), False)
            inside = [Need(last, ">="), Need(n - last, ">=")]
            fact = instance(case, Goal(cell, gap, False), {j.name: last}, inside)
            yield from _through(goal, tools, atom, side, fact)


def _as_tail(total: Term, j: Term, tools: Tools) -> tuple[Term, Term] | None:
    """The number of trials, and the sum's value if it ended at j."""
    body, k, first, _ = total.args
    r, rest = ratio_and_rest(body, k.name, tools)
    match [(g, i) for g, i in written_factors(rest) if k.name in g.free]:
        case [(Term(op="binomial", args=(n, index)), 1)] if index is k and first is ZERO:
            start = substituted(replaced(body, {binomial(n, k): ONE}), {k.name: ZERO})
            closed = start * (r + 1) ** n * tail(n - j, n, 1 / (r + 1))
            return None if k.name in closed.free else (n, tidy(closed))
    return None


def _weight(goal: Goal, atom: Term) -> Term:
    return replaced(goal.margin, {atom: ONE}) - replaced(goal.margin, {atom: ZERO})


def _is_small(count: Term) -> bool:
    return count.value is not None and count.value <= 2


def _through(goal: Goal, tools: Tools, atom: Term, side: int, fact: Plan) -> Iterator[Move]:
    """The fact says that side * (atom - bound) >= 0."""
    survey = tools.survey(goal.cell)
    unmet = [need for need in fact.needs if isinstance(need, Need) and not survey.allows(need)]
    without, weight = replaced(goal.margin, {atom: ZERO}), side * _weight(goal, atom)
    if unmet:
        term, kind = unmet[0]
        alone = sum(part.op == atom.op for part in subterms(goal.margin)) == 1
        worthwhile = alone and kind == ">=" and atom.args[1].free and survey.sign(weight) == 1
        if worthwhile and len(unmet) == 1 and not goal.cell.conditions and 1 in survey.signs(term):
            yield Move(by_sign(goal, term), 1, final=True)
        return
    *_, twin = (part for part in subterms(fact.goal.margin) if part.op == atom.op)
    bound = -side * replaced(fact.goal.margin, {twin: ZERO})
    rest = replaced(goal.margin, {atom: bound})
    fits = survey.allows(Need(weight, ">=")) and tools.allows(goal._replace(margin=rest))
    if fits and tools.is_zero(goal.margin - without - side * weight * atom):
        rows = [(tools.simplest(weight), 1), (fact.goal.margin, 1)], [(rest, 1)]
        yield Move(partial(summed, goal, tools, *rows, known=[fact]))


def mirrored(goal: Goal, tools: Tools) -> Iterator[Move]:
    """A tail that has to be large is 1 less the other tail, which has to be small."""
    survey = tools.survey(goal.cell)
    for atom in subterms(goal.margin):
        if atom.op == "tail" and atom.args[1].free:
            m, N, x = atom.args
            gain = replaced(goal.margin, {atom: atom + 1}) - goal.margin
            if survey.sign(gain) == 1 and survey.sign(N * x - m + 1) == 1:
                yield Move(partial(rewritten, goal, [[Hint(atom, "mirror")]]), 1)


def peaks(goal: Goal, tools: Tools) -> Iterator[Move]:
    if any(part.op == "envelope" for part in subterms(goal.margin)):
        yield Move(partial(envelopes.corners, goal, tools.work), final=True)
