"""Section 5: every linear order gives a cyclic order."""

from itertools import permutations, product

from proofs_checks.pestov.circle.order import cyclic
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict, require_by_cases

WHY = "points are only compared, and the cases have every order type of the points named"


def work() -> Finding:
    count = require_by_cases(
        permutations(range(3)),
        lambda points: cyclic(*points) != cyclic(*reversed(points)),
        "exactly one of [x,y,z] and [z,y,x]",
        all_because=WHY,
    )
    count += require_by_cases(
        product(range(3), repeat=3),
        rotates,
        "[x,y,z] implies [y,z,x], and that x, y, z differ",
        all_because=WHY,
    )
    count += require_by_cases(
        product(range(4), repeat=4),
        is_transitive,
        "[x,y,z] and [y,u,z] imply [x,u,z]",
        all_because=WHY,
    )
    return Finding(
        Verdict.PROVED, f"the axioms hold in {count} cases, which cover every order type"
    )


def rotates(points: tuple[int, ...]) -> bool:
    x, y, z = points
    return (cyclic(y, z, x) and len({x, y, z}) == 3) if cyclic(x, y, z) else True


def is_transitive(points: tuple[int, ...]) -> bool:
    x, y, z, u = points
    return cyclic(x, u, z) if cyclic(x, y, z) and cyclic(y, u, z) else True


CHECK = Check(
    id="cyclic-axioms",
    title="A linear order gives a cyclic order",
    section=SECTIONS[5],
    source=paper("Section 5", 16),
    proof="docs/proofs/corrections.md#cyclic-orders",
    statement=(
        "In a linear order, let [x,y,z] mean x < y < z, y < z < x or z < x < y. For distinct "
        "points exactly one of [x,y,z] and [z,y,x] holds; [x,y,z] implies [y,z,x]; and [x,y,z] "
        "with [y,u,z] implies [x,u,z]."
    ),
    verdict=Verdict.PROVED,
    scope="every linear order, with the first axiom read for distinct points",
    method="A complete case analysis over the order types of up to four points, ties included.",
    work=work,
)
