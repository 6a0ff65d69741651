"""Section 7: the printed rule's error can rise, and the repaired rule's does not."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise
from math import ceil, floor
from typing import Literal, TypeAlias

import verify
from proofs_checks.pestov.circle import paper_blocks, two_atoms
from proofs_checks.pestov.samples import decimal, require_threshold
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Impact, Verdict, rely_on_prose, require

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

# The masses of three atoms with the labels 0, 1, 1, and blocks that are the M of Lemma 15's proof.
PAPER_MASSES = ("0.5000001", "124999973/270000000", "1/27")
PAPER_ROWS: Rows = (
    ("0.499999999", "5/9", 1, 1987, 28613),
    ("0.499999999", "8/9", 28613, 772551, 20858877),
)

# Each schedule, with the atoms that its laws are made of. Only a fourth step tests several cells.
ATOMS = ((16, 0), (0, 5), (0, 10), (7, 8), (1, 30), (400, 1))
NEAR_ONE = "0.99999999"
TWO_ATOM_ROWS: Rows = (("1/4", "2/3", 1, 2, 5), ("1/4", NEAR_ONE, 7, 22, 67))
FAMILIES: tuple[tuple[Rows, Law], ...] = (
    (WITNESSES[0][1], ATOMS),
    (TWO_ATOM_ROWS, ATOMS),
    ((("1/4", "1/2", 1, 3, 11), ("2/5", "9/10", 13, 56, 245)), ATOMS),
    (
        (("2/5", "2/3", 1, 2, 5), ("2/5", NEAR_ONE, 5, 15, 45), ("9/20", NEAR_ONE, 49, 196, 785)),
        ATOMS[:3],
    ),
)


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


def last_step(schedule: "verify.Schedule", curve: Sequence[Fraction]) -> str:
    n = schedule.steps[-1].n
    return f"{decimal(curve[-2])} at n = {n - 1} to {decimal(curve[-1])} at n = {n}"


def named(rows: Rows) -> str:
    return ", ".join(f"({','.join(map(str, row))})" for row in rows)


def rise_with_the_papers_blocks() -> str:
    schedule = certified(PAPER_ROWS)
    for k, (_, delta, N, a, b) in enumerate(PAPER_ROWS, start=2):
        for least, size in ((N, a), (a, b)):
            require(
                verify.occupancy(k, least, delta).paper == size,
                f"the paper's M({k},{least},{delta}) = {size}",
            )
    lower, upper = paper_blocks.rise([Fraction(mass) for mass in PAPER_MASSES], schedule)
    n = schedule.steps[-1].n
    bounds = f"between {floor(lower * 10**12)}/10^12 and {ceil(upper * 10**12)}/10^12"
    require(lower > 0, f"E[error at n = {n}] - E[error at n = {n - 1}] > 0: it is {bounds}")
    return (
        f"atoms of masses ({', '.join(PAPER_MASSES)}) with the labels (0, 1, 1), and the paper's "
        f"own M in (ε,δ,N,a,b) = {named(PAPER_ROWS)}: at n = {n} the error rises by {bounds}"
    )


def refute() -> Finding:
    rely_on_prose()  # For the formula of the rise, and to extend three steps to a schedule.
    two_atoms.require_third_step(certified(TWO_ATOM_ROWS), "printed")
    found = [rise_with_the_papers_blocks()]
    for law, rows in WITNESSES:
        schedule = certified(rows)
        curve = errors(law, schedule, "printed")
        require(
            curve[-1] > curve[-2],
            f"for the weights {law}, E[error] rises from {last_step(schedule, curve)}",
        )
        found.append(
            f"atoms with the weights {law} on the labels 0 and 1, and (ε,δ,N,a,b) = {named(rows)}: "
            f"the error rises from {last_step(schedule, curve)}"
        )
    return Finding(Verdict.REFUTED, "; ".join(found))


def never_rising(law: Law, schedule: "verify.Schedule") -> Sequence[Fraction]:
    curve = errors(law, schedule, "repaired")
    require(
        all(new <= old for old, new in pairwise(curve)),
        f"E[error] never rises up to n = {schedule.steps[-1].n}, for the weights {law}",
    )
    return curve


def enumerate_repaired() -> Finding:
    two_atoms.require_third_step(certified(TWO_ATOM_ROWS), "repaired")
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
        f"on the small witnesses the error goes {' and '.join(falls)}; {cases} more cases hold, "
        f"and in {split} the rule ends below the error of every constant classifier",
    )


CHECKS = (
    Check(
        id="section-7",
        title="The printed rule's error never rises",
        section=SECTIONS[7],
        source=paper("Section 7", 21),
        proof="docs/proofs/repair.md#the-printed-rules-error-can-rise",
        impact=Impact.THEOREM,
        statement=(
            "For every schedule that Section 6 allows and under every law, the expected error of "
            "the rule as printed does not rise with the sample size."
        ),
        verdict=Verdict.REFUTED,
        scope=(
            "three laws on three atoms, with ε_2 = ε_3 close to 1/2. One has the M of Lemma 15's "
            "proof, and two have smaller blocks that satisfy the lemma"
        ),
        method=(
            "Outward-rounded binomial tails for the paper's M, and exact sums over all samples for "
            "the small blocks. Steps 2 and 3 are certified admissible. Lemmas 9 and 15 extend them "
            "to an infinite schedule, whose later steps do not affect these errors."
        ),
        depends=("lemma-9", "lemma-15"),
        work=refute,
    ),
    Check(
        id="section-7-corrected",
        title="The repaired rule's error never rises",
        section=SECTIONS[7],
        source=paper("Section 7", 21),
        proof="docs/proofs/repair.md#the-repaired-rule-is-monotone",
        statement=(
            "In the rule of Section 6, drop a cell's last test point if its count is even. Commit "
            "the proposed cuts R and the new votes only if every cell of R holds a_i labelling "
            "points, and otherwise discard R. Then the expected error does not rise with the "
            "sample size."
        ),
        verdict=Verdict.INSTANCES,
        scope="the two small witnesses of section-7; "
        + "; ".join(
            f"(ε,δ,N,a,b) = {named(rows)}, on any three atoms, in order, with weights from {atoms}"
            for rows, atoms in FAMILIES
        ),
        method=(
            "An exact sum over all samples, for each law and certified schedule. The proof for "
            "every law is in docs/proofs/repair.md, and is not machine-checked."
        ),
        depends=("lemma-15",),
        corrects="section-7",
        work=enumerate_repaired,
    ),
)
