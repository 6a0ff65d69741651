"""Each rule accepts an honest proof, and each of its conditions refuses a forged one."""

import ast
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from checker.claims.forged import FAULTS, TRAPS
from checker.claims.honest import PROOFS, REFUTATIONS
from checker.claims.writing import reason

from verify import check
from verify.checker import claims, conditions
from verify.checker.claims.context import Context
from verify.checker.claims.replay import RULES

FORGED = [*TRAPS.values(), *FAULTS]


@pytest.mark.parametrize("name", PROOFS)
def test_an_honest_proof_is_accepted(name):
    report = check(PROOFS[name])
    assert (report.rejected, report.refutes) == ((), False)


@pytest.mark.parametrize("name", REFUTATIONS)
def test_an_honest_refutation_is_accepted(name):
    report = check(REFUTATIONS[name])
    assert (report.rejected, report.refutes) == ((), True)


def test_every_rule_has_an_honest_proof():
    assert {step[0] for c in PROOFS.values() for step in c.tables.steps} == {*RULES, "claim"}


@pytest.mark.parametrize(
    ("certificate", "cause"), FORGED, ids=[*TRAPS, *(cause for _, cause in FAULTS)]
)
def test_a_forgery_is_refused_for_its_own_fault(certificate, cause):
    assert cause in (reason(certificate) or "accepted")


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_would_pass_without_the_condition_that_refuses_it(name, monkeypatch):
    certificate, cause = TRAPS[name]
    require = conditions.require
    for module in [m for key, m in sys.modules.items() if key.startswith("verify.checker")]:
        if getattr(module, "require", None) is require:
            monkeypatch.setattr(module, "require", lambda ok, why: require(ok or cause in why, why))
    assert reason(certificate) is None


def test_every_condition_refuses_some_forgery():
    reasons, unmet = [reason(certificate) for certificate, _ in FORGED], []
    for file in Path(claims.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            name = getattr(getattr(node, "func", None), "id", "")
            if name in ("require", "Rejected") and file.stem != "version1":
                words = [x.value for x in ast.walk(node.args[-1]) if isinstance(x, ast.Constant)]
                words = [word for word in words if isinstance(word, str)]
                if not any(all(word in text for word in words) for text in reasons):
                    unmet.append(words)
    assert unmet == [["it is nested too deeply"]]  # It has a test among the limits.


def test_every_demand_on_a_context_refuses_some_forgery(monkeypatch):
    demands, refusing = ("defined", "need", "equal"), set()

    def watched(method):
        def call(*args):
            try:
                method(*args)
            except conditions.Rejected:
                caller = sys._getframe(1)
                refusing.add((Path(caller.f_code.co_filename).name, caller.f_lineno))
                raise

        return call

    for name in demands:
        monkeypatch.setattr(Context, name, watched(getattr(Context, name)))
    for certificate, _ in FORGED:
        reason(certificate)
    present = {
        (file.name, node.lineno)
        for file in Path(claims.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if getattr(getattr(node, "func", None), "attr", "") in demands
    }
    assert not present - refusing


def test_every_rule_refuses_a_false_claim():
    places = {place for c, _ in TRAPS.values() for place in reason(c).split(": ")}
    assert RULES.keys() <= places


@pytest.mark.parametrize("name", [name for name in PROOFS if "empty" not in name])
def test_a_proof_does_not_carry_over_to_the_opposite_claim(name):
    chain, word, rest = PROOFS[name].claim.partition(" for ")
    opposites = {"<": ">=", "<=": ">", "==": "<", ">=": "<", ">": "<="}
    opposite = " ".join(opposites.get(token, token) for token in chain.split())
    assert reason(replace(PROOFS[name], claim=opposite + word + rest)) is not None
