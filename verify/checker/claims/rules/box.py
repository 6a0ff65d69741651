"""`box`: cut the cell's hull into boxes, and enclose the margin on each (Fact C5)."""

from contextlib import suppress
from fractions import Fraction

from verify.checker.arithmetic.enclosures import ONE, ZERO, Number, is_zero
from verify.checker.budget import spend
from verify.checker.claims.context import Box, Context, values_on
from verify.checker.claims.rules import MALFORMED, Hints
from verify.checker.claims.taylor import Expansion, Values
from verify.checker.conditions import Rejected, require, within
from verify.checker.language.calculus import tidy
from verify.checker.language.functions import Need
from verify.checker.language.goals import Goal
from verify.checker.language.terms import Term, size

MAX_ORDER = 40
MIN_PRECISION, MAX_PRECISION = 64, 4096


def box(goal: Goal, context: Context, hints: Hints) -> list[Goal]:
    """The hints list a tree, root first: a cut (x, at), or a leaf (order, precision, centre)."""
    pending, smooth = [context.box], goal._replace(margin=tidy(goal.margin))
    constraints = goal.cell.constraints()
    for i, hint in enumerate(hints, 1):
        require(len(pending) > 0, "there are more boxes than the cuts make")
        sides = pending.pop()
        match hint:
            case (str(x), Term(value=Fraction() as at)) if x in sides:
                spend(32 + 16 * len(sides), size(at) // 4, size(at) // 4)
                low, high = sides[x]
                inside = (low is None or low <= at) and (high is None or at <= high)
                require(inside, "a cut lies outside its box")
                pending += [{**sides, x: (at, high)}, {**sides, x: (low, at)}]
            case (int(order), int(precision), Term() | None as centre):
                require(0 <= order <= MAX_ORDER, f"an order must be from 0 to {MAX_ORDER}")
                require(MIN_PRECISION <= precision <= MAX_PRECISION, "a precision is out of range")
                with within(f"box {i}"):
                    values = values_on(sides, precision)
                    if not _misses(constraints, sides, values):
                        context.within(values).defined(goal.margin)
                        holds = _holds(smooth, sides, values, order, centre and centre.value)
                        require(holds, "the goal is not shown to hold")
            case _:
                raise Rejected(MALFORMED)
    require(len(pending) == 0, "the boxes do not cover the cell")
    return []


def _misses(constraints: list[Need], sides: Box, values: Values) -> bool:
    """Whether the box holds no point of the cell."""
    for term, kind in constraints:
        spend(32)
        with suppress(ArithmeticError):
            if values.of(term) < 0 or (kind == ">" and values.of(term) <= 0):
                return True
    return any(u is not None and v is not None and u > v for u, v in sides.values())


def _holds(goal: Goal, sides: Box, values: Values, order: int, centre: Fraction | None) -> bool:
    if order == 0:
        return values.of(goal.margin) > 0 if goal.strict else values.of(goal.margin) >= 0
    finite = {x: (u, v) for x, (u, v) in sides.items() if u is not None and v is not None}
    require(goal.margin.free <= finite.keys(), "a Taylor form needs a bounded box")
    if centre is None:
        return _mean_value(goal, {x: finite[x] for x in goal.margin.free}, values)
    names = goal.margin.free or sides.keys()
    require(len(names) == 1 and names <= finite.keys(), "a centre needs just one variable")
    (x,) = names
    return _taylor(goal, x, *finite[x], centre, Expansion(values.precision, order, _is_plain(goal)))


def _is_plain(goal: Goal) -> bool:
    """Whether the hull is the cell, but for open ends."""
    binders, conditions = goal.cell
    rational = all(end and end.value is not None for b in binders for end in (b.low, b.high))
    return rational and conditions == () and all(b.kind == "real" for b in binders)


def _taylor(goal: Goal, x: str, u: Fraction, v: Fraction, c: Fraction, form: Expansion) -> bool:
    require(u <= c <= v, "the centre lies outside its box")
    order, bits = form.length - 1, max(map(size, (u, v, c)))
    spend(16 * (order + 4), bits, bits)
    everywhere = form.series(goal.margin, {x: [form.hull(u, v), ONE]})
    there = form.series(goal.margin, {x: [c, ONE]})
    coefficients = [*(there + [ZERO] * order)[:order], (everywhere + [ZERO] * order)[order]]

    # The margin is h^zeros times `rest`, where h = x - c.
    zeros = next((i for i in range(order) if not is_zero(coefficients[i])), order)
    h = form.hull(u - c, v - c)
    rest: Number = ZERO
    for a in reversed(coefficients[zeros:]):
        rest = rest * h + a
    if zeros % 2 == 1 and c != u:
        require(c == v, "the margin changes sign at the centre")
        rest = rest * -1
    if not goal.strict:
        return rest >= 0
    b = goal.cell.binder(x)
    left_out = [
        end.value
        for end, is_open in ((b.low, b.low_open), (b.high, b.high_open))
        if end and is_open
    ]
    return rest > 0 and (zeros == 0 or c in left_out)


def _mean_value(goal: Goal, sides: dict[str, tuple[Fraction, Fraction]], values: Values) -> bool:
    centre = {x: (u + v) / 2 for x, (u, v) in sides.items()}
    total = Values(values.precision, centre).of(goal.margin)
    for x, (u, v) in sides.items():
        if u < v:
            box = {y: [values.box[y], ONE] if y == x else [values.box[y]] for y in sides}
            slope = [*Expansion(values.precision, 1).series(goal.margin, box), ZERO][1]
            total = total + slope * values.hull(u - centre[x], v - centre[x])
    return total > 0 if goal.strict else total >= 0
