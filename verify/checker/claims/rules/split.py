"""`split`: cover the cell by smaller ones."""

from verify.checker.budget import spend
from verify.checker.claims.context import Context
from verify.checker.claims.rules import MALFORMED, Hints
from verify.checker.conditions import Rejected, require
from verify.checker.language.functions import Need
from verify.checker.language.goals import Cell, Goal
from verify.checker.language.terms import Term, number


def split(goal: Goal, context: Context, hints: Hints) -> list[Goal]:
    """At a value (x, z), into each value of an integer (x), by a sign (g), or into nothing."""
    match hints:
        case (str(x), Term() as z) if x in goal.cell.names:
            return _at(goal, context, x, z)
        case (str(x),) if x in goal.cell.names:
            return _each(goal, context, x)
        case (Term() as g,):
            context.defined(g)
            binders, conditions = goal.cell
            sides = (Need(g, ">="), Need(-g, ">"))
            return [goal._replace(cell=Cell(binders, (*conditions, side))) for side in sides]
        case ("empty", Term() as g, None):
            context.need([Need(g, ">="), Need(-g, ">")], "the contradiction")
            return []
    raise Rejected(MALFORMED)


def _at(goal: Goal, context: Context, x: str, z: Term) -> list[Goal]:
    cell, b = goal.cell, goal.cell.binder(x)
    require(z.free <= set(cell.names[: cell.names.index(x)]), "z must use earlier variables only")
    context.defined(z)
    context.need(b.lattice(z), "that z is of the variable's kind")
    below, above = b._replace(high=z, high_open=True), b._replace(low=z, low_open=True)
    if b.stride:
        below = b._replace(high=z - b.stride, high_open=False)
        above = b._replace(low=z + b.stride, low_open=False)
    left_out = (z is b.low and b.low_open) or (z is b.high and b.high_open)
    return [
        *[goal._replace(cell=cell.changed(below))] * (z is not b.low),
        *[goal.at(x, z)] * (not left_out),
        *[goal._replace(cell=cell.changed(above))] * (z is not b.high),
    ]


def _each(goal: Goal, context: Context, x: str) -> list[Goal]:
    stride, (low, high) = goal.cell.binder(x).stride, context.box[x]
    if stride == 0 or low is None or high is None:
        raise Rejected("only an integer in a bounded range can be enumerated")
    spend(128 * max(0, int(high - low)))
    first = int(low) | 1 if stride == 2 else int(low)
    return [goal.at(x, number(i)) for i in range(first, int(high) + 1, stride)]
