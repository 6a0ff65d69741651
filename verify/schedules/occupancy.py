"""Lemma 15: how many points fill every cell of a random partition (docs/proofs/occupancy.md)."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NoReturn

from flint import fmpz
from mpmath import MPContext

from verify.checker.arithmetic.elementary import log
from verify.formats.errors import InputError
from verify.formats.notation import short_repr
from verify.formats.numbers import MAX_DIGITS, RationalLike, integer, rational

MAX_K = 10_000


@dataclass(frozen=True)
class Occupancy:
    """Sample sizes M that put N points in every cell made by k cuts, with confidence 1 - δ.

    Every M >= `sufficient` does so under every law, and no M < `necessary` does. The two are
    equal. `paper` is the M of the paper's proof, which has none for k = 1.
    """

    k: int
    N: int
    delta: Fraction
    sufficient: int
    necessary: int
    paper: int | None

    __repr__ = short_repr

    def __bool__(self) -> NoReturn:
        raise TypeError("an occupancy result has no truth value: read .sufficient")


def occupancy(k: int | str, N: int | str, delta: RationalLike) -> Occupancy:
    """Lemma 15's M(k,N,δ): the least one, and the paper's.

    k is at most 10^4. N and the denominator of δ are at most 10^1000.

    >>> occupancy(3, 11, "1/2").sufficient
    112
    """
    k, N, delta = integer(k, "k"), integer(N, "N"), rational(delta, "delta")
    if not 1 <= k <= MAX_K:
        raise InputError(f"k, the number of cut points, must be from 1 to {MAX_K}")
    if not 1 <= N <= 10**MAX_DIGITS:
        raise InputError(f"N must be from 1 to 10^{MAX_DIGITS}")
    if not 0 < delta < 1:
        raise InputError("delta is out of range: it needs 0 < delta < 1")
    if delta.denominator > 10**MAX_DIGITS:
        raise InputError(f"the denominator of delta is limited to 10^{MAX_DIGITS}")
    if k == 1:
        return Occupancy(k, N, delta, N, N, None)
    least = _least(k, N, delta)
    return Occupancy(k, N, delta, least, least, _paper(k, N, delta))


def _fills(k: int, N: int, delta: Fraction, M: int) -> bool:
    """Whether C(M-kN+k-1, k-1) / C(M+k-1, k-1), the chance without atoms, reaches 1 - δ."""
    if k * N > M:
        return False
    good, every = fmpz(M - k * N + 1).rising(k - 1), fmpz(M + 1).rising(k - 1)
    return bool(good * delta.denominator >= every * (delta.denominator - delta.numerator))


def _least(k: int, N: int, delta: Fraction) -> int:
    # The chance is a product of the k-1 factors 1 - kN/(M+j). Taking j = k/2 in each is a guess.
    mp = MPContext()
    mp.prec = (k * k * N * delta.denominator**2).bit_length() + 32
    miss = 1 - mp.root(mp.mpf(delta.denominator - delta.numerator) / delta.denominator, k - 1)
    good = max(k * N, int(k * N / miss) - k // 2)
    bad, step = good - 1, 1
    while not _fills(k, N, delta, good):
        bad, good, step = good, good + step, 2 * step
    while _fills(k, N, delta, bad):
        bad, good, step = bad - step, bad, 2 * step
    while good - bad > 1:
        middle = (bad + good) // 2
        bad, good = (bad, middle) if _fills(k, N, delta, middle) else (middle, good)
    return good


def _paper(k: int, N: int, delta: Fraction) -> int:
    epsilon = delta / (2 * k * (k - 1))
    return max(
        _ceiling(48 / epsilon, 48 / epsilon, 16 / epsilon),
        _ceiling(Fraction(0), 8 / epsilon, 4 / delta),
        ceil(2 * N / epsilon),
    )


def _ceiling(a: Fraction, b: Fraction, x: Fraction) -> int:
    """The ceiling of a + b log x, for b > 0 and x > 1. It is irrational, so the loop ends."""
    bits = ceil(b).bit_length() + 64
    while True:
        low, high = (ceil(a + b * Fraction(end, 1 << bits)) for end in log(x, bits).fixed(bits))
        if low == high:
            return high
        bits *= 2
