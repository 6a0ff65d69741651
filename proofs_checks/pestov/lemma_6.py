"""Lemma 6: the first term by which L(p,n) exceeds p near 0."""

from sympy import binomial

from proofs_checks.pestov.checker_vote import error_from_vote, vote_slope
from proofs_checks.pestov.notation import (
    CROSS_CHECKED,
    EXPANDED,
    Expr,
    c,
    expanded,
    expanded_error,
    k,
    p,
    q,
)
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict, require
from verify.suite.symbolic import require_identity


def coefficient(k: Expr) -> Expr:
    return binomial(2 * k + 1, k)


def work() -> Finding:
    cofactor = c(k) * q**k
    require_identity(
        vote_slope(k), p**k * cofactor, "T' = p^k V, for the polynomial V = n C(2k,k) q^k"
    )
    lowest = cofactor.subs(p, 0) / (k + 1)
    leading = (error_from_vote(lowest) - p).subs(p, 0)
    require_identity(leading, coefficient(k), "V(0)/(k+1) = C(2k+1,k)")

    for m in EXPANDED:
        low_terms = expanded_error(m).rem(expanded(p ** (m + 2)))
        claimed = expanded(p + coefficient(m) * p ** (m + 1))
        n = 2 * m + 1
        require(low_terms == claimed, f"L(p,{n}) = p + C({n},{m}) p^{m + 1} + O(p^{m + 2})")
    return Finding(Verdict.PROVED, f"the coefficient is right with k a symbol; {CROSS_CHECKED}")


CHECK = Check(
    id="lemma-6",
    statement="For n = 2k+1, L(p,n) = p + C(2k+1,k) p^(k+1) + O(p^(k+2)) as p tends to 0.",
    verdict=Verdict.PROVED,
    scope="every k >= 0 (the paper claims k >= 1)",
    method="The lowest term of L - p = (1-2p) T_n, by integrating T_n' = n C(2k,k) (p(1-p))^k.",
    depends=("checker-vote",),
    title="The first term by which L(p,n) exceeds p",
    section=SECTIONS[3],
    source=paper("Lemma 6", 11),
    proof="docs/proofs/lemmas.md#lemma-6",
    work=work,
)
