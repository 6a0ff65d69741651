"""Lemma 25: a cell whose mass is all at its left end is never split, whatever its labels."""

from fractions import Fraction
from itertools import combinations

from proofs_checks.pestov.circle.finite_laws import (
    LAWS,
    Law,
    atoms,
    laws,
    limits,
    mean,
    named,
    partition,
    reachable,
)
from proofs_checks.pestov.circle.order import Points, separated
from proofs_checks.pestov.circle.sequences import FAMILY, PROBES, exceptional, family
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Impact, Verdict, require

WITNESS: Law = (Fraction(1, 2), Fraction(1, 2))


def has_one_label(law: Law, cell: Points) -> bool:
    return mean(law, cell) in (0, 1)


def has_mass_only_at_left_end(cell: Points, cuts: Points) -> bool:
    return atoms(cell) <= cuts


def refute() -> Finding:
    possible = reachable(WITNESS)
    for cuts in possible:
        require(
            any(len(c) > 1 and not has_one_label(WITNESS, c) for c in partition(WITNESS, cuts)),
            f"the cuts {sorted(cuts)} leave an arc on which η is neither 0 nor 1",
        )
    return Finding(
        Verdict.REFUTED,
        f"part 2: for two atoms with {named(WITNESS)}, each of the {len(possible)} possible sets "
        "of cuts leaves an arc on which η is neither 0 nor 1. Part 1 fails too, which is argued "
        "in docs/proofs/consistency.md and is no part of this verdict",
    )


def confirm() -> Finding:
    sets, tried = list(family()), list(laws())
    for a in sets:
        for x, y in combinations((a.closure - exceptional(a)).intersection(PROBES), 2):
            require(
                separated(x, y, a.points),
                f"Σ separates {x} from {y}, for the cuts {sorted(a.points)}",
            )
    for law in tried:
        for cuts in limits(law):
            for cell in partition(law, cuts):
                require(
                    has_one_label(law, cell) or has_mass_only_at_left_end(cell, cuts),
                    f"μ(a,b) = 0, or η is 0 or 1, on [a,b) = {sorted(cell)}, for {named(law)}",
                )
    return Finding(
        Verdict.INSTANCES, f"part 1 holds for {len(sets)} sets, and part 2 for {len(tried)} laws"
    )


SETTING = "Let Σ be the sigma-algebra of all the rule's cuts, and F their closure. Almost surely,"

CHECK = Check(
    id="lemma-25",
    title="The labels are constant on each atom",
    section=SECTIONS[8],
    source=paper("Lemma 25", 25),
    proof="docs/proofs/consistency.md#lemma-25",
    impact=Impact.CORNER_CASE,
    statement=(
        f"{SETTING} (1) Σ induces the Borel sets on F, and (2) on each atom of Σ with more than "
        "one point, η is almost everywhere 0 or almost everywhere 1."
    ),
    verdict=Verdict.REFUTED,
    scope="part 2, by two atoms with η = 1/2, under every schedule",
    method="Every set of cuts that the rule can make is listed, with the mean of η on its cells.",
    work=refute,
)

CORRECTED = Check(
    id="lemma-25-corrected",
    title="The same, or its inside is null",
    section=SECTIONS[8],
    source=paper("Lemma 25", 25),
    proof="docs/proofs/consistency.md#lemma-25",
    statement=(
        f"{SETTING} (1) Σ induces the Borel sets on F less a countable null set D, and (2) for "
        "each component (a,b) of the complement of F, either μ(a,b) = 0, or η is almost everywhere "
        "0 or almost everywhere 1 on [a,b)."
    ),
    verdict=Verdict.INSTANCES,
    scope=f"(1) only that the marks in F less D are separated, for {FAMILY}; (2) {LAWS}",
    method="Exhaustive enumeration. docs/proofs/consistency.md has a proof in prose.",
    depends=("lemma-16", "lemma-18", "lemma-20-corrected", "lemma-21"),
    corrects="lemma-25",
    work=confirm,
)
