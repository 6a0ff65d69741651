"""Isolates the real roots of integer polynomials, exactly and within a budget.

Every function raises OverflowError when the budget runs out.
"""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from math import lcm
from operator import ne
from typing import NamedTuple, TypeAlias

from flint import fmpz, fmpz_poly

from verify.exact.rationals import inside, simplest, to_fmpq
from verify.exact.work import Budget

Poly: TypeAlias = tuple[int, ...]  # lowest coefficient first
_Piece: TypeAlias = tuple[Fraction, Fraction, int]  # ends, and Descartes' bound on roots between

# Bisection finds the simplest ends, but is too slow for those of more bits than this.
_SHORT = 32
# Between ends this short, a polynomial of high degree is far from its chord.
_WIDE = 7


class Root(NamedTuple):
    """The one root of the irreducible `factor` from `low` to `high`: at an end only if both."""

    low: Fraction
    high: Fraction
    factor: Poly


def irreducible_factors(f: fmpz_poly, budget: Budget) -> list[Poly]:
    """The distinct factors, each primitive and with a positive leading coefficient."""
    budget.gcd(f)
    factors = []
    for part, _ in f.factor_squarefree()[1]:
        budget.factoring(part)
        factors += [g if g.leading_coefficient() > 0 else -g for g, _ in part.factor()[1]]
    return [tuple(map(int, g.coeffs())) for g in factors]


def root_bound(f: fmpz_poly) -> Fraction:
    """A B with every root inside (-B, B): past that, the leading term outweighs the rest."""
    bits = [c.bit_length() for c in reversed(f.coeffs())]
    return Fraction(2 << max([0, *((size - bits[0]) // i + 1 for i, size in enumerate(bits) if i)]))


def sign_at(f: fmpz_poly, x: Fraction, budget: Budget) -> int:
    budget.value(f, _bits(x))
    value = f(to_fmpq(x)).p
    return int(value > 0) - int(value < 0)


def real_roots(factors: Iterable[Poly], a: Fraction, b: Fraction, budget: Budget) -> list[Root]:
    """The roots in [a,b] of distinct irreducible factors, in order. A rational one is a point.

    >>> factors = irreducible_factors(fmpz_poly([-2, 0, 1]) * fmpz_poly([-1, 3]) ** 2, Budget())
    >>> for root in real_roots(factors, Fraction(0), Fraction(2), Budget()):
    ...     print(*root)
    1/3 1/3 (-1, 3)
    1 2 (-2, 0, 1)
    """
    roots = []
    for factor in factors:
        if len(factor) == 2:
            if a <= (x := Fraction(-factor[0], factor[1])) <= b:
                roots.append(Root(x, x, factor))
        elif a < b:
            roots += _pieces(factor, a, b, budget)[1]
    return separated(roots, budget, simple=False)


def isolate(
    factor: Poly, a: Fraction, b: Fraction, budget: Budget
) -> tuple[tuple[Fraction, ...], list[Root]]:
    """A short grid on which Descartes' rule is exact for an irreducible factor, and its roots.

    The roots are those in (a,b). Their brackets are not points, and keep off a and b.
    """
    pieces, roots = _pieces(factor, a, b, budget)
    f, joined = fmpz_poly(list(factor)), pieces[:1]
    for u, v, count in pieces[1:]:
        # Join the piece to the last, if that loses nothing: each one costs a replay.
        start, _, before = joined[-1]
        if _count(f, start, v, budget) == before + count:
            joined[-1] = start, v, before + count
        else:
            joined.append((u, v, count))
    for i, root in enumerate(roots):
        while not a < root.low < root.high < b:
            roots[i] = root = narrowed(root, budget)
    return tuple(u for u, _, _ in joined[1:]), roots


def narrowed(root: Root, budget: Budget, simple: bool = True) -> Root:
    """The same root in a narrower bracket. The one given must not be a point.

    Unless its ends are to be `simple`, it may be far narrower, which saves many steps.
    """
    low, high, factor = root
    f, bits = fmpz_poly(list(factor)), _bits(low, high)
    if len(factor) == 2:
        budget.value(f, bits)
        x = Fraction(-factor[0], factor[1])
        reach = Fraction(1, int(2 + 1 / min(x - low, high - x)) ** 2)
        return Root(inside(x - reach, x), inside(x, x + reach), factor)
    if bits > (_SHORT if simple else _WIDE) and (ends := _secant(f, low, high, budget)) is not None:
        return Root(*ends, factor)
    x = inside(low, high) if simple else (low + high) / 2
    same = sign_at(f, x, budget) == sign_at(f, low, budget)
    return Root(x, high, factor) if same else Root(low, x, factor)


def separated(roots: list[Root], budget: Budget, simple: bool = True) -> list[Root]:
    """The roots, which must be distinct, in order. No bracket overlaps another or holds a point."""
    while True:
        budget.spend(sum(5000 + 20 * _bits(root.low, root.high) for root in roots))
        roots = sorted(roots)
        clashes = {
            i + (right.high - right.low > left.high - left.low)
            for i, (left, right) in enumerate(pairwise(roots))
            if left.high > right.low or left.low == right.low or left.high == right.high
        }
        if not clashes:
            return roots
        for i in clashes:
            roots[i] = narrowed(roots[i], budget, simple)


def _pieces(
    factor: Poly, a: Fraction, b: Fraction, budget: Budget
) -> tuple[list[_Piece], list[Root]]:
    """Pieces of (a,b) whose counts are exact, and the roots in them, from left to right."""
    f, pieces, roots = fmpz_poly(list(factor)), [], []
    pending = [(a, b, _count(f, a, b, budget))]
    while pending:
        u, v, count = pending.pop()
        if len(found := _crossings(f, u, v, count, budget)) == count:
            roots += [Root(low, high, factor) for low, high in found]
            pieces.append((u, v, count))
        else:
            pending += [part for part in _split(f, u, v, count, budget)[::-1] if part[0] < part[1]]
    return pieces, roots


def _crossings(
    f: fmpz_poly, u: Fraction, v: Fraction, count: int, budget: Budget
) -> list[tuple[Fraction, Fraction]]:
    """Roots that show as changes of sign on an even grid, which costs far less than a count."""
    if count <= 1:
        return [(u, v)] * count
    steps = 1 << (4 * count).bit_length()
    step = (v - u) / steps
    points = [u + step * i for i in range(steps + 1)]
    signs = [sign_at(f, x, budget) for x in points]
    return [(points[i], points[i + 1]) for i in range(steps) if signs[i] != signs[i + 1]]


def _split(f: fmpz_poly, u: Fraction, v: Fraction, count: int, budget: Budget) -> list[_Piece]:
    """Close in on the roots until they part. Counts are subadditive, so what is shed has none."""
    low, high, zoom = u, v, 4
    lean = 0  # the side that the last cut kept: roots that hug an end go on doing so
    while True:
        if (cluster := _cluster(f, (low, high, count), zoom, budget)) is not None:
            (low, high), zoom, lean = cluster, zoom * zoom, 0
            continue
        half, zoom = (low + high) / 2, max(4, 1 << zoom.bit_length() // 2)
        cut = inside(half if lean > 0 else low, half if lean < 0 else high)
        right = _count(f, cut, high, budget) if lean > 0 else None
        left = 0 if right == count else _count(f, low, cut, budget)
        if right is None:
            right = 0 if left == count else _count(f, cut, high, budget)
        if left == count:
            high, lean = cut, -1 if lean <= 0 else 0
        elif right == count:
            low, lean = cut, 1 if lean >= 0 else 0
        else:
            return [(u, low, 0), (low, cut, left), (cut, high, right), (high, v, 0)]


def _cluster(
    f: fmpz_poly, piece: _Piece, zoom: int, budget: Budget
) -> tuple[Fraction, Fraction] | None:
    """A far narrower interval with all of the count, by Newton's step for a multiple root.

    Bisection would gain one bit a step on roots that are 10^-30 apart. This doubles the bits.
    """
    u, v, count = piece
    for _ in range(4):  # two values, and the fractions made of them
        budget.value(f, _bits(u, v))
    x = to_fmpq(inside(u, v))
    slope = f.derivative()(x)
    guess = x if slope == 0 else x - count * f(x) / slope
    unit = _power_above(4 * zoom / (v - u))
    centre = int((guess * to_fmpq(unit)).floor()) / unit
    low, high = max(u, centre - 3 / unit), min(v, centre + 3 / unit)
    return (low, high) if low < high and _count(f, low, high, budget) == count else None


def _secant(
    f: fmpz_poly, low: Fraction, high: Fraction, budget: Budget
) -> tuple[Fraction, Fraction] | None:
    """A far narrower bracket, around the zero of the chord, if f changes its sign there."""
    bits = _bits(low, high)
    for _ in range(3):  # two values, and their products
        budget.value(f, bits)
    left, right = f(to_fmpq(low)), f(to_fmpq(high))
    part, whole = left.p * right.q, left.p * right.q - right.p * left.q  # no gcd is worth its cost
    gain = max(6, min(bits, _SHORT) + bits // 2)
    while gain >= 6:
        step = (high - low) / 2**gain
        centre = low + step * int(part * 2**gain // whole)
        u = max(low, simplest(centre - 2 * step, centre - step))
        v = min(high, simplest(centre + 2 * step, centre + 3 * step))
        if sign_at(f, u, budget) * sign_at(f, v, budget) < 0:
            return u, v
        gain //= 4
    return None


def _count(f: fmpz_poly, u: Fraction, v: Fraction, budget: Budget) -> int:
    """Descartes' bound on the roots in (u,v). It is exact if it is 0 or 1."""
    unit = lcm(u.denominator, v.denominator)
    start, width = int(u * unit), int((v - u) * unit)
    budget.count(f, max(map(int.bit_length, (start, width, unit))))
    moved = fmpz_poly(_scaled(f.coeffs()[::-1], unit)[::-1])(fmpz_poly([start, 1]))
    moved = fmpz_poly(_scaled(moved.coeffs(), width)[::-1])(fmpz_poly([1, 1]))
    zero = fmpz(0)
    signs = [c > zero for c in moved.coeffs() if c]
    return sum(map(ne, signs, signs[1:]))


def _scaled(coefficients: list[fmpz], by: int) -> list[fmpz]:
    if by == 1:
        return coefficients
    result, scale, ratio = [], fmpz(1), fmpz(by)
    for c in coefficients:
        result.append(c * scale)
        scale *= ratio
    return result


def _power_above(x: Fraction) -> Fraction:
    """A power of 2 from x to 2x."""
    exponent = int(x).bit_length() if x >= 1 else 1 - int(1 / x).bit_length()
    return Fraction(2) ** exponent


def _bits(*points: Fraction) -> int:
    return max([(abs(x.numerator) | x.denominator).bit_length() for x in points])
