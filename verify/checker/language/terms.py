"""Expressions. Nothing is simplified as they are built, so no undefined part can drop out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb, factorial, floor
from typing import TypeAlias
from weakref import WeakValueDictionary

from verify.checker.budget import spend

MAX_BITS, MAX_FREE = 2**17, 64
MAX_FOLDED = 2000  # Past this, a factorial or a binomial coefficient stays a term.

Operand: TypeAlias = "Term | Fraction | int"


@dataclass(frozen=True, eq=False, repr=False, slots=True, weakref_slot=True)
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
    key = (
        "number",
        f"{value.numerator:x}/{value.denominator:x}",
    )  # Hashes of integers can be rigged.
    spend(16 + len(key[1]) // 8)
    return _TERMS.get(key) or _TERMS.setdefault(key, Term("number", value=Fraction(value)))


def variable(name: str) -> Term:
    spend(8 + len(name) // 8)
    return _TERMS.get(name) or _TERMS.setdefault(
        name, Term("variable", (), None, name, frozenset([name]))
    )


def size(value: Fraction | int) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def make(op: str, *operands: Operand) -> Term:
    """The term op(operands); or its value, if that is defined and a rational of modest size."""
    args = tuple([x if isinstance(x, Term) else number(x) for x in operands])
    values = [arg.value for arg in args if arg.value is not None]
    if len(values) == len(args) and (folded := _fold(op, values)) is not None:
        bits = max(size(folded) // 2, *map(size, values))
        spend(16 + (bits * bits >> 17))
        if size(folded) <= MAX_BITS:
            return number(folded)
    spend(48)
    if (known := _TERMS.get((op, args))) is not None:
        return known
    frees = [arg.free for arg in args]
    if op == "sum":  # (body, index, first, last), and the index is bound in the body
        frees = [frees[0] - frees[1], *frees[2:]]
    if len(free := frozenset().union(*frees)) > MAX_FREE:
        raise OverflowError(f"a term has more than {MAX_FREE} variables")
    return _TERMS.setdefault((op, args), Term(op, args, free=_shared(free)))


@lru_cache(maxsize=1024)
def _shared(names: frozenset[str]) -> frozenset[str]:
    """One copy, as a set takes more room than its term."""
    return names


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


def subterms(term: Term, skip: Callable[[Term], bool] = lambda _: False) -> list[Term]:
    """Each subterm once, after its operands. A long sum is too deep for recursion."""
    found, seen, stack = list[Term](), set[Term](), [(term, False)]
    while stack:
        top, ready = stack.pop()
        if ready:
            found.append(top)
        elif top not in seen and not skip(top):
            seen.add(top)
            stack.append((top, True))
            for arg in operands(top)[::-1]:
                stack.append((arg, False))
    spend(4 + 8 * len(found))
    return found


def rebuilt(term: Term, new: Mapping[Term, Term], build: Callable[..., Term] = make) -> Term:
    """The term with new operands."""
    kept = term.args[:2] if term.op == "sum" else ()
    return build(term.op, *kept, *[new[arg] for arg in operands(term)]) if term.args else term


def replaced(term: Term, changes: Mapping[Term, Term]) -> Term:
    """The term with those subterms changed, except in the body of a sum."""
    new = dict(changes)
    for part in subterms(term, changes.__contains__):
        new[part] = rebuilt(part, new)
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
