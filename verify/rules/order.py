"""Notices labels that come in long runs, as in a sorted table, or that take turns."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from verify.rules.rows import Codes


class Runs(NamedTuple):
    """Each class's count so far, how often the label changed, and the last one."""

    counts: Codes
    changes: int = 0
    last: int | None = None

    def after(self, y: Codes) -> "Runs":
        changes = self.changes + int(np.count_nonzero(np.diff(y)))
        changes += self.last not in (None, y[0])
        return Runs(self.counts + np.bincount(y, minlength=len(self.counts)), changes, int(y[-1]))

    def arranged(self) -> bool:
        """Whether there are far fewer or more changes than in a random order of these labels."""
        n = int(self.counts.sum())
        expected = n - float(np.square(self.counts, dtype=float).sum()) / n
        # The variance is at most about half the mean, so this is over five standard deviations.
        return abs(self.changes - expected) > 4 * sqrt(expected)
