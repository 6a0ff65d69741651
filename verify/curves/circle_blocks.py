"""Sums over all the samples that one block of the circle rule can hold (docs/proofs/curves.md).

A cell is a pair of integer weights, for the labels 0 and 1, and a sample weighs the product of its
points' weights. Every result is a polynomial in the weights, which may be zero or negative.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, combinations
from math import ceil, comb, floor
from typing import TypeAlias

from flint import fmpz, fmpz_poly

Weights: TypeAlias = tuple[int, int]
# The weight of the samples that a cell accepts, for each size in a range.
Series: TypeAlias = Callable[[range], list[fmpz]]


def merged(cells: Sequence[Weights]) -> Weights:
    return sum(zero for zero, _ in cells), sum(one for _, one in cells)


def spread(cells: Sequence[Series], least: Sequence[int], size: int) -> int:
    """The weight of the samples of this size that each cell accepts, with its least count."""
    spare = size - sum(least)
    if spare < 0:
        return 0
    if len(cells) == 1:
        return int(cells[0](range(size, size + 1))[0])
    # Exponential generating functions, each shifted down by its least count and cleared of
    # denominators by the factorial of its greatest.
    factors, scale = [], fmpz(1)
    for series, low in zip(cells, least, strict=True):
        ratios = list(accumulate(range(low + spare, low, -1), fmpz.__mul__, initial=fmpz(1)))
        terms = series(range(low, low + spare + 1))
        factors.append(fmpz_poly([x * r for x, r in zip(terms, reversed(ratios), strict=True)]))
        scale *= fmpz.fac_ui(low + spare)
    product, *middle, last = factors
    for factor in middle:
        product = product.mul_low(factor, spare + 1)
    top = sum(product[j] * last[spare - j] for j in range(spare + 1))
    return int(top * fmpz.fac_ui(size) // scale)


def anything(cell: Weights, sizes: range) -> list[fmpz]:
    return [fmpz(sum(cell)) ** m for m in sizes]


def tested(cell: Weights, epsilon: Fraction, odd: bool, passes: bool, sizes: range) -> list[fmpz]:
    """The samples on which the label test passes, or those on which it fails."""
    terms = []
    for m, whole in zip(sizes, anything(cell, sizes), strict=True):
        read = m - 1 if odd and m % 2 == 0 else m
        window = slice(floor(epsilon * read) + 1, ceil((1 - epsilon) * read))
        passing = sum(_by_ones(cell, read)[window], fmpz(0)) * sum(cell) ** (m - read)
        terms.append(passing if passes else whole - passing)
    return terms


def lead(parts: Sequence[Weights], least: int, sizes: range) -> list[fmpz]:
    """Among the samples with `least` points in each part: those led by 1, less those led by 0.

    A tie counts as neither, since the dropped point is a 1 in half of its orders. Every size must
    be at least `least` times the number of parts.
    """
    terms = _free_lead(merged(parts), sizes)
    # Inclusion and exclusion over the parts that fall short. They cannot all do so.
    for short, samples in _short_samples(parts, least):
        rest = merged([part for i, part in enumerate(parts) if i not in short])
        for index, m in enumerate(sizes):
            terms[index] += (-1) ** len(short) * _completed_lead(samples, rest, m)
    return terms


def _by_ones(cell: Weights, m: int) -> list[fmpz]:
    """The weight of the samples of size m with 0, 1, ..., m ones."""
    terms: list[fmpz] = (fmpz_poly(list(cell)) ** m).coeffs()
    return terms + [fmpz(0)] * (m + 1 - len(terms))


def _free_lead(cell: Weights, sizes: range) -> list[fmpz]:
    # One more point changes the balance only where it breaks a tie.
    (zero, one), terms, balance, ties = cell, [], fmpz(0), fmpz(1)
    for m in range(sizes.stop):
        if m in sizes:
            terms.append(balance)
        balance *= zero + one
        if m % 2 == 0:
            balance += (one - zero) * ties
            ties = ties * (zero * one * 4 * (m + 1)) // (m + 2)
    return terms


def _short_samples(
    parts: Sequence[Weights], least: int
) -> Iterator[tuple[tuple[int, ...], list[fmpz_poly]]]:
    """For each proper set of parts, the samples within it that leave all of them short.

    They are listed by size, each size as a polynomial whose variable marks the ones.
    """
    known: dict[tuple[int, ...], list[fmpz_poly]] = {(): [fmpz_poly([1])]}
    for count in range(1, len(parts)):
        for short in combinations(range(len(parts)), count):
            point, samples = fmpz_poly(list(merged([parts[i] for i in short]))), [fmpz_poly([1])]
            for m in range(count * (least - 1)):
                # Add any point, and take out the samples in which it fills its part.
                longer = samples[m] * point
                for i in short if m >= least - 1 else ():
                    others = known[tuple(j for j in short if j != i)][m - least + 1]
                    longer -= fmpz_poly(list(parts[i])) ** least * others * comb(m, least - 1)
                samples.append(longer)
            known[short] = samples
            yield short, samples


def _completed_lead(samples: Sequence[fmpz_poly], rest: Weights, size: int) -> fmpz:
    """The lead over these samples, each brought up to the size by points from the rest."""
    point, head, places = fmpz_poly(list(rest)), fmpz_poly([]), fmpz(1)
    for m, sample in enumerate(samples):
        head = head * point + sample * places
        places = places * (size - m) // (m + 1)
    fewer = list(accumulate(_by_ones(rest, size - len(samples) + 1), initial=fmpz(0)))

    def below(ones: int) -> fmpz:
        return fewer[min(max(ones, 0), len(fewer) - 1)]

    return sum(
        (
            weight * (fewer[-1] - below(size // 2 + 1 - j) - below((size + 1) // 2 - j))
            for j, weight in enumerate(head.coeffs())
        ),
        fmpz(0),
    )
