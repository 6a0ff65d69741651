"""The conditions under which a point refutes a claim (Theorem D)."""

from contextlib import suppress
from fractions import Fraction
from math import floor

from verify.checker.arithmetic.enclosures import ends, exactly
from verify.checker.claims.context import Context
from verify.checker.claims.rules import MALFORMED, Hints
from verify.checker.claims.rules.poly import vanishes_at_root
from verify.checker.claims.taylor import Values
from verify.checker.conditions import Rejected, require
from verify.checker.language.functions import FUNCTIONS, Need
from verify.checker.language.goals import Cell, Claim, Goal
from verify.checker.language.terms import Term, number, substituted, subterms

PRECISIONS = (64, 512, 4096)


def obligations(claim: Claim, hints: Hints) -> list[Goal]:
    """Goals that together refute the claim. `i` counts among the claim's own goals."""
    goals = claim.goals()
    match hints:
        case ("false", int(i), tuple(values)) if 0 <= i < len(goals):
            cell, margin, strict = goals[i]
            point, inside = _point(cell, values)
            return [*inside, Goal(Cell(), -substituted(margin, point), not strict)]
        case ("undefined", int(i), tuple(values)) if 0 <= i < len(goals):
            point, inside = _point(goals[i].cell, values)
            found = undefined_part(substituted(goals[i].margin, point))
            require(found is not None, "the claim is not shown to be undefined there")
            return inside
        case ("tie", int(i), Term() as g, tuple(root)) if 0 <= i < len(goals):
            # A root of g breaks a strict goal whose margin is g, and any goal that needs g != 0.
            cell, margin, strict = goals[i]
            ways = [FUNCTIONS[part.op].domain(*part.args) for part in subterms(margin) if part.args]
            needed = [need for way in ways if len(way) == 1 for need in way[0]]
            vital = [margin] * strict + [need.term for need in needed if need.kind in (">", "!=")]
            require(g in vital, "the claim may hold where that term is 0")
            vanishes_at_root(cell, g, root)
            return []
    raise Rejected(MALFORMED)


def _point(cell: Cell, values: Hints) -> tuple[dict[str, Term], list[Goal]]:
    """The point, and the goals that put it in the cell."""
    constants = all(isinstance(value, Term) and not value.free for value in values)
    require(constants and len(values) == len(cell.binders), "each variable needs a constant")
    point, context = dict(zip(cell.names, values, strict=True)), Context(Cell())
    context.defined(*values)
    for binder in cell.binders:
        context.need(binder.lattice(point[binder.name]), "that a value is of its variable's kind")
    needs = cell.constraints()
    return point, [Goal(Cell(), substituted(term, point), kind == ">") for term, kind in needs]


def undefined_part(constant: Term) -> Term | None:
    """A subterm that is certainly outside its function's domain, unless a part of it is too."""
    context = Context(Cell())
    for part in subterms(constant):
        ways = FUNCTIONS[part.op].domain(*part.args) if part.args else [[]]
        if all(any(_fails(context, need) for need in needs) for needs in ways):
            return part
        if part.op == "sum" and not context.is_defined(part):
            with suppress(ArithmeticError):
                for i in context.values.indices(part) or ():
                    term = substituted(part.args[0], {part.args[1].name: number(i)})
                    if (found := undefined_part(term)) is not None:
                        return found
    return None


def _fails(context: Context, need: Need) -> bool:
    term, kind = need
    for precision in PRECISIONS:
        there = context.within(Values(precision, {}))
        if there.shows(need):
            return False
        if kind == "integer":
            with suppress(ArithmeticError):
                x = there.values.of(term)
                low = ends(x)[0]
                if low is not None and (j := Fraction(floor(exactly(low)))) < x < j + 1:
                    return True
        else:
            opposite = {">": Need(-term, ">="), ">=": Need(-term, ">"), "==": Need(term, "!=")}
            if there.shows(opposite.get(kind, Need(term, "=="))):
                return True
    return False
