"""Laws with finitely many atoms, from Python rows or from a CSV file (docs/guide/curves.md)."""

import re
import reprlib
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import lcm
from pathlib import Path
from typing import TypeAlias, TypeVar

from verify.formats.documents import StrPath
from verify.formats.errors import InputError
from verify.formats.lists import leading
from verify.formats.notation import rounded, short_repr
from verify.formats.numbers import MAX_DIGITS, rational
from verify.formats.sheets import Row, cell_rational, read_sheet

Point: TypeAlias = Fraction | str
T = TypeVar("T")

MAX_ROWS = 10_000
_NUMERAL = re.compile(r"[-+−]?(\d+\s*/\s*\d+|(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?(\s*%)?)")
_ALIASES = {"prob": "probability", "p": "probability", "label": "y"}


@dataclass(frozen=True, init=False)
class Law:
    """A law of (x, y), from rows (x, y, probability). y is rational, and x rational or text.

    `rows` keeps the order of first mention. Repeated rows add up, and rows of mass 0 are left out.

    >>> Law([("a", 0, "0.25"), ("a", 0, "3/4"), (2, 1, 0)]).rows
    (('a', Fraction(0, 1), Fraction(1, 1)),)
    """

    rows: tuple[tuple[Point, Fraction, Fraction], ...]

    __repr__ = short_repr

    def __init__(self, rows: "Law | Iterable[Iterable[object]]") -> None:
        chances: dict[tuple[Point, Fraction], Fraction] = defaultdict(Fraction)
        common, limit = 1, 10**MAX_DIGITS
        for x, y, chance in python_rows(rows, _probability):
            if (common := lcm(common, chance.denominator)) > limit:
                raise InputError(
                    f"the probabilities' common denominator is limited to 10^{MAX_DIGITS}"
                )
            chances[x, y] += chance
        if (total := sum(chances.values(), Fraction(0))) != 1:
            raise InputError(_wrong_sum(total))
        object.__setattr__(self, "rows", tuple((x, y, p) for (x, y), p in chances.items() if p))


def read_law(path: StrPath) -> Law:
    """Read a CSV file with the columns x, y and probability. Every number is read exactly.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "law.csv")
    ...     _ = path.write_text("x,y,probability\\na,0,1/4\\na,1,75%\\n")
    ...     read_law(path).rows[1]
    ('a', Fraction(1, 1), Fraction(3, 4))
    """
    return Law(file_rows(path, cell_probability))


def point(value: object, name: str = "x") -> Point:
    """An x: a Fraction if it reads as a number, so that 1, 1.0 and 2/2 agree, and else its text."""
    if not isinstance(value, str):
        return rational(value, name)
    if not (text := value.strip()):
        raise InputError(f"{name} is empty")
    if _NUMERAL.fullmatch(text):
        return cell_rational(text, name)
    return unicodedata.normalize("NFC", text)  # é is one character or two, by who typed it.


def python_rows(
    law: object, read: Callable[[object, str], T]
) -> Iterator[tuple[Point, Fraction, T]]:
    """Each row's x, y and probability, the last as `read` takes it."""
    law = law.rows if isinstance(law, Law) else law
    rows = leading(law, MAX_ROWS + 1, "the law must be a list of rows (x, y, probability)")
    if len(rows) > MAX_ROWS:
        raise InputError(f"a law has at most {MAX_ROWS} rows")
    for i, row in enumerate(rows, start=1):
        wanted = f"row {i} of the law must be three values: x, y, probability"
        values = leading(row, 4, wanted)
        if len(values) != 3:
            raise InputError(wanted)
        x, y = point(values[0], f"x in row {i}"), rational(values[1], f"y in row {i}")
        yield x, y, read(values[2], f"the probability in row {i}")


def file_rows(path: StrPath, read: Callable[[str, str], T]) -> list[tuple[Point, Fraction, T]]:
    """The same from a file. An error names the file."""
    try:
        rows = read_sheet(Path(path), ("x", "y", "probability"), aliases=_ALIASES).rows
        if len(rows) > MAX_ROWS:
            raise InputError(f"a law has at most {MAX_ROWS} rows")
        return [
            (
                point(row.unspoilt("x"), row.place("x")),
                _label(row),
                read(row.unspoilt("probability"), row.place("probability")),
            )
            for row in rows
        ]
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def cell_probability(text: str, place: str) -> Fraction:
    """1/4, 0.25, 0,25 or 25%. What a spreadsheet has made of a fraction is refused by name."""
    digits, scale = (text[:-1].strip(), 100) if text.endswith("%") else (text, 1)
    value = cell_rational(text, place)
    if value > 10_000 and value.denominator == 1:
        raise InputError(
            f"{place}: {reprlib.repr(text)} is no probability, and may be a spreadsheet's number "
            "for a date: format the column as text, and type the fraction again"
        )
    chance = _probability(value, place)
    if "/" not in digits:
        # Three times as many decimals as the denominator has digits are hardly a coincidence.
        places = -int(Decimal(digits.replace(",", ".").lstrip("−")).as_tuple().exponent) + 2 * (
            scale > 1
        )
        near = chance.limit_denominator(10 ** min(max(places, 0) // 3, 4))
        recurs = 6 <= places <= 20 and 10**places % near.denominator
        if recurs and abs(near - chance) < Fraction(1, 10 ** min(places, 16)):
            raise InputError(
                f"{place}: {reprlib.repr(text)} looks like {near} rounded by a spreadsheet: write "
                f"{near} in a column formatted as text, or {chance} if the decimal is meant"
            )
    return chance


def _label(row: Row) -> Fraction:
    truth = {"true": Fraction(1), "false": Fraction(0)}.get(row.text("y").lower())
    return row.rational("y") if truth is None else truth


def _probability(value: object, name: str) -> Fraction:
    chance = rational(value, name)
    if chance < 0:
        raise InputError(f"{name} is negative")
    return chance


def _wrong_sum(total: Fraction) -> str:
    near = rounded(total, 12)
    if max(total.numerator, total.denominator) > 10**60:
        gap = rounded(total - 1, 3)
        shown = f"about {near} (off by {gap})"
    else:
        shown = f"{total} = {near}" if near == total and total % 1 else str(total)
    hint = ""
    if total == 100:
        hint = ": if they are percentages, write 25% or 0.25"
    elif abs(total - 1) <= Fraction(1, 50):
        hint = ": if they were rounded, write fractions such as 1/3"
    return f"the probabilities sum to {shown}, not to 1{hint}"
