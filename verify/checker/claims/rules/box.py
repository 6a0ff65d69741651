"""`box`: cut the cell's hull into boxes, and enclose the margin on each."""

from contextlib import suppress
from fractions import Fraction

from verify.checker.arithmetic.enclosures import ONE, ZERO, Number, is_zero
from verify.checker.arithmetic.polynomials import KEPT_BITS, is_positive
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
    context.is_defined(goal.margin)  # What this shows need not be shown again on each box.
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
                    if not misses(constraints, sides, values):
                        context.within(values).defined(goal.margin)
                        c = None if centre is None else centre.value
                        shown = holds(smooth, sides, values, order, c)
                        require(shown, "the goal is not shown to hold")
            case _:
                raise Rejected(MALFORMED)
    require(len(pending) == 0, "the boxes do not cover the cell")
    return []


def misses(constraints: list[Need], sides: Box, values: Values) -> bool:
    """Whether the box holds no point of the cell."""
    for term, kind in constraints:
        spend(32)
        with suppress(ArithmeticError):
            if values.of(term) < 0 or (kind == ">" and values.of(term) <= 0):
                return True
    return any(u is not None and v is not None and u > v for u, v in sides.values())


def holds(goal: Goal, sides: Box, values: Values, order: int, centre: Fraction | None) -> bool:
    if order == 0 or centre is None:
        value, changes = mean_value(goal.margin, sides if order else {}, values)
        value = values.total([value, *changes.values()]) if changes else value
        return value > 0 if goal.strict else value >= 0
    names = goal.margin.free or sides.keys()
    require(len(names) == 1, "a centre needs just one variable")
    (x,) = names
    u, v = sides[x]
    if u is None or v is None:
        raise Rejected("a Taylor form needs a bounded box")
    return _taylor(goal, x, u, v, centre, Expansion(values.precision, order, _is_plain(goal)))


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
        rest, coefficients = rest * -1, [a * -1 for a in coefficients]
    if not goal.strict and rest >= 0:
        return True
    positive = rest > 0 or all(_clears(coefficients[zeros:], end - c, form) for end in (u, v))
    b = goal.cell.binder(x)
    left_out = [
        end.value
        for end, is_open in ((b.low, b.low_open), (b.high, b.high_open))
        if end and is_open
    ]
    return positive and (not goal.strict or zeros == 0 or c in left_out)


def _clears(coefficients: list[Number], reach: Fraction, form: Expansion) -> bool:
    """Whether each polynomial with such coefficients is seen to be > 0 from 0 to `reach`."""
    if coefficients[0] > 0:
        scale, lows = form.interval(ONE) / coefficients[0], []
        for a in coefficients:
            lows.append((scale * a).fixed(KEPT_BITS)[0])
            scale = scale * reach
        return is_positive(lows)
    return False


def mean_value(margin: Term, sides: Box, values: Values) -> tuple[Number, dict[str, Number]]:
    """Move each variable in turn to one point. The value there, and what each move may change."""
    box, changes = dict(values.box), dict[str, Number]()
    for x, (u, v) in sides.items():
        if x in margin.free and u is not None and v is not None and u < v:
            with suppress(ArithmeticError):  # Then the variable keeps its whole range.
                moving = {y: [box[y], ONE] if y == x else [box[y]] for y in box}
                slope = [*Expansion(values.precision, 1).series(margin, moving), ZERO][1]
                c = u if slope >= 0 else v if slope <= 0 else (u + v) / 2
                changes[x], box[x] = slope * values.hull(u - c, v - c), c
    return (Values(values.precision, box) if changes else values).of(margin), changes
