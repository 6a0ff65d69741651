"""CSV files as people and spreadsheets save them: named columns of text, and exact numbers."""

import csv
import io
import re
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, takewhile
from pathlib import Path

from verify.formats import numbers
from verify.formats.errors import InputError

MAX_BYTES = 4 * 2**20
MAX_COLUMNS = 10_000
HEADER_WITHIN = 100  # rows that are not blank
_NUMERIC = re.compile(r"[+-]?[.,]?\d[\d.,/eE%+-]*")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,]\d{3})+")
_DECIMAL_COMMA = re.compile(r"[+-]?\d*,\d+([eE][+-]?\d+)?")
# 1 000, 1'000, 1.000,5 and 1.000.000. One comma or point alone may be a decimal mark.
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([\s'’]\d{3}|[.,]\d{3}(?=[.,]))[\d\s'’.,]*")
# The months that a spreadsheet writes, in the commonest languages. "item 3" is no date.
_MONTH = (
    r"(jan(v|uary?)?|jän|ene|gen|feb(ruary?)?|f[eé]vr?|mar(s|ch)?|mär|mrz|mrt|apr(il)?|a[bv]r"
    r"|ma[yigj]o?|mei|ju[nl][eiy]?|jui[nl]|giu|lug|aug(ust)?|ago|août|sept?(ember)?|set"
    r"|o[ck]t(ober)?|ott|out|nov(ember)?|de[cz](ember)?|déc|dic)\.?"
)
_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1(\d\d?|\d{4})([ T]\d\d?:.*)?|(\d+年)?\d+月\d+日"
    rf"|\d\d?[-/. ]+{_MONTH}([-/ ]\d+)?|(?!set|gen|out){_MONTH}[-/ ]+\d\d?((, |[-/])?\d{{2,4}})?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Row:
    """The stripped text under each column's name. `number` is the row's line in the file.

    `decimal_point` says whether the file shows that its points are decimal marks.
    """

    number: int
    cells: Mapping[str, str]
    decimal_point: bool

    def place(self, column: str) -> str:
        return f"row {self.number}, column {column}"

    def text(self, column: str) -> str:
        if text := self.cells.get(column):
            return text
        raise InputError(f"{self.place(column)} is empty")

    def unspoilt(self, column: str) -> str:
        """The text, unless it is a spreadsheet's error, or a number that cannot be recovered."""
        text, place = self.text(column), self.place(column)
        if re.fullmatch(r"#([A-Z/0]+[!?]|N/A|NV|##+)|Err:\d+", text):
            raise InputError(f"{place} holds a spreadsheet's error, {text[:20]}")
        if re.search(r"[\x00-\x08\x0e-\x1f]", text):
            raise InputError(f"{place}: {reprlib.repr(text)} holds an invisible control character")
        if _DATE.fullmatch(text[:100]):
            raise InputError(
                f"{place}: {reprlib.repr(text)} looks like a date, which is what a spreadsheet "
                "makes of a fraction such as 1/3: format the column as text, and type the "
                "fraction again"
            )
        if re.fullmatch(r"""['=]"?-?\d[\d.,/]*"?|-?\d+ \d+/\d+|-?\d* ?[¼-¾⅐-⅞]""", text):
            raise InputError(f"{place}: write {reprlib.repr(text)} as a plain number, such as 3/2")
        _number(text.rstrip("% "), place, marks="" if self.decimal_point else ".")
        return text

    def rational(self, column: str) -> Fraction:
        return cell_rational(self.unspoilt(column), self.place(column))

    def integer(self, column: str) -> int:
        """A whole number. 1,000 and 1.000 could be either of two numbers, and are refused."""
        place = self.place(column)
        return numbers.integer(_number(self.unspoilt(column), place, marks=",."), place)


def cell_rational(text: str, place: str) -> Fraction:
    """1/4, 0.25, 0,25 or 25%. 1,250 could be either of two numbers, and is refused."""
    digits, scale = (text[:-1].strip(), 100) if text.endswith("%") else (text, 1)
    return numbers.rational(_number(digits, place, marks=","), place) / scale


def _number(text: str, place: str, marks: str) -> str:
    plain = text.replace("\N{MINUS SIGN}", "-")
    if _THOUSANDS.fullmatch(plain) or (_GROUPED.fullmatch(plain) and set(marks) & set(plain)):
        raise InputError(
            f"{place}: {reprlib.repr(text)} may have a thousands separator or a "
            "decimal mark: write it as plain digits, or as a fraction"
        )
    return plain.replace(",", ".") if _DECIMAL_COMMA.fullmatch(plain) else plain


@dataclass(frozen=True)
class Sheet:
    """The named columns, in order, and the rows that are not blank. There is at least one row.

    A column that was asked for has the caller's spelling. The others have the file's.
    """

    columns: tuple[str, ...]
    rows: tuple[Row, ...]


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_BYTES // 2**20} MiB")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("the file is not UTF-8 text: save it as UTF-8 (CSV UTF-8)") from None


def read_sheet(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] | None = None,
) -> Sheet:
    """Read the rows below the first row that names every required column, in any letter case.

    The separator is the comma, semicolon or tab that gives such a row. `aliases` maps other
    spellings to columns. An OSError passes through; bad content is an InputError.
    """
    text = read_text(path)
    spellings = {name: name for name in (*required, *optional)} | dict(aliases or {})
    candidates = []
    for separator in ",;\t":
        with suppress(InputError):  # Quotes may well be misplaced under the wrong separator.
            for number, cells in islice(_rows(text, separator), HEADER_WITHIN):
                names = _names(cells, spellings, required)
                missing = [name for name in required if name not in names]
                candidates.append((len(missing), number, -len(names), separator, names, missing))
    if not candidates or len(min(candidates)[-1]) == len(required):
        raise InputError(
            f"no header row names the columns {', '.join(required)}, separated by commas, "
            "semicolons or tabs, in a file saved as UTF-8"
        )
    _, start, _, separator, names, missing = min(candidates)
    if missing:
        raise InputError(f"the header in row {start} lacks the column {missing[0]}")
    for number, cells in takewhile(lambda row: row[0] < start, _rows(text, separator)):
        if len(cells) >= max(2, len(required)) and all(map(_NUMERIC.fullmatch, cells)):
            raise InputError(f"row {number} holds numbers, but is above the header in row {start}")
    columns = _columns(names, start)
    body = [(number, cells) for number, cells in _rows(text, separator) if number > start]
    point = _decimal_point({cell for _, cells in body for cell in cells}, separator)
    rows = tuple(_row(number, cells, names, point) for number, cells in body)
    if not rows:
        raise InputError(f"there are no rows below the header in row {start}")
    return Sheet(columns, rows)


def _decimal_point(cells: set[str], separator: str) -> bool:
    """Whether 1.000 is one. Where decimals have commas, commas do not separate, and it is 1000."""
    digits = {cell.rstrip("% ").lstrip("\N{MINUS SIGN}") for cell in cells}
    if any(_DECIMAL_COMMA.match(cell) for cell in digits):
        return False
    return separator == "," or any(
        re.fullmatch(r"[+-]?\d*\.\d+([eE].*)?", cell) and not _GROUPED.fullmatch(cell)
        for cell in digits
    )


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not blank, without their trailing empty cells."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"row {reader.line_num} is not valid CSV: {error}") from None


def _names(cells: list[str], spellings: dict[str, str], required: Sequence[str]) -> list[str]:
    """Letter case counts only to tell an optional column from a required one, as n from N."""
    folded = {spelling.casefold(): name for spelling, name in reversed(spellings.items())}
    names = [spellings.get(cell, folded.get(cell.casefold(), cell)) for cell in cells]
    absent = {name.casefold(): name for name in required if name not in names}
    return [absent.get(name.casefold(), name) for name in names]


def _columns(names: list[str], number: int) -> tuple[str, ...]:
    if len(names) > MAX_COLUMNS:
        raise InputError(f"the header has more than the limit of {MAX_COLUMNS} columns")
    places: dict[str, int] = {}
    for place, name in enumerate(names, start=1):
        if name and places.setdefault(name, place) != place:
            raise InputError(
                f"row {number}: columns {places[name]} and {place} are both named "
                f"{reprlib.repr(name)}"
            )
    return tuple(places)


def _row(number: int, cells: list[str], names: list[str], decimal_point: bool) -> Row:
    if len(cells) > len(names):
        raise InputError(
            f"row {number} has {len(cells)} values, but the header has {len(names)}: an unquoted "
            "decimal comma or thousands separator splits a number in two"
        )
    named = {name: cell for name, cell in zip(names, cells, strict=False) if name}
    return Row(number, named, decimal_point)
