"""The lookup tables and the laws on which the examples are tried."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product

from verify import Hypotheses, Law


def tables(d: int) -> Hypotheses:
    """All binary lookup tables on 1..d, in lexicographic order."""
    return Hypotheses(range(1, d + 1), product((0, 1), repeat=d))


def grid(d: int, parts: int) -> Iterator[Law]:
    """Every law on {1..d} x {0,1} whose probabilities are multiples of 1/parts."""
    for atoms in combinations_with_replacement(product(range(1, d + 1), (0, 1)), parts):
        yield Law((x, y, Fraction(count, parts)) for (x, y), count in Counter(atoms).items())


def serves(law: Law, epsilon: Fraction, m: int, delta: Fraction) -> str:
    """The PAC guarantee at one law, as a step."""
    atoms = ", ".join(f"P({x},{y}) = {chance}" for x, y, chance in law.rows)
    return f"P[excess risk > {epsilon}] <= {delta} at m = {m}, if {atoms}"


def has_one_label_a_point(law: Law) -> bool:
    return len({x for x, _, _ in law.rows}) == len(law.rows)
