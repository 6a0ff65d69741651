"""A cell: the claim lower <= N(n,t) <= threshold, for one of Lemmas 5, 8 and 9."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, NoReturn

from verify.formats.documents import fraction_field, natural_field
from verify.formats.errors import InputError
from verify.formats.numbers import MAX_LEVEL_DIGITS, odd, rational

LEMMAS = (5, 8, 9)
MAX_N = 10**9 + 1
CELL_KEYS = ("lemma", "n", "t", "lower", "threshold", "exact")
# An exponent of 100 or more makes the number an even integer, which the bracket's proof uses.
_SCIENTIFIC = re.compile(r"[1-9](\.[0-9]{1,30})?e\+[1-9][0-9]{2,14}")


@dataclass(frozen=True)
class Cell:
    """The lemma's inequality holds for every odd N >= `threshold`, and N(n,t) >= `lower`.

    The two ends are odd integers, or, past 300 digits, Decimals such as 1.2345e+400.
    """

    lemma: int
    n: int
    t: Fraction
    lower: int | Decimal
    threshold: int | Decimal

    @property
    def exact(self) -> bool:
        """Whether `threshold` is N(n,t) itself, and not only sufficient."""
        return self.lower == self.threshold

    def __bool__(self) -> NoReturn:
        raise TypeError("a cell has no truth value: read .threshold or .exact")

    def __str__(self) -> str:
        value = f"N({self.n}, {self.t})"
        if self.exact:
            return f"Lemma {self.lemma}: {value} = {size_text(self.threshold)}"
        return (
            f"Lemma {self.lemma}: {size_text(self.lower)} <= {value} <= {size_text(self.threshold)}"
        )

    def _repr_latex_(self) -> str:
        claim = str(self).partition(": ")[2].replace("<=", r"\le")
        claim = re.sub(r"e\+(\d+)", r" \\times 10^{\1}", claim)
        return rf"$\text{{Lemma {self.lemma}:}}\quad {claim}$"


def cell_arguments(n: object, t: object, lemma: object) -> tuple[int, Fraction, int]:
    """Read (n, t, lemma) as a user gives them, and refuse what the lemma does not cover."""
    if type(lemma) is not int or lemma not in LEMMAS:
        raise InputError("lemma must be the integer 5, 8 or 9")
    size, level = odd(n, "n", MAX_N), rational(t, "t")
    if max(abs(level.numerator), level.denominator) > 10**MAX_LEVEL_DIGITS:
        raise InputError(f"the numerator and denominator of t are limited to 10^{MAX_LEVEL_DIGITS}")
    if lemma == 8 and not 0 < level <= 1:
        raise InputError(f"t = {level} is out of range: Lemma 8 needs 0 < t <= 1")
    if lemma != 8 and not 0 < level < Fraction(1, 2):
        raise InputError(f"t = {level} is out of range: Lemma {lemma} needs 0 < t < 1/2")
    return size, level, lemma


def cell_name(n: int, t: Fraction, lemma: int) -> str:
    """The cell's id, which is also the stem of its certificate's file: lemma9-n5-t1_20."""
    return f"lemma{lemma}-n{n}-t{t.numerator}_{t.denominator}"


def size_text(size: int | Decimal) -> str:
    """A threshold as it is written everywhere: "81" or "1.2345e+400"."""
    return f"{size:e}" if isinstance(size, Decimal) else str(size)


def cell_to_json(cell: Cell) -> dict[str, Any]:
    return {
        "lemma": cell.lemma,
        "n": str(cell.n),
        "t": str(cell.t),
        "lower": size_text(cell.lower),
        "threshold": size_text(cell.threshold),
        "exact": cell.exact,
    }


def cell_from_json(fields: dict[str, Any]) -> Cell:
    """The cell in an object that has (at least) the keys CELL_KEYS."""
    n, t, lemma = cell_arguments(
        natural_field(fields["n"], "n"), fraction_field(fields["t"], "t"), fields["lemma"]
    )
    cell = Cell(lemma, n, t, _size(fields, "lower"), _size(fields, "threshold"))
    if type(cell.lower) is not type(cell.threshold):
        raise InputError("lower and threshold must both be integers, or both have an exponent")
    if fields["exact"] is not cell.exact:
        raise InputError("exact must be true when lower equals threshold, and false otherwise")
    return cell


def _size(fields: dict[str, Any], key: str) -> int | Decimal:
    value = fields[key]
    if isinstance(value, str) and _SCIENTIFIC.fullmatch(value):
        return Decimal(value)
    return odd_field(value, key)


def odd_field(value: object, name: str) -> int:
    """An odd positive integer, written as a string of digits."""
    size = natural_field(value, name)
    if size % 2 == 0:
        raise InputError(f"{name} must be odd")
    return size
