"""How results look in Jupyter. Rounding is outward, and a suite's text stays text."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from fractions import Fraction
from html import escape

from verify.formats.cell import Cell
from verify.formats.notation import rounded

_ROWS, _COLUMNS = 12, 10


def interval_latex(lower: Fraction, upper: Fraction) -> str:
    if lower == upper and max(abs(lower.numerator), lower.denominator) < 10**40:
        top, bottom = lower.as_integer_ratio()
        return f"${top}$" if bottom == 1 else rf"$\dfrac{{{top}}}{{{bottom}}}$"
    low, high = rounded(lower, 20, ROUND_FLOOR), rounded(upper, 20, ROUND_CEILING)
    return rf"$[{_latex(low)},\ {_latex(high)}]$"


def _latex(number: Decimal) -> str:
    mantissa, _, exponent = f"{number:g}".partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa


def table_markdown(cells: Sequence[Cell]) -> str:
    """n down and t across. A threshold that is long or not exact shows as an upper bound."""
    found = {(cell.n, cell.t): cell for cell in cells}
    sizes, levels = sorted({n for n, _ in found}), sorted({t for _, t in found})[:_COLUMNS]
    rows = [["$n$", *(f"$t = {t}$" for t in levels)], ["--:"] * (len(levels) + 1)]
    shown = sizes if len(sizes) <= _ROWS else [*sizes[: _ROWS - 1], sizes[-1]]
    rows += [[f"${n}$", *(_entry(found.get((n, t))) for t in levels)] for n in shown]
    if shown != sizes:
        rows.insert(-1, [r"$\vdots$"] * (len(levels) + 1))
    count = sum((n, t) in found for n in shown for t in levels)
    title = f"$N(n,t)$ of Lemma {cells[0].lemma}; cells shown: {count} of {len(cells)}"
    return "\n".join([title, "", *(f"| {' | '.join(row)} |" for row in rows)])


def _entry(cell: Cell | None) -> str:
    if cell is None:
        return ""
    if cell.threshold >= 10**9:
        return rf"$\le {_latex(rounded(cell.threshold, 3, ROUND_CEILING))}$"
    return f"${cell.threshold}$" if cell.exact else rf"$\le {cell.threshold}$"


def card_html(title: str, fields: dict[str, str | None]) -> str:
    """A heading over the fields that are not empty. The classes keep MathJax from reading them."""
    cell = 'style="text-align: left; vertical-align: top"'
    rows = "".join(
        f"<tr><th {cell}>{escape(name)}</th><td {cell}>{escape(text)}</td></tr>"
        for name, text in fields.items()
        if text
    )
    return (
        '<table class="tex2jax_ignore mathjax_ignore">'
        f'<tr><th colspan="2" {cell}>{escape(title)}</th></tr>{rows}</table>'
    )
