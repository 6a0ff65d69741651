"""The step from Lemma 8's one-sided test to Lemma 9's two-sided one."""

from fractions import Fraction

from sympy import Symbol, symbols

from proofs_checks.pestov.envelope import require_stated_envelope
from proofs_checks.pestov.notation import b, i, p, q
from proofs_checks.pestov.objects import L, envelope, mixture, passing, window
from proofs_checks.pestov.samples import binomial_chance
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict, require
from verify.suite.symbolic import require_identity

# (n, t, N), with N at least Lemma 8's threshold.
EXAMPLE = (3, Fraction(1, 4), 9)
POINTS = tuple(map(Fraction, ("1/100", "1/10", "1/5")))


def left_side(x: Fraction, t: Fraction, N: int, lemma: int) -> Fraction:
    """The left side of Lemma 8 or 9 at x, rounded up."""
    S = binomial_chance(N, x, passing(t, N, lemma))
    return Fraction(mixture(S, envelope(x, N)[1], L(x, N)))


def require_mixture() -> None:
    S, E, error = symbols("S E L", real=True)
    require_identity(
        mixture(S, E, error), error + S * (E - error), "the left side is L + S (E - L)"
    )


def work() -> Finding:
    require_mixture()
    N, t = i + Symbol("d", integer=True, nonnegative=True), Symbol("t", positive=True)
    low, high = window(t, N)
    require_identity(high - low, (1 - 2 * t) * N, "the window's width is (1-2t) N, with N = i+d")
    require_identity(N - high, low, "X -> N-X exchanges the window's ends")
    require_identity(b(N, N - i, q), b(N, i, p), "P[Bin(N,1-p) = N-i] = P[Bin(N,p) = i]")

    n, level, size = EXAMPLE
    require_stated_envelope(size)
    for x in POINTS:
        two_sided, mirrored = (left_side(y, level, size, 9) for y in (x, 1 - x))
        require(
            L(x, size) < two_sided == mirrored < left_side(x, level, size, 8) <= L(x, n),
            f"at p = {x} and t = {level}, L(p,{size}) < Lemma 9's left side at p and at 1-p "
            f"< Lemma 8's <= L(p,{n})",
        )
    return Finding(Verdict.PROVED, "each step holds with N, t and p symbols; exact samples agree")


CHECK = Check(
    id="lemma-8-to-9",
    statement=(
        "Let n and N be odd and 0 < t < 1/2. If Lemma 8's inequality holds on [0,1/2], then Lemma "
        "9's holds on [0,1]. So Lemma 9's least threshold is at most Lemma 8's."
    ),
    verdict=Verdict.PROVED,
    scope="the implication, for every odd n and N and every t",
    method="The left side grows with the chance of passing the test; symmetry covers p > 1/2.",
    depends=("eq-3", "envelope"),
    title="Lemma 8 implies Lemma 9",
    section=SECTIONS[3],
    source=paper("the proof of Lemma 9", 13),
    proof="docs/proofs/lemmas.md#from-lemma-8-to-lemma-9",
    work=work,
)
