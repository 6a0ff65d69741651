"""The first example: sample sizes for all lookup tables on d points."""

from fractions import Fraction

from proofs_checks.pac.laws import grid, has_one_label_a_point, serves, tables
from proofs_checks.pac.sources import SECTION, example
from verify import pac, pac_failure
from verify.suite import Check, Finding, Verdict, require

DELTA = Fraction(1, 10)
# (realizable, ε, the values of d, the grid's denominator)
SETTINGS = ((True, Fraction(1, 5), (1, 2, 3), 4), (False, Fraction(2, 5), (1, 2), 4))


def size(d: int, epsilon: Fraction, realizable: bool) -> int:
    """The ceiling of the example's bound."""
    return pac(f"2^{d}", epsilon, DELTA, realizable=realizable).textbook or 0


def work() -> Finding:
    cases, sizes = 0, []
    for realizable, epsilon, dimensions, parts in SETTINGS:
        for d in dimensions:
            hypotheses, m = tables(d), size(d, epsilon, realizable)
            require(len(hypotheses.distinct()) == 2**d, f"|H| = 2^{d}")
            sizes.append(f"{m} ({'realizable' if realizable else 'agnostic'}, d = {d})")
            for law in grid(d, parts):
                if has_one_label_a_point(law) or not realizable:
                    chance = pac_failure(hypotheses, law, epsilon, m)
                    require(chance <= DELTA, serves(law, epsilon, m, DELTA))
                    cases += 1
    return Finding(
        Verdict.INSTANCES,
        f"the exact failure probability is at most δ in {cases} cases, at m = {', '.join(sizes)}",
    )


CHECK = Check(
    id="pac-lookup",
    statement=(
        "Exact ERM on the 2^d binary lookup tables on d points is (ε,δ)-PAC at every realizable "
        "law if m >= (d log 2 + log(1/δ))/ε, and at every law if m >= 2(d log 2 + log(2/δ))/ε^2."
    ),
    verdict=Verdict.INSTANCES,
    scope=(
        "δ = 1/10, the least such m, tables in lexicographic order, and laws in multiples of 1/4: "
        "realizable with ε = 1/5 and d <= 3, agnostic with ε = 2/5 and d <= 2"
    ),
    method=(
        "Certified ceilings, and exact failure probabilities. "
        "docs/proofs/pac.md has a general proof."
    ),
    title="Sample sizes for all lookup tables on d points",
    section=SECTION,
    source=example("first"),
    proof="docs/proofs/pac.md#the-sizes-for-every-law",
    work=work,
)
