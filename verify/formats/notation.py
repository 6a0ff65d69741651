"""Numbers and polynomials as text: whole at any length, or short and rounded in a known way."""

import dataclasses
import re
from collections.abc import Sequence
from decimal import (
    MAX_EMAX,
    MAX_PREC,
    MIN_EMIN,
    ROUND_CEILING,
    ROUND_FLOOR,
    ROUND_HALF_EVEN,
    Context,
    Decimal,
)
from fractions import Fraction
from typing import Any

_LONG = 10**1000


def written(x: Fraction | int) -> str:
    """As "-1/20". Unlike str, Decimal has no limit on the number of digits."""
    return str(_exact(x.numerator)) + (f"/{_exact(x.denominator)}" if x.denominator > 1 else "")


def rounded(x: Fraction | int | Decimal, digits: int, rounding: str = ROUND_HALF_EVEN) -> Decimal:
    """To that many significant digits; by default to the nearest, which is for reading only."""
    context = Context(digits, rounding, MIN_EMIN, MAX_EMAX, traps=[])
    if isinstance(x, Decimal):
        return context.plus(x)
    return context.divide(_exact(x.numerator), _exact(x.denominator))


def outward(low: Fraction, high: Fraction, digits: int) -> tuple[Fraction, Fraction]:
    """Short ends around [low, high]. An end that is a short fraction already stays as it is."""

    def end(x: Fraction, rounding: str) -> Fraction:
        return x if _height(x) < 10**digits else Fraction(rounded(x, digits, rounding))

    return end(low, ROUND_FLOOR), end(high, ROUND_CEILING)


def briefly(x: Fraction, digits: int) -> str:
    """Exactly x: as a decimal if that has few digits and the fraction has not."""
    short = _height(x) < 1000 or rounded(x, digits) != x
    return written(x) if short else f"{rounded(x, digits):g}"


def polynomial_text(coefficients: Sequence[Fraction | int], highest_first: bool = False) -> str:
    """A polynomial in p, given lowest coefficient first, in the language of claims."""
    terms = []
    for i, c in enumerate(coefficients):
        if c:
            power = ["p" if i == 1 else f"p^{i}"] * (i > 0)
            number = [written(abs(Fraction(c)))] * (abs(c) != 1 or i == 0)
            terms.append(("- " if c < 0 else "+ ") + "*".join(number + power))
    text = " ".join(reversed(terms) if highest_first else terms)
    return re.sub(r"^- ", "-", text).removeprefix("+ ") or "0"


def short_repr(value: Any) -> str:
    """A dataclass's usual repr, but for numbers past 1000 digits, which Python may refuse."""
    if dataclasses.is_dataclass(value):
        shown = (f.name for f in dataclasses.fields(value) if f.repr)
        fields = ", ".join(f"{name}={_short(getattr(value, name))}" for name in shown)
        return f"{type(value).__name__}({fields})"
    return _short(value)


def _short(value: object) -> str:
    if isinstance(value, int | Fraction) and _height(value) > _LONG:
        return f"<about {rounded(value, 12):g}>"
    if type(value) is tuple:
        return f"({', '.join(map(_short, value))}{',' * (len(value) == 1)})"
    return repr(value)


def _exact(n: int) -> Decimal:
    """By halves, since Decimal(n) takes time quadratic in the digits."""
    half = n.bit_length() // 2
    if half < 4000:
        return Decimal(n)
    context = Context(MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX)
    return context.fma(_exact(n >> half), context.power(2, half), _exact(n & (1 << half) - 1))


def _height(x: Fraction | int) -> int:
    return max(abs(x.numerator), x.denominator)
