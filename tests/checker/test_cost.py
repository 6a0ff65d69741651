import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from verify import InputError, Undecided, build_table, check, load_table
from verify.checker import files
from verify.checker.budget import STEPS, budget
from verify.checker.thresholds.replay import replay
from verify.cli import main


def test_many_pieces_at_a_high_precision_are_refused_before_any_replay():
    certificate = load_table().certificate(5, "1/20")
    costly = replace(certificate, precision=4096, blocks=certificate.blocks * 100)
    assert "at 4096 bits" in check(costly).rejected[0].reason


def steps(certificate):
    with budget(STEPS) as meter:
        replay(certificate)
    return meter.spent


def test_the_count_does_not_depend_on_what_ran_before_and_is_far_below_the_budget():
    certificate = load_table().certificate(101, "1/20")
    assert 0 < steps(certificate) == steps(certificate) < STEPS // 100


def test_a_costly_claim_is_undecided_and_never_reads_as_accepted(tmp_path, monkeypatch, capsys):
    tail = "binom_sf(5*10^17, 10^18, p)"
    piece = {"u": "1/2", "v": "1/2", "centre": "1/2", "order": 0, "precision": 4096}
    document = {"format": "smart-rule-verify/claim", "version": 1, "claim": f"{tail} <= 1"}
    proofs = [{"method": "taylor", "pieces": [piece]}] * 3
    path = tmp_path / "claim.json"
    path.write_text(json.dumps({**document, "on": ["1/2", "1/2"], "proofs": proofs}))
    monkeypatch.setattr(files, "STEPS", STEPS // 100)
    assert main(["check", str(path), "--json"]) == 3
    printed = json.loads(capsys.readouterr().out)
    assert printed["verdict"] == "undecided" and "rejected" not in printed


def test_each_row_of_a_table_has_a_budget_that_effort_multiplies(tmp_path, monkeypatch):
    table = build_table(tmp_path, [1, 5], "1/20")
    monkeypatch.setattr(files, "STEPS", steps(table.certificate(5, "1/20")) // 2)
    with pytest.raises(Undecided, match=r"1 of 2 cells; lemma9-n5-t1_20 is undecided"):
        check(tmp_path)
    with ThreadPoolExecutor(2) as pool:
        assert check(tmp_path, executor=pool, effort=3).rejected == ()
    (tmp_path / "certificates/lemma9-n1-t1_20.json").unlink()
    assert [each.cell for each in check(tmp_path).rejected] == [
        "lemma9-n1-t1_20",
        "lemma9-n5-t1_20",
    ]
    with pytest.raises(InputError, match="effort"):
        check(tmp_path, effort=0)


def test_a_file_of_very_many_values_is_refused_unparsed(tmp_path):
    (tmp_path / "many.json").write_text("[" + "[]," * 2**22 + "[]]")
    assert "values" in check(tmp_path / "many.json").rejected[0].reason
