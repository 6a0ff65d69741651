"""The wrapper's ruling: against the exact adversary, and against SciPy's binomial law."""

from fractions import Fraction
from functools import cache, partial
from itertools import islice, pairwise

import numpy as np
import pytest
from scipy.stats import beta, binom

from proofs_checks.pestov import wrapper as row
from verify import Undecided
from verify.certified import switches
from verify.certified.switches import Match, Ruling, rule_on
from verify.certified.votes import Vote
from verify.checker.arithmetic.enclosures import ends, exactly
from verify.rules.stages import plans
from verify.suite import run

# (m, v, θ) of the default stages 1, 2, ...
STAGES = [
    (plan.end - plan.start, plan.votes, 1 - before.weight / plan.weight)
    for before, plan in pairwise(islice(plans(64), 32))
]
SMALL = (24, 9, Fraction(1, 5))
CLEAR = Match(100, 60, 2, 30)


def rises(stage, k, grid=24, V=None):
    m, v, theta = stage
    return row.rises(row.switches(m, v, k, theta), V or partial(row.value, v=v, k=k), theta, grid)


def loosen(monkeypatch, factor):
    leads = switches._leads
    monkeypatch.setattr(switches, "_leads", lambda D, I_, vote, R: leads(D, I_, vote, factor * R))


@pytest.mark.parametrize(
    ("stage", "k", "grid"),
    [(SMALL, 2, 24), (SMALL, 3, 24), (STAGES[0], 2, 24), (STAGES[0], 3, 15), (STAGES[1], 2, 12)],
)
def test_no_estimator_can_make_a_stage_raise_the_error(stage, k, grid):
    assert max(rises(stage, k, grid)) <= 0


@pytest.mark.parametrize("k", [2, 3])
class TestALoosenedRuleRises:
    def test_with_a_smaller_lead(self, k, monkeypatch):
        loosen(monkeypatch, 16)
        assert any(rise > 0 for rise in rises(STAGES[0], k))

    def test_without_the_guard(self, k, monkeypatch):
        monkeypatch.setattr(switches, "_guarded", lambda *_: True)
        assert any(rise > 0 for rise in rises(STAGES[0], k))

    def test_without_the_vote(self, k):
        assert any(rise > 0 for rise in rises(SMALL, k, V=lambda p: p - Fraction(1, k)))


def test_the_suites_row_claims_only_instances_and_can_fail(monkeypatch):
    (result,) = run("wrapper", suites={"ours": [row.CHECK]})
    assert (result.status, result.verdict, result.basis) == ("passed", "instances", "argument")
    monkeypatch.setattr(switches, "_guarded", lambda *_: True)
    assert run("wrapper", suites={"ours": [row.CHECK]})[0].status == "failed"


@cache
def float_vote(v, k):
    """β, and the greatest slope of V on a fine grid."""
    c = int(np.argmax(binom.sf(np.arange(v + 1), v, 1 / k) <= 1 / k + 1e-12))
    lam = (1 / k - binom.sf(c, v, 1 / k)) / binom.pmf(c, v, 1 / k)

    def passes(p):
        return binom.sf(c, v, p) + lam * binom.pmf(c, v, p)

    p = 1 / k + (1 - 1 / k) * np.linspace(0.001, 1, 4000) ** 2
    return passes, np.max(np.diff((p - 1 / k) * (k * passes(p) - 1) / (k - 1)) / np.diff(p))


def upper(number):
    return float(exactly(ends(number)[1]))


@pytest.mark.parametrize("k", [2, 3, 26, 1000])
@pytest.mark.parametrize("v", [33, 71, 479, 20_001])
def test_the_votes_value_and_slope_agree_with_scipy(v, k):
    vote, (passes, slope) = Vote(v, k), float_vote(v, k)
    for p in (Fraction(9, 10 * k), Fraction(11, 10 * k), Fraction(7, 10)):
        expected = float(p - Fraction(1, k)) * (k * passes(float(p)) - 1) / (k - 1)
        assert upper(vote.value(p)) == pytest.approx(expected, rel=1e-6)
    assert slope <= upper(vote.slope) <= 1.02 * slope


@pytest.mark.parametrize("k", [2, 5])
@pytest.mark.parametrize("t", [0, 3, 8, 15, 27])
def test_a_switch_meets_the_conditions_and_none_with_room_to_spare_is_refused(t, k):
    m, v, theta = STAGES[t]
    vote, (passes, L), rng = Vote(v, k), float_vote(v, k), np.random.default_rng(t)
    gamma, seen = float(theta) / 8, set()

    def V(p):
        return (p - 1 / k) * (k * passes(p) - 1) / (k - 1)

    for _ in range(25):
        D = int(rng.integers(1, m // 4))
        lost = max(0, int(D / 2 - rng.uniform(0, 2.5) * D**0.5))
        both = int(rng.integers(m // 2, m - D))
        low_h, low_g = (
            beta.ppf(level, r, m - r + 1)
            for level, r in ((7 * gamma, both + lost), (gamma, both + D - lost))
        )
        x = np.linspace(0, min(1, 6 / D**0.5), 2000)
        psi = (D + 1) * np.max(x * binom.cdf(lost, D, (1 + x) / 2))
        room = (m + 1) * 7 * gamma * V(low_g) / (L * psi)
        ruling = rule_on(Match(m, both, lost, D - lost), vote, theta)
        seen.add(ruling)
        if ruling is Ruling.SWITCH:
            assert room >= 1 and low_g > 1 / k and (low_h >= 1 / k or V(low_g) >= V(low_h))
        else:
            assert room < 2 or low_h < 1 / k + 1 / m
    assert Ruling.SWITCH in seen and Ruling.UNCONFIRMED not in seen and len(seen) > 1


@pytest.mark.parametrize(
    ("proposal", "point"),
    [
        ("lower_bound", Fraction(9, 10)),
        ("lower_bound", Fraction(-1)),
        ("tangent_point", Fraction(9, 10)),
        ("tangent_point", Fraction(1)),
    ],
)
def test_a_wrong_proposal_of_the_floats_keeps_the_incumbent(proposal, point, monkeypatch):
    assert rule_on(CLEAR, Vote(49, 2), Fraction(1, 100)) is Ruling.SWITCH
    monkeypatch.setattr(switches, proposal, lambda *_: point)
    assert rule_on(CLEAR, Vote(49, 2), Fraction(1, 100)) is Ruling.UNCONFIRMED


@pytest.mark.parametrize("cell", [(51, 52), (80, 81)])
def test_a_cell_that_misses_the_peak_bounds_no_slope(cell):
    with pytest.raises(Undecided):
        Vote(33, 2).slope_from(*(Fraction(x, 100) for x in cell))


def test_a_vote_on_a_model_of_accuracy_seven_tenths_fails_less_than_once_in_a_hundred():
    sizes = [plan.votes for plan in islice(plans(64), 12)]
    assert all(binom.cdf(Vote(v, k).c, v, 0.7) < 0.01 for v in sizes for k in (2, 3, 10))


@pytest.mark.parametrize("first_rows", [1, 2, 64, 5000])
def test_the_schedule_is_one_that_the_proof_covers(first_rows):
    for before, plan in pairwise(islice(plans(first_rows), 60)):
        assert before.start <= before.end <= plan.start < plan.end
        assert before.votes <= plan.votes and 0 < before.weight < plan.weight < 1
