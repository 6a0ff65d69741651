"""Lemma 3, with a rate: L(p,n) tends to the Bayes error uniformly."""

from sympy import Rational, Symbol

from proofs_checks.pestov.checker_vote import error_from_vote, require_error_from_vote, vote_slope
from proofs_checks.pestov.notation import Expr, c, k, p, q
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict
from verify.suite.symbolic import derivative, require_identity, require_positive


def vote_bound(k: Expr) -> Expr:
    """At least T_n on [0,1/2]."""
    return (4 * p * q) ** (k + 1) / 2


def rate_squared(n: Expr) -> Expr:
    return Rational(1, 4) / (n + 2)


def work() -> Finding:
    require_error_from_vote(range(4))
    y, T = 1 - 2 * p, Symbol("T", nonnegative=True)
    require_identity(error_from_vote(T) - p, y * T, "L - p = (1-2p) T")

    for end in (0, Rational(1, 2)):
        require_identity(
            vote_bound(k).subs(p, end), end, f"B({end}) = {end} = T({end}), where B = (4pq)^(k+1)/2"
        )
    linear = 2 * (k + 1) * 4**k * y - c(k)
    slope = derivative(vote_bound(k), p) - vote_slope(k)
    require_identity(slope, (p * q) ** k * linear, "(B - T)' = (pq)^k λ, with λ linear in p")
    require_positive(-derivative(linear, p), "-λ' > 0")

    u, m = Symbol("u", real=True), 2 * k + 2
    square, peak = u * (1 - u) ** m / 4, 1 / (m + 1)
    require_identity(
        (y * vote_bound(k)) ** 2,
        square.subs(u, y**2),
        "((1-2p) B)^2 = f(u) = u (1-u)^(2k+2)/4, at u = (1-2p)^2",
    )
    require_identity(
        derivative(square, u),
        (m + 1) * (1 - u) ** (m - 1) * (peak - u) / 4,
        "f'(u) is (1-u)^(2k+1) times a positive multiple of 1/(2k+3) - u",
    )
    require_positive(1 - peak, "the peak u = 1/(2k+3) is below 1")
    require_identity(peak / 4, rate_squared(2 * k + 1), "u/4 = 1/(4(n+2)) at the peak")
    return Finding(Verdict.PROVED, "each step holds with k a symbol")


CHECK = Check(
    id="lemma-3",
    statement=(
        "L(p,n) tends to min(p,1-p) uniformly in p along the odd n. In fact, "
        "0 <= L(p,n) - min(p,1-p) <= 1/(2 sqrt(n+2))."
    ),
    verdict=Verdict.PROVED,
    scope="every odd n and every p in [0,1], with the rate 1/(2 sqrt(n+2))",
    method=(
        "For y = 1-2p >= 0, L - p = y T_n <= y (1-y^2)^(k+1) / 2. That bound and its maximum both "
        "come from the sign of a derivative."
    ),
    depends=("eq-3", "checker-vote"),
    title="L(p,n) tends to the Bayes error uniformly",
    section=SECTIONS[3],
    source=paper("Lemma 3", 10),
    proof="docs/proofs/lemmas.md#lemma-3",
    work=work,
)
