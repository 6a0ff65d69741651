"""Replacing a binomial tail or an envelope by the bound that the checker knows for it."""

from collections.abc import Iterator
from functools import partial

from verify.checker.language.functions import Need
from verify.checker.language.goals import Goal
from verify.checker.language.terms import ZERO, Term, replaced, subterms
from verify.search.claims import envelopes
from verify.search.claims.normal import Hint, rewritten
from verify.search.claims.plans import Move, Plan, Tools, summed
from verify.search.claims.tactics.rewrites import lemma


def bounds(goal: Goal, tools: Tools) -> Iterator[Move]:
    for atom in subterms(goal.margin):
        if atom.op == "envelope":
            values = dict(zip("pn", atom.args, strict=True))
            yield from _through(goal, tools, atom, 1, lemma(goal.cell, "envelope-above", values))
        elif atom.op == "tail" and (atom.args[1].free or not _is_small(atom.args[1])):
            values = dict(zip("knp", atom.args, strict=True))
            yield from _through(goal, tools, atom, -1, lemma(goal.cell, "chernoff", values))


def _is_small(count: Term) -> bool:
    return count.value is not None and count.value <= 2


def _through(goal: Goal, tools: Tools, atom: Term, side: int, fact: Plan) -> Iterator[Move]:
    """The fact says that side * (atom - bound) >= 0."""
    survey = tools.survey(goal.cell)
    if not all(survey.allows(need) for need in fact.needs if isinstance(need, Need)):
        return
    without = replaced(goal.margin, {atom: ZERO})
    weight = side * (replaced(goal.margin, {atom: ZERO + 1}) - without)
    (twin,) = (part for part in subterms(fact.goal.margin) if part.op == atom.op)
    bound = -side * replaced(fact.goal.margin, {twin: ZERO})
    rest = replaced(goal.margin, {atom: bound})
    if survey.allows(Need(weight, ">=")) and tools.allows(goal._replace(margin=rest)):
        if tools.is_zero(goal.margin - without - side * weight * atom):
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
