"""Requirements, and the record of them from which a verdict's basis is derived."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NoReturn, TypeVar

T = TypeVar("T")

LISTED = 4  # Of more requirements than this from one line, only the first and last are shown.


class RequirementFailed(Exception):
    """A step of a check was not established. That does not make the statement false."""


@dataclass
class Ledger:
    """What one check's work has done so far."""

    cases: int = 0
    general_steps: int = 0
    # Steps that were offered as general and are not: a bare enumeration, one number, or x = x.
    partial_steps: int = 0
    unexplained: bool = False
    argued: bool = False
    failure: str | None = None
    _claims: dict[object, dict[str, None]] = field(default_factory=dict)

    def note(self, place: object, claim: str) -> None:
        self._claims.setdefault(place, {})[claim] = None

    def steps(self) -> tuple[str, ...]:
        shown = []
        for claims in map(list, self._claims.values()):
            many = f"{claims[0]}; ...; {claims[-1]} ({len(claims)} in all)"
            shown += claims if len(claims) <= LISTED else [many]
        return tuple(dict.fromkeys(shown))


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


def _ledger() -> Ledger:
    return _CURRENT.get() or Ledger()


def require(condition: bool, claim: str) -> None:
    """Go on only if `condition` is True. `claim` says what should hold, and is listed as a step.

    >>> require(2 + 2 == 5, "2 + 2 = 5")
    Traceback (most recent call last):
    verify.suite.ledger.RequirementFailed: not established: 2 + 2 = 5
    """
    _expect(condition, claim)
    ledger, caller = _ledger(), sys._getframe(1)
    ledger.cases += 1
    ledger.note((caller.f_code, caller.f_lineno), str(claim).strip() or "an unnamed requirement")


def _expect(condition: bool, claim: str) -> None:
    # A list, a generator or an unevaluated relation would pass as true.
    if not isinstance(condition, bool):
        raise TypeError(f"{claim}: the condition must be a bool, not {type(condition).__name__}")
    if not condition:
        fail(claim)


def require_by_cases(
    cases: Iterable[T], holds: Callable[[T], bool], claim: str, *, all_because: str = ""
) -> int:
    """Require a claim in each of the cases, and return their number.

    This is a step of a proof only if `all_because` says why there are no other cases. Without it,
    the check's verdict is `instances` at best.

    >>> why = "a square's residue depends only on the residue of its root"
    >>> require_by_cases(range(4), lambda r: r * r % 4 < 2, "r^2 mod 4 < 2", all_because=why)
    4
    """
    count = 0
    for case in cases:
        outcome = holds(case)
        # Only a failure is written out: Python refuses to print a very long number.
        _expect(outcome, claim if outcome is True else f"{claim}, in the case {case}")
        count += 1
    _expect(count > 0, f"{claim}: there is at least one case")
    step, reason = f"{claim}, in {count} case{'s' * (count > 1)}", all_because.strip()
    if reason:
        record_step(f"{step} (said to be all, because {reason})", general=True)
    else:
        record_step(step, general=False)
        _ledger().unexplained = True
    return count


def rely_on_prose() -> None:
    """Say that the verdict also needs an argument which the work does not check.

    Its basis is then `argument`. Call it where a witness is an infinite object, for example.

    >>> rely_on_prose()
    """
    _ledger().argued = True


def record_step(step: str, *, general: bool) -> None:
    """Note what was established. A general step holds for every value of its parameters."""
    ledger = _ledger()
    ledger.general_steps += general
    ledger.partial_steps += not general
    ledger.note(step, step)


def fail(claim: str) -> NoReturn:
    """Stop the check. The ledger remembers, in case the work catches the exception."""
    message, ledger = f"not established: {claim}", _ledger()
    ledger.failure = ledger.failure or message
    raise RequirementFailed(message)
