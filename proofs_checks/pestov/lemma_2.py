"""Lemma 2: two more labels never raise the error of a majority vote."""

from sympy import binomial

from proofs_checks.pestov.notation import (
    CROSS_CHECKED,
    EXPANDED,
    Expr,
    expanded,
    expanded_error,
    p,
    q,
    summand,
)
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict, require


def drop(k: Expr) -> Expr:
    """The right side of Eq. 4."""
    return binomial(2 * k + 1, k) * (2 * p - 1) ** 2 * (p * q) ** (k + 1)


def work() -> Finding:
    """The claim's L is the checker's. Require that the suite's own L has the same differences."""
    for m in EXPANDED:
        difference = expanded_error(m) - expanded_error(m + 1)
        n = 2 * m + 1
        formula = f"L(p,{n}) - L(p,{n + 2}) = C({n},{m}) (2p-1)^2 (pq)^{m + 1}"
        require(difference == expanded(drop(m)), formula)
    # A difference would not notice a change that is the same for every n.
    require(expanded_error(0) == expanded(summand(1, 0)), "L(p,1) = 2pq, as in Eq. 3")
    return Finding(Verdict.INSTANCES, CROSS_CHECKED)


CHECK = Check(
    id="lemma-2",
    claim=(
        "L(p,2*k+1) - L(p,2*k+3) == binomial(2*k+1,k)*(2*p-1)^2*(p*(1-p))^(k+1) >= 0 "
        "for k in 0..inf, p in [0, 1]"
    ),
    scope="Eq. 4 and its sign, for every k >= 0 and every p in [0,1]",
    title="Two more labels never raise the error",
    section=SECTIONS[3],
    source=paper("Lemma 2", 8),
    work=work,
)
