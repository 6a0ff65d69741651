"""Enclosures of the beta distribution function I_p(α,β), and so of binomial tails, at any size."""

from fractions import Fraction
from math import lcm

from verify.checker.arithmetic.elementary import GUARD, exp, log, log_gamma, series
from verify.checker.arithmetic.interval import Interval
from verify.checker.budget import remembered, spend

MAX_DEPTH = 2**15


@remembered
def log_beta(alpha: Fraction, beta: Fraction, precision: int) -> Interval:
    whole = log_gamma(alpha + beta, precision)
    return log_gamma(alpha, precision) + log_gamma(beta, precision) - whole


def kernel(alpha: Fraction, beta: Fraction, p: Fraction, precision: int) -> Interval:
    """p^α q^β / B(α,β), which is pq times the density."""
    spend(64, alpha.numerator.bit_length(), p.denominator.bit_length())
    powers = alpha * log(p, precision) + beta * log(1 - p, precision)
    return exp(powers - log_beta(alpha, beta, precision))


def beta_cdf(
    alpha: Fraction, beta: Fraction, p: Fraction, precision: int
) -> tuple[Interval, Interval]:
    """I_p(α,β) and its derivative in log p, for 0 < p <= 1/2."""
    front, q = kernel(alpha, beta, p, precision), 1 - p
    below_mean = (alpha + beta) * p < alpha
    side = (alpha, beta, p) if below_mean else (beta, alpha, q)
    divisor = continued_fraction(*side, precision)
    if divisor is None:  # Fact 13
        value = front / alpha * series(p, alpha + beta, alpha + 1, precision)
    else:
        value = front / divisor if below_mean else 1 - front / divisor
    return value, front / q


def continued_fraction(
    alpha: Fraction, beta: Fraction, p: Fraction, precision: int
) -> Interval | None:
    """d + Mρ_1 of Fact 14, for p at or below the mean; None where the series does better.

    Every depth gives a true enclosure. The depth only decides how narrow it is.
    """
    size, bits = alpha + beta, precision + GUARD
    variance = int(size * p * (1 - p))
    unit = lcm(alpha.denominator, beta.denominator) * p.denominator**2
    pq, d, gap, M = (int(x * unit) for x in (p * (1 - p), alpha - size * p, 1 - 2 * p, size))
    depth, divisor = 16, None
    while depth <= MAX_DEPTH and depth**2 <= variance and min(d, d + depth * gap) > 0:
        low, high = 0, (p.numerator << bits) // p.denominator + 1  # 0 < ρ < p
        spend(4 * depth, bits, bits // 2 + M.bit_length())
        for r in range(depth, 0, -1):
            top, rest, weight = r * pq << 2 * bits, (d + r * gap) << bits, M + r * unit
            low, high = top // (rest + weight * high), top // (rest + weight * low) + 1
        rho = Interval.dyadic((low, -bits), (high, -bits), precision)
        divisor = size * rho + (alpha - size * p)
        if (high - low) * M << precision // 2 <= d << bits:
            return divisor
        depth *= 2
    return divisor if variance > MAX_DEPTH**2 else None


@remembered
def excess(n: int, p: Fraction, precision: int) -> tuple[Interval, Interval]:
    """g_n(p) = L(p,n)/p - 1 and the slope of log g_n in log p, for 0 < p < 1/2 (Fact 1)."""
    half, y = Fraction(n + 1, 2), 1 - 2 * p
    if (n + 64) * y * y <= 16:  # Fact 15: near 1/2 both other methods are slow
        T = (1 - beta_cdf(Fraction(1, 2), half, y * y, precision)[0]) / 2
        rate = kernel(half, half, p, precision) / (1 - p)
    else:
        T, rate = beta_cdf(half, half, p, precision)
    return T * (y / p), rate / T - 1 / y
