import json
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import comb, prod

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

import verify
from proofs_checks.pestov.circle import lemma_15
from verify import InputError, occupancy
from verify.cli import main
from verify.suite import run


def chance(k, N, M):
    return Fraction(comb(M - k * N + k - 1, k - 1) if k * N <= M else 0, comb(M + k - 1, k - 1))


def enumerated_chance(masses, k, N, M):
    """From every sequence of draws, with each point sent to the last cut at or before it."""
    total = 0
    for draws in product(range(len(masses)), repeat=k + M):
        cuts = set(draws[:k])
        cells = [max((c for c in cuts if c <= x), default=max(cuts)) for x in draws[k:]]
        if all(cells.count(c) >= N for c in cuts):
            total += prod(masses[x] for x in draws)
    return Fraction(total, sum(masses) ** (k + M))


@pytest.mark.parametrize("masses", [(1, 1), (1, 9), (1, 1, 1), (7, 1, 2), (1, 2, 7)])
@pytest.mark.parametrize(("k", "N", "delta"), [(2, 1, "1/3"), (2, 2, "2/3"), (3, 1, "3/4")])
def test_the_sufficient_size_works_on_laws_with_atoms(masses, k, N, delta):
    M = occupancy(k, N, delta).sufficient
    assert enumerated_chance(masses, k, N, M) >= 1 - Fraction(delta)


@given(
    st.integers(1, 40),
    st.integers(1, 5) | st.integers(1, 10**400),
    st.fractions(0, 1, max_denominator=10**9).filter(lambda x: 0 < x < 1),
)
def test_the_size_is_the_least_that_reaches_the_confidence(k, N, delta):
    result = occupancy(k, N, delta)
    assert result.sufficient == result.necessary
    assert chance(k, N, result.sufficient) >= 1 - delta > chance(k, N, result.sufficient - 1)
    assert k == 1 or result.paper >= result.sufficient


def test_a_chance_of_exactly_the_confidence_is_enough():
    assert occupancy(2, 1, "2/3").sufficient == 2
    assert occupancy(2, 1, Fraction(2, 3) - Fraction(1, 10**90)).sufficient == 3


@pytest.mark.parametrize(
    ("k", "N", "delta"), [(2, 1, "1/2"), (3, 11, "1/2"), (50, 7, "1e-200"), (4, 10**300, "0.01")]
)
def test_the_papers_size_agrees_with_mpmath(k, N, delta):
    with mpmath.workdps(600):
        d = mpmath.mpf(delta)
        e = d / (2 * k * (k - 1))
        vc = max(48 / e * mpmath.log(16 * mpmath.e / e), 8 / e * mpmath.log(4 / d))
        expected = max(int(mpmath.ceil(vc)), 4 * k * (k - 1) * N / Fraction(delta))
    assert occupancy(k, N, delta).paper == expected


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0, 1, "1/2"), "cut points"),
        ((10**9, 1, "1/2"), "cut points"),
        ((2, 0, "1/2"), "N must"),
        ((2, 10**1001, "1/2"), "N must"),
        ((2, 1, 1), "0 < delta < 1"),
        ((2, 1, 0.5), "float"),
        ((2, 1, Fraction(1, 10**1001)), "denominator"),
    ],
)
def test_bad_arguments_are_refused_by_name(arguments, cause):
    with pytest.raises(InputError, match=cause):
        occupancy(*arguments)


def test_the_command_gives_sizes_as_strings(capsys):
    assert main(["occupancy", "1", "5", "0.05", "--json"]) == 0
    sizes = {"sufficient": "5", "necessary": "5", "paper": None}
    assert json.loads(capsys.readouterr().out) == {"k": "1", "N": "5", "delta": "1/20", **sizes}


@pytest.mark.parametrize(
    ("owner", "name", "wrong"),
    [
        (lemma_15, "chance", lambda k, N, M: chance(k, N, M + 1)),
        (lemma_15, "chance", lambda k, N, M: chance(k, N + 1, M)),
        (verify, "occupancy", lambda *x: replace(occupancy(*x), sufficient=x[0] * x[1])),
        (verify, "occupancy", lambda *x: replace(occupancy(*x), necessary=10**6)),
        (verify, "occupancy", lambda *x: replace(occupancy(*x), paper=1)),
    ],
)
def test_the_check_refuses_a_wrong_claim(monkeypatch, owner, name, wrong):
    monkeypatch.setattr(lemma_15, "MOST_POINTS", 4)
    monkeypatch.setattr(owner, name, wrong)
    assert run(suites={"pestov": [lemma_15.CHECK]})[0].status == "failed"
