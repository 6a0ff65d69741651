"""The samples of each size as counts, in lines along which only the last two counts vary.

A rule tends to return one hypothesis on a whole stretch of a line. The weight of the stretch is a
difference of two partial sums, so the long arithmetic is done once a stretch, not once a sample.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import comb
from typing import Any

from flint import fmpz

from verify.curves.budget import extension, multiplication, multisets
from verify.laws.weights import Weight, Weighted


class Lines:
    """The lines of the samples of size n, which starts at 0.

    `partial[m][j]` is the weight of the samples of m points from the last two atoms, of which
    fewer than j are from the former. A lone atom is the latter, and its lines have only j = 0.
    """

    def __init__(self, weights: Sequence[Weight]) -> None:
        self.heads, self.last = weights[:-2], weights[-2:]
        self.n = 0
        self.partial: dict[int, list[Weight]] = {0: [fmpz(0), fmpz(1)]}

    def grow(self) -> None:
        sums, latter = self.partial[self.n], self.last[-1]
        if len(self.last) == 1:
            longer = [sums[0], sums[1] * latter]
        else:
            former = self.last[0]
            longer = [sums[0], *(a * former + b * latter for a, b in pairwise([*sums, sums[-1]]))]
        if not self.heads:
            self.partial.clear()
        self.n += 1
        self.partial[self.n] = longer

    def walk(
        self, empty: Any, part: Callable[[int, int], Any]
    ) -> Iterator[tuple[Any, Weight, int]]:
        """Each line's head, the head's weight among n places, and the number of places left.

        The head is `empty` plus `part(i, count)` for each of the other atoms that occurs.
        """
        stack = [(0, empty, fmpz(1), self.n)]
        while stack:
            first, head, weight, left = stack.pop()
            yield head, weight, left
            for i in range(first, len(self.heads)) if left else ():
                power = weight
                for count in range(1, left + 1):
                    power = power * self.heads[i]
                    longer = head + part(i, count)
                    stack.append((i + 1, longer, power * comb(left, count), left - count))


def line_work(law: Weighted, atoms: int, max_n: int, stretches: int, choosing: int = 0) -> int:
    """The cost of the lines, with this many stretches in each and this cost of finding them."""
    lines = multisets(max(atoms - 1, 1), max_n)
    each = 6000 + 2 * extension(law, max_n) + stretches * (500 + multiplication(law, max_n))
    return lines * (each + choosing) + max_n**2 * extension(law, max_n)
