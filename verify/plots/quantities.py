"""The values that the figures draw, from the search's arithmetic. None of them is a proof.

Next to a threshold the margin is of the order 1/N, so doubles would not do for most of the table.
Symbols and facts are those of docs/proofs/thresholds.md.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from flint import arb

from verify.formats.errors import Undecided
from verify.search.precision import working_precision
from verify.search.thresholds.functions import Beta, Excess, OutOfWork, Real, Work, newton, real

_NORMAL = 10**8


@contextmanager
def precision(N: int) -> Iterator[None]:
    """Enough bits to tell the margin at N from that at N + 2."""
    try:
        with working_precision(2 * N.bit_length() + 128):
            yield
    except OutOfWork:
        raise Undecided("the curve could not be computed within the work limit") from None


def spaced(low: Real, high: Real, count: int) -> list[Real]:
    """`count` evenly spaced points, which end at `high` and leave out `low`."""
    return [(low + (high - low) * i / count).mid() for i in range(1, count + 1)]


class Vote:
    """g_N, and G_N, which is σ_N up to the peak and g_N after it (Fact 4)."""

    def __init__(self, N: int) -> None:
        self.g = Excess(N, Work())
        self.peak, self.sigma = self.g.peak(N.bit_length() + 40) if N > 1 else (Fraction(0), arb(1))

    def __call__(self, p: Real) -> tuple[Real, Real]:
        if not 2 * p < 1:
            return arb(0), arb(0)
        g = self.g(p).value
        return g, self.sigma if p < real(self.peak) else g


class Margin:
    """Lemma 9's right side less its left, as a share of L(p,n) - p, for one N and 0 < p <= 1/2."""

    def __init__(self, n: int, t: Fraction, N: int) -> None:
        self.old, self.new, self.t, self.N = Vote(n), Vote(N), real(t), N
        self.deviation = (self.t * (1 - self.t) / N).sqrt().mid()
        m, work = int(t * N) + 1, Work()
        ends = (m, N + 1 - m) if 2 * m <= N else ()
        self.tails = [Beta(Fraction(a), Fraction(N + 1 - a), work) for a in ends]

    def __call__(self, p: Real) -> Real:
        if not 2 * p < 1:
            return arb(0)
        g, G = self.new(p)
        return (1 - (g + self._window(p)[0] * (G - g)) / self.old.g(p).value).mid()

    def _window(self, p: Real) -> list[Real]:
        """S, and its first two derivatives in log p."""
        if not self.tails:
            return [arb(0)] * 3
        z = (p - self.t) / self.deviation
        if self.N > _NORMAL and abs(z) < 2 and 1 - 2 * self.t > 20 * self.deviation:
            # So close to its mean a beta tail takes √N terms, and the normal law draws as well.
            first = (-z * z / 2).exp() / (2 * arb.pi()).sqrt() * p / self.deviation
            return [(-z / arb(2).sqrt()).erfc() / 2, first, first * (1 - z * p / self.deviation)]
        return [a - b for a, b in zip(*(tail(p) for tail in self.tails), strict=True)]

    def _descent(self, p: Real) -> tuple[Real, Real]:
        """The slope of 1 - margin before the peak of g_N, and its derivative in p."""
        (S, S1, S2), (g, slope, bend), old = self._window(p), self.new.g(p), self.old.g(p)
        gap, g1, g2 = self.new.sigma - g, g * slope, g * (bend + slope * slope)
        left = g + S * gap
        first = ((1 - S) * g1 + S1 * gap) / left
        second = ((1 - S) * g2 - 2 * S1 * g1 + S2 * gap) / left - first * first
        return first - old.slope, (second - old.bend) / p

    def edge(self) -> Real:
        """The e with g_n(e) = σ_N, past which the margin is not negative. It needs N >= n > 1."""
        old = self.old
        if old.g.n == self.N:
            return real(old.peak)
        return old.g.reach(self.new.sigma, old.peak, self.t, self.N.bit_length() + 20)

    def grid(self, end: Real, count: int) -> list[Real]:
        """Points of (0, end], denser where S rises, which is within a few deviations of t."""
        reach = self.deviation * (3 + arb(self.N.bit_length()).sqrt())
        near = spaced(self.t - reach, self.t + reach, count)
        return sorted([end / 1000, *spaced(arb(0), end, count), *(p for p in near if 0 < p < end)])

    def worst(self, start: Real | None = None) -> tuple[Real, Real]:
        """The p of least margin up to the edge, and that margin. `start` is a guess of p."""
        end = self.edge()
        low, high = end / 1000, end
        if start is None:
            points = self.grid(end, 24)
            values = [self(p) for p in points]
            i = values.index(min(values))
            low, start, high = points[max(i - 1, 0)], points[i], points[min(i + 1, len(points) - 1)]
        if not low < start and self._descent(low)[0] < 0:
            return low, self(low)
        if not start < high and self._descent(high)[0] > 0:
            return high, self(high)
        tolerance = arb(1) / 2 ** (self.N.bit_length() * 3 // 4 + 12)
        p = newton(self._descent, low, high, start, tolerance)
        return p, self(p)
