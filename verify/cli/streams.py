"""Standard error, made safe: losing a message or a progress bar must not change the result."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from typing import Any, TextIO


class _Tolerant:
    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        try:
            self.stream.write(text)
            self.stream.flush()
        except OSError:
            silence(self.stream)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


def silence(stream: TextIO) -> None:
    """Send a broken stream nowhere. Python flushes again on exit, and would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def tolerant_stderr() -> Iterator[None]:
    # After `2>&-` there is no stream. The null device then also takes the free descriptor, so
    # that a file of results does not.
    with open(os.devnull, "w") as null, redirect_stderr(_Tolerant(sys.stderr or null)):
        yield
