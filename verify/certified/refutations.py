"""What an accepted refutation says. It is read from the certificate, and not from the search."""

from contextlib import suppress
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from fractions import Fraction
from typing import NamedTuple

from verify.certified.formulas import Printer, TooLong
from verify.certified.radicals import as_root
from verify.certified.statements import Statement
from verify.checker.budget import STEPS, budget
from verify.checker.claims.context import Context
from verify.checker.claims.digits import Digits, enclose
from verify.checker.claims.refutation import undefined_part
from verify.checker.language.functions import FUNCTIONS, Need
from verify.checker.language.goals import Cell, Goal
from verify.checker.language.proofs import from_tables
from verify.checker.language.terms import Term, substituted, subterms
from verify.formats.algebraic import AlgebraicNumber
from verify.formats.claim import ClaimCertificate, Tables
from verify.formats.errors import InputError, Undecided
from verify.formats.notation import rounded, written

SHOWN, DIGITS = 6, (20, 80)
MAX_VALUE = 2000  # characters: shared subterms let a small file hold an enormous expression


class Failure(NamedTuple):
    """Where a claim fails. `link` is None if a range or a condition is what has no value there."""

    point: dict[str, Term | AlgebraicNumber]
    link: int | None
    undefined: bool
    reason: str

    def written(self) -> dict[str, str]:
        return _written(self.point)

    def witness(self) -> Fraction | AlgebraicNumber | None:
        """The point as one number, if it is a rational or a root."""
        if len(self.point) != 1:
            return None
        (x,) = self.point.values()
        if not isinstance(x, Term):
            return x
        return as_root(x) if x.value is None else x.value


def failure(refutation: ClaimCertificate) -> Failure:
    statement = Statement.of(refutation)
    kind, i, *hints = from_tables(refutation.tables or Tables([], [])).hints
    goal, link = statement.claim.goals()[i], statement.link_of(i)
    point: dict[str, Term | AlgebraicNumber]
    false = "false"
    if kind == "tie":
        g, (coefficients, _, (low, high)) = hints
        root = AlgebraicNumber(tuple(int(c.value) for c in coefficients), low.value, high.value)
        point, undefined = {goal.cell.names[0]: root}, g is not goal.margin
        cause = "a term that must not be 0 vanishes there"
        false += " or undefined" * (not Context(goal.cell).is_defined(goal.margin))
    else:
        point, undefined = dict(zip(goal.cell.names, hints[0], strict=True)), kind == "undefined"
        cause = _cause(goal, dict(zip(goal.cell.names, hints[0], strict=True))) if undefined else ""
    place = ", ".join(f"{name} = {value}" for name, value in _written(point).items())
    several = len(statement.claim.links) > 1 + ("==" in statement.chain)
    subject = "it" if link is None or not several else str(statement.links()[link])
    if link is None:
        subject = "a range or a condition"
    said = f"{subject} is undefined: {cause}." if undefined else f"{subject} is {false}."
    if place:
        return Failure(point, link, undefined, f"At {place}, {said}")
    return Failure(
        point, link, undefined, said if several and link is not None else said[0].upper() + said[1:]
    )


def _written(point: dict[str, Term | AlgebraicNumber]) -> dict[str, str]:
    return {name: _value(name, x) for name, x in point.items()}


def _value(name: str, x: Term | AlgebraicNumber) -> str:
    """A rational is a fraction, as in every other result."""
    if isinstance(x, AlgebraicNumber):
        return str(x).replace("p", name)
    try:
        return Printer(limit=MAX_VALUE).term(x) if x.value is None else written(x.value)
    except TooLong:
        return "a long expression"


def _cause(goal: Goal, point: dict[str, Term]) -> str:
    with suppress(Undecided), budget(STEPS):
        if (part := undefined_part(substituted(goal.margin, point))) is not None:
            typed = (x for x in subterms(goal.margin) if substituted(x, point) is part)
            outside = FUNCTIONS[part.op].outside
            with suppress(TooLong):
                return f"{Printer(limit=60).term(next(typed, part))} has no value ({outside})"
            return outside
    return "a part of it has no value"


def sides(statement: Statement, found: Failure) -> tuple[Digits, Digits] | None:
    """The left and the right side at the point, to enough digits to tell them apart."""
    point = {name: x for name, x in found.point.items() if isinstance(x, Term)}
    if found.link is None or found.undefined or len(point) < len(found.point):
        return None
    big, small, _ = statement.claim.links[found.link]
    terms = (big, small) if statement.links()[found.link].relation[0] == ">" else (small, big)
    shown = None
    with suppress(Undecided, InputError, ArithmeticError), budget(STEPS // 4):
        first, second = (substituted(term, point) for term in terms)
        if _is_tie(first, second):  # No number of digits would tell them apart.
            value = enclose(first if second.value is None else second, SHOWN)
            return (_shortened(value, SHOWN),) * 2
        for digits in DIGITS:
            left, right = enclose(first, digits), enclose(second, digits)
            shown = shown or (left, right)
            for few in range(SHOWN, digits + 1):
                pair = _shortened(left, few), _shortened(right, few)
                a, b, c, d = (Decimal(end) for x in pair for end in (x.lower, x.upper))
                if b < c or d < a or a == b == c == d:
                    return pair
                shown = pair if few == SHOWN else shown
    return shown


def _is_tie(left: Term, right: Term) -> bool:
    context = Context(Cell())
    return context.is_defined(left - right) and context.shows(Need(left - right, "=="))


def _shortened(x: Digits, digits: int) -> Digits:
    lower = rounded(Decimal(x.lower), digits, ROUND_FLOOR)
    upper = rounded(Decimal(x.upper), digits, ROUND_CEILING)
    return Digits(_text(lower), _text(upper), x.complete)


def _text(x: Decimal) -> str:
    mantissa, e, exponent = f"{x:g}".partition("e")
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + e + exponent
