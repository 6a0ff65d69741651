"""The paper's notation. Symbols declared natural range over all of 0, 1, 2, ..."""

from math import comb
from typing import Any, TypeAlias

from sympy import Poly, Symbol, binomial, symbols

from proofs_checks.pestov.objects import L

Expr: TypeAlias = Any

p = Symbol("p", real=True)
q = 1 - p
i, k = symbols("i k", integer=True, nonnegative=True)

# The values of k at which each general formula is also compared with expanded polynomials.
EXPANDED = range(13)
CROSS_CHECKED = f"expanded polynomials agree for k <= {EXPANDED[-1]}"
IDENTITIES_ONLY = "identities only (docs/proofs/thresholds.md has the analysis)"


def b(n: Expr, i: Expr, p: Expr = p) -> Expr:
    """P[Bin(n,p) = i]."""
    return binomial(n, i) * p**i * (1 - p) ** (n - i)


def summand(n: Expr, i: Expr) -> Expr:
    """Eq. 3: L(p, 2k+1) is the sum of these over i = 0..k."""
    return binomial(n, i) * (p ** (i + 1) * q ** (n - i) + p ** (n - i) * q ** (i + 1))


def c(k: Expr) -> Expr:
    """c_n = n C(2k,k), for n = 2k+1."""
    return (2 * k + 1) * binomial(2 * k, k)


def expanded(expression: Expr) -> Poly:
    return Poly(expression, p, domain="QQ")


def written(polynomial: Poly) -> str:
    """As in 2 p^2 - p. Evidence enters a digest, so it must not depend on sympy's printer."""
    terms = []
    for (power,), value in polynomial.terms():
        unknown = {0: "", 1: "p"}.get(power, f"p^{power}")
        size = "" if abs(value) == 1 and unknown else str(abs(value))
        terms += ["-" if value < 0 else "+", f"{size} {unknown}".strip()]
    return ("-" if terms[0] == "-" else "") + " ".join(terms[1:])


def expanded_error(k: int) -> Poly:
    """L(p, 2k+1) as the library computes it."""
    return expanded(L(p, 2 * k + 1))


def expanded_tail(n: int, m: int) -> Poly:
    """P[Bin(n,p) >= m], term by term."""
    x, y = expanded(p), expanded(q)
    return sum((x**j * y ** (n - j) * comb(n, j) for j in range(m, n + 1)), expanded(0))
