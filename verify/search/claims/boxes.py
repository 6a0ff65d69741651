"""Covers a cell with boxes, on each of which an enclosure settles a goal.

Most goals that come here touch 0 somewhere, and no boxes will do. So the places where that tends
to happen are tried first, each with one tiny box.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product
from math import ceil, floor, inf, isqrt
from typing import Any, NamedTuple

from flint import arb, ctx, fmpq

from verify.checker.language.calculus import tidy
from verify.checker.language.goals import Cell, Goal
from verify.checker.language.proofs import Proof
from verify.checker.language.terms import Term, number
from verify.exact.rationals import inside
from verify.search.claims import descent, forms
from verify.search.claims.balls import Point, exact, fraction, in_order, is_known, log_size
from verify.search.claims.charts import Chart, Reading
from verify.search.claims.domains import is_defined
from verify.search.claims.enclosures import SLACK, Box, Enclosures, span
from verify.search.claims.intervals import ball, wide
from verify.search.claims.outcomes import Work, portion
from verify.search.precision import working_precision

Leaf = tuple[int, int, Term | None]  # order, precision, centre

MAX_WORK, LOOKING = 8_000_000, 15_000
MAX_ORDER, LEAST, FINE, MOST = 40, 64, 320, 4096  # The last three are precisions.
# A margin so many bits below its terms is taken for a touch: in one variable, and in several.
LOST_ON_A_LINE, LOST_IN_SPACE = 170, 40
MAX_FAR = Fraction(2**80)
# A leaf takes the checker so many times the work. A replay may take twice the search's allowance.
REPLAY = 8


class _Hopeless(Exception):
    pass


def cover(goal: Goal, work: Work, most: int = MAX_WORK) -> Proof | None:
    """A proof by the rule `box`, within `most` units. The margin must be known to be defined."""
    goal, hints = goal._replace(margin=tidy(goal.margin)), None
    with portion(work, most) as part, suppress(_Hopeless):
        part.spend(20 + 2 * len(in_order(goal.margin)))
        hints = _Cover(goal, part).hints() if goal.margin.free else [_constant(goal, part)]
    return None if hints is None else Proof("box", tuple(hints))


def suspects(goal: Goal, work: Work) -> Iterator[Point]:
    """A point of each box that enclosures do not settle, large boxes first.

    This leads to a failure that is too narrow for samples to meet, or is one among many dips.
    """
    goal = goal._replace(margin=tidy(goal.margin))
    if goal.margin.free and not any(map(_counts, in_order(goal.margin))):
        with suppress(_Hopeless):
            yield from _Cover(goal, work).suspects()


def evaluated(goal: Goal, work: Work) -> Proof | None:
    """A proof for a constant, which is also seen to be defined."""
    with suppress(_Hopeless):
        return Proof("box", (_constant(goal, work, False),))
    return None


def _constant(goal: Goal, work: Work, defined: bool = True) -> Leaf:
    summed = any(part.op == "sum" for part in in_order(goal.margin))
    for precision in (LEAST, 256, 1024, MOST)[summed:]:  # A long sum is best done only once.
        with working_precision(precision - SLACK), suppress(ArithmeticError):
            value = (values := Enclosures({}, work)).of(goal.margin)
            if forms.suffices(value, goal) and (defined or is_defined(goal.margin, values)):
                return 0, precision, None
            if value <= 0:
                break
    raise _Hopeless


def _hull(cell: Cell, work: Work) -> Box:
    """A box that holds the cell, and is a little wider than the checker's at an inexact end."""
    box: dict[str, tuple[Fraction | None, Fraction | None]] = {}
    with working_precision(LEAST - 8):
        for b in cell.binders:
            values, sides = Enclosures.on(box, work), list[Fraction | None]([None, None])
            for i, end in enumerate((b.low, b.high)):
                try:
                    x = values.of(end) if end else span(None, None)
                except ArithmeticError:
                    raise _Hopeless from None
                if is_known(side := x if isinstance(x, fmpq) else (x.low, x.high)[i]):
                    y = fraction(side)
                    sides[i] = Fraction((ceil, floor)[i](y)) if b.stride else y
            box[b.name] = sides[0], sides[1]
    return box


class _Piece(NamedTuple):
    """`lean` counts the cuts in a row that kept its low end (< 0), or its high end."""

    sides: Box
    depth: int = 0
    lean: int = 0

    def halves(self, x: str, at: Fraction) -> "list[_Piece]":
        (low, high), depth = self.sides[x], self.depth + 1
        return [
            _Piece({**self.sides, x: (at, high)}, depth, max(self.lean, 0) + 1),
            _Piece({**self.sides, x: (low, at)}, depth, min(self.lean, 0) - 1),
        ]


class _Cover:
    def __init__(self, goal: Goal, work: Work) -> None:
        self.goal, self.work, self.box = goal, work, _hull(goal.cell, work)
        self.names = [x for x in goal.cell.names if x in goal.margin.free]
        # The hull itself respects the others.
        self.constraints = [*goal.cell.conditions] + [
            need for b in goal.cell.binders if b.mentions for need in b.bounds()
        ]
        self.on_a_line = len(self.names) == 1
        self.most_lost = LOST_ON_A_LINE if self.on_a_line else LOST_IN_SPACE
        self.zeros: list[Fraction] = []
        self.lost = 0

    def hints(self) -> list[Any]:
        with working_precision(LEAST - SLACK):
            empty = any(u is not None and v is not None and u > v for u, v in self.box.values())
            if empty or self._is_plain(Enclosures.on(self.box, self.work)):
                return [(0, LEAST, None)]
        if any(map(_counts, in_order(self.goal.margin))):
            raise _Hopeless
        self._try_corners()
        self._look()
        hints, pending, replay = list[Any](), [_Piece(self.box)], 2 * self.work.left
        while pending:
            piece, before = pending.pop(), self.work.left
            found = self._attempt(piece.sides, _precision(self.lost))
            if isinstance(found, str):
                hints.append((found, number(at := self._cut(found, piece))))
                pending += piece.halves(found, at)
            elif (replay := replay - REPLAY * (before - self.work.left)) > 0:
                hints.append(found)
            else:
                raise _Hopeless
        return hints

    def suspects(self) -> Iterator[Point]:
        pending, self.on_a_line = (
            deque([_Piece(self.box)]),
            False,
        )  # Slopes are quicker than series.
        while pending:
            piece = pending.popleft()
            if isinstance(x := self._attempt(piece.sides, 2 * LEAST), str):
                with suppress(_Hopeless):
                    pending += piece.halves(x, at := self._cut(x, piece))
                    others = {y: self._place(*piece.sides[y], 0) for y in self.box if y != x}
                    yield {**others, x: at}

    def _try_corners(self) -> None:
        width = Fraction(1, 2 ** (self.most_lost + 20))
        tips = []
        for x in self.names:
            u, v = self.box[x]
            step = width * (1 if u is None or v is None else v - u)
            low = (None, -MAX_FAR) if u is None else (u, u + step)
            tips.append([(MAX_FAR, None) if v is None else (v - step, v), low])
        for corner in islice(product(*tips), 16):
            for u, v in corner if self.on_a_line else ():
                end = u if u == self.box[self.names[0]][0] else v
                if end is not None and self._vanishes_at(end):
                    self.zeros.append(end)
            self._try(dict(zip(self.names, corner, strict=True)))

    def _try(self, sides: Box) -> None:
        if isinstance(self._attempt({**self.box, **sides}, FINE), str):
            raise _Hopeless

    def _vanishes_at(self, x: Fraction) -> bool:
        with suppress(ArithmeticError):
            value = Enclosures({self.names[0]: exact(x)}, self.work).of(self.goal.margin)
            return bool(value >= 0 and value <= 0)
        return False

    def _look(self) -> None:
        """How near the margin comes to 0 on the closure of the cell, with integers as reals."""
        binders = [
            b._replace(low_open=False, high_open=False, kind="real") for b in self.goal.cell.binders
        ]
        closure = Cell(tuple(binders), self.goal.cell.conditions)
        chart = Chart(self.goal._replace(cell=closure), self.work, self._watch)
        with portion(self.work, LOOKING * len(self.names)) as chart.work:
            start = descent.lowest(descent.scattered(chart, 24, False))
            if self.on_a_line:
                i = closure.names.index(self.names[0])
                descent.along(chart, start.spot, i, False, None, 40)
            else:
                descent.polished(chart, descent.descended(chart, start, 1, False), 6)
        sizes = [r.size for r in chart.readings.values() if r.place and not self._is_by_zero(r)]
        self.lost = int(-min([0, *sizes]))
        if self.lost > self.most_lost:
            raise _Hopeless

    def _watch(self, reading: Reading) -> None:
        """A Taylor form can prove an exact zero in one variable, at its centre."""
        if is_known(reading.margin) and (reading.margin < 0 or not self._is_by_zero(reading)):
            x, step = reading.point[self.names[0]], Fraction(1, 2**self.most_lost)
            if not (self.on_a_line and self._vanishes_at(x)):
                raise _Hopeless
            self.zeros.append(x)
            for sides in ((x - step, x), (x, x + step)):
                self._try({self.names[0]: sides})

    def _is_by_zero(self, reading: Reading) -> bool:
        x = (reading.place or {})[self.names[0]]
        return any(abs(x - exact(zero)) < fmpq(1, 50) for zero in self.zeros)

    def _is_plain(self, values: Enclosures) -> bool:
        return forms.misses(self.constraints, values) or forms.directly(self.goal, values)

    def _attempt(self, sides: Box, precision: int) -> Leaf | str:
        """A leaf, or else the variable to cut."""
        with working_precision(precision - SLACK):
            values = Enclosures.on(sides, self.work)
            self.work.spend(30)
            if self._is_plain(values):
                return 0, precision, None
            if self.on_a_line:
                return self._expanded(sides, values) or self._widest(sides, values)
            shown, losses = forms.by_slopes(self.goal, sides, values)
            if shown:
                return 1, precision, None
            if len(losses) == len(self.names) and max(losses.values()) > 0:
                return max(losses, key=losses.__getitem__)
            return self._widest(sides, values)

    def _expanded(self, sides: Box, values: Enclosures) -> Leaf | None:
        """The order and the precision grow with the bits that cancel on this very box."""
        x, margin = self.names[0], self.goal.margin
        u, v = sides[x]
        if u is None or v is None or margin not in values.known:
            return None
        if not (whole_range := wide(values.of(margin))).is_finite():
            return None
        self.work.spend(60)
        if zeros := [zero for zero in self.zeros if u <= zero <= v]:
            centre, order, precision = zeros[0], 14, max(ctx.prec + SLACK, 128)
        else:
            centre = inside(u + (v - u) * 3 / 8, v - (v - u) * 3 / 8)
            if (middle := self._at(centre)) is None:
                return None
            lost = max(0, int(log_size(whole_range.high - whole_range.low) - log_size(middle)))
            terms = (wide(y).high for t, y in values.known.items() if t.value is None)
            top = max(log_size(y) for y in terms if y.is_finite())
            order = min(4 + lost // 3, MAX_ORDER)
            precision = max(ctx.prec + SLACK, _precision(min(top - log_size(middle), lost + 64)))
        if centre not in (u, v) and zeros:
            return None
        with working_precision(precision - SLACK):
            values = values if ctx.prec == LEAST - SLACK else Enclosures.on(sides, self.work)
            found = forms.by_series(self.goal, sides, values, centre, order, bool(zeros))
            if found is None and zeros and not v - u > Fraction(1, 2**20):
                found = forms.by_series(self.goal, sides, values, centre, MAX_ORDER, True)
        return None if found is None else (found, precision, number(centre))

    def _at(self, x: Fraction) -> arb | None:
        """The margin there, if it is positive. If it is not, only a condition can save the goal."""
        with suppress(ArithmeticError), working_precision(2 * FINE):
            value = Enclosures({self.names[0]: exact(x)}, self.work).of(self.goal.margin)
            if value > 0:
                return ball(value)
            if value >= 0 and value <= 0:
                self.zeros.append(x)
            elif not self.constraints:
                raise _Hopeless
        return None

    def _widest(self, sides: Box, values: Enclosures) -> str:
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
            return Fraction(1, (1 + abs(int(u or v or 0))).bit_length())
        return (v - u) / (1 + abs(u) + abs(v))

    def _cut(self, name: str, piece: _Piece) -> Fraction:
        self.work.spend(60)
        (u, v), b = piece.sides[name], self.goal.cell.binder(name)
        if piece.depth > len(self.box) * (32 + self.lost) or (u is not None and u == v):
            raise _Hopeless
        at = self._place(u, v, piece.lean)
        for end, side in zip((b.low, b.high), self.box[name], strict=True):
            if end and end.value is None and side and abs(at - side) * 2**44 < abs(side):
                raise _Hopeless  # The cut might lie outside the checker's hull.
        return at

    def _place(self, u: Fraction | None, v: Fraction | None, lean: int) -> Fraction:
        for zero in self.zeros:
            if (u is None or u < zero) and (v is None or zero < v):
                return zero
        if u is None:
            return Fraction(0) if v is None else -_beyond(-v)
        if v is None:
            return _beyond(u)
        if 0 < 64 * u < v or u < 64 * v < 0:
            middle = min(u, v, key=abs) * isqrt(int(max(u / v, v / u)))
            return inside(*sorted((middle, 2 * middle)))
        if len(self.box) == 1 and abs(lean) > 4:  # Close in on a singular end.
            reach = (v - u) / 2 ** (abs(lean) - 4)
            return inside(u, u + reach) if lean < 0 else inside(v - reach, v)
        return inside(u + (v - u) * 7 / 16, v - (v - u) * 7 / 16)


def _counts(term: Term) -> bool:
    """Whether a variable stands where only a whole number has an enclosure."""
    held = {"tail": term.args[:2], "envelope": term.args[1:]}.get(term.op, ())
    return any(x.free for x in ([term] if term.op in ("sum", "factorial", "binomial") else held))


def _precision(lost: float) -> int:
    return min(LEAST * (1 + int(max(lost, 0) + 44) // LEAST), MOST) if lost < inf else MOST


def _beyond(x: Fraction) -> Fraction:
    if x > MAX_FAR:
        raise _Hopeless
    return Fraction(0) if x < 0 else Fraction(max(2 * int(x) + 1, int(x) ** 2 // 8))


def _is_met(values: Enclosures, term: Term) -> bool:
    with suppress(ArithmeticError):
        return bool(values.of(term) >= 0)
    return False
