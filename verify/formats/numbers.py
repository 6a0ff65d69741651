"""Numbers as users give them, read exactly or refused."""

import re
import reprlib
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational
from typing import TypeAlias

from verify.formats.errors import InputError

RationalLike: TypeAlias = int | Fraction | Decimal | str

# The length of a number that a user gives or asks for. A level (t, ε) sets a working precision,
# so it is held shorter.
MAX_DIGITS, MAX_LEVEL_DIGITS = 1000, 100
MAX_CHARACTERS = 2 * MAX_DIGITS
# Three digits of exponent at most: Fraction("1e999999999") would write the number out.
_RATIONAL = re.compile(r"[+-]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?)", re.ASCII)


def rational(value: object, name: str) -> Fraction:
    """Read 1/20, "0.05" or "5e-2" exactly. A float is refused: 0.05 is not 1/20."""
    if isinstance(value, float):
        raise InputError(
            f"{name} is the float {value}, which is not exact: pass a Fraction or the string "
            f"'{value}'"
        )
    if isinstance(value, Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if not isinstance(value, str | Decimal):
        raise InputError(f"{name} must be a rational number, not a {type(value).__name__}")
    text = re.sub(r"\s*/\s*", "/", str(value).strip()[: MAX_CHARACTERS + 1])
    if len(str(value)) > MAX_CHARACTERS:
        raise InputError(f"{name} is longer than the limit of {MAX_CHARACTERS} characters")
    if not _RATIONAL.fullmatch(text):
        raise InputError(
            f"{name} must be a rational such as 1/20, 0.05 or 5e-2 (exponent within ±999), "
            f"not {reprlib.repr(text)}"
        )
    return Fraction(text)


def integer(value: object, name: str) -> int:
    """Read a whole number, such as 101, "101" or "1e9"."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    try:
        number = rational(value, name)
    except InputError:
        number = None
    if number is None or number.denominator != 1:
        kind = "the float " if isinstance(value, float) else ""
        limit = " (exponent within 999)" * bool(re.search(r"\de\+?\d{4}", reprlib.repr(value)))
        raise InputError(f"{name} must be an integer{limit}, not {kind}{reprlib.repr(value)}")
    return number.numerator


def odd(value: object, name: str, limit: int) -> int:
    """Read the size of a vote: an odd number from 1 to `limit`."""
    n = integer(value, name)
    if not 1 <= n <= limit:
        raise InputError(f"{name} must be an odd number from 1 to {limit}")
    if n % 2 == 0:
        raise InputError(
            f"{name} = {n} is even: a vote among {n} labels drops the last one, "
            f"so use {name} = {n - 1}"
        )
    return n
