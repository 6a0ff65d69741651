"""All that this room asks of the search for claims, which is loaded on first use."""

from contextlib import suppress
from typing import TypeAlias

from verify.checker.language.goals import Cell, Claim
from verify.checker.language.terms import Term
from verify.search.claims.outcomes import OutOfWork, Proved, Refuted, Stuck, Work

Outcome: TypeAlias = Proved | Refuted | Stuck

BRIEF = 500_000  # the allowance for a question on the side
PRECISION = 128


def settled(claim: Claim, allowed: int | None = None) -> Outcome:
    from verify.search.claims.strategy import settle

    return settle(claim) if allowed is None else settle(claim, allowed)


def counterexample(claim: Claim, thorough: bool) -> Refuted | None:
    """The search for a refutation alone, which is cheap."""
    from verify.search.claims.boxes import cover
    from verify.search.claims.witnesses import refute
    from verify.search.precision import working_precision

    work = Work(BRIEF * (4 if thorough else 1))
    with suppress(OutOfWork), working_precision(PRECISION):
        return refute(claim, work, lambda goal: cover(goal, work), thorough)
    return None


def has_point(cell: Cell) -> bool:
    """Whether a glance finds a point in the cell."""
    from verify.search.claims.samples import points
    from verify.search.precision import working_precision

    with suppress(OutOfWork), working_precision(PRECISION):
        return len(points(cell, Work(BRIEF), 4)) > 0
    return False


def factored(term: Term) -> Term:
    """An equal term as one quotient of products, for a reader; or the term, if that is costly."""
    from verify.search.claims.plans import Tools

    with suppress(OutOfWork, ArithmeticError, RecursionError):
        return Tools(Work(BRIEF // 10)).simplest(term)
    return term
