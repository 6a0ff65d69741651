"""Requirements, and the record of them that a verdict has to rest on."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NoReturn, TypeVar

T = TypeVar("T")


class RequirementFailed(Exception):
    """A step of a check was not established. That does not make the statement false."""


@dataclass
class Ledger:
    """What one check's work has done so far."""

    cases: int = 0
    general_steps: int = 0
    failure: str | None = None


_CURRENT: ContextVar[Ledger | None] = ContextVar("ledger", default=None)


@contextmanager
def recording() -> Iterator[Ledger]:
    from verify.suite.watch import watching  # It loads sympy.

    ledger = Ledger()
    token = _CURRENT.set(ledger)
    try:
        with watching():
            yield ledger
    finally:
        _CURRENT.reset(token)


def require(condition: bool, claim: str) -> None:
    """Go on only if `condition` is True. `claim` says what should hold, for the report.

    >>> require(2 + 2 == 5, "two and two make five")
    Traceback (most recent call last):
    verify.suite.ledger.RequirementFailed: not established: two and two make five
    """
    # A list, a generator or an unevaluated relation would pass as true.
    if not isinstance(condition, bool):
        raise TypeError(f"{claim}: the condition must be a bool, not {type(condition).__name__}")
    if not condition:
        fail(claim)
    if (ledger := _CURRENT.get()) is not None:
        ledger.cases += 1


def require_by_cases(cases: Iterable[T], holds: Callable[[T], bool], claim: str) -> int:
    """Prove a claim by a finite case analysis, and return the number of cases.

    This counts as a general step, so the cases must be all that there are, such as the orderings
    of four points. For a sample of cases, call `require` on each.

    >>> require_by_cases(range(4), lambda r: r * r % 4 in (0, 1), "a square is 0 or 1 modulo 4")
    4
    """
    count = 0
    for case in cases:
        outcome = holds(case)
        # Only a failure is written out: Python refuses to print a very long number.
        require(outcome, claim if outcome is True else f"{claim}, in the case {case}")
        count += 1
    require(count > 0, f"{claim}: there is at least one case")
    record_general_step()
    return count


def record_general_step() -> None:
    """Note a step that was proved for every value of its parameters."""
    if (ledger := _CURRENT.get()) is not None:
        ledger.general_steps += 1


def fail(claim: str) -> NoReturn:
    """Stop the check. The ledger remembers, in case the work catches the exception."""
    message = f"not established: {claim}"
    if (ledger := _CURRENT.get()) is not None and ledger.failure is None:
        ledger.failure = message
    raise RequirementFailed(message)
