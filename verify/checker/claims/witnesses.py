"""The conditions under which a point refutes a goal."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from verify.checker.arithmetic.enclosures import Number, is_zero
from verify.checker.arithmetic.polynomials import quotient
from verify.checker.claims import taylor
from verify.checker.claims.exact import Branches, all_roots, replay_exact
from verify.checker.claims.rewrites import squared
from verify.checker.conditions import Rejected, require
from verify.checker.language.terms import Goal
from verify.formats.algebraic import AlgebraicNumber
from verify.formats.claim import Factor
from verify.formats.errors import InputError

PRECISIONS = (128, 512, 2048)


def confirm(
    goal: Goal, a: Fraction, b: Fraction, x: Fraction | AlgebraicNumber, factors: Sequence[Factor]
) -> None:
    """Return if x lies in [a,b] and the goal fails there. Raise Rejected if that is not shown."""
    if isinstance(x, Fraction):
        require(a <= x <= b, "the witness lies outside the range")
        require(fails_at(goal, x), "the goal is not shown to fail at the witness")
        return
    if (same := _piecewise_rational(goal)) is None or not goal.strict:
        raise Rejected("an irrational witness needs a strict, piecewise rational goal")
    # This confirms the cells, and so which function meets 0 at the root.
    replay_exact(same._replace(strict=False), factors, a, b)
    require((x.low, x.high, x.coefficients) in all_roots(factors, a, b), "it is no listed root")
    top = Branches(same.margin).at(x.low)[0].top
    require(top == () or quotient(top, x.coefficients) is not None, "the sides do not meet there")


def fails_at(goal: Goal, x: Fraction) -> bool:
    """Whether the goal is certainly false at x."""
    value = None if goal.margin.expandable else margin_at(goal, x)[0]
    if value is not None:
        return value < 0 or (goal.strict and is_zero(value))
    if (same := _piecewise_rational(goal)) is None:
        return False
    return Branches(same.margin).at(x)[0].sign_at(x) in ((-1, 0) if goal.strict else (-1,))


def margin_at(goal: Goal, x: Fraction) -> tuple[Number | None, int]:
    """The margin, and the least precision that shows its sign. None if no precision does."""
    for precision in PRECISIONS:
        with suppress(ArithmeticError):
            value = taylor.value(goal.margin, x, precision)
            if value > 0 or value < 0 or is_zero(value):
                return value, precision
    return None, PRECISIONS[0]


def rational_square(goal: Goal) -> Goal | None:
    with suppress(InputError):  # a squared constant may be too long
        if (square := squared(goal)).margin.expandable:
            return square
    return None


def _piecewise_rational(goal: Goal) -> Goal | None:
    return goal if goal.margin.expandable else rational_square(goal)
