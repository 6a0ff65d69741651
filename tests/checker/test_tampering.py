import ast
import inspect
import sys
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction as F

import pytest
from checker.forgeries import FORGERIES, FROZEN, SAW, WINDOW, piece

from verify import CheckReport, Rejection, check
from verify.checker.conditions import Rejected
from verify.checker.thresholds import replay
from verify.formats.cell import cell_name


@pytest.mark.parametrize("path", sorted(FROZEN.iterdir()), ids=lambda path: path.stem)
def test_an_untouched_certificate_is_accepted(path):
    assert check(path) == CheckReport(1, ())


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_rejected_with_its_cell_its_place_and_the_cause(name):
    c, reason = FORGERIES[name]
    assert check(c).rejected == (Rejection(cell_name(c.n, c.t, c.lemma), reason),)


ILL_FORMED = [
    (replace(SAW, t=F(1, 2)), "outside the lemma's range"),
    (replace(SAW, lemma=7), "outside the lemma's range"),
    (replace(SAW, n=4), "not odd"),
    (replace(SAW, lower=80), "not odd"),
    (replace(SAW, lower=Decimal(81), threshold=Decimal(81)), "must be even"),
]


@pytest.mark.parametrize(("certificate", "cause"), ILL_FORMED)
def test_the_replay_does_not_trust_the_reader(certificate, cause):
    with pytest.raises(Rejected, match=cause):
        replay.replay(certificate)


def test_every_condition_is_the_one_that_rejects_some_forgery(monkeypatch):
    sites = {
        node.lineno
        for node in ast.walk(ast.parse(inspect.getsource(replay)))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "require"
    }
    hit, require = set(), replay.require

    def recording(condition, message):
        if condition is not True:
            hit.add(sys._getframe(1).f_lineno)
        require(condition, message)

    monkeypatch.setattr(replay, "require", recording)
    for certificate, _ in FORGERIES.values():
        check(certificate)
    for certificate, _ in ILL_FORMED:
        with pytest.raises(Rejected):
            replay.replay(certificate)
    assert sites
    assert hit == sites


@pytest.mark.parametrize("condition", [False, None, 1, "true", float("nan")])
def test_only_true_itself_meets_a_condition(condition):
    with pytest.raises(Rejected):
        replay.require(condition, "no")


def test_a_negative_tangent_point_is_refused_by_the_format_and_by_the_replay():
    forged = piece(SAW, 2, 2, x=F(-1, 10))
    assert check(forged).rejected[0].reason.startswith("block 2: piece 2: x must be")
    with pytest.raises(Rejected, match="block 2: piece 2: its tangent point"):
        replay.replay(forged)


def test_arithmetic_that_cannot_decide_is_a_rejection_with_a_place():
    (rejection,) = check(piece(WINDOW, 1, 2, x=F(1, 2) - F(1, 10**200))).rejected
    assert rejection.reason.startswith("block 1: piece 2: ")


def test_an_edit_that_leaves_a_valid_proof_of_a_true_claim_is_accepted():
    assert check(replace(SAW, lemma=8)).rejected == ()
    assert check(replace(SAW, lower=5, witness=None)).rejected == ()
