"""Lemma 13: the image of a cell may also hold the right end of the cell that it should be."""

from collections.abc import Iterator
from itertools import product

from proofs_checks.pestov.circle.order import Map, Points, cells, monotone, subsets
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Impact, Verdict, require

WITNESS, CUTS = (0, 0, 1, 2), frozenset({1, 2})
LARGEST = 6


def is_monotone_surjection(f: Map) -> bool:
    return set(f) == set(range(max(f) + 1)) and monotone(f)


def surjections() -> Iterator[Map]:
    """The monotone maps from Z_n onto Z_m, with Z_m turned so that f(0) = 0."""
    for n in range(1, LARGEST + 1):
        maps = ((0, *rest) for rest in product(range(n), repeat=n - 1))
        yield from filter(is_monotone_surjection, maps)


def images(f: Map, cuts: Points) -> list[Points]:
    return [frozenset(f[x] for x in cell) for cell in cells(cuts, len(f)).values()]


def image_partition(f: Map, cuts: Points) -> dict[int | None, Points]:
    return cells((f[x] for x in cuts), max(f) + 1)


def matches(image: Points, cell: Points, b: int | None) -> bool:
    return image in (cell, cell | {b})


def refute() -> Finding:
    require(is_monotone_surjection(WITNESS), f"{WITNESS} is monotone and onto")
    found = images(WITNESS, CUTS)
    missed = [cell for cell in image_partition(WITNESS, CUTS).values() if cell not in found]
    require(
        len(missed) > 0, f"for P = {set(CUTS)}, some cell by f(P) is not f(I) for any cell I by P"
    )
    return Finding(
        Verdict.REFUTED,
        f"for f = {WITNESS} and P = {set(CUTS)}, the cell {set(missed[0])} is not among the "
        f"images of cells, which are {' and '.join(str(set(image)) for image in found)}",
    )


def confirm() -> Finding:
    count = 0
    for f in surjections():
        for cuts in subsets(range(len(f))):
            found = images(f, cuts)
            for b, cell in image_partition(f, cuts).items():
                require(
                    any(matches(image, cell, b) for image in found),
                    f"for f = {f} and P = {sorted(cuts)}, "
                    f"some f(I) is [a,b) = {sorted(cell)} or [a,b]",
                )
            count += 1
    return Finding(Verdict.INSTANCES, f"it holds for all {count} pairs (f,P) with f(0) = 0")


SETTING = "Let f be a monotone map of a cyclically ordered set X onto another, and P ⊆ X finite."

CHECK = Check(
    id="lemma-13",
    title="Each cell by f(P) is the image of a cell",
    section=SECTIONS[5],
    source=paper("Lemma 13", 17),
    impact=Impact.CORNER_CASE,
    statement=(
        f"{SETTING} Every cell of the partition by f(P) is the image of a cell of the partition "
        "by P."
    ),
    verdict=Verdict.REFUTED,
    scope="a map from four points onto three",
    method="Both partitions and the images of the cells are computed from the definitions.",
    work=refute,
)

CORRECTED = Check(
    id="lemma-13-corrected",
    title="The same, up to the right end",
    section=SECTIONS[5],
    source=paper("Lemma 13", 17),
    statement=(
        f"{SETTING} For every cell [a,b) of the partition by f(P), some cell of the partition by P "
        "has the image [a,b) or [a,b]."
    ),
    verdict=Verdict.INSTANCES,
    scope=f"every such f and P where X has at most {LARGEST} points",
    method="Exhaustive enumeration, up to a rotation of the target.",
    depends=("cyclic-cut",),
    proof="docs/proofs/corrections.md#cyclic-orders",
    corrects="lemma-13",
    work=confirm,
)
