"""The identities behind the continued fraction and the series for the beta law's tails."""

from sympy import Rational, Symbol, gamma, symbols

from proofs_checks.pestov.checker_vote import vote_slope
from proofs_checks.pestov.notation import IDENTITIES_ONLY, Expr, c, i, k, p, q
from proofs_checks.pestov.sources import CHECKER, manual
from verify.suite import Check, Finding, Verdict
from verify.suite.symbolic import derivative, require_identity

alpha, beta, y = symbols("alpha beta y", positive=True)
x = Symbol("x", real=True)
M = alpha + beta


def B(alpha: Expr, beta: Expr) -> Expr:
    return gamma(alpha) * gamma(beta) / gamma(alpha + beta)


def kernel(x: Expr, alpha: Expr, beta: Expr) -> Expr:
    return x ** (alpha - 1) * (1 - x) ** (beta - 1)


def moment_bracket(r: Expr) -> Expr:
    s, d = p - x, alpha - M * p
    return -r * p * q * s ** (r - 1) + (d + r * (q - p)) * s**r + (M + r) * s ** (r + 1)


def series_term(alpha: Expr) -> Expr:
    """I_p(α,β) - I_p(α+1,β)."""
    return p**alpha * q**beta / (alpha * B(alpha, beta))


def term_ratio(i: Expr) -> Expr:
    return (M + i) * p / (alpha + 1 + i)


def half_beta(k: Expr) -> Expr:
    """B(1/2, k+1)."""
    return 2 * 4**k / c(k)


def work() -> Finding:
    u = kernel(x, alpha, beta)
    for r in (0, k + 1):
        require_identity(
            derivative((p - x) ** r * x * (1 - x) * u, x),
            u * moment_bracket(r),
            f"(s^r x(1-x) u)' is the stated multiple of u, for r = {r}",
            between={x: (0, 1)},
        )

    unit = {p: (0, 1)}
    densities = [kernel(p, a, beta) / B(a, beta) for a in (alpha, alpha + 1)]
    slope = derivative(series_term(alpha), p)
    require_identity(
        densities[0] - densities[1],
        slope,
        "(I_p(α,β) - I_p(α+1,β))' = D(α)', where D(α) = p^α q^β/(α B(α,β))",
        between=unit,
    )
    ratio = series_term(alpha + i + 1) / series_term(alpha + i)
    require_identity(ratio, term_ratio(i), "D(α+i+1)/D(α+i) = (M+i)p/(α+1+i)", between=unit)

    half = Rational(1, 2)
    require_identity(B(half, 1), half_beta(0), "B(1/2,k+1) = 2*4^k/((2k+1) C(2k,k)) at k = 0")
    ratio = B(half, k + 2) / B(half, k + 1)
    require_identity(
        ratio, half_beta(k + 1) / half_beta(k), "B(1/2,k+2)/B(1/2,k+1) is the ratio of those values"
    )
    p_of_y = (1 - y) / 2
    require_identity(
        vote_slope(k).subs(p, p_of_y) * derivative(p_of_y, y),
        -half * kernel(y**2, half, k + 1) / half_beta(k) * derivative(y**2, y),
        "dT/dy = -(d/dy) I_(y^2)(1/2,k+1)/2",
    )
    return Finding(Verdict.PROVED, "each identity holds with α, β, r, i and K symbols")


CHECK = Check(
    id="checker-beta",
    statement=(
        "Let u = x^(α-1) (1-x)^(β-1), M = α+β, q = 1-p, d = α-Mp and s = p-x. The derivative of "
        "s^r x(1-x) u in x is u (-r pq s^(r-1) + (d + r(q-p)) s^r + (M+r) s^(r+1)). "
        "I_p(α,β) - I_p(α+1,β) = p^α q^β / (α B(α,β)), and from α+i to α+i+1 this changes by the "
        "factor (M+i)p/(α+1+i). For N = 2K+1 and y = 1-2p >= 0, T_N = 1/2 - I_(y^2)(1/2,K+1)/2."
    ),
    verdict=Verdict.PROVED,
    scope=f"all α, β > 0 and r, i, K >= 0; {IDENTITIES_ONLY}",
    method="Symbolic differentiation of both sides; B(1/2,K+1) by induction on K.",
    depends=("checker-vote",),
    title="Recurrences for the beta law's tails",
    section=CHECKER,
    source=manual("Why a threshold certificate is a proof, Facts 13 to 15"),
    proof="docs/proofs/lemmas.md#the-beta-law",
    work=work,
)
