"""Enclosures of a term and of its derivatives, over a box (Facts C5 and C9)."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import zip_longest
from typing import TypeAlias

from verify.checker.arithmetic import tails
from verify.checker.arithmetic.enclosures import (
    EXACT_BITS,
    MAX_TRIALS,
    ONE,
    ZERO,
    Arithmetic,
    Number,
    ends,
    exactly,
    is_bounded,
    whole,
)
from verify.checker.budget import spend
from verify.checker.claims.peaks import guess_peak, sandwich
from verify.checker.language.functions import FUNCTIONS
from verify.checker.language.terms import Term, size, subterms, variable

# Encloses f(x), f'(x), f''(x)/2, ... for every x in a set. Terms past a short list's end are 0.
Series: TypeAlias = list[Number]

MAX_EXACT_TAIL = 1000


class Values(Arithmetic):
    """Terms' values, at the points of a box where they are defined."""

    def __init__(self, precision: int, box: Mapping[str, Number]) -> None:
        super().__init__(precision)
        self.box, self.known = dict(box), dict[Term, Number]()

    def of(self, term: Term) -> Number:
        for part in subterms(term, self.known.__contains__):
            self.known[part] = self._step(part)
        return self.known[term]

    def _step(self, term: Term) -> Number:
        spend(16)
        if term.value is not None:
            return term.value
        if term.op == "variable":
            return self.box[term.name]
        if term.op != "sum":
            args = [self.known[arg] for arg in term.args]
        elif (indices := self.indices(term)) is None:
            return self.span(None, None)
        else:
            body, k = term.args[:2]
            boxes = ({**self.box, k.name: Fraction(i)} for i in indices)
            args = [Values(self.precision, box).of(body) for box in boxes]
        for x in args:
            if isinstance(x, Fraction) and size(x) > EXACT_BITS:
                spend(4, size(x), size(x))
        value: Number = FUNCTIONS[term.op].enclosure(self, *args)
        return value

    def indices(self, total: Term) -> range | None:
        first, last = (whole(self.of(end)) for end in total.args[2:])
        return None if first is None or last is None else range(first, last + 1)

    def tail(self, least: Number, trials: Number, x: Number) -> Number:
        if (m := whole(least)) is None or (N := whole(trials)) is None or N > MAX_TRIALS:
            return self.span(ZERO, ONE)
        if not 1 <= m <= N:
            return ONE if m < 1 else ZERO

        def at(end: Number) -> Number:
            return self.short(tails.tail(m, N, exactly(end), self.precision))

        return self.rising(at, x, ZERO, ONE)

    def envelope(self, x: Number, count: Number) -> Number:
        if (n := whole(count)) is None or n % 2 == 0 or not 3 <= n <= MAX_TRIALS:
            return self.span(ZERO, ONE / 2)
        bounds = sandwich(variable("x"), n, guess_peak(n, self.precision))
        return self.hull(*map(Values(self.precision, {"x": x}).of, bounds))

    def short(self, x: Number) -> Number:
        return x if isinstance(x, Fraction) else self.interval(x)


class Expansion(Values):
    """Taylor series up to `order`. ArithmeticError says that the term may not be smooth.

    A later call must be on a subset of the first call's points. `inside` says that the term is
    known to be defined at all of them.
    """

    def __init__(self, precision: int, order: int, inside: bool = False) -> None:
        super().__init__(precision, {})
        self.length, self.inside = order + 1, inside
        self.sides: dict[Term, int] = {}  # the side that a corner takes on the whole first set

    def series(self, term: Term, box: Mapping[str, Series]) -> Series:
        values = Values(self.precision, {name: f[0] for name, f in box.items()})
        moving = {name for name, f in box.items() if len(f[: self.length]) > 1}
        found: dict[Term, Series] = {}

        def of(part: Term) -> Series:
            return found[part] if part in found else [values.of(part)]

        for part in subterms(term, lambda part: part.free.isdisjoint(moving)):
            if part.op == "sum":
                raise ArithmeticError("a sum must be written out first")
            args = [of(arg) for arg in part.args]
            bits = max((size(c) for f in args for c in f if isinstance(c, Fraction)), default=0)
            spend(48 + 4 * sum(map(len, args)), bits // 4, bits // 4)
            found[part] = (self._next(part, args) if args else box[part.name])[: self.length]
            if not all(map(is_bounded, found[part])):
                raise ArithmeticError("a derivative is not bounded here")
        return of(term)

    def _next(self, term: Term, args: list[Series]) -> Series:
        if all(len(f) == 1 for f in args):
            return [FUNCTIONS[term.op].enclosure(self, *(f[0] for f in args))]
        match term.op, args:
            case "add", [f, g]:
                return self._plus(f, g)
            case "sub", [f, g]:
                return self._plus(f, _negated(g))
            case "mul", [f, g]:
                return self._times(f, g)
            case "div", [f, g]:
                return self._over(f, g)
            case "pow", [f, [Fraction(denominator=1) as n]]:
                return (
                    self._power(f, int(n)) if n >= 0 else self._over([ONE], self._power(f, -int(n)))
                )
            case "pow", [f, g]:
                logarithm = _integral(self.log(f[0]), self._over(_derivative(f) or [ZERO], f))
                return self._growth(self.power(f[0], g[0]), _derivative(self._times(g, logarithm)))
            case "exp", [f]:
                return self._growth(self.exp(f[0]), _derivative(f))
            case "sin" | "cos", [f]:
                return self._turning(f)[term.op == "cos"]
            case "abs", [f]:
                return self._larger(term, f, _negated(f))
            case "max", [f, g]:
                return self._larger(term, f, g)
            case "min", [f, g]:
                return _negated(self._larger(term, _negated(f), _negated(g)))
            case "tail", [[Fraction(denominator=1) as m], [Fraction(denominator=1) as N], f]:
                return self._tail(int(m), int(N), f)
        return self._chain(term.op, args)

    def _chain(self, op: str, args: list[Series]) -> Series:
        """Any other function, from the derivatives in its record."""
        names, record = "xyz"[: len(args)], FUNCTIONS[op]
        inner, box = Expansion(self.precision, self.length - 2), dict(zip(names, args, strict=True))
        if op in ("log", "xlogx", "xlogy") and (args[-1][0] > 0) is not True:
            raise ArithmeticError("a logarithm may leave its domain here")
        slope: Series = []
        for f, partial in zip(args, record.partials(*map(variable, names)), strict=True):
            if len(f) > 1:
                if partial is None or op == "tail":
                    raise ArithmeticError(f"{op} has no derivatives here")
                if not all(map(is_bounded, rate := inner.series(partial, box))):
                    raise ArithmeticError("a derivative is not bounded here")
                slope = self._plus(slope, self._times(rate, _derivative(f)))
        return _integral(record.enclosure(self, *(f[0] for f in args)), slope)

    def _plus(self, f: Series, g: Series) -> Series:
        return [self.add(a, b) for a, b in zip_longest(f, g, fillvalue=ZERO)]

    def _times(self, f: Series, g: Series) -> Series:
        product: Series = [ZERO] * min(self.length, len(f) + len(g) - 1) if f and g else []
        spend(4 * len(f) * len(g))
        for i, a in enumerate(f[: self.length]):
            for j, b in enumerate(g[: self.length - i]):
                product[i + j] = self.add(product[i + j], self.multiply(a, b))
        return product

    def _dot(self, f: Series, g: Series) -> Number:
        spend(4 + 4 * len(g))
        return self.total(map(self.multiply, f, reversed(g)))

    def _over(self, f: Series, g: Series) -> Series:
        if g[0] > 0 or g[0] < 0:
            result: Series = []
            for c in f if len(g) == 1 else (f + [ZERO] * self.length)[: self.length]:
                result.append(self.divide(c - self._dot(g[1:], result), g[0]))
            return result
        raise ZeroDivisionError("a divisor may vanish here")

    def _power(self, f: Series, exponent: int) -> Series:
        result: Series = [ONE]
        for bit in bin(exponent)[2:]:
            result = self._times(result, result)
            result = self._times(result, f) if bit == "1" else result
        return [self.power(f[0], Fraction(exponent)), *result[1:]]

    def _growth(self, start: Number, rate: Series) -> Series:
        """The solution of y' = rate y."""
        result = [start]
        for k in range(1, self.length):
            result.append(self._dot(rate, result) / k)
        return result

    def _turning(self, f: Series) -> tuple[Series, Series]:
        sine, cosine, rate = [self.sin(f[0])], [self.cos(f[0])], _derivative(f)
        for k in range(1, self.length):
            sine, cosine = (
                [*sine, self._dot(rate, cosine) / k],
                [*cosine, self._dot(rate, sine) / -k],
            )
        return sine, cosine

    def _larger(self, term: Term, f: Series, g: Series) -> Series:
        if term not in self.sides and (f[0] >= g[0] or f[0] <= g[0]):
            self.sides[term] = 0 if f[0] >= g[0] else 1
        if term in self.sides:
            return (f, g)[self.sides[term]]
        raise ArithmeticError("a min, max or abs may have a corner here")

    def _tail(self, m: int, N: int, f: Series) -> Series:
        x, bits = f[0], self.precision
        start = self.tail(Fraction(m), Fraction(N), x)
        if not (1 <= m <= N <= MAX_TRIALS and (self.inside or (x >= 0 and x <= 1))):
            raise ArithmeticError("a tail may leave its domain here")
        rest, slope = self._plus([ONE], _negated(f)), _derivative(f)
        if x > 0 and x < 1 and not (isinstance(start, Fraction) and N <= MAX_EXACT_TAIL):
            # The density is unimodal. Its two powers, taken apart, would be far too wide.
            low, high = (exactly(end) for end in ends(x) if end is not None)
            mode = min(max(Fraction(m - 1, max(N - 1, 1)), low), high)
            level = self.hull(*(tails.density(m, N, y, bits) for y in (low, mode, high)))
            rate = self._plus(self._over([Fraction(m - 1)], f), self._over([Fraction(m - N)], rest))
            density = self._growth(level, self._times(rate, slope))
        else:
            powers = self._times(self._power(f, m - 1), self._power(rest, N - m))
            density = self._times([self.short(tails.density_factor(m, N, bits))], powers)
        return _integral(start, self._times(density, slope))


def _negated(f: Series) -> Series:
    return [c * -1 for c in f]


def _derivative(f: Series) -> Series:
    return [c * k for k, c in enumerate(f[1:], 1)]


def _integral(start: Number, f: Series) -> Series:
    return [start, *(c / k for k, c in enumerate(f, 1))]
