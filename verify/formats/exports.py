"""A table as CSV and as LaTeX.

The checker compares stored exports with these renderings, so every character is part of the format.
"""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from verify.formats.cell import Cell, size_text
from verify.formats.table import FORMAT, VERSION

_CSV_HEADER = "format_version,lemma,n,t,lower,threshold,exact\n"
_LATEX_HEADER = f"% {FORMAT}, version {VERSION}. Needs \\usepackage{{booktabs}}.\n"
# The most that fits a page of the article class at 10, 11 and 12 points.
_T_WIDTH, _N_WIDTH, _HEIGHT = 10, 40, 32
_CONTINUED, _AT_LEAST, _AT_MOST = r"$\hookrightarrow$", r"$\geq$", r"$\leq$"
_NOTES = {
    _CONTINUED: f"{_CONTINUED} The number continues from the line above.",
    _AT_MOST: f"{_AT_LEAST}, {_AT_MOST} Not exact: the upper bound is sufficient.",
}


class _Line(NamedTuple):
    n: str
    t: str
    relation: str
    digits: str


def csv_text(cells: Sequence[Cell]) -> str:
    return _CSV_HEADER + "".join(
        f"{VERSION},{c.lemma},{c.n},{c.t},{size_text(c.lower)},{size_text(c.threshold)},"
        f"{'true' if c.exact else 'false'}\n"
        for c in cells
    )


def latex_text(cells: Sequence[Cell]) -> str:
    """One tabular a page, since a tabular cannot break and longtable is another package."""
    pages: list[list[_Line]] = [[]]
    for cell in cells:
        lines = _lines(cell)
        for start in range(0, len(lines), _HEIGHT):
            part = lines[start : start + _HEIGHT]
            if len(pages[-1]) + len(part) > _HEIGHT:
                pages.append([])
            pages[-1] += part
    return _LATEX_HEADER + "\n".join(_tabular(page, cells[0].lemma) for page in pages)


def _lines(cell: Cell) -> list[_Line]:
    if cell.exact:
        value = [*_number("$=$", cell.threshold)]
    else:
        value = [*_number(_AT_LEAST, cell.lower), *_number(_AT_MOST, cell.threshold)]
    relations, digits = zip(*value, strict=True)
    columns = [str(cell.n)], _wrap(str(cell.t), _T_WIDTH), relations, digits
    return [_Line(*line) for line in zip_longest(*columns, fillvalue="")]


def _number(relation: str, size: int | Decimal) -> Iterator[tuple[str, str]]:
    text = size_text(size)
    if isinstance(size, Decimal):
        mantissa, exponent = text.split("e+")
        power = rf"\times10^{{{exponent}}}"
        fits = len(text) + 3 <= _N_WIDTH
        parts = [f"${mantissa}{power}$"] if fits else [mantissa, f"${power}$"]
    else:
        parts = _wrap(text, _N_WIDTH)
    return zip_longest([relation], parts, fillvalue=_CONTINUED)


def _wrap(text: str, width: int) -> list[str]:
    return [text[start : start + width] for start in range(0, len(text), width)]


def _tabular(lines: list[_Line], lemma: int) -> str:
    relations = {line.relation for line in lines}
    notes = [note for relation, note in _NOTES.items() if relation in relations]
    if any(line.t and not line.n for line in lines):
        notes.append("A long $t$ continues down its column.")
    source = [
        r"\begin{center}\small",
        r"\begin{tabular}{@{}rlc@{\ }l@{}}",
        r"\toprule",
        rf"$n$ & $t$ & & $N(n,t)$, Lemma~{lemma} \\",
        r"\midrule",
        *(" & ".join(line) + r" \\" for line in lines),
        r"\bottomrule",
        *(rf"\multicolumn{{4}}{{@{{}}l@{{}}}}{{{note}}} \\" for note in notes),
        r"\end{tabular}",
        r"\end{center}",
    ]
    return "\n".join(source) + "\n"


class Export(NamedTuple):
    """A file beside table.json: how its name ends, its first line, and its whole text."""

    suffix: str
    header: str
    render: Callable[[Sequence[Cell]], str]

    def matches(self, file: Path, cells: Sequence[Cell]) -> bool:
        """Whether the file is this rendering. No more of it is read than that takes."""
        text = self.render(cells)
        if not file.is_file():
            return False
        with file.open(encoding="utf-8-sig", errors="replace") as stream:
            return stream.read(len(text) + 1) == text


EXPORTS = (Export(".csv", _CSV_HEADER, csv_text), Export(".tex", _LATEX_HEADER, latex_text))
