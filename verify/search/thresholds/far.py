"""Brackets a threshold that is too long to write out."""

from decimal import Decimal
from fractions import Fraction

from flint import arb

from verify.formats.certificate import Block, Certificate, Piece, Witness
from verify.search.thresholds.cover import Problem
from verify.search.thresholds.functions import Excess, Real, real, rounded

# Just under the limit of σ_N sqrt(N + 1), and under the checker's own lower bound for it.
SIGMA_SCALE = Fraction(3399, 10000)


def rough_size(g_n: Excess, t: Fraction) -> Real:
    """About N(n,t) when that is large, from σ_N = g_n(t)."""
    return (real(SIGMA_SCALE) / g_n.at(t).value) ** 2


def far_bracket(problem: Problem, precision: int) -> Certificate:
    """At this size S jumps from 0 to 1 at t, so points just either side of t give both ends."""
    n, t = problem.n, problem.t
    step = Fraction(1, 2**14 * n)  # moves g_n by 2^-15 of itself at most
    bits = step.denominator.bit_length() + 4
    below, above = rounded(real(t * (1 - step)), bits), rounded(real(t * (1 + step)), bits)
    # Large enough for S(below, a), about exp(-a t step^2 / 2), to be far under g_n(below).
    a = 2 ** int(2**12 * n * t.denominator.bit_length() / (t * step**2)).bit_length() + 1
    peak, sigma = Excess(a, problem.work).peak(32)
    if problem.lemma == 5:
        block = Block(a, None, "certain", peak)
    else:
        block = Block(a, None, "one-sided", peak, (Piece(Fraction(0), below, below),))
    lower = _five_digits(rough_size(problem.g, above), -1)
    upper = _five_digits((a + 1) * (sigma / problem.g.at(below).value) ** 2, 2)
    return Certificate(problem.lemma, n, t, lower, upper, precision, (block,), Witness(above, None))


def _five_digits(x: Real, nudge: int) -> Decimal:
    """x cut to five digits, and moved by `nudge` in the last."""
    exponent = int((x.log() / arb(10).log()).mid().floor().fmpz()) - 4
    digits = int((x / arb(10) ** exponent).mid().floor().fmpz()) + nudge
    return Decimal(f"{digits}e{exponent}")
