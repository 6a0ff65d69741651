"""`envelope`: a margin that is affine in its envelopes is least at their bounds (Fact C4)."""

from itertools import product

from verify.checker.arithmetic.enclosures import MAX_TRIALS
from verify.checker.budget import spend
from verify.checker.claims.context import Context
from verify.checker.claims.peaks import sandwich
from verify.checker.claims.rules import MALFORMED, Hints
from verify.checker.conditions import Rejected, require
from verify.checker.language.calculus import tidy
from verify.checker.language.functions import error
from verify.checker.language.goals import Goal
from verify.checker.language.terms import Term, operands, replaced, size, subterms
from verify.formats.claim import Peak

MAX_ENVELOPES, MAX_PEAK_BITS = 3, 1024


def envelopes(goal: Goal, context: Context, hints: Hints) -> list[Goal]:
    """A hint is a peak's four numbers, or None, for each envelope in the order of the margin."""
    context.defined(goal.margin)
    margin = tidy(goal.margin)
    corners = [replaced(margin, choice) for choice in choices(affine_in(margin), hints)]
    for corner in corners:  # It differs only by bounds, which are defined with their envelopes.
        context.safe.update(subterms(corner))
    return [goal._replace(margin=corner) for corner in corners]


def choices(found: list[Term], hints: Hints) -> list[dict[Term, Term]]:
    """Each way to give each envelope its lower or its upper bound."""
    require(len(found) == len(hints), "it needs a peak for each envelope")
    bounds = []
    for term, peak in zip(found, hints, strict=True):
        match term.args[1].value, peak:
            case n, (Term(), Term(), Term(), Term()) if n and 3 <= n <= MAX_TRIALS and n % 2 == 1:
                short = all(x.value is not None and size(x.value) <= MAX_PEAK_BITS for x in peak)
                require(
                    short, f"a peak's numbers must be rationals of {MAX_PEAK_BITS} bits at most"
                )
                bounds.append(sandwich(term.args[0], int(n), Peak(*(x.value for x in peak))))
            case _, None:
                least = error(*term.args)
                bounds.append((least, least + 1))
            case _:
                raise Rejected(MALFORMED)
    return [dict(zip(found, corner, strict=True)) for corner in product(*bounds)]


def affine_in(margin: Term) -> list[Term]:
    """The margin's envelopes, in each of which it must be affine."""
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
        spend(16)
        require(len(inside[term]) <= MAX_ENVELOPES, f"it takes {MAX_ENVELOPES} envelopes at most")
    return [term for term in inside if term.op == "envelope"]
