"""The checker's arithmetic against exact rationals and Arb. Enclosures must also be narrow."""

import operator
from fractions import Fraction as F
from math import isqrt

import pytest
from checker.oracle import chance, chance_slope, encloses, ends
from flint import arb, ctx, fmpq
from hypothesis import example, given
from hypothesis import strategies as st

from verify.checker.arithmetic.beta import beta_cdf, excess
from verify.checker.arithmetic.elementary import directed_series, exp, log, log_gamma, series
from verify.checker.arithmetic.interval import Interval

precisions = st.sampled_from([53, 64, 97, 200])
positives = st.builds(
    lambda a, b, e: F(a, b) * F(2) ** e,
    st.integers(1, 2**130),
    st.integers(1, 2**130),
    st.integers(-300, 300),
)
signed = st.one_of(positives, positives.map(operator.neg), st.fractions(-9, 9, max_denominator=9))
below_half = st.one_of(
    st.integers(1, 499).map(lambda i: F(i, 1000)),
    st.integers(2, 40).map(lambda e: F(1, 2**e)),
    st.integers(2, 40).map(lambda e: F(1, 2) - F(1, 2**e)),
)
parameters = st.fractions(F(1, 20), 300, max_denominator=20)


@pytest.fixture(autouse=True, scope="module")
def arb_far_more_precise_than_the_checker():
    with ctx.workprec(1200):
        yield


def ball(x):
    return arb(fmpq(x.numerator, x.denominator))


def assert_encloses(interval, truth, bits, floor=0):
    """`truth` is inside, and the width is within 2^-bits of |truth| + floor."""
    points = (interval.low, interval.high)
    low, high = (arb((-1) ** s * int(m)) * arb(2) ** int(e) for s, m, e, _ in points)
    assert low <= truth <= high
    assert high - low <= (abs(truth) + floor) * arb(2) ** -bits


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.truediv])
@given(signed, signed.filter(bool), precisions, precisions)
@example(F(2**200 - 1, 2**200), F(1, 2**190), 200, 53)
def test_arithmetic_encloses_the_exact_result(operation, x, y, first, second):
    left = Interval.of(x, first)
    assert encloses(left, x)
    assert encloses(operation(left, Interval.of(y, second)), operation(x, y))
    assert encloses(operation(left, y), operation(x, y))
    if operation is not operator.truediv:
        assert encloses(operation(y, left), operation(y, x))


@given(st.integers(-(2**200), 2**200), st.integers(-300, 300), precisions, st.integers(0, 300))
def test_dyadic_and_fixed_point_forms_round_outward(m, e, precision, bits):
    x, interval = m * F(2) ** e, Interval.dyadic((m, e), (m, e), precision)
    low, high = interval.fixed(bits)
    assert encloses(interval, x)
    assert low <= x * 2**bits <= high


def test_a_comparison_is_true_only_of_every_enclosed_value():
    x, y, z = (Interval.dyadic((a, 0), (a + 2, 0), 64) for a in (0, 1, 2))
    assert [x <= y, x < y, x >= y, x > y, y <= x, y < x] == [False] * 6
    assert [x <= z, z >= x, x < z, z > x, x < 3, x > -1] == [True, True, False, False, True, True]
    third = Interval.of(F(1, 3), 64)
    assert [third <= F(1, 3), third >= F(1, 3)] == [False, False]
    with pytest.raises(TypeError):
        bool(x)


@pytest.mark.parametrize(("low", "high"), [(-1, 1), (0, 1), (-1, 0), (0, 0)])
def test_a_divisor_that_may_be_zero_is_refused(low, high):
    with pytest.raises(ZeroDivisionError):
        Interval.of(1, 64) / Interval.dyadic((low, 0), (high, 0), 64)


@given(st.one_of(signed.filter(lambda x: abs(x) < 2**20), st.fractions(-800, 800)), precisions)
@example(F(1, 2**22), 53)  # mpmath's own interval exp misses here
@example(F(-1, 2**22), 53)
@example(F(0), 64)
def test_exp_encloses_arbs(x, precision):
    assert_encloses(exp(Interval.of(x, precision)), ball(x).exp(), precision - 24)


@pytest.mark.parametrize("x", [2**70, -(2**70)])
def test_exp_keeps_the_error_of_log_2_on_the_safe_side(x):
    assert_encloses(exp(Interval.of(x, 64)), arb(x).exp(), 20)


def test_exp_of_a_wide_interval_encloses_both_ends():
    low, high = ends(exp(Interval.dyadic((-3, 0), (5, 0), 64)))
    assert ball(low) < arb(-3).exp() < arb(5).exp() < ball(high)


@given(positives, precisions)
@example(1 + F(1, 2**35), 53)  # mpmath's own interval log misses on these two
@example(F(1, 4) + F(1, 2**100), 53)
@example(F(1), 64)
@example(F(10**999 + 1), 64)
def test_log_encloses_arbs(x, precision):
    assert_encloses(log(x, precision), ball(x).log(), precision - 8, floor=1)


@given(st.one_of(positives, parameters, st.fractions(F(1, 1000), F(7, 5))), precisions)
@example(F(1, 4), 53)  # mpmath's own interval log-gamma has its ends reversed here
@example(F(1), 64)
@example(F(2), 64)
@example(F(10**300, 3), 200)
def test_log_gamma_encloses_arbs(x, precision):
    assert_encloses(log_gamma(x, precision), ball(x).lgamma(), precision - 24, floor=1)


@pytest.mark.parametrize("function", [log, log_gamma])
@pytest.mark.parametrize("x", [F(0), F(-1, 2)])
def test_logarithms_refuse_what_is_not_positive(function, x):
    with pytest.raises(ArithmeticError, match="not positive"):
        function(x, 64)


@given(st.fractions(0, F(9, 10), max_denominator=100), parameters, parameters, precisions)
def test_the_series_encloses_its_sum_in_arb(x, top, bottom, precision):
    z, a, b, term, truth = ball(x), ball(top), ball(bottom), arb(1), arb(0)
    while not (term < 2.0**-400 and z * a / b < 0.95):
        truth, term, a, b = truth + term, term * z * a / b, a + 1, b + 1
    truth += arb(0).union(21 * term)  # no later ratio exceeds 0.95
    assert_encloses(series(x, top, bottom, precision), truth, precision - 8)


@given(st.integers(1, 99), st.integers(1, 6), st.integers(0, 40))
def test_a_series_is_bounded_even_with_no_guard_bits(percent, power, bits):
    # (1-x)^-power, whose ratios fall to x; and sum x^i/(i+1) = -log(1-x)/x, whose ratios rise.
    x = F(percent, 100)
    for terms, truth in [
        ((power * percent, percent, 100, 100), ball((1 - x) ** -power)),
        ((percent, percent, 200, 100), -ball(1 - x).log() / ball(x)),
    ]:
        low, high = (directed_series(*terms, bits, upward) for upward in (False, True))
        assert low <= truth * 2**bits <= high


@given(st.integers(1, 400), st.integers(1, 400), below_half, precisions)
@example(700, 900, F(3, 10), 64)  # the continued fraction, below and above the mean
@example(300, 1300, F(3, 10), 64)
@example(400, 1200, F(1, 4), 64)  # at the mean
@example(5, 5, F(1, 2), 64)
def test_the_beta_function_encloses_exact_binomial_tails(alpha, beta, p, precision):
    N = alpha + beta - 1
    value, rate = beta_cdf(F(alpha), F(beta), p, precision)
    assert_encloses(value, ball(chance(N, p, range(alpha, N + 1))), 20)
    assert_encloses(rate, ball(chance_slope(N, p, range(alpha, N + 1))), 20)


@given(parameters, parameters, below_half, precisions)
def test_the_beta_function_encloses_arbs_at_fractional_parameters(alpha, beta, p, precision):
    truth = ball(p).beta_lower(ball(alpha), ball(beta), regularized=True)
    assert_encloses(beta_cdf(alpha, beta, p, precision)[0], truth, 20)


@pytest.mark.parametrize("size", [10**5, 10**8, 10**12])
@pytest.mark.parametrize("z", [-8, -1, 3])
def test_the_beta_function_encloses_arbs_at_sizes_past_mpmaths(size, z):
    alpha, beta = F(size, 4) + F(1, 3), F(3 * size, 4)
    p = F(1, 4) + F(3 * z, 7 * isqrt(size))
    with ctx.workprec(256):
        truth = ball(p).beta_lower(ball(alpha), ball(beta), regularized=True)
    assert_encloses(beta_cdf(alpha, beta, p, 100)[0], truth, 30)


@given(st.integers(0, 300), below_half, st.sampled_from([97, 200]))
@example(0, F(1, 4), 97)
@example(1000, F(2, 5), 97)
def test_the_excess_and_its_slope_enclose_those_of_equation_3(k, p, precision):
    n, wrong = 2 * k + 1, range(k + 1, 2 * k + 2)
    T = chance(n, p, wrong)
    g = (p * (1 - T) + (1 - p) * T) / p - 1
    slope = chance_slope(n, p, wrong) / T - 2 * p / (1 - 2 * p) - 1
    value, enclosure = excess(n, p, precision)
    assert_encloses(value, ball(g), 30)
    assert_encloses(enclosure, ball(slope), 30, floor=1)


@pytest.mark.parametrize("z", [F(1, 10), F(3, 4), F(3), F(5), F(12)])
def test_the_excess_at_a_size_of_100_digits_is_that_of_the_normal_law(z):
    # T_N(p) = Φ(-z) + O(1/N) at 1 - 2p = z/sqrt(N), which 200 bits cannot tell from Φ(-z).
    y = z / 10**50
    p = (1 - y) / 2
    low, high = ends(excess(10**100 + 1, p, 800)[0])
    normal = (ball(z) / arb(2).sqrt()).erfc() / 2 * ball(y / p)
    assert all(abs(ball(end) / normal - 1) < arb(2) ** -200 for end in (low, high))
