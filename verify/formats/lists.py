"""Lists as callers give them: in a fixed order, and never read without a bound."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import TypeGuard

from verify.formats.errors import InputError


def is_list(values: object) -> TypeGuard[Iterable[object]]:
    """A string is one value, and a set or a mapping has no order to rely on."""
    return isinstance(values, Iterable) and not isinstance(values, str | bytes | Set | Mapping)


def leading(values: object, limit: int, complaint: str) -> list[object]:
    """The first `limit` entries."""
    if not is_list(values):
        raise InputError(complaint)
    return list(islice(values, limit))
