"""Taylor series in one variable, over a box. ArithmeticError says that a term may not be smooth."""

from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest
from typing import Any, TypeAlias

from flint import arb, ctx, fmpq, fmpz

from verify.checker.language.functions import FUNCTIONS
from verify.checker.language.terms import Term
from verify.search.claims.balls import EXACT_BITS, in_order, is_known, whole
from verify.search.claims.enclosures import MAX_TRIALS, Enclosures
from verify.search.claims.intervals import Number, hull, inverse, wide
from verify.search.precision import working_precision

# f, f', f''/2, ... Those past a short list's end are 0. They are rationals, balls or intervals.
Series: TypeAlias = list[Any]

_ZERO, _ONE = fmpq(0), fmpq(1)


class Expansion:
    """The values come from `values`, and `lift` turns them into coefficients.

    `around` holds the points of `values`, and says which side each corner takes.
    """

    def __init__(
        self,
        values: Enclosures,
        x: str,
        order: int,
        lift: Callable[[Number], Any],
        around: Enclosures | None = None,
    ) -> None:
        self.values, self.x, self.length, self.lift = values, x, order + 1, lift
        self.around, self.work = around or values, values.work
        self.known: dict[Term, Series] = {}

    def of(self, term: Term) -> Series:
        known = self.known
        if term not in known:
            if self.x not in term.free:
                return [self.lift(self.values.of(term))]
            self.values.of(term)
            for part in in_order(term):
                if part not in known and self.x in part.free:
                    f = known[part] = [self.lift(self.values.known[part]), *self._rest(part)]
                    self.work.spend(8 + len(f))
                    if not all(map(is_known, f)):
                        raise ArithmeticError
                    if isinstance(f[-1], fmpq) and f[-1].height_bits() > EXACT_BITS:
                        f[1:] = [c and self.lift(wide(c)) for c in f[1:]]
        return known[term]

    def _rest(self, term: Term) -> Series:
        """All the coefficients but the first."""
        if term.op == "variable":
            return [_ONE]
        if term.op == "sum":
            raise ArithmeticError
        args = [self.of(arg) for arg in term.args]
        if all(len(f) == 1 for f in args):
            return []
        f, g = args[0], args[-1]
        u, v = self.values.known[term.args[0]], self.values.known[term.args[-1]]
        match term.op:
            case "add":
                return _plus(f[1:], g[1:])
            case "sub":
                return _plus(f[1:], _negated(g[1:]))
            case "mul":
                return self._times(f, g)[1:]
            case "div":
                return self._over(f, g, v)[1:]
            case "pow":
                return self._power(term, f, g, u, v)[1:]
            case "exp":
                return self._growth(self.values.known[term], _derivative(f))[1:]
            case "sin" | "cos":
                return self._turning(f, u)[term.op == "cos"][1:]
            case "abs" | "max" | "min":
                return self._side(term, f, g)[1:]
            case "tail":
                return self._tail(term, g, v)
        if term.op in ("log", "xlogx", "xlogy") and not v > 0:
            raise ArithmeticError
        slope: Series = []
        for h, partial in zip(args, _partials(term), strict=True):
            if len(h) > 1:
                if partial is None:
                    raise ArithmeticError
                rate = self.of(partial) if self.length > 2 else [self.lift(self.values.of(partial))]
                slope = _plus(slope, self._times(rate, _derivative(h)))
        return self._integral(slope)

    def _dot(self, f: Series, g: Series) -> Any:
        """The sum of f[i] g[-1-i]. An exact 0 leaves what is added to it exact."""
        terms = [a * b for a, b in zip(f, reversed(g), strict=False) if a and b]
        self.work.spend(2 + len(terms) // 2 if self.length > 2 else 7)
        return sum(terms[1:], terms[0]) if terms else _ZERO

    def _times(self, f: Series, g: Series) -> Series:
        f, g = (f, g) if len(f) >= len(g) else (g, f)
        if len(g) == 1:
            return [c * g[0] if c and g[0] else _ZERO for c in f]
        length = min(self.length, len(f) + len(g) - 1)
        return [self._dot(f[max(0, k + 1 - len(g)) :], g[: k + 1]) for k in range(length)]

    def _over(self, f: Series, g: Series, divisor: Number) -> Series:
        if not (divisor > 0 or divisor < 0):
            raise ZeroDivisionError
        factor, result, rest = self.lift(inverse(divisor)), Series(), g[1:]
        if not rest:
            return self._times(f, [factor])
        for c in (f + [_ZERO] * self.length)[: self.length]:
            result.append((c - self._dot(rest, result)) * factor)
        return result

    def _integral(self, f: Series) -> Series:
        return [c * fmpq(1, k) for k, c in enumerate(f[: self.length - 1], 1)]

    def _growth(self, start: Number, rate: Series) -> Series:
        """The solution of y' = rate y."""
        result = [self.lift(start)]
        for k in range(1, self.length):
            result.append(self._dot(rate, result) * fmpq(1, k))
        return result

    def _power(self, term: Term, f: Series, g: Series, u: Number, v: Number) -> Series:
        if len(g) == 1 and (n := whole(v)) is not None:
            power = self._natural(f, u, abs(n))
            return power if n >= 0 else self._over([_ONE], power, self.values.power(u, -v))
        if not u > 0:
            raise ArithmeticError
        rate = self._over(_derivative(f) or [_ZERO], f, u)
        logarithm = [self.lift(self.values.log(u)), *self._integral(rate)]
        return self._growth(self.values.known[term], _derivative(self._times(g, logarithm)))

    def _natural(self, f: Series, u: Number, n: int) -> Series:
        result = f if n else [_ONE]
        for bit in bin(n)[3:]:
            result = self._times(result, result)
            result = self._times(result, f) if bit == "1" else result
            if isinstance(result[0], fmpq) and result[0].height_bits() > EXACT_BITS:
                result = [c and self.lift(wide(c)) for c in result]
        return [self.lift(self.values.power(u, fmpq(n))), *result[1:]]

    def _turning(self, f: Series, u: Number) -> tuple[Series, Series]:
        sine, cosine = [self.lift(self.values.sin(u))], [self.lift(self.values.cos(u))]
        rate = _derivative(f)
        for k in range(1, self.length):
            rise, fall = self._dot(rate, cosine), self._dot(rate, sine)
            sine.append(rise * fmpq(1, k))
            cosine.append(fall * fmpq(-1, k))
        return sine, cosine

    def _side(self, term: Term, f: Series, g: Series) -> Series:
        u, v = self.around.of(term.args[0]), self.around.of(term.args[-1])
        if term.op == "abs":
            v, g = -u, _negated(f)
        elif term.op == "min":
            u, v = v, u
        if u >= v or u <= v:
            return f if u >= v else g
        raise ArithmeticError

    def _tail(self, term: Term, f: Series, x: Number) -> Series:
        m, N = (whole(self.values.known[arg]) for arg in term.args[:2])
        if m is None or N is None or not (1 <= m <= N <= MAX_TRIALS and x >= 0 and x <= 1):
            raise ArithmeticError
        rest, slope = _plus([_ONE], _negated(f)), _derivative(f)
        if x > 0 and x < 1 and not (isinstance(self.known[term.args[2]][0], fmpq) and N <= 1000):
            self.work.spend(100)
            ends = wide(x)
            mode = min(max(arb(fmpq(m - 1, max(N - 1, 1))).mid(), ends.low), ends.high)
            level = hull(*(_density(m, N, p) for p in (ends.low, mode, ends.high)))
            rate = _plus(self._over([fmpq(m - 1)], f, x), self._over([fmpq(m - N)], rest, 1 - x))
            density = self._growth(level, self._times(rate, slope))
        else:
            powers = self._times(self._natural(f, x, m - 1), self._natural(rest, 1 - x, N - m))
            count = (
                fmpq(fmpz.bin_uiui(N, m)) if N <= 1000 else self.values.binomial(fmpq(N), fmpq(m))
            )
            density = self._times(powers, [self.lift(count * m)])
        return self._integral(self._times(density, slope))


@lru_cache(maxsize=512)
def _partials(term: Term) -> list[Term | None]:
    return list(FUNCTIONS[term.op].partials(*term.args))


def _density(m: int, N: int, p: arb) -> arb:
    with working_precision(ctx.prec + 2 * N.bit_length()):
        scale = arb(N + 1).lgamma() - arb(m).lgamma() - arb(N + 1 - m).lgamma()
        return (scale + (m - 1) * p.log() + (N - m) * (-p).log1p()).exp()


def _plus(f: Series, g: Series) -> Series:
    return [a + b if a and b else a or b for a, b in zip_longest(f, g, fillvalue=_ZERO)]


def _negated(f: Series) -> Series:
    return [-c for c in f]


def _derivative(f: Series) -> Series:
    return [c * k for k, c in enumerate(f[1:], 1)]
