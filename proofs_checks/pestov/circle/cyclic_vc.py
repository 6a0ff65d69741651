"""Section 5: the intervals of a cyclic order have VC dimension 3."""

from collections.abc import Iterable, Sequence
from itertools import product

from proofs_checks.pestov.circle.order import Points, cyclic, subsets
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict, require_by_cases

THREE = (0, 1, 2)
# Each gap has two free places, so two ends can lie in every way among these and to each other.
FOUR, PLACES = (2, 5, 8, 11), range(14)
ALTERNATE = frozenset(FOUR[::2])


def traces(points: Sequence[int], a: int, b: int) -> set[Points]:
    """What the open, half-open and closed intervals from a to b cut out of the points."""
    interiors = [{x for x in points if cyclic(a, x, b)}]
    if a == b:  # such an interval may also be read as going all the way round
        interiors.append(set(points) - {a})
    return {
        frozenset(interior | ends)
        for interior in interiors
        for ends in subsets({a, b}.intersection(points))
    }


def all_traces(points: Sequence[int], ends: Iterable[int]) -> set[Points]:
    return {t for a, b in product(ends, repeat=2) if a != b for t in traces(points, a, b)}


def work() -> Finding:
    cut_out = all_traces(THREE, ends=THREE)
    require_by_cases(
        subsets(THREE),
        lambda part: part in cut_out,
        "each subset of three points is cut out by an interval that ends at them",
        all_because="a cut puts any three points in this order",
    )
    count = require_by_cases(
        product(PLACES, repeat=2),
        lambda ends: ALTERNATE not in traces(FOUR, *ends),
        "no interval cuts just the first and third out of four points",
        all_because="after a cut, two ends lie among four points in one of these ways",
    )
    return Finding(
        Verdict.PROVED,
        "three points are shattered by intervals that end at them; of four points, the first and "
        f"third are cut out in none of the {count} placings of two ends",
    )


CHECK = Check(
    id="cyclic-vc",
    title="Intervals have VC dimension 3",
    section=SECTIONS[5],
    source=paper("Section 5", 16),
    proof="docs/proofs/corrections.md#cyclic-orders",
    statement=(
        "In a cyclically ordered set with at least three points, the family of all intervals "
        "(open, half-open and closed together) has VC dimension exactly 3."
    ),
    verdict=Verdict.PROVED,
    scope="every cyclically ordered set with at least three points",
    method=(
        "A cut makes the order linear. Then a complete case analysis over the order types of "
        "three or four points and two ends."
    ),
    depends=("cyclic-cut",),
    work=work,
)
