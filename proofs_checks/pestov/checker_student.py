"""The identities behind "σ_N sqrt(N+1) decreases": in the variable z, T_N is Student's law."""

from sympy import Symbol, sqrt

from proofs_checks.pestov.notation import IDENTITIES_ONLY, Expr, c, k
from proofs_checks.pestov.sources import CHECKER, manual
from verify.suite import Check, Finding, Verdict
from verify.suite.symbolic import derivative, require_identity

z = Symbol("z", real=True)


def kernel(nu: Expr) -> Expr:
    return (1 + z**2 / nu) ** (-(nu + 1) / 2)


def density_at_zero(k: Expr) -> Expr:
    """The constant in -dT_N/dz = constant * kernel(N+1), for N = 2k+1."""
    return c(k) / (2 * 4**k * sqrt(2 * k + 2))


def odds(h: Expr) -> Expr:
    """y/(1-y)."""
    return h * (sqrt(1 + h**2) + h)


def log_derivative(nu: Expr) -> Expr:
    return 2 * z * (1 - z**2) / ((nu + z**2) * (nu + 2 + z**2))


def squared_ratio(nu: Expr) -> Expr:
    return (nu + 1) ** 2 / (nu * (nu + 2))


def work() -> Finding:
    nu = 2 * k + 2
    y = z / sqrt(nu + z**2)
    dy = derivative(y, z)
    require_identity(
        (1 - y**2) ** k * dy, kernel(nu) / sqrt(nu), "(1-y^2)^k dy/dz = f_ν/sqrt(ν), with ν = 2k+2"
    )
    require_identity(
        c(k) * ((1 - y**2) / 4) ** k * dy / 2,  # T' = c (pq)^k, and 4pq = 1 - y^2
        density_at_zero(k) * kernel(nu),
        "-dT/dz = a_ν f_ν",
    )
    require_identity(y, (1 - y) * odds(z / sqrt(nu)), "y = (1-y) h (sqrt(1+h^2) + h)")

    ratio = kernel(nu + 2) / kernel(nu)
    require_identity(
        derivative(ratio, z),
        ratio * log_derivative(nu),
        "R' = R 2z(1-z^2)/((ν+z^2)(ν+2+z^2)), for R = f_(ν+2)/f_ν",
    )
    at_zero = density_at_zero(k + 1) / density_at_zero(k)
    require_identity(at_zero**2, squared_ratio(nu), "(a_(ν+2)/a_ν)^2 = (ν+1)^2/(ν(ν+2))")
    return Finding(Verdict.PROVED, "each identity holds with K and z symbols")


CHECK = Check(
    id="checker-student",
    statement=(
        "Let N = 2K+1, ν = N+1, y = 1-2p = z/sqrt(ν+z^2) and f_ν = (1+z^2/ν)^(-(ν+1)/2). Then "
        "(1-y^2)^K dy = f_ν dz/sqrt(ν), so -dT_N/dz = a_ν f_ν for a constant a_ν; "
        "y/(1-y) = h(sqrt(1+h^2)+h) with h = z/sqrt(ν); log(f_(ν+2)/f_ν) has the derivative "
        "2z(1-z^2)/((ν+z^2)(ν+2+z^2)); and (a_(ν+2)/a_ν)^2 = (ν+1)^2/(ν(ν+2))."
    ),
    verdict=Verdict.PROVED,
    scope=f"every odd N and real z; {IDENTITIES_ONLY}",
    method="Symbolic differentiation, and polynomial arithmetic with square roots.",
    depends=("checker-vote",),
    title="The vote as Student's law",
    section=CHECKER,
    source=manual("Why a threshold certificate is a proof, Fact 6"),
    proof="docs/proofs/lemmas.md#students-law",
    work=work,
)
