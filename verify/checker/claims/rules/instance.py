"""`instance` and `lemma`: the goal is a case of a more general one."""

from verify.checker.claims.context import Context
from verify.checker.claims.rules import MALFORMED, Hints
from verify.checker.conditions import Rejected, require
from verify.checker.language.functions import Need
from verify.checker.language.goals import Binder, Cell, Goal, sign
from verify.checker.language.lemmas import lemma_named
from verify.checker.language.parser import MAX_VARIABLES
from verify.checker.language.terms import Term, substituted


def instance(goal: Goal, context: Context, hints: Hints) -> list[Goal]:
    """The hints are the general goal's binders, conditions and margin, and the values."""
    match hints:
        case (tuple(binders), tuple(conditions), Term() as margin, tuple(values)):
            general = Goal(_cell(binders, conditions), margin, goal.strict)
            _is_case(goal, context, general, values)
            return [general]
    raise Rejected(MALFORMED)


def lemma(goal: Goal, context: Context, hints: Hints) -> list[Goal]:
    """The hints are the lemma's name, and its variables' values."""
    match hints:
        case (str(name), tuple(values)) if (general := lemma_named(name)) is not None:
            require(general.strict or not goal.strict, "the lemma is not strict")
            _is_case(goal, context, general, values)
            return []
    raise Rejected(MALFORMED)


def _is_case(goal: Goal, context: Context, general: Goal, values: Hints) -> None:
    binders = general.cell.binders
    require(len(values) == len(binders) and all(isinstance(v, Term) for v in values), MALFORMED)
    context.defined(*values)
    point = dict(zip(general.cell.names, values, strict=True))
    require(general.margin.free <= point.keys(), "the general goal has a variable with no range")
    needs = [Need(substituted(term, point), kind) for term, kind in general.cell.constraints()]
    needs += [need for b in binders for need in b.lattice(point[b.name])]
    context.need(needs, "that the values lie in the general goal's cell")
    if (case := substituted(general.margin, point)) is not goal.margin:
        context.defined(goal.margin)
        context.equal(goal.margin, case, "the case")


def _cell(binders: Hints, conditions: Hints) -> Cell:
    require(len(binders) <= 2 * MAX_VARIABLES, "the general goal has too many variables")
    cell, needs = Cell(), []
    for row in binders:
        match row:
            case (str(), Term() | None, Term() | None, bool(), bool(), "real" | "integer" | "odd"):
                b = Binder(*row)
                fresh = b.name != "" and b.name not in cell.names
                require(fresh and b.mentions <= set(cell.names), "a range is out of order")
                cell = Cell((*cell.binders, b))
            case _:
                raise Rejected(MALFORMED)
    for row in conditions:
        match row:
            case (Term() as term, ">=" | ">" as kind) if term.free <= set(cell.names):
                needs.append(sign(term, kind == ">"))
            case _:
                raise Rejected(MALFORMED)
    return Cell(cell.binders, tuple(needs))
