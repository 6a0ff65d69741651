"""Where to cut a cell: at its closed faces, at the margin's zeros, and where a sign changes."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from verify.checker.language.functions import HALF, Need, exp, log
from verify.checker.language.goals import Binder, Cell, Goal
from verify.checker.language.terms import (
    ONE,
    PI,
    ZERO,
    Term,
    number,
    substituted,
    subterms,
    variable,
)
from verify.search.claims.algebra import Generator
from verify.search.claims.plans import Move, Part, Plan, Tools
from verify.search.claims.survey import closed_ends
from verify.search.claims.tactics.cells import Recast

Then: TypeAlias = Callable[[Goal], Part | None]  # what to do with a piece; None leaves it open

MAX_DETOURS = 3


def _leave(_: Goal) -> None:
    return None


def split_at(goal: Goal, x: str, z: Term, then: Then = _leave) -> Plan:
    """The rule `split`, with the pieces that the checker will ask for."""
    b = goal.cell.binder(x)
    below = b._replace(high=z - b.stride if b.stride else z, high_open=not b.stride)
    above = b._replace(low=z + b.stride if b.stride else z, low_open=not b.stride)

    def piece(binder: Binder) -> Part:
        smaller = goal._replace(cell=goal.cell.changed(binder))
        return then(smaller) or smaller

    parts = [] if z is b.low else [piece(below)]
    if not ((z is b.low and b.low_open) or (z is b.high and b.high_open)):
        parts.append(goal.at(x, z))
    parts += [] if z is b.high else [piece(above)]
    return Plan(goal, "split", (x, z), parts, terms=[z])


def by_sign(goal: Goal, term: Term, thens: tuple[Then, Then] = (_leave, _leave)) -> Plan:
    """The rule `split`, into the points where the term is >= 0 and the rest."""
    binders, given = goal.cell
    sides = Need(term, ">="), Need(-term, ">")
    pieces = [goal._replace(cell=Cell(binders, (*given, side))) for side in sides]
    parts = [then(piece) or piece for then, piece in zip(thens, pieces, strict=True)]
    return Plan(goal, "split", (term,), parts, terms=[term])


def with_last(
    goal: Goal, tools: Tools, x: str, then: Then, detours: int = MAX_DETOURS
) -> Part | None:
    """Go on where no range but its own mentions x, and every other variable comes before it."""
    cell = goal.cell
    if cell.names[-1] == x:
        return then(goal)
    recast = Recast(cell, [*(y for y in cell.names if y != x), x], tools)
    if recast.rivals and not cell.conditions:
        again = partial(with_last, tools=tools, x=x, then=then, detours=detours - 1)
        return separate(goal, tools, recast.rivals[0], again, detours - 1)
    general = goal._replace(cell=recast.cell)
    part = then(general) if tools.allows(general) else None
    return part and recast.plan(goal, part)


def cut(
    goal: Goal, tools: Tools, x: str, z: Term, then: Then = _leave, detours: int = MAX_DETOURS
) -> Part | None:
    """Split at x = z. Where z leaves the range, the other variables are split first."""
    cell = goal.cell
    again = partial(cut, tools=tools, x=x, z=z, then=then, detours=detours - 1)
    if detours < 0 or not tools.survey(Cell(cell.binders)).is_defined(z):
        return None
    if not z.free <= set(cell.names[: cell.names.index(x)]):
        return with_last(goal, tools, x, again, detours)
    b, survey = cell.binder(x), tools.survey(Cell(cell.binders))
    gaps = [gap for gap in (b.low and z - b.low, b.high and b.high - z) if gap is not None]
    if not all(1 in survey.signs(gap) for gap in gaps):
        return None
    for gap in gaps:
        if -1 in survey.signs(gap):
            return separate(goal, tools, gap, lambda g: again(g) or then(g), detours - 1)
    return split_at(goal, x, z, then)


def separate(
    goal: Goal, tools: Tools, term: Term, then: Then = _leave, detours: int = MAX_DETOURS
) -> Part | None:
    """Cut the cell at a root of one of the term's factors that changes sign."""
    cell = goal.cell
    survey = tools.survey(Cell(cell.binders))
    for factor, _ in tools.factors(term)[1] if detours >= 0 else ():
        for b in reversed(cell.binders) if survey.sign(factor) is None else ():
            for z in roots(factor, b.name, tools) if b.kind == "real" else ():
                if (plan := cut(goal, tools, b.name, z, then, detours)) is not None:
                    return plan
    return None


def roots(term: Term, x: str, tools: Tools) -> list[Term]:
    """Values of x at which the term may vanish, as far as they can be written down."""
    ring, top, _ = tools.polynomial(term)
    moving = [i for i in ring.present(top) if x in ring.generators[i].base.free]
    if len(moving) != 1:
        return []
    (i,) = moving
    c = {powers[i]: ring.term(part) for powers, part in ring.grouped(top, moving).items()}
    if (d := max(c)) == 1:
        values = [-c.get(0, ZERO) / c[1]]
    elif c.keys() == {0, d}:
        values = [side * (-c[0] / c[d]) ** Fraction(1, d) for side in (1, -1)]
    elif c.keys() == {0, 1, 2} and term.free == {x}:
        width = tools.simplest(c[1] ** 2 - 4 * c[0] * c[2]) ** HALF
        values = [(side * width - c[1]) / (2 * c[2]) for side in (1, -1)]
    else:
        return []
    return [z for y in values for z in _inverted(ring.generators[i], tools.simplest(y), x, tools)]


def _inverted(g: Generator, y: Term, x: str, tools: Tools) -> list[Term]:
    if g.kind == "exp":
        return roots(g.base - (ZERO if y is ONE else log(y) / g.share), x, tools)
    if g.share != 1:
        return roots(g.base - y ** (1 / g.share), x, tools)
    if g.base.op == "variable":
        return [y]
    if g.base.op == "log":
        return roots(g.base.args[0] - (ONE if y is ZERO else exp(y)), x, tools)
    if g.base.op in ("sin", "cos", "atan") and y is ZERO:
        turns = [k + HALF * (g.base.op == "cos") for k in (0, 1, -1, 2, -2)]
        return [z for k in turns for z in roots(g.base.args[0] - k * PI, x, tools)]
    return []


def faces(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Open the cell, since logarithms and derivatives need room."""
    for b in reversed(goal.cell.binders):
        for end in closed_ends(b) if b.kind == "real" else ():
            yield Move(split_at(goal, b.name, end), final=True)
            return


def zeros(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Cut where the two sides touch. Such a place is the anchor of most proofs."""
    survey, margin = tools.survey(goal.cell), goal.margin
    fixed = [number(c) for c in (0, 1, HALF, -1, 2)]
    fixed += [part for part in subterms(margin) if part.args and not part.free][:6]
    for b in reversed(goal.cell.binders) if not (goal.strict or survey.vanishes(margin)) else ():
        others = [variable(y) for y in goal.cell.names if y != b.name]
        tied = [z for y in others for z in (y, 1 - y, -y, 1 / y)]
        for z in [*fixed, *tied] if b.kind == "real" and b.name in margin.free else ():
            crossed = survey.sign(variable(b.name) - z) is None
            if crossed and survey.vanishes(substituted(margin, {b.name: z})):
                yield Move(partial(cut, goal, tools, b.name, z), final=True)


def borders(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Cut along a condition's border, so that it is true on one side and false on the other."""
    for need in goal.cell.conditions:
        yield Move(partial(separate, goal, tools, need.term), 1)
    for rival in Recast(goal.cell, goal.cell.names, tools).rivals if goal.cell.conditions else ():
        yield Move(partial(separate, goal, tools, rival), 1)
