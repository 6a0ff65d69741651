"""Points of a cell, each coordinate measured from a landmark, and a goal's margin at them."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from math import inf
from typing import NamedTuple, TypeAlias

from flint import ctx, fmpq

from verify.checker.language.calculus import derivative, tidy
from verify.checker.language.goals import Binder, Goal
from verify.checker.language.terms import ONE, ZERO, Term, number, substituted, subterms, variable
from verify.search.claims.balls import Balls, Point, Real, Sums, exact, fraction, is_known, log_size
from verify.search.claims.outcomes import Work
from verify.search.precision import working_precision

MAX_LANDMARKS, MAX_LANDMARK_SIZE = 8, 12
_SPECIAL = {"abs": 0, "log": 0, "xlogx": 0, "pow": 0, "div": 1, "xlogy": 1}


class Position(NamedTuple):
    """base + unit * step. The terms use earlier variables, so the position moves with those."""

    base: Term
    unit: Term
    step: fmpq


Spot: TypeAlias = tuple[Position, ...]
Place: TypeAlias = Mapping[str, fmpq]  # a point, in rationals that are quicker than Python's


class Reading(NamedTuple):
    """`size` is log2 of a positive margin, less that of its terms if the chart is relative.

    It is -inf where the margin may be 0, and inf where it is negative, or has no value.
    """

    size: float
    spot: Spot
    place: Place | None = None
    margin: Real = None

    @property
    def point(self) -> Point:
        return {name: fraction(x) for name, x in (self.place or {}).items()}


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
        self.constants: dict[Term, Real] = {}
        self.families: dict[tuple[int, bool], list[list[Position]]] = {}

    def position(self, i: int, step: fmpq) -> Position:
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

    def place(self, spot: Spot) -> Place | None:
        """None if a position is outside its range. The conditions are not tested."""
        place: dict[str, fmpq] = {}
        balls = Balls(place, self.work, self.longest, self.sums)
        self.work.spend(8 * len(spot))
        for binder, (base, unit, step) in zip(self.binders, spot, strict=False):
            terms = base, unit, binder.low, binder.high
            values = [term and self._value(term, balls) for term in terms]
            if not all(x is None or is_known(x) for x in values):
                return None
            x = _placed(binder, _middle(values[0]) + _middle(values[1]) * step, *values[2:])
            if x is None:
                return None
            place[binder.name] = x
        return place

    def _value(self, term: Term, balls: Balls) -> Real:
        if term.free:
            return balls.of(term)
        if term not in self.constants:
            self.constants[term] = balls.of(term)
        return self.constants[term]

    def read(self, spot: Spot) -> Reading:
        place = self.place(spot)
        if place is None:
            return Reading(inf, spot)
        key = (self.relative, self.longest, *[(x.p, x.q) for x in place.values()])
        if (known := self.readings.get(key)) is not None:
            return Reading(known.size, spot, known.place, known.margin)
        found = self.readings[key] = self.measure(place, spot)
        if found.place is not None and not found.margin > 0:
            self.watch(found)
        return found

    def spot(self, point: Point) -> Spot:
        return tuple(Position(ZERO, ONE, exact(point[b.name])) for b in self.binders)

    def look(self, point: Point) -> Reading:
        """At a point that may lie anywhere. The watcher is not told."""
        place, spot = {name: exact(x) for name, x in point.items()}, self.spot(point)
        return self.measure(place, spot) if self.place(spot) == place else Reading(inf, spot)

    def measure(self, place: Place, spot: Spot) -> Reading:
        balls = Balls(place, self.work, self.longest, self.sums)
        if not all(map(balls.meets, self.goal.cell.conditions)):
            return Reading(inf, spot)
        margin = balls.of(self.goal.margin)
        self.work.spend(20)
        if margin > 0:
            parts = (balls.of(term) for term in self.addends if self.relative)
            sizes = [log_size(x) for x in parts if x > 0 or x < 0]
            return Reading(log_size(margin) - sum(sizes) / max(len(sizes), 1), spot, place, margin)
        if margin < 0 or not is_known(margin):
            return Reading(inf, spot, place, margin)
        if not isinstance(margin, fmpq) and ctx.prec < self.precision:
            with working_precision(self.precision):
                return self.measure(place, spot)
        return Reading(-inf, spot, place, margin)


def _middle(x: Real) -> fmpq:
    return x if isinstance(x, fmpq) else exact(fraction(x))


def _placed(binder: Binder, x: fmpq, low: Real | None, high: Real | None) -> fmpq | None:
    """A real x if it is in range, or the integer of the range that is nearest to it."""
    if not binder.stride:
        above = low is None or x > low or (not binder.low_open and x == low)
        below = high is None or x < high or (not binder.high_open and x == high)
        return x if above and below else None
    odd = binder.stride - 1
    j = int((2 * x + 1).floor()) >> 1 | odd
    j = j if low is None else max(j, int(_middle(low).ceil()) | odd)
    j = j if high is None else min(j, (int(_middle(high).floor()) - odd) | odd)
    return fmpq(j) if low is None or j >= _middle(low) else None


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
