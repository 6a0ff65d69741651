"""Goals that imply a given goal, with its square roots or its envelopes taken out."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from verify.checker.claims.peaks import sandwich
from verify.checker.language.terms import Goal, Term, make, subterms
from verify.formats.claim import Peak

MAX_ENVELOPES = 3


def squared(goal: Goal) -> Goal:
    """The equivalent goal for x|x| of each side (Fact C3)."""
    return goal._replace(big=_signed_square(goal.big), small=_signed_square(goal.small))


def _signed_square(side: Term) -> Term:
    squares: dict[Term, Term] = {}
    for term in subterms(side):
        if term.op in ("mul", "div"):
            squares[term] = make(term.op, *(squares[arg] for arg in term.args))
        elif term.op == "root" and term.data == (Fraction(1, 2),):
            squares[term] = term.args[0]
        else:
            squares[term] = term * abs(term)
    return squares[side]


def affine_envelopes(goal: Goal) -> list[Term]:
    """The goal's envelopes, if they are few and its margin is affine in each. If not, none."""
    inside: dict[Term, frozenset[Term]] = {}
    for term in subterms(goal.margin):
        held = [inside[arg] for arg in term.args]
        allowed = (
            term.op == "add"
            or (term.op == "mul" and held[0].isdisjoint(held[1]))
            or (term.op == "div" and len(held[1]) == 0)
            or sum(map(len, held)) == 0
        )
        if not allowed or sum(map(len, held)) > 2 * MAX_ENVELOPES:
            return []
        inside[term] = frozenset([term] if term.op == "envelope" else []).union(*held)
    found = [term for term in inside if term.op == "envelope"]
    return found if len(found) <= MAX_ENVELOPES else []


def corners(goal: Goal, envelopes: Sequence[Term], peaks: Sequence[Peak]) -> list[Goal]:
    """The goal with each envelope replaced by its lower or its upper bound, in all ways (C4)."""
    bounds = [sandwich(term, peak) for term, peak in zip(envelopes, peaks, strict=True)]
    choices = (dict(zip(envelopes, corner, strict=True)) for corner in product(*bounds))
    return [
        goal._replace(big=_replaced(goal.big, choice), small=_replaced(goal.small, choice))
        for choice in choices
    ]


def _replaced(side: Term, choice: dict[Term, Term]) -> Term:
    new = dict(choice)
    for term in subterms(side):
        if term not in new:
            new[term] = make(term.op, *(new[arg] for arg in term.args), data=term.data)
    return new[side]
