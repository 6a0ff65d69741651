from fractions import Fraction as F
from math import comb

import pytest
from flint import arb, ctx, fmpq
from hypothesis import given
from hypothesis import strategies as st

from verify import Hypotheses, InputError, Law, pac, pac_failure

level = st.fractions(F(1, 50), F(49, 50), max_denominator=50)
share = st.sampled_from([F(0), F(1, 4), F(1, 2), F(9, 10)])


def real(x):
    return arb(fmpq(x.numerator, x.denominator))


def ceiling(x):
    return int(x.ceil().unique_fmpz())


@given(st.sampled_from([1, 7, 8192, 8193, 5 * 10**6, 10**100]), level, level, share)
def test_lookup_table_sizes_agree_with_arb(d, epsilon, delta, share):
    eta, delta = epsilon * share, delta * F(100, 101)
    with ctx.workprec(2000):
        log_q = d * arb(2).log()
        agnostic = ceiling(2 * (log_q + real(2 / delta).log()) / real((epsilon - eta) ** 2))
        realizable = ceiling((log_q - real(delta).log()) / real(epsilon))
        a, b = real((1 + eta) / 2), real((1 + epsilon) / 2)
        rate = a * (a / b).log() + (1 - a) * ((1 - a) / (1 - b)).log()
        sharp = ceiling(((log_q.exp() - 1).log() - real(delta).log()) / rate)
    sizes = pac(f"2^{d}", epsilon, delta, tolerance=eta)
    assert (sizes.textbook, sizes.sharp) == (agnostic, sharp)
    assert pac(f"2**{d}", epsilon, delta, realizable=True).textbook == realizable


@given(st.integers(1, 10**6), level, level, share)
def test_the_sharper_sizes_are_never_larger(q, epsilon, delta, share):
    agnostic = pac(q, epsilon, delta, tolerance=epsilon * share)
    realizable = pac(q, epsilon, delta, tolerance=epsilon * share, realizable=True)
    assert 1 <= realizable.sharp <= agnostic.sharp <= agnostic.textbook
    assert realizable.textbook is None if share else realizable.sharp <= realizable.textbook


@given(st.integers(1, 1000), level, level)
def test_the_realizable_size_is_the_least_that_meets_the_union_bound(q, epsilon, delta):
    m = pac(q, epsilon, delta, realizable=True).sharp
    assert (q - 1) * (1 - epsilon) ** m <= delta
    assert m == 1 or (q - 1) * (1 - epsilon) ** (m - 1) > delta


@pytest.mark.parametrize(
    ("epsilon", "eta", "realizable", "rate"),
    [("1/3", 0, True, F(2, 3)), ("3/5", 0, False, F(4, 5)), ("4/5", "1/2", True, F(4, 5))],
)
def test_equality_is_decided_exactly(epsilon, eta, realizable, rate):
    delta, hair = 6 * rate**40, F(1, 10**900)
    sizes = [
        pac(7, epsilon, delta + change, realizable=realizable, tolerance=eta).sharp
        for change in (hair, 0, -hair)
    ]
    assert sizes == [40, 40, 41]


@pytest.mark.parametrize("d", [3, 200, 8192, 8193, 10**7, 10**100])
def test_one_hypothesis_in_two_to_the_d_is_not_lost(d):
    assert pac(f"2^{d}", "1/2", "1/8", realizable=True).sharp == d + 3


def test_a_power_and_its_value_give_the_same_sizes():
    sizes = [pac(q, "0.1", "0.05") for q in (2**20000, "2^20000", " 4 ** 1e4 ")]
    assert len({(s.textbook, s.sharp) for s in sizes}) == 1
    assert pac("10^3", "0.1", "0.05").sharp == pac(1000, "0.1", "0.05").sharp
    assert pac("2^0", "0.1", "0.05").sharp == pac("1^1e100", "0.1", "0.05").sharp == 1


@pytest.mark.parametrize("q", [2, 3, 4])
@pytest.mark.parametrize("eta", [F(0), F(1, 20)])
def test_the_realizable_size_serves_rivals_that_are_barely_bad(q, eta):
    epsilon, delta, risk = F(1, 4), F(1, 10), F(2501, 10000)
    rivals = [[int(x == j) for x in range(q)] for j in range(1, q)]
    hypotheses = Hypotheses(range(q), [*rivals, [0] * q])
    law = Law([(0, 0, 1 - (q - 1) * risk), *((x, 0, risk) for x in range(1, q))])
    m = pac(hypotheses, epsilon, delta, realizable=True, tolerance=eta).sharp
    chances = [
        pac_failure(hypotheses, law, epsilon, n, tolerance=eta) for n in range(m - 1, m + 25)
    ]
    assert max(chances[1:]) <= delta
    assert eta or chances[0] > delta  # So a size smaller by one would be wrong.


@pytest.mark.parametrize("eta", [F(0), F(1, 10), F(1, 4)])
@pytest.mark.parametrize("delta", [F(9, 10), F(1, 2), F(1, 1000)])
def test_the_agnostic_size_serves_the_noisiest_coin(eta, delta):
    epsilon, heads = F(1, 2), F(751, 1000)
    m = pac(2, epsilon, delta, tolerance=eta).sharp
    for n in range(m, m + 12):
        ks = [k for k in range(n + 1) if 2 * k - n <= eta * n]
        assert sum(comb(n, k) * heads**k * (1 - heads) ** (n - k) for k in ks) <= delta


def test_the_texts_realizable_size_fails_with_a_tolerance():
    hypotheses = Hypotheses(["a", "b"], [(0, 1), (0, 0)])
    law = Law([("a", 0, "1/2"), ("b", 0, "1/2")])
    m = pac(2, "9/20", "1/20", realizable=True).textbook
    assert (m, pac_failure(hypotheses, law, "9/20", m, tolerance="2/5")) == (9, F(65, 256))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((0, "0.1", "0.1"), "at least 1"),
        (("9**9**9", "0.1", "0.1"), "like 1024"),
        (("2^1e101", "0.1", "0.1"), "exponent"),
        ((3**9000, "0.1", "0.1"), "as a power"),
        ((True, "0.1", "0.1"), "integer"),
        ((2, 0.1, "0.1"), "float"),
        ((2, 1, "0.1"), "epsilon is out of range"),
        ((2, "0.1", 0), "delta is out of range"),
        ((2, "1e-101", "0.1"), "limited"),
    ],
    ids=range(9),
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(InputError, match=message):
        pac(*arguments)


def test_sizes_have_no_truth_value():
    with pytest.raises(TypeError):
        bool(pac(2, "0.1", "0.1"))
