"""Terms' values over a box, where they are defined. ArithmeticError says that none was found.

These are meant to hold the checker's own enclosures, so that it accepts what they show. So they
are never cleverer than it is, and are worked out with SLACK fewer bits than it is told to use.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TypeAlias

from flint import arb, ctx, fmpq

from verify.checker.language.functions import FUNCTIONS
from verify.checker.language.terms import Term, variable
from verify.search.claims import peaks
from verify.search.claims.balls import (
    EXACT_BITS,
    Balls,
    Real,
    exact,
    exact_tail,
    fraction,
    in_order,
    is_known,
    whole,
)
from verify.search.claims.intervals import INF, ZERO, Interval, Number, hull, inverse, wide
from verify.search.claims.outcomes import Work
from verify.search.precision import working_precision

Box: TypeAlias = Mapping[str, tuple[Fraction | None, Fraction | None]]

SLACK = 16
MAX_TRIALS = 10**100
_HUGE, _TINY, _ONE = arb(2) ** 8000, arb(2) ** -100_000, arb(1)
_PLAIN = frozenset(("number", "variable", "add", "sub", "mul"))


def span(low: Fraction | None, high: Fraction | None) -> Number:
    if low is not None and low == high:
        return exact(low)
    return Interval(
        -INF if low is None else arb(exact(low)), INF if high is None else arb(exact(high))
    )


class Enclosures:
    """The arithmetic that the language's records ask for, on a box."""

    def __init__(self, box: Mapping[str, Number], work: Work) -> None:
        self.box, self.work, self.at = box, work, Balls({}, work)
        self.known: dict[Term, Number] = {}

    @staticmethod
    def on(box: Box, work: Work) -> "Enclosures":
        work.spend(5 + 5 * len(box))
        return Enclosures({name: span(*sides) for name, sides in box.items()}, work)

    def moved(self, name: str, value: Number) -> "Enclosures":
        other = Enclosures({**self.box, name: value}, self.work)
        other.known = {term: x for term, x in self.known.items() if name not in term.free}
        return other

    def of(self, term: Term) -> Number:
        known = self.known
        if term not in known:
            for part in in_order(term):
                if part not in known:
                    self.work.spend(3 if part.op in _PLAIN else 10 + ctx.prec // 64)
                    known[part] = self._step(part)
        return known[term]

    def _step(self, term: Term) -> Number:
        if term.value is not None:
            return exact(term.value)
        if term.op == "variable":
            return self.box[term.name]
        if term.op == "sum":
            return self._sum(term)
        x = FUNCTIONS[term.op].enclosure(self, *[self.known[arg] for arg in term.args])
        return wide(x) if isinstance(x, fmpq) and x.height_bits() > 2 * EXACT_BITS else x

    def _sum(self, term: Term) -> Number:
        if not all(isinstance(self.box[name], fmpq) for name in term.free):
            return Interval(-INF, INF)
        point = {name: fraction(self.box[name]) for name in term.free}
        return _number(Balls(point, self.work).of(term))

    def add(self, x: Number, y: Number) -> Number:
        return x + y

    def subtract(self, x: Number, y: Number) -> Number:
        return x - y

    def multiply(self, x: Number, y: Number) -> Number:
        return x * y if x and y else fmpq(0)

    def divide(self, x: Number, y: Number) -> Number:
        return x * inverse(y)

    def maximum(self, x: Number, y: Number) -> Number:
        if x >= y or x <= y:
            return x if x >= y else y
        f, g = wide(x), wide(y)
        return Interval(max(f.low, g.low), max(f.high, g.high))

    def minimum(self, x: Number, y: Number) -> Number:
        return -self.maximum(-x, -y)

    def absolute(self, x: Number) -> Number:
        return x if x >= 0 else -x if x <= 0 else Interval(ZERO, max(-x.low, x.high))

    def floor(self, x: Number) -> Number:
        if isinstance(x, fmpq):
            return self.at.floor(x)
        found = _rising(lambda z: self.at.floor(_rational(z)), x, -INF, INF)
        return self.at.floor(_rational(x.low)) if found.low == found.high else found

    def power(self, x: Number, y: Number) -> Number:
        if not isinstance(y, fmpq):
            if x >= 0 and x <= 0:
                return fmpq(0) if y > 0 else Interval(ZERO, _ONE)
            if x >= 0:
                return self.exp(self.multiply(y, self.log(x)))
            most = self.power(self.absolute(x), y)
            return hull(most, -most)
        if y <= 0:
            return inverse(self.power(x, -y)) if y else fmpq(1)
        if isinstance(x, fmpq) and isinstance(value := self.at.power(x, y), fmpq):
            return value
        if y.q == 1:
            x = wide(x if y.p % 2 else self.absolute(x))
            return _rising(lambda z: _raised(z, y), x, -INF, INF)
        return _rising(lambda z: _raised(z, y) if z > 0 else ZERO, wide(x), ZERO, INF)

    def exp(self, x: Number) -> Number:
        if x >= 0 and x <= 0:
            return fmpq(1)
        x = wide(x)
        if any(_HUGE < abs(end) < INF for end in (x.low, x.high)):
            raise OverflowError
        found = _rising(arb.exp, x, ZERO, INF)
        return Interval(max(found.low, ZERO), found.high * _blur(1))

    def log(self, x: Number) -> Number:
        if isinstance(x, fmpq) and x == 1:
            return fmpq(0)
        if x <= 0:
            raise ArithmeticError
        return _rising(lambda z: z.log() if z > 0 else -INF, wide(x), -INF, INF)

    def xlogy(self, x: Number, y: Number) -> Number:
        return fmpq(0) if (x >= 0 and x <= 0) or y <= 0 else self.multiply(x, self.log(y))

    def xlogx(self, x: Number) -> Number:
        if isinstance(x, fmpq):
            return self.xlogy(x, x)
        ends = [
            Interval(ZERO, INF) if not z.is_finite() else z * z.log() if z > 0 else ZERO
            for z in (x.low, x.high)
        ]
        turn = wide((-_ONE).exp())
        return hull(*ends) if x < turn or x > turn else hull(*ends, -turn)

    def pi(self) -> Number:
        return wide(arb.pi())

    def atan(self, x: Number) -> Number:
        return _increasing(self.at.atan, x, arb.pi() / -2, arb.pi() / 2)

    def Phi(self, x: Number) -> Number:
        self.work.spend(30)
        return _increasing(self.at.Phi, x, ZERO, _ONE)

    def sin(self, x: Number) -> Number:
        return _wave(self.at.sin, x, 0)

    def cos(self, x: Number) -> Number:
        return _wave(self.at.cos, x, 1)

    def factorial(self, x: Number) -> Number:
        if (n := whole(x)) is None or not 0 <= n <= MAX_TRIALS:
            return Interval(_ONE, INF)
        return _number(self.at.factorial(x))

    def binomial(self, x: Number, y: Number) -> Number:
        if (n := whole(x)) is None or whole(y) is None or not 0 <= n <= MAX_TRIALS:
            return Interval(ZERO, INF)
        return _number(self.at.binomial(x, y))

    def tail(self, least: Number, trials: Number, x: Number) -> Number:
        if (m := whole(least)) is None or (N := whole(trials)) is None or N > MAX_TRIALS:
            return Interval(ZERO, _ONE)
        if not 1 <= m <= N:
            return fmpq(int(m < 1))
        if isinstance(x, fmpq) and 0 < x < 1 and N * x.height_bits() <= 2 * EXACT_BITS:
            self.work.spend(N)
            return exact_tail(m, N, x)

        def at(p: Real) -> Real:
            if not 0 < p < 1 or (2 * m == N + 1 and 2 * p == 1):
                return min(max(p, fmpq(0)), fmpq(1))
            with working_precision(2 * ctx.prec + N.bit_length() + 16):
                return arb(self.at.tail(least, trials, p))

        return _increasing(at, x, ZERO, _ONE)

    def envelope(self, x: Number, count: Number) -> Number:
        if (n := whole(count)) is None or n % 2 == 0 or not 3 <= n <= MAX_TRIALS:
            return Interval(ZERO, _ONE / 2)
        bounds = peaks.bounds(variable("x"), n, peaks.peak(n, ctx.prec, self.work))
        return hull(*map(Enclosures({"x": x}, self.work).of, bounds))


def _number(x: Real) -> Number:
    if not is_known(x):
        raise ArithmeticError
    return x if isinstance(x, fmpq) else wide(x)


def _rational(end: arb) -> fmpq:
    if not (end.is_zero() or _TINY < abs(end) < _HUGE):
        raise OverflowError
    return end.fmpq()


def _blur(ulps: Real) -> arb:
    return 1 + arb(0, ulps) / (1 << ctx.prec)


def _raised(z: arb, y: fmpq) -> arb:
    """Arb uses guard bits, which would hide the loss of a high power."""
    if abs(z) == 1 or z.is_zero() or (y.q <= 2 and y <= 1024):
        return z ** (y.p if y.q == 1 else arb(y))
    return z ** (y.p if y.q == 1 else arb(y)) * _blur(arb(y))


def _rising(f: Callable[[arb], Real], x: Interval, least: arb, most: arb) -> Interval:
    """An increasing f, which tends to `least` and `most` at the infinite ends."""
    low = f(x.low) if x.low.is_finite() else least
    return Interval(arb(low), arb(f(x.high)) if x.high.is_finite() else most)


def _increasing(f: Callable[[Real], Real], x: Number, least: arb, most: arb) -> Number:
    """The same, for an f of rationals."""
    if isinstance(x, fmpq):
        return _number(f(x))
    return _rising(lambda z: f(_rational(z)), x, least, most)


def _wave(f: Callable[[Real], Real], x: Number, quarters: int) -> Number:
    """f is sin(x + quarters π/2), which turns where its argument is an odd multiple of π/2."""
    if isinstance(x, fmpq) and x == 0:
        return f(x)
    x = wide(x)
    if not x.is_finite():
        return Interval(-_ONE, _ONE)
    values = [f(_rational(end)) for end in (x.low, x.high)]
    turns = x * wide(2 / arb.pi())
    first, last = int(turns.low.fmpq().ceil()), int(turns.high.fmpq().floor())
    passed = range(first + quarters, min(last, first + 4) + quarters + 1)
    found = hull(*values, *(2 - j % 4 for j in passed if j % 2))
    return Interval(max(found.low, -_ONE), min(found.high, _ONE))
