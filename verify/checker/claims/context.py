"""What is known on a cell, and the side conditions that this settles at once (Fact C10)."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from fractions import Fraction
from math import ceil, floor
from typing import TypeAlias

from verify.checker.arithmetic.enclosures import Number, ends, exactly, is_zero, whole
from verify.checker.budget import spend
from verify.checker.claims.identity import Forms
from verify.checker.claims.taylor import Values
from verify.checker.conditions import require
from verify.checker.language.functions import FUNCTIONS, Need
from verify.checker.language.goals import Binder, Cell
from verify.checker.language.terms import ZERO, Term, number, substituted, subterms, variable

Box: TypeAlias = dict[str, tuple[Fraction | None, Fraction | None]]

PRECISION = 64
_TESTS: dict[str, Callable[[Number], bool]] = {
    ">": lambda x: x > 0,
    ">=": lambda x: x >= 0,
    "==": is_zero,
    "integer": lambda x: whole(x) is not None,
}


def values_on(box: Box, precision: int) -> Values:
    span = Values(precision, {}).span
    return Values(precision, {name: span(*sides) for name, sides in box.items()})


def hull(cell: Cell, precision: int = PRECISION) -> Box:
    """A box that holds the cell."""
    box: Box = {}
    values = Values(precision, {})
    for binder in cell.binders:
        sides: list[Fraction | None] = [None, None]
        for i, end in enumerate((binder.low, binder.high)):
            with suppress(ArithmeticError):
                if end and (side := ends(values.of(end))[i]) is not None:
                    rounded = (ceil, floor)[i](exactly(side))
                    sides[i] = Fraction(rounded) if binder.stride else exactly(side)
        box[binder.name] = sides[0], sides[1]
        values.box[binder.name] = values.span(*sides)
    return box


class Context:
    """Every fact, and every term in `safe`, is defined on the whole cell.

    So must be every term that `shows` is asked about: `forms` keeps its atoms (Fact C3).
    """

    def __init__(self, cell: Cell) -> None:
        spend(64 + 64 * len(cell.binders))
        self.cell, self.box = cell, hull(cell)
        self.values = values_on(self.box, PRECISION)
        self.forms = Forms({binder.name: binder.stride for binder in cell.binders})
        self.facts: dict[Need, None] = {}  # in order, so that the count of work is always the same
        self.safe: set[Term] = set(map(variable, cell.names))
        for need in cell.constraints():
            self.learn(need)

    def learn(self, fact: Need) -> None:
        self.facts |= {fact: None, Need(fact.term, ">="): None}
        self.safe.update(subterms(fact.term, self.safe.__contains__))

    def within(self, values: Values) -> "Context":
        """For those points of the cell that lie in a box. It learns no facts."""
        part = copy(self)
        spend(32 + len(self.safe) // 4)
        part.values, part.safe, part.forms = values, set(self.safe), Forms(self.forms.strides)
        return part

    def need(self, needs: Iterable[Need], what: str) -> None:
        for need in needs:
            self.defined(need.term)
            require(self.shows(need), f"{what} is not shown")

    def defined(self, *terms: Term) -> None:
        for term in terms:
            require(self.is_defined(term), "a term is not shown to be defined")

    def equal(self, f: Term, g: Term, what: str) -> None:
        """Require f = g, at those points where both are defined."""
        with suppress(ArithmeticError):
            if f is g or (not (f - g).free and is_zero(self.values.of(f - g))):
                return
        same = Forms(self.forms.strides).same(f, g)  # in new forms, since g may be undefined
        require(same, f"{what} is not shown to be an identity")

    def is_defined(self, term: Term) -> bool:
        if not term.free <= self.box.keys():
            return False
        for part in subterms(term, self.safe.__contains__):
            ways = FUNCTIONS[part.op].domain(*part.args) if part.args else [[]]
            inside = any(all(map(self.shows, needs)) for needs in ways)
            if not (inside and (part.op != "sum" or self._has_terms(part))):
                return False
            self.safe.add(part)
        return True

    def _has_terms(self, total: Term) -> bool:
        """Whether a sum's body is defined at each index."""
        body, index, first, last = total.args
        k = index.name + "'" * (1 + max(map(len, self.cell.names), default=0))
        binders = (*self.cell.binders, Binder(k, first, last, kind="integer"))
        inner = Context(Cell(binders, self.cell.conditions))
        spend(len(self.facts))
        inner.facts |= self.facts
        if inner.is_defined(substituted(body, {index.name: variable(k)})):
            return True
        with suppress(ArithmeticError):
            if (indices := self.values.indices(total)) is not None:
                return all(
                    self.is_defined(substituted(body, {index.name: number(i)})) for i in indices
                )
        return False

    def shows(self, need: Need) -> bool:
        """Whether the need is seen to hold on the cell."""
        term, kind = need
        spend(16)
        if need in self.facts:
            return True
        if kind == "!=":
            signs = [Need(x, ">") for x in (term, -term, abs(term))]
            return any(x in self.facts for x in signs) or any(map(self.shows, signs))
        if kind in (">", ">=") and term.op in ("exp", "Phi"):
            return True
        with suppress(ArithmeticError):
            if (kind != "==" or not term.free) and _TESTS[kind](self.values.of(term)):
                return True
        if kind in (">", ">=") and term.op == "pow" and self.shows(Need(term.args[0], kind)):
            return True
        with suppress(ArithmeticError):
            if kind == "integer":
                return self.forms.is_integer(self.forms.of(term))
            if kind != ">" and self.forms.same(term, ZERO):
                return True
        spend(4 * len(self.facts))
        for fact in self.facts:
            with suppress(ArithmeticError):
                if (fact.kind, fact.term.free) == (kind, term.free) and self.forms.same(
                    term, fact.term
                ):
                    return True
        return False
