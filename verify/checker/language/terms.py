"""Expressions in p, over a few operations to which the whole language reduces."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

from verify.checker.budget import spend
from verify.formats.errors import InputError

MAX_BITS = 2**17
MAX_DEGREE = 1000

# `data` holds: a number's value; a power's exponent, which is natural for pow and any other
# positive rational for root; (m, N) for tail, which is P[Bin(N,x) >= m]; and n for envelope.
Operation: TypeAlias = Literal[
    "number", "p", "add", "mul", "div", "pow", "max", "root", "exp", "log", "tail", "envelope"
]
Operand: TypeAlias = "Term | Fraction | int"


@dataclass(frozen=True, eq=False, repr=False)
class Term:
    """Equal terms are one object. `degrees` bounds a piecewise rational term's two polynomials."""

    op: Operation
    args: tuple["Term", ...]
    data: tuple[Fraction, ...]
    degrees: tuple[int, int] | None

    @property
    def value(self) -> Fraction | None:
        return self.data[0] if self.op == "number" else None

    @property
    def expandable(self) -> bool:
        return self.degrees is not None and max(self.degrees) <= MAX_DEGREE

    def __add__(self, other: Operand) -> "Term":
        return make("add", self, other)

    def __mul__(self, other: Operand) -> "Term":
        return make("mul", self, other)

    def __truediv__(self, other: Operand) -> "Term":
        return make("div", self, other)

    def __neg__(self) -> "Term":
        return self * -1

    def __sub__(self, other: Operand) -> "Term":
        return number(0) if self is other else self + -lift(other)

    def __rsub__(self, other: Fraction | int) -> "Term":
        return number(other) - self

    def __abs__(self) -> "Term":
        return maximum(maximum(self, -self), 0)  # the 0 keeps enclosures from going negative


class Goal(NamedTuple):
    """big >= small, or big > small, on the whole range. `failure` says what a witness shows."""

    big: Term
    small: Term
    strict: bool
    failure: str

    @property
    def margin(self) -> Term:
        return self.big - self.small


_TERMS: WeakValueDictionary[object, Term] = WeakValueDictionary()


def number(value: Fraction | int) -> Term:
    if size(value) > MAX_BITS:
        raise InputError(f"a number is past the limit of {MAX_BITS} bits")
    return make("number", data=(Fraction(value),))


def size(value: Fraction | int) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def lift(x: Operand) -> Term:
    return x if isinstance(x, Term) else number(x)


def make(op: Operation, *operands: Operand, data: tuple[Fraction, ...] = ()) -> Term:
    args = tuple(map(lift, operands))
    if op == "pow" and data[0] == 0:  # or a base past the limit of degree would be expanded
        return number(1)
    values = [arg.value for arg in args if arg.value is not None]
    spend(len(values), *[max(map(size, values), default=0) // 2] * 2)
    if len(values) == len(args) and (folded := _fold(op, values, data)) is not None:
        return number(folded)
    return _TERMS.setdefault((op, args, data), Term(op, args, data, _degrees(op, args, data)))


def _fold(op: Operation, values: list[Fraction], data: tuple[Fraction, ...]) -> Fraction | None:
    match op, values:
        case "add", [a, b]:
            return a + b
        case "mul", [a, b]:
            return a * b
        case "div", [a, b] if b != 0:
            return a / b
        case "max", [a, b]:
            return max(a, b)
        case "pow", [a]:
            if (size(a) - 1) * data[0] > MAX_BITS:
                raise InputError(f"a power is past the limit of {MAX_BITS} bits")
            spend(1, size(a) * int(data[0]) // 4, size(a) * int(data[0]) // 4)
            return a ** int(data[0])
    return None


def _degrees(
    op: Operation, args: tuple[Term, ...], data: tuple[Fraction, ...]
) -> tuple[int, int] | None:
    match op, [arg.degrees for arg in args]:
        case "number", _:
            return 0, 0
        case "p", _:
            return 1, 0
        case "max", [(int(a), int(b)), (int(c), int(d))]:
            return max(a, c), max(b, d)
        case "add", [(int(a), int(b)), (int(c), int(d))]:
            return max(a + d, c + b), b + d
        case "mul", [(int(a), int(b)), (int(c), int(d))]:
            return a + c, b + d
        case "div", [(int(a), int(b)), (int(c), int(d))]:
            return a + d, b + c
        case "pow", [(int(a), int(b))]:
            return a * int(data[0]), b * int(data[0])
        case "tail", [(int(a), int(b))] if data[1] * max(a, b, 1) <= MAX_DEGREE:
            return max(a, b) * int(data[1]), b * int(data[1])
    return None


P = make("p")


def maximum(x: Operand, y: Operand) -> Term:
    return make("max", x, y)


def minimum(x: Operand, y: Operand) -> Term:
    return -maximum(-lift(x), -lift(y))


def tail(m: int, N: int, x: Term) -> Term:
    """P[Bin(N,x) >= m]."""
    if 1 <= m <= N:
        return make("tail", x, data=(Fraction(m), Fraction(N)))
    return number(1 if m < 1 else 0)


def error(x: Term, n: int) -> Term:
    """L(x,n), in the form of Fact 1 of docs/proofs/thresholds.md."""
    return x + (1 - x * 2) * tail((n + 1) // 2, n, x)


def subterms(term: Term) -> Iterator[Term]:
    """Each subterm once, after its arguments. A long sum is too deep for recursion."""
    seen, stack = set(), [(term, False)]
    while stack:
        top, ready = stack.pop()
        if ready:
            yield top
        elif top not in seen:
            seen.add(top)
            stack += [(top, True), *((arg, False) for arg in reversed(top.args))]
