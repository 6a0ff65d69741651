"""Plans for the rule `envelope`: bounds of each envelope that are tight enough for a goal."""

from itertools import product

from verify.checker.language.calculus import tidy
from verify.checker.language.functions import error
from verify.checker.language.goals import Goal
from verify.checker.language.terms import Term, number, operands, replaced
from verify.formats.claim import Peak
from verify.search.claims import descent, peaks
from verify.search.claims.balls import in_order
from verify.search.claims.charts import Chart, Reading
from verify.search.claims.enclosures import MAX_TRIALS
from verify.search.claims.outcomes import Work, portion
from verify.search.claims.plans import Plan

# Of the peak. At 0 it is not used: the envelope is then only known to lie above L.
BITS = (0, 16, 48, 128)
MAX_ENVELOPES, LOOKING = 3, 200_000


def corners(goal: Goal, work: Work) -> Plan | None:
    """With the coarsest bounds against which no point is found, as those are quickest to use."""
    margin = tidy(goal.margin)
    found = _affine_in(margin)
    counts = [int(term.args[1].value or 0) for term in found]
    for bits in BITS if 0 < len(found) <= MAX_ENVELOPES else ():
        if bits and not all(3 <= n <= MAX_TRIALS for n in counts):
            break
        tops = [peaks.peak(n, bits, work) if bits else None for n in counts]
        ways = product(*map(_bounds, found, counts, tops))
        margins = (replaced(margin, dict(zip(found, way, strict=True))) for way in ways)
        parts = [goal._replace(margin=corner) for corner in margins]
        if all(_seems_true(part, work) for part in parts):
            hints = tuple(top and tuple(map(number, top)) for top in tops)
            return Plan(goal, "envelope", hints, parts)
    return None


def _affine_in(margin: Term) -> list[Term]:
    """The margin's envelopes; or none, unless it is written as affine in each of them."""
    held: dict[Term, set[Term]] = {}
    for term in in_order(margin):
        inner = [held[arg] for arg in operands(term)]
        barred = {"add": [], "sub": [], "div": inner[1:]}.get(term.op, inner)
        if inner[0] & inner[1] if term.op == "mul" else any(barred):
            return []
        held[term] = {term} if term.op == "envelope" else set().union(*inner)
    return [term for term in held if term.op == "envelope"]


def _bounds(envelope: Term, n: int, top: Peak | None) -> tuple[Term, Term]:
    if top is None:
        return error(*envelope.args), error(*envelope.args) + 1
    return peaks.bounds(envelope.args[0], n, top)


def _seems_true(goal: Goal, work: Work) -> bool:
    against: list[Reading] = []
    chart = Chart(goal, work, against.append)
    with portion(work, LOOKING) as chart.work:
        start = descent.lowest(descent.scattered(chart, 60, False))
        if not any(r.margin < 0 for r in against):
            descent.descended(chart, start, 1, True)
    return not any(r.margin < 0 or (goal.strict and r.margin == 0) for r in against)
