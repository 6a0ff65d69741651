"""Finite-list ERM: the first entry whose empirical risk is within η of the least."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from operator import mul

from verify.formats.errors import InputError
from verify.formats.numbers import RationalLike, rational
from verify.laws.hypotheses import Hypotheses, Hypothesis, expect_hypotheses, label
from verify.laws.law import Point, point


def erm(
    hypotheses: Hypotheses, sample: Iterable[Sequence[object]], tolerance: RationalLike = 0
) -> Hypothesis:
    """The first entry whose empirical risk on the pairs (x, y) is within `tolerance` of the least.

    >>> hypotheses = Hypotheses(["a", "b"], [(0, 1), (0, 0)], names=["h1", "h0"])
    >>> erm(hypotheses, [("a", 0)]).name, erm(hypotheses, [("a", 0), ("b", 0)]).name
    ('h1', 'h0')
    """
    hypotheses, eta = expect_hypotheses(hypotheses), read_tolerance(tolerance)
    if isinstance(sample, str | Mapping) or not isinstance(sample, Iterable):
        raise InputError(
            f"the sample must be a list of pairs (x, y), not a {type(sample).__name__}"
        )
    counts = Counter(map(_example, sample))
    if not counts:
        raise InputError("the sample is empty")
    return hypotheses[select(losses(hypotheses, counts), list(counts.values()), eta)]


def read_tolerance(value: object) -> Fraction:
    if (eta := rational(value, "the tolerance")) < 0:
        raise InputError("the tolerance must not be negative")
    return eta


def losses(
    hypotheses: Iterable[Hypothesis], atoms: Iterable[tuple[Point, object]]
) -> list[tuple[int, ...]]:
    """For each hypothesis, its zero-one loss at each atom (x, y)."""
    labelled = [(x, label(y, "y")) for x, y in atoms]
    return [tuple(h(x) ^ y for x, y in labelled) for h in hypotheses]


def select(table: Sequence[Sequence[int]], counts: Sequence[int], eta: Fraction) -> int:
    """The index that ERM returns, from a table of `losses` and the sample's count of each atom."""
    mistakes = [sum(map(mul, row, counts)) for row in table]
    return first_within(mistakes, slack(eta, sum(counts)))


def slack(eta: Fraction, m: int) -> int:
    """How many more mistakes than the fewest are within the tolerance, in a sample of size m."""
    return eta.numerator * m // eta.denominator


def first_within(mistakes: Sequence[int], slack: int) -> int:
    most = min(mistakes) + slack
    return next(index for index, count in enumerate(mistakes) if count <= most)


def _example(pair: object) -> tuple[Point, int]:
    values = () if isinstance(pair, str) or not isinstance(pair, Iterable) else tuple(pair)
    if len(values) != 2:
        raise InputError("each example of the sample must be a pair (x, y)")
    return point(values[0]), label(values[1], "y")
