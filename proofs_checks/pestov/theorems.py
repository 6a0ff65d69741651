"""Which theorems of coq/Theorems.v stand for which row, and what they cover.

A row is listed only if its theorems cover its whole statement, or if a narrower one is given here.
No program makes that comparison: read each row beside coq/Spec.v.
"""

from dataclasses import replace

from verify.suite import Check, Theorem

_ANY_CELLS = (
    "every finite partition and all sample sizes. The law has finitely many atoms, which is no "
    "loss, as a histogram sees only cells and labels"
)

THEOREMS = {
    "lemma-2": Theorem(("lemma_2",), "Eq. 4 and its sign, for every k >= 0 and every p in [0,1]"),
    "lemma-10": Theorem(("lemma_10",), _ANY_CELLS),
    "lemma-11": Theorem(
        ("lemma_11_false",), "one fixed partition, with n = N = 1 and the least N(n,ε)"
    ),
    "lemma-11-corrected": Theorem(
        ("lemma_11_corrected",), f"{_ANY_CELLS}. A random P takes finitely many values"
    ),
    "section-7-corrected": Theorem(
        ("section_7_corrected", "section_7_corrected_infinite"),
        "every admissible schedule with rational ε_k, and every law with finitely many atoms",
        statement=(
            "In the rule of Section 6, drop a cell's last test point if its count is even. Commit "
            "the proposed cuts R and the new votes only if every cell of R holds a_i labelling "
            "points, and otherwise discard R. Then, under a law with finitely many atoms, the "
            "expected error does not rise with the sample size."
        ),
    ),
}


def with_theorems(checks: tuple[Check, ...]) -> tuple[Check, ...]:
    return tuple(replace(check, theorem=THEOREMS.get(check.id)) for check in checks)
