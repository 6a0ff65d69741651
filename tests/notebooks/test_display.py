"""What Jupyter shows of a result is true, and a suite's text cannot become markup."""

import re
from decimal import Decimal
from fractions import Fraction
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from verify import Cell, Enclosure, envelope, load_table
from verify.formats.jupyter import table_markdown
from verify.suite import Check, Finding, Verdict, run

QUARTER = Fraction(1, 4)


def number(latex):
    return Fraction(re.sub(r" \\times 10\^\{(-?\d+)\}", r"e\1", latex))


def test_a_cell_is_an_equation_only_if_it_is_exact():
    assert load_table().certificate(21, "1/4")._repr_latex_().endswith("N(21, 1/4) = 205$")
    assert Cell(8, 5, QUARTER, 7, 9)._repr_latex_() == (
        r"$\text{Lemma 8:}\quad 7 \le N(5, 1/4) \le 9$"
    )
    bracket = Cell(9, 5, QUARTER, Decimal("1.2e+400"), Decimal("1.3e+400"))
    assert r"1.2 \times 10^{400} \le N(5, 1/4) \le 1.3 \times 10^{400}" in bracket._repr_latex_()


def test_an_exact_envelope_is_a_fraction():
    assert envelope("1/4", 3)._repr_latex_() == r"$\dfrac{21}{64}$"
    assert envelope(0, 3)._repr_latex_() == "$0$"


@given(st.fractions(), st.integers(-60, 60), st.integers(1, 60))
def test_an_enclosure_is_rounded_outward(value, scale, digits):
    lower = value * Fraction(10) ** scale
    upper = lower + Fraction(1, 3 * 10**digits)
    low, high = map(number, Enclosure(lower, upper)._repr_latex_()[2:-2].split(r",\ "))
    assert lower - abs(lower) / 10**19 <= low <= lower
    assert upper <= high <= upper + abs(upper) / 10**19


def test_a_value_too_long_to_print_is_shown_as_an_interval():
    value = Fraction(1, 3**20000)
    low, high = map(number, Enclosure(value, value)._repr_latex_()[2:-2].split(r",\ "))
    assert low < value < high


def test_a_table_shows_each_threshold_or_a_bound_above_it():
    table = load_table()
    title, _, head, _, *rows = table._repr_markdown_().splitlines()
    levels = re.findall(r"t = (\S+)\$", head)
    count = 0
    for row in rows:
        n, *entries = re.findall(r"\$(.*?)\$", row)
        if n == r"\vdots":
            continue
        for t, entry in zip(levels, entries, strict=True):
            value, count = table.lookup(n, t).threshold, count + 1
            if entry.startswith(r"\le "):
                assert value <= number(entry[4:]) < value * Fraction(101, 100)
            else:
                assert int(entry) == value
    assert title.endswith(f"{count} of {len(table.cells)}")


def test_a_table_marks_brackets_and_leaves_missing_cells_empty():
    huge = Cell(9, 7, Fraction(1, 3), Decimal("1.2e+4000000"), Decimal("1.2301e+4000000"))
    *_, first, second = table_markdown([Cell(9, 5, QUARTER, 7, 9), huge]).splitlines()
    assert first == r"| $5$ | $\le 9$ |  |"
    assert second == r"| $7$ |  | $\le 1.24 \times 10^{4000000}$ |"


def test_the_text_of_a_suite_stays_text():
    text = "<b>x</b> & $y$ </table>"
    check = Check(
        id="mine",
        statement=text,
        verdict=Verdict.NOT_CHECKED,
        scope=text,
        method=text,
        work=lambda: Finding(Verdict.NOT_CHECKED, text),
    )
    (result,) = run(suites={"<i>": [check]})
    for thing, cells in ((check, [text] * 3), (result, [text] * 3 + ["none", text])):
        card = ElementTree.fromstring(thing._repr_html_())
        assert [cell.text for cell in card.iter("td")] == cells
        assert {element.tag for element in card.iter()} == {"table", "tr", "th", "td"}


def test_a_verdict_that_was_not_reached_is_shown_only_as_on_record():
    words = {"statement": "s", "scope": "s", "method": "m"}
    check = Check(id="mine", verdict=Verdict.PROVED, work=lambda: 1 / 0, **words)
    (result,) = run(suites={"mine": [check]})
    assert "mine: undecided (crashed; on record: proved)" in result._repr_html_()
    assert "mine (not run; on record: proved)" in check._repr_html_()
