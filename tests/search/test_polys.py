"""Piecewise rational goals, and those with an envelope."""

from fractions import Fraction
from random import Random

import pytest
from flint import fmpz_poly

from verify.checker.claims.context import Context
from verify.checker.claims.peaks import sandwich
from verify.checker.claims.replay import prove
from verify.checker.claims.rules import poly
from verify.checker.claims.rules.envelopes import envelopes as rule
from verify.checker.conditions import Rejected
from verify.checker.language.parser import parse_claim
from verify.checker.language.proofs import Proof
from verify.checker.language.terms import number, substituted, variable
from verify.exact.roots import Root
from verify.search.claims import envelopes, peaks, polys
from verify.search.claims.outcomes import Work
from verify.search.precision import working_precision

SHAPES = ("({}) + ({})", "({}) - ({})", "({})*({})", "({})^2", "abs({})", "max({}, {})")
SHAPES += ("min({}, {})", "({})/max(2, {})", "max(1, {})^-2")


def goal_of(text):
    return parse_claim(text).goals()[-1]


def expression(random, depth):
    if depth == 0:
        return random.choice(["x", "x", "x^2 - 2", "1/3", "2"])
    return random.choice(SHAPES).format(*(expression(random, depth - 1) for _ in range(2)))


def test_random_goals_get_a_proof_that_replays_or_a_point_that_fails():
    random, kinds = Random(3), set()
    for _ in range(200):
        relation, scope = random.choice([">", ">="]), random.choice(["[0, 1]", "(-2, inf)"])
        goal = goal_of(f"{expression(random, 3)} {relation} 0 for x in {scope}")
        found = polys.examined(goal, Work(10**7))
        kinds.add(type(found))
        if isinstance(found, Proof):
            context = Context(goal.cell)
            context.safe.add(goal.margin)
            prove(goal, found, context)
        elif isinstance(found, Root):
            hint = polys.factor_hint(found.factor, (), [found])
            poly.vanishes_at_root(goal.cell, goal.margin, hint)
        else:
            value = substituted(goal.margin, {"x": number(found)}).value
            assert value < 0 or (value == 0 and goal.strict)
    assert kinds == {Proof, Root, Fraction}


def test_a_polynomial_that_keeps_its_sign_needs_no_grid():
    terms = (f"({c})*x^{i}" for i, c in enumerate(fmpz_poly.chebyshev_t(100).coeffs()) if c)
    goal = goal_of("+".join(terms) + " < 1.001 for x in [0, 1]")
    proof = polys.decide(goal, Work(100_000))
    assert [hint[1:] for hint in proof.hints] == [((), ())]
    prove(goal, proof, Context(goal.cell))


def test_a_tail_of_a_quotient_is_expanded():
    goal = goal_of("binom_sf(2, 5, (1 + x)/4) <= 1/2 for x in [0, 1]")
    prove(goal, polys.decide(goal, Work(10**6)), Context(goal.cell))
    assert polys.examined(goal._replace(strict=True), Work(10**6)) == 1


def test_the_limit_of_degree_is_the_checkers():
    assert polys.degree(goal_of(f"x^{poly.MAX_DEGREE} >= 0 for x in [0, 1]")) == poly.MAX_DEGREE
    assert polys.degree(goal_of(f"x*x^{poly.MAX_DEGREE} >= 0 for x in [0, 1]")) is None
    assert polys.degree(goal_of("exp(x) >= 0 for x in [0, 1]")) is None


@pytest.mark.parametrize("n", [3, 5, 81, 399, 10**12 + 1])
@pytest.mark.parametrize("bits", [16, 48, 128])
def test_the_checker_accepts_a_peak_and_writes_the_same_bounds(n, bits):
    x, top = variable("x"), peaks.peak(n, bits, Work(10**6))
    assert sandwich(x, n, top) == peaks.bounds(x, n, top)
    with pytest.raises(Rejected):
        sandwich(x, n, top._replace(most=top.least))


@pytest.mark.parametrize(
    ("chain", "planned"),
    [
        ("L(p,399) <= envelope(p,399)", True),
        ("envelope(p,3) <= 1.315566*min(p, 1 - p)", True),
        ("envelope(p,3)*envelope(p,5) <= 0.3", True),
        ("envelope(p,3) <= 1.315565*min(p, 1 - p)", False),
        ("envelope(p,3)*envelope(p,3) <= 1", False),
        ("1/(1 + envelope(p,3)) <= 2", False),
    ],
)
def test_a_plan_for_envelopes_has_the_goals_of_the_rule(chain, planned):
    goal = goal_of(f"{chain} for p in [0, 1]")
    with working_precision(256):
        plan = envelopes.corners(goal, Work(10**7))
    assert (plan is not None) is planned
    if plan is not None:
        assert rule(goal, Context(goal.cell), plan.hints) == plan.parts
