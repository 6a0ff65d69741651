"""A law in integers: each chance is a weight over one total, and a weight may be a polynomial."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq, fmpq_poly, fmpz, fmpz_poly

from verify.exact.rationals import to_fmpq
from verify.formats.errors import InputError
from verify.formats.notation import written
from verify.laws.law import Point

MAX_DEGREE = 400  # of an error, as a polynomial in the parameter

# fmpz for a fixed law, and fmpz_poly for a law with a parameter. The sums are the same for both.
Weight: TypeAlias = Any
# Likewise fmpq or fmpq_poly.
Value: TypeAlias = Any
Coefficients: TypeAlias = tuple[Fraction, ...]


class Weighted(NamedTuple):
    """`degree` is the greatest among the weights, and `bits` bounds the length of their sum."""

    rows: tuple[tuple[Point, Fraction, Weight], ...]
    total: fmpz
    degree: int
    bits: int

    def size(self, n: int) -> int:
        """About how many bits the weight of a sample of n points takes."""
        return n * self.bits * (n * self.degree + 1)

    def share(self, weight: Weight, whole: fmpz) -> Value:
        return fmpq_poly(weight) / whole if self.degree else fmpq(weight, whole)

    def cells(self, rule: str) -> dict[Point, tuple[Weight, Weight]]:
        """The weights of the labels 0 and 1 at each x."""
        cells: dict[Point, list[Weight]] = defaultdict(lambda: [fmpz(0), fmpz(0)])
        for x, y, weight in self.rows:
            if y not in (0, 1):
                y_text = written(y)[:40]
                raise InputError(f"{rule} needs each y to be 0 or 1, but the law has y = {y_text}")
            cells[x][int(y)] += weight
        return {x: (zero, one) for x, (zero, one) in cells.items()}

    def line(self, rule: str) -> dict[Fraction, tuple[Weight, Weight]]:
        """The same, in the order of x, which must be numbers."""
        numeric = {}
        for x, cell in self.cells(rule).items():
            if isinstance(x, str):
                raise InputError(f"{rule} needs a number for each x, but the law has {x[:40]!r}")
            numeric[x] = cell
        return dict(sorted(numeric.items()))


def weighted(rows: Sequence[tuple[Point, Fraction, Coefficients]]) -> Weighted:
    """Repeated rows add up, and rows whose chance is always 0 are left out."""
    total = lcm(*(c.denominator for _, _, chance in rows for c in chance))
    sums: dict[tuple[Point, Fraction], Weight] = defaultdict(fmpz_poly)
    for x, y, chance in rows:
        sums[x, y] += fmpz_poly([int(c * total) for c in chance])
    degree = max(weight.degree() for _, weight in sums.items())
    varies = any(len(chance) > 1 for _, _, chance in rows)
    length = sum(abs(int(c)) for weight in sums.values() for c in weight.coeffs())
    return Weighted(
        tuple((x, y, w if varies else w[0]) for (x, y), w in sums.items() if w != 0),
        fmpz(total),
        max(degree, int(varies)),
        length.bit_length(),
    )


def to_polynomial(coefficients: Coefficients) -> fmpq_poly:
    return fmpq_poly([to_fmpq(c) for c in coefficients])
