"""One record for each function of the language: its domain, derivative, enclosure and look.

docs/proofs/claims.md defines the functions. A record names its enclosure, and is handed the
arithmetic that computes it, so that the search can bring its own.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias

from verify.checker.language.terms import ONE, PI, ZERO, Term, make, number


class Need(NamedTuple):
    """That a term is >= 0, > 0, not 0, equal to 0, or an integer."""

    term: Term
    kind: Literal[">=", ">", "!=", "==", "integer"]


Domain: TypeAlias = Sequence[Sequence[Need]]  # All the needs of some one of these must hold.


@dataclass(frozen=True)
class Function:
    """`partials` has a term for each argument, or None where there is no derivative.

    Where the function and that term are both defined, the term is the derivative.
    """

    arity: int
    latex: str
    enclosure: Callable[..., Any]
    partials: Callable[..., Sequence[Term | None]] = lambda *args: [None] * len(args)
    domain: Callable[..., Domain] = lambda *args: [[]]
    outside: str = ""  # what to tell a user whose claim leaves the domain


HALF = Fraction(1, 2)
exp, log, floor = partial(make, "exp"), partial(make, "log"), partial(make, "floor")
sin, cos, Phi = partial(make, "sin"), partial(make, "cos"), partial(make, "Phi")
binomial, tail = partial(make, "binomial"), partial(make, "tail")


def _power_domain(x: Term, y: Term) -> Domain:
    at_zero, whole = [Need(x, ">="), Need(y, ">=")], Need(y, "integer")
    if y.value is None:
        return [[Need(x, ">")], at_zero, [whole, Need(y, ">=")], [whole, Need(x, "!=")]]
    if y.value.denominator == 1:
        return [[Need(x, "!=")] * (y.value < 0)]
    return [[Need(x, ">=" if y.value > 0 else ">")]]


def _count(n: Term) -> list[Need]:
    return [Need(n, "integer"), Need(n, ">=")]


def _chance(x: Term) -> list[Need]:
    return [Need(x, ">="), Need(1 - x, ">=")]


_NO_CHANCE = "a probability must lie in [0, 1]"
FUNCTIONS = {
    "pi": Function(0, r"\pi", lambda a: a.pi()),
    "add": Function(2, "{} + {}", lambda a, x, y: a.add(x, y), lambda x, y: [ONE, ONE]),
    "sub": Function(2, "{} - {}", lambda a, x, y: a.subtract(x, y), lambda x, y: [ONE, -ONE]),
    "mul": Function(2, r"{} \cdot {}", lambda a, x, y: a.multiply(x, y), lambda x, y: [y, x]),
    "div": Function(
        2,
        r"\frac{{{}}}{{{}}}",
        lambda a, x, y: a.divide(x, y),
        lambda x, y: [1 / y, -x / y**2],
        lambda x, y: [[Need(y, "!=")]],
        "a division by zero",
    ),
    "pow": Function(
        2,
        "{{{}}}^{{{}}}",
        lambda a, x, y: a.power(x, y),
        lambda x, y: [y * x ** (y - 1), x**y * log(x)],
        _power_domain,
        "a negative power of 0, or a fractional power of a negative number",
    ),
    "exp": Function(1, r"\exp\left({}\right)", lambda a, x: a.exp(x), lambda x: [exp(x)]),
    "log": Function(
        1,
        r"\log\left({}\right)",
        lambda a, x: a.log(x),
        lambda x: [1 / x],
        lambda x: [[Need(x, ">")]],
        "the logarithm of a number that is not positive; xlogy(x, y) is x*log(y), but 0 at x = 0",
    ),
    "xlogy": Function(
        2,
        r"\operatorname{{xlogy}}\left({}, {}\right)",
        lambda a, x, y: a.xlogy(x, y),
        lambda x, y: [log(y), x / y],
        lambda x, y: [[Need(y, ">")], [Need(x, "=="), Need(y, ">=")]],
        "xlogy(x, y) needs y > 0, or x = y = 0; so kl is undefined where it is infinite",
    ),
    "xlogx": Function(
        1,
        r"\operatorname{{xlogx}}\left({}\right)",
        lambda a, x: a.xlogx(x),
        lambda x: [log(x) + 1],
        lambda x: [[Need(x, ">=")]],
        "the logarithm of a negative number",
    ),
    "sin": Function(1, r"\sin\left({}\right)", lambda a, x: a.sin(x), lambda x: [cos(x)]),
    "cos": Function(1, r"\cos\left({}\right)", lambda a, x: a.cos(x), lambda x: [-sin(x)]),
    "atan": Function(
        1, r"\arctan\left({}\right)", lambda a, x: a.atan(x), lambda x: [1 / (x**2 + 1)]
    ),
    "Phi": Function(
        1,
        r"\Phi\left({}\right)",
        lambda a, x: a.Phi(x),
        lambda x: [exp(x**2 / -2) / (2 * PI) ** HALF],
    ),
    "abs": Function(1, r"\left|{}\right|", lambda a, x: a.absolute(x)),
    "max": Function(2, r"\max\left({}, {}\right)", lambda a, x, y: a.maximum(x, y)),
    "min": Function(2, r"\min\left({}, {}\right)", lambda a, x, y: a.minimum(x, y)),
    "floor": Function(1, r"\left\lfloor {}\right\rfloor", lambda a, x: a.floor(x)),
    "factorial": Function(
        1,
        r"\left({}\right)!",
        lambda a, n: a.factorial(n),
        domain=lambda n: [_count(n)],
        outside="a factorial needs a natural number",
    ),
    "binomial": Function(
        2,
        r"\binom{{{}}}{{{}}}",
        lambda a, n, k: a.binomial(n, k),
        domain=lambda n, k: [[*_count(n), Need(k, "integer")]],
        outside="binomial(n, k) needs a natural n and an integer k",
    ),
    "chance": Function(  # x itself, where it is a probability
        1, "{}", lambda a, x: x, lambda x: [ONE], lambda x: [_chance(x)], _NO_CHANCE
    ),
    "tail": Function(  # P[Bin(N,x) >= m]
        3,
        r"\mathrm{{P}}\left[\mathrm{{Bin}}\left({1}, {2}\right) \ge {0}\right]",
        lambda a, m, N, x: a.tail(m, N, x),
        lambda m, N, x: [None, None, m * binomial(N, m) * x ** (m - 1) * (1 - x) ** (N - m)],
        lambda m, N, x: [[Need(m, "integer"), *_count(N), *_chance(x)]],
        f"the number of trials must be natural, and odd in L; and {_NO_CHANCE}",
    ),
    "envelope": Function(
        2,
        r"\hat L\left({}, {}\right)",
        lambda a, x, n: a.envelope(x, n),
        domain=lambda x, n: [[*_count((n - 1) / 2), *_chance(x)]],
        outside=f"an envelope needs an odd n; and {_NO_CHANCE}",
    ),
    "sum": Function(
        4,
        r"\sum_{{{1} = {2}}}^{{{3}}} \left({0}\right)",
        lambda a, *terms: a.total(terms),
        domain=lambda body, k, first, last: [[Need(first, "integer"), Need(last, "integer")]],
        outside="the ends of a sum must be integers",
    ),
}


def xlogy(x: Term, y: Term) -> Term:
    return make("xlogx", x) if x is y else make("xlogy", x, y)


def entropy(p: Term) -> Term:
    return -xlogy(p, p) - xlogy(1 - p, 1 - p)


def error(x: Term, n: Term) -> Term:
    """L(x,n), in the form of Fact 1 of docs/proofs/thresholds.md."""
    return x + (1 - x * 2) * tail((n + 1) / 2, n, x)


def _pmf(k: Term, n: Term, p: Term) -> Term:
    powers = make("chance", p) ** make("max", k, ZERO) * (1 - p) ** make("max", n - k, ZERO)
    return binomial(n, k) * powers


# The functions that are short for others. Their domains are those of what they stand for.
DEFINITIONS: dict[tuple[str, int], Callable[..., Term]] = {
    ("sqrt", 1): lambda x: x**HALF,
    ("ln", 1): log,
    ("log", 2): lambda x, base: log(x) / log(base),
    ("log2", 1): lambda x: log(x) / log(number(2)),
    ("ceil", 1): lambda x: -floor(-x),
    ("tan", 1): lambda x: sin(x) / cos(x),
    ("sinh", 1): lambda x: (exp(x) - exp(-x)) / 2,
    ("cosh", 1): lambda x: (exp(x) + exp(-x)) / 2,
    ("tanh", 1): lambda x: 1 - 2 / (exp(2 * x) + 1),
    ("erf", 1): lambda x: 2 * Phi(x * number(2) ** HALF) - 1,
    ("xlogy", 2): xlogy,
    ("entropy", 1): entropy,
    ("kl", 2): lambda p, q: xlogy(p, p) - xlogy(p, q) + xlogy(1 - p, 1 - p) - xlogy(1 - p, 1 - q),
    ("L", 2): error,
    ("envelope", 2): lambda x, n: error(x, n) if n is ONE else make("envelope", x, n),
    ("binom_pmf", 3): _pmf,
    ("binom_sf", 3): lambda j, N, x: tail(floor(j) + 1, N, x),
    # As a tail of its own, so that a tiny value is not lost in 1 - (1 - it).
    ("binom_cdf", 3): lambda j, N, x: tail(N - floor(j), N, 1 - x),
}
_INTERNAL = ("pi", "add", "sub", "mul", "div", "pow", "xlogx", "chance", "tail")
SPOKEN = {
    (name, f.arity): partial(make, name) for name, f in FUNCTIONS.items() if name not in _INTERNAL
} | DEFINITIONS
