"""The tail estimate in the proof of Lemma 8, and a δ' that does not depend on N.

The printed proof picks δ' for one N, and then enlarges N to suit δ'.
"""

from fractions import Fraction
from itertools import product
from math import ceil

from sympy import Rational, Symbol, binomial, symbols

from proofs_checks.pestov.checker_vote import error_from_vote, require_error_from_vote
from proofs_checks.pestov.notation import Expr, b, i, k, p, q
from proofs_checks.pestov.objects import L, window
from proofs_checks.pestov.samples import binomial_chance
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict, require
from verify.suite.symbolic import require_identity, require_positive

r, s = symbols("r s", positive=True)  # r = 2^(1/t) >= 2 and s = tN, so that r^s = 2^N


def tail_bound(r: Expr, s: Expr, p: Expr) -> Expr:
    return (r * p) ** s


def delta(r: Expr, k: Expr) -> Expr:
    return 1 / (8 * r ** (k + 2))


def work() -> Finding:
    d = Symbol("d", integer=True, nonnegative=True)
    e, T = symbols("e T", nonnegative=True)
    inside = {p: (0, Rational(1, 4))}

    N, t, unit = i + d, Symbol("t", positive=True), {p: (0, 1)}
    require_identity(
        window(t, N)[0] / t, N, "s/t = N at the test's edge s, so r^s = 2^N for r = 2^(1/t)"
    )
    require_identity(
        b(N, i),
        binomial(N, i) * p**e * p ** (i - e) * q**d,
        "P[X = i] = C(N,i) p^e p^(i-e) q^(N-i), with N = i+d",
        between=unit,
    )
    require_identity(
        2**N * b(N, i, Rational(1, 2)), binomial(N, i), "2^N P[Bin(N,1/2) = i] = C(N,i)"
    )
    require_identity(r**s * p**s, tail_bound(r, s, p), "2^N p^s = (rp)^s", between=unit)

    require_identity(r * delta(r, k), r ** -(k + 1) / 8, "rδ' = r^(-k-1)/8")
    worst = tail_bound(r, k + 2, p)
    require_identity(worst, p / delta(r, k) * p ** (k + 1) / 8, "(rp)^(k+2) = (p/δ') p^(k+1)/8")
    require_error_from_vote(range(3))
    allowed = (error_from_vote(T) - p).subs(T, p ** (k + 1) + e) / 2
    require_positive(
        allowed - p ** (k + 1) / 8,
        "(L - p)/2 - p^(k+1)/8 > 0, with T = p^(k+1) + e",
        between=inside,
    )

    for w, m, N in product((1, 2, 3), range(3), range(1, 22, 2)):
        t, edge = Fraction(1, w), delta(Fraction(2**w), m)
        for y in (edge, Fraction(1, 10)):
            tail = binomial_chance(N, y, range(ceil(window(t, N)[0]), N + 1))
            chance = f"P[Bin({N},{y}) >= {t * N}]"
            require(tail**w <= tail_bound(2**w, N, y), f"{chance} <= ({2**w * y})^({t * N})")
            if y == edge and t * N >= m + 2:
                require(2 * tail < L(y, 2 * m + 1) - y, f"{chance} < (L({y},{2 * m + 1}) - {y})/2")
    return Finding(Verdict.PROVED, "each step holds with k, N and t symbols; exact samples agree")


CHECK = Check(
    id="lemma-8-tail",
    statement=(
        "For N >= 1 and 0 < t <= 1, P[Bin(N,p) >= tN] <= (2^(1/t) p)^(tN). For n = 2k+1, let "
        "δ' = 2^(-(k+2)/t) / 8, which is below 2^(-1/t) and free of N. Then the tail is less than "
        "(L(p,n) - p)/2 for all 0 < p <= δ' and all N >= (k+2)/t."
    ),
    verdict=Verdict.PROVED,
    scope="every N, t, p and k >= 0",
    method="Term by term; the bound falls with N when p < 2^(-1/t), and T_n >= p^(k+1).",
    depends=("eq-3", "checker-vote"),
    title="Lemma 8's tail estimate, with a δ' free of N",
    section=SECTIONS[3],
    source=paper("the proof of Lemma 8", 12),
    proof="docs/proofs/lemmas.md#the-tail-in-lemma-8",
    work=work,
)
