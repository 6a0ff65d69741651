"""The printed rule's rise at step 3, on blocks too long for a sum over all samples.

The names are those of docs/proofs/repair.md#with-the-papers-own-m, which derives the formula.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import isqrt

import verify
from proofs_checks.pestov import objects
from verify.suite import require

Bounds = tuple[Fraction, Fraction]

# Adding this keeps a chance like 10^-1000000 from being written out.
FLOOR = Fraction(1, 10**30)
STAIRS = 20


def at_most(j: int, size: int, chance: Fraction) -> Bounds:
    """Bounds on P[Bin(size, chance) <= j], rounded outward by the checker."""
    digits = verify.evaluate(f"binom_cdf({j}, {size}, {chance}) + {FLOOR}", digits=15)
    return max(Fraction(digits.lower) - FLOOR, Fraction(0)), Fraction(digits.upper)


def filled_and_one(masses: Sequence[Fraction], a: int, b: int, stairs: int) -> Bounds:
    """Bounds on W = P[Z >= a and the vote is 1], where Z of the b points are at the third atom."""
    x, y, z = masses
    reach = 4 * isqrt(int(b * z)) + 4  # Four deviations. Any edges would give true bounds.
    edges = sorted({min(a + j * reach // stairs, b) for j in range(stairs + 1)})
    tails = [at_most(b - edge, b, 1 - z) for edge in edges]
    votes = [at_most(b // 2, b - edge, x / (x + y)) for edge in edges]
    lower, upper = tails[-1][0] * votes[-1][0], tails[-1][1]
    for (tail, next_tail), (vote, next_vote) in zip(pairwise(tails), pairwise(votes), strict=True):
        lower += (tail[0] - next_tail[1]) * vote[0]
        upper += (tail[1] - next_tail[0]) * next_vote[1]
    return lower, upper


def rise(masses: Sequence[Fraction], schedule: "verify.Schedule", stairs: int = STAIRS) -> Bounds:
    """Bounds on the error at n_3 less that at n_2, for three atoms with the labels 0, 1, 1."""
    x, y, z = masses
    require(min(masses) > 0 and x + y + z == 1, f"the masses {x}, {y}, {z} are a law")
    require(2 * x > 1, f"P[Y = 0] = {x} > 1/2")
    _, old, new = schedule.steps
    for step in (old, new):
        require(
            len(objects.passing(Fraction(step.epsilon or 0), step.a)) == 0,
            f"no count of ones passes the test of {step.a} labels at ε = {step.epsilon}",
        )
    a, b = new.a, new.b
    V2, V3, F = at_most(old.b // 2, old.b, x), at_most(b // 2, b, x), at_most(a - 1, b, z)
    W, s = filled_and_one(masses, a, b, stairs), 2 * x * z
    slack = sum(at_most(a - 1, b, mass)[1] for mass in (x, y + z, y, z + x, x + y))

    def change(end: int) -> Fraction:
        return (1 - s) * V3[end] + s * (W[end] + F[end] * V2[end]) - V2[1 - end]

    return (2 * x - 1) * (change(0) - slack), (2 * x - 1) * (change(1) + slack)
