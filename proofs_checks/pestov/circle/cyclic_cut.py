"""Section 5: every cyclic order comes from a linear one, by a cut at any point."""

from collections.abc import Iterator
from itertools import combinations, product

from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict, require_by_cases

Relation = frozenset[tuple[int, int, int]]


def orientations(size: int) -> Iterator[Relation]:
    """Every relation between distinct points that obeys the first two axioms."""
    choices = [((x, y, z), (z, y, x)) for x, y, z in combinations(range(size), 3)]
    for chosen in product(*choices):
        yield frozenset(t for x, y, z in chosen for t in ((x, y, z), (y, z, x), (z, x, y)))


def obeys_third_axiom(relation: Relation) -> bool:
    return all(
        (x, u, z) in relation
        for (x, y, z), (v, u, w) in product(relation, repeat=2)
        if (v, w) == (y, z)
    )


def cut_recovers(case: tuple[int, Relation, int]) -> bool:
    size, relation, xi = case

    def less(y: int, z: int) -> bool:
        return y == xi != z or (xi, y, z) in relation

    def rising(x: int, y: int, z: int) -> bool:
        return less(x, y) and less(y, z)

    return all(
        less(x, y) + less(y, x) + (x == y) == 1
        and (less(x, z) or not rising(x, y, z))
        and ((x, y, z) in relation) == (rising(x, y, z) or rising(y, z, x) or rising(z, x, y))
        for x, y, z in product(range(size), repeat=3)
    )


def work() -> Finding:
    cases = (
        (size, relation, xi)
        for size in range(1, 5)
        for relation in filter(obeys_third_axiom, orientations(size))
        for xi in range(size)
    )
    count = require_by_cases(
        cases,
        cut_recovers,
        "<_ξ is linear, and [x,y,z] holds exactly if x, y, z or a rotation of them rises in it",
        all_because="the claim names ξ and three more points, and the axioms pass to subsets",
    )
    return Finding(Verdict.PROVED, f"it holds for all {count} cuts of orders on up to four points")


CHECK = Check(
    id="cyclic-cut",
    title="A cut makes a cyclic order linear",
    section=SECTIONS[5],
    source=paper("Section 5", 16),
    proof="docs/proofs/corrections.md#cyclic-orders",
    statement=(
        "Fix a point ξ of a cyclically ordered set. Put ξ first, and y before z if [ξ,y,z]. This "
        "is a linear order, and its cyclic order is the given one."
    ),
    verdict=Verdict.PROVED,
    scope="every relation between distinct points that obeys the three axioms",
    method=(
        "The claim speaks of ξ and three more points, and the axioms pass to subsets. So every "
        "model of the axioms on up to four points is tried."
    ),
    work=work,
)
