"""Plans for the rule `envelope`: bounds of each envelope that are tight enough for a goal."""

from verify.checker.claims.peaks import guess_peak
from verify.checker.claims.rules import Hints
from verify.checker.claims.rules.envelopes import affine_in, choices
from verify.checker.language.calculus import tidy
from verify.checker.language.goals import Goal
from verify.checker.language.terms import Term, number, replaced
from verify.search.claims import descent
from verify.search.claims.charts import Chart, Reading
from verify.search.claims.outcomes import Work
from verify.search.claims.plans import Plan
from verify.search.claims.trials import portion, trial

# Of the peak. At 0 it is not used: the envelope is then only known to lie above L.
BITS = (0, 16, 48, 128)
MAX_WORK, LOOKING = 2_000_000, 200_000


def corners(goal: Goal, work: Work) -> Plan | None:
    """With the coarsest bounds against which no point is found, as those are quickest to use."""
    margin = tidy(goal.margin)
    with trial(work, MAX_WORK):
        found = affine_in(margin)
        for bits in BITS if found else ():
            if bits and any(term.args[1].value is None for term in found):
                break
            hints = tuple(_peak(term, bits) for term in found)
            parts = [goal._replace(margin=replaced(margin, way)) for way in choices(found, hints)]
            if all(_seems_true(part, work) for part in parts):
                return Plan(goal, "envelope", hints, parts)
    return None


def _peak(envelope: Term, bits: int) -> Hints | None:
    n = int(envelope.args[1].value or 0)
    return tuple(map(number, guess_peak(n, bits))) if bits else None


def _seems_true(goal: Goal, work: Work) -> bool:
    against: list[Reading] = []
    chart = Chart(goal, work, against.append)
    with portion(work, LOOKING) as chart.work:
        start = descent.lowest(descent.scattered(chart, 60, False))
        if not any(r.margin < 0 for r in against):
            descent.descended(chart, start, 1, True)
    return not any(r.margin < 0 or (goal.strict and r.margin == 0) for r in against)
