"""Lemma 24: a point mass never gives two cuts, whatever its labels."""

from fractions import Fraction

from proofs_checks.pestov.circle.finite_laws import (
    LAWS,
    Law,
    laws,
    limits,
    named,
    partition,
    reachable,
)
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Impact, Verdict, require

WITNESS: Law = (Fraction(1, 2),)


def has_one_label(law: Law) -> bool:
    return set(law) in ({0}, {1})


def stays_trivial(law: Law) -> bool:
    return has_one_label(law) or len(law) == 1


def refute() -> Finding:
    require(not has_one_label(WITNESS), "η is neither always 0 nor always 1")
    possible = reachable(WITNESS)
    for cuts in possible:
        require(len(partition(WITNESS, cuts)) == 1, f"the cuts {sorted(cuts)} leave one cell")
    return Finding(
        Verdict.REFUTED,
        f"for a point mass with {named(WITNESS)}, each of the {len(possible)} possible sets of "
        "cuts leaves the circle whole, so the sigma-algebra is almost surely trivial",
    )


def confirm() -> Finding:
    tried = list(laws())
    for law in tried:
        trivial = {len(partition(law, cuts)) == 1 for cuts in limits(law)}
        require(
            trivial == {stays_trivial(law)},
            f"Σ is {'' if stays_trivial(law) else 'non-'}trivial in every limit, for {named(law)}",
        )
    return Finding(Verdict.INSTANCES, f"it holds for all {len(tried)} laws")


CHECK = Check(
    id="lemma-24",
    title="Only constant labels leave one cell",
    section=SECTIONS[8],
    source=paper("Lemma 24", 25),
    proof="docs/proofs/consistency.md#lemma-24",
    impact=Impact.CORNER_CASE,
    statement=(
        "The sigma-algebra of all the rule's cuts is almost surely trivial if η is almost "
        "everywhere 0 or almost everywhere 1, and almost surely non-trivial otherwise."
    ),
    verdict=Verdict.REFUTED,
    scope="a point mass with η = 1/2, under every schedule",
    method="Every set of cuts that the rule can make is listed, with its partition.",
    work=refute,
)

CORRECTED = Check(
    id="lemma-24-corrected",
    title="The same, except for a point mass",
    section=SECTIONS[8],
    source=paper("Lemma 24", 25),
    proof="docs/proofs/consistency.md#lemma-24",
    statement=(
        "The sigma-algebra of all the rule's cuts is almost surely trivial if μ is a point mass, "
        "or η is almost everywhere 0 or almost everywhere 1. Otherwise it is almost surely "
        "non-trivial."
    ),
    verdict=Verdict.INSTANCES,
    scope=LAWS,
    method="Exhaustive enumeration of the cuts. docs/proofs/consistency.md has a proof in prose.",
    depends=("lemma-16", "lemma-18"),
    corrects="lemma-24",
    work=confirm,
)
