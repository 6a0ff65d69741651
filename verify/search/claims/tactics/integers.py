"""The moves on an integer variable: try each value, let it be real, or use induction."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from math import prod
from typing import TypeAlias

from verify.checker.language.functions import Need, floor
from verify.checker.language.goals import Binder, Cell, Goal, sign
from verify.checker.language.proofs import Proof
from verify.checker.language.terms import (
    ONE,
    ZERO,
    Term,
    number,
    substituted,
    subterms,
    variable,
)
from verify.search.claims.balls import Balls, whole
from verify.search.claims.limits import anchor
from verify.search.claims.normal import rewritten
from verify.search.claims.plans import GLANCE, Move, Part, Plan, Tools, summed
from verify.search.claims.survey import closed_ends, sign_of
from verify.search.claims.tactics.cells import instance
from verify.search.claims.tactics.cuts import split_at, with_last
from verify.search.claims.tactics.series import tails
from verify.search.precision import working_precision

Attempt: TypeAlias = Callable[[Goal], tuple[Part | None, Goal]]  # and the goal that it hangs on

FEW, MANY, MOST = 24, 12_000, 100_000  # cases
MAX_PEELED = 200
FEW_BITS = 44  # fewer than a glance has


def _cases(cell: Cell, tools: Tools) -> float:
    box = tools.spans(cell).box
    return prod((box[b.name][1] - box[b.name][0]) / b.stride + 1 for b in cell.binders if b.stride)


def each_value(goal: Goal, tools: Tools) -> Iterator[Move]:
    cases, survey = _cases(goal.cell, tools), tools.survey(Cell())
    for b in goal.cell.binders:
        if b.stride and b.low and b.high and not b.mentions:
            first, last = (whole(survey.values(x)[0]) for x in (-floor(-b.low), floor(b.high)))
            if first is None or last is None or last - first > MOST:
                continue
            values = range(first | (b.stride - 1), last + 1, b.stride)
            if cases > FEW and any(not other.stride for other in goal.cell.binders):
                yield from relaxed(goal, tools)
            plan = partial(_enumerated, goal, b.name, values, tools)
            finite = cases <= MANY
            yield Move(plan, 0 if finite or len(values) <= 3 else 3, final=finite)
            return


def _enumerated(goal: Goal, x: str, values: range, tools: Tools) -> Plan:
    parts: list[Goal | Proof] = []
    for i in values:
        if goal.cell == Cell(goal.cell.binders[:1]) and _is_plainly_true(goal, x, i, tools):
            parts.append(GLANCE)
        else:
            tools.work.spend(12 * len(subterms(goal.margin)))
            parts.append(goal.at(x, number(i)))
    return Plan(goal, "split", (x,), parts)


def _is_plainly_true(goal: Goal, x: str, i: int, tools: Tools) -> bool:
    """Most cases need no search, and not even a term of their own."""
    with working_precision(FEW_BITS):
        return bool(Balls({x: Fraction(i)}, tools.work).of(goal.margin) > 0)


def _needs_integers(goal: Goal, tools: Tools) -> frozenset[str]:
    counts: list[Term] = []
    for part in subterms(goal.margin):
        if part.op in ("factorial", "binomial", "sum", "floor"):
            counts.append(part)
        elif part.op in ("tail", "envelope"):
            counts += part.args[:2] if part.op == "tail" else part.args[1:]
        elif part.op == "pow" and -1 in tools.survey(goal.cell).signs(part.args[0]):
            counts.append(part.args[1])
    return frozenset().union(*(term.free for term in counts))


def relaxed(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Let the integers be real, after the first few values if need be."""
    rigid, (binders, given) = _needs_integers(goal, tools), goal.cell
    loose = [b.name for b in binders if b.stride and b.name not in rigid]

    def attempt(goal: Goal) -> tuple[Plan, Goal]:
        reals = tuple(b._replace(kind="real") if b.name in loose else b for b in goal.cell.binders)
        general = goal._replace(cell=Cell(reals, given))
        return instance(goal, general, {}), general

    if loose:
        yield Move(partial(_from_later, goal, tools, loose[0], attempt), final=not rigid)


def _from_later(goal: Goal, tools: Tools, n: str, attempt: Attempt) -> Part | None:
    """The attempt, from the first value on for which the goal that it hangs on seems true."""
    plan, crux = attempt(goal)
    survey, b = tools.survey(crux.cell), goal.cell.binder(n)
    if not survey.signs(crux.margin):
        return None
    if tools.allows(crux):
        return plan
    barred = (-1, 0) if crux.strict else (-1,)
    rows = zip(survey.points, survey.values(crux.margin), strict=True)
    worst = max((point[n] for point, value in rows if sign_of(value) in barred), default=0)
    later = [point[n] for point in survey.points if point[n] > worst]
    if b.low is None or b.low.value is None or not later or min(later) > b.low.value + MAX_PEELED:
        return None
    z = number((-(-min(later) // 1) - 1) | (b.stride - 1))
    rest = goal._replace(cell=goal.cell.changed(b._replace(low=z + b.stride)))
    plan, crux = attempt(rest)
    if plan is None or not (tools.survey(crux.cell).signs(crux.margin) and tools.allows(crux)):
        return None
    return split_at(goal, n, b.low if z is b.low else z, {rest: plan}.get)


def blocked_faces(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Split off an integer's first or last value, if a logarithm or a power is singular there."""
    survey, bases = tools.survey(goal.cell), []
    for part in subterms(goal.margin):
        if part.op in ("xlogx", "xlogy"):
            bases.append(part.args[-1])
        elif part.op == "pow" and part.args[1].value is None:
            bases += (
                [part.args[0]] if part.args[0].free else [part.args[1]] * (part.args[0] is ZERO)
            )
        elif part.op == "tail" and not survey.vanishes(goal.margin):
            bases.append(part.args[0])
        elif part.op == "binomial":
            bases += [part.args[1] + 1, part.args[0] - part.args[1] + 1]
    for b in reversed(goal.cell.binders):
        for end in closed_ends(b) if b.stride else ():
            if any(
                survey.vanishes(substituted(x, {b.name: end})) for x in bases if b.name in x.free
            ):
                yield Move(split_at(goal, b.name, end), final=True)
                return


def inductions(goal: Goal, tools: Tools) -> Iterator[Move]:
    # A step of a binomial tail is a large term, and seldom leads anywhere.
    hard = any(part.op == "tail" and len(part.free) > 1 for part in subterms(goal.margin))
    cost = 1 + (hard and not tools.survey(goal.cell).vanishes(goal.margin))
    # No law relates two sums with different bodies.
    sums = [part.args for part in subterms(goal.margin) if part.op == "sum"]
    bodies = [body.free - k.free for body, k, _, _ in sums]
    for b in reversed(goal.cell.binders):
        if b.stride and b.name in goal.margin.free.difference(*bodies):
            n, survey = b.name, tools.survey(goal.cell)
            factors = _factors(goal, b, tools)
            ways: list[Attempt] = [partial(_forward, n=n, c=c, tools=tools) for c in factors]
            ways.insert(1, partial(_backward, n=n, tools=tools))
            for way in ways:
                then = partial(_from_later, tools=tools, n=n, attempt=way)
                yield Move(partial(with_last, goal, tools, n, then), cost)
            for guess in tails(goal, b.name, tools):
                extra = -guess if survey.signs(guess) == {-1} else guess
                if survey.signs(extra) == {1}:
                    way = partial(_strengthened, extra=extra, n=n, tools=tools)
                    yield Move(partial(_from_later, goal, tools, n, way), 1)


def _next(term: Term, b: Binder) -> Term:
    return substituted(term, {b.name: variable(b.name) + b.stride})


def _factors(goal: Goal, b: Binder, tools: Tools) -> list[Term]:
    """1, and the growth of each product in the margin, which the step then cancels."""
    ring, top, _ = tools.polynomial(goal.margin)
    moving = [i for i in ring.present(top) if b.name in ring.generators[i].base.free]
    wild = [
        i
        for i in moving
        if ring.generators[i].power(1).op in ("exp", "factorial", "pow", "binomial")
    ]
    groups = ring.grouped(top, wild).items() if wild else ()
    parts = [ring.monomial(m) * ring.term(c) for m, c in groups][:4]
    parts += [ring.monomial(m) for m, _ in groups][:4]
    survey = tools.survey(goal.cell)
    growths = [_next(w, b) / w for w in parts if b.name in w.free and survey.is_nonzero(w)]
    bases = [g.base.args[0] for g in ring.generators if g.base.op == "pow" and g.kind == "atom"]
    return list(dict.fromkeys([ONE, *growths, *bases]))


def _strengthened(goal: Goal, extra: Term, n: str, tools: Tools) -> tuple[Plan | None, Goal]:
    stronger = Goal(goal.cell, goal.margin - extra, False)
    plan, crux = _forward(stronger, n, ONE, tools)
    if plan is None or not tools.allows(stronger):
        return None, stronger if tools.allows(crux) else crux
    return summed(goal, tools, [(extra, 1)], [(stronger.margin, 1)], known=[plan]), crux


def _forward(goal: Goal, n: str, c: Term, tools: Tools) -> tuple[Plan | None, Goal]:
    cell, b = goal.cell, goal.cell.binder(n)
    before_last = cell.changed(b._replace(high=b.high and b.high - b.stride))
    gain = _next(goal.margin, b) - c * goal.margin
    survey = tools.survey(cell)
    steep = goal.strict and survey.signs(c) != {1}
    crux = Goal(before_last, gain, steep)
    need = sign(c, goal.strict and not steep)
    if b.low is None or b.low_open or not cell.is_loose(n) or not survey.allows(need):
        return None, crux
    needs: list[Need] = [need]
    return Plan(goal, "step", (n, "forward", c, steep), [goal.at(n, b.low), crux], needs, [c]), crux


def _backward(goal: Goal, n: str, tools: Tools) -> tuple[Part | None, Goal]:
    cell, b = goal.cell, goal.cell.binder(n)
    crux = goal._replace(margin=goal.margin - _next(goal.margin, b))
    usable = b.high is None and cell.is_loose(n) and tools.allows(crux)
    if not usable or (found := anchor(cell, goal.margin, n, 1, tools)) is None:
        return None, crux
    prepared = goal._replace(margin=found.margin)
    loss = prepared._replace(margin=found.margin - _next(found.margin, b))
    parts = [loss, Goal(cell.at(n, ZERO), found.value, False)]
    hints = n, "backward", found.value, found.hints
    plan = Plan(prepared, "step", hints, parts, found.needs, [found.margin, *found.terms])
    return rewritten(goal, found.rounds, plan), crux
