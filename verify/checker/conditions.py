"""How the checker states a condition, and how it says where one failed."""

from collections.abc import Iterator
from contextlib import contextmanager


class Rejected(Exception):
    """A certificate does not prove its claim. The claim itself may still be true."""


def require(condition: bool, message: str) -> None:
    if condition is not True:
        raise Rejected(message)


@contextmanager
def within(place: str) -> Iterator[None]:
    try:
        yield
    except (Rejected, ArithmeticError) as error:
        raise Rejected(f"{place}: {error}") from None
