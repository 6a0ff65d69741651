"""A cell may hold an even number of test points, which Lemma 9 omits.

See docs/proofs/even-sizes.md.
"""

from fractions import Fraction

from sympy import symbols

import verify
from proofs_checks.pestov.certified import DEPENDS
from proofs_checks.pestov.lemma_8_to_9 import mixture
from proofs_checks.pestov.notation import Expr, b, k, p, q
from proofs_checks.pestov.samples import chance_of_passing, require_threshold
from verify.suite import Check, Finding, Verdict, require
from verify.suite.symbolic import require_identity

# (n, t, N, p). In the last, N is not next to N(n,t), and the vote is larger than n.
WITNESSES = ((3, "1/3", 4, "1/100"), (3, "4999/10000", 4, "1/100"), (7, "1/5", 14, "1/100"))


def refute() -> Finding:
    found = []
    for n, t, N, x in WITNESSES:
        require(N % 2 == 0, f"{N} is even")
        threshold = require_threshold(n, Fraction(t), N)
        S = chance_of_passing(N, Fraction(t), Fraction(x))
        left = mixture(S, verify.envelope(x, N - 1).lower, verify.L(x, N - 1))
        excess, where = left - verify.L(x, n), f"n = {n}, t = {t}, N = {N}, p = {x}"
        require(excess > 0, f"the inequality fails at {where}")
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


def prove() -> Finding:
    # Lemma 2 lowers L with each two more votes, and so its envelope. Here S <= 1 and E >= L.
    S, E, L, less_S, less_E, less_L = symbols("S E L less_S less_E less_L", nonnegative=True)
    require_identity(
        mixture(S + less_S, E, L) - mixture(S, E - less_E, L - less_L),
        less_S * (E - L) + S * less_E + (1 - S) * less_L,
        "a stricter test and a larger vote do not raise the left side",
    )

    t, m = symbols("t", positive=True), 2 * k + 2
    low, high = narrow_window(t, m)
    require_identity(low - 1, t * (m - 1), "the narrow window, if the label removed is 1")
    require_identity(high, (1 - t) * (m - 1), "the narrow window, if the label removed is 0")
    u = lowered(t, m)
    require_identity(t * m, u * (m + 1), "the lowered level, if the label added is 0")
    require_identity((1 - t) * m + 1, (1 - u) * (m + 1), "the lowered level, if it is 1")

    require_identity(p * b(m - 1, k), q * b(m - 1, k + 1), "a tie ends in 1 as often as in 0")
    return Finding(Verdict.PROVED, "each step holds with m and t symbols")


CHECKS = (
    Check(
        id="lemma-9-even",
        statement="Lemma 9's inequality also holds for even N >= N(n,t), with L(p,N) = L(p,N-1).",
        verdict=Verdict.REFUTED,
        scope="the extension to even N, which Sections 6 and 7 need; Lemma 9 claims odd N only",
        method="Exact arithmetic, with a certified N(n,t) and a lower bound on the envelope.",
        depends=DEPENDS,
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
        work=prove,
    ),
)
