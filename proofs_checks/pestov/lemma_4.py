"""Lemma 4, sharpened: exactly where L(p,n) is concave."""

from sympy import Rational

from proofs_checks.pestov.lemma_2 import drop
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
from verify.suite.symbolic import derivative, require_identity, require_positive


def curvature(k: Expr) -> Expr:
    """L''(p, 2k+1), for k >= 1."""
    return c(k) * (p * q) ** (k - 1) * ((k + 1) * (1 - 2 * p) ** 2 - 1)


def radius_squared(n: Expr) -> Expr:
    return Rational(1, 2) / (n + 1)


def work() -> Finding:
    require(expanded_error(0) == expanded(2 * p - 2 * p**2), "L(p,1) = 2p - 2p^2, so L'' = -4")
    require(4 * radius_squared(1) == 1, "1/sqrt(2(n+1)) = 1/2 for n = 1")

    m = k + 1  # every m >= 1
    require_identity(
        expanded_error(1).diff(p, p).as_expr(), curvature(1), "L''(p,3) is the stated formula"
    )
    step = derivative(derivative(drop(m), p), p)
    require_identity(
        curvature(m) - step, curvature(m + 1), "L''(p,n) - (Eq. 4)'' = L''(p,n+2), with n = 2k+3"
    )

    weight = 4 * (m + 1) * c(m) * (p * q) ** (m - 1)
    excess = (p - Rational(1, 2)) ** 2 - radius_squared(2 * m + 1)
    require_identity(
        curvature(m), weight * excess, "L''(p,n) = w ((p-1/2)^2 - 1/(2(n+1))), with n = 2k+3"
    )
    require_positive(weight, "w > 0", between={p: (0, 1)})

    for m in EXPANDED[1:]:
        second = expanded_error(m).diff(p, p)
        n = 2 * m + 1
        formula = f"L''(p,{n}) = {n} C({2 * m},{m}) (pq)^{m - 1} ({m + 1}(1-2p)^2 - 1)"
        require(second == expanded(curvature(m)), formula)
    return Finding(Verdict.PROVED, f"the induction holds with k a symbol; {CROSS_CHECKED}")


CHECK = Check(
    id="lemma-4",
    statement=(
        "For odd n, L(p,n) is concave on |p - 1/2| <= 1/sqrt(2(n+1)), and strictly convex on the "
        "rest of [0,1]. For n = 2k+1 >= 3, L'' = n C(2k,k) (p(1-p))^(k-1) ((k+1)(1-2p)^2 - 1)."
    ),
    verdict=Verdict.PROVED,
    scope="every odd n, with the sharp interval |p - 1/2| <= 1/sqrt(2(n+1))",
    method="Induction on k, with Eq. 4 differentiated twice as the step; n = 1 apart.",
    depends=("lemma-2",),
    title="Exactly where L(p,n) is concave",
    section=SECTIONS[3],
    source=paper("Lemma 4", 10),
    proof="docs/proofs/lemmas.md#lemma-4",
    work=work,
)
