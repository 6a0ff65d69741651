"""No row gets a stronger verdict or basis than what ran, and no plug-in takes a built-in id."""

import json
import sys
from importlib.metadata import EntryPoint
from types import SimpleNamespace

import pytest
from sympy import Integer, Symbol, isprime

from proofs_checks import pac, pestov
from verify.cli import main
from verify.suite import Check, Finding, rely_on_prose, require, require_by_cases, run, suites
from verify.suite.symbolic import require_identity, require_positive

k = Symbol("k", integer=True, nonnegative=True)


def row(*steps, verdict="proved", id="a", **fields):
    def work():
        for step in steps:
            step()
        return Finding(verdict, "done")

    text = {"statement": "Every n is prime.", "scope": "every n", "method": "m"}
    return Check(id=id, verdict=verdict, work=work, **text, **fields)


def general():
    require_identity((k + 1) ** 2, k**2 + 2 * k + 1, "the square")


def case():
    require(isprime(41), "41 is prime")


def euler():
    require_by_cases(range(40), lambda n: isprime(n * n + n + 41), "n^2 + n + 41 is prime")


def residues():
    require_by_cases(range(4), lambda r: r * r % 4 < 2, "r^2 mod 4 < 2", all_because="r is mod 4")


def outcome(*checks):
    result = run(suites={"toy": checks})[0]
    assert result.passed, result.detail
    return result.verdict, result.basis


@pytest.fixture
def install(monkeypatch):
    def install(name, *checks):
        monkeypatch.setitem(sys.modules, "a_plugin", SimpleNamespace(CHECKS=checks))
        entries = [EntryPoint(name, "a_plugin:CHECKS", suites.GROUP)]
        entries += suites.entry_points(group=suites.GROUP)
        monkeypatch.setattr(suites, "entry_points", lambda group: entries)

    return install


@pytest.mark.parametrize(
    "step",
    [
        lambda: require_identity(1, 1, ""),
        lambda: require_identity(k, k, ""),
        lambda: require_identity(2 * (k + 1), 2 * k + 2, "built as one term"),
        lambda: require_positive(Integer(1), ""),
        euler,
        lambda: require_by_cases([2], isprime, "prime", all_because="  "),
    ],
)
def test_a_proof_of_nothing_general_is_only_instances(install, capsys, step):
    install("toy", row(step))
    assert main(["run", "toy:a", "--json"]) == 0
    (found,) = json.loads(capsys.readouterr().out)["checks"]
    assert (found["verdict"], found["basis"]) == ("instances", "computation")
    assert found["scope"].startswith("only the listed steps") and found["steps"]
    assert main(["cite", "toy:a", "--json"]) == 0
    citation = json.loads(capsys.readouterr().out)
    assert citation["verdict"] == "instances" and "holds throughout" not in citation["citation"]


@pytest.mark.parametrize(
    ("steps", "claimed", "verdict", "basis"),
    [
        ((general,), "proved", "proved", "argument"),
        ((residues,), "proved", "proved", "argument"),
        ((general, euler), "proved", "instances", "argument"),
        ((case,), "instances", "instances", "computation"),
        ((case,), "refuted", "refuted", "computation"),
        ((case, rely_on_prose), "refuted", "refuted", "argument"),
        ((case, general), "refuted", "refuted", "argument"),
        ((general,), "not-checked", "not-checked", "none"),
        ((case,), "undecided", "undecided", "none"),
    ],
)
def test_the_basis_comes_from_what_ran(steps, claimed, verdict, basis):
    assert outcome(row(*steps, verdict=claimed)) == (verdict, basis)


@pytest.mark.parametrize(
    ("needed", "basis"),
    [
        (row(case, verdict="refuted", id="b"), "computation"),
        (row(general, id="b"), "argument"),
        (row(case, verdict="instances", id="b"), "argument"),
        (row(verdict="not-checked", id="b"), "argument"),
    ],
)
def test_a_row_leans_on_what_it_depends_on(needed, basis):
    assert outcome(row(case, verdict="refuted", depends=("b",)), needed) == ("refuted", basis)


def test_a_proof_that_rests_on_a_lowered_row_is_lowered():
    chain = row(general, depends=("b",)), row(general, id="b", depends=("c",)), row(euler, id="c")
    assert outcome(*chain) == ("instances", "argument")


def test_a_row_cannot_declare_a_basis():
    with pytest.raises(TypeError, match="basis"):
        row(general, basis="kernel")


def test_the_steps_are_what_ran_and_only_in_this_row():
    def many():
        for n in (2, 3, 5, 7, 11):
            require(isprime(n), f"{n} is prime")

    first, second = run(suites={"toy": [row(general, many, residues), row(general, id="b")]})
    assert first.steps == (
        "the square: (k + 1)^2 = 2*k + k^2 + 1, for integer k >= 0",
        "2 is prime; ...; 11 is prime (5 in all)",
        "r^2 mod 4 < 2, in 4 cases (said to be all, because r is mod 4)",
    )
    assert second.steps == first.steps[:1]


def test_an_argument_is_cited_as_one(capsys):
    assert main(["cite", "lemma-2", "--json"]) == 0
    citation = json.loads(capsys.readouterr().out)["citation"]
    assert "prose" in citation and "lemmas.md" in citation


def test_a_suite_is_run_by_its_name(install, capsys):
    install("toy", row(general), row(case, verdict="refuted", id="b"))
    assert main(["run", "toy", "--json"]) == 0
    assert [r["id"] for r in json.loads(capsys.readouterr().out)["checks"]] == ["a", "b"]
    chosen = suites.select(suites.discover(), ["pestov"])
    assert chosen == [("pestov", check.id) for check in pestov.CHECKS]


@pytest.mark.parametrize("name", ["toy", "pestov", "pac", "lemma-2", "pestov:lemma-2"])
def test_no_plug_in_makes_a_built_in_name_ambiguous(install, capsys, name):
    built_in = {"pestov": pestov.CHECKS, "pac": pac.CHECKS}
    names = [*built_in, *(check.id for checks in built_in.values() for check in checks)]
    install(name, *(row(general, id=id) for id in names))
    installed = suites.discover()
    assert len(installed) == 3
    for wanted in (*names, "pestov:lemma-2"):
        assert suites.select(installed, [wanted]) == suites.select(built_in, [wanted])
    assert main(["cite", "lemma-2"]) == 0
    assert "smart-verify:pestov:lemma-2," in capsys.readouterr().out
