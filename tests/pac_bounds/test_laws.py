from collections import Counter
from fractions import Fraction as F
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verify import Hypotheses, InputError, Law, Undecided, pac, pac_failure
from verify.pac_bounds.problem import reduce
from verify.pac_bounds.walk import failures

bit = st.integers(0, 1)
lists = st.lists(st.tuples(bit, bit, bit), min_size=2, max_size=5)
masses = st.dictionaries(
    st.tuples(st.integers(0, 2), bit), st.integers(1, 5), min_size=1, max_size=4
)
COIN = Hypotheses(["a"], [(1,), (0,)]), Law([("a", 0, "3/5"), ("a", 1, "2/5")])


def law_of(masses):
    return Law((x, y, F(mass, sum(masses.values()))) for (x, y), mass in masses.items())


def by_enumeration(columns, masses, epsilon, eta, m):
    total = sum(masses.values())
    risks = [F(sum(w for (x, y), w in masses.items() if h[x] != y), total) for h in columns]
    failing = 0
    for sample in combinations_with_replacement(masses, m):
        empirical = [F(sum(h[x] != y for x, y in sample), m) for h in columns]
        chosen = [risk <= min(empirical) + eta for risk in empirical].index(True)
        if risks[chosen] - min(risks) > epsilon:
            orders = factorial(m) // prod(map(factorial, Counter(sample).values()))
            failing += orders * prod(masses[atom] for atom in sample)
    return F(failing, total**m)


@given(lists, masses, st.sampled_from([F(1, 10), F(1, 4), F(1, 2)]), st.integers(0, 3))
def test_the_failure_probability_agrees_with_enumeration(columns, masses, epsilon, quarters):
    hypotheses, eta = Hypotheses(range(3), columns), epsilon * quarters / 4
    for m in (1, 2, 5, 8):
        chance = pac_failure(hypotheses, law_of(masses), epsilon, m, tolerance=eta)
        assert chance == by_enumeration(columns, masses, epsilon, eta, m)


@given(lists, masses, st.sampled_from([0, F(1, 20)]), st.sampled_from([F(1, 5), F(3, 5)]))
def test_the_failure_stays_small_from_the_least_size_and_no_earlier(columns, masses, eta, delta):
    hypotheses, law, epsilon = Hypotheses(range(3), columns), law_of(masses), F(2, 5)
    sizes = pac(hypotheses, epsilon, delta, tolerance=eta, law=law)
    problem = reduce(hypotheses, law, epsilon, F(eta))
    last = sizes.sufficient + 10
    chances = {m: F(n, problem.total**m) for m, n in enumerate(failures(problem, last), 1)}
    assert sizes.least == max((m for m in chances if chances[m] > delta), default=0) + 1
    assert sizes.least <= sizes.sufficient <= sizes.sharp
    assert all(chances[m] == chance for m, chance in sizes.failures if m <= last)


def test_the_least_size_is_not_the_first_that_works():
    def chance(m):
        return sum(F(comb(m, k) * 3**k * 2 ** (m - k), 5**m) for k in range(m // 2 + 1))

    sizes = pac(COIN[0], "1/10", "1/20", law=COIN[1])
    assert chance(67) <= F(1, 20) < chance(74) and sizes.least == 75
    assert sizes.failures == tuple((m, chance(m)) for m in (74, 75, 597, 877))


def test_an_excess_equal_to_epsilon_and_a_chance_equal_to_delta_are_no_failures():
    assert pac_failure(*COIN, "1/5", 10**30) == 0
    assert pac(COIN[0], "1/5", "1/20", law=COIN[1]).least == 1
    hypotheses, law = Hypotheses([0, 1], [(0, 1), (0, 0)]), Law([(0, 0, "1/2"), (1, 0, "1/2")])
    assert pac(hypotheses, "1/4", "1/1024", law=law).least == 10


def test_lookup_tables_under_a_realizable_law_are_a_coupon_collection():
    tables = Hypotheses(range(6), product((0, 1), repeat=6))
    missed = sum((-1) ** (j + 1) * comb(6, j) * F(6 - j, 6) ** 300 for j in range(1, 7))
    assert pac_failure(tables, Law([(x, 1, "1/6") for x in range(6)]), "1/10", 300) == missed


def test_sums_that_are_too_long_are_not_started():
    with pytest.raises(Undecided, match="exact sums reach m = "):
        pac_failure(*COIN, "1/10", 10**9)
    close = Law([("a", 0, "0.5001"), ("a", 1, "0.4999")])
    sizes = pac(COIN[0], "1e-5", "1/20", law=close)
    assert sizes.least is None and 10**8 < sizes.sufficient < sizes.sharp


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"law": COIN[1], "realizable": True}, "least risk is 2/5"),
        ({"law": Law([("b", 0, 1)])}, "no label to x = 'b'"),
        ({"law": Law([("a", "1/2", 1)])}, "0 or 1"),
        ({"law": "law.csv"}, "verify.read_law"),
        ({"tolerance": "1/10"}, "less than epsilon"),
    ],
)
def test_a_law_that_does_not_fit_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        pac(COIN[0], "1/10", "1/20", **options)
