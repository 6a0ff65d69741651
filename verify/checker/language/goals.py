"""Cells, goals and claims: what is to be proved."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from verify.checker.language.functions import Need
from verify.checker.language.terms import Term, substituted, variable


class Binder(NamedTuple):
    """A variable and its range. An end that is None is infinite."""

    name: str
    low: Term | None
    high: Term | None
    low_open: bool = False
    high_open: bool = False
    kind: Literal["real", "integer", "odd"] = "real"

    @property
    def stride(self) -> int:
        return {"real": 0, "integer": 1, "odd": 2}[self.kind]

    @property
    def mentions(self) -> frozenset[str]:
        return frozenset().union(*(end.free for end in (self.low, self.high) if end is not None))

    def lattice(self, value: Term) -> list[Need]:
        """What a value needs, to be of this variable's kind."""
        return [Need((value - 1) / 2 if self.kind == "odd" else value, "integer")] * (
            self.stride > 0
        )

    def bounds(self) -> Iterator[Need]:
        x = variable(self.name)
        if self.low is not None:
            yield sign(x - self.low, self.low_open)
        if self.high is not None:
            yield sign(self.high - x, self.high_open)

    def at(self, values: Mapping[str, Term]) -> "Binder":
        low, high = (end and substituted(end, values) for end in (self.low, self.high))
        return self._replace(low=low, high=high)


def sign(term: Term, strict: bool) -> Need:
    return Need(term, ">" if strict else ">=")


class Cell(NamedTuple):
    """The points at which every end and every condition is defined, and is respected.

    An end mentions earlier variables only. A condition is a need of the kind >= or >.
    """

    binders: tuple[Binder, ...] = ()
    conditions: tuple[Need, ...] = ()

    @property
    def names(self) -> list[str]:
        return [binder.name for binder in self.binders]

    def constraints(self) -> list[Need]:
        return [*(need for binder in self.binders for need in binder.bounds()), *self.conditions]

    def binder(self, name: str) -> Binder:
        return self.binders[self.names.index(name)]

    def changed(self, new: Binder) -> "Cell":
        binders = tuple(new if old.name == new.name else old for old in self.binders)
        return Cell(binders, self.conditions)

    def at(self, name: str, value: Term) -> "Cell":
        """With a value for that variable, whose own range is forgotten."""
        values = {name: value}
        return Cell(
            tuple(binder.at(values) for binder in self.binders if binder.name != name),
            tuple(Need(substituted(term, values), kind) for term, kind in self.conditions),
        )

    def is_loose(self, name: str) -> bool:
        """Whether the variable is held by nothing but its own range."""
        held = [b.mentions for b in self.binders] + [need.term.free for need in self.conditions]
        return name in self.names and not any(name in names for names in held)


class Goal(NamedTuple):
    """At every point of the cell, the margin is defined and >= 0, or > 0 if `strict`."""

    cell: Cell
    margin: Term
    strict: bool

    def at(self, name: str, value: Term) -> "Goal":
        margin = substituted(self.margin, {name: value})
        return Goal(self.cell.at(name, value), margin, self.strict)


class Link(NamedTuple):
    """big >= small, or big > small."""

    big: Term
    small: Term
    strict: bool


class Claim(NamedTuple):
    cell: Cell
    links: tuple[Link, ...]

    def setting(self) -> list[tuple[Cell, Term]]:
        """Each end and condition, with the cell on which it has to be defined."""
        binders, conditions = self.cell
        ends = [(Cell(binders[:i]), end) for i, b in enumerate(binders) for end in (b.low, b.high)]
        tests = [(Cell(binders, conditions[:i]), need.term) for i, need in enumerate(conditions)]
        return [(cell, term) for cell, term in ends + tests if term is not None and term.args]

    def goals(self) -> list[Goal]:
        """Together they are the claim. The goal 0*x >= 0 says only that x is defined."""
        defined = [Goal(cell, 0 * term, False) for cell, term in self.setting()]
        return defined + [Goal(self.cell, big - small, strict) for big, small, strict in self.links]
