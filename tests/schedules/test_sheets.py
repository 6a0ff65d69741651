from fractions import Fraction

import pytest

from verify import InputError, read_hypotheses, read_law
from verify.formats.sheets import read_sheet


@pytest.mark.parametrize("separator", ",;\t")
def test_one_required_column_is_enough_to_find_the_separator(tmp_path, separator):
    file = tmp_path / "h.csv"
    file.write_text('Title\n"X","Low","high"\n\n"a,b",0,1\n'.replace(",", separator))
    sheet = read_sheet(file, ["x"])
    assert sheet.columns == ("x", "Low", "high")
    (row,) = sheet.rows
    assert (row.number, row.text("x"), row.integer("high")) == (4, f"a{separator}b", 1)


def test_a_decimal_comma_is_read_unless_it_could_group_thousands(tmp_path):
    file = tmp_path / "law.csv"
    file.write_text("x;p\n1,250;0,125\n1.250;1,25\n")
    first, second = read_sheet(file, ["x", "p"]).rows
    assert first.rational("p") == Fraction(1, 8)
    assert second.rational("p") == Fraction(5, 4)
    for row in (first, second):
        with pytest.raises(InputError, match=f"row {row.number}, column x.*thousands"):
            row.rational("x")


@pytest.fixture(params=["law", "hypotheses"])
def points(request, tmp_path):
    """The x of a file that is both a law and a list of hypotheses."""

    def read(*xs, separator=",", encoding="utf-8"):
        rows = [("x", "y", "p"), *((f'"{x}"', "0", str(int(x == xs[0]))) for x in xs)]
        file = tmp_path / "sheet.csv"
        file.write_text("\n".join(map(separator.join, rows)), encoding=encoding)
        if request.param == "law":
            return read_law(file).rows[0][0]
        return read_hypotheses(file).points[0]

    return read


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "utf-16", "utf-16-le", "utf-32"])
def test_another_encoding_is_refused(points, encoding):
    with pytest.raises(InputError, match="as UTF-8"):
        points("é", encoding=encoding)


@pytest.mark.parametrize(
    ("text", "x"),
    [
        *((half, Fraction(1, 2)) for half in ("50%", "50,0 %", "5e1%", " 1/2", "0.500")),
        ("e\N{COMBINING ACUTE ACCENT}", "é"),
        *((name, name) for name in ("item 3", "set-1", "3-way", "May", "0-10", "(0,1)", "5% off")),
    ],
)
def test_a_point_is_read_as_it_was_meant(points, text, x):
    assert points(text) == x


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((x, "date") for x in ("02-Jan", "Jan-02", "01. Mrz", "1/2/2026", "2026-01-02", "1月2日")),
        *((x, "thousands") for x in ("1,000", "1 000", "1'000", "1.000,5", "1.000.000")),
        *((x, "plain number") for x in ("1 1/2", "½", "'1/2", "=1/2")),
        *((x, "error") for x in ("#REF!", "#N/A", "####")),
        ("a\0", "control character"),
    ],
)
def test_a_spoilt_point_is_no_name(points, text, cause):
    with pytest.raises(InputError, match=f"row 2, column x.*{cause}"):
        points(text)


@pytest.mark.parametrize(
    ("separator", "other"), [(";", "0,5"), (";", "1"), ("\t", "1"), (",", "0,5")]
)
def test_a_point_that_may_group_thousands_is_refused(points, separator, other):
    with pytest.raises(InputError, match=r"row 2, column x: '1\.000' may have a thousands"):
        points("1.000", other, separator=separator)


@pytest.mark.parametrize(("separator", "other"), [(",", "2"), (";", "0.5"), ("\t", "0.125")])
def test_a_point_is_a_decimal_mark_where_the_file_shows_it(points, separator, other):
    assert points("1.125", other, separator=separator) == Fraction(9, 8)
