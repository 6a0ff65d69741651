"""The concave envelope of L(.,N): a line from 0, then L itself."""

from fractions import Fraction

from sympy import Rational, Symbol

from proofs_checks.pestov.checker_vote import error_from_vote, require_error_from_vote, vote_slope
from proofs_checks.pestov.lemma_4 import curvature, radius_squared
from proofs_checks.pestov.notation import Expr, expanded, expanded_error, k, p
from proofs_checks.pestov.objects import L, envelope
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict, require
from verify.suite.symbolic import derivative, require_identity, require_positive

T = Symbol("T", real=True)
SIZES = (1, 3, 5, 7)
POINTS = tuple(map(Fraction, ("1/100", "1/10", "2/5", "1/2")))
DIGITS = 24


def slope(f: Expr, K: Expr) -> Expr:
    """The derivative in p of a function of p and T = T_(2K+1)(p)."""
    return derivative(f, p) + derivative(f, T) * vote_slope(K)


def tangent_point(N: int) -> tuple[Fraction, Fraction]:
    """Two points on either side of p*, by bisection on the sign of h = pL' - L."""
    error = expanded_error(N // 2)
    h = expanded(p) * error.diff(p) - error
    low, high = Fraction(0), Fraction(1, 2)
    while high - low > Fraction(1, 100 * 10**DIGITS):
        middle = (low + high) / 2
        low, high = (middle, high) if h.eval(Rational(middle)) > 0 else (low, middle)
    return low, high


def require_stated_envelope(N: int) -> None:
    """Require that the envelope which other rows evaluate is the one that this row describes."""
    low, high = tangent_point(N)
    for x in POINTS:
        # L increases on [0,1/2], so these enclose the line.
        line = (x * L(low, N) / high, x * L(high, N) / low) if x < low else None
        values = (*(line or (L(x, N),)), *envelope(x, N), *envelope(1 - x, N))
        stated = f"{x} L(p*,{N})/p*" if line else f"L({x},{N})"
        require(
            max(values) - min(values) < Fraction(1, 10**DIGITS),
            f"E({x},{N}) = E({1 - x},{N}) = {stated}, within 10^-{DIGITS}",
        )


def work() -> Finding:
    require_error_from_vote(N // 2 for N in SIZES)
    K, half = k + 1, Rational(1, 2)
    error = error_from_vote(T)
    h = p * slope(error, K) - error

    require_identity(slope(h, K), p * curvature(K), "h' = pL'', where h = pL' - L and N = 2k+3")
    require_positive(
        half**2 - radius_squared(2 * K + 1), "1/4 - 1/(2(N+1)) > 0, so L is convex near 0"
    )
    require_identity(h.subs({p: 0, T: 0}), 0, "h(0) = 0")
    require_identity(h.subs({p: half, T: half}), -half, "h(1/2) = -1/2")

    require_identity(p**2 * slope(error / p, K), h, "p^2 (L/p)' = h", between={p: (0, 1)})
    require_identity(slope(error, K).subs({p: half, T: half}), 0, "L'(1/2) = 0")

    for N in SIZES:
        require_stated_envelope(N)
    return Finding(Verdict.PROVED, "each step holds with N a symbol; exact samples agree")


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
    title="The concave envelope is a line from 0, then L",
    section=SECTIONS[3],
    source=paper("the concave envelope, before Lemma 5", 10),
    proof="docs/proofs/lemmas.md#the-envelope",
    work=work,
)
