"""Optional dependencies: a missing one says how to install it."""

from collections.abc import Iterator
from contextlib import contextmanager

from verify.formats.errors import MissingExtra


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Wrap the imports that the extra `name` provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f'{error.name} is not installed: run pip install ".[{name}]" in a clone of '
            "smart-rule-verify"
        ) from None
