from dataclasses import replace

import pytest
from sympy import Rational, prod

import verify
from proofs_checks import pestov
from proofs_checks.pestov import notation
from verify.suite import run


@pytest.mark.parametrize("id", [check.id for check in pestov.CHECKS])
def test_each_check_reaches_its_recorded_verdict(printed, id):
    row = printed[f"pestov:{id}"]
    assert row["status"] == "passed", row["detail"]


def alone(module):
    (result,) = run(suites={"pestov": [replace(module.CHECK, depends=())]})
    return result.status, result.verdict


@pytest.mark.parametrize(
    ("module", "formula"),
    [
        (module, formula)
        for module, formulas in {
            "lemma_2": "drop partial_difference summand",
            "lemma_4": "curvature radius_squared drop",
            "lemma_6": "coefficient vote_slope",
            "checker_vote": "error_from_vote vote_slope log_slope",
            "checker_binomial": "tail_slope window_slope",
            "checker_beta": "moment_bracket series_term term_ratio half_beta vote_slope",
            "checker_student": "kernel density_at_zero odds log_derivative squared_ratio",
        }.items()
        for formula in formulas.split()
    ],
)
def test_a_slightly_wrong_formula_is_refused(monkeypatch, module, formula):
    module = getattr(pestov, module)
    right = getattr(module, formula)
    monkeypatch.setattr(module, formula, lambda *x: right(*x) * Rational(10**20 + 1, 10**20))
    assert alone(module) == ("failed", "undecided")


@pytest.mark.parametrize(
    ("module", "formula"),
    [
        (pestov.lemma_2, "drop"),
        (pestov.lemma_4, "curvature"),
        (pestov.lemma_6, "coefficient"),
        (pestov.checker_vote, "vote_slope"),
    ],
)
def test_a_formula_that_is_right_in_every_expanded_case_is_still_refused(
    monkeypatch, module, formula
):
    right = getattr(module, formula)
    monkeypatch.setattr(
        module, formula, lambda k: right(k) * (1 + prod(k - m for m in notation.EXPANDED))
    )
    assert alone(module) == ("failed", "undecided")


@pytest.mark.parametrize(
    "module", [pestov.lemma_2, pestov.lemma_4, pestov.lemma_6, pestov.checker_vote]
)
def test_a_fault_in_the_librarys_polynomials_is_noticed(monkeypatch, module):
    monkeypatch.setattr(notation, "L", lambda p, n: verify.L(p, n) + (p**2 if n == 9 else 0))
    assert alone(module) == ("failed", "undecided")


@pytest.mark.parametrize("module", [pestov.lemma_5, pestov.lemma_8, pestov.lemma_9])
@pytest.mark.parametrize(
    "tamper",
    [
        lambda c, _: replace(c, lower=c.lower - 2, threshold=c.threshold - 2),
        lambda c, _: replace(c, blocks=c.blocks[:-1]),
        lambda c, search: search(3, c.t, lemma=c.lemma),
        lambda c, search: search(c.n, c.t, lemma=5 if c.lemma == 8 else 8),
    ],
    ids=["lowered", "no tail", "another cell", "another lemma"],
)
def test_a_wrong_certificate_is_refused(monkeypatch, module, tamper):
    search, stored = verify.threshold, verify.Table.certificate
    monkeypatch.setattr(module, "CELLS", ((5, "1/20"),))
    monkeypatch.setattr(verify, "threshold", lambda *x, **y: tamper(search(*x, **y), search))
    monkeypatch.setattr(verify.Table, "certificate", lambda *x: tamper(stored(*x), search))
    assert alone(module) == ("failed", "undecided")
