"""Laws whose probabilities may be polynomials in one parameter."""

import os
import re
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Any, TypeAlias

from flint import fmpq_poly

from verify.curves.budget import MAX_DEGREE
from verify.exact.rationals import to_fmpq, to_fraction
from verify.formats.errors import InputError
from verify.formats.numbers import rational
from verify.laws.law import MAX_DIGITS, Law, Point, cell_probability, file_rows, python_rows
from verify.laws.weights import Coefficients, to_polynomial

Rows: TypeAlias = list[tuple[Point, Fraction, Coefficients]]

MAX_VARYING_ROWS = 100
# A letter that stands alone, and is not the e of 5e-2.
_LETTER = re.compile(r"(?<![^\W\d])(?!(?<=[\d.])[eE][-+]?\d)[^\W\d](?![^\W\d])")


def read_family(law: object) -> Rows:
    """A Law, rows or a file's path, with each probability as its coefficients."""
    symbols: set[str] = set()

    def from_python(value: Any, name: str) -> Coefficients:
        if isinstance(value, str) and _LETTER.search(value):
            symbols.add("p")
            return _parsed(value, name)
        if hasattr(value, "free_symbols"):
            symbols.update(map(str, value.free_symbols))
            return _from_sympy(value.as_expr(), name)
        return (rational(value, name),)

    if isinstance(law, str | os.PathLike):
        rows = file_rows(law, _from_cell)
    else:
        rows = list(python_rows(law, from_python))
    if len(symbols) > 1:
        raise InputError(f"a law may have one parameter, not {' and '.join(sorted(symbols))}")
    if all(len(chance) <= 1 for _, _, chance in rows):
        return [(x, y, (p,)) for x, y, p in Law((x, y, sum(c)) for x, y, c in rows).rows]
    if len(rows) > MAX_VARYING_ROWS:
        raise InputError(f"a law with a parameter has at most {MAX_VARYING_ROWS} rows")
    common, limit = 1, 10**MAX_DIGITS
    for c in (c for _, _, chance in rows for c in chance):
        if max(common := lcm(common, c.denominator), abs(c.numerator)) > limit:
            raise InputError(
                f"the coefficients and their denominator are limited to 10^{MAX_DIGITS}"
            )
    total = sum((to_polynomial(chance) for _, _, chance in rows), fmpq_poly())
    if total != 1:
        shown = polynomial_text([to_fraction(c) for c in total.coeffs()])
        raise InputError(f"the probabilities sum to {shown[:200]}, not to 1")
    return rows


def polynomial_text(coefficients: Sequence[Fraction | int]) -> str:
    """A polynomial in p, lowest power first, in the language of claims."""
    terms = []
    for i, c in enumerate(coefficients):
        if c:
            power = ["p" if i == 1 else f"p^{i}"] * (i > 0)
            # Python's own str() refuses long integers.
            number = [str(to_fmpq(abs(Fraction(c))))] * (abs(c) != 1 or i == 0)
            terms.append(("- " if c < 0 else "+ ") + "*".join(number + power))
    return re.sub(r"^- ", "-", " ".join(terms)).removeprefix("+ ") or "0"


def _from_cell(text: str, place: str) -> Coefficients:
    if _LETTER.search(text) and ":" not in text:  # The T of a date and time is no parameter.
        return _parsed(re.sub(r"\b0,(?=\d)", "0.", text), place)
    return (cell_probability(text, place),)


def _parsed(text: str, place: str) -> Coefficients:
    from verify.checker.language.parser import parse_polynomial

    try:
        return parse_polynomial(re.sub(r"\bP\b", "p", text))
    except InputError as error:
        raise InputError(
            f"{place} must be a number or a polynomial in p, not {text[:40]!r} ({error})"
        ) from None


def _from_sympy(value: Any, name: str) -> Coefficients:
    import sympy

    if value.has(sympy.Float):
        raise InputError(f"{name} contains a float, which is not exact: use sympy.Rational")
    symbol = next(iter(value.free_symbols), sympy.Dummy())
    huge = any(power.exp.is_Integer and power.exp > MAX_DEGREE for power in value.atoms(sympy.Pow))
    polynomial = None if huge else value.as_poly(symbol)
    if polynomial is None or not all(c.is_Rational for c in polynomial.all_coeffs()):
        raise InputError(
            f"{name} must be a polynomial in one symbol, with rational coefficients and a degree "
            f"of at most {MAX_DEGREE}"
        )
    return tuple(Fraction(int(c.p), int(c.q)) for c in reversed(polynomial.all_coeffs()))
