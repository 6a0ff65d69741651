"""Divide by the coefficient of the worst function, differentiate, and compare with a limit."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import floor, log2
from typing import NamedTuple

from verify.checker.language.calculus import derivative
from verify.checker.language.goals import Goal
from verify.checker.language.terms import ONE, ZERO, Term, number, substituted, variable
from verify.search.claims.algebra import product
from verify.search.claims.limits import anchor
from verify.search.claims.normal import normalised, rewritten
from verify.search.claims.plans import Move, Part, Plan, Tools, summed
from verify.search.claims.survey import sign_of
from verify.search.claims.tactics.cuts import cut, roots, separate, split_at, with_last

COSTS = (1, 1, 2, 2, 3, 3)  # of the most promising slides, in order
MAX_CUTS = 3


class Slide(NamedTuple):
    """`rate` is the derivative in x of the margin over the divisor, in normal form."""

    x: str
    divisor: Term
    rate: Term


def slides(goal: Goal, tools: Tools) -> Iterator[Move]:
    cell, found = goal.cell, []
    for b in reversed(cell.binders):
        if b.kind == "real" and b.name in goal.margin.free:
            for w in _divisors(goal, b.name, tools):
                if (slope := derivative(product([(goal.margin, 1), (w, -1)]), b.name)) is None:
                    break
                slide = Slide(b.name, w, normalised(cell, slope[0], tools)[0])
                if _is_promising(goal, slide, tools):
                    found.append((tools.hardness(slide.rate), slide))
    before = tools.hardness(goal.margin)
    for cost, (after, slide) in zip(COSTS, sorted(found, key=lambda x: x[0]), strict=False):
        yield Move(partial(_slid, goal, tools, slide, MAX_CUTS), cost + (after > before))


def _divisors(goal: Goal, x: str, tools: Tools) -> list[Term]:
    ring, top, _ = tools.polynomial(goal.margin)
    found = [ONE]
    for i in ring.present(top):
        g = ring.generators[i]
        if x in g.base.free and g.power(1).op != "variable":
            groups = {m[i]: ring.term(c) for m, c in ring.grouped(top, [i]).items()}
            if g.is_integral:
                found.append(groups[max(groups)])
            else:  # It survives differentiation, so one of the other parts has to go.
                found += [groups[k] * g.power(k) if k else groups[k] for k in groups][:3]
    b, survey = goal.cell.binder(x), tools.survey(goal.cell)
    ends = [end for end in (b.low, b.high) if end is not None]
    if len(ends) == 2:  # A concave margin has a falling chord from an end at which it vanishes.
        zeros = [z for z in ends if survey.signs(substituted(goal.margin, {x: z})) <= {0}]
        found += [variable(x) - z for z in zeros]
    moving = ([(g, k) for g, k in tools.factors(w)[1] if x in g.free] for w in found)
    return list(dict.fromkeys(map(product, moving)))


def _is_promising(goal: Goal, slide: Slide, tools: Tools) -> bool:
    """Whether the signs are fixed, or change at places that can be named."""
    survey, names = tools.survey(goal.cell), goal.cell.names
    if len(names) == 1:
        return True
    for term in (slide.divisor, slide.rate):
        for g, k in tools.factors(term)[1] if survey.sign(term) is None else ():
            if k % 2 and survey.sign(g) is None and any(roots(g, y, tools) for y in names):
                break
        else:
            if survey.sign(term) is None:
                return False
    return True


def _slid(goal: Goal, tools: Tools, slide: Slide, cuts: int) -> Part | None:
    x, divisor, rate = slide
    cell, survey = goal.cell, tools.survey(goal.cell)
    again = partial(_slid, tools=tools, slide=slide, cuts=cuts - 1)
    if cuts < 0 or not survey.points or not survey.is_defined(rate):
        return None
    b = cell.binder(x)
    for term in (divisor, rate):
        if survey.sign(term) is None or (term is divisor or goal.strict):
            if (plan := separate(goal, tools, term, again)) is not None:
                return plan
            if survey.sign(term) is None:
                return _near_an_end(goal, tools, slide, cuts) if len(cell.binders) == 1 else None
    if b.low is None and b.high is None:
        return cut(goal, tools, x, ZERO, again)
    if not cell.is_loose(x):
        return with_last(goal, tools, x, again) if cell.names[-1] != x else None
    if divisor is ONE:
        return _from_an_end(goal, tools, x, -(survey.sign(rate) or 1))
    side = survey.sign(divisor) or 1
    divisor = divisor if side > 0 else -divisor
    quotient = goal._replace(margin=tools.by_atoms(goal.margin / divisor))
    plan = _from_an_end(quotient, tools, x, -side * (survey.sign(rate) or 1))
    if not isinstance(plan, Plan):
        return None
    return summed(goal, tools, [(quotient.margin, 1), (divisor, 1)], known=[plan])


def _from_an_end(goal: Goal, tools: Tools, x: str, side: int) -> Part | None:
    cell, b = goal.cell, goal.cell.binder(x)
    end, is_open = (b.low, b.low_open) if side < 0 else (b.high, b.high_open)
    if end is not None and not is_open:
        return split_at(goal, x, end, partial(_from_an_end, tools=tools, x=x, side=side))
    found = anchor(cell, goal.margin, x, side, tools)
    if found is None or (slope := derivative(found.margin, x)) is None:
        return None
    steep = goal.strict and not tools.survey(cell).is_nonzero(found.value)
    parts = [
        Goal(cell, slope[0] if side < 0 else -slope[0], steep),
        Goal(cell.at(x, ZERO), found.value, goal.strict and not steep),
    ]
    hints = x, side, found.value, found.hints, steep
    prepared = goal._replace(margin=found.margin)
    plan = Plan(prepared, "slide", hints, parts, found.needs, [*slope[1], *found.terms])
    return rewritten(goal, found.rounds, plan)


def _near_an_end(goal: Goal, tools: Tools, slide: Slide, cuts: int) -> Part | None:
    """In one variable, slide near an end at which boxes fail, and leave the rest to them."""
    (b,), survey = goal.cell.binders, tools.survey(goal.cell)
    samples = zip(
        survey.points, survey.values(slide.rate), survey.values(slide.divisor), strict=True
    )
    rows = sorted(
        (p[b.name], sign_of(r), sign_of(w)) for p, r, w in samples if sign_of(r) and sign_of(w)
    )
    for side, end in ((1, b.low), (-1, b.high)):
        if end is not None and survey.is_nonzero(substituted(goal.margin, {b.name: end})):
            continue
        run = rows[::side]
        count = next((i for i, row in enumerate(run) if row[1:] != run[0][1:]), 0)
        if count >= 2:
            last = min(count - 1, len(run) // 2)
            z = number(short_between(run[last - 1][0], run[last][0]))

            def then(piece: Goal, side: int = side, z: Term = z) -> Part | None:
                (inner,) = piece.cell.binders
                is_near = (inner.high if side > 0 else inner.low) is z
                return _slid(piece, tools, slide, cuts - 1) if is_near else None

            return split_at(goal, b.name, z, then)
    return None


def short_between(u: Fraction, v: Fraction) -> Fraction:
    """A dyadic number strictly between the two, with few bits."""
    step = Fraction(2) ** floor(log2(abs(v - u) / 3))
    return round((u + v) / 2 / step) * step
