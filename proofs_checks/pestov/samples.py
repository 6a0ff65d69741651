"""Exact chances over all the labelled samples from a small law, for Lemmas 8 to 11.

A histogram classifier sees only the cell and the label of a point. So a law and a partition are
given together: two integer weights for each cell, for the labels 0 and 1.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise, product
from math import comb, factorial, prod
from typing import TypeAlias

import verify
from proofs_checks.pestov import objects
from verify.suite import require

Law: TypeAlias = tuple[tuple[int, int], ...]


def laws(cells: int, weights: Sequence[int]) -> Iterator[Law]:
    """Every law with these weights and no empty cell, up to the order of the cells."""
    pairs = [(zero, one) for zero in weights for one in weights if zero + one > 0]
    return combinations_with_replacement(pairs, cells)


def merged(law: Law) -> Law:
    """The same law on the trivial partition."""
    return ((sum(zero for zero, _ in law), sum(one for _, one in law)),)


def chance_of_one(law: Law) -> Fraction:
    ((zero, one),) = merged(law)
    return Fraction(one, zero + one)


def binomial_chance(N: int, p: Fraction, counts: Iterable[int]) -> Fraction:
    return sum((comb(N, j) * p**j * (1 - p) ** (N - j) for j in counts), Fraction(0))


def chance_of_passing(N: int, t: Fraction, p: Fraction) -> Fraction:
    return binomial_chance(N, p, objects.passing(t, N))


def require_threshold(n: int, t: Fraction, N: int) -> int:
    """Require N >= N(n,t), by a certificate that the checker has replayed, and return N(n,t)."""
    certificate = verify.threshold(n, t)
    require(certificate.exact and certificate.threshold <= N, f"{N} >= N({n},{t})")
    return int(certificate.threshold)


@dataclass(frozen=True)
class Filled:
    """The event that every cell is filled: its chance, and the expected errors given it."""

    chance: Fraction
    split_error: Fraction
    unsplit_error: Fraction


def filled(law: Law, size: int, least: int) -> Filled:
    """Sum over the samples of this size with at least `least` points in every cell.

    If there are none, the chance and the errors are 0.
    """
    weights, whole = [w for cell in law for w in cell], merged(law)
    event = split = unsplit = 0
    labels = tuple((zero > 0, one > 0) for zero, one in law)
    for counts, orders, votes, whole_vote in _tallies(labels, size, least):
        weight = orders * prod(map(pow, weights, counts))
        event += weight
        split += weight * _twice_wrong(law, votes)
        unsplit += weight * _twice_wrong(whole, (whole_vote,))
    total = sum(weights)
    scale = 2 * total * event or 1
    return Filled(Fraction(event, total**size), Fraction(split, scale), Fraction(unsplit, scale))


def vote_error(law: Law, n: int) -> Fraction:
    """L(p,n), once it agrees with the sum over all samples of n points."""
    p = chance_of_one(law)
    error = filled(merged(law), n, n).split_error
    require(error == objects.L(p, n), f"a vote of {n} labels errs by L({p},{n})")
    return error


def _twice_wrong(law: Law, votes: Sequence[int]) -> int:
    return sum(v * zero + (2 - v) * one for (zero, one), v in zip(law, votes, strict=True))


def _twice_vote(zeros: int, ones: int) -> int:
    """Dropping the last point matters only in a tie, where it is a 1 in half of the orders."""
    return (ones > zeros) + (ones >= zeros)


@cache
def _tallies(
    labels: tuple[tuple[bool, bool], ...], size: int, least: int
) -> list[tuple[list[int], int, list[int], int]]:
    """Each way to count points by cell and label, its number of orders, and its votes.

    `labels` says, for each cell, whether 0 and 1 can occur in it.
    """
    rows, cells = [], len(labels)
    spare = size - cells * least
    if spare < 0:
        return []
    for bars in combinations(range(spare + cells - 1), cells - 1):
        totals = [least + y - x - 1 for x, y in pairwise((-1, *bars, spare + cells - 1))]
        splits = [
            [(m - j, j) for j in range(m + 1) if (zero or j == m) and (one or j == 0)]
            for m, (zero, one) in zip(totals, labels, strict=True)
        ]
        for pairs in product(*splits):
            counts = [count for pair in pairs for count in pair]
            zeros, ones = counts[::2], counts[1::2]
            orders = factorial(size) // prod(map(factorial, counts))
            votes = list(map(_twice_vote, zeros, ones))
            rows.append((counts, orders, votes, _twice_vote(sum(zeros), sum(ones))))
    return rows


def decimal(x: Fraction, digits: int = 12) -> str:
    """A number in [0,1), cut off after its first digits."""
    return f"0.{x.numerator * 10**digits // x.denominator:0{digits}}..."
