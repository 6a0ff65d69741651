"""Binomial tails and g_n in Arb, at the working precision. Only their midpoints matter."""

from collections.abc import Callable
from fractions import Fraction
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
        self.work = work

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

    def _fraction(self, p: Real, d: Real) -> Real | None:
        size, pq, gap = self.size, p * (1 - p), 1 - 2 * p
        variance, tolerance = size * pq, d / 2 ** (ctx.prec // 2)
        depth, before = 4, None
        while depth**2 < variance and d > 0 and d + depth * gap > 0:
            self.work.spend(3 * depth)
            rho = arb(0)
            for r in range(depth, 0, -1):
                rho = r * pq / (d + r * gap + (size + r) * rho)
            divisor = (d + size * rho).mid()
            if before is not None and abs(divisor - before) < tolerance:
                return divisor
            depth, before = 2 * depth, divisor
        return None

    def _sum(self, p: Real) -> Real:
        total = term = arb(1)
        top, bottom, scale = self.size * p, self.alpha + 1, 2 ** (ctx.prec * 3 // 4)
        while (term * scale).mid() > total.mid():
            self.work.spend(16)
            for _ in range(16):
                term = term * top / bottom
                total, top, bottom = total + term, top + p, bottom + 1
        return total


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
