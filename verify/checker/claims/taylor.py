"""The Taylor method: a goal's sign on a piece, from enclosures of its derivatives (Fact C5)."""

from fractions import Fraction
from itertools import zip_longest
from typing import TypeAlias

from verify.checker.arithmetic import tails
from verify.checker.arithmetic.enclosures import (
    ONE,
    ZERO,
    Arithmetic,
    Number,
    ends,
    exactly,
    is_zero,
)
from verify.checker.budget import spend
from verify.checker.claims.peaks import guess_peak, sandwich
from verify.checker.language.terms import MAX_DEGREE, Goal, Term, size, subterms
from verify.formats.claim import TaylorPiece

# Encloses f(x), f'(x), f''(x)/2, ... for every x in a set. Terms past a short list's end are 0.
Series: TypeAlias = list[Number]


def holds(goal: Goal, piece: TaylorPiece) -> bool:
    """Whether the goal is shown to hold on the piece. ArithmeticError means that it is not."""
    u, v, centre, order, precision = piece
    bits = max(map(size, (u, v, centre)))
    spend(16 * (order + 4), bits, bits)
    expansion = Expansion(precision, order)
    everywhere = expansion.of(goal.margin, expansion.hull(u, v))
    there = expansion.of(goal.margin, centre) if order else []
    coefficients = [*(there + [ZERO] * order)[:order], (everywhere + [ZERO] * order)[order]]

    # The margin is h^zeros times `rest`, where h = p - centre.
    zeros = next((i for i in range(order) if not is_zero(coefficients[i])), order)
    h = expansion.hull(u - centre, v - centre)
    rest: Number = ZERO
    for c in reversed(coefficients[zeros:]):
        rest = rest * h + c
    if goal.strict:
        return zeros == 0 and rest > 0
    if zeros % 2 == 0 or centre == u:
        return rest >= 0
    return centre == v and rest <= 0


def value(term: Term, p: Number, precision: int) -> Number:
    return Expansion(precision, 0).of(term, p)[0]


class Expansion(Arithmetic):
    """Taylor series up to `order`. A later call must be on a subset of the first call's points."""

    def __init__(self, precision: int, order: int) -> None:
        super().__init__(precision)
        self.length = order + 1
        self.sides: dict[Term, int] = {}  # the side that a max takes on the whole first set

    def of(self, term: Term, p: Number) -> Series:
        found: dict[Term, Series] = {}
        for part in subterms(term):
            args = [found[arg] for arg in part.args]
            bits = max((size(c) for f in args for c in f if isinstance(c, Fraction)), default=0)
            spend(64)
            spend(8 * sum(map(len, args)) * min(map(len, args), default=0), bits // 2, bits // 2)
            series = self._step(part, args, p)
            found[part] = series[: self.length]
        return found[term]

    def _step(self, term: Term, args: list[Series], p: Number) -> Series:
        match term.op, args:
            case "number", []:
                return [term.data[0]]
            case "p", []:
                return [p, ONE]
            case "add", [f, g]:
                return [self.bounded(c) for c in _plus(f, g)]
            case "mul", [f, g]:
                return self._times(f, g)
            case "div", [f, g]:
                return self._over(f, g)
            case "pow", [f]:
                return self._power(f, int(term.data[0]))
            case "max", [f, g]:
                return self._larger(term, f, g)
            case "exp", [f]:
                return self._growth(self.exp(f[0]), _derivative(f))
            case "log", [f]:
                return _integral(self.log(f[0]), self._over(_derivative(f), f))
            case "root", [f]:
                rate = self._over([c * term.data[0] for c in _derivative(f)], f)
                return self._growth(self.root(f[0], term.data[0]), rate)
            case "tail", [f]:
                return self._tail(int(term.data[0]), int(term.data[1]), f)
            case "envelope", [[_]]:
                bounds = sandwich(term, guess_peak(int(term.data[0]), self.precision))
                return [self.hull(*(value(bound, p, self.precision) for bound in bounds))]
        raise ArithmeticError(f"{term.op} has no derivatives here")

    def _times(self, f: Series, g: Series) -> Series:
        product: Series = [ZERO] * min(self.length, len(f) + len(g) - 1) if f and g else []
        spend(8 * len(f) * len(g))
        for i, a in enumerate(f):
            for j, b in enumerate(g[: self.length - i]):
                product[i + j] += a * b
        return [self.bounded(c) for c in product]

    def _over(self, f: Series, g: Series) -> Series:
        if len(g) == 1:
            return [self.divide(c, g[0]) for c in f]
        result: Series = []
        for c in (f + [ZERO] * self.length)[: self.length]:
            known = sum((b * r for b, r in zip(g[1:], reversed(result), strict=False)), ZERO)
            result.append(self.divide(c - known, g[0]))
        return result

    def _power(self, f: Series, exponent: int) -> Series:
        result: Series = [ONE]
        for bit in bin(exponent)[2:] if len(f) > 1 else "":
            result = self._times(result, result)
            result = self._times(result, f) if bit == "1" else result
        return [self.pow(f[0], exponent), *result[1:]]

    def _growth(self, start: Number, rate: Series) -> Series:
        """The solution of y' = rate y."""
        result = [start]
        for k in range(1, self.length if rate else 1):
            total = sum((r * y for r, y in zip(rate, reversed(result), strict=False)), ZERO)
            result.append(self.bounded(total / k))
        return result

    def _larger(self, term: Term, f: Series, g: Series) -> Series:
        if term not in self.sides and (f[0] >= g[0] or f[0] <= g[0]):
            self.sides[term] = 0 if f[0] >= g[0] else 1
        if term in self.sides:
            return (f, g)[self.sides[term]]
        if len(f) == len(g) == 1:
            return [self.maximum(f[0], g[0])]
        raise ArithmeticError("a min, max or abs may have a corner here")

    def _tail(self, m: int, N: int, f: Series) -> Series:
        x, bits = f[0], self.precision
        start = self.monotone(lambda end: self._short(tails.tail(m, N, exactly(end), bits)), x)
        if len(f) == 1:
            return [start]
        rest, slope = _plus([ONE], [c * -1 for c in f]), _derivative(f)
        exact = isinstance(start, Fraction) and N <= MAX_DEGREE
        if x > 0 and x < 1 and not exact:
            # The density is unimodal. Its two powers, taken apart, would be far too wide.
            low, high = map(exactly, ends(x))
            mode = min(max(Fraction(m - 1, max(N - 1, 1)), low), high)
            level = self.hull(*(tails.density(m, N, y, bits) for y in (low, mode, high)))
            rate = _plus(self._over([Fraction(m - 1)], f), self._over([Fraction(m - N)], rest))
            density = self._growth(level, self._times(rate, slope))
        else:
            powers = self._times(self._power(f, m - 1), self._power(rest, N - m))
            density = self._times([self._short(tails.density_factor(m, N, bits))], powers)
        return _integral(start, self._times(density, slope))

    def _short(self, x: Number) -> Number:
        return x if isinstance(x, Fraction) else self.interval(x)


def _plus(f: Series, g: Series) -> Series:
    return [a + b for a, b in zip_longest(f, g, fillvalue=ZERO)]


def _derivative(f: Series) -> Series:
    return [c * k for k, c in enumerate(f[1:], 1)]


def _integral(start: Number, f: Series) -> Series:
    return [start, *(c / k for k, c in enumerate(f, 1))]
