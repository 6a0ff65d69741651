import dataclasses
import json
import shutil
from pathlib import Path

import pytest

import verify
from verify.cli import main
from verify.cli.dispatch import COMMANDS

FROZEN = Path(__file__).parent.parent / "tables" / "version1"
CELL = {"lemma": 9, "n": "5", "t": "1/20", "lower": "81", "threshold": "81", "exact": True}


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command line in a scratch directory that holds a table called `mine`."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(FROZEN, "mine")

    def run(line):
        status = main(line.split())
        out = capsys.readouterr().out
        return status, json.loads(out) if "--json" in line else out

    return run


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_command_has_help(run, command):
    status, text = run(f"{command} --help")
    assert status == 0
    assert text.startswith("usage: smart-verify")


def test_version(run):
    assert run("--version") == (0, f"smart-verify {verify.__version__}\n")


@pytest.mark.parametrize("t", ["1/20", "0.05", "5e-2"])
def test_threshold_reads_t_exactly(run, t):
    assert run(f"threshold 5 {t} --json") == (0, CELL)


def test_check_prints_the_claim_of_a_saved_certificate(run):
    run("threshold 21 2/5 --lemma 8 --certificate c.json")
    assert run("check c.json") == (0, "proved Lemma 8: N(21, 2/5) = 25\n1 checked, 0 rejected\n")


def test_a_bracket_past_300_digits_is_a_success(run):
    status, data = run("threshold 10001 1/4 --json")
    assert (status, data["exact"]) == (0, False)
    assert "e+" in data["threshold"]


def test_an_integer_bracket_is_printed_with_status_3(run, monkeypatch):
    bracket = dataclasses.replace(verify.threshold(5, "1/20"), lower=41)
    monkeypatch.setattr("verify.certified.thresholds.threshold", lambda *_: bracket)
    assert run("threshold 5 1/20 --json") == (3, {**CELL, "lower": "41", "exact": False})


def test_undecided_has_status_3(run, monkeypatch):
    def give_up(*_):
        raise verify.Undecided("too hard")

    monkeypatch.setattr("verify.certified.thresholds.threshold", give_up)
    assert run("threshold 5 1/20 --json") == (3, {"error": "too hard", "verdict": "undecided"})


def test_lookup_reads_the_shipped_table(run):
    assert run("lookup 5 1/20 --json") == (0, CELL)


def test_a_bound_from_another_cell_claims_no_lower_end(run):
    expected = {**CELL, "n": "3", "t": "1/10", "lower": None, "exact": False, "source": CELL}
    assert run("lookup 3 0.1 --table mine --bound --json") == (0, expected)
    assert "N(3, 1/10) <= 81" in run("lookup 3 0.1 --table mine --bound")[1]


@pytest.mark.parametrize("files", [["table.json"], ["table.json", "certificates/*n5-t1_20.json"]])
@pytest.mark.parametrize("line", ["check mine", "lookup 5 1/20 --table mine"])
def test_a_tampered_table_has_status_1(run, files, line):
    for pattern in files:
        (path,) = Path("mine").glob(pattern)
        path.write_text(path.read_text().replace('"81"', '"41"'))
    status, data = run(f"{line} --json")
    assert status == 1
    assert "threshold" not in data
    assert data["rejected"][0].keys() == {"cell", "reason"}
    assert data["rejected"][0]["cell"] == "lemma9-n5-t1_20"


def test_a_rejected_certificate_is_never_called_proved(run):
    text = Path("mine/certificates/lemma9-n5-t1_20.json").read_text()
    Path("c.json").write_text(text.replace('"81"', '"41"'))
    status, text = run("check c.json")
    assert status == 1
    assert not any(line.startswith("proved") for line in text.splitlines())


def test_check_counts_cells(run):
    assert run("check mine --json") == (0, {"checked": 8, "rejected": []})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("threshold 4 1/4", "use n = 3"),
        ("threshold 5 -1/4", "out of range"),
        ("threshold 5 -5e-2", "out of range"),
        ("threshold 5 1/0", "must be a rational"),
        ("threshold 5", "required: T"),
        ("threshold 5 1/4 --lemma 7", "invalid choice"),
        ("threshold 5 1/4 --certificate absent/c.json", "cannot write"),
        ("frobnicate", "invalid choice"),
        ("check absent", "does not exist"),
        ("check mine/table.csv", "is an export"),
        ("lookup 7 1/4 --table mine", "no cell"),
        ("table --out new --t -1/4,1/4", "out of range"),
        ("table --out new --n 4", "use n = 3"),
        ("table --out new --n 3,,5", "must be an integer"),
        ("table --out new --n 9:3", "not a range"),
        ("table --out new --n 4:4", "not a range"),
        ("table --out new --n 1:9:2", "not a range"),
        ("table --out new --n 1:1e9", "limited to 10000 cells"),
        ("table --out new --jobs 0", "--jobs"),
        ("table --out mine/table.csv", "cannot write"),
        ("table --out mine", "would lose"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, capsys, line, message):
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert message in err
    status, data = run(f"{line} --json")
    assert status == 2
    assert message in data["error"]
    assert not Path("new").exists()


def test_a_lone_certificate_cannot_stand_in_for_a_table(run):
    shutil.copy("mine/certificates/lemma9-n5-t1_20.json", "mine/table.json")
    status, found = run("check mine/table.json --json")
    assert (status, found["checked"], found["rejected"][0]["cell"]) == (1, 0, "table.json")
