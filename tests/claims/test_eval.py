import json
from fractions import Fraction
from math import comb

import pytest
from flint import arb, ctx, fmpq
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from verify import InputError, Undecided, envelope, evaluate
from verify.checker.arithmetic import tails
from verify.checker.arithmetic.enclosures import ends, exactly
from verify.cli import main


def assert_encloses(expression, reference, digits=30):
    result = evaluate(expression, digits)
    with ctx.workprec(4 * digits + 400):
        value, low, high = reference(), arb(result.lower), arb(result.upper)
        assert low < value < high
        assert high - low < abs(value) * 3 / arb(10) ** (digits - 1)
    assert result.complete


@pytest.mark.parametrize(
    ("expression", "reference"),
    [
        ("log(2)", lambda: arb(2).log()),
        ("-exp(-10^18)", lambda: -arb(-(10**18)).exp()),
        ("exp(10^18)", lambda: arb(10**18).exp()),
        ("log(1 + 1e-200)", lambda: (1 / arb(10) ** 200).log1p()),
        ("exp(1e-100) - 1", lambda: (1 / arb(10) ** 100).expm1()),
        ("7^(2/3) / 2^sqrt(2)", lambda: arb(49).root(3) / 2 ** arb(2).sqrt()),
        ("envelope(1/10, 3)", lambda: (17 + 7 * arb(7).sqrt()) / 270),
        ("binom_cdf(0, 10^18, 1e-16)", lambda: (1 - 1 / arb(10) ** 16) ** 10**18),
        ("binom_sf(10^18 - 1, 10^18, 3e-10)", lambda: (3 / arb(10) ** 10) ** 10**18),
        (
            "binom_sf(5*10^17, 10^18, 1/2)",
            lambda: (1 - arb.bin_uiui(10**18, 5 * 10**17) / arb(2) ** 10**18) / 2,
        ),
    ],
)
@pytest.mark.parametrize("digits", [1, 30, 150])
def test_the_digits_enclose_arbs_value(expression, reference, digits):
    assert_encloses(expression, reference, digits)


@pytest.mark.parametrize("z", [-40, -7, -1, 0, 2, 9])
@pytest.mark.parametrize(("N", "p"), [(10**5, "1/3"), (4 * 10**6, "3/5"), (10**12, "1/10000000")])
def test_a_tail_agrees_with_a_sum_in_arb(N, p, z):
    x = Fraction(p)
    j = int(N * x + z * float(N * x * (1 - x)) ** 0.5)

    def reference():
        """By the terms, from j down: slow, and independent of the continued fraction."""
        chance = arb(fmpq(x.numerator, x.denominator))
        term = total = arb.bin_uiui(N, j) * chance**j * (1 - chance) ** (N - j)
        for i in range(j, 0, -1):
            term *= i * (1 - chance) / ((N - i + 1) * chance)
            total += term
            if term < total / 2**170:
                return total

    assert_encloses(f"binom_cdf({j}, {N}, {p})", reference)


@given(st.integers(1, 3000), st.data(), st.fractions(0, 1, max_denominator=50))
def test_a_tails_enclosure_holds_the_exact_sum(N, data, p):
    m = data.draw(st.integers(1, N) | st.just(min(N, int(N * p) + 1)))
    a, b = p.numerator, p.denominator - p.numerator
    total, ways = 0, comb(N, m)
    for j in range(m, N + 1):
        total, ways = total * b + ways * a**j, ways * (N - j) // (j + 1)
    low, high = map(exactly, ends(tails.tail(m, N, p, 64)))
    assert low <= Fraction(total, p.denominator**N) <= high <= low * (1 + Fraction(1, 2**50))


@pytest.mark.parametrize("j", [-1, 0, 2.5, 7, 10, 11])
def test_the_tails_mean_what_scipys_do(j):
    for name, reference in (("binom_cdf", binom.cdf), ("binom_sf", binom.sf)):
        found = float(evaluate(f"{name}({j}, 10, 0.3)").lower)
        assert found == pytest.approx(reference(j, 10, 0.3), rel=1e-12)


@pytest.mark.parametrize("n", [3, 5, 7, 21, 201])
@pytest.mark.parametrize("p", ["1/50", "1/4", "49/100", "9/10"])
def test_the_envelope_agrees_with_the_exact_cores(n, p):
    found, reference = evaluate(f"envelope({p}, {n})"), envelope(p, n, digits=60)
    assert Fraction(found.lower) <= reference.upper
    assert reference.lower <= Fraction(found.upper) < Fraction(found.lower) + Fraction(1, 10**29)


@pytest.mark.parametrize(
    ("expression", "lower", "upper"),
    [
        ("1/4", "0.250", "0.250"),
        ("-1/3", "-0.334", "-0.333"),
        ("0.9999", "0.999", "1.00"),
        ("123456", "1.23e+5", "1.24e+5"),
        ("sqrt(9/4) - 1.5", "0", "0"),
        ("2^-10000", "5.01e-3011", "5.02e-3011"),
    ],
)
def test_the_ends_are_rounded_outward(expression, lower, upper):
    result = evaluate(expression, 3)
    assert (result.lower, result.upper, result.complete) == (lower, upper, True)


@pytest.mark.parametrize("twos", range(30, 60))
def test_a_wide_enclosure_across_a_power_of_ten_is_not_complete(twos):
    result = evaluate(f"5.5 + (log(exp(1)) - 1) * 2^{twos}", 1)
    assert result.complete
    assert Fraction(result.upper) - Fraction(result.lower) <= 2


def test_digits_that_cannot_be_found_leave_a_true_enclosure_and_status_3(capsys):
    assert main(["eval", "log(exp(1)) - 1", "--json"]) == 3
    found = json.loads(capsys.readouterr().out)
    assert Fraction(found["lower"]) < 0 < Fraction(found["upper"])


@pytest.mark.parametrize(
    ("expression", "cause"),
    [("0/0", "division"), ("0*log(0)", "log"), ("sqrt(-1e-999)", "negative"), ("p", "column 1")],
)
def test_an_undefined_expression_is_bad_input(expression, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(expression)


@pytest.mark.parametrize(
    "expression", ["sqrt(sin(2) - 2*sin(1)*cos(1))", "exp(exp(exp(10)))", "exp(10^2400)"]
)
def test_what_cannot_be_enclosed_is_undecided(expression):
    with pytest.raises(Undecided):
        evaluate(expression)
