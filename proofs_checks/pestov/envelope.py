"""The concave envelope of L(.,N): a line from 0, then L itself.

See docs/proofs/thresholds.md, Fact 4.
"""

from sympy import Rational, Symbol

from proofs_checks.pestov.checker_vote import error_from_vote, vote_slope
from proofs_checks.pestov.lemma_4 import curvature, radius_squared
from proofs_checks.pestov.notation import Expr, k, p
from verify.suite import Check, Finding, Verdict
from verify.suite.symbolic import derivative, require_identity, require_positive

T = Symbol("T", real=True)


def slope(f: Expr, K: Expr) -> Expr:
    """The derivative in p of a function of p and T = T_(2K+1)(p)."""
    return derivative(f, p) + derivative(f, T) * vote_slope(K)


def work() -> Finding:
    # For N = 1, L is concave by Lemma 4. Here N >= 3.
    K, half = k + 1, Rational(1, 2)
    error = error_from_vote(T)
    h = p * slope(error, K) - error

    # By Lemma 4, h rises while L is convex and then falls. So it has one root p* in (0,1/2), and
    # L is concave from there to 1/2.
    require_identity(slope(h, K), p * curvature(K), "h' = pL''")
    require_positive(half**2 - radius_squared(2 * K + 1), "L is strictly convex near 0")
    require_identity(h.subs({p: 0, T: 0}), 0, "h(0) = 0")
    require_identity(h.subs({p: half, T: half}), -half, "h(1/2) = -1/2")

    # So L/p peaks at p*: the chord from 0 to p* lies above L, and is tangent to it there.
    require_identity(p**2 * slope(error / p, K), h, "(L/p)' = h/p^2", between={p: (0, 1)})
    # The chord, then L, mirrored, is thus concave. No concave majorant can be below a chord of L.
    require_identity(slope(error, K).subs({p: half, T: half}), 0, "L'(1/2) = 0")
    return Finding(Verdict.PROVED, "each step holds with K a symbol")


CHECK = Check(
    id="envelope",
    statement=(
        "For odd N >= 3, pL'(p,N) = L(p,N) at just one p* in (0,1/2). The concave envelope of "
        "L(.,N) is the line p L(p*,N)/p* on [0,p*], is L on [p*,1/2], and is symmetric about 1/2. "
        "For N = 1 it is L."
    ),
    verdict=Verdict.PROVED,
    scope="every odd N",
    method="h = pL' - L has the derivative pL'', so it rises from 0 and then falls to -1/2.",
    depends=("eq-3", "lemma-4", "checker-vote"),
    work=work,
)
