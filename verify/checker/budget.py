"""The budget of work for one certificate. It is counted, not timed, so all machines agree.

Nothing here bears on soundness: running out only ever stops a replay.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from math import inf
from typing import Any, TypeVar, TypeVarTuple

from verify.formats.errors import Undecided

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

# A step is about one multiplication and one division of short integers.
STEPS = 80_000_000
_REMEMBERED = 1024


class Meter:
    def __init__(self, allowed: float) -> None:
        self.allowed, self.spent = allowed, 0
        self.memory: dict[object, Any] = {}


_METER = ContextVar("meter", default=Meter(inf))  # noqa: B039 (shared on purpose: it has no limit)


@contextmanager
def budget(steps: int) -> Iterator[Meter]:
    token = _METER.set(meter := Meter(steps))
    try:
        yield meter
    finally:
        _METER.reset(token)


def spend(operations: int, bits: int = 0, other_bits: int = 0) -> None:
    """Pay for operations on two numbers of these lengths."""
    meter = _METER.get()
    meter.spent += operations + (operations * (bits + 128) * (other_bits + 128) >> 17)
    if meter.spent > meter.allowed:
        raise Undecided(f"the work passed its budget of {meter.allowed:,} steps")


def remembered(function: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """A cache that ends with the budget, so that a count never depends on what ran before."""

    @wraps(function)
    def recall(*arguments: *Arguments) -> T:
        memory, key = _METER.get().memory, (function, arguments)
        value: T | None = memory.get(key)
        if value is None:
            if len(memory) >= _REMEMBERED:
                memory.clear()
            value = memory[key] = function(*arguments)
        return value

    return recall
