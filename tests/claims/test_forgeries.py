"""Forged certificates of format version 1. Each is migrated, and then stopped by today's rules."""

import json
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction as F
from pathlib import Path

import pytest

from verify import ClaimCertificate, check
from verify.formats.claim import Factor, Peak, Proof, TaylorPiece, claim_from_json

FROZEN = Path(__file__).parent / "version1"
HALF = F(1, 2)
MIDDLE = Factor((-1, 2), (), ((F(1, 4), F(3, 4)),))
NOTHING = Proof("exact")
DIP = "(3*p-1)*(3*p-2) >= 0"


def frozen(name):
    return claim_from_json(json.loads((FROZEN / f"{name}.json").read_text()))


def on_unit(claim, *proofs):
    return ClaimCertificate(claim, F(0), F(1), proofs)


def exact(claim, *factors):
    return on_unit(claim, Proof("exact", factors=factors))


def taylor(claim, *pieces, a=0):
    pieces = tuple(TaylorPiece(F(u), F(v), F(c), order, 64) for u, v, c, order in pieces)
    return ClaimCertificate(claim, F(a), F(1), (Proof("taylor", pieces=pieces),))


def with_envelope(**changes):
    c = frozen("envelope")
    last = c.proofs[-1]
    if set(changes) <= set(Peak._fields):
        changes = {"peaks": (last.peaks[0]._replace(**changes),)}
    return replace(c, proofs=(*c.proofs[:-1], last._replace(**changes)))


def third(j, low, high):
    return Factor((-j, 3), (), ((F(low), F(high)),))


FORGERIES = [
    (replace(exact("1 > 0"), a=F(2)), "the range ends before it starts"),
    (on_unit("p < 0"), "a proof for each"),
    (on_unit("log(p) * 0 == 0", NOTHING, NOTHING), "not shown to be defined"),
    (on_unit("sqrt(p) < 0", exact("", Factor((0, 1), (), ())).proofs[0], Proof("square")), "part"),
    (exact("exp(p) < 0"), "not piecewise rational"),
    (exact("p > 0", Factor((0, 1), (), ())), "at an end of the range"),
    (exact("p < 1", Factor((-1, 1), (), ())), "at an end of the range"),
    (exact("(4*p-1)*(5*p-1) >= 0"), "not a product of the listed factors"),
    (exact("min(1, 1000*(4*p-1)*(5*p-1)) > 0"), "not a product of the listed factors"),
    (
        exact("p^1000 + 1 > 0", Factor((10**30000, 1), (), ())),
        "not a product of the listed factors",
    ),
    (exact(DIP, third(1, "1/4", HALF), third(2, HALF, "3/4")), "it fails in cell 2"),
    (exact("(2*p-1)^2 > 0", MIDDLE), "the two sides meet at root 1"),
    (exact("1 > 0", Factor((1,), (), ())), "degree is out of range"),
    (exact("1 > 0", Factor((1, 0), (), ())), "degree is out of range"),
    (exact("(2*p-1)^2 > 0", Factor((-1, 2), (F(2),), ())), "its grid must increase"),
    (exact("(2*p-1)^2 > 0", Factor((-1, 2), (HALF,), ())), "vanishes on its grid"),
    (exact(DIP, Factor((2, -9, 9), (), ())), "may have a root that is not listed"),
    (exact("1 > 0", MIDDLE._replace(roots=((F(-1), F(2)),))), "must lie inside the range"),
    (exact("1 > 0", MIDDLE._replace(roots=((F(-1), F(3, 4)),))), "must lie inside the range"),
    (exact("1 > 0", MIDDLE._replace(roots=((F(1, 4), F(2)),))), "must lie inside the range"),
    (exact("1 > 0", MIDDLE._replace(roots=((F(3, 4), F(1, 4)),))), "must lie inside the range"),
    (exact(DIP, third(1, "1/9", "1/8"), third(2, "4/5", "5/6")), "does not change sign"),
    (exact(DIP, third(1, "1/9", "4/5"), third(2, "1/8", "5/6")), "two brackets overlap"),
    (taylor("p < 0"), "do not cover"),
    (taylor("p > 1/4", (HALF, 1, 1, 0)), "not shown to hold"),
    (taylor("p < 3/4", (0, HALF, 0, 0)), "not shown to hold"),
    (taylor("p < 2", (0, 1, 2, 1)), "outside its box"),
    (taylor("p < 2", (0, 1, -1, 1)), "outside its box"),
    (taylor("p > 1/2", (0, 1, 1, 0)), "not shown to hold"),
    (taylor("exp(p) > 1 + p", (0, 1, 0, 2)), "not shown to hold"),
    (taylor("p^3 >= 0", (-1, 1, 0, 3), a=-1), "changes sign"),
    (taylor("-p^3 >= 0", (-1, 1, 0, 3), a=-1), "changes sign"),
    (taylor("(p-1)^3 >= 0", (0, 1, 1, 3)), "not shown to hold"),
    (taylor("-p^3 >= 0", (0, 1, 0, 3)), "not shown to hold"),
    (taylor("min(1/2 - p, 0) >= 0", (0, 1, 0, 1)), "may have a corner"),
    (with_envelope(peaks=()), "a peak for each envelope"),
    (with_envelope(after=F(3, 5)), "must lie in (0,1/2)"),
    (with_envelope(before=F(0)), "must lie in (0,1/2)"),
    (with_envelope(after=F(1, 9)), "must lie in (0,1/2)"),
    (with_envelope(before=F(2, 5), after=F(2, 5)), "start before the peak"),
    (with_envelope(before=F(1, 9), after=F(1, 9)), "pass the peak"),
    (with_envelope(least=F(2)), "the lower slope"),
    (with_envelope(most=F(1)), "the upper slope"),
    (replace(frozen("envelope"), claim="envelope(p,3)^2 >= L(p,3)"), "not affine"),
]


@pytest.mark.parametrize(("certificate", "cause"), FORGERIES, ids=[x for _, x in FORGERIES])
def test_a_forgery_is_rejected_for_its_own_fault(certificate, cause):
    (rejection,) = check(certificate).rejected
    assert cause in rejection.reason


@pytest.mark.parametrize("name", ["exact", "taylor", "square", "envelope"])
def test_a_proof_does_not_carry_over_to_the_opposite_claim(name):
    c = frozen(name)
    assert check(c).rejected == ()
    assert check(replace(c, claim=c.claim.replace(">=", "<"))).rejected != ()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 3', "version"),
        ('"precision": 128', '"precision": 1000000000', "precision"),
        ('"order": 4', '"order": 17', "order"),
        ('"u": "-1"', '"u": "nan"', "rational"),
        ('"u": "-1"', '"u": -1', "rational"),
        ('"taylor"', '"trust me"', "method"),
        ("exp(p)", "-9**9**9", "not shown"),
        ('"proofs"', '"note": "", "proofs"', "unknown key"),
    ],
)
def test_a_malformed_file_is_rejected(old, new, cause, tmp_path):
    text = (FROZEN / "taylor.json").read_text()
    assert old in text
    (tmp_path / "c.json").write_text(text.replace(old, new))
    assert cause in check(tmp_path / "c.json").rejected[0].reason


def test_version_1_files_replay_with_no_search_and_no_flint():
    code = f"""
import pathlib, sys
sys.modules.update(dict.fromkeys(["flint", "sympy", "numpy", "verify.search"]))
import verify
print([verify.check(f).rejected for f in pathlib.Path({str(FROZEN)!r}).glob("*.json")])
print(verify.evaluate("exp(1)", 3).lower)
"""
    output = subprocess.check_output([sys.executable, "-O", "-c", code], text=True)
    assert output == "[(), (), (), ()]\n2.71\n"
