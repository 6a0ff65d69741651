"""The rule's error on two atoms by a formula, which ties Section 7's rows to L and to the test.

The labels are 0 at one atom and 1 at the other. Step 2 has one cut point, and so one cell. Step 3
can split only if its two cut points are different atoms, and each cell is then without error.
"""

from fractions import Fraction
from typing import Literal

import verify
from proofs_checks.pestov.objects import L, mixture
from proofs_checks.pestov.samples import binomial_chance, chance_of_passing
from verify.suite import require


def require_third_step(
    schedule: "verify.Schedule", variant: Literal["printed", "repaired"]
) -> None:
    p, (_, old, new) = Fraction(1, 3), schedule.steps
    a, b, t = new.a, new.b, Fraction(new.epsilon or 0)
    filled = range(a, b - a + 1)
    kept = (1 - binomial_chance(b, p, filled)) * L(p, old.b)
    if variant == "repaired":
        apart = mixture(chance_of_passing(a - 1 + a % 2, t, p), kept, L(p, b))
    else:
        unsplit = sum(binomial_chance(b, p, [j]) * (1 - p if 2 * j > b else p) for j in filled)
        apart = kept + mixture(chance_of_passing(a, t, p), 0, unsplit)
    s = 2 * p * (1 - p)
    curve = verify.circle_errors([(0, 0, 1 - p), (1, 1, p)], schedule, variant)
    require(
        (curve[-2], curve[-1]) == (L(p, old.b), (1 - s) * L(p, b) + s * apart),
        f"on two atoms with P[Y=1] = {p}, E[error] = L({p},{old.b}) at n = {old.n}, and at "
        f"n = {new.n} it is the mixture that the test at ε = {t} gives",
    )
