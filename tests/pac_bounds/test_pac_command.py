import json
from pathlib import Path

import pytest

from verify.cli import main

LEVELS = "--epsilon 1/4 --delta 1/20"
FILES = "--hypotheses zero-error-list.csv --law zero-error-law.csv"


@pytest.fixture
def pac(capsys, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2] / "examples" / "pac")

    def call(words):
        status = main(["pac", *words.split(), "--json"])
        return status, json.loads(capsys.readouterr().out)

    return call


def test_every_way_to_give_four_hypotheses_gives_the_same_sizes(pac):
    for way in ("hypotheses 4", "hypotheses 2**2", "points 2", "hypotheses thresholds.csv"):
        status, data = pac(f"--{way} {LEVELS} --realizable")
        assert (status, data["textbook"], data["sharp"]) == (0, "18", "15")


def test_the_text_has_no_realizable_size_with_a_tolerance(pac):
    status, data = pac(f"--points 2 {LEVELS} --realizable --tolerance 0.1")
    assert (status, data["textbook"], data["sharp"]) == (0, None, "57")


def test_a_probability_of_thousands_of_digits_is_printed_whole(pac):
    status, data = pac(f"{FILES} {LEVELS} --realizable --m 20000")
    assert (status, data["least"]) == (0, "5")
    assert data["failures"][0] == {"m": "4", "probability": "1/16"}
    chance = data["failures"][-1]["probability"]
    assert len(chance) == 2 + 6021 and int(chance[-20:]) == pow(2, 20000, 10**20)


def test_sums_that_are_too_long_have_status_3(pac, tmp_path):
    assert pac(f"{FILES} {LEVELS} --m 1e9")[0] == 3
    (tmp_path / "law.csv").write_text("x,y,probability\na,0,0.5001\na,1,0.4999\n")
    status, data = pac(
        f"--hypotheses coin-list.csv --law {tmp_path}/law.csv --epsilon 1e-5 --delta .1"
    )
    assert (status, data["least"]) == (3, None) and int(data["sufficient"]) < int(data["sharp"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--hypotheses 2 --law coin-law.csv", "needs the list"),
        ("--hypotheses 2 --m 5", "needs --law"),
        ("--hypotheses 1,000", "integer"),
        ("--hypotheses absent.csv", "absent.csv"),
        ("--points 0", "at least 1"),
        ("--points 2 --hypotheses 4", "not allowed"),
        ("--hypotheses coin-list.csv --law coin-law.csv --realizable", "not realizable"),
        (f"{FILES} --m 0", "at least 1"),
    ],
)
def test_bad_input_has_status_2(pac, words, message):
    status, data = pac(f"{words} {LEVELS}")
    assert status == 2 and message in data["error"]


def test_a_law_with_a_parameter_is_refused(pac, tmp_path):
    (tmp_path / "law.csv").write_text("x,y,probability\na,0,p\na,1,1-p\n")
    status, data = pac(f"--hypotheses coin-list.csv --law {tmp_path}/law.csv {LEVELS}")
    assert status == 2 and "row 2, column probability" in data["error"]
