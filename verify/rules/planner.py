"""Chooses each leaf's move. Accuracy depends on this file, and the guarantee does not."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import floor, sqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtr, betainc

from verify.rules.base import Labels
from verify.rules.growth import MAX_SPARE_ROWS, Features, Move, shipped_table
from verify.rules.proposals import Leaves as Leaves  # older pickles look for it here
from verify.rules.proposals import propose

Floats: TypeAlias = NDArray[np.float64]

# A failed test raises the vote size for nothing, so try only those that are likely to pass.
LIKELY = 0.6
VOTE_SIZES = np.unique((1.15 ** np.arange(80)).astype(int) | 1)


def stage_end(start: int) -> int:
    """The next of 3, 5, 10, 18, 32, 56, 100, 180, 320, 560, 1000, ..."""
    scale = 10 ** (len(str(start)) - 1)
    ends = (step * scale // 10 for step in (18, 32, 56, 100))
    return int(next(end for end in ends if end > start))


@dataclass(frozen=True)
class GreedyPlanner:
    min_samples_leaf: int
    patience: float
    oblique: bool = True

    def __call__(self, votes: int, X: Features, y: Labels, start: int, end: int) -> Move | None:
        ones = int(y.sum())
        p = (ones + 1) / (len(y) + 2)
        if 0 < ones < len(y) and (test := _cheapest_test(votes, p)) is not None:
            N, t = test
            # Each part must expect comfortably more than N rows of this stage.
            rows = 1.2 * (N + 2 * sqrt(N) + 1) * start / (end - start)
            leaves = propose(X, y, max(self.min_samples_leaf, int(rows)), self.oblique)
            if leaves is not None:
                parts = leaves(X)
                counts = np.bincount(parts)
                means = (np.bincount(parts, y) + 1) / (counts + 2)
                tolerances = self._tolerances(counts, start, end)
                return Move(N, _enough_votes(means, N, tolerances), leaves, t)
        tolerances = self._tolerances(np.array([len(y)]), start, end)
        (wanted,) = _enough_votes(np.array([p]), votes, tolerances)
        return Move(votes + 2, (wanted,)) if wanted > votes else None

    def _tolerances(self, spare: NDArray[np.intp], start: int, end: int) -> Floats:
        """The error that a vote may cost each cell, given its number of spare rows.

        N(v,t) is exponential in v, so a large vote ends a cell's splitting. It must wait until
        the cell's own rows could have shown a split, or it holds as many as it ever will.
        """
        own = np.sqrt(self.patience / (500 * np.maximum(spare, 1) * end / start))
        return np.maximum(self.patience / end, np.where(spare < MAX_SPARE_ROWS, own, 0))


def _enough_votes(means: Floats, least: int, tolerances: Floats) -> tuple[int, ...]:
    """For each mean p, the least vote size that brings L(p,N) within its tolerance of the best."""
    sizes = np.concatenate([[least], VOTE_SIZES[least < VOTE_SIZES]])
    p, half = np.minimum(means, 1 - means)[:, None], (sizes + 1) / 2
    enough = (1 - 2 * p) * betainc(half, half, p) <= tolerances[:, None]
    enough[:, -1] = True
    return tuple(sizes[enough.argmax(axis=1)].tolist())


def _cheapest_test(votes: int, p: float) -> tuple[int, Fraction | None] | None:
    """The least N, with its level t, whose test is likely to pass. A vote of 1 needs no test."""
    if votes == 1:
        return 1, None
    for N, t in _tests(votes):
        edge = floor(t * N)
        if bdtr(N - edge - 1, N, p) - bdtr(edge, N, p) >= LIKELY:
            return N, t
    return None


@cache
def _tests(votes: int) -> list[tuple[int, Fraction]]:
    """Certified tests, of the least size and a little more, as the sawtooth may favour those."""
    return sorted(
        (N, cell.t)
        for cell in shipped_table().cells
        if cell.n == votes and (least := int(cell.threshold)) <= VOTE_SIZES[-1]
        for N in {least, least + 2, least + 4, least * 5 // 4 | 1, least * 3 // 2 | 1}
    )
