"""Section 5: cyclically monotone maps are not just the non-decreasing ones after a cut."""

from itertools import product

from proofs_checks.pestov.circle.order import Map, monotone
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Impact, Verdict, require

FOR_NO_CUT = (0, 1, 0, 1)
NOT_FOR_EVERY_CUT = (0, 1, 2, 0)
LARGEST = 5
LEAST_VALUES = 3


def good_cuts(f: Map) -> list[int]:
    """The ξ for which f is non-decreasing from the order cut at ξ to the order cut at f(ξ)."""
    return [xi for xi in range(len(f)) if is_sorted_from(f[xi:] + f[:xi])]


def is_sorted_from(values: Map) -> bool:
    ranks = [(y < values[0], y) for y in values]
    return ranks == sorted(ranks)


def refute() -> Finding:
    f, g = FOR_NO_CUT, NOT_FOR_EVERY_CUT
    require(monotone(f) and monotone(g), f"{f} and {g} are monotone")
    require(good_cuts(f) == [], f"{f} is non-decreasing for no ξ")
    cuts = good_cuts(g)
    require(0 < len(cuts) < len(g), f"{g} is non-decreasing for some ξ and not for all")
    return Finding(
        Verdict.REFUTED,
        f"the maps with values {f} and {g} are monotone; the first is non-decreasing for no ξ, "
        f"and the second only for ξ in {cuts}",
    )


def confirm() -> Finding:
    maps = [f for n in range(1, LARGEST + 1) for f in product(range(LARGEST), repeat=n)]
    for f in maps:
        if good_cuts(f):
            require(monotone(f), f"{f}, non-decreasing for some ξ, is monotone")
        elif len(set(f)) >= LEAST_VALUES:
            require(not monotone(f), f"{f}, non-decreasing for no ξ, is not monotone")
    return Finding(Verdict.INSTANCES, f"it holds for all {len(maps)} maps")


CHECK = Check(
    id="cyclic-monotone",
    title="Monotone means non-decreasing after a cut",
    section=SECTIONS[5],
    source=paper("Section 5", 17),
    impact=Impact.CORNER_CASE,
    statement=(
        "Call f monotone if it keeps the cyclic order of all triples with distinct values. This is "
        "the same as being non-decreasing for the orders cut at ξ and f(ξ), for some ξ or for any."
    ),
    verdict=Verdict.REFUTED,
    scope='both readings, "some" and "any", by maps on four points',
    method="Both definitions are evaluated on two maps, at every ξ.",
    work=refute,
)

CORRECTED = Check(
    id="cyclic-monotone-corrected",
    title="The same for some cut, given three values",
    section=SECTIONS[5],
    source=paper("Section 5", 17),
    statement=(
        "A map that is non-decreasing for the orders cut at some ξ and f(ξ) is monotone. The "
        "converse holds for a map on a finite set that takes at least three values."
    ),
    verdict=Verdict.INSTANCES,
    scope=f"every map between cyclically ordered sets of at most {LARGEST} points",
    method="Exhaustive enumeration.",
    depends=("cyclic-cut",),
    proof="docs/proofs/corrections.md#cyclic-orders",
    corrects="cyclic-monotone",
    work=confirm,
)
