"""Lemma 2: two more labels never raise the error of a majority vote."""

from sympy import binomial

from proofs_checks.pestov.notation import (
    CROSS_CHECKED,
    EXPANDED,
    Expr,
    b,
    expanded,
    expanded_error,
    i,
    k,
    p,
    q,
    summand,
)
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict, require
from verify.suite.symbolic import proved_sum, require_identity, require_positive


def drop(k: Expr) -> Expr:
    """The right side of Eq. 4."""
    return binomial(2 * k + 1, k) * (2 * p - 1) ** 2 * (p * q) ** (k + 1)


def partial_difference(n: Expr, j: Expr, p: Expr) -> Expr:
    """The sum of b(n,i) - b(n+2,i) over i = 0..j."""
    return p * b(n, j, p) + p * b(n + 1, j, p)


def work() -> Finding:
    n = 2 * k + 1
    shared = proved_sum(
        summand(n, i) - summand(n + 2, i),
        p * partial_difference(n, i, p) + q * partial_difference(n, i, q),
        i,
        k,
        "terms 0..k of L(p,n) - L(p,n+2), by Eq. 3",
    )
    # The sum for n+2 has one term more.
    require_identity(
        shared - summand(n + 2, k + 1), drop(k), "L(p,n) - L(p,n+2) is the right side of Eq. 4"
    )
    require_positive(
        drop(k) / (2 * p - 1) ** 2, "(L(p,n) - L(p,n+2))/(2p-1)^2 > 0", between={p: (0, 1)}
    )
    for m in EXPANDED:
        difference = expanded_error(m) - expanded_error(m + 1)
        n = 2 * m + 1
        formula = f"L(p,{n}) - L(p,{n + 2}) = C({n},{m}) (2p-1)^2 (pq)^{m + 1}"
        require(difference == expanded(drop(m)), formula)
    # A difference would not notice a change that is the same for every n.
    require(expanded_error(0) == expanded(summand(1, 0)), "L(p,1) = 2pq, as in Eq. 3")
    return Finding(Verdict.PROVED, f"Eq. 4 holds with k a symbol; {CROSS_CHECKED}")


CHECK = Check(
    id="lemma-2",
    statement="For n = 2k+1, L(p,n) - L(p,n+2) = C(n,k) (2p-1)^2 (p(1-p))^(k+1) >= 0 (Eq. 4).",
    verdict=Verdict.PROVED,
    scope="Eq. 4 and its sign, for every k >= 0 and every p in [0,1]",
    method="A closed form for the partial sums of Eq. 3's differences, by base case and step.",
    title="Two more labels never raise the error",
    section=SECTIONS[3],
    source=paper("Lemma 2", 8),
    proof="docs/proofs/lemmas.md#lemma-2",
    work=work,
)
