"""Points of a cell, each coordinate measured from a landmark, and a goal's margin at them."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import ceil, floor, inf
from typing import NamedTuple, TypeAlias

from flint import arb, ctx, fmpq

from verify.checker.language.calculus import derivative, tidy
from verify.checker.language.goals import Binder, Goal
from verify.checker.language.terms import ONE, ZERO, Term, number, substituted, subterms, variable
from verify.search.claims.balls import Balls, Point, Real, Sums, fraction, is_known, log_size
from verify.search.claims.outcomes import Work
from verify.search.precision import working_precision

MAX_LANDMARKS, MAX_LANDMARK_SIZE = 8, 12
_SPECIAL = {"abs": 0, "log": 0, "xlogx": 0, "pow": 0, "div": 1, "xlogy": 1}


class Position(NamedTuple):
    """base + unit * step. The terms use earlier variables, so the position moves with those."""

    base: Term
    unit: Term
    step: Fraction


Spot: TypeAlias = tuple[Position, ...]


class Reading(NamedTuple):
    """`size` is log2 of a positive margin, less that of its terms if the chart is relative.

    It is -inf where the margin may be 0, and inf where it is negative, or has no value.
    """

    size: float
    spot: Spot
    point: Point | None = None
    margin: Real = None


class Chart:
    """`watch` is shown, once, each point of the cell at which the margin is not seen to be > 0.

    `longest` bounds the sums that are worked out. `precision` is used where a sign needs it.
    """

    def __init__(
        self,
        goal: Goal,
        work: Work,
        watch: Callable[[Reading], None] = lambda _: None,
        longest: int = 300,
        precision: int = 0,
    ) -> None:
        self.goal, self.work, self.watch = goal, work, watch
        self.longest, self.precision = longest, precision
        self.binders, self.sums, self.relative = goal.cell.binders, Sums(), True
        self.addends = _addends(goal.margin)
        self.readings: dict[tuple[object, ...], Reading] = {}

    def position(self, i: int, step: Fraction) -> Position:
        """A share of a bounded range; otherwise a distance from its end, or from 0."""
        low, high = self.binders[i].low, self.binders[i].high
        if low and high:
            return Position(low, high - low, step)
        return Position(low or high or ZERO, -ONE if high else ONE, step)

    def landmarks(self, i: int) -> list[Term]:
        """The values of a variable at which something tends to happen."""
        names, cell = self.goal.cell.names, self.goal.cell
        found = [
            root
            for term in (*(need.term for need in cell.conditions), *_switches(self.goal.margin))
            if term.free <= set(names[: i + 1]) and (root := _root(term, names[i])) is not None
        ][:MAX_LANDMARKS]
        earlier = [variable(b.name) for b in self.binders[:i] if b.kind == self.binders[i].kind]
        found += [ZERO, ONE, number(Fraction(1, 2)), *earlier[-2:], *(1 - y for y in earlier[-1:])]
        return [x for x in dict.fromkeys(found) if x not in self.binders[i][1:3]]

    def point(self, spot: Spot) -> Point | None:
        """None if a position is outside its range. The conditions are not tested."""
        point: dict[str, Fraction] = {}
        balls = Balls(point, self.work, self.longest, self.sums)
        for binder, (base, unit, step) in zip(self.binders, spot, strict=False):
            self.work.spend(15)
            values = [balls.rational(term) for term in (base, unit)]
            if values[0] is None or values[1] is None:
                return None
            x = _placed(binder, values[0] + values[1] * step, balls)
            if x is None:
                return None
            point[binder.name] = x
        return point

    def read(self, spot: Spot) -> Reading:
        point = self.point(spot)
        if point is None:
            return Reading(inf, spot)
        key = (self.relative, self.longest, *(x.as_integer_ratio() for x in point.values()))
        if (known := self.readings.get(key)) is not None:
            return Reading(known.size, spot, known.point, known.margin)
        found = self.readings[key] = self.measure(point, spot)
        if found.point is not None and not found.margin > 0:
            self.watch(found)
        return found

    def look(self, point: Point) -> Reading:
        """At a point that may lie anywhere. The watcher is not told."""
        spot = tuple(Position(ZERO, ONE, point[b.name]) for b in self.binders)
        return self.measure(point, spot) if self.point(spot) == point else Reading(inf, spot)

    def measure(self, point: Point, spot: Spot) -> Reading:
        balls = Balls(point, self.work, self.longest, self.sums)
        if not all(map(balls.meets, self.goal.cell.conditions)):
            return Reading(inf, spot)
        margin = balls.of(self.goal.margin)
        self.work.spend(30)
        if margin > 0:
            parts = (balls.of(term) for term in self.addends if self.relative)
            sizes = [log_size(x) for x in parts if x > 0 or x < 0]
            return Reading(log_size(margin) - sum(sizes) / max(len(sizes), 1), spot, point, margin)
        if margin < 0 or not is_known(margin):
            return Reading(inf, spot, point, margin)
        if not isinstance(margin, fmpq) and ctx.prec < self.precision:
            with working_precision(self.precision):
                return self.measure(point, spot)
        return Reading(-inf, spot, point, margin)


def _placed(binder: Binder, x: Fraction, balls: Balls) -> Fraction | None:
    """A real x if it is in range, or the integer of the range that is nearest to it."""
    limits = []
    for end, is_open, side in (
        (binder.low, binder.low_open, 1),
        (binder.high, binder.high_open, -1),
    ):
        limit = None if end is None else balls.rational(end)
        if end and limit is None:
            return None
        if end and limit is not None and not binder.stride:
            gap = (x - limit) * side
            if end.value is None and isinstance(ball := balls.of(end), arb):
                gap -= 4 * fraction(ball.rad())
            if gap < 0 or (gap == 0 and is_open):
                return None
        limits.append(limit)
    if not binder.stride:
        return x
    odd, (low, high) = binder.stride - 1, limits
    j = round(x) | odd
    j = j if low is None else max(j, ceil(low) | odd)
    j = j if high is None else min(j, (floor(high) - odd) | odd)
    return Fraction(j) if low is None or j >= low else None


def _addends(margin: Term) -> list[Term]:
    """The two sides; or the terms of one, if the other is 0."""
    found = [x for x in margin.args if x is not ZERO] if margin.op in ("add", "sub") else []
    if len(found) == 1:
        return _addends(found[0])
    return found or [ONE]


def _switches(margin: Term) -> Iterator[Term]:
    """The terms at whose zeros the margin has a corner, a pole or an edge of its domain."""
    for term in subterms(margin):
        if term.op in ("max", "min"):
            yield term.args[0] - term.args[1]
        elif term.op in _SPECIAL:
            yield term.args[_SPECIAL[term.op]]


def _root(term: Term, x: str) -> Term | None:
    """The value of x at which a short term that is linear in it vanishes."""
    if x not in term.free or len(subterms(term)) > MAX_LANDMARK_SIZE:
        return None
    found = derivative(term, x)
    if found is None or x in found[0].free or found[0] is ZERO:
        return None
    return tidy(-substituted(term, {x: ZERO}) / found[0])
