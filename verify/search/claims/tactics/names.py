"""Giving a name to the one part of a margin through which some variable acts."""

from collections.abc import Iterator
from functools import partial

from verify.checker.language.functions import Need
from verify.checker.language.goals import Binder, Cell, Goal
from verify.checker.language.terms import ONE, ZERO, Term, replaced, substituted, subterms, variable
from verify.search.claims.algebra import is_arithmetic
from verify.search.claims.plans import Move, Plan, Tools
from verify.search.claims.tactics.cells import fresh_name, instance

MAX_SIZE = 80


def named(goal: Goal, tools: Tools) -> Iterator[Move]:
    parts = subterms(goal.margin)
    if len(parts) > MAX_SIZE or goal.cell.conditions:
        return
    u = variable(fresh_name(goal.cell))
    uses = [arg for part in parts for arg in part.args]
    for part in reversed(parts):
        if part.free and uses.count(part) > 1 and (len(part.free) > 1 or _is_curved(part)):
            margin = replaced(goal.margin, {part: u})
            if len(goal.margin.free - margin.free) >= len(part.free):
                yield Move(partial(_general, goal, margin, u.name, part, tools))
                return


def _is_curved(term: Term) -> bool:
    return any(part.args and part.free and not is_arithmetic(part) for part in subterms(term))


def _general(goal: Goal, margin: Term, u: str, part: Term, tools: Tools) -> Plan | None:
    """The new variable runs between those of -1, 0 and 1 that the part seems to keep to."""
    survey, marks = tools.survey(goal.cell), (-ONE, ZERO, ONE)
    low = next((z for z in marks[::-1] if survey.sign(part - z) == 1), None)
    high = next((z for z in marks if survey.sign(part - z) == -1), None)
    # A periodic part reaches its bounds where no sample fell.
    reaches = any(x.op in ("sin", "cos", "abs", "max", "min") for x in subterms(part))
    opens = [z is None or (survey.is_nonzero(part - z) and not reaches) for z in (low, high)]
    b = Binder(u, low, high, opens[0], opens[1])
    general = Goal(Cell((*goal.cell.binders, b)), margin, goal.strict)
    if not (tools.allows(general) and tools.survey(general.cell).is_defined(margin)):
        return None
    needs = [Need(substituted(term, {u: part}), kind) for term, kind in b.bounds()]
    return instance(goal, general, {u: part}, needs)
