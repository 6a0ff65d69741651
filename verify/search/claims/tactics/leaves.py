"""The moves that end a proof: an identity, a given constraint, a polynomial, and boxes."""

from collections.abc import Iterator
from functools import partial

from verify.checker.language.goals import Goal
from verify.checker.language.proofs import Proof
from verify.checker.language.terms import subterms
from verify.search.claims import boxes, polys
from verify.search.claims.outcomes import portion
from verify.search.claims.plans import Move, Plan, Tools, summed
from verify.search.claims.survey import closed_ends

# The work that boxes may take, by the depth to which the search has come.
ON_A_LINE = {0: 60_000, 1: 400_000, 3: 5_000_000}
IN_SPACE = {0: 20_000, 2: 150_000, 4: 1_000_000, 6: 5_000_000}
AT_A_TOUCH = {1: 40_000, 3: 400_000}


def identity(goal: Goal, tools: Tools) -> Iterator[Move]:
    vanishes = not goal.strict and tools.survey(goal.cell).vanishes(goal.margin)
    if vanishes and tools.is_zero(goal.margin):
        yield Move(Plan(goal, "sum"), final=True)


def given(goal: Goal, tools: Tools) -> Iterator[Move]:
    """The margin is a multiple of one of the cell's constraints, or exceeds one by a number."""
    survey = tools.survey(goal.cell)
    for term, _ in goal.cell.constraints():
        if term.free != goal.margin.free:
            continue
        if (c := survey.ratio(goal.margin, term)) and tools.is_zero(goal.margin - c * term):
            yield Move(partial(summed, goal, tools, [(c, 1), (term, 1)]))
        elif survey.is_constant(goal.margin - term):
            slack = tools.spread(goal.margin - term)
            if slack.value is not None and slack.value > 0:
                yield Move(partial(summed, goal, tools, [(slack, 1)], [(term, 1)]))


def polynomial(goal: Goal, tools: Tools) -> Iterator[Move]:
    if goal.margin.free and polys.degree(goal) is not None:
        yield Move(lambda: _as_plan(goal, polys.decide(goal, tools.work)))


def covers(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Boxes come first where the sides stay apart, or where a Taylor form may do at a touch."""
    if _may_be_covered(goal, tools) and _suits_boxes(goal, tools):
        line = len(goal.margin.free) <= 1
        bounded = all(b.low and b.high for b in goal.cell.binders)
        for cost, allowed in (ON_A_LINE if line else IN_SPACE).items():
            if cost == 0 or (goal.margin not in tools.restated and (line or bounded)):
                yield Move(partial(_covered, goal, tools, allowed), cost)


def late_covers(goal: Goal, tools: Tools) -> Iterator[Move]:
    if (
        len(goal.margin.free) == 1
        and _may_be_covered(goal, tools)
        and not _suits_boxes(goal, tools)
    ):
        for cost, allowed in AT_A_TOUCH.items():
            yield Move(partial(_covered, goal, tools, allowed), cost)


def _may_be_covered(goal: Goal, tools: Tools) -> bool:
    survey, parts = tools.survey(goal.cell), subterms(goal.margin)
    jumps = any(part.op in ("floor", "sum", "factorial") and part.free for part in parts)
    return not goal.margin.free or not (jumps or survey.vanishes(goal.margin))


def _suits_boxes(goal: Goal, tools: Tools) -> bool:
    if not goal.margin.free or not tools.survey(goal.cell).nearly_touches(goal.margin):
        return True
    first, *others = goal.cell.binders
    closed = len(closed_ends(first)) == 2 and not first.stride
    return closed and not others and goal.margin not in tools.restated


def _covered(goal: Goal, tools: Tools, allowed: int) -> Plan | None:
    hull = tuple(tools.spans(goal.cell).box.items())
    if (attempt := (goal.margin, hull, goal.cell.conditions, allowed)) in tools.tried:
        return None
    proof = None
    with portion(tools.work, allowed) as share:
        proof = boxes.cover(goal, share)
    if proof is None:
        tools.tried.add(attempt)
    return _as_plan(goal, proof)


def _as_plan(goal: Goal, proof: Proof | None) -> Plan | None:
    return None if proof is None else Plan(goal, proof.rule, proof.hints, proof.parts)
