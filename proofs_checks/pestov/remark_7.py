"""Remark 7 says that Lemma 6 is false for k = 0. Only the printed proof needs k >= 1."""

from sympy import binomial

from proofs_checks.pestov.lemma_6 import coefficient
from proofs_checks.pestov.notation import Expr, expanded, expanded_error, k, p, written
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Impact, Verdict, require
from verify.suite.symbolic import require_identity


def at_zero() -> tuple[Expr, Expr]:
    """Lemma 6's formula at k = 0, and the remainder, which is required to be o(p)."""
    error, formula = expanded_error(0), expanded(p + coefficient(0) * p)
    rest = error - formula
    require(rest.rem(expanded(p**2)) == expanded(0), "p^2 divides L(p,1) - p - C(1,0) p")
    return formula, rest


def refute() -> Finding:
    formula, rest = at_zero()
    return Finding(
        Verdict.REFUTED,
        f"at k = 0 Lemma 6's formula is p + C(1,0) p = {written(formula)}, and L(p,1) differs "
        f"from it by {written(rest)}, which is o(p)",
    )


def two_terms(k: Expr) -> Expr:
    return binomial(2 * k, k) + binomial(2 * k, k + 1)


def prove() -> Finding:
    at_zero()
    require_identity(coefficient(k), binomial(2 * k + 1, k + 1), "C(2k+1,k) = C(2k+1,k+1)")
    # C(0,1) = 0 is not a ratio of factorials, so k = 0 goes apart.
    for m in (0, k + 1):
        require_identity(
            coefficient(m), two_terms(m), f"C(2m+1,m) = C(2m,m) + C(2m,m+1) at m = {m}"
        )
    return Finding(Verdict.PROVED, "both identities hold with k a symbol; lemma-6 covers k = 0")


CHECKS = (
    Check(
        id="remark-7",
        title="Lemma 6 is false for k = 0",
        section=SECTIONS[3],
        source=paper("Remark 7", 12),
        impact=Impact.MISPRINT,
        statement="Lemma 6's formula, p + C(2k+1,k) p^(k+1) + o(p^(k+1)), is false for k = 0.",
        verdict=Verdict.REFUTED,
        scope="the claim about k = 0; the remark's binomial identity is true",
        method="Exact division of L(p,1), less the formula, by p^2.",
        work=refute,
    ),
    Check(
        id="remark-7-corrected",
        title="Lemma 6 holds for k = 0 too",
        section=SECTIONS[3],
        source=paper("Remark 7", 12),
        proof="docs/proofs/corrections.md#remark-7",
        statement=(
            "Lemma 6 holds for k = 0 too, and its coefficient is "
            "C(2k+1,k) = C(2k+1,k+1) = C(2k,k) + C(2k,k+1)."
        ),
        verdict=Verdict.PROVED,
        scope="every k >= 0",
        method="The binomials as ratios of factorials, with k = 0 apart.",
        depends=("lemma-6",),
        corrects="remark-7",
        work=prove,
    ),
)
