"""The rules with closed forms: the vote, the histogram and the nearest neighbour.

docs/proofs/curves.md proves the formulas. Each is a polynomial identity in the weights.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from math import lcm

from flint import fmpz

from verify.curves.budget import extension, require_affordable
from verify.laws.weights import Value, Weight, Weighted


def majority(law: Weighted, max_n: int) -> list[Value]:
    zeros, ones = zip(*law.cells("majority").values(), strict=True)
    return _votes(law, [(sum(zeros), sum(ones))], max_n)


def histogram(law: Weighted, max_n: int) -> list[Value]:
    return _votes(law, law.cells("histogram").values(), max_n)


def nearest_neighbour(law: Weighted, max_n: int) -> list[Value]:
    cells = law.line("1nn")
    scale = lcm(*(x.denominator for x in cells))
    ring = 3000 + scale.bit_length() // 4
    require_affordable(law, max_n, lambda n: len(cells) ** 2 * (ring + 3 * n * extension(law, n)))
    placed = [(int(x * scale), cell) for x, cell in cells.items()]
    sums = [fmpz(0)] * max_n
    for x, (zero, one) in placed:
        rings: dict[int, list[Weight]] = defaultdict(lambda: [0, 0])
        for other, cell in placed:
            for y in (0, 1):
                rings[abs(other - x)][y] += cell[y]
        outside = law.total
        for _, (zeros, ones) in sorted(rings.items()):
            reach, outside = outside, outside - zeros - ones
            # The wrong pairs, times (reach^n - outside^n) / (reach - outside) without dividing.
            term = power = zero * ones + one * zeros
            for i in range(max_n):
                sums[i] += term
                power *= outside
                term = term * reach + power
    return [law.share(total, law.total ** (n + 1)) for n, total in enumerate(sums, start=1)]


def _votes(law: Weighted, cells: Collection[tuple[Weight, Weight]], max_n: int) -> list[Value]:
    require_affordable(law, max_n, lambda n: len(cells) * n * 6 * extension(law, n))
    sums = [law.total ** (n + 1) for n in range(1, max_n + 1)]
    for zero, one in cells:
        for i, lead in enumerate(_leads(zero, one, law.total, max_n)):
            sums[i] += (zero - one) * lead
    return [law.share(total, 2 * law.total ** (n + 1)) for n, total in enumerate(sums, start=1)]


def _leads(zero: Weight, one: Weight, total: fmpz, max_n: int) -> Iterator[Weight]:
    """The weight of the samples on which a cell says 1, less that of those on which it says 0."""
    rest = total - zero - one
    discriminant = rest * rest - 4 * zero * one
    lead, empty, earlier, ties = fmpz(0), fmpz(1), fmpz(0), fmpz(1)
    for n in range(1, max_n + 1):
        lead = lead * total + (one - zero) * ties
        empty *= rest
        earlier, ties = ties, ((2 * n - 1) * rest * ties - (n - 1) * discriminant * earlier) / n
        yield lead + empty
