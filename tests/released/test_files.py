"""Files that commit 2dd2bf9 wrote still open, whole. Never regenerate them."""

import json
import pickle
import shutil
import warnings
from pathlib import Path

import numpy as np
import pytest
from released.samples import results, rows
from released.test_interface import shape
from sklearn.exceptions import InconsistentVersionWarning

import verify
from verify.cli import main

FIRST = Path(__file__).parent / "2dd2bf9"


def stored(name):
    return json.loads((FIRST / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize(("name", "count"), [("cell.json", 1), ("claim.json", 1), ("table", 2)])
def test_certificates_and_tables_replay(name, count):
    assert verify.check(FIRST / name) == verify.CheckReport(count, ())


def test_a_table_is_read_and_can_be_extended(tmp_path):
    out = shutil.copytree(FIRST / "table", tmp_path / "table")
    old = verify.load_table(out).cells
    assert [cell.threshold for cell in old] == [81, 7]
    assert verify.build_table(out, [5, 7], ["1/20", "1/4"]).cells[:2] == old


def test_a_schedule_is_certified_as_it_stands(capsys):
    assert main(["schedule", "--check", str(FIRST / "schedule.json"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["steps"] == stored("schedule.json")["steps"]


def test_a_report_has_no_key_that_a_new_one_lacks(tmp_path):
    assert main(["run", "lemma-2", "eq-2", "--report", str(tmp_path / "new.json")]) == 0
    assert shape(stored("report.json")) <= shape(json.loads((tmp_path / "new.json").read_text()))


@pytest.mark.parametrize("name", ["tree", "circle"])
def test_a_pickled_classifier_predicts_and_learns_as_it_did(name):
    with warnings.catch_warnings(action="ignore", category=InconsistentVersionWarning):
        model = pickle.loads((FIRST / f"{name}.pickle").read_bytes())
    before, after, constants = stored("predictions.json")[name]
    X, y = rows()
    assert "".join(map(str, model.predict(X[:200]))) == before
    assert list(map(str, model.constants_)) == constants
    assert np.mean(model.partial_fit(X[3000:], y[3000:]).predict(X[:200]) != after) < 0.05


def test_pickled_results_equal_new_ones():
    assert pickle.loads((FIRST / "results.pickle").read_bytes()) == results()
