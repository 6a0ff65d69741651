import json
from fractions import Fraction as F
from pathlib import Path

import pytest

import verify
from verify.cli import main
from verify.plots.learning_curves import learning_curve

LAWS = Path(__file__).parents[2] / "examples" / "laws"


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.chdir(LAWS)

    def command(words, *more):
        status = main(["curve", *words.split(), *map(str, more), "--json"])
        return status, json.loads(capsys.readouterr().out)

    return command


def test_a_rise_is_reported_in_strings_with_status_0(run):
    status, data = run("1NN neighbour.csv --max-n 5")
    assert (status, data["errors"][0], data["rises"]) == (0, "19/200", ["3", "4"])


def test_the_options_reach_the_rules(run):
    _, data = run("erm noisy.csv --hypotheses three-hypotheses.csv --tolerance 1 --max-n 2")
    assert data["errors"] == ["1/2", "1/2"]
    _, data = run("circle-printed circle.csv --schedule circle-schedule.csv --max-n 70")
    assert data["rises"] == ["69"]


def test_a_region_has_exact_ends(run):
    _, data = run("1nn neighbour-family.csv --max-n 6")
    (region,) = data["regions"]["5"]
    zero = {"closed": False, "polynomial": ["0", "1"], "lower": "0", "upper": "0", "decimal": "0"}
    assert (data["rises"], region["left"]) == (list(data["regions"]), zero)
    lower, upper = F(region["right"]["lower"]), F(region["right"]["upper"])
    assert (1 - lower) ** 3 > 2 * lower**3 > 0 > (1 - upper) ** 3 - 2 * upper**3


def test_errors_of_many_thousand_digits_are_printed(run, tmp_path):
    (path := tmp_path / "law.csv").write_text(f"x,y,probability\n0,0,1e-900\n0,1,0.{'9' * 900}\n")
    status, data = run("majority --max-n 9", path)
    assert status == 0
    assert len(data["errors"][-1]) > 9000


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("erm noisy.csv --max-n 3", "needs --hypotheses"),
        ("1nn noisy.csv --max-n 3 --tolerance 0", "has no --tolerance"),
        ("1nn missing.csv --max-n 3", "missing.csv"),
        ("1nn three-hypotheses.csv --max-n 3", "lacks the column y"),
        ("1nn noisy.csv --max-n 1e9", "from 1 to 10000"),
        ("1nn noisy.csv --max-n 3 --plot curve.gif", ".pdf"),
    ],
)
def test_bad_input_has_status_2(run, words, message):
    status, data = run(words)
    assert status == 2
    assert message in data["error"]


def test_a_family_is_plotted(run, tmp_path):
    assert run("1nn neighbour-family.csv --max-n 5 --plot", tmp_path / "curve.pdf")[0] == 0
    assert (tmp_path / "curve.pdf").read_bytes().startswith(b"%PDF")


def test_the_figure_marks_the_end_of_each_rise():
    result = verify.curve("1nn", LAWS / "neighbour.csv", 5)
    errors, marks = learning_curve(result).axes[0].lines
    assert list(errors.get_ydata()) == list(map(float, result.errors))
    assert list(marks.get_xdata()) == [n + 1 for n in result.rises]
