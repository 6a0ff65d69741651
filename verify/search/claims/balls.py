"""Terms' values at a point, in Arb at the working precision. NaN means undefined, or unknown."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, isqrt, log2
from typing import Any, TypeAlias

from flint import arb, ctx, fmpq, fmpz, fmpz_poly

from verify.checker.language.functions import FUNCTIONS, Need
from verify.checker.language.terms import Term, subterms
from verify.search.claims.outcomes import Work
from verify.search.thresholds.functions import Beta, Excess, OutOfWork
from verify.search.thresholds.functions import Work as SeriesWork

Real: TypeAlias = Any  # flint's fmpq while it stays exact, and arb after that
Point: TypeAlias = Mapping[str, Fraction]
Sums: TypeAlias = dict[tuple[object, ...], list[Real]]  # partial sums, to be carried further

NAN = arb("nan")
EXACT_BITS, MAX_TERMS = 4096, 10**5
_FAR = 10**300


def exact(x: Fraction | int) -> Real:
    return fmpq(x.numerator, x.denominator)


def whole(x: Real) -> int | None:
    return int(x.p) if isinstance(x, fmpq) and x.q == 1 else None


def is_known(x: Real) -> bool:
    return isinstance(x, fmpq) or bool(x.is_finite())


def fraction(x: Real) -> Fraction:
    """The number, or its midpoint."""
    if isinstance(x, fmpq):
        return Fraction(int(x.p), int(x.q))
    mantissa, exponent = map(int, x.mid().man_exp())
    return mantissa * Fraction(2) ** max(-(2**16), min(exponent, 2**16))


def log_size(x: Real) -> float:
    """log2 of the absolute value, roughly."""
    mantissa, exponent = map(int, arb(x).mid().man_exp())
    return log2(abs(mantissa) or 1) + max(-_FAR, min(exponent, _FAR))


@lru_cache(maxsize=256)
def tail_polynomial(m: int, N: int) -> fmpz_poly:
    """P[Bin(N,x) >= m], for 1 <= m <= N."""
    row = [comb(N, m)]
    for j in range(m, N):
        row.append(-row[-1] * j * (N - j) // ((j + 1 - m) * (j + 1)))
    return fmpz_poly([0] * m + row)


def exact_tail(m: int, N: int, x: fmpq) -> fmpq:
    return tail_polynomial(m, N)(x)


def _short(x: Real) -> Real:
    return arb(x) if isinstance(x, fmpq) and x.height_bits() > EXACT_BITS else x


@lru_cache(maxsize=512)
def in_order(term: Term) -> list[Term]:
    return subterms(term)


class Balls:
    """The arithmetic that the language's records ask for, at one point."""

    def __init__(
        self,
        point: Mapping[str, Real],
        work: Work,
        longest: int = MAX_TERMS,
        sums: Sums | None = None,
    ) -> None:
        self.point, self.work, self.longest = point, work, longest
        self.sums = Sums() if sums is None else sums
        self.known: dict[Term, Real] = {}

    def of(self, term: Term) -> Real:
        known, before = self.known, len(self.known)
        if term not in known:
            for part in in_order(term):
                if part not in known:
                    known[part] = self._step(part)
            self.work.spend((len(known) - before) * (3 + ctx.prec // 256))
        return known[term]

    def rational(self, term: Term) -> Fraction | None:
        """The value, or one very near it."""
        if term.value is not None:
            return term.value
        return fraction(x) if is_known(x := self.of(term)) else None

    def meets(self, need: Need) -> bool:
        x = self.of(need.term)
        return bool(x > 0 or (need.kind == ">=" and x == 0))

    def _step(self, term: Term) -> Real:
        if not term.args and term.op != "pi":
            x = self.point[term.name] if term.value is None else term.value
            return x if isinstance(x, fmpq) else exact(x)
        if term.op == "sum":
            return self._sum(*term.args)
        return self._apply(term.op, [self.known[arg] for arg in term.args])

    def _apply(self, op: str, args: Sequence[Real]) -> Real:
        if op in ("add", "sub"):  # NaN goes through these by itself.
            return _short(args[0] + args[1] if op == "add" else args[0] - args[1])
        if not all(map(is_known, args)) or (op == "chance" and not 0 <= args[0] <= 1):
            return NAN
        return _short(FUNCTIONS[op].enclosure(self, *args))

    def _sum(self, body: Term, k: Term, *ends: Term) -> Real:
        first, last = (whole(self.known[end]) for end in ends)
        if first is None or last is None or last - first > self.longest:
            return NAN
        outer = [self.point[name] for name in sorted(body.free - k.free)]
        partial = self.sums.setdefault((body, k, first, ctx.prec, *outer), [fmpq(0)])
        while (start := first + len(partial) - 1) <= last:
            indices = [fmpq(i) for i in range(start, min(start + 500, last + 1))]
            terms = self._column(body, k.name, indices)
            partial[-1:] = accumulate(terms, lambda s, x: _short(s + x), initial=partial[-1])
        return partial[max(0, last + 1 - first)]

    def _column(self, body: Term, k: str, indices: list[fmpq]) -> list[Real]:
        """The body at many indices, a subterm at a time."""
        columns: dict[Term, list[Real]] = {}
        for part in in_order(body):
            if k not in part.free:
                columns[part] = [self.of(part)] * len(indices)
                continue
            self.work.spend(4 + len(indices) * (2 + ctx.prec // 512))
            if part.op == "variable":
                columns[part] = indices
            elif part.op == "sum":
                points = ({**self.point, k: i} for i in indices)
                columns[part] = [
                    Balls(x, self.work, self.longest, self.sums).of(part) for x in points
                ]
            else:
                rows = zip(*(columns[arg] for arg in part.args), strict=True)
                columns[part] = [self._apply(part.op, row) for row in rows]
        return columns[body]

    def add(self, x: Real, y: Real) -> Real:
        return x + y

    def subtract(self, x: Real, y: Real) -> Real:
        return x - y

    def multiply(self, x: Real, y: Real) -> Real:
        return fmpq(0) if x == 0 or y == 0 else x * y

    def divide(self, x: Real, y: Real) -> Real:
        return (fmpq(0) if x == 0 else x / y) if y > 0 or y < 0 else NAN

    def power(self, x: Real, y: Real) -> Real:
        if x == 0:
            return fmpq(1) if y == 0 else fmpq(0) if y > 0 else NAN
        if (n := whole(y)) is None:
            if not x > 0:
                return NAN
            if isinstance(x, fmpq) and isinstance(y, fmpq) and y.q <= 64:
                k = int(y.q)
                if (top := x.p.root(k)) ** k == x.p and (bottom := x.q.root(k)) ** k == x.q:
                    return self.power(fmpq(top, bottom), fmpq(y.p))
            return fmpq(1) if x == 1 else arb(x) ** arb(y)
        if isinstance(x, fmpq) and x.height_bits() * abs(n) <= EXACT_BITS:
            return x**n
        if x > 0 or x < 0:
            return arb(x) ** n
        return arb(0, abs(x).upper() ** n) if n > 0 else NAN

    def exp(self, x: Real) -> Real:
        return fmpq(1) if x == 0 else arb(x).exp()

    def log(self, x: Real) -> Real:
        return fmpq(0) if x == 1 else arb(x).log()

    def xlogy(self, x: Real, y: Real) -> Real:
        return fmpq(0) if x == 0 and y >= 0 else self.multiply(x, self.log(y)) if y > 0 else NAN

    def xlogx(self, x: Real) -> Real:
        return self.xlogy(x, x)

    def pi(self) -> Real:
        return arb.pi()

    def sin(self, x: Real) -> Real:
        return fmpq(0) if x == 0 else arb(x).sin()

    def cos(self, x: Real) -> Real:
        return fmpq(1) if x == 0 else arb(x).cos()

    def atan(self, x: Real) -> Real:
        return fmpq(0) if x == 0 else arb(x).atan()

    def Phi(self, x: Real) -> Real:
        return fmpq(1, 2) if x == 0 else (-x / arb(2).sqrt()).erfc() / 2

    def absolute(self, x: Real) -> Real:
        return abs(x)

    def maximum(self, x: Real, y: Real) -> Real:
        return x if x >= y else y if y >= x else arb(x).max(arb(y))

    def minimum(self, x: Real, y: Real) -> Real:
        return -self.maximum(-x, -y)

    def floor(self, x: Real) -> Real:
        if isinstance(x, fmpq):
            return fmpq(x.floor())
        j = x.floor().unique_fmpz() if abs(x) < 2**EXACT_BITS else None
        return x.floor() if j is None else fmpq(j)

    def factorial(self, x: Real) -> Real:
        if (n := whole(x)) is None or n < 0:
            return NAN
        return fmpq(fmpz.fac_ui(n)) if n < 400 else arb(n + 1).gamma()

    def binomial(self, x: Real, y: Real) -> Real:
        if (n := whole(x)) is None or (k := whole(y)) is None or n < 0:
            return NAN
        if not 0 <= k <= n:
            return fmpq(0)
        if n <= EXACT_BITS:
            return fmpq(fmpz.bin_uiui(n, k))
        return arb(n + 1).gamma() / (arb(k + 1).gamma() * arb(n - k + 1).gamma())

    def tail(self, least: Real, trials: Real, x: Real) -> Real:
        m, N = whole(least), whole(trials)
        if m is None or N is None or N < 0 or not 0 <= x <= 1:
            return NAN
        if m < 1 or m > N or x == 0 or x == 1:
            return fmpq(int(m < 1 or (m <= N and x == 1)))
        if isinstance(x, fmpq) and N <= 200 and N * x.height_bits() <= 4 * EXACT_BITS:
            self.work.spend(5 + N // 3)
            return exact_tail(m, N, x)
        variance = N * arb(x) * (1 - x)
        if variance > 10**6 and (m - N * x) ** 2 < 4 * variance:
            return self._central_tail(m, N, arb(x), variance.sqrt())
        small = 2 * x <= 1
        a, b = (m, N + 1 - m) if small else (N + 1 - m, m)
        value = self._series(
            lambda w: Beta(Fraction(a), Fraction(b), w)(arb(x if small else 1 - x))[0]
        )
        return value if small else 1 - value

    def _central_tail(self, m: int, N: int, x: arb, spread: arb) -> Real:
        """Near the mean of a long run, no series is short. The density is integrated instead."""
        bits, step = ctx.prec // 2, (spread / N).mid()
        scale = arb(N + 1).lgamma() - arb(m).lgamma() - arb(N + 1 - m).lgamma()

        def density(z: arb) -> arb:
            self.work.spend(4 + ctx.prec // 64)
            p = x + z * step
            return (scale + (m - 1) * p.log() + (N - m) * (1 - p).log()).exp() * step

        total, degree = arb(0), bits // 5 + 6
        nodes = [arb.legendre_p_root(degree, k, weight=True) for k in range(degree)]
        for middle in range(1, 2 * isqrt(bits // 2) + 8, 2):
            total += sum(weight * density(z - middle) for z, weight in nodes)
        return _blurred(total)

    def envelope(self, x: Real, count: Real) -> Real:
        if (n := whole(count)) is None or n < 1 or n % 2 == 0 or not 0 <= x <= 1:
            return NAN
        y = self.minimum(x, 1 - x)
        if n > 1 and y > 0:
            peak = self._series(lambda w: Excess(n, w).peak(ctx.prec // 3)[0], plain=True)
            if peak is NAN or y < exact(peak):
                return (
                    NAN
                    if peak is NAN
                    else y * _blurred(self.envelope(exact(peak), count) / exact(peak))
                )
        return y + (1 - 2 * y) * self.tail(fmpq((n + 1) // 2), count, y)

    def _series(self, compute: Any, plain: bool = False) -> Any:
        """The threshold search's functions give midpoints, good to about half the precision."""
        allowance = SeriesWork()
        allowance.left = start = 200_000
        try:
            value = compute(allowance)
        except (OutOfWork, ValueError, ZeroDivisionError):
            value, plain = NAN, True
        self.work.spend(50 + (start - allowance.left) // 3)
        return value if plain else _blurred(value)


def _blurred(x: Real) -> Real:
    return x * arb(1, arb(2) ** (8 - ctx.prec // 2))
