"""The monotone tree's stages: all the code that the proof in docs/proofs/monotone-tree.md covers.

A planner may suggest any move at all. It never sees a row that has voted, or the stage's own rows.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from verify.formats.cell import Cell
from verify.rules.base import Labels, Points
from verify.tables import Table, load_table

# scikit-learn's trees read float32. Rounding a point is just part of the partition.
Features: TypeAlias = NDArray[np.float32]
Index: TypeAlias = NDArray[np.intp]

MAX_SPARE_ROWS = 2**15
LARGEST = 1e30  # scikit-learn sums the features in float32, which must not overflow


class Partition(Protocol):
    size: int

    def __call__(self, X: Features) -> Index:
        """The part, from 0 to size - 1, of each point."""


class Move(NamedTuple):
    """Vote afresh on at least N rows, in each part of `partition` if the test at level t passes.

    `wanted` is a vote size for each part, used if it is larger than N and the rows allow.
    """

    N: int
    wanted: tuple[int, ...]
    partition: Partition | None = None
    t: Fraction | None = None


# From a leaf's vote size, its spare rows, and the rows read at the stage's start and end.
Planner: TypeAlias = Callable[[int, Features, Labels, int, int], Move | None]


@dataclass
class Node:
    """A leaf with the label that `votes` rows gave it, or an inner node with its children."""

    label: int
    votes: int
    spare_X: Features
    spare_y: Labels
    partition: Partition | None = None
    children: list["Node"] = field(default_factory=list)

    def route(self, X: Features, rows: Index) -> Iterator[tuple["Node", Index]]:
        """Every leaf below this node, with its share of `rows`, in their order."""
        if self.partition is None:
            yield self, rows
            return
        for child, share in zip(self.children, _shares(self.partition, X[rows]), strict=True):
            yield from child.route(X, rows[share])

    def keep(self, X: Features, y: Labels) -> None:
        self.spare_X = np.concatenate([self.spare_X, X])[-MAX_SPARE_ROWS:].copy()
        self.spare_y = np.concatenate([self.spare_y, y])[-MAX_SPARE_ROWS:].copy()


@cache
def shipped_table() -> Table:
    return load_table()


def advance(leaf: Node, move: Move | None, X: Features, y: Labels) -> Cell | None:
    """Carry out a move on the leaf's rows of one stage. Return the constant that it relied on."""
    if move is None:
        leaf.keep(X, y)
        return None
    constant = _licence(leaf.votes, move)
    N, partition, wanted = move.N, move.partition, move.wanted
    tested = 0 if move.t is None else N
    if move.t is not None and not move.t * N < int(y[:N].sum()) < (1 - move.t) * N:
        # The fresh vote is compulsory: its gain pays for the risk of splitting.
        partition, wanted = None, (N,)

    # Counts are taken on the partition that votes, and on no finer one.
    shares = [share + tested for share in _shares(partition, X[tested:])]
    if not all(len(share) >= N for share in shares):
        leaf.keep(X, y)
        return constant
    spare, parts = np.ones(len(y), dtype=bool), []
    for share, size in zip(shares, wanted, strict=True):
        votes = (min(max(size, N), len(share)) - 1) | 1
        spare[share[:votes]] = False
        parts.append(Node(int(2 * int(y[share[:votes]].sum()) > votes), votes, X[:0], y[:0]))

    X, y = np.concatenate([leaf.spare_X, X[spare]]), np.concatenate([leaf.spare_y, y[spare]])
    leaf.spare_X, leaf.spare_y = X[:0].copy(), y[:0].copy()
    if partition is None:
        leaf.label, leaf.votes = parts[0].label, parts[0].votes
        leaf.keep(X, y)
    else:
        leaf.partition, leaf.children = partition, parts
        for part, share in zip(parts, _shares(partition, X), strict=True):
            part.keep(X[share], y[share])
    return constant


def _licence(votes: int, move: Move) -> Cell | None:
    """The constant that makes the move safe, or None if it needs none. Any other move raises."""
    if move.N % 2 == 1 and votes <= move.N:
        if move.t is None and (move.partition is None or votes == 1):
            return None
        if move.t is not None:
            constant = shipped_table().lookup(votes, move.t)
            if constant.lemma == 9 and constant.threshold <= move.N:
                return constant
    raise RuntimeError(f"N = {move.N}, t = {move.t} is not certified after a vote of {votes}")


def _shares(partition: Partition | None, X: Features) -> list[Index]:
    if partition is None:
        return [np.arange(len(X))]
    parts = partition(X)
    ends = np.cumsum(np.bincount(parts, minlength=partition.size))
    return np.split(np.argsort(parts, kind="stable"), ends[:-1])


class TreeLearner:
    """Reads rows, and changes its tree only when `stage_end` says that a stage is over."""

    def __init__(self, plan: Planner, stage_end: Callable[[int], int]) -> None:
        self.plan, self.stage_end = plan, stage_end
        self.used: set[Cell] = set()
        self.start, self.waiting = 0, 0
        self.chunks: list[tuple[Features, Labels]] = []

    def feed(self, X: Points, y: Labels) -> None:
        while len(y):
            end = self.stage_end(self.start) if self.start else 1
            missing = end - self.start - self.waiting
            self.chunks.append((_features(X[:missing]), y[:missing].copy()))
            self.waiting += len(y[:missing])
            X, y = X[missing:], y[missing:]
            if self.start + self.waiting == end:
                self._stage(end)

    def _stage(self, end: int) -> None:
        X, y = (np.concatenate(column) for column in zip(*self.chunks, strict=True))
        if self.start == 0:
            self.root = Node(int(y[0]), 1, X[:0], y[:0])
        else:
            for leaf, rows in list(self.root.route(X, np.arange(len(y)))):
                move = self.plan(leaf.votes, leaf.spare_X, leaf.spare_y, self.start, end)
                if (constant := advance(leaf, move, X[rows], y[rows])) is not None:
                    self.used.add(constant)
        self.start, self.waiting, self.chunks = end, 0, []

    def predict(self, X: Points) -> Labels:
        labels = np.empty(len(X), dtype=np.int8)
        for leaf, rows in self.root.route(_features(X), np.arange(len(X))):
            labels[rows] = leaf.label
        return labels

    def leaves(self) -> list[Node]:
        return [leaf for leaf, _ in self.root.route(self.root.spare_X, np.arange(0))]

    def constants(self) -> tuple[Cell, ...]:
        return tuple(sorted(self.used, key=lambda cell: (cell.n, cell.t)))


def _features(X: Points) -> Features:
    return np.ascontiguousarray(X.clip(-LARGEST, LARGEST), dtype=np.float32)
