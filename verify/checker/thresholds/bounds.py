"""What stands in for S(p,N), the chance that the test passes, over a block of odd N."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from verify.checker.arithmetic.beta import beta_cdf, log_beta
from verify.checker.arithmetic.elementary import exp, log
from verify.checker.arithmetic.interval import Interval
from verify.checker.budget import spend

MAX_LISTED = 2**16


class PowerLaw(NamedTuple):
    """The function value (p/x)^slope: a straight line in log p and log value."""

    x: Fraction
    value: Interval
    slope: Interval

    def __call__(self, p: Fraction) -> Interval:
        precision = self.value.precision
        return self.value * exp(self.slope * (log(p, precision) - log(self.x, precision)))


def sigma_bound(g: Interval, slope: Interval, r: Fraction) -> Interval:
    """At least σ_N, if g_N has this value at r, and this slope >= 0 (Fact 5)."""
    return g * exp(slope * (1 / (2 * r) - 1))


def cut(t: Fraction, a: int, b: int | None) -> Fraction:
    """A θ with floor(tN) + 1 >= θ (N + 1) for every odd N from a to b (Fact 8)."""
    v, w = t.numerator, t.denominator
    if b is None:
        return Fraction(v * a + 1, w * (a + 1))
    period = range(a, min(b, a + 2 * w) + 1, 2)
    listed = period if period.stop - a <= 2 * MAX_LISTED else range(0)
    spend(len(listed), a.bit_length(), w.bit_length())
    gap = min((w - v * N % w for N in listed), default=1)
    along_line = min(Fraction(v * N + gap, w * (N + 1)) for N in (a, b))
    return max(along_line, Fraction(floor(t * a) + 1, b + 1))


class PassBound:
    """The function E of Fact 8 for the block from a to b. For a = b it is S itself."""

    def __init__(self, t: Fraction, a: int, b: int | None, window: bool, precision: int) -> None:
        theta = cut(t, a, b)
        self.alpha, self.beta = theta * (a + 1), (1 - theta) * (a + 1)
        self.window, self.precision = window, precision
        growth = Fraction(0) if b is None else Fraction(a + 1, b + 1)  # 1/λ at the block's end
        self.factor = exp(Interval.of((1 - growth) / (12 * self.alpha * (1 - theta)), precision))
        if window:
            self.factor /= growth

    def tangent(self, x: Fraction) -> PowerLaw:
        """A power law above E on (0,1/2) that touches it at x, or, for x = 0, in the limit."""
        if x == 0:
            leading = self.factor / (
                self.alpha * exp(log_beta(self.alpha, self.beta, self.precision))
            )
            return PowerLaw(Fraction(1), leading, Interval.of(self.alpha, self.precision))
        value, rate = beta_cdf(self.alpha, self.beta, x, self.precision)
        if self.window:
            beyond, beyond_rate = beta_cdf(self.beta, self.alpha, x, self.precision)
            value, rate = value - beyond, rate - beyond_rate
        return PowerLaw(x, self.factor * value, rate / value)
