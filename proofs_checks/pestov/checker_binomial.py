"""The derivatives of a binomial tail and of Lemma 9's window."""

from fractions import Fraction
from math import floor

from sympy import binomial, symbols

from proofs_checks.pestov.notation import (
    IDENTITIES_ONLY,
    Expr,
    b,
    expanded,
    expanded_tail,
    i,
    k,
    p,
    q,
)
from proofs_checks.pestov.objects import passing
from proofs_checks.pestov.sources import CHECKER, manual
from verify.suite import Check, Finding, Verdict, require
from verify.suite.symbolic import derivative, proved_sum, require_identity

LARGEST_EXPANDED = 8


def tail_slope(N: Expr, m: Expr) -> Expr:
    """The derivative of P[Bin(N,p) >= m]."""
    return m * binomial(N, m) * p ** (m - 1) * q ** (N - m)


def window_slope(N: Expr, m: Expr) -> Expr:
    """The derivative of P[m <= Bin(N,p) <= N-m]."""
    j = N + 1 - 2 * m
    return m * binomial(N, m) * (p * q) ** (m - 1) * (q**j - p**j)


def work() -> Finding:
    e, j = symbols("e j", integer=True, nonnegative=True)
    m = e + 1

    N = m + k  # every N >= m; the tail is summed downwards from N
    total = proved_sum(
        derivative(b(N, N - i), p),
        tail_slope(N, N - i),
        i,
        k,
        "P[X >= m]', term by term, with m = e+1 and N = m+k",
        between={p: (0, 1)},
    )
    require_identity(total, tail_slope(N, m), "that sum is m C(N,m) p^(m-1) q^(N-m)")

    N = 2 * m - 1 + j  # every N >= 2m-1
    two_tails = tail_slope(N, m) - tail_slope(N, N + 1 - m)
    require_identity(
        two_tails,
        window_slope(N, m),
        "P[X >= m]' - P[X > N-m]' = m C(N,m) (pq)^(m-1) (q^j - p^j), with N = 2m-1+j",
    )

    for N in range(1, LARGEST_EXPANDED + 1):
        for m in range(1, N + 1):
            tail, X, factor = expanded_tail(N, m), f"Bin({N},p)", f"{m} C({N},{m})"
            require(
                tail.diff(p) == expanded(tail_slope(N, m)),
                f"P[{X} >= {m}]' = {factor} p^{m - 1} q^{N - m}",
            )
            if 2 * m <= N + 1:
                window = tail - expanded_tail(N, N + 1 - m)
                j = N + 1 - 2 * m
                require(
                    window.diff(p) == expanded(window_slope(N, m)),
                    f"P[{m} <= {X} <= {N - m}]' = {factor} (pq)^{m - 1} (q^{j} - p^{j})",
                )
        for t in (Fraction(1, 4), Fraction(2, 5)):
            m = floor(t * N) + 1
            require(
                passing(t, N) == range(m, N - m + 1),
                f"Lemma 9's test at t = {t} and N = {N} is {m} <= X <= {N - m}",
            )
    return Finding(
        Verdict.PROVED,
        f"both hold with N and m symbols; expanded polynomials agree for N <= {LARGEST_EXPANDED}",
    )


CHECK = Check(
    id="checker-binomial",
    statement=(
        "With X ~ Bin(N,p), q = 1-p and 1 <= m <= N, P[X >= m] has the derivative "
        "m C(N,m) p^(m-1) q^(N-m). If j = N+1-2m >= 0, P[m <= X <= N-m] has the derivative "
        "m C(N,m) (pq)^(m-1) (q^j - p^j)."
    ),
    verdict=Verdict.PROVED,
    scope=f"every N and m; {IDENTITIES_ONLY}",
    method="The differentiated terms telescope, by base case and step; the window is two tails.",
    title="The slopes of a binomial tail and of the test's window",
    section=CHECKER,
    source=manual("Why a threshold certificate is a proof, Facts 1 and 3"),
    proof="docs/proofs/lemmas.md#binomial-tails",
    work=work,
)
