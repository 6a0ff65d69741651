"""Balls, enclosures and series against mpmath's own functions."""

from fractions import Fraction
from random import Random

import mpmath
import pytest
from flint import fmpq

from verify.checker.language.parser import parse_claim, parse_expression
from verify.search.claims.balls import Balls, fraction, is_known
from verify.search.claims.enclosures import Enclosures
from verify.search.claims.halving import UNIT_BITS, clears
from verify.search.claims.intervals import ball, wide
from verify.search.claims.outcomes import Work
from verify.search.claims.samples import points
from verify.search.claims.series import Expansion
from verify.search.precision import working_precision

mp = mpmath.mp.clone()
mp.dps = 60
FUNCTIONS = {
    "x^3/(1 + x^2) - x^-2": lambda x: x**3 / (1 + x**2) - x**-2,
    "exp(-x)*log(x)": lambda x: mp.exp(-x) * mp.log(x),
    "x^x + (1 + x)^(2/3)": lambda x: x**x + mp.cbrt(1 + x) ** 2,
    "sin(7*x)*cos(9*x - 5)": lambda x: mp.sin(7 * x) * mp.cos(9 * x - 5),
    "atan(2*x) - Phi(1 - 3*x)": lambda x: mp.atan(2 * x) - mp.ncdf(1 - 3 * x),
    "entropy(x)": lambda x: -x * mp.log(x) - (1 - x) * mp.log(1 - x),
    "abs(x - 2)*min(x, 3)/max(x, -x)": lambda x: 2 - x,
    "binom_sf(110, 301, x)": lambda x: mp.betainc(111, 191, 0, x, regularized=True),
}


@pytest.fixture(autouse=True)
def precision():
    with working_precision(160):
        yield


def real(x):
    return mp.mpf(x.numerator) / x.denominator


def agrees(x, expected):
    return abs(real(fraction(x)) - expected) <= 1e-18 * (1 + abs(expected))


@pytest.mark.parametrize("text", FUNCTIONS)
def test_an_enclosure_holds_the_values_in_its_box(text):
    term, random = parse_expression(text, ["x"]), Random(text)
    for _ in range(12):
        u, x, v = sorted(Fraction(j, 1000) for j in random.sample(range(1, 1000), 3))
        found = wide(Enclosures.on({"x": (u, v)}, Work(10**7)).of(term))
        expected = FUNCTIONS[text](real(x))
        assert real(fraction(found.low)) - 1e-50 <= expected <= real(fraction(found.high)) + 1e-50
        assert agrees(Balls({"x": x}, Work(10**7)).of(term), expected)


@pytest.mark.parametrize("text", FUNCTIONS)
def test_a_series_has_the_taylor_coefficients(text):
    values = Enclosures({"x": fmpq(2, 5)}, Work(10**7))
    found = Expansion(values, "x", 5, ball).of(parse_expression(text, ["x"]))
    assert len(found) == 6
    assert all(map(agrees, found, mp.taylor(FUNCTIONS[text], mp.mpf(2) / 5, 5)))


@pytest.mark.parametrize("text", ["abs(x - 1/2)", "sqrt(x)", "log(x)", "1/(2*x - 1)", "floor(x)"])
def test_a_term_that_is_not_smooth_has_no_series(text):
    values = Enclosures.on({"x": (Fraction(0), Fraction(1))}, Work(10**6))
    with pytest.raises(ArithmeticError):
        Expansion(values, "x", 3, ball).of(parse_expression(text, ["x"]))


@pytest.mark.parametrize("text", ["1/0", "log(0)", "sqrt(-1)", "0^-1", "sum(1/(k - 3), k, 1, 5)"])
def test_an_undefined_constant_has_no_ball(text):
    assert not is_known(Balls({}, Work(10**6)).of(parse_expression(text)))


def test_sums_are_carried_on_and_may_be_nested():
    term, sums = parse_expression("sum(sum(j, j, 1, k), k, 1, n)", ["n"]), {}
    for n in (7, 600, 3, 0):
        value = Balls({"n": Fraction(n)}, Work(10**7), sums=sums).of(term)
        assert value == n * (n + 1) * (n + 2) // 6


def test_a_tail_near_the_mean_of_a_long_run():
    n = 10**9
    value = Balls({}, Work(10**7)).of(parse_expression(f"binom_sf({n}, {2 * n}, 1/2)"))
    assert agrees(value, (1 - mp.binomial(2 * n, n) / mp.mpf(4) ** n) / 2)


@pytest.mark.parametrize(("lift", "positive"), [(1, True), (0, False), (-1, False)])
def test_halving_tells_a_near_miss_from_a_root(lift, positive):
    f = [(1 << UNIT_BITS) + (lift << 50), -6 << UNIT_BITS, 9 << UNIT_BITS]
    assert clears(f, Work(10**6)) is positive


def test_samples_are_distinct_cheap_and_inside_the_cell():
    cell = parse_claim("x > 0 for odd n in 3..inf, k in 1..n, x in (0, k/n) where x*n < 5").cell
    work = Work(10**6)
    found = points(cell, work, 40)
    assert len({tuple(point.values()) for point in found}) == 40
    assert 10**6 - work.left < 10_000
    for n, k, x in map(dict.values, found):
        assert (n % 2, k % 1) == (1, 0)
        assert n >= 3
        assert 1 <= k <= n
        assert 0 < x * n < min(k, 5)
    assert points(parse_claim("x > 0 for x in [0, 1] where x > 2").cell, work) == []
