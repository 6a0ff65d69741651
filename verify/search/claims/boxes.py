"""Covers a cell with boxes on each of which the checker's enclosures settle a goal."""

from fractions import Fraction
from math import inf, isqrt
from typing import Any, NamedTuple

from flint import fmpq

from verify.checker.arithmetic.enclosures import Number, ends, exactly
from verify.checker.budget import spend
from verify.checker.claims.context import Box, hull, values_on
from verify.checker.claims.rules import box as rule
from verify.checker.claims.taylor import Values
from verify.checker.conditions import Rejected
from verify.checker.language.calculus import tidy
from verify.checker.language.goals import Cell, Goal
from verify.checker.language.proofs import Proof
from verify.checker.language.terms import number, subterms
from verify.exact.rationals import inside
from verify.search.claims import descent
from verify.search.claims.balls import MAX_TERMS, Balls, fraction, is_known
from verify.search.claims.charts import Chart, Reading
from verify.search.claims.outcomes import Work
from verify.search.claims.trials import STEPS_PER_UNIT, portion, trial

MAX_WORK, LOOKING = 8_000_000, 60_000
PRECISIONS = (64, 256, 1024, 4096)
MAX_LOST_BITS = 170  # A margin this far below its terms is taken for a touch.
MAX_FAR = 2**80


class _Hopeless(Exception):
    pass


def cover(goal: Goal, work: Work, most: int = MAX_WORK) -> Proof | None:
    """A proof by the rule `box`, within `most` units. The margin must be known to be defined."""
    goal, proof = goal._replace(margin=tidy(goal.margin)), None
    if not goal.margin.free:
        return _constant(goal, work, most)
    try:
        with trial(work, most):
            proof = _Cover(goal, work).proof()
    except _Hopeless:
        return None
    return proof


def _constant(goal: Goal, work: Work, most: int) -> Proof | None:
    if (value := goal.margin.value) is not None:
        holds = value > 0 or (value == 0 and not goal.strict)
        return Proof("box", ((0, PRECISIONS[0], None),)) if holds else None
    with trial(work, most):
        for precision in PRECISIONS:
            margin = Values(precision, {}).of(goal.margin)
            if margin > 0 or (margin >= 0 and not goal.strict):
                return Proof("box", ((0, precision, None),))
            if margin <= 0 or (precision == PRECISIONS[1] and not _is_clear(goal, work)):
                break
    return None


def _is_clear(goal: Goal, work: Work) -> bool:
    """Whether more bits will show a constant to be positive."""
    chart = Chart(goal._replace(cell=Cell()), work, longest=MAX_TERMS, precision=PRECISIONS[-1])
    return bool(chart.read(()).margin > 0)


class _Piece(NamedTuple):
    """`lean` counts the cuts in a row that kept its low end (< 0), or its high end."""

    sides: Box
    depth: int = 0
    lean: int = 0


class _Cover:
    def __init__(self, goal: Goal, work: Work) -> None:
        self.goal, self.work, self.box = goal, work, hull(goal.cell)
        self.constraints = goal.cell.constraints()
        self.names = [x for x in goal.cell.names if x in goal.margin.free]
        self.zeros: list[Fraction] = []
        self.lost = 0

    def proof(self) -> Proof | None:
        if (leaf := self._plain(self.box, PRECISIONS[0])) is not None:
            return Proof("box", (leaf,))
        self._look()
        self.precision = min(64 + (self.lost + 15) // 32 * 48, PRECISIONS[-1])
        hints, pending = list[Any](), [_Piece(self.box)]
        while pending:
            piece = pending.pop()
            leaf, name = self._attempt(piece)
            if leaf is not None:
                hints.append(leaf)
                continue
            low, high = piece.sides[name]
            if piece.depth > len(self.box) * (24 + self.lost) or (low is not None and low == high):
                return None
            at = self._cut(name, piece)
            hints.append((name, number(at)))
            pending += [
                _Piece({**piece.sides, name: (at, high)}, piece.depth + 1, max(piece.lean, 0) + 1),
                _Piece({**piece.sides, name: (low, at)}, piece.depth + 1, min(piece.lean, 0) - 1),
            ]
        return Proof("box", tuple(hints))

    def _look(self) -> None:
        """How near the margin comes to 0 on the closure of the cell, with integers as reals."""
        binders = [
            b._replace(low_open=False, high_open=False, kind="real") for b in self.goal.cell.binders
        ]
        closure = Cell(tuple(binders), self.goal.cell.conditions)
        chart = Chart(self.goal._replace(cell=closure), self.work, self._watch)
        with portion(self.work, LOOKING * len(self.names)) as chart.work:
            start = descent.lowest(descent.scattered(chart, 40, False))
            if len(self.names) == 1:
                descent.along(
                    chart, start.spot, closure.names.index(self.names[0]), False, None, 40
                )
            else:
                descent.polished(chart, descent.descended(chart, start, 1, False), 6)
        seen = [r for r in chart.readings.values() if abs(r.size) < inf and not self._by_zero(r)]
        if not seen or any(part.op == "sum" and part.free for part in subterms(self.goal.margin)):
            raise _Hopeless
        self.lost = int(max(0, -descent.lowest(seen).size))
        if self.lost > (MAX_LOST_BITS if len(self.names) == 1 else 40):
            raise _Hopeless

    def _watch(self, reading: Reading) -> None:
        """A Taylor form can prove an exact zero in one variable, at its centre."""
        if not is_known(reading.margin):
            return
        x = (reading.point or {})[self.names[0]]
        if len(self.names) == 1 and isinstance(reading.margin, fmpq) and reading.margin == 0:
            self.zeros.append(x)
        elif reading.margin < 0 or not self._by_zero(reading):
            raise _Hopeless

    def _by_zero(self, reading: Reading) -> bool:
        x = (reading.point or {})[self.names[0]]
        return any(abs(x - zero) < Fraction(1, 50) for zero in self.zeros)

    def _plain(self, sides: Box, precision: int) -> tuple[Any, ...] | None:
        values = values_on(sides, precision)
        shown = rule.misses(self.constraints, sides, values) or self._holds(sides, values, 0, None)
        return (0, precision, None) if shown else None

    def _holds(self, sides: Box, values: Values, order: int, centre: Fraction | None) -> bool:
        try:
            return rule.holds(self.goal, sides, values, order, centre)
        except (ArithmeticError, Rejected):
            return False

    def _attempt(self, piece: _Piece) -> tuple[tuple[Any, ...] | None, str]:
        """A leaf, or else the variable to cut."""
        sides, precision = piece.sides, self.precision
        if len(self.names) == 1 and self.zeros:
            precision += 64
        if (leaf := self._plain(sides, precision)) is not None:
            return leaf, ""
        values = values_on(sides, precision)
        if len(self.names) == 1:
            for order, centre in self._forms(*sides[self.names[0]]):
                if self._holds(sides, values, order, centre):
                    return (order, precision, number(centre)), ""
        elif (name := self._by_slopes(sides, values)) is not None:
            return ((1, precision, None), "") if name == "" else (None, name)
        return None, self._widest(sides, values)

    def _forms(self, u: Fraction | None, v: Fraction | None) -> list[tuple[int, Fraction]]:
        if u is None or v is None:
            return []
        order = min(4 + self.lost // 4, rule.MAX_ORDER)
        for zero in self.zeros:
            if u <= zero <= v:
                return [(min(order + 8, rule.MAX_ORDER), zero)] if zero in (u, v) else []
        return [(order + 3 * bool(self.zeros), inside(u + (v - u) * 3 / 8, v - (v - u) * 3 / 8))]

    def _by_slopes(self, sides: Box, values: Values) -> str | None:
        """The variable that loses most in the mean-value form; or "", if that form will do."""
        try:
            value, changes = rule.mean_value(self.goal.margin, sides, values)
            total = values.total([value, *changes.values()])
        except ArithmeticError:
            return None
        if changes and (total > 0 or (total >= 0 and not self.goal.strict)):
            return ""
        if len(changes) < len(self.names) or not value > 0:
            return None
        return min(changes, key=lambda x: _low(changes[x]))

    def _widest(self, sides: Box, values: Values) -> str:
        """Among the margin's variables, and those of the constraints that cross the box."""
        names = set(self.names)
        for term, _ in self.constraints:
            if len(term.free) > 1 and not names.isdisjoint(term.free) and not _is_met(values, term):
                names |= term.free
        return max((x for x in sides if x in names), key=lambda x: self._width(x, *sides[x]))

    def _width(self, x: str, u: Fraction | None, v: Fraction | None) -> Fraction:
        low, high = self.box[x]
        if low is not None and high is not None and u is not None and v is not None:
            return (v - u) / (high - low or 1)
        if u is None or v is None:
            return Fraction(1, (1 + int(abs(u or v or 0))).bit_length())
        return (v - u) / (1 + abs(u) + abs(v))

    def _cut(self, name: str, piece: _Piece) -> Fraction:
        u, v = piece.sides[name]
        for zero in self.zeros:
            if (u is None or u < zero) and (v is None or zero < v):
                return zero
        if u is None:
            return Fraction(0) if v is None else -_beyond(-v)
        if v is None:
            return _beyond(u)
        if 0 < 64 * u < v or u < 64 * v < 0:
            return inside(*sorted(x * isqrt(int(max(u / v, v / u))) * k for x, k in _near(u, v)))
        if len(self.box) == 1 and abs(piece.lean) > 4:  # Close in on a singular end.
            reach = (v - u) / 2 ** (abs(piece.lean) - 4)
            return inside(u, u + reach) if piece.lean < 0 else inside(v - reach, v)
        return inside(u + (v - u) * 7 / 16, v - (v - u) * 7 / 16)


def _near(u: Fraction, v: Fraction) -> list[tuple[Fraction, int]]:
    return [(min(u, v, key=abs), k) for k in (1, 2)]


def _beyond(x: Fraction) -> Fraction:
    if x > MAX_FAR:
        raise _Hopeless
    return Fraction(0) if x < 0 else Fraction(max(2 * int(x) + 1, int(x) ** 2 // 8))


def _is_met(values: Values, term: Any) -> bool:
    try:
        return values.of(term) >= 0
    except ArithmeticError:
        return False


def _low(x: Number) -> Fraction | float:
    return -inf if (end := ends(x)[0]) is None else exactly(end)
