"""Checks of an imaginary paper on sums, which has one theorem, one mistake and one conjecture."""

from sympy import isprime, symbols

from verify.suite import Check, Finding, Verdict, require
from verify.suite.symbolic import proved_sum, require_identity, require_positive

i, k = symbols("i k", integer=True, nonnegative=True)


def odd_sums() -> Finding:
    total = proved_sum(2 * i + 1, (i + 1) ** 2, i, k, "the partial sums")
    require_identity(total, k**2 + 2 * k + 1, "the total")
    return Finding(Verdict.PROVED, "base case and step hold with k a symbol")


def bound() -> Finding:
    total = sum(range(1, 2 * 3 + 2, 2))
    require(total > 3**2 + 3, "the bound fails at k = 3")
    return Finding(Verdict.REFUTED, f"at k = 3 the sum is {total}, which exceeds {3**2 + 3}")


def bound_corrected() -> Finding:
    require_positive((k + 1) * (k + 2) - (k**2 + 2 * k + 1), "the gap is positive")
    return Finding(Verdict.PROVED, "the gap is k + 1")


def goldbach() -> Finding:
    for n in range(4, 201, 2):
        require(any(isprime(p) and isprime(n - p) for p in range(n)), f"{n} is such a sum")
    return Finding(Verdict.INSTANCES, "a pair was found for each n")


CHECKS = (
    Check(
        id="odd-sums",
        statement="1 + 3 + ... + (2k+1) = k^2 + 2k + 1.",
        verdict=Verdict.PROVED,
        scope="every k ≥ 0",
        method="Induction on the number of terms.",
        work=odd_sums,
    ),
    Check(
        id="bound",
        statement="For every k ≥ 0, 1 + 3 + ... + (2k+1) ≤ k^2 + k.",
        verdict=Verdict.REFUTED,
        scope="false at k = 3",
        method="The sum is computed.",
        work=bound,
    ),
    Check(
        id="bound-corrected",
        statement="1 + 3 + ... + (2k+1) < (k+1)(k+2).",
        verdict=Verdict.PROVED,
        scope="every k ≥ 0",
        method="The closed form of the sum is subtracted.",
        depends=("odd-sums",),
        corrects="bound",
        work=bound_corrected,
    ),
    Check(
        id="goldbach",
        statement="Every even n ≥ 4 is a sum of two primes.",
        verdict=Verdict.INSTANCES,
        scope="n ≤ 200",
        method="Search.",
        work=goldbach,
    ),
)
