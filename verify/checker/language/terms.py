"""Expressions. Nothing is simplified as they are built, so no undefined part can drop out."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb, factorial, floor
from typing import TypeAlias
from weakref import WeakValueDictionary

MAX_BITS = 2**17
MAX_FOLDED = 2000  # Past this, a factorial or a binomial coefficient stays a term.

Operand: TypeAlias = "Term | Fraction | int"


@dataclass(frozen=True, eq=False, repr=False)
class Term:
    """Equal terms are one object. `op` is "number", "variable", or a key of FUNCTIONS."""

    op: str
    args: tuple["Term", ...] = ()
    value: Fraction | None = None
    name: str = ""
    free: frozenset[str] = frozenset()

    def __add__(self, other: Operand) -> "Term":
        return make("add", self, other)

    def __sub__(self, other: Operand) -> "Term":
        return make("sub", self, other)

    def __mul__(self, other: Operand) -> "Term":
        return make("mul", self, other)

    def __truediv__(self, other: Operand) -> "Term":
        return make("div", self, other)

    def __pow__(self, other: Operand) -> "Term":
        return make("pow", self, other)

    def __rsub__(self, other: Fraction | int) -> "Term":
        return make("sub", other, self)

    def __rmul__(self, other: Fraction | int) -> "Term":
        return make("mul", other, self)

    def __rtruediv__(self, other: Fraction | int) -> "Term":
        return make("div", other, self)

    def __neg__(self) -> "Term":
        return -1 * self

    def __abs__(self) -> "Term":
        return make("abs", self)


_TERMS: WeakValueDictionary[object, Term] = WeakValueDictionary()


def number(value: Fraction | int) -> Term:
    key = value.as_integer_ratio()
    return _TERMS.get(key) or _TERMS.setdefault(key, Term("number", value=Fraction(value)))


def variable(name: str) -> Term:
    return _TERMS.setdefault(name, Term("variable", name=name, free=frozenset([name])))


def size(value: Fraction | int) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def make(op: str, *operands: Operand) -> Term:
    """The term op(operands); or its value, if that is defined and a rational of modest size."""
    args = tuple(x if isinstance(x, Term) else number(x) for x in operands)
    if (known := _TERMS.get((op, args))) is not None:
        return known
    values = [arg.value for arg in args if arg.value is not None]
    folded = _fold(op, values) if len(values) == len(args) else None
    if folded is not None and size(folded) <= MAX_BITS:
        return number(folded)
    frees = [arg.free for arg in args]
    if op == "sum":  # (body, index, first, last), and the index is bound in the body
        frees = [frees[0] - frees[1], *frees[2:]]
    return _TERMS.setdefault((op, args), Term(op, args, free=frozenset().union(*frees)))


def _fold(op: str, values: list[Fraction]) -> Fraction | int | None:
    whole = all(x.denominator == 1 and 0 <= x <= MAX_FOLDED for x in values[:1])
    match op, values:
        case "add", [a, b]:
            return a + b
        case "sub", [a, b]:
            return a - b
        case "mul", [a, b]:
            return a * b
        case "div", [a, b] if b != 0:
            return a / b
        case "pow", [a, b] if b.denominator == 1 and (a != 0 or b >= 0):
            return a ** int(b) if max(size(a) - 1, 1) * abs(b) <= MAX_BITS else None
        case "max" | "min", [a, b]:
            return max(a, b) if op == "max" else min(a, b)
        case "abs" | "floor", [a]:
            return abs(a) if op == "abs" else floor(a)
        case "factorial", [a] if whole:
            return factorial(int(a))
        case "binomial", [a, b] if whole and b.denominator == 1:
            return comb(int(a), int(b)) if 0 <= b <= a else 0
    return None


ZERO, ONE, PI = number(0), number(1), make("pi")


def operands(term: Term) -> tuple[Term, ...]:
    """The arguments that have a value of their own: not a sum's body, nor its index."""
    return term.args[2:] if term.op == "sum" else term.args


def subterms(term: Term, skip: Callable[[Term], bool] = lambda _: False) -> Iterator[Term]:
    """Each subterm once, after its operands. A long sum is too deep for recursion."""
    seen, stack = set(), [(term, False)]
    while stack:
        top, ready = stack.pop()
        if ready:
            yield top
        elif top not in seen and not skip(top):
            seen.add(top)
            stack += [(top, True), *((arg, False) for arg in reversed(operands(top)))]


def replaced(term: Term, changes: Mapping[Term, Term]) -> Term:
    """The term with those subterms changed, except in the body of a sum."""
    new = dict(changes)
    for part in subterms(term, changes.__contains__):
        args = [*part.args[: 2 * (part.op == "sum")], *(new[arg] for arg in operands(part))]
        new[part] = make(part.op, *args) if args else part
    return new[term]


def substituted(term: Term, values: Mapping[str, Term]) -> Term:
    """The term with those values for its free variables, all at once."""
    new: dict[Term, Term] = {}
    for part in subterms(term, lambda part: part.free.isdisjoint(values)):
        args = [new.get(arg, arg) for arg in operands(part)]
        if part.op == "sum":
            body, index = part.args[:2]
            inner = {name: values.get(name, variable(name)) for name in body.free - index.free}
            fresh = index
            while any(fresh.name in value.free for value in inner.values()):  # it would be captured
                fresh = variable(fresh.name + "'")
            args = [substituted(body, {**inner, index.name: fresh}), fresh, *args]
        new[part] = make(part.op, *args) if args else values[part.name]
    return new.get(term, term)
