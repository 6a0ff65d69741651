"""The bounds that serve a whole block, against brute force over its N."""

from fractions import Fraction as F
from math import floor

from checker.oracle import chance, chance_slope, encloses, ends, passing
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from verify.checker.arithmetic.beta import excess
from verify.checker.thresholds.bounds import MAX_LISTED, PassBound, cut
from verify.checker.thresholds.replay import _sigma

PRECISION = 128
SLACK = 1 + F(1, 2**50)
odd = st.integers(0, 40).map(lambda k: 2 * k + 1)
widths = st.integers(0, 30).map(lambda k: 2 * k)
levels = st.fractions(F(1, 60), F(59, 60), max_denominator=60)
points = st.integers(1, 499).map(lambda i: F(i, 1000))


def true_cut(t, a, b):
    return min(F(floor(t * N) + 1, N + 1) for N in range(a, b + 1, 2))


@st.composite
def blocks(draw):
    t, a, window = draw(levels), draw(odd), draw(st.booleans())
    if not window:
        return t, a, draw(st.none() | widths.map(a.__add__)), False
    t, b = t / 2, a + draw(widths)
    assume(b * (1 - 2 * t) > 1)
    return t, a, b, True


@settings(max_examples=400)
@given(levels, odd, widths)
def test_the_cut_is_below_that_of_every_size_in_the_block(t, a, width):
    assert 0 < cut(t, a, a + width) <= true_cut(t, a, a + width) < 1
    assert 0 < cut(t, a, None) <= true_cut(t, a, a + 300)
    assert cut(t, a, a) == true_cut(t, a, a)


def test_the_cut_holds_where_the_period_is_too_long_to_list():
    t, b = F(31_415, 100_003), 2 * MAX_LISTED + 1001
    assert 0 < cut(t, 101, b) <= true_cut(t, 101, b)


@settings(max_examples=200)
@given(blocks(), points)
@example((F(1, 20), 101, None, False), F(53, 1000))
@example((F(1, 60), 1, None, False), F(499, 1000))
@example((F(2, 5), 3, 41, True), F(499, 1000))
def test_the_bound_covers_every_size_in_the_block(block, p):
    t, a, b, window = block
    low, high = ends(PassBound(t, a, b, window, PRECISION).tangent(p).value)
    assert high <= low * SLACK
    for N in range(a, b + 1, 2) if b else [*range(a, a + 60, 2), 5 * a + 2, 401]:
        assert chance(N, p, passing(N, t, window)) ** 2 <= F(N + 1, a + 1) * high**2


@given(blocks(), points)
def test_the_bound_of_one_size_is_the_chance_itself(block, p):
    t, a, b, window = block
    N = b or a
    counts = passing(N, t, window)
    tangent = PassBound(t, N, N, window, PRECISION).tangent(p)
    assert encloses(tangent.value, chance(N, p, counts))
    assert encloses(tangent.slope, chance_slope(N, p, counts) / chance(N, p, counts))


@settings(max_examples=150)
@given(blocks(), st.just(F(0)) | points, points)
def test_a_tangent_lies_above_the_bound(block, x, p):
    bound = PassBound(*block, PRECISION)
    tangent = bound.tangent(x)
    for point in (p, x + F(1, 10**4), x * F(999, 1000) or F(1, 10**9)):
        assert ends(tangent(point))[0] * SLACK >= ends(bound.tangent(point).value)[1]


@given(blocks())
def test_the_tangent_at_zero_touches_the_bound_in_the_limit(block):
    bound, p = PassBound(*block, PRECISION), F(1, 2**2000)
    assume(not block[3] or bound.beta - bound.alpha > F(1, 50))
    assert bound.tangent(F(0))(p) <= bound.tangent(p).value * F(1001, 1000)


@given(odd.filter(lambda a: a > 1), points)
def test_the_bound_on_sigma_is_above_the_excess_everywhere(a, r):
    assume(excess(a, r, PRECISION)[1] >= 0)
    grid = (F(i, 100) for i in range(1, 50))
    largest = max((1 - 2 * p) / p * chance(a, p, range(a // 2 + 1, a + 1)) for p in grid)
    assert _sigma(a, r, PRECISION) >= largest
