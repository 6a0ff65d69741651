import json

import pytest
from sympy import Rational

from proofs_checks import pac
from proofs_checks.pac import duplicates, lookup, zero_error
from verify import Hypotheses, Law, erm
from verify.cli import main
from verify.suite import run, runner


def test_the_three_examples_reach_their_verdicts_and_are_reported(capsys, tmp_path):
    ids = [check.id for check in pac.CHECKS]
    assert main(["run", *ids, "--json", "--report", str(tmp_path / "r.tex")]) == 0
    rows = json.loads(capsys.readouterr().out)["checks"]
    assert [(row["suite"], row["id"], row["verdict"]) for row in rows] == [
        ("pac", "pac-lookup", "instances"),
        ("pac", "pac-duplicates", "instances"),
        ("pac", "pac-zero-error", "proved"),
    ]
    assert "zero-error" in (tmp_path / "r.tex").read_text()


def test_the_zero_error_example_can_be_cited(capsys):
    assert main(["cite", "pac-zero-error"]) == 0
    assert capsys.readouterr().out.startswith("@misc{smart-verify:pac:pac-zero-error,")


def test_a_listing_names_suites_only_if_two_share_an_id(capsys, monkeypatch):
    assert main(["run", "pac-zero-error", "eq-3"]) == 0
    text = capsys.readouterr().out
    assert text.startswith("pac-zero-error ") and "\neq-3 " in text
    monkeypatch.setattr(runner, "discover", lambda: dict.fromkeys("ab", (zero_error.CHECK,)))
    assert main(["run"]) == 0
    text = capsys.readouterr().out
    assert "\n  a:pac-zero-error " in text and "\n  b:pac-zero-error " in text


def last_within(hypotheses, sample, tolerance=0):
    columns = [h.labels for h in hypotheses][::-1]
    return erm(Hypotheses(hypotheses.points, columns), sample, tolerance)


@pytest.mark.parametrize(
    ("module", "name", "wrong"),
    [
        (lookup, "size", lambda d, epsilon, realizable: 3 if realizable else 55),
        (lookup, "size", lambda d, epsilon, realizable: 22 if realizable else 3),
        (duplicates, "erm", last_within),
        (duplicates, "size", lambda hypotheses: 1),
        (duplicates, "size", lambda hypotheses: 30 + len(hypotheses)),
        (zero_error, "probability", lambda m: Rational(1, 2) ** (m + 1)),
        (zero_error, "probability", lambda m: Rational(1, 2) / m),
        (zero_error, "erm", lambda hypotheses, sample: hypotheses[1]),
        (zero_error, "EXAMPLE", ("b", 0)),
        (zero_error, "LAW", Law([("a", 0, "2/3"), ("b", 0, "1/3")])),
    ],
)
def test_a_wrong_variant_is_refused(monkeypatch, module, name, wrong):
    monkeypatch.setattr(module, name, wrong)
    (result,) = run(suites={"pac": [module.CHECK]})
    assert (result.status, result.verdict) == ("failed", "undecided")
