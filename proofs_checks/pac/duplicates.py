"""The second example: repeated entries change neither ERM nor its sample size."""

from fractions import Fraction
from itertools import combinations_with_replacement, product

from proofs_checks.pac.laws import grid, serves
from proofs_checks.pac.sources import SECTION, example
from verify import Hypotheses, erm, pac, pac_failure
from verify.suite import Check, Finding, Verdict, require

POINTS = (1, 2)
TOLERANCES = (Fraction(0), Fraction(1, 3), Fraction(1, 2), Fraction(1))
EPSILON, ETA, DELTA = Fraction(3, 5), Fraction(1, 10), Fraction(1, 10)
REPEATED = ((1, 1), (0, 1), (1, 1), (0, 0), (0, 1), (1, 1))

Columns = tuple[tuple[int, ...], ...]


def first_occurrences(columns: Columns) -> Columns:
    return tuple(column for j, column in enumerate(columns) if column not in columns[:j])


def size(hypotheses: Hypotheses) -> int:
    """The ceiling of the example's bound."""
    return pac(hypotheses, EPSILON, DELTA, tolerance=ETA).textbook or 0


def work() -> Finding:
    atoms = list(product(POINTS, (0, 1)))
    samples = [s for m in (1, 2, 3) for s in combinations_with_replacement(atoms, m)]
    tables = list(product((0, 1), repeat=len(POINTS)))
    lists = [c for K in (2, 3) for c in product(tables, repeat=K) if len(set(c)) < K]
    for columns in lists:
        full, reduced = Hypotheses(POINTS, columns), Hypotheses(POINTS, first_occurrences(columns))
        for sample, eta in product(samples, TOLERANCES):
            require(
                erm(full, sample, eta) == erm(reduced, sample, eta),
                f"ERM{columns} = ERM{first_occurrences(columns)}, on {sample} with η = {eta}",
            )
    repeated, laws = Hypotheses(POINTS, REPEATED), list(grid(len(POINTS), 3))
    m = size(repeated)
    for law in laws:
        chance = pac_failure(repeated, law, EPSILON, m, tolerance=ETA)
        require(chance <= DELTA, serves(law, EPSILON, m, DELTA))
    require(
        m == size(Hypotheses(POINTS, first_occurrences(REPEATED))),
        f"m = {m} for K = 6 entries, and for their q = 3 distinct ones",
    )
    return Finding(
        Verdict.INSTANCES,
        f"the same classifier on {len(lists)} lists with repeats, {len(samples)} samples and "
        f"{len(TOLERANCES)} tolerances; m = {m} serves {len(laws)} laws",
    )


CHECK = Check(
    id="pac-duplicates",
    statement=(
        "Finite-list ERM with tolerance η returns the same classifier when only first occurrences "
        "are kept. With q distinct entries and η < ε, it is agnostic (ε,δ)-PAC if "
        "m >= 2(log q + log(2/δ))/(ε-η)^2."
    ),
    verdict=Verdict.INSTANCES,
    scope=(
        "two points. The classifier: lists and samples of up to 3 entries, η = 0, 1/3, 1/2, 1. The "
        "size: one list with K = 6 and q = 3, ε = 3/5, η = δ = 1/10, the least such m, and laws "
        "in multiples of 1/3"
    ),
    method="Enumeration, and exact failure probabilities. docs/proofs/pac.md has a general proof.",
    title="Repeated entries change neither ERM nor its sample size",
    section=SECTION,
    source=example("second"),
    proof="docs/proofs/pac.md#repeated-entries",
    work=work,
)
