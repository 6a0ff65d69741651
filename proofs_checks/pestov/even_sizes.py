"""A cell may hold an even number of test points, which Lemma 9 omits.

See docs/proofs/even-sizes.md.
"""

from fractions import Fraction
from math import ceil, floor

from sympy import symbols

from proofs_checks.pestov.certified import DEPENDS
from proofs_checks.pestov.envelope import require_stated_envelope
from proofs_checks.pestov.lemma_8_to_9 import left_side, require_mixture
from proofs_checks.pestov.notation import Expr, b, k, p, q
from proofs_checks.pestov.objects import L, envelope, mixture, passing, window
from proofs_checks.pestov.samples import binomial_chance, require_threshold
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Impact, Verdict, require
from verify.suite.symbolic import require_identity

# (n, t, N, p). In the last, N is not next to N(n,t), and the vote is larger than n.
WITNESSES = ((3, "1/3", 4, "1/100"), (3, "4999/10000", 4, "1/100"), (7, "1/5", 14, "1/100"))


def refute() -> Finding:
    found = []
    for n, level, N, point in WITNESSES:
        t, x = Fraction(level), Fraction(point)
        require(N % 2 == 0, f"{N} is even")
        threshold = require_threshold(n, t, N)
        S = binomial_chance(N, x, passing(t, N))
        excess = mixture(S, envelope(x, N - 1)[0], L(x, N - 1)) - L(x, n)
        sides = f"S E({x},{N - 1}) + (1-S) L({x},{N - 1})", f"L({x},{n})"
        require(excess > 0, f"{' > '.join(sides)}, for S = P[{t * N} < Bin({N},{x}) < {N - t * N}]")
        # A control: the same left side keeps the bound with one test label fewer.
        require(
            left_side(x, t, N - 1, 9) <= L(x, n),
            f"{' <= '.join(sides)}, for a test on {N - 1} labels at t = {t}",
        )
        where = f"n = {n}, t = {t}, N = {N}, p = {x}"
        found.append(
            f"at {where}, where N(n,t) = {threshold}, the left side exceeds L(p,n) by more "
            f"than 1/{int(1 / excess) + 1}"
        )
    return Finding(Verdict.REFUTED, "; ".join(found))


def lowered(t: Expr, m: Expr) -> Expr:
    """Labels that pass at t also pass at this level, with any one label added."""
    return t * m / (m + 1)


def narrow_window(t: Expr, m: Expr) -> tuple[Expr, Expr]:
    """Labels with a count of ones strictly inside this pass at t, with any one label removed."""
    return t * (m - 1) + 1, (1 - t) * (m - 1)


def require_repaired(n: int, t: Fraction, m: int, x: Fraction) -> None:
    low, high = narrow_window(t, m)
    # The labels tested, the counts that pass, and the labels that vote.
    for size, counts, votes in (
        (m - 1, passing(t, m - 1), m - 1),
        (m, range(floor(low) + 1, ceil(high)), m - 1),
        (m, passing(t, m), m + 1),
    ):
        S, E, error = binomial_chance(size, x, counts), envelope(x, votes)[1], L(x, votes)
        require(
            error <= mixture(S, E, error) <= L(x, n),
            f"L({x},{votes}) <= S E({x},{votes}) + (1-S) L({x},{votes}) <= L({x},{n}), "
            f"for S = P[{counts.start} <= Bin({size},{x}) < {counts.stop}]",
        )


def prove() -> Finding:
    require_mixture()
    S, E, error, dS, dE, dL = symbols("S E L dS dE dL", nonnegative=True)
    require_identity(
        mixture(S + dS, E, error) - mixture(S, E - dE, error - dL),
        dS * (E - error) + S * dE + (1 - S) * dL,
        "the left side's fall, when the test's chance, E and L fall by dS, dE and dL",
    )

    t, m = symbols("t", positive=True), 2 * k + 2
    narrow, odd = narrow_window(t, m), window(t, m - 1)
    require_identity(
        narrow[0] - 1, odd[0], "(t(m-1) + 1) - 1 is the lower edge for m-1 = 2k+1 labels"
    )
    require_identity(narrow[1], odd[1], "(1-t)(m-1) is their upper edge")
    even, odd = window(t, m), window(lowered(t, m), m + 1)
    require_identity(even[0], odd[0], "tm = u(m+1), for u = tm/(m+1)")
    require_identity(even[1] + 1, odd[1], "(1-t)m + 1 = (1-u)(m+1)")

    require_identity(
        p * b(m - 1, k), q * b(m - 1, k + 1), "P[a tie that ends in 1] = P[a tie that ends in 0]"
    )
    n, level, size, point = WITNESSES[0]
    require_stated_envelope(size - 1)
    require_repaired(n, Fraction(level), size, Fraction(point))
    return Finding(
        Verdict.PROVED, "each step holds with m and t symbols; each test mends the first witness"
    )


CHECKS = (
    Check(
        id="lemma-9-even",
        statement=(
            "Lemma 9's inequality also holds for even N >= N(n,t), with L(p,N) = L(p,N-1). Lemma 9 "
            "does not claim this, but Section 7's proof uses it, through Lemma 11, when a cell "
            "holds an even number of test points."
        ),
        verdict=Verdict.REFUTED,
        scope=(
            "the use of Lemma 9 at even N in Section 7's proof, and not Lemma 9 itself, with the "
            "least N(n,t); a larger threshold also closes the gap"
        ),
        method="Exact arithmetic, with a certified N(n,t) and a lower bound on the envelope.",
        depends=(*DEPENDS, "envelope"),
        title="Lemma 9 at an even N, as Section 7's proof uses it",
        section=SECTIONS[7],
        source=paper("Section 7, the proof of Eq. 5", 22),
        proof="docs/proofs/even-sizes.md#what-fails",
        impact=Impact.THEOREM,
        work=refute,
    ),
    Check(
        id="even-sizes",
        statement=(
            "Given an even number m of test labels, X of them 1, each of these tests and votes "
            "keeps Lemma 9's left side at most L(p,n). If m-1 >= N(n,t): test the first m-1 "
            "labels, or pass when t(m-1) + 1 < X < (1-t)(m-1); and vote on at least m-1. If "
            "m+1 >= N(n, tm/(m+1)): pass when tm < X < (1-t)m, and vote on at least m+1. An even "
            "vote may drop its last label or break a tie by a fair coin, with the same error."
        ),
        verdict=Verdict.PROVED,
        scope="every odd n, even m >= 2, t in (0,1/2) and p, given Lemma 9 at the odd size named",
        method=(
            "Each test passes only if one of odd size does, and the left side falls with a "
            "stricter test or a larger vote."
        ),
        depends=("lemma-2", "envelope"),
        corrects="lemma-9-even",
        title="Three safe tests on an even number of labels",
        section=SECTIONS[7],
        source=paper("Section 7, the proof of Eq. 5", 22),
        proof="docs/proofs/even-sizes.md#proofs",
        work=prove,
    ),
)
