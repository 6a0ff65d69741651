"""The conditional equalities that the rule `rewrite` may use (Fact C11).

A law takes a term's arguments and a hint, and gives a new term and some needs. The old term equals
the new one wherever both are defined and the needs hold.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import TypeAlias

from verify.checker.language.functions import Need, binomial, cos, exp, log, sin, tail
from verify.checker.language.terms import ONE, ZERO, Term, make, number, substituted

MAX_UNROLLED = 1000

Rewriting: TypeAlias = tuple[Term, list[Need]]


def _factorial(n: Term) -> Term:
    return make("factorial", n)


def stirling(n: Term) -> Term:
    """It tends to log(2π)/2."""
    return log(_factorial(n)) - (n + Fraction(1, 2)) * log(n) + n


def _unrolled(body: Term, k: Term, first: Term, last: Term, _: Term) -> Rewriting:
    if first.value is None or last.value is None or last.value - first.value > MAX_UNROLLED:
        raise ArithmeticError(f"only a sum of at most {MAX_UNROLLED} terms can be written out")
    indices = range(int(first.value), int(last.value) + 1)
    return reduce(Term.__add__, (substituted(body, {k.name: number(i)}) for i in indices), ZERO), []


def _root(x: Term, y: Term, new: Term) -> Rewriting:
    if y.value is None or y.value.denominator == 1:
        raise ArithmeticError("the exponent is no fraction")
    return new**y.value.numerator, [Need(new, ">="), Need(new**y.value.denominator - x, "==")]


LAWS: dict[tuple[str, str], Callable[..., Rewriting]] = {
    ("log", "expand"): lambda x, new: (new, [Need(exp(new) - x, "==")]),
    ("xlogy", "expand"): lambda x, y, _: (x * log(y), []),
    ("xlogx", "expand"): lambda x, _: (x * log(x), []),
    ("pow", "expand"): lambda x, y, _: (exp(y * log(x)), []),
    ("pow", "root"): _root,
    ("pow", "zero"): lambda x, y, _: (ZERO, [Need(x, "=="), Need(y, ">")]),
    ("pow", "shift"): lambda x, y, z: (x ** (y - z) * x**z, []),
    ("pow", "negate"): lambda x, y, _: (number(-1) ** y * (-x) ** y, []),
    ("abs", "first"): lambda x, _: (x, [Need(x, ">=")]),
    ("abs", "second"): lambda x, _: (-x, [Need(-x, ">=")]),
    ("max", "first"): lambda x, y, _: (x, [Need(x - y, ">=")]),
    ("max", "second"): lambda x, y, _: (y, [Need(y - x, ">=")]),
    ("min", "first"): lambda x, y, _: (x, [Need(y - x, ">=")]),
    ("min", "second"): lambda x, y, _: (y, [Need(x - y, ">=")]),
    ("floor", "value"): lambda x, j: (
        j,
        [Need(j, "integer"), Need(x - j, ">="), Need(j + 1 - x, ">")],
    ),
    ("sin", "shift"): lambda x, z: (sin(x - z) * cos(z) + cos(x - z) * sin(z), []),
    ("cos", "shift"): lambda x, z: (cos(x - z) * cos(z) - sin(x - z) * sin(z), []),
    ("atan", "shift"): lambda x, z: (
        make("atan", z) + make("atan", (x - z) / (x * z + 1)),
        [Need(x * z + 1, ">")],
    ),
    ("factorial", "shift"): lambda n, _: (n * _factorial(n - 1), []),
    ("binomial", "expand"): lambda n, k, _: (
        _factorial(n) / (_factorial(k) * _factorial(n - k)),
        [],
    ),
    ("binomial", "zero"): lambda n, k, _: (ZERO, [Need(k * (k - n), ">")]),
    ("sum", "expand"): _unrolled,
    ("sum", "zero"): lambda body, k, first, last, _: (ZERO, [Need(first - last, ">")]),
    ("sum", "shift"): lambda body, k, first, last, _: (
        make("sum", body, k, first, last - 1) + substituted(body, {k.name: last}),
        [Need(last - first, ">=")],
    ),
    ("tail", "shift"): lambda m, N, x, _: (
        tail(m + 1, N, x) + binomial(N, m) * x**m * (1 - x) ** (N - m),
        [],
    ),
    ("tail", "trial"): lambda m, N, x, _: (
        x * tail(m - 1, N - 1, x) + (1 - x) * tail(m, N - 1, x),
        [],
    ),
    ("tail", "mirror"): lambda m, N, x, _: (1 - tail(N + 1 - m, N, 1 - x), []),
    ("tail", "never"): lambda m, N, x, _: (ZERO, [Need(x, "=="), Need(m, ">")]),
    ("tail", "zero"): lambda m, N, x, _: (ZERO, [Need(m - N, ">")]),
    ("tail", "one"): lambda m, N, x, _: (ONE, [Need(-m, ">=")]),
}


def rewriting(old: Term, law: str, hint: Term) -> Rewriting:
    """The law `equal` serves for any term: the hint is the same thing, written in another way."""
    if law == "equal":
        return hint, [Need(old - hint, "==")]
    if (old.op, law) not in LAWS:
        raise ArithmeticError(f"{old.op} has no such law")
    return LAWS[old.op, law](*old.args, hint)
