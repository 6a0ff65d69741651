"""`envelope`: a margin that is affine in its envelopes is least at their bounds (Fact C4)."""

from itertools import product

from verify.checker.claims.context import Context
from verify.checker.claims.peaks import sandwich
from verify.checker.claims.rules import MALFORMED, Hints
from verify.checker.conditions import Rejected, require
from verify.checker.language.calculus import tidy
from verify.checker.language.goals import Goal
from verify.checker.language.terms import Term, operands, replaced, subterms
from verify.formats.claim import Peak

MAX_ENVELOPES = 3


def envelopes(goal: Goal, context: Context, hints: Hints) -> list[Goal]:
    """A hint is a peak's four numbers, for each envelope in the order of the margin."""
    context.defined(goal.margin)
    margin = tidy(goal.margin)
    found = _affine(margin)
    require(len(found) == len(hints) <= MAX_ENVELOPES, "it needs a peak for each envelope")
    bounds = []
    for term, peak in zip(found, hints, strict=True):
        match term.args[1].value, peak:
            case n, (Term(), Term(), Term(), Term()) if n and n >= 3 and n % 2 == 1:
                require(all(x.value is not None for x in peak), MALFORMED)
                bounds.append(sandwich(term.args[0], int(n), Peak(*(x.value for x in peak))))
            case _:
                raise Rejected(MALFORMED)
    choices = (dict(zip(found, corner, strict=True)) for corner in product(*bounds))
    corners = [replaced(margin, choice) for choice in choices]
    for corner in corners:  # It differs only by bounds, which are defined with their envelopes.
        context.safe.update(subterms(corner))
    return [goal._replace(margin=corner) for corner in corners]


def _affine(margin: Term) -> list[Term]:
    inside: dict[Term, frozenset[Term]] = {}
    for term in subterms(margin):
        held = [inside[arg] for arg in operands(term)]
        affine = (
            term.op in ("add", "sub")
            or (term.op == "mul" and held[0].isdisjoint(held[1]))
            or (term.op == "div" and len(held[1]) == 0)
            or sum(map(len, held)) == 0
        )
        require(affine, "the margin is not affine in each envelope")
        inside[term] = frozenset([term] if term.op == "envelope" else []).union(*held)
    return [term for term in inside if term.op == "envelope"]
