"""The paper's objects, each defined once. A row about one of them takes it from here.

tests/suite/test_mutations.py changes each in turn, and expects every row about it to fail.
"""

from fractions import Fraction
from math import ceil, floor

import verify
from verify.suite.polynomials import Expr


def L(p: Expr, n: int) -> Expr:
    """The error of a majority vote among n labels, at a rational or a sympy expression p."""
    return verify.L(p, n)


def envelope(p: Fraction | str, N: int) -> tuple[Fraction, Fraction]:
    """A lower and an upper bound on the concave envelope of L(.,N) at p."""
    bounds = verify.envelope(p, N)
    return bounds.lower, bounds.upper


def mixture(S: Expr, E: Expr, L: Expr) -> Expr:
    """The left side of Lemmas 8 and 9: the envelope E if the test passes, with chance S, else L."""
    return S * E + (1 - S) * L


def window(t: Expr, N: Expr) -> tuple[Expr, Expr]:
    """Lemma 9's test passes strictly between these counts of ones; Lemma 8's above the first."""
    return t * N, (1 - t) * N


def passing(t: Fraction, N: int, lemma: int = 9) -> range:
    """The counts of ones that pass the test of Lemma 8 or 9."""
    low, high = window(t, N)
    return range(floor(low) + 1, N + 1 if lemma == 8 else ceil(high))
