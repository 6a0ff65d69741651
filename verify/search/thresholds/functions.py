"""Binomial tails and g_n in Arb, at the working precision. Only their midpoints matter."""

from collections.abc import Callable
from fractions import Fraction
from math import log, sqrt
from typing import Any, NamedTuple, TypeAlias

from flint import arb, ctx, fmpq

Real: TypeAlias = Any  # flint's arb


class OutOfWork(Exception):
    """The search has used up its allowance."""


class Work:
    """An allowance counted in series terms, not seconds, so that results are reproducible."""

    ALLOWANCE, RESERVE = 60_000_000, 10_000_000

    def __init__(self) -> None:
        self.left = self.ALLOWANCE

    def spend(self, terms: int) -> None:
        self.left -= terms * (1 + ctx.prec // 512)
        if self.left < 0:
            raise OutOfWork


class Point(NamedTuple):
    """A positive function at p: its value, and two derivatives of its logarithm in log p."""

    value: Real
    slope: Real
    bend: Real


def real(x: Fraction | int) -> Real:
    return arb(fmpq(x.numerator, x.denominator))


def rounded(x: Real, bits: int) -> Fraction:
    """A dyadic rational with `bits` significant bits, just below x > 0."""
    mantissa, exponent = map(int, x.mid().man_exp())
    drop = max(0, mantissa.bit_length() - bits)
    return (mantissa >> drop) * Fraction(2) ** (exponent + drop)


def fixed(x: Real, bits: int) -> int:
    """About 2^bits x."""
    mantissa, exponent = map(int, x.mid().man_exp())
    return mantissa << (exponent + bits) if exponent + bits >= 0 else mantissa >> -(exponent + bits)


def magnitude(x: Real) -> int:
    """The e with 2^(e-1) <= |x| < 2^e."""
    mantissa, exponent = map(int, x.mid().man_exp())
    return mantissa.bit_length() + exponent


def newton(
    f: Callable[[Real], tuple[Real, Real]], low: Real, high: Real, x: Real, tolerance: Real
) -> Real:
    """A root in (low, high) of a decreasing f, which returns its value and its derivative."""
    for _ in range(ctx.prec):
        if not low < x < high:
            x = (low + high) / 2 if 4 * low > high else high / 4
        x = x.mid()
        value, derivative = f(x)
        step = (value.mid() / derivative.mid()).mid()
        if abs(step) <= tolerance * x:
            return (x - step).mid()
        low, high = (x, high) if value.mid() > 0 else (low, x)
        x -= step
    return low if low > 0 else high


class Beta:
    """The distribution function I_p(α,β)."""

    def __init__(self, alpha: Fraction, beta: Fraction, work: Work) -> None:
        self.alpha, self.beta, self.size = real(alpha), real(beta), real(alpha + beta)
        self.log_norm = self.alpha.lgamma() + self.beta.lgamma() - self.size.lgamma()
        self.work, (self.start, self.unit) = work, (alpha + 1).as_integer_ratio()

    def kernel(self, p: Real) -> Real:
        return (self.alpha * p.log() + self.beta * (-p).log1p() - self.log_norm).exp()

    def __call__(self, p: Real) -> tuple[Real, Real, Real]:
        """The value and its first two derivatives in log p."""
        self.work.spend(30)
        front, q = self.kernel(p), 1 - p
        d = (self.alpha - self.size * p).mid()
        divisor = self._fraction(p, d) if d > 0 else self._fraction(q, -d)
        if divisor is None:
            value = front / self.alpha * self._sum(p)
        else:
            value = front / divisor if d > 0 else 1 - front / divisor
        return value, front / q, front / q * (self.alpha - (self.beta - 1) * p / q)

    # The two long loops run on integers with a fixed point: Arb's objects cost four times as much.

    def _fraction(self, p: Real, d: Real) -> Real | None:
        size, pq, gap, bits = self.size, p * (1 - p), 1 - 2 * p, ctx.prec // 2 + 48
        depth = _depth(d, gap, size * pq, ctx.prec // 2 + 24)
        if depth is None:
            return None
        self.work.spend(8 * depth)
        # With x_r = (M + r - 1) ρ_r / d, this is x_r = r (a + (r - 1) b) / (1 + r c + x_(r+1)).
        a, b = fixed(size * pq / (d * d), 2 * bits), fixed(pq / (d * d), 2 * bits)
        c, x = fixed(gap / d, bits), 0
        top, bottom = a + depth * b, (1 << bits) + depth * c
        for r in range(depth, 0, -1):
            top -= b
            x = r * top // (bottom + x)
            bottom -= c
        return (d * (1 + arb(x) / 2**bits)).mid()

    def _sum(self, p: Real) -> Real:
        bits = ctx.prec // 2 + 48
        total = term = 1 << bits
        top, step = fixed(self.size * p * self.unit, bits), fixed(p * self.unit, bits)
        bottom, unit = self.start, self.unit
        while term << (bits - 24) > total:
            self.work.spend(16)
            for _ in range(16):
                term = (term * top >> bits) // bottom
                total += term
                top += step
                bottom += unit
        return arb(total) / 2**bits


def _depth(d: Real, gap: Real, variance: Real, bits: int) -> int | None:
    """Steps of the continued fraction for that many bits. None if the series is the shorter."""
    if not (d > 0 and variance > 16):
        return None
    deviation = variance.sqrt()
    z, most = float((d / deviation).min(2**300)), float(deviation.min(2**40))
    drift, depth = min(0.0, float(gap / deviation)), 4
    while depth < 4 * most and (least := z + depth * drift) > 0:
        # What those steps gain for the normal law, at the least distance that they meet.
        wide = least + sqrt(least * least + 4 * depth)
        gain = depth * (2 * log(wide) - log(4 * depth) + 2 * least / wide)
        if gain > bits * log(2):
            return depth
        depth += depth // 4
    return None


def log_derivatives(value: Real, first: Real, second: Real) -> Point:
    slope = first / value
    return Point(value.mid(), slope.mid(), (second / value - slope * slope).mid())


class Excess:
    """g_n(p) = (1 - 2p) T_n(p) / p."""

    def __init__(self, n: int, work: Work) -> None:
        half = Fraction(n + 1, 2)
        self.n, self.k = n, n // 2
        self.vote, self.centre = Beta(half, half, work), Beta(Fraction(1, 2), half, work)
        self.known: dict[Fraction, Point] = {}

    def __call__(self, p: Real) -> Point:
        y, q = 1 - 2 * p, 1 - p
        if (self.n + 64) * y * y < 16:
            rate = self.vote.kernel(p) / q
            T = log_derivatives((1 - self.centre(y * y)[0]) / 2, rate, rate * (1 + self.k * y / q))
        else:
            T = log_derivatives(*self.vote(p))
        return Point(T.value * y / p, T.slope - 1 / y, T.bend - 2 * p / (y * y))

    def at(self, p: Fraction) -> Point:
        if p not in self.known:
            self.known[p] = self(real(p))
        return self.known[p]

    def peak(self, bits: int) -> tuple[Fraction, Real]:
        """A point just before the maximum, and the bound on σ_n that it gives, good to `bits`."""

        def slope(p: Real) -> tuple[Real, Real]:
            g = self(p)
            return g.slope, g.bend / p

        width = 1 / arb(self.n + 1).sqrt()
        start = (1 - real(Fraction(7518, 10000)) * width) / 2
        best = newton(slope, (1 - 2 * width) / 2, arb(1) / 2, start, width / 2 ** (bits * 2 // 3))
        r = (1 - rounded((1 - 2 * best) * (1 + arb(4) / 2**bits), bits)) / 2
        g = self.at(r)
        return r, g.value * (g.slope * real(1 / (2 * r) - 1)).exp()

    def reach(self, level: Real, peak: Fraction, start: Real, bits: int) -> Real:
        """The p before the peak at which g_n equals `level`."""

        def shortfall(p: Real) -> tuple[Real, Real]:
            g = self(p)
            return (level / g.value).log(), -g.slope / p

        return newton(shortfall, arb(0), real(peak), start, arb(1) / 2**bits)
