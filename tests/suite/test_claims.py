"""A check that is just a claim."""

from dataclasses import replace

import pytest

from proofs_checks import pac, pestov
from verify import InputError
from verify.certified import claims
from verify.search.claims.outcomes import Stuck
from verify.suite import Check, Finding, Verdict, require, require_claim, run

TRUE, FALSE = "p*(1-p) <= 1/4 for p in [0, 1]", "p*(1-p) < 1/4 for p in [0, 1]"
BUILT_IN = {check.id: check for check in (*pestov.CHECKS, *pac.CHECKS) if check.claim}
# For each claim of the built-in suites, a small change that makes it false.
SLIPS = {
    "lemma-2": [("^(k+1)", "^(k+2)")],
    "eq-2-corrected": [("4^(-N)/2]", "4^(-N)]")],
    "remark-7-corrected": [("binomial(1,0)", "binomial(1,2)"), ("(2*k,k+1)", "(2*k,k+2)")],
    "pac-lookup": [("d*log(2)", "log(d)"), ("log(2/delta)", "log(1.99/delta)")],
    "pac-duplicates": [(">= 2*(", ">= 1.99*(")],
    "pac-zero-error": [("2^(-m)", "2^(-m-1)")],
}


def outcome(**fields):
    (result,) = run(suites={"mine": [Check(id="a", **fields)]})
    return result.status, result.verdict, result.basis


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"claim": TRUE}, ("passed", "proved", "certificate")),
        ({"claim": (TRUE, "pi > 3")}, ("passed", "proved", "certificate")),
        ({"claim": FALSE, "verdict": "refuted"}, ("passed", "refuted", "certificate")),
        ({"claim": FALSE}, ("unexpected", "refuted", "certificate")),
        ({"claim": (TRUE, FALSE)}, ("unexpected", "refuted", "certificate")),
        (
            {"claim": "1/p > 0 for p in [0, 1]", "verdict": "refuted"},
            ("failed", "undecided", "none"),
        ),
        ({"claim": "p > 5 for p in [1, 0]"}, ("failed", "undecided", "none")),
        ({"claim": "2p > 0"}, ("crashed", "undecided", "none")),
    ],
)
def test_the_verdict_is_that_of_the_certificate(fields, expected):
    assert outcome(**fields) == expected


def test_a_claim_that_the_search_leaves_open_has_no_basis(monkeypatch):
    monkeypatch.setattr(claims, "settled", lambda claim: Stuck((None,), claim.goals()[0], {}))
    assert outcome(claim="x < 7 for x in [0, 1]") == ("unexpected", "undecided", "none")


def test_no_other_words_stand_on_a_claims_certificate():
    with pytest.raises(InputError, match="title"):
        Check(id="a", claim=TRUE, statement="Every n is prime.")
    with pytest.raises(InputError, match="title"):
        replace(Check(id="a", claim=TRUE), claim="pi > 3")


def test_a_cross_check_can_only_fail_a_claim():
    def work(holds, verdict):
        return lambda: require(holds, "a case") or Finding(verdict, "seen")

    assert outcome(claim=TRUE, work=work(True, "instances")) == ("passed", "proved", "certificate")
    for claim, wrong in [
        (TRUE, work(False, "instances")),
        (TRUE, work(True, "refuted")),
        (FALSE, work(True, "proved")),
    ]:
        assert outcome(claim=claim, work=wrong) == ("failed", "undecided", "none")


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (TRUE, ("passed", "proved", "argument")),
        ("pi > 3", ("passed", "instances", "computation")),
        (FALSE, ("failed", "undecided", "none")),
    ],
)
def test_a_claim_as_a_step_does_not_certify_the_statement(step, expected):
    def work():
        require_claim(step)
        return Finding(Verdict.PROVED, "see the step")

    assert outcome(statement="It is so.", scope="all", method="Look.", work=work) == expected


@pytest.mark.parametrize("id", BUILT_IN)
def test_a_built_in_claim_rests_on_its_certificate_and_a_slip_in_it_is_refuted(printed, id):
    (row,) = (row for row in printed.values() if row["id"] == id)
    assert (row["verdict"], row["basis"]) == ("proved", "certificate")
    texts = BUILT_IN[id].claim
    for text, slip in zip([texts] if isinstance(texts, str) else texts, SLIPS[id], strict=True):
        assert outcome(claim=text.replace(*slip)) == ("unexpected", "refuted", "certificate")
