"""A stranger's certificate is stopped by the budget of work, or by a stated limit."""

import json

import pytest
from checker.claims.costly import COSTLY, UNIT, repeated
from checker.claims.honest import PINSKER
from checker.claims.writing import BOX, by, proved, reason

from verify import Undecided, check
from verify.checker import files
from verify.checker.budget import STEPS, budget
from verify.checker.claims.replay import replay_claim
from verify.formats.claim import claim_to_json


@pytest.mark.parametrize("name", COSTLY)
def test_a_costly_certificate_runs_out_of_budget(name, monkeypatch):
    monkeypatch.setattr(files, "STEPS", 600_000)
    with pytest.raises(Undecided, match="budget"):
        check(COSTLY[name]())


def test_the_count_of_work_does_not_depend_on_what_ran_before():
    counts = set()
    for _ in range(3):
        with budget(STEPS) as meter:
            replay_claim(PINSKER)
        counts.add(meter.spent)
    assert len(counts) == 1 and 0 < counts.pop() < STEPS // 100


def test_a_very_deep_proof_is_rejected(tmp_path):
    document = claim_to_json(proved("1 < 0", BOX))
    links = [["rewrite", [], [], [i]] for i in range(5000)]
    document["steps"] = [document["steps"][0], *links, ["claim", [], [], [5000]]]
    (tmp_path / "deep.json").write_text(json.dumps(document))
    assert reason(tmp_path / "deep.json") == "it is nested too deeply"


def test_a_very_deep_hint_is_rejected():
    hint = repeated(lambda inner: (inner,), (), 6)
    assert reason(proved(UNIT, by("box", hint))) == "a hint is malformed"


def test_very_many_conditions_are_refused_at_once():
    assert "100 conditions" in reason(proved(f"{UNIT} where x{'<x' * 40000}", BOX))
