"""The three ways in which the rule `box` settles one box: directly, by slopes, and by a series."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import takewhile
from typing import Any

from flint import arb, fmpq

from verify.checker.language.functions import Need
from verify.checker.language.goals import Goal
from verify.search.claims.balls import exact
from verify.search.claims.enclosures import Box, Enclosures, span
from verify.search.claims.halving import UNIT_BITS, clears
from verify.search.claims.intervals import Interval, Number, ball, wide
from verify.search.claims.outcomes import Work
from verify.search.claims.series import Expansion, Series
from verify.search.thresholds.functions import fixed

_HAIR = arb(2) ** -30


def suffices(value: Number, goal: Goal) -> bool:
    return bool(value > 0 if goal.strict else value >= 0)


def directly(goal: Goal, values: Enclosures) -> bool:
    with suppress(ArithmeticError):
        return suffices(values.of(goal.margin), goal)
    return False


def misses(constraints: Iterable[Need], values: Enclosures) -> bool:
    """Whether the box holds no point of the cell."""
    for term, kind in constraints:
        with suppress(ArithmeticError):
            if values.of(term) < 0 or (kind == ">" and values.of(term) <= 0):
                return True
    return False


def by_slopes(
    goal: Goal, sides: Box, values: Enclosures, lenient: bool = False
) -> tuple[bool, dict[str, arb]]:
    """Whether the mean-value form will do, and the most that each variable takes off in it.

    A slope may be of one sign for the checker, and not quite here. Then both readings must do.
    """
    losses, start, doubtful = dict[str, arb](), values, False
    for x, (u, v) in sides.items():
        if x in goal.margin.free and u is not None and v is not None and u < v:
            with suppress(ArithmeticError):
                slope = wide([*Expansion(values, x, 1, _itself).of(goal.margin), 0][1])
                fall, rise = -slope.low, slope.high
                doubt = bool(0 < min(fall, rise) < max(fall, rise) * _HAIR)
                if slope >= 0 or slope <= 0 or (doubt and lenient):
                    c = u if rise >= fall else v
                else:
                    c, doubtful = (u + v) / 2, doubtful or doubt
                losses[x] = -(slope * span(u - c, v - c)).low
                values = values.moved(x, exact(c))
                values.work.spend(40)
    with suppress(ArithmeticError):
        value = values.of(goal.margin)
        if losses and suffices(value - wide(sum(losses.values())), goal):
            return not doubtful or by_slopes(goal, sides, start, True)[0], losses
        if value > 0:
            return False, losses
    return False, {}


def by_series(
    goal: Goal, sides: Box, values: Enclosures, centre: Fraction, most: int, vanishes: bool
) -> int | None:
    """A low order, up to `most`, whose Taylor form will do. The margin has one variable."""
    (x,) = goal.margin.free
    u, v = sides[x]
    if u is None or v is None:
        return None
    try:
        everywhere = Expansion(values, x, most, ball).of(goal.margin)
        point, lift = values.moved(x, exact(centre)), _exact_ball if vanishes else ball
        there = Expansion(point, x, most, lift, values).of(goal.margin)
    except ArithmeticError:
        return None
    everywhere, there = (f + [fmpq(0)] * (most + 1 - len(f)) for f in (everywhere, there))
    reaches = [arb(exact(end - centre)) for end in (u, v) if end != centre]
    zeros = len([*takewhile(lambda c: c == 0, there[:most])])
    if zeros and (len(reaches) > 1 or (goal.strict and not _is_left_out(goal, x, centre))):
        return None
    for order in range(max(zeros, 1), most + 1):
        f = [*there[zeros:order], everywhere[order]]
        if all(_is_positive(f, h, zeros, values.work) for h in reaches):
            return order
    return None


def _is_positive(f: Series, reach: arb, zeros: int, work: Work) -> bool:
    """Whether h^zeros f(h) > 0, for h between 0 and `reach`."""
    work.spend(6)
    first = arb(f[0]) * reach**zeros
    if not first > 0:
        return False
    # The checker divides by the first coefficient as an interval, which widens the others.
    scale = reach**zeros / first
    if len(f) > 1 and (f[-1] * scale * reach ** (len(f) - 1)).rad() > 4:
        return False
    work.spend(3 * len(f))
    lows = []
    for c in f:
        if not abs(term := c * scale) < 2**200:
            return False
        lows.append(fixed(term.lower(), UNIT_BITS))
        scale *= reach
    return clears(lows, work)


def _is_left_out(goal: Goal, x: str, value: Fraction) -> bool:
    b = goal.cell.binder(x)
    ends = ((b.low, b.low_open), (b.high, b.high_open))
    return any(end and is_open and end.value == value for end, is_open in ends)


def _itself(x: Number) -> Number:
    return x


def _exact_ball(x: Number) -> Any:
    return ball(x) if isinstance(x, Interval) else x
