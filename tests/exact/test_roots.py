import random
import subprocess
import sys
from fractions import Fraction as F
from itertools import pairwise

import pytest
import sympy
from flint import fmpz_poly

from verify.checker.arithmetic import polynomials
from verify.exact import work
from verify.exact.rationals import simplest
from verify.exact.roots import irreducible_factors, isolate, narrowed, real_roots, root_bound
from verify.exact.work import Budget

P = fmpz_poly([0, 1])


def random_polynomial(seed):
    """Repeated, rational, far and clustered roots, and close roots of different factors."""
    rng = random.Random(seed)

    def plain(degree, bits):
        return fmpz_poly([rng.randint(-(2**bits), 2**bits) for _ in range(degree)] + [3])

    near = plain(3, 3)
    parts = [
        plain(rng.randint(1, 9), 5),
        plain(2, 3) ** 2,
        plain(1, 3) * P,
        plain(2, 12),
        near * (near * 10**25 + 1),
        P ** rng.randint(3, 9) - 2 * (10 ** rng.randint(1, 8) * P - 1) ** 2,
        (P * P - 2) ** 2 * 10**30 + rng.choice([-1, 1]) * P,
    ]
    first, second, third = rng.sample(parts, 3)
    return first * second * third


def sympy_intervals(coefficients, a=None, b=None):
    poly = sympy.Poly([int(c) for c in reversed(coefficients)], sympy.Symbol("p"))
    ends = {} if a is None else {"inf": sympy.Rational(a), "sup": sympy.Rational(b)}
    return poly.intervals(fast=True, **ends)


def check_brackets(roots):
    for low, high, factor in roots:
        signs = polynomials.sign_at(factor, low), polynomials.sign_at(factor, high)
        assert signs == (0, 0) if low == high else sorted(signs) == [-1, 1]
        assert low <= high
    assert all(left.high <= right.low for left, right in pairwise(roots))


@pytest.mark.parametrize("seed", range(40))
def test_the_roots_are_those_that_sympy_finds(seed):
    f, budget = random_polynomial(seed), Budget()
    factors, bound = irreducible_factors(f, budget), root_bound(f)
    roots = real_roots(factors, -bound, bound, budget)
    assert len(roots) == len(sympy_intervals(f.coeffs()))
    check_brackets(roots)
    for root in roots:
        assert len(sympy_intervals(f.coeffs(), root.low, root.high)) == 1
    assert len(real_roots(factors, F(0), F(1), budget)) == len(sympy_intervals(f.coeffs(), 0, 1))


@pytest.mark.parametrize("seed", range(20))
def test_the_checker_counts_the_same_roots_on_the_grid(seed):
    a, b, budget = F(-15, 7), F(23, 11), Budget()
    for factor in irreducible_factors(random_polynomial(seed), budget):
        grid, roots = isolate(factor, a, b, budget)
        most = sum(polynomials.most_roots(factor, u, v) for u, v in pairwise([a, *grid, b]))
        assert most == len(roots) == len(sympy_intervals(factor, a, b))
        assert all(a < root.low < root.high < b for root in roots)
        check_brackets(roots)


@pytest.mark.parametrize("simple", [True, False])
def test_narrowing_keeps_the_root_and_gains_many_digits_a_step(simple):
    (root,) = real_roots([(-2, 0, 1)], F(0), F(2), Budget())
    for _ in range(100):
        if root.high - root.low > F(1, 10**1000):
            root = narrowed(root, Budget(), simple)
    assert root.low**2 < 2 < root.high**2
    assert 0 < root.high - root.low <= F(1, 10**1000)


def test_degree_1000_takes_a_small_part_of_the_budget():
    budget = Budget(work.MAX_WORK // 5)
    factors = irreducible_factors(P**1000 - 3 * P + 1, budget)
    roots = real_roots(factors, F(0), F(2), budget)
    assert len(roots) == 2
    check_brackets(roots)


def test_work_stops_at_its_limits():
    f = tuple(map(int, (P**200 - 2 * (10**30 * P - 1) ** 2).coeffs()))
    with pytest.raises(OverflowError, match=r"limit of 1\.0e\+07 units of work"):
        real_roots([f], F(0), F(1), Budget(10**7))
    with pytest.raises(OverflowError, match="point's bits"):
        real_roots([f], F(0), F(10**1000), Budget())
    with pytest.raises(OverflowError, match="on an interval"):
        real_roots([(3 << 2**20, *[0] * 600, 1)], F(0), F(1), Budget())


def test_no_point_is_longer_than_the_checker_allows():
    assert work.MAX_POINT_COST == polynomials.MAX_POINT_COST


def test_the_simplest_rational_has_the_least_denominator():
    rng = random.Random(0)
    for _ in range(300):
        low, high = sorted(F(rng.randint(-60, 60), rng.randint(20, 40)) for _ in range(2))
        x = simplest(low, high)
        assert low <= x <= high
        assert all(-(-low * q // 1) > high * q for q in range(1, x.denominator))


def test_isolating_loads_no_sympy():
    code = "import sys, verify.exact.roots; print('sympy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
