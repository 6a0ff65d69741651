"""Laws whose probabilities may be polynomials in one parameter."""

import os
import re
from fractions import Fraction
from math import inf, lcm
from typing import Any, TypeAlias

from flint import fmpq_poly

from verify.exact.rationals import to_fraction
from verify.formats.errors import InputError, Undecided
from verify.formats.notation import polynomial_text
from verify.formats.numbers import MAX_DIGITS, rational
from verify.laws.law import Law, Point, cell_probability, file_rows, python_rows
from verify.laws.weights import MAX_DEGREE, Coefficients, to_polynomial

Rows: TypeAlias = list[tuple[Point, Fraction, Coefficients]]

MAX_VARYING_ROWS = 100
MAX_TYPED = 1000  # the degree of a polynomial as it is written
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


def parse_polynomial(text: str) -> Coefficients:
    """The coefficients of a polynomial in p, lowest first. Zero has none."""
    from verify.checker.budget import STEPS, budget
    from verify.checker.claims.rules.poly import Branches
    from verify.checker.language.parser import parse_expression
    from verify.checker.language.terms import Term, subterms

    term, degrees = parse_expression(text, ["p"]), dict[Term, float]()
    for part in subterms(term):
        match part.op, [degrees.get(arg, inf) for arg in part.args], part.args[-1:]:
            case "number" | "variable", _, _:
                degrees[part] = len(part.free)
            case "add" | "sub", [x, y], _:
                degrees[part] = max(x, y)
            case "mul", [x, y], _:
                degrees[part] = x + y
            case "div", [x, _], [Term(value=Fraction() as divisor)] if divisor != 0:
                degrees[part] = x
            case "pow", [x, _], [Term(value=Fraction(denominator=1) as n)] if 0 <= n <= MAX_TYPED:
                degrees[part] = x * int(n)
            case _:
                degrees[part] = inf
        if not degrees[part] <= MAX_TYPED:
            raise InputError(f"expected a polynomial in p, of degree {MAX_TYPED} at most")
    try:
        with budget(STEPS):
            ratio, _ = Branches(term).at(Fraction(0))
    except (ArithmeticError, Undecided) as error:
        raise InputError(str(error)) from None
    return tuple(Fraction(c, ratio.bottom[0]) for c in ratio.top)


def _from_cell(text: str, place: str) -> Coefficients:
    if _LETTER.search(text) and ":" not in text:  # The T of a date and time is no parameter.
        return _parsed(re.sub(r"\b0,(?=\d)", "0.", text), place)
    return (cell_probability(text, place),)


def _parsed(text: str, place: str) -> Coefficients:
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
