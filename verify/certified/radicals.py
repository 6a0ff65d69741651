"""A constant that is written with radicals, as a root of its polynomial."""

import operator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from verify.checker.budget import STEPS, budget
from verify.checker.claims.digits import enclose
from verify.checker.language.terms import Term, subterms
from verify.formats.algebraic import AlgebraicNumber
from verify.formats.errors import Undecided

_OPERATIONS = {op: getattr(operator, op) for op in ("add", "sub", "mul", "pow")}
_OPERATIONS["div"] = operator.truediv


def as_root(x: Term) -> Fraction | AlgebraicNumber | None:
    """None if it has more than arithmetic and rational powers."""
    parts = subterms(x)
    if not all(
        part.value is not None
        or (part.op in _OPERATIONS and (part.op != "pow" or part.args[1].value is not None))
        for part in parts
    ):
        return None
    import sympy  # It is slow to load, and seldom needed.

    values: dict[Term, Any] = {}
    for part in parts:
        args = [values[arg] for arg in part.args]
        values[part] = _OPERATIONS[part.op](*args) if args else sympy.Rational(part.value)
    polynomial = sympy.minimal_polynomial(values[x], polys=True)
    coefficients = tuple(int(c) for c in reversed(polynomial.all_coeffs()))
    if len(coefficients) == 2:
        return Fraction(-coefficients[0], coefficients[1])
    with suppress(Undecided), budget(STEPS):
        for digits in (6, 100):
            bounds = enclose(x, digits)
            low, high = Fraction(bounds.lower), Fraction(bounds.upper)
            if polynomial.count_roots(low, high) == 1:
                return AlgebraicNumber(coefficients, low, high)
    return None
