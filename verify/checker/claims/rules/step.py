"""`step`: induction on an integer, upward from its first value or down from ∞."""

from verify.checker.claims.context import Context
from verify.checker.claims.limits import Limits, anchored
from verify.checker.claims.rules import MALFORMED, Hints
from verify.checker.conditions import Rejected, require
from verify.checker.language.goals import Goal, sign
from verify.checker.language.terms import ZERO, Term, substituted, variable


def step(goal: Goal, context: Context, hints: Hints) -> list[Goal]:
    """The hints are (n, "forward", c, who is strict) or (n, "backward", anchor, limit's hints)."""
    require(len(hints) > 0 and isinstance(hints[0], str), MALFORMED)
    n, (cell, margin, strict) = hints[0], goal
    require(cell.is_loose(n), "n must be in no condition, and in no other range")
    b = cell.binder(n)
    require(b.stride > 0, "n must be an integer")
    following = substituted(margin, {n: variable(n) + b.stride})
    match hints[1:]:
        case ("forward", Term() as c, bool(steep)) if b.low is not None and not b.low_open:
            context.need(b.lattice(b.low), "that the first value is of the variable's kind")
            context.need([sign(c, strict and not steep)], "the sign of the factor")
            before_last = cell.changed(b._replace(high=b.high and b.high - b.stride))
            return [goal.at(n, b.low), Goal(before_last, following - c * margin, strict and steep)]
        case ("backward", Term() as anchor, tuple(moves)) if b.high is None:
            context.defined(margin)
            anchored(Limits(context, b, 1, moves), margin, anchor)
            return [Goal(cell, margin - following, strict), Goal(cell.at(n, ZERO), anchor, False)]
    raise Rejected(MALFORMED)
