"""Which theorems of coq/Theorems.v stand for which row, and what they cover.

A row is listed only if its theorems cover its whole statement, or if a narrower one is given here.
No program makes that comparison: read each row beside coq/Spec.v.
"""

from dataclasses import replace

from verify.suite import Check, Theorem

_ANY_CELLS = (
    "every finite partition, all sample sizes and every law with finitely many atoms. That this is "
    "no loss, as a histogram sees only cells and labels, is prose: Coq does not check it"
)

THEOREMS = {
    "eq-2": Theorem(
        ("eq_2_false", "eq_2_witness"), "(n,N) = (3,5), where it holds for no p0 in (0,1/2]"
    ),
    "eq-2-corrected": Theorem(
        ("eq_2_corrected",),
        "every odd n >= 3 and every odd N",
        statement="For odd n >= 3, odd N and 0 < p0 <= 4^(-N)/2, L(p0,n) < 4 p0 L(1/4,N).",
    ),
    "eq-3": Theorem(("majority_vote_error", "L_symmetric"), "every k >= 0 and every p in [0,1]"),
    "lemma-2": Theorem(("lemma_2",), "Eq. 4 and its sign, for every k >= 0 and every p in [0,1]"),
    "lemma-3": Theorem(
        ("lemma_3", "lemma_3_rate"),
        "every odd n and every p in [0,1], with the rate 1/(2 sqrt(n+2))",
    ),
    "lemma-4": Theorem(
        ("lemma_4", "lemma_4_curvature"),
        "every odd n, with the sharp interval |p - 1/2| <= 1/sqrt(2(n+1))",
    ),
    "envelope": Theorem(("envelope", "Lhat_least_majorant"), "every odd N"),
    "lemma-5": Theorem(("lemma_5", "closed_form"), "every odd n and every ε > 0"),
    "lemma-6": Theorem(("lemma_6", "lemma_6_big_O"), "every k >= 0 (the paper claims k >= 1)"),
    "remark-7": Theorem(
        ("remark_7_false",), "the claim about k = 0; the remark's binomial identity is true"
    ),
    "remark-7-corrected": Theorem(
        ("remark_7_corrected",),
        "every k >= 0",
        statement=(
            "Lemma 6's formula holds at k = 0, and C(2k+1,k) = C(2k+1,k+1) = C(2k,k) + C(2k,k+1)."
        ),
    ),
    "lemma-8": Theorem(("lemma_8", "closed_form"), "every odd n and every t in (0,1]"),
    "lemma-8-to-9": Theorem(("lemma_8_to_9",), "every odd n and N and every t"),
    "lemma-9": Theorem(("lemma_9", "closed_form"), "every odd n and every t in (0,1/2)"),
    "lemma-10": Theorem(("lemma_10",), _ANY_CELLS),
    "lemma-11": Theorem(
        ("lemma_11_false", "lemma_11_every_n"),
        "one fixed partition of three atoms, for every ε in (0,1/2) and all odd n and N",
    ),
    "lemma-11-every-n": Theorem(
        ("lemma_11_every_n",),
        "every ε in (0,1/2), every odd n and every odd N",
        statement=(
            "In Lemma 11, let n and N be odd, let P have three cells of masses (1-ε/4, ε/8, ε/8), "
            "each one atom, with η = (0, 1, 1), and let τ have 3N points. Then the lemma's left "
            "side is above 21/32, and its right side is below 3/8. So its inequality fails."
        ),
    ),
    "lemma-11-corrected": Theorem(
        ("lemma_11_corrected",), f"{_ANY_CELLS}. A random P takes finitely many values"
    ),
    "lemma-13": Theorem(
        ("lemma_13_false", "lemma_13_witness"),
        "the map (0,0,1,2) from four points onto three, with P = {1,2}",
    ),
    "section-7-corrected": Theorem(
        ("section_7_corrected", "section_7_corrected_infinite"),
        "every admissible schedule, and every law with finitely many atoms",
        statement=(
            "In the rule of Section 6, drop a cell's last test point if its count is even. Commit "
            "the proposed cuts R and the new votes only if every cell of R holds a_i labelling "
            "points, and otherwise discard R. Then, under a law with finitely many atoms, the "
            "expected error does not rise with the sample size."
        ),
    ),
    "lemma-9-even": Theorem(
        ("lemma_9_even_false", "lemma_9_even_witness", "lemma_9_even_eventually"),
        "the use of Lemma 9 at even N in Section 7's proof, and not Lemma 9 itself. The witness "
        "is n = 3, t = 1/3, N = 4 and p = 1/100, with the least N(n,t); a larger threshold also "
        "closes the gap",
    ),
    "even-sizes": Theorem(
        ("even_sizes", "even_ties"),
        "every odd n, even m >= 2, t in (0,1/2) and p, given Lemma 9 at the odd size named",
    ),
}


def with_theorems(checks: tuple[Check, ...]) -> tuple[Check, ...]:
    return tuple(replace(check, theorem=THEOREMS.get(check.id)) for check in checks)
