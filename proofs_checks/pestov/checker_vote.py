"""T_n(p) = P[Bin(n,p) > n/2], the chance that the vote is 1, and L and g_n in terms of it."""

from collections.abc import Iterable

from sympy import Rational, Symbol

from proofs_checks.pestov.lemma_2 import drop, partial_difference
from proofs_checks.pestov.notation import (
    CROSS_CHECKED,
    EXPANDED,
    IDENTITIES_ONLY,
    Expr,
    b,
    c,
    expanded,
    expanded_error,
    expanded_tail,
    i,
    k,
    p,
    q,
    summand,
)
from proofs_checks.pestov.sources import CHECKER, manual
from verify.suite import Check, Finding, Verdict, require
from verify.suite.symbolic import derivative, proved_sum, require_identity


def error_from_vote(T: Expr) -> Expr:
    return p + (1 - 2 * p) * T


def vote_slope(k: Expr) -> Expr:
    """T_n'."""
    return c(k) * (p * q) ** k


def log_slope(T: Expr, slope: Expr) -> Expr:
    """The slope of log g_n in log p, given T_n and T_n'."""
    return p * slope / T - 1 / (1 - 2 * p)


def require_error_from_vote(ks: Iterable[int]) -> None:
    """The symbolic steps write L in terms of T. Require that this is the L of the statements."""
    for m in ks:
        error = expanded(error_from_vote(expanded_tail(2 * m + 1, m + 1).as_expr()))
        require(expanded_error(m) == error, f"L(p,{2 * m + 1}) = p + (1-2p) T_{2 * m + 1}")


def work() -> Finding:
    n, half = 2 * k + 1, Rational(1, 2)
    # T_n is the sum of b(n, n-i) over i = 0..k, and rise = T_(n+2) - T_n.
    shared = proved_sum(
        b(n, n - i) - b(n + 2, n + 2 - i),
        partial_difference(n, i, q),
        i,
        k,
        "terms 0..k of T_n - T_(n+2)",
    )
    first, rise = b(1, 1), b(n + 2, k + 2) - shared

    T, slope = Symbol("T", positive=True), Symbol("slope", real=True)
    require_identity(summand(1, 0), error_from_vote(first), "L(p,1) = p + (1-2p) T_1")
    require_identity(
        error_from_vote(T) - drop(k),
        error_from_vote(T + rise),
        "L(p,n) less Eq. 4 is p + (1-2p) T_(n+2), with T = T_n",
    )
    require_identity(derivative(first, p), vote_slope(0), "T_1' = 1")
    # Polynomials that agree on an interval agree everywhere.
    require_identity(
        vote_slope(k) + derivative(rise, p),
        vote_slope(k + 1),
        "T_n' + (T_(n+2) - T_n)' = (n+2) C(2k+2,k+1) (pq)^(k+1)",
        between={p: (0, 1)},
    )
    for x in (0, half):
        require_identity(first.subs(p, x), x, f"T_1({x}) = {x}")
        require_identity(rise.subs(p, x), 0, f"T_(n+2)({x}) - T_n({x}) = 0")

    g = error_from_vote(T) / p - 1
    chain_rule = derivative(g, p) + derivative(g, T) * slope
    require_identity(
        p * chain_rule / g,
        log_slope(T, slope),
        "pg'/g = pT'/T - 1/(1-2p), with slope = T'",
        between={p: (0, half)},
    )

    require_error_from_vote(EXPANDED)
    for m in EXPANDED:
        n = 2 * m + 1
        formula = f"T_{n}' = {n} C({2 * m},{m}) (pq)^{m}"
        require(expanded_tail(n, m + 1).diff(p) == expanded(vote_slope(m)), formula)
    return Finding(Verdict.PROVED, f"the inductions hold with k a symbol; {CROSS_CHECKED}")


CHECK = Check(
    id="checker-vote",
    statement=(
        "With n = 2k+1 and T = P[Bin(n,p) > n/2]: L = p + (1-2p) T, T' = n C(2k,k) (p(1-p))^k, "
        "T(0) = 0 and T(1/2) = 1/2. On (0,1/2), the slope of log g_n in log p is pT'/T - 1/(1-2p), "
        "where g_n = L/p - 1."
    ),
    verdict=Verdict.PROVED,
    scope=f"every k >= 0; {IDENTITIES_ONLY}",
    method="Induction on k, from a closed form for T_(n+2) - T_n and from Eq. 4.",
    depends=("lemma-2",),
    title="L and its slope, from the chance that the vote is 1",
    section=CHECKER,
    source=manual("Why a threshold certificate is a proof, Fact 1"),
    proof="docs/proofs/lemmas.md#the-vote",
    work=work,
)
