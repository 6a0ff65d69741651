from dataclasses import replace
from fractions import Fraction

import pytest
from sympy import Rational

import verify
from proofs_checks.pestov import closed_form as steps
from proofs_checks.pestov import lemma_5, lemma_8, lemma_9
from verify.checker.thresholds import closed_form as formula
from verify.suite import run


def alone(monkeypatch, module):
    monkeypatch.setattr(module, "CELLS", ((5, "1/20"),))
    (result,) = run(suites={"pestov": [replace(module.CHECK, depends=())]})
    return result.status, result.verdict, result.basis


@pytest.mark.parametrize("module", [lemma_5, lemma_8, lemma_9])
def test_the_rows_are_proved_by_an_argument(monkeypatch, module):
    assert alone(monkeypatch, module) == ("passed", "proved", "argument")


@pytest.mark.parametrize(
    ("home", "name", "value"),
    [
        (formula, "UPPER", Fraction(499, 1000)),
        (formula, "START", 7),
        (steps, "BASE", 15),
        (steps, "NEAR_PEAK", Rational(2, 5)),
        (steps, "SPARE", Rational(1, 5)),
        (steps, "POWER", 3),
        (verify, "closed_form", lambda n, t, lemma: verify.Cell(lemma, n, t, n, 79)),
    ],
)
def test_a_wrong_constant_or_bound_is_refused(monkeypatch, home, name, value):
    monkeypatch.setattr(home, name, value)
    assert alone(monkeypatch, lemma_9) == ("failed", "undecided", "none")
