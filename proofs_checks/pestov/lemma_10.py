"""Lemma 10: with n points in every cell, no partition errs by more than the envelope."""

from fractions import Fraction
from itertools import product

from proofs_checks.pestov import objects
from proofs_checks.pestov.samples import chance_of_one, filled, laws, vote_error
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict, require

# For each number of cells: the weights of a cell's labels, and the values of n.
FAMILIES = {2: ((0, 1, 3, 96), (1, 3, 5)), 3: ((0, 1, 5), (1, 3))}
SPARE_POINTS = range(3)


def bound(p: Fraction, n: int) -> Fraction:
    return objects.envelope(p, n)[0]


def work() -> Finding:
    cases = above = attained = 0
    for cells, (weights, sizes) in FAMILIES.items():
        for law, n, spare in product(laws(cells, weights), sizes, SPARE_POINTS):
            p, size = chance_of_one(law), cells * n + spare
            event = filled(law, size, n)
            require(
                event.chance > 0 and event.split_error <= bound(p, n),
                f"E[error | filled] <= envelope({p},{n}) for the weights {law} and {size} points",
            )
            cases += 1
            above += event.split_error > vote_error(law, n)
            attained += 0 < event.split_error == bound(p, n)
    require(attained > 0, "in some case, 0 < E[error | filled] = envelope(p,n)")
    return Finding(Verdict.INSTANCES, f"{cases} cases hold; in {above} the error exceeds L(p,n)")


CHECK = Check(
    id="lemma-10",
    title="No partition errs above the envelope",
    section=SECTIONS[4],
    source=paper("Lemma 10", 14),
    proof="docs/proofs/repair.md#4-the-new-votes",
    statement=(
        "Fix a finite partition and an odd n, and let p = P[Y=1]. Given that every cell holds at "
        "least n sample points, the histogram classifier's expected error is at most the concave "
        "envelope of L(.,n) at p."
    ),
    verdict=Verdict.INSTANCES,
    scope="; ".join(
        f"{cells} cells, n in {sizes}, label weights from {weights}"
        for cells, (weights, sizes) in FAMILIES.items()
    )
    + f"; n points a cell and up to {SPARE_POINTS[-1]} more in all",
    method="An exact sum over all samples, grouped by their counts, for each law.",
    depends=("envelope",),
    work=work,
)
