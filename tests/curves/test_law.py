from fractions import Fraction as F

import pytest

from verify import InputError, Law, curve, read_law

CLEAN = Law([(F(1, 2), 0, F(1, 4)), ("a", 1, F(3, 4))])


def saved(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "law.csv").write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("x,y,probability\n1/2,0,1/4\na,1,0.75\n", "utf-8"),
        ("My law;;\r\n\r\nX;Y;Probability\r\n0,5;0;0,25\r\na;1,0;7,5E-01\r\n;;\r\n", "utf-8-sig"),
        ("probability\tx\ty\tnote\n25%\t.5\tFALSE\trare\n75.00 %\t a \tTRUE\n", "utf-8"),
        ("x,y,probability\n0.5,0,1/8\nb,0,0\na,1,3/4\n2/4,0.0,0.125\n", "utf-8"),
    ],
)
def test_a_file_as_it_is_really_saved_gives_the_clean_law(tmp_path, text, encoding):
    path = saved(tmp_path, text, encoding)
    assert read_law(path) == CLEAN
    assert curve("histogram", path, 3) == curve("histogram", CLEAN, 3)


@pytest.mark.parametrize(
    ("zero", "one", "message"),
    [
        *(
            (date, "2/3", "row 2, column probability: .* date")
            for date in ("3-Jan", "Jan-03", "01. Mrz", "1/3/2026", "2026-01-03T00:00", "46025")
        ),
        ("0.333333333", "0.666666667", "looks like 1/3 rounded"),
        ("0.3333333333333333", "0.6666666666666667", "looks like 1/3 rounded"),
        ("14.2857%", "6/7", "looks like 1/7 rounded"),
        ("0.33", "0.66", "sum to 99/100 = 0.99, not to 1: if they were rounded"),
        ("25", "75", "sum to 100, not to 1: if they are percentages"),
        ("1/3", "1/2", "sum to 5/6, not to 1$"),
        ("1", "1e-900", "off by 1E-900"),
        ("-1/2", "3/2", "row 2, column probability is negative"),
        ("", "1", "is empty"),
        ("half", "1/2", "'half'"),
    ],
)
@pytest.mark.parametrize("read", [read_law, lambda path: curve("majority", path, 1)])
def test_a_spoilt_probability_is_refused_with_its_cause(tmp_path, read, zero, one, message):
    with pytest.raises(InputError, match=message):
        read(saved(tmp_path, f"x,y,probability\n0,0,{zero}\n0,1,{one}\n"))


@pytest.mark.parametrize("small", ["0.49999999", "1e-17", "0.123456789", "0.0009765625", "0.333"])
def test_a_decimal_that_is_no_rounded_fraction_is_read_exactly(tmp_path, small):
    law = read_law(saved(tmp_path, f"x,y,probability\n0,0,{small}\n0,1,{1 - F(small)}\n"))
    assert law.rows[0][2] == F(small)


def test_a_parameter_survives_letter_case_and_decimal_commas(tmp_path):
    path = saved(tmp_path, "x;y;probability\n0;0;0,5*P\n0;1;1 - p/2\n")
    assert curve("1nn", path, 3) == curve("1nn", [(0, 0, "p/2"), (0, 1, "1-p/2")], 3)


def test_a_spreadsheets_error_is_no_name_of_a_point(tmp_path):
    with pytest.raises(InputError, match=r"column x.*#REF!"):
        read_law(saved(tmp_path, "x,y,probability\n#REF!,0,1\n"))


@pytest.mark.parametrize("row", [(0.5, 0, 1), (0, 0.0, 1), (0, 0, 1.0)])
def test_a_float_is_refused(row):
    with pytest.raises(InputError, match="float"):
        Law([row])
