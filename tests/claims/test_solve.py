"""Best constants and least sample sizes, against values that are known in closed form."""

import math
from fractions import Fraction as F
from pathlib import Path

import pytest
from scipy.stats import binom

from verify import InputError, check, solve
from verify.certified import brackets


def assert_certified(solution):
    assert (solution.verdict, solution.optimal) == ("solved", True)
    proofs = [solution.proof.certificate, solution.refutation.refutation, *solution.beyond]
    assert [check(each).rejected for each in proofs] == [()] * len(proofs)


@pytest.mark.parametrize(
    ("claim", "sense", "value"),
    [
        ("log(x) <= c*x for x in (0, inf)", "least", 1 / math.e),
        ("L(p,3) <= c*min(p, 1-p) for p in [0, 1]", "least", (7 * math.sqrt(7) + 17) / 27),
        ("c*x <= sin(x) for x in [0, 1]", "greatest", math.sin(1)),
        ("x^3 - x >= c for x in [0, 1]", "greatest", -2 / math.sqrt(27)),
        ("x^2 <= 2 for x in [0, c]", "greatest", math.sqrt(2)),
    ],
)
def test_a_best_constant_lies_in_the_bracket(claim, sense, value):
    solution = solve(claim, **{sense: "c"}, within=(-2, 10), digits=5)
    assert_certified(solution)
    assert solution.lower < value < solution.upper <= solution.lower + abs(value) / 10**4
    assert not solution.exact
    assert solution.proved_at == (solution.upper if sense == "least" else solution.lower)


def test_a_short_constant_is_found_exactly():
    solution = solve("p*(1-p) <= c for p in [0, 1]", least="c", within=(0, 1))
    assert_certified(solution)
    assert (solution.lower, solution.upper, solution.exact) == (F(1, 4), F(1, 4), True)


def test_a_constant_that_is_not_attained_is_not_exact():
    solution = solve("p*(1-p) < c for p in [0, 1]", least="c", within=(0, 1))
    assert (solution.lower, solution.upper, solution.exact) == (F(1, 4), F("0.250001"), False)


def test_a_least_sample_size_is_exact():
    solution = solve("2*exp(-2*n*0.01^2) <= 0.05", least="n", within=(1, 10**30), integer=True)
    assert_certified(solution)
    assert solution.exact and solution.lower == math.ceil(math.log(40) / 0.0002)


def test_a_claim_that_is_not_monotone_gets_its_first_value():
    solution = solve("binom_cdf(n/2, n, 0.7) <= 0.05", least="n", within=(1, 60), integer=True)
    holds = [n for n in range(1, 61) if binom.cdf(n // 2, n, 0.7) <= 0.05]
    assert holds[1] > holds[0] + 1
    assert_certified(solution)
    assert solution.lower == solution.upper == holds[0]


def test_an_island_beyond_the_bracket_is_found():
    solution = solve("(c - 1)*(c - 1.01)*(c - 7) >= 0", least="c", within=(0, 10))
    assert solution.optimal and solution.upper == 1


def test_what_lies_beyond_is_not_claimed_without_a_proof(monkeypatch):
    monkeypatch.setattr(brackets.Family, "same_point", lambda *_, **__: None)
    solution = solve("c^2 >= 2", least="c", within=(0, 2), digits=3)
    assert (solution.lower, solution.upper) == (F("1.41"), F("1.42"))
    assert not solution.optimal and "not shown" in str(solution)


def test_odd_values_alone_may_be_tried():
    solution = solve("L(1/4, n) <= 0.26", least="n", within=(0, 100), odd=True)
    errors = {n: 0.25 + binom.sf(n // 2, n, 0.25) / 2 for n in range(1, 100, 2)}
    assert solution.exact and solution.upper == min(n for n in errors if errors[n] <= 0.26)


def test_the_ends_of_the_range(cli):
    status, text = cli("solve", "c >= pi", "--least", "c", "--in", "4", "5")
    assert status == 0 and "end of the range" in text
    status, data = cli("solve", "c >= pi", "--least", "c", "--in", "0", "3", "--json")
    assert (status, data["verdict"], data["lower"], data["upper"]) == (1, "refuted", None, None)


def test_the_command_saves_every_certificate_and_retires_stale_ones(cli):
    words = ["solve", "c >= pi", "--least", "c", "--digits", "3", "--certificate", "out"]
    status, data = cli(*words, "--in", "0", "4", "--json")
    assert (status, data["lower"], data["upper"], data["exact"]) == (0, "3.14", "3.15", False)
    assert check("out/refuted.json").refutes and not check("out/proved.json").refutes
    assert all(check(file).rejected == () for file in Path("out").iterdir())
    cli(*words, "--in", "0", "3")
    assert check("out/proved.json").rejected != ()


@pytest.mark.parametrize(
    ("claim", "options", "cause"),
    [
        ("c > 0", {"least": "c", "greatest": "c"}, "either"),
        ("c > 0", {"least": "d"}, "does not occur"),
        ("e > 0", {"least": "e"}, "needs a name"),
        ("c > 0 for c in [0, 1]", {"least": "c"}, "takes no range"),
        ("c > x", {"least": "c"}, "column 5"),
        ("2c > 1", {"least": "c"}, "column 2"),
        ("c > 0", {"least": "c", "digits": 0}, "digits"),
        ("c > 0", {"least": "c", "within": (1, 0)}, "empty"),
        ("c > 0", {"least": "c", "within": ("0.1", "0.9"), "integer": True}, "no integer"),
        ("L(1/4, n) < 0.3", {"least": "n", "within": (2, 10), "integer": True}, "--odd"),
    ],
)
def test_a_bad_question_is_refused(claim, options, cause):
    with pytest.raises(InputError, match=cause):
        solve(claim, **{"within": (0, 1)} | options)
