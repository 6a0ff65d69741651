import json
import sys
from dataclasses import replace
from importlib.metadata import EntryPoint

import pytest
from sympy import Symbol

from verify import InputError, Undecided
from verify.cli import main
from verify.suite import (
    Check,
    Finding,
    RequirementFailed,
    Verdict,
    require,
    require_by_cases,
    run,
    suites,
)
from verify.suite.symbolic import require_identity

k = Symbol("k", integer=True)


def proof():
    require_identity((k + 1) ** 2, k**2 + 2 * k + 1, "the square")
    return Finding("proved", "by algebra")


def cases(verdict="instances", holds=True):
    def work():
        require(holds, "the case")
        return Finding(verdict, "one case")

    return work


def raising(error):
    def work():
        raise error

    return work


def swallowing():
    with pytest.raises(RequirementFailed):
        require(False, "the hidden step")
    return proof()


def check(id="a", work=proof, verdict="proved", depends=()):
    text = {"statement": "s", "scope": "s", "method": "m"}
    return Check(id=id, verdict=verdict, work=work, depends=depends, **text)


def outcomes(*checks, ids=()):
    return [(r.status, r.verdict) for r in run(ids, suites={"toy": checks})]


@pytest.mark.parametrize(
    ("work", "recorded", "status", "verdict"),
    [
        (proof, "proved", "passed", "proved"),
        (cases(), "instances", "passed", "instances"),
        (cases("refuted"), "refuted", "passed", "refuted"),
        (lambda: Finding("not-checked", "measure theory"), "not-checked", "passed", "not-checked"),
        (cases(), "proved", "unexpected", "instances"),
        (raising(Undecided("too deep")), "proved", "unexpected", "undecided"),
        (cases("proved"), "proved", "failed", "undecided"),
        (cases("refuted", holds=False), "refuted", "failed", "undecided"),
        (cases(holds=False), "undecided", "failed", "undecided"),
        (swallowing, "proved", "failed", "undecided"),
        (lambda: Finding("proved", "trust me"), "proved", "failed", "undecided"),
        (lambda: Finding("instances", "trust me"), "instances", "failed", "undecided"),
        (lambda: Finding("refuted", "trust me"), "refuted", "failed", "undecided"),
        (cases(holds=[False]), "instances", "crashed", "undecided"),
        (lambda: None, "proved", "crashed", "undecided"),
        (lambda: 1 / 0, "undecided", "crashed", "undecided"),
        (lambda: sys.exit(0), "proved", "crashed", "undecided"),
    ],
)
def test_the_verdict_comes_from_the_work_and_hides_no_other_check(work, recorded, status, verdict):
    good = ("passed", "proved")
    found = outcomes(check("before"), check("a", work, recorded), check("after"))
    assert found == [good, (status, verdict), good]


@pytest.mark.parametrize(
    "needed",
    [
        check("b", cases(holds=False)),
        check("b", lambda: 1 / 0),
        check("b", cases(), "instances"),
        check("b", cases("refuted"), "refuted"),
        check("b", proof, "refuted"),
        check("b", depends=("a",)),
        check("b", depends=("missing",)),
    ],
)
def test_a_proof_rests_only_on_proofs(needed):
    chain = check("top", depends=("a",)), check("a", depends=("b",)), needed
    assert outcomes(*chain, ids=["top", "a"]) == [("blocked", "undecided")] * 2


def test_a_dependency_runs_once_and_is_not_listed():
    calls = []
    shared = check("c", lambda: calls.append(1) or proof())
    toy = {"toy": [check("a", depends=("c",)), check("b", depends=("c",)), shared]}
    assert [r.check.id for r in run(["b", "a", "b"], suites=toy)] == ["b", "a"]
    assert calls == [1]


def test_two_suites_may_share_an_id():
    both = {"one": [check()], "two": [check()]}
    assert [r.suite for r in run("a", suites=both)] == ["one", "two"]
    assert [r.suite for r in run("two:a", suites=both)] == ["two"]


def test_a_result_has_no_truth_value():
    with pytest.raises(TypeError, match="truth value"):
        bool(run(suites={"toy": [check()]})[0])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: run("lemma4"), "nearest are lemma-4"),
        (lambda: run([4]), "string"),
        (lambda: run(suites={}), "no suite"),
        (lambda: outcomes(), "one or more"),
        (lambda: outcomes(check(), check()), "two checks"),
        (lambda: check("Lemma 2"), "must look like"),
        (lambda: check(verdict="true"), "one of proved"),
        (lambda: check(depends="lemma-2"), "tuple"),
        (lambda: check(work=None), "function"),
        (lambda: Finding("refuted", ""), "not empty"),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_suite_that_does_not_load_fails_the_command_and_hides_no_other(monkeypatch, capsys):
    entries = [
        *suites.entry_points(group=suites.GROUP),
        EntryPoint("bad", "absent:X", suites.GROUP),
    ]
    monkeypatch.setattr(suites, "entry_points", lambda group: entries)
    assert main(["run", "lemma-2", "lemma-99"]) == 3
    text = capsys.readouterr().out
    assert "lemma-2 " in text and "CRASHED" in text and "No module named 'absent'" in text


def test_the_command_prints_the_contract_keys(capsys):
    assert main(["run", "lemma-4", "--json"]) == 0
    (row,) = json.loads(capsys.readouterr().out)["checks"]
    assert (row["id"], row["verdict"]) == ("lemma-4", "proved")
    assert row["scope"] and row["method"]


def test_the_command_treats_an_unknown_id_as_bad_input(capsys):
    assert main(["run", "lema-2"]) == 2
    assert "lemma-2" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("cases", "status"), [([0, 1], "passed"), ([0, 1, 2], "failed"), ([], "failed")]
)
def test_a_proof_by_cases_needs_some_case_and_every_case(cases, status):
    def work():
        require_by_cases(cases, lambda x: x * x == x, "a bit is its own square")
        return Finding(Verdict.PROVED, "both bits")

    bits = Check(id="bits", statement="s", verdict="proved", scope="s", method="m", work=work)
    (result,) = run(suites={"mine": [bits]})
    assert result.status == status
    with pytest.raises(InputError, match="corrects nibbles"):
        run(suites={"mine": [replace(bits, corrects="nibbles")]})
