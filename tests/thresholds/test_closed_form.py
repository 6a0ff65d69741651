import json
from decimal import Decimal
from fractions import Fraction
from math import ceil, comb

import mpmath
import pytest
from thresholds.paper import holds

from verify import InputError, closed_form, load_table, threshold
from verify.cli.dispatch import main
from verify.formats.cell import cell_from_json, cell_to_json

NEAR_HALF = Fraction(1, 2) - Fraction(1, 10**99)


def g(n, p):
    vote = sum(comb(n, i) * p**i * (1 - p) ** (n - i) for i in range(n // 2 + 1, n + 1))
    return (1 - 2 * p) * vote / p


def test_every_shipped_cell_is_bracketed_and_the_large_ones_closely():
    for cell in load_table().cells:
        bound = closed_form(cell.n, cell.t)
        assert bound.lower <= cell.threshold <= bound.threshold
        if cell.threshold > 10**6:
            assert 4.32 < bound.threshold / cell.threshold < 5.15
        if cell.threshold > 10**12:
            assert cell.threshold < 2 * bound.lower


@pytest.mark.parametrize(
    ("lemma", "n", "t"),
    [
        (5, 1, "1/7"),
        (5, 3, "1/1000"),
        (5, 7, "0.49"),
        (5, 151, "2/7"),
        (8, 3, "1"),
        (8, 7, "1/2"),
        (8, 9, "99/100"),
        (8, 13, "1/13"),
        (9, 3, "1e-6"),
        (9, 5, "0.499"),
        (9, 10001, "1/4"),
        (9, 10**9 + 1, "1e-100"),
    ],
)
def test_searched_cells_are_bracketed(lemma, n, t):
    bound, cell = closed_form(n, t, lemma), threshold(n, t, lemma)
    assert bound.lower <= cell.lower <= cell.threshold <= bound.threshold


@pytest.mark.parametrize(
    ("lemma", "n", "t"),
    [(lemma, n, t) for lemma in (5, 8, 9) for n, t in ((1, "1/9"), (3, "1/10"), (5, "9/20"))]
    + [(8, 3, "1/2"), (8, 3, "1"), (9, 3, "1/20")],
)
def test_the_inequality_itself_holds_from_the_bound_on(lemma, n, t):
    first = closed_form(n, t, lemma).threshold
    assert all(holds(lemma, n, Fraction(t), N) for N in range(first, first + 8, 2))


@pytest.mark.parametrize("n", [3, 5, 21, 75])
@pytest.mark.parametrize("t", ["1e-100", "1e-3", "1/7", "0.45", NEAR_HALF, "1"])
def test_the_ends_are_the_formulas_rounded_outward(n, t):
    k, bound = n // 2, closed_form(n, t, 8)
    tau = min(Fraction(t), Fraction(k, n))
    scale = 1 / g(n, tau) ** 2
    upper = max(8 * k * k / tau, scale / 2)
    lower = scale / 15 if tau == bound.t and scale / 15 >= 576 * k * k / tau + 2 else n
    if upper < 10**300:
        assert (bound.lower, bound.threshold) == (ceil(lower) | 1, ceil(upper) | 1)
    else:
        assert isinstance(bound.threshold, Decimal)
        assert 1 <= Fraction(bound.threshold) / upper < 1.0002
        assert 1 <= lower / Fraction(bound.lower) < 1.0002


@pytest.mark.parametrize("t", ["1e-100", "1/20", "0.497"])
def test_the_largest_n_follows_the_asymptotic_law(t):
    n = 10**9 + 1
    with mpmath.workdps(40):
        x = mpmath.mpf(Fraction(t).numerator) / Fraction(t).denominator
        law = mpmath.pi / 4 * n * x / (1 - x) / (4 * x * (1 - x)) ** n
        assert 1 <= mpmath.mpf(str(closed_form(n, t).threshold)) / law < 1.001


@pytest.mark.parametrize("t", ["1e-100", "0.4996", "0.49994", NEAR_HALF, "1"])
@pytest.mark.parametrize("n", [1, 3, 10**9 + 1])
def test_the_result_is_a_well_formed_cell(n, t):
    bound = closed_form(n, t, 8)
    assert cell_from_json(cell_to_json(bound)) == bound
    assert bound.exact == (n == 1)


@pytest.mark.parametrize("arguments", [(4, "1/4"), (5, "1/2"), (5, 0.25), (5, "2", 8), (5, "0", 5)])
def test_what_threshold_refuses_is_refused(arguments):
    with pytest.raises(InputError):
        closed_form(*arguments)


def test_the_command_keeps_the_keys_of_threshold(capsys):
    assert main(["threshold", "5", "0.05", "--lemma", "8", "--closed-form", "--json"]) == 0
    expected = {"lemma": 8, "n": "5", "t": "1/20", "lower": "5", "threshold": "1151"}
    assert json.loads(capsys.readouterr().out) == expected | {"exact": False}


def test_the_command_writes_no_certificate(capsys, tmp_path):
    file = tmp_path / "cell.json"
    file.write_text("kept")
    assert main(["threshold", "5", "1/20", "--closed-form", "--certificate", str(file)]) == 2
    assert "no certificate" in capsys.readouterr().err
    assert file.read_text() == "kept"
