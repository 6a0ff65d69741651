"""A symbolic step as a line of text, written from the very terms that were proved."""

import sympy
from sympy.printing.str import StrPrinter

from verify.suite.polynomials import Expr, symbols_in
from verify.suite.signs import Between

_SIGNS = {"positive": " > 0", "negative": " < 0", "nonnegative": " >= 0", "nonpositive": " <= 0"}


class _Printer(StrPrinter):  # type: ignore[misc]
    def _print_Dummy(self, term: Expr) -> str:
        return str(term.name)

    def _print_binomial(self, term: Expr) -> str:
        return f"C({self._print(term.args[0])}, {self._print(term.args[1])})"


def text(term: Expr) -> str:
    written: str = _Printer({"order": "none"}).doprint(term)
    return written.replace("**", "^")


def step(claim: str, formula: str, terms: tuple[Expr, ...], between: Between | None) -> str:
    """The row's name for the step, the formula, and the range of each symbol in `terms`."""
    ranges = ", ".join(_range(x, between or {}) for x in symbols_in(*terms))
    return f"{claim}: " * bool(claim) + formula + f", for {ranges}" * bool(ranges)


def _range(x: Expr, between: Between) -> str:
    name = "integer " * bool(x.is_integer) + text(x)
    if x in between:
        low, high = (text(sympy.sympify(end, strict=True)) for end in between[x])
        return f"{name} in ({low}, {high})"
    sign = next((sign for word, sign in _SIGNS.items() if getattr(x, f"is_{word}")), "")
    return name + sign if sign or x.is_integer else f"real {name}"
