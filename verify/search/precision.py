"""Arb's working precision, which belongs to the whole process."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from flint import ctx

_TURN = RLock()


@contextmanager
def working_precision(bits: int) -> Iterator[None]:
    """The only way in which this package sets it: threads take turns."""
    with _TURN, ctx.workprec(bits):
        yield
