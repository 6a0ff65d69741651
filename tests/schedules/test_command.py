import json
import shlex
from pathlib import Path

import pytest

from verify.cli import main

CSV = "epsilon,delta,N,a,b\n0.25,0.5,1,3,11\n0.25,0.5,21,214,2191\n"
FULL = "k,epsilon,delta,N,a,b,n\n1,,,,0,1,1\n2,1/4,1/2,1,3,11,16\n3,1/4,1/2,21,214,2191,2422\n"
SAME = "schedule --epsilon 1/4,1/4 --delta 1/2 --json"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line):
        status = main(shlex.split(line))
        out = capsys.readouterr().out
        return status, json.loads(out) if "--json" in line else out

    return run


@pytest.fixture
def check(run):
    def check(content):
        Path("mine").write_bytes(content if isinstance(content, bytes) else content.encode())
        return run("schedule --check mine --json")

    return check


def test_the_documented_output_is_the_real_one(run):
    page = (Path(__file__).parents[2] / "docs/guide/schedule.md").read_text(encoding="utf-8")
    status, text = run("schedule")
    assert status == 0
    assert f"$ smart-verify schedule\n{text}```" in page


def test_the_tower_stops_cleanly(run):
    status, text = run("schedule --epsilon 1/4 --delta 1/2")
    assert status == 0
    assert "Step 4 needs at least 10^278 points" in text
    assert "Step 5 is not computed" in text


def test_each_replay_command_gives_its_N(run):
    for step in run(SAME)[1]["steps"][1:]:
        _, cell = run(step["cell"]["replay"].removeprefix("smart-verify") + " --json")
        assert cell["threshold"] == step["N"]


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        FULL,
        CSV.lower(),
        CSV.upper(),
        CSV.replace(",", ";").replace(".", ","),
        CSV.replace("0.25", '"0,25"'),
        CSV.replace(",", "\t"),
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.replace("\n", ",,\r,,\r"),
        CSV.replace("epsilon,delta,N,a,b", "ε_k, δ_k, N_k, a_k, b_k"),
        ("Déjà vu; a, b\n\n" + CSV),
        CSV.replace("0.25", "25%"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_schedule(run, check, content):
    assert check(content) == (0, run(SAME)[1])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header row"),
        (b"\x00\xff\x80" * 9, "save it as UTF-8"),
        ("epsilon,delta,N,a,b\n", "no rows below"),
        (CSV.replace(",b", ""), "lacks the column b"),
        (CSV.replace(".", ","), "row 2 has 7 values"),
        (CSV.replace("2191", '"2,191"'), "row 3, column b: '2,191' may have a thousands"),
        (CSV.replace(",1,", ",1.000,"), "row 2, column N: '1.000' may have a thousands"),
        (CSV.replace("214", ""), "row 3, column a is empty"),
        (CSV.replace("0.5", "02-Jan"), "row 2, column delta: '02-Jan' looks like a date"),
        (CSV.replace("11", '"11'), "not valid CSV"),
        (FULL.lower(), "columns 4 and 7 are both named"),
        (FULL.replace("\n3,", "\n4,"), "row 4, column k must be 3"),
        (CSV + "\n" * 2**22, "limit of 4 MiB"),
        ('{"format": "other"}', "not a file of the format"),
        ("{", "valid JSON"),
    ],
    ids=range(15),
)
def test_a_file_that_cannot_be_read_names_the_cause(check, content, cause):
    status, data = check(content)
    assert status == 2
    assert cause in data["error"]


@pytest.mark.parametrize(
    "content",
    [CSV.replace("214", "213"), FULL.replace("2422", "2421"), FULL.replace("0,1,1", "0,3,1")],
)
def test_a_wrong_schedule_is_rejected(check, content):
    status, data = check(content)
    assert (status, data["admissible"]) == (1, False)


def test_the_commands_own_json_is_checked_in_every_number(run, check):
    data = run(SAME)[1]
    text = json.dumps(data)
    assert check(text) == check(text.encode("utf-16")) == (0, data)
    for old, new in [('"2422"', '"2423"'), ('"N": "21"', '"N": "19"')]:
        assert check(text.replace(old, new))[0] == 1
    assert check(text.replace('"21", "threshold": "21"', '"19", "threshold": "19"'))[0] == 1


def test_a_users_table_is_replayed(run):
    assert run("table --n 11 --t 1/4 --jobs 1 --out 'my table'")[0] == 0
    status, data = run(f"{SAME} --table 'my table'")
    replay = data["steps"][2]["cell"]["replay"]
    assert (status, replay) == (0, "smart-verify lookup 11 1/4 --table 'my table'")
    for file in Path("my table").rglob("*.json"):
        file.write_text(file.read_text().replace('"21"', '"19"'))
    status, data = run(f"{SAME} --table 'my table'")
    assert status == 1
    assert "lemma9-n11-t1_4 is rejected" in data["reason"]


def test_a_table_of_another_lemma_is_refused(run):
    assert run("table --n 11 --t 1/4 --lemma 8 --jobs 1 --out other")[0] == 0
    assert "not of Lemma 8" in run(f"{SAME} --table other")[1]["error"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--check absent", "No such file"),
        ("--check absent --steps 3", "--steps does not apply"),
        ("--epsilon 0,25", "decimal comma"),
        ("--epsilon 1/4,1/2", "epsilon_3 = 1/2"),
    ],
)
def test_bad_flags_name_the_cause(run, flags, cause):
    status, data = run(f"schedule {flags} --json")
    assert status == 2
    assert cause in data["error"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("k,epsilon,delta,N,a,b\n1,1/4,1/2,2,,\n", "start at k = 2"),
        ("1/4,1/2,2,0,0\nepsilon,delta,N,a,b\n1/4,1/2,1,3,11\n", "above the header"),
    ],
)
def test_a_row_that_would_go_unchecked_is_refused(text, cause, tmp_path, capsys):
    (tmp_path / "mine.csv").write_text(text)
    assert main(["schedule", "--check", str(tmp_path / "mine.csv")]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("terminal", [True, False])
@pytest.mark.parametrize("line", [SAME, "schedule --check mine.csv"])
def test_progress_shows_only_on_a_terminal(line, terminal, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.csv").write_text(CSV)
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    assert main(shlex.split(line)) == 0
    shown = capsys.readouterr().err
    assert ("3step" in shown or "3/3" in shown) if terminal else shown == ""
