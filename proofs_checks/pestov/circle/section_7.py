"""Section 7: the printed rule's error can rise, and the repaired rule's does not.

See docs/proofs/repair.md.
The error at n_k depends on the first k steps alone, and Lemmas 9 and 15 extend any admissible
steps to a whole schedule. So a rise on a few certified steps refutes the section's claim.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise
from typing import Literal, TypeAlias

import verify
from proofs_checks.pestov.certified import DEPENDS
from proofs_checks.pestov.samples import require_threshold
from verify.suite import Check, Finding, Verdict, require

# The weights of the labels 0 and 1 at each atom, in cyclic order.
Law: TypeAlias = tuple[tuple[int, int], ...]
# (ε, δ, N, a, b) for k = 2, 3, ...
Rows: TypeAlias = tuple[tuple[str, str, int, int, int], ...]
Variant: TypeAlias = Literal["printed", "repaired"]

NEAR_HALF = "4999/10000"
WITNESSES: tuple[tuple[Law, Rows], ...] = (
    (
        ((16, 0), (0, 5), (0, 10)),
        ((NEAR_HALF, "2/3", 1, 2, 5), (NEAR_HALF, "1080/1081", 5, 15, 45)),
    ),
    (
        ((50001, 0), (0, 41699), (0, 8300)),
        ((NEAR_HALF, "1/2", 1, 3, 11), (NEAR_HALF, "1/2", 11, 131, 1571)),
    ),
)

# Each schedule, with the atoms that its laws are made of. Only a fourth step tests several cells.
ATOMS = ((16, 0), (0, 5), (0, 10), (7, 8), (1, 30), (400, 1))
NEAR_ONE = "0.99999999"
FAMILIES: tuple[tuple[Rows, Law], ...] = (
    (WITNESSES[0][1], ATOMS),
    ((("1/4", "2/3", 1, 2, 5), ("1/4", NEAR_ONE, 7, 22, 67)), ATOMS),
    ((("1/4", "1/2", 1, 3, 11), ("2/5", "9/10", 13, 56, 245)), ATOMS),
    (
        (("2/5", "2/3", 1, 2, 5), ("2/5", NEAR_ONE, 5, 15, 45), ("9/20", NEAR_ONE, 49, 196, 785)),
        ATOMS[:3],
    ),
)
DIGITS = 12


def certified(rows: Rows) -> "verify.Schedule":
    """The schedule, once it is admissible and the checker has replayed each N(b_(k-1), ε_k)."""
    try:
        schedule = verify.certify_schedule(rows)
    except verify.RejectedSchedule as error:
        require(False, f"the schedule is admissible, but {error}")
    for last, (epsilon, _, N, _, _) in zip(schedule.steps, rows, strict=False):
        require_threshold(last.b, Fraction(epsilon), N)
    return schedule


def errors(law: Law, schedule: "verify.Schedule", variant: Variant) -> Sequence[Fraction]:
    total = sum(map(sum, law))
    rows = [(x, y, Fraction(w, total)) for x, atom in enumerate(law) for y, w in enumerate(atom)]
    return verify.circle_errors(rows, schedule, variant)


def decimal(error: Fraction) -> str:
    """An error below 1, cut off after its first digits."""
    return f"0.{error.numerator * 10**DIGITS // error.denominator:0{DIGITS}}..."


def last_step(schedule: "verify.Schedule", curve: Sequence[Fraction]) -> str:
    n = schedule.steps[-1].n
    return f"{decimal(curve[-2])} at n = {n - 1} to {decimal(curve[-1])} at n = {n}"


def named(rows: Rows) -> str:
    return ", ".join(f"({','.join(map(str, row))})" for row in rows)


def refute() -> Finding:
    found = []
    for law, rows in WITNESSES:
        schedule = certified(rows)
        curve = errors(law, schedule, "printed")
        require(curve[-1] > curve[-2], f"the error rises for the weights {law}")
        found.append(
            f"atoms with the weights {law} on the labels 0 and 1, and (ε,δ,N,a,b) = {named(rows)}: "
            f"the error rises from {last_step(schedule, curve)}"
        )
    return Finding(Verdict.REFUTED, "; ".join(found))


def never_rising(law: Law, schedule: "verify.Schedule") -> Sequence[Fraction]:
    curve = errors(law, schedule, "repaired")
    require(
        all(new <= old for old, new in pairwise(curve)),
        f"the error does not rise up to n = {schedule.steps[-1].n} for the weights {law}",
    )
    return curve


def enumerate_repaired() -> Finding:
    falls = []
    for law, rows in WITNESSES:
        schedule = certified(rows)
        falls.append(f"from {last_step(schedule, never_rising(law, schedule))}")
    cases = split = 0
    for rows, atoms in FAMILIES:
        schedule = certified(rows)
        for law in combinations_with_replacement(atoms, 3):
            zero, one = map(sum, zip(*law, strict=True))
            cases += 1
            # No vote on the whole circle errs by less than the rarer label's chance.
            split += never_rising(law, schedule)[-1] < Fraction(min(zero, one), zero + one)
    require(split > 0, "under some law the rule gains by splitting the circle")
    return Finding(
        Verdict.INSTANCES,
        f"on the witnesses the error goes {' and '.join(falls)}; {cases} more cases hold, and in "
        f"{split} the rule ends below the error of every constant classifier",
    )


CHECKS = (
    Check(
        id="section-7",
        statement=(
            "For every schedule that Section 6 allows and under every law, the expected error of "
            "the rule as printed does not rise with the sample size."
        ),
        verdict=Verdict.REFUTED,
        scope=(
            "two laws on three atoms, with ε_2 = ε_3 = 4999/10000, and values of M that satisfy "
            "Lemma 15 but are below the one in its proof"
        ),
        method=(
            "An exact sum over all samples, grouped by their counts. Steps 2 and 3 are certified "
            "admissible. Lemmas 9 and 15 extend them to an infinite schedule, with ε_k = 1/(k+1) "
            "and δ_k = 2^-k from k = 4 on. Later steps do not affect these errors."
        ),
        depends=(*DEPENDS, "lemma-15"),
        work=refute,
    ),
    Check(
        id="section-7-corrected",
        statement=(
            "In the rule of Section 6, drop a cell's last test point if its count is even. Commit "
            "the proposed cuts R and the new votes only if every cell of R holds a_i labelling "
            "points, and otherwise discard R. Then the expected error does not rise with the "
            "sample size."
        ),
        verdict=Verdict.INSTANCES,
        scope="the witnesses of section-7; "
        + "; ".join(
            f"(ε,δ,N,a,b) = {named(rows)}, on any three atoms, in order, with weights from {atoms}"
            for rows, atoms in FAMILIES
        ),
        method=(
            "An exact sum over all samples, for each law and certified schedule. The proof for "
            "every law is in docs/repair.md, and is not machine-checked."
        ),
        depends=(*DEPENDS, "lemma-15"),
        corrects="section-7",
        work=enumerate_repaired,
    ),
)
