"""The language's meaning, by its definitions: fractions where they serve, and else Arb's balls."""

import operator
import random
from fractions import Fraction
from math import comb, factorial, floor

from flint import arb, ctx, fmpq

from verify import envelope
from verify.checker.arithmetic.enclosures import ends, exactly
from verify.checker.language.functions import FUNCTIONS
from verify.checker.language.terms import PI, make, number, variable

PRECISION = 400
SMALL = [Fraction(x, 12) for x in (0, 0, 12, 12, -12, 24, -24, 36, 48, 6, 6, -6, 4, 8, 18, -20, 27)]


class Undefined(Exception):
    pass


class Unknown(Exception):
    """The balls cannot tell."""


def ball(x):
    return x if isinstance(x, arb) else arb(fmpq(*Fraction(x).as_integer_ratio()))


def sign(x):
    if x > 0 or x < 0 or x == 0:
        return (x > 0) - (x < 0)
    raise Unknown


def integer(x):
    if isinstance(x, arb) and x.contains_integer():
        raise Unknown
    demand(isinstance(x, Fraction) and x.denominator == 1)
    if abs(x) > 300:
        raise Unknown
    return int(x)


def demand(condition):
    if not condition:
        raise Undefined


def alike(x, y):
    return (x, y) if type(x) is type(y) else (ball(x), ball(y))


def power(x, y):
    if sign(x) == 0:
        demand(sign(y) >= 0)
        return Fraction(sign(y) == 0)
    if sign(x) < 0 or (isinstance(y, Fraction) and y.denominator == 1):
        return x ** integer(y)
    return ball(x) ** ball(y)


def tail(m, N, x):
    m, N = integer(m), integer(N)
    demand(N >= 0 and sign(x) >= 0 and sign(1 - x) >= 0)
    terms = (comb(N, j) * x**j * (1 - x) ** (N - j) for j in range(max(m, 0), N + 1))
    return sum(terms, 0 * x)


def hull_of_error(x, n):
    demand(integer(n) > 0 and n % 2 == 1 and sign(x) >= 0 and sign(1 - x) >= 0)
    if isinstance(x, arb):
        raise Unknown
    found = envelope(x, int(n), digits=110)
    return ball(found.lower).union(ball(found.upper))


def apply(op, *args):
    match op, args:
        case "pi", []:
            return arb.pi()
        case "add" | "sub" | "mul", [x, y]:
            return getattr(operator, op)(*alike(x, y))
        case "div", [x, y]:
            demand(sign(y) != 0)
            return operator.truediv(*alike(x, y))
        case "pow", [x, y]:
            return power(x, y)
        case "exp" | "sin" | "cos" | "atan", [x]:
            return getattr(ball(x), op)()
        case "log", [x]:
            demand(sign(x) > 0)
            return ball(x).log()
        case "xlogy", [x, y]:
            return Fraction(0) if sign(y) == 0 == sign(x) else ball(x) * apply("log", y)
        case "xlogx", [x]:
            return apply("xlogy", x, x)
        case "Phi", [x]:
            return (-ball(x) / arb(2).sqrt()).erfc() / 2
        case "abs", [x]:
            return abs(x)
        case "max" | "min", [x, y]:
            return x if (sign(apply("sub", x, y)) > 0) == (op == "max") else y
        case "floor", [x]:
            if isinstance(x, Fraction):
                return Fraction(floor(x))
            if (j := x.floor().unique_fmpz()) is None:
                raise Unknown
            return Fraction(int(j))
        case "factorial", [n]:
            demand(integer(n) >= 0)
            return Fraction(factorial(int(n)))
        case "binomial", [n, k]:
            demand(integer(n) >= 0)
            return Fraction(comb(int(n), int(k)) if integer(k) >= 0 else 0)
        case "chance", [x]:
            demand(sign(x) >= 0 and sign(1 - x) >= 0)
            return x
    return {"tail": tail, "envelope": hull_of_error}[op](*args)


def value(term, point):
    """The term's value there, or Undefined or Unknown."""
    with ctx.workprec(PRECISION):
        if term.value is not None or term.name:
            return point[term.name] if term.name else term.value
        if term.op == "sum":
            body, k, first, last = term.args
            total = Fraction(0)
            for i in range(integer(value(first, point)), integer(value(last, point)) + 1):
                total = apply("add", total, value(body, {**point, k.name: Fraction(i)}))
            return total
        found = apply(term.op, *(value(arg, point) for arg in term.args))
        if isinstance(found, arb) and not abs(found) < 10**30:
            raise Unknown
        return found


def meets(need, point):
    found = value(need.term, point)
    if need.kind == "integer":
        return isinstance(found, Fraction) and found.denominator == 1
    if need.kind == "==" and isinstance(found, arb):
        return found.contains(0)
    return sign(found) in {">": [1], ">=": [0, 1], "==": [0], "!=": [-1, 1]}[need.kind]


def agree(x, y):
    with ctx.workprec(PRECISION):
        return ball(x).overlaps(ball(y))


def lies_in(x, enclosure):
    low, high = (end if end is None else exactly(end) for end in ends(enclosure))
    with ctx.workprec(PRECISION):
        below = low is not None and operator.lt(*alike(x, low))
        return not (below or (high is not None and operator.gt(*alike(x, high))))


OPS = [op for op in FUNCTIONS if op not in ("pi", "envelope", "sum")]
USUAL = [*OPS, *["add", "sub", "mul", "div", "pow"] * 4]


def random_term(rng: random.Random, depth, names="xy", ops=USUAL):
    if depth == 0 or rng.random() < 0.15:
        leaves = [*map(variable, names * 3), PI, *map(number, rng.sample(SMALL, 4))]
        return rng.choice(leaves)
    op = rng.choice(ops)
    args = [random_term(rng, depth - 1, names, ops) for _ in range(FUNCTIONS[op].arity)]
    if op == "pow" and rng.random() < 0.7:
        args[1] = number(rng.choice(SMALL))
    if op == "tail" and rng.random() < 0.8:
        args[:2] = number(rng.randrange(-1, 6)), number(rng.randrange(6))
    return make(op, *args)
