"""Trying a candidate on the checker's own tests, at the search's expense."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from verify.checker.budget import budget
from verify.checker.conditions import Rejected
from verify.formats.errors import Undecided
from verify.search.claims.outcomes import OutOfWork, Work

STEPS_PER_UNIT = 3


@contextmanager
def trial(work: Work, most: int) -> Iterator[None]:
    """The block is left quietly if the checker refuses, or past `most` units of its work."""
    with budget(STEPS_PER_UNIT * min(most, work.left + 1)) as meter:
        with suppress(Undecided, Rejected, ArithmeticError):
            yield
    work.spend(min(meter.spent // STEPS_PER_UNIT, most))


@contextmanager
def portion(work: Work, most: int) -> Iterator[Work]:
    """A part of the allowance. The block is left quietly when that runs out."""
    part = Work(start := min(most, work.left + 1))
    with suppress(OutOfWork):
        yield part
    work.spend(start - max(part.left, 0))
