"""Lemma 15, sharply: laws without atoms are the worst at filling every cell."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, combinations, pairwise, product
from math import comb

import verify
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict, rely_on_prose, require

MOST_POINTS = 9
EXAMPLES = ((2, 1, "2/3"), (3, 11, "1/2"), (10, 81, "1/100"), (5, 10**300, "1/1000"))


def chance(k: int, N: int, M: int) -> Fraction:
    """The claimed least chance, over all laws, that every cell holds N of the M points."""
    return Fraction(comb(M - k * N + k - 1, k - 1) if k * N <= M else 0, comb(M + k - 1, k - 1))


def emptiest_cell(values: Sequence[int], cuts: Sequence[int]) -> int:
    """The fewest points, cuts apart, in a cell [x,y). `values` is sorted, and `cuts` indexes it."""
    starts = Counter(values.index(values[i]) for i in cuts)
    ends = [*starts, min(starts) + len(values)]
    return min(end - start - starts[start] for start, end in pairwise(ends))


def tie_patterns(points: int) -> Iterator[list[int]]:
    for steps in product((0, 1), repeat=points - 1):
        yield list(accumulate(steps, initial=0))


def work() -> Finding:
    rely_on_prose()  # That the patterns of ties cover every law.
    patterns = 0
    for points in range(2, MOST_POINTS + 1):
        for values in tie_patterns(points):
            patterns += 1
            for k in range(1, points):
                least = [emptiest_cell(values, cuts) for cuts in combinations(range(points), k)]
                for N in range(1, points - k + 1):
                    found = Fraction(sum(count >= N for count in least), len(least))
                    claimed, where = chance(k, N, points - k), f"{values}, k = {k}, N = {N}"
                    require(found >= claimed, f"P[filled] >= {claimed} for the values {where}")
                    if len(set(values)) == points:
                        require(found == claimed, f"P[filled] = {claimed} for the values {where}")

    for k, N, text in EXAMPLES:
        result = verify.occupancy(k, N, text)
        confidence, where = 1 - result.delta, f"k = {k}, δ = {text}"
        require(
            chance(k, N, result.sufficient) >= confidence,
            f"P[filled] >= 1-δ at the least M, for {where}",
        )
        require(
            chance(k, N, result.necessary - 1) < confidence,
            f"P[filled] < 1-δ below it, for {where}",
        )
        require(
            chance(k, N, result.paper or 0) >= confidence,
            f"P[filled] >= 1-δ at the paper's M, for {where}",
        )
    return Finding(
        Verdict.INSTANCES,
        f"the bound holds for all {patterns} patterns of ties, with equality where there are none; "
        f"the least M and the paper's reach it in {len(EXAMPLES)} examples",
    )


CHECK = Check(
    id="lemma-15",
    title="Enough points fill every cell",
    section=SECTIONS[5],
    source=paper("Lemma 15", 18),
    proof="docs/proofs/occupancy.md#laws-without-atoms-are-the-worst",
    statement=(
        "Under any law on the circle, k random cut points leave at least N of M further points in "
        "every cell with a chance of at least C(M-kN+k-1, k-1) / C(M+k-1, k-1), with equality if "
        "there are no atoms. This tends to 1, and is at least 1-δ at the paper's M(k,N,δ)."
    ),
    verdict=Verdict.INSTANCES,
    scope=f"every law, for k + M <= {MOST_POINTS} (docs/proofs/occupancy.md proves all sizes)",
    method="Exact counts over every pattern of ties and every choice of the cuts.",
    work=work,
)
