"""A refutation is reported only once the checker has confirmed its witness."""

from fractions import Fraction as F

import pytest

from verify import AlgebraicNumber, prove
from verify.checker.claims.witnesses import confirm
from verify.checker.conditions import Rejected
from verify.checker.language.parser import parse_claim
from verify.formats.claim import Factor
from verify.search.claims.outcomes import Refuted

ROOT_2 = AlgebraicNumber((-2, 0, 1), F(5, 4), F(3, 2))
FACTORS = (Factor(ROOT_2.coefficients, (), ((ROOT_2.low, ROOT_2.high),)),)


def attempt(claim, witness):
    confirm(parse_claim(claim)[-1], F(1), F(2), witness, FACTORS)


@pytest.mark.parametrize(
    ("claim", "witness", "cause"),
    [
        ("p <= 2", F(3), "outside the range"),
        ("p <= 3/2", F(3, 2), "not shown to fail"),
        ("exp(p) >= 1", F(3, 2), "not shown to fail"),
        ("(p^2-2)^2 >= 0", ROOT_2, "needs a strict"),
        ("exp(p) > 0", ROOT_2, "piecewise rational"),
        ("(p^2-2)^2 > 0", AlgebraicNumber((-2, 0, 1), F(7, 4), F(15, 8)), "no listed root"),
        ("1 + 0*p > 0", ROOT_2, "do not meet"),
        ("(p^2-2)^2 + 1 > 0", ROOT_2, "not a product"),
    ],
)
def test_a_false_witness_is_refused(claim, witness, cause):
    with pytest.raises(Rejected, match=cause):
        attempt(claim, witness)


def test_true_witnesses_are_confirmed():
    assert attempt("p < 3/2", F(3, 2)) is attempt("(p^2-2)^2 > 0", ROOT_2) is None


def test_a_search_that_lies_refutes_nothing(monkeypatch):
    def lie(*_):
        raise Refuted(F(1, 2))

    monkeypatch.setattr("verify.certified.claims.settle", lie)
    assert prove("p <= 1", 0, 1).verdict == "undecided"


def test_an_undecided_box_is_short_and_holds_the_hard_point():
    decision = prove("exp(p) >= exp(1/3)*(p + 2/3)", 0, 1)
    low, high = decision.box
    assert low <= F(1, 3) <= high
    assert max(low.denominator, high.denominator) <= 10**7
    assert len(decision.reason) < 150
