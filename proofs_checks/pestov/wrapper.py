"""MonotoneClassifier: the identities in its proof, and the step (S) against every estimator."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from math import comb

from sympy import Symbol, binomial, symbols

from proofs_checks.pestov.sources import RULES, manual
from verify.certified.switches import Match, Ruling, rule_on
from verify.certified.votes import Vote
from verify.suite import Check, Finding, Verdict, require
from verify.suite.symbolic import derivative, require_identity

ROWS, VOTES, THETA, GRID, CLASSES = 16, 9, Fraction(1, 10), 12, (2, 3)


def value(p: Fraction, v: int, k: int) -> Fraction:
    """V_v(p) from its definition: the highest counts pass, until a guess passes once in k."""
    beta, left = Fraction(0), Fraction(1, k)
    for j in range(v, -1, -1):
        guess = Fraction(comb(v, j) * (k - 1) ** (v - j), k**v)
        passed = min(guess, left)
        beta += passed / guess * comb(v, j) * p**j * (1 - p) ** (v - j)
        left -= passed
    return (p - Fraction(1, k)) * (k * beta - 1) / (k - 1)


def matches(m: int) -> Iterator[Match]:
    """Every way to share m rows out among: both right, only h, only g, and neither."""
    for both in range(m + 1):
        for only_h in range(m + 1 - both):
            for only_g in range(m + 1 - both - only_h):
                yield Match(m, both, only_h, only_g)


def switches(m: int, v: int, k: int, theta: Fraction) -> list[Match]:
    vote = Vote(v, k)
    return [match for match in matches(m) if rule_on(match, vote, theta) is Ruling.SWITCH]


def rises(
    switching: list[Match], V: Callable[[Fraction], Fraction], theta: Fraction, grid: int
) -> Iterator[Fraction]:
    """The left side of (S) less the right, for each law of one row in multiples of 1/grid."""
    m, values = switching[0].rows, [V(Fraction(x, grid)) for x in range(grid + 1)]
    powers = [[x**e for e in range(m + 1)] for x in range(grid + 1)]
    terms = [
        (comb(m, i) * comb(m - i, j) * comb(m - i - j, n), i, j, n, m - i - j - n)
        for _, i, j, n in switching
    ]
    for _, a, b, c in matches(grid):
        incumbent, candidate = values[a + b], values[a + c]
        if 0 <= incumbent <= candidate:  # (S) holds whatever s is
            continue
        A, B, C, N = powers[a], powers[b], powers[c], powers[grid - a - b - c]
        s = Fraction(sum(ways * A[i] * B[j] * C[n] * N[r] for ways, i, j, n, r in terms), grid**m)
        yield s * (incumbent - candidate) - theta * incumbent


def identities() -> None:
    p, d, lam, w, phi = symbols("p d λ w φ", real=True)
    i, j = symbols("i j", integer=True, nonnegative=True)
    k = Symbol("K", integer=True, nonnegative=True) + 2
    a = w * phi + (1 - w) / k
    require_identity(
        a * p + (1 - a) * (1 - p) / (k - 1),
        1 / k + w * (p - 1 / k) * (k * phi - 1) / (k - 1),
        "the accuracy of the answer, with k = K + 2",
    )
    require_identity(
        d * binomial(i + j, i) * d**i * (1 - d) ** j,
        (i + 1) * binomial(i + j + 1, i + 1) * d ** (i + 1) * (1 - d) ** j / (i + j + 1),
        "d P[Bin(m,d) = D] = (D+1)/(m+1) P[Bin(m+1,d) = D+1], with D = i and m = i + j",
        between={d: (0, 1)},
    )

    # The tail P[Bin(v,p) >= c] has the slope v P[Bin(v-1,p) = c-1].
    c, v, q = i + 1, i + j + 2, 1 - p
    mixture = lam * c * q + (1 - lam) * (v - c) * p
    powers = p ** (c - 1) * q ** (v - c - 1)
    require_identity(
        v * powers * (lam * binomial(v - 1, c - 1) * q + (1 - lam) * binomial(v - 1, c) * p),
        binomial(v, c) * powers * mixture,
        "β' as a product, with c = i + 1 and v = i + j + 2",
        between={p: (0, 1)},
    )
    require_identity(
        derivative(powers * mixture, p),
        powers * (mixture * ((c - 1) / p - (v - c - 1) / q) + (1 - lam) * (v - c) - lam * c),
        "β'' = σβ'",
        between={p: (0, 1)},
    )


def work() -> Finding:
    identities()
    found = []
    for k in CLASSES:
        switching = switches(ROWS, VOTES, k, THETA)
        require(len(switching) > 0, f"some outcome switches, with k = {k}")
        require(
            max(rises(switching, partial(value, v=VOTES, k=k), THETA, GRID)) <= 0,
            f"s (V(p) - V(p')) <= θ V(p) for every law on the grid, with k = {k}",
        )
        found.append(f"{len(switching)} outcomes switch with k = {k}")
    return Finding(Verdict.INSTANCES, f"no law on the grid gives a rise; {', and '.join(found)}")


CHECK = Check(
    id="wrapper",
    statement=(
        "For independent rows from one law, a fixed list of k classes and any estimator, the "
        "expected error of MonotoneClassifier never rises with the number of rows."
    ),
    verdict=Verdict.INSTANCES,
    scope=(
        f"one stage, with m = {ROWS}, v = {VOTES}, θ = {THETA} and k = 2 or 3, for each joint law "
        f"of the two models' hits in multiples of 1/{GRID}. The general proof is prose, of which "
        "only the identities are checked"
    ),
    method="The shipped ruling on every outcome of the test, and exact sums over those outcomes.",
    title="Any classifier can be made monotone",
    section=RULES,
    source=manual("Any classifier can be made monotone, Theorem"),
    proof="docs/proofs/wrapper.md#the-expected-error-never-rises",
    work=work,
)
