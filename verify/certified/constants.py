"""Certified digits of a constant. There is nothing to search for: the checker computes them."""

from verify.checker.budget import STEPS, budget
from verify.checker.claims.digits import Digits, enclose
from verify.checker.language.parser import parse_expression
from verify.formats.errors import InputError
from verify.formats.numbers import MAX_DIGITS, integer

__all__ = ["Digits", "evaluate"]


def evaluate(expression: str, digits: int | str = 30) -> Digits:
    """Enclose a constant to `digits` significant digits (at most 1000), rounding outward.

    >>> evaluate("log(2)", digits=5)
    Digits(lower='0.69314', upper='0.69315', complete=True)
    """
    digits = integer(digits, "digits")
    if not 1 <= digits <= MAX_DIGITS:
        raise InputError(f"digits must be from 1 to {MAX_DIGITS}")
    with budget(STEPS):
        return enclose(parse_expression(expression), digits)
