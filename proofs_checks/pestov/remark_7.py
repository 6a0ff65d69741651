"""Remark 7 says that Lemma 6 is false for k = 0. Only the printed proof needs k >= 1."""

from proofs_checks.pestov.lemma_6 import coefficient
from proofs_checks.pestov.notation import Expr, expanded, expanded_error, p, written
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Impact, Verdict, require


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


def compare() -> Finding:
    """The claim's L is the checker's. Require that the suite's own L and coefficient agree."""
    _, rest = at_zero()
    return Finding(Verdict.INSTANCES, f"the remainder at k = 0 is {written(rest)}")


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
        claim=(
            "L(p,1) == p + binomial(1,0)*p - 2*p^2 for p in [0, 1]",
            "binomial(2*k+1,k) == binomial(2*k+1,k+1) == binomial(2*k,k) + binomial(2*k,k+1) "
            "for k in 0..inf",
        ),
        scope="Lemma 6's formula at k = 0, and the forms of its coefficient for every k >= 0",
        corrects="remark-7",
        work=compare,
    ),
)
