"""Certified digits of a constant expression."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import NoReturn

from mpmath import libmp

from verify.checker.arithmetic.enclosures import (
    Arithmetic,
    Number,
    ends,
    exactly,
    is_bounded,
    is_zero,
)
from verify.checker.claims.context import Context
from verify.checker.claims.refutation import undefined_part
from verify.checker.claims.taylor import Values
from verify.checker.language.calculus import tidy
from verify.checker.language.functions import FUNCTIONS
from verify.checker.language.goals import Cell
from verify.checker.language.terms import MAX_BITS, Term
from verify.formats.errors import InputError, Undecided

MAX_EXPONENT_DIGITS = 100
EXTRA_BITS = (48, 256, 1024, 4096)


@dataclass(frozen=True)
class Digits:
    """Decimals that enclose a number. They are text: an exponent may be past any other type's.

    `complete` says that at most one decimal of the length asked for lies between them.
    """

    lower: str
    upper: str
    complete: bool

    def __bool__(self) -> NoReturn:
        raise TypeError("digits have no truth value: read .lower and .upper")


def enclose(term: Term, digits: int) -> Digits:
    """The constant between two decimals of that many significant digits."""
    _require_defined(term)
    for x in _enclosures(tidy(term), digits * 10 // 3):
        low, high = (exact for exact in ends(x) if exact is not None)
        lower, upper = _rounded(low, digits, False), _rounded(high, digits, True)
        result = Digits(_text(*lower), _text(*upper), _are_close(lower, upper, digits))
        if result.complete:
            break
    return result


def _are_close(lower: tuple[int, int], upper: tuple[int, int], digits: int) -> bool:
    def rank(m: int, e: int) -> int:
        """The place of |m| 10^e among the decimals of that many digits."""
        return abs(m) + e * 9 * int(10 ** (digits - 1))

    return lower == upper or (lower[0] * upper[0] > 0 and abs(rank(*lower) - rank(*upper)) <= 2)


def _require_defined(term: Term) -> None:
    context = Context(Cell())
    if any(context.within(Values(64 + extra, {})).is_defined(term) for extra in EXTRA_BITS):
        return
    if (part := undefined_part(term)) is not None:
        raise InputError(f"the expression is undefined: {FUNCTIONS[part.op].outside}")
    raise Undecided("could not tell whether the expression is defined")


def _enclosures(term: Term, bits: int) -> Iterator[Number]:
    """At least one enclosure, and ever narrower ones; or else Undecided."""
    causes = []
    for extra in EXTRA_BITS:
        try:
            if not is_bounded(x := Values(bits + extra, {}).of(term)):
                raise ArithmeticError("it cannot be bounded")
            yield x
        except ArithmeticError as error:
            causes.append(error)
    if len(causes) == len(EXTRA_BITS):
        raise Undecided(f"no enclosure was found: {causes[-1]}")


def _rounded(point: Number, digits: int, upward: bool) -> tuple[int, int]:
    """(m, e), with m of that many digits and m 10^e on the given side of the point."""
    if is_zero(point):
        return 0, 0
    if isinstance(point, Fraction):
        twos, precision = point.numerator.bit_length() - point.denominator.bit_length(), 0
    else:
        twos, precision = int(point.low[2] + point.low[3]), point.precision
    if abs(twos) > 10**MAX_EXPONENT_DIGITS:
        raise Undecided(f"the value's exponent has more than {MAX_EXPONENT_DIGITS} digits")
    # Only a guess at the exponent: the loop below settles it.
    bits = abs(twos).bit_length() + 16
    e = twos * int(libmp.ln2_fixed(bits)) // int(libmp.ln10_fixed(bits)) - digits - 1
    if abs(twos) <= MAX_BITS // 2 or isinstance(point, Fraction):
        scaled = exactly(point) / Fraction(10) ** e
    else:
        arithmetic = Arithmetic(precision + 2 * bits)
        power = arithmetic.power(Fraction(10) ** (1 if e < 0 else -1), Fraction(abs(e)))
        sides = ends(point * arithmetic.interval(power))
        scaled = [exactly(side) for side in sides if side is not None][upward]
    m = ceil(scaled) if upward else floor(scaled)
    while abs(m) >= 10**digits:
        m, e = -(-m // 10) if upward else m // 10, e + 1
    return m, e


def _text(m: int, e: int) -> str:
    """As Decimal writes it, but with any exponent."""
    if m == 0:
        return "0"
    sign, figures = "-" * (m < 0), str(abs(m))
    leading = e + len(figures) - 1
    if e <= 0 and leading >= -6:
        return f"{Decimal(f'{sign}{figures}e{e}'):f}"
    return f"{sign}{figures[0]}{'.' * (len(figures) > 1)}{figures[1:]}e{leading:+}"
