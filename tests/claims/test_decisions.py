"""What a decision tells its reader, and that nothing reaches it past the checker."""

import json
import pickle
from dataclasses import replace
from fractions import Fraction as F
from pathlib import Path

import mpmath
import pytest

from verify import check, prove
from verify.certified import claims
from verify.certified.searches import settled
from verify.checker.language.parser import parse_claim

PINSKER = "kl(p,q) >= {}*(p-q)^2 for p in [0, 1], q in (0, 1)"


def real(text):
    return mpmath.mpf(F(text).numerator) / F(text).denominator


def test_a_refutation_has_a_short_point_and_both_sides_there():
    decision = prove(PINSKER.format("2.001"))
    assert (decision.verdict, decision.undefined, decision.witness) == ("refuted", False, None)
    assert list(decision.point) == ["p", "q"] and max(map(len, decision.point.values())) <= 9
    with mpmath.workdps(60):
        p, q = map(real, decision.point.values())
        kl = p * mpmath.log(p / q) + (1 - p) * mpmath.log((1 - p) / (1 - q))
        for side, value in zip(decision.sides, (kl, real("2.001") * (p - q) ** 2), strict=True):
            assert real(side.lower) - 1e-50 <= value <= real(side.upper) + 1e-50
    left, right = decision.sides
    assert F(left.upper) < F(right.lower)


def test_the_sides_get_the_digits_that_tell_them_apart():
    left, right = prove("exp(pi*sqrt(163)) == 640320^3 + 744").sides
    assert left.upper.startswith("262537412640768743.999999999999")
    assert F(right.lower) == F(right.upper) == 640320**3 + 744


def test_a_chain_names_the_link_that_fails():
    decision = prove("0 <= x^2 <= x for x in [0, 2]")
    x = F(decision.point["x"])
    assert "x^2 <= x is false" in decision.reason
    assert F(decision.sides[0].lower) <= x**2 <= F(decision.sides[0].upper) and x**2 > x


def test_a_strict_claim_may_fail_at_e_alone():
    assert prove("log(x) < x/e for x in (0, inf)").point == {"x": "e"}


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        ("p*log(p) <= 0 for p in [0, 1]", "xlogy"),
        ("kl(p,q) >= 0 for p in [0, 1], q in [0, 1]", "kl is undefined where"),
        ("x >= 0 for a in [0, 1], x in [0, 1/a]", "a range or a condition"),
        ("1/0 > 0", "division by zero"),
    ],
)
def test_undefined_never_reads_as_false(cli, claim, said):
    status, data = cli("prove", claim, "--json", "--certificate", "c.json")
    assert (status, data["undefined"], data["sides"]) == (1, True, None)
    assert said in data["reason"]
    for words in (["prove", claim], ["prove", claim, "--format", "latex"], ["check", "c.json"]):
        text = cli(*words)[1]
        assert "undefined" in text and "false" not in text and "fails" not in text


def test_a_refutation_is_saved_and_replayed_and_never_passes_for_a_proof(cli):
    status, data = cli("prove", "2^n >= n^2 for n in 1..inf", "--json", "--certificate", "c.json")
    assert (status, data["point"]) == (1, {"n": "3"})
    assert [side["lower"] for side in data["sides"]] == ["8", "9"]
    assert cli("check", "c.json", "--json") == (
        0,
        {"checked": 1, "rejected": [], "verdict": "refuted"},
    )
    assert "At n = 3" in cli("check", "c.json")[1] and "proved" not in cli("check", "c.json")[1]
    document = json.loads(Path("c.json").read_text())
    for change in ({"verdict": "proved"}, {"claim": "2^n >= n^2 for n in 4..inf"}):
        Path("c.json").write_text(json.dumps(document | change))
        assert cli("check", "c.json")[0] == 1


def test_a_refutation_keeps_the_proof_that_it_replaces(cli):
    cli("prove", "pi > 3", "--certificate", "c.json")
    assert "c.json.old" in cli("prove", "pi > 4", "--certificate", "c.json")[1]
    assert check("c.json").refutes and not check("c.json.old").refutes


@pytest.mark.parametrize(
    ("asked", "answered"), [("p <= 1", "p <= 1/2"), ("p <= 1/2", "p <= 1"), ("p < 1", "p <= 1")]
)
def test_a_search_that_lies_decides_nothing(monkeypatch, asked, answered):
    lie = settled(parse_claim(answered, (F(0), F(1))))
    monkeypatch.setattr(claims, "settled", lambda *_: lie)
    decision = prove(asked, 0, 1)
    assert (decision.verdict, decision.certificate, decision.point) == ("undecided", None, None)


def test_an_undecided_claim_says_what_is_proved_what_is_left_and_what_to_try(stuck, cli):
    stuck(x=F(1, 3) + F(1, 10**80))
    claim = "0 < exp(x) >= x + 1/2 for x in [0, 1]"
    decision = prove(claim)
    low, high = decision.box
    assert decision.verdict == "undecided" and 0 < low < F(1, 3) < high < 1
    assert max(low.denominator, high.denominator) <= 10**7
    assert "x = 0.3333." in decision.reason and "Try " in decision.reason
    first, below, above = decision.parts
    assert first.claim == "0 < exp(x) for x in [0, 1]"
    assert parse_claim(below.claim).cell.binders[0].high.value == low
    assert parse_claim(above.claim).cell.binders[0].low.value == high
    assert [check(part).rejected for part in decision.parts] == [()] * 3
    with pytest.raises(TypeError, match="truth value"):
        bool(decision)
    status, data = cli("prove", claim, "--json", "--certificate", "c.json")
    assert (status, len(data["parts"]), Path("c.json").exists()) == (3, 3, False)


def test_an_undecided_claim_for_all_n_is_proved_for_the_first(stuck):
    stuck()
    decision = prove("n + 1 <= 2^n for n in 1..inf")
    assert [part.claim for part in decision.parts] == ["n + 1 <= 2^n for n in 1..20"]
    assert "n in 21..inf" in decision.reason


@pytest.mark.parametrize("scope", ["x in [1, 0]", "x in 3..2", "x in [0, 1] where x > 2"])
def test_an_empty_range_is_proved_with_a_warning(scope):
    decision = prove(f"x < -5 for {scope}")
    assert decision.verdict == "proved" and "Warning: no point" in str(decision)


def test_the_citation_of_an_empty_claim_says_so(cli):
    cli("prove", "x < -5 for x in [1, 0]", "--certificate", "c.json")
    assert "says nothing" in cli("cite", "c.json", "--json")[1]["scope"]


def test_a_range_with_a_point_has_no_warning():
    assert prove("x > 0 for x in [0, 1] where x >= 1").warning is None


def test_a_decision_survives_pickling():
    decision = prove("x < 1 for x in [0, 1]")
    copy = pickle.loads(pickle.dumps(decision))
    assert (copy, copy.point, copy.refutation) == (decision, {"x": "1"}, decision.refutation)


@pytest.mark.parametrize("claim", ["sin(x) <= x for x in [0, 1]", "x_1 < 1 for x_1 in [0, 1]"])
def test_a_certificate_is_cited_after_its_replay(cli, claim):
    decision = prove(claim)
    certificate = decision.certificate if decision.verdict == "proved" else decision.refutation
    certificate.save("mine.json")
    status, data = cli("cite", "mine.json", "--json")
    assert (status, data["claim"], data["verdict"]) == (0, claim, decision.verdict)
    assert data["basis"] == "certificate" and data["digest"] in data["citation"]
    assert cli(*data["command"].split()[1:], "--json")[1]["digest"] == data["digest"]

    Path("mine.json").write_text(json.dumps(json.loads(Path("mine.json").read_text()), indent=3))
    assert cli("cite", "mine.json", "--json")[1]["digest"] == data["digest"]
    replace(certificate, claim=claim.replace("[0, 1]", "[-1, 0]")).save("mine.json")
    status, text = cli("cite", "mine.json")
    assert status == 1 and "cannot cite" in text and "@misc" not in text


def test_other_files_are_cited_or_named_for_what_they_are(cli):
    first = Path(__file__).parents[1] / "released" / "2dd2bf9"
    assert cli("cite", str(first / "claim.json"), "--json")[1]["verdict"] == "proved"
    cell = cli("cite", str(first / "cell.json"), "--json")[1]
    assert cell["digest"] == cli("cite", "N(5,1/20)", "--json")[1]["digest"]
    status, text = cli("cite", str(first / "table" / "table.json"))
    assert status == 2 and "--table" in text
    assert cli("cite", "absent.json")[0] == 2
    Path("eq-2").write_text("notes")
    assert cli("cite", "eq-2", "--json")[1]["id"] == "pestov:eq-2"
