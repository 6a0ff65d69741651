"""`slide`: the margin only grows as x leaves an end, where its limit has the sign."""

from verify.checker.claims.context import Context
from verify.checker.claims.limits import Limits, anchored, slope
from verify.checker.claims.rules import MALFORMED, Hints
from verify.checker.conditions import Rejected, require
from verify.checker.language.goals import Goal
from verify.checker.language.terms import ZERO, Term


def slide(goal: Goal, context: Context, hints: Hints) -> list[Goal]:
    """The hints are x, the end (-1 or 1), the anchor, the limit's hints, and who is strict."""
    match hints:
        case (str(x), -1 | 1 as side, Term() as anchor, tuple(moves), bool(steep)):
            require(goal.cell.is_loose(x), "x must be in no condition, and in no other range")
            b = goal.cell.binder(x)
            end, is_open = (b.low, b.low_open) if side < 0 else (b.high, b.high_open)
            require(
                b.kind == "real" and (is_open or end is None), "x must be real, and the end open"
            )
            context.defined(goal.margin)
            rate = slope(context, goal.margin, x)
            anchored(Limits(context, b, side, moves), goal.margin, anchor)
            return [
                Goal(goal.cell, rate if side < 0 else -rate, goal.strict and steep),
                Goal(goal.cell.at(x, ZERO), anchor, goal.strict and not steep),
            ]
    raise Rejected(MALFORMED)
