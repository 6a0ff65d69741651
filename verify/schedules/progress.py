"""A schedule's progress on the terminal: one step can need a long search for N(n,t)."""

import sys
from typing import Any

from tqdm import tqdm


def step_bar(progress: bool, last: int | None = None) -> Any:
    """A count of the finished steps, of which step 1 is free. It is erased when it closes."""
    shown = progress and sys.stderr is not None and sys.stderr.isatty()
    return tqdm(total=last, initial=1, unit="step", mininterval=0, leave=False, disable=not shown)
