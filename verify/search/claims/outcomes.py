"""What the search hands back, and the count of its work."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from typing import NamedTuple

from verify.checker.language.goals import Goal
from verify.checker.language.proofs import Proof
from verify.checker.language.terms import Term
from verify.formats.algebraic import AlgebraicNumber


class Proved(NamedTuple):
    root: Proof


class Refuted(NamedTuple):
    """`goal` counts among the claim's goals. `undefined` is the subterm that has no value there."""

    root: Proof
    goal: int
    point: dict[str, Term | AlgebraicNumber]
    undefined: Term | None = None


class Stuck(NamedTuple):
    """`proofs` has None for each goal of the claim that resisted, and `goal` is the first such.

    `near` is the point at which its two sides were seen closest.
    """

    proofs: tuple[Proof | None, ...]
    goal: Goal
    near: dict[str, Fraction]


class OutOfWork(Exception):
    """The search has used up its allowance."""


class Work:
    """An allowance that is counted, not timed. A unit is about a microsecond."""

    def __init__(self, allowed: int) -> None:
        self.left = allowed

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise OutOfWork


@contextmanager
def portion(work: Work, most: int) -> Iterator[Work]:
    """A part of the allowance. The block is left quietly when that runs out."""
    part = Work(start := min(most, work.left + 1))
    try:
        with suppress(OutOfWork):
            yield part
    finally:
        work.left -= start - max(part.left, 0)
    work.spend(0)
