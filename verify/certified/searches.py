"""All that this room asks of the search for claims, which is loaded on first use."""

from contextlib import suppress

from verify.checker.language.goals import Cell, Claim
from verify.search.claims.outcomes import OutOfWork, Proved, Refuted, Stuck, Work

BRIEF = 500_000  # the allowance for a question on the side
PRECISION = 128


def settled(claim: Claim, *, briefly: bool = False) -> Proved | Refuted | Stuck:
    from verify.search.claims.strategy import settle

    return settle(claim, BRIEF) if briefly else settle(claim)


def has_point(cell: Cell) -> bool:
    """Whether a glance finds a point in the cell."""
    from verify.search.claims.samples import points
    from verify.search.precision import working_precision

    with suppress(OutOfWork), working_precision(PRECISION):
        return len(points(cell, Work(BRIEF), 4)) > 0
    return False
