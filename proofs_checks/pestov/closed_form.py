"""The steps of Theorem C in docs/proofs/closed-form.md, which gives Lemmas 5, 8 and 9 their N."""

from fractions import Fraction

from sympy import Rational, Symbol, symbols

from proofs_checks.pestov import objects
from proofs_checks.pestov.notation import b, expanded, expanded_tail, i, p, q
from proofs_checks.pestov.sources import SECTIONS
from verify.checker.thresholds import closed_form as formula
from verify.suite import require
from verify.suite.symbolic import derivative, require_identity, require_positive

SECTION = SECTIONS[3]
PROOF = "docs/proofs/closed-form.md#the-upper-bound"
BOUND = (
    "For n = 1 every odd N will do; for n = 2k+1 >= 3, every odd N >= max(8k^2/τ, 1/(2g^2)), "
    "where τ = min({}, k/n) and g = L(τ,n)/τ - 1."
)

# σ_BASE < CAP, by Fact 5 at a point just before the peak.
BASE, CAP, NEAR_PEAK = 17, Rational(1, 10), Rational(31, 78)
# The criterion's m, and its μ.
POWER, SPARE = 2, Rational(1, 4)

k = Symbol("k", integer=True, positive=True)
tau = Symbol("τ", positive=True)
e = tau * (1 - 1 / (4 * k))


def above_e() -> None:
    """Steps 3 and 4: (1 + μ) σ_N <= g_n(e). With Fact 4, that settles p >= e."""
    _sigma()
    j, delta = Symbol("j", integer=True, nonnegative=True), Symbol("δ", real=True)
    n = 2 * k + 1
    least = Rational(formula.START) * k**2 / (k / n)  # as τ <= k/n
    for claim, term in (
        (f"N > {BASE}", least - BASE),
        ("N > n", least - n),
        ("e > 0", e),
        ("e < τ", tau - e),
    ):
        require_positive(term.subs(k, j + 1), f"{claim}, with k = j+1")

    require_identity(
        (1 - j * delta) * (1 - delta),
        1 - (j + 1) * delta + j * delta**2,
        "the induction step of (1-δ)^k >= 1 - kδ",
    )
    kept = 1 - k * (1 - e / tau)
    g = Symbol("g", positive=True)
    require_identity(
        (1 + SPARE) ** 2 * CAP**2 * (BASE + 1) / (Rational(formula.UPPER) / g**2),
        (kept * g) ** 2,
        f"(1+μ)^2 σ_N^2 <= (1+μ)^2 ({CAP**2 * (BASE + 1)})/N <= (1 - k(1-e/τ))^2 g^2 <= g_n(e)^2",
    )


def _sigma() -> None:
    error, r = expanded(objects.L(p, BASE)), NEAR_PEAK
    vote = expanded_tail(BASE, BASE // 2 + 1)
    require(error == expanded(p) + expanded(1 - 2 * p) * vote, f"L(p,{BASE}) = p + (1-2p) T(p)")
    g = error.quo(expanded(p)) - 1
    slope = r * g.diff(p).eval(r) / g.eval(r)
    rise = slope * (1 / (2 * r) - 1)
    sigma = g.eval(r) / (1 - rise)
    require(
        bool(0 < rise < 1 and sigma < CAP),
        f"σ_{BASE} <= g(r)/(1 - s(1/(2r) - 1)) < {CAP}, where g_{BASE} has slope s > 0 at r = {r}",
    )
    # Fact 4's envelope, p(1 + G), on each side of the peak.
    for x, low, high in (
        (Rational(1, 10), g.eval(r), sigma),
        (Rational(9, 20), *[g.eval(Rational(9, 20))] * 2),
    ):
        lower, upper = map(Rational, objects.envelope(Fraction(x.p, x.q), BASE))
        require(
            bool(lower <= x * (1 + high) and x * (1 + low) <= upper),
            f"the envelope of L(.,{BASE}) agrees with p(1 + G(p)) at p = {x}",
        )


def below_e() -> None:
    """Steps 1 and 2: where p < e, the test is passed too rarely to matter."""
    S, G, g = symbols("S G g", nonnegative=True)
    require_identity(
        objects.mixture(S, p * (1 + G), p * (1 + g)),
        p * (1 + g + S * (G - g)),
        "the left side, with p(1+G) for the envelope and p(1+g) for L(p,N)",
    )

    size = i + Symbol("d", integer=True, nonnegative=True)
    require_identity(
        p * derivative(b(size, i), p),
        (i - size * p) / q * b(size, i),
        "P[X = i] has the slope (i - Np)/q, for N = i+d",
        between={p: (0, 1)},
    )
    N, t = symbols("N t", positive=True)
    require_identity(
        objects.window(t, N)[0] - N * e,
        N * (t - tau) + N * tau / (4 * k),
        "a count i that passes has i - Np > tN - Ne, for p <= e",
    )
    require_identity(
        Rational(formula.START) * k**2 / tau * (tau - e),
        POWER * k,
        f"N(τ-e) >= {POWER}k, so S <= (p/e)^({POWER}k) <= x^{POWER}, with x = g_n(p)/g_n(e)",
    )

    x = Symbol("x", real=True)
    require_identity(
        objects.mixture(x**POWER, 1, x) - objects.mixture(S, 1, x),
        (x**POWER - S) * (1 - x),
        f"for x < 1, the worst S is x^{POWER}",
    )
    require_identity(
        (1 + SPARE) * x - objects.mixture(x**POWER, 1, x),
        x * (x - Rational(1, 2)) ** 2,
        f"g_N + S(σ_N - g_N) <= (1+μ) σ_N x <= g_n(p), with μ = {SPARE}",
    )


def mirror() -> None:
    """Lemma 9's chance of passing is symmetric about 1/2, as L and its envelope are."""
    N, t = i + Symbol("d", integer=True, nonnegative=True), Symbol("t", positive=True)
    low, high = objects.window(t, N)
    require_identity(b(N, N - i, q), b(N, i, p), "N-X is binomial, with 1-p for p")
    require_identity(N - high, low, "X -> N-X maps the window to itself")
