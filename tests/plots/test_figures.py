"""The drawn values, against exact arithmetic and the certified table."""

from fractions import Fraction
from math import comb

import pytest

from verify import InputError, L, envelope, load_table, plots, threshold
from verify.plots.quantities import Margin, precision


def drawn(axes, start):
    (line,) = (line for line in axes.lines if line.get_label().startswith(start))
    return list(zip(line.get_xdata(), line.get_ydata(), strict=True))


def exact_margin(n, t, N, p):
    """Lemma 9 as the paper writes it."""
    S = sum(comb(N, i) * p**i * (1 - p) ** (N - i) for i in range(N + 1) if t * N < i < (1 - t) * N)
    left = S * envelope(p, N).upper + (1 - S) * L(p, N)
    return float((L(p, n) - left) / (L(p, n) - p))


@pytest.mark.parametrize("n", [1, 7, 101])
def test_the_error_curves_are_the_exact_ones(n):
    axes = plots.error(n).axes[0]
    curves = {
        "$L": lambda p: L(p, n),
        "envelope": lambda p: envelope(p, n).lower,
        "Bayes": lambda p: min(p, 1 - p),
    }
    for label, exact in curves.items():
        for p, y in drawn(axes, label)[::37]:
            assert y == pytest.approx(float(exact(Fraction(p))), abs=1e-11)


@pytest.mark.parametrize(("n", "t", "N"), [(5, "1/20", 79), (7, "1/4", 21), (3, "9/20", 5)])
def test_the_margin_is_that_of_the_paper(n, t, N):
    for p, y in drawn(plots.margin(n, t, N).axes[0], "margin")[3:-1:31]:
        assert y == pytest.approx(exact_margin(n, Fraction(t), N, Fraction(p)), abs=1e-8)


def test_the_grid_is_that_of_the_block_which_holds_N():
    (block,) = (b for b in load_table().certificate(5, "1/20").blocks if b.first == 83)
    axes = plots.margin(5, "1/20", 85).axes[0]
    spans = [p.get_patch_transform().transform_path(p.get_path()) for p in axes.patches]
    ends = [end for span in spans for end in span.get_extents().intervalx]
    assert ends == pytest.approx([float(end) for piece in block.pieces for end in piece[:2]])


def test_a_size_below_the_threshold_has_no_grid_and_is_not_called_certified():
    figure = plots.margin(5, "1/20", 79)
    assert not any(axes.patches for axes in figure.axes)
    assert not any("certified" in text.get_text() for text in figure.legends[0].get_texts())
    assert drawn(figure.axes[0], "worst")[0][1] < 0


def test_the_worst_margin_is_below_every_exact_value_near_it():
    with precision(79):
        p, least = map(float, Margin(5, Fraction(1, 20), 79).worst())
    values = [exact_margin(5, Fraction(1, 20), 79, Fraction(i, 1000)) for i in range(1, 75)]
    assert least <= min(values) < least + 1e-3
    assert least == pytest.approx(exact_margin(5, Fraction(1, 20), 79, Fraction(p)))


@pytest.mark.parametrize("cell", load_table().cells[50::23], ids=lambda c: f"{c.n},{c.t}")
def test_the_worst_margin_changes_sign_at_the_certified_threshold(cell):
    with precision(cell.threshold):
        assert Margin(cell.n, cell.t, cell.threshold).worst()[1] > 0
        assert Margin(cell.n, cell.t, cell.threshold - 2).worst()[1] < 0


def test_a_threshold_of_73_digits_is_drawn_with_a_positive_margin():
    figure = plots.margin(101, "1/20")
    assert "73" in figure.get_suptitle()
    assert 0 < drawn(figure.axes[0], "worst")[0][1] < 1e-69


def test_the_sawtooth_marks_the_first_size_that_works_and_the_threshold():
    (axes,) = plots.sawtooth().axes
    assert drawn(axes, "first $N$ that works")[0][0] == 41
    assert drawn(axes, "certified")[0][0] == 81
    assert [N for N, _ in drawn(axes, "holds") if N < 81] == [41, 61, 63, 65, 67, 69]


def test_a_sawtooth_that_does_not_start_at_n_claims_only_what_it_drew():
    (axes,) = plots.sawtooth(21, "1/10").axes
    assert drawn(axes, "first $N$ drawn")[0][0] < 0
    assert max(x for x, _ in drawn(axes, "fails")) == -2


def test_a_cell_outside_the_table_is_certified_first():
    (axes,) = plots.sawtooth(7, "0.13").axes
    assert drawn(axes, "certified")[0][0] == threshold(7, "0.13").threshold


def test_growth_draws_the_table():
    table = load_table()
    lines = plots.growth().axes[0].lines
    for style in ("-", "--"):
        points = sum(len(line.get_xdata()) for line in lines if line.get_linestyle() == style)
        assert points == len(table.cells)
    expected = [(n, table.lookup(n, "1/4").threshold) for n in range(1, 22, 2)]
    assert drawn(plots.growth(21, "0.25").axes[0], "$t = 1/4$") == expected
    assert plots.growth(5, "1/20").axes[0].lines[1].get_xydata()[-1].tolist() == [5, 1151]


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("error", {"n": 4}, "even"),
        ("error", {"n": 10003}, "10001"),
        ("margin", {"t": 0.25}, "not exact"),
        ("margin", {"t": "1/2"}, "out of range"),
        ("margin", {"t": "1e-7"}, "denominator"),
        ("margin", {"N": 206}, "odd"),
        ("margin", {"N": 19}, "at least n = 21"),
        ("margin", {"N": 10**100 + 1}, "100 digits"),
        ("margin", {"n": 1001, "t": "1/20"}, "100 digits"),
        ("sawtooth", {"n": 1}, "no sawtooth"),
        ("sawtooth", {"n": 1003}, "1001"),
        ("growth", {"t": "1/7"}, "choose from 1/20"),
        ("growth", {"n": 103}, "101"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_its_cause(name, arguments, cause):
    with pytest.raises(InputError, match=cause):
        plots.FIGURES[name](**arguments)


def test_a_sawtooth_of_too_many_sizes_is_refused(monkeypatch):
    monkeypatch.setattr("verify.plots.margins.MAX_SIZES", 10)
    with pytest.raises(InputError, match="more than 10 values"):
        plots.sawtooth()
