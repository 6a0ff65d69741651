"""Isolates real roots with FLINT, on a grid that is short enough to replay quickly."""

from fractions import Fraction
from itertools import pairwise

from flint import fmpz_poly

from verify.checker.arithmetic.polynomials import Poly, integer_interval, sign_at, sign_changes
from verify.checker.claims.exact import Root
from verify.exact.rationals import to_fmpq
from verify.search.claims.outcomes import inside

Piece = tuple[Fraction, Fraction, int]  # the ends, and Descartes' bound on the roots between them


def irreducible_factors(f: Poly) -> list[Poly]:
    return [tuple(map(int, part.coeffs())) for part, _ in fmpz_poly(list(f)).factor()[1]]


def isolate(f: Poly, a: Fraction, b: Fraction) -> tuple[tuple[Fraction, ...], list[Root]]:
    """A grid on which Descartes' rule is exact for an irreducible f, and its roots in (a,b)."""
    done: list[Piece] = []
    roots: list[Root] = []
    pending = [(a, b, _count(f, a, b))]
    while pending:
        u, v, count = pending.pop()
        if len(found := _crossings(f, u, v, count)) == count:
            roots += found
            _append(f, done, (u, v, count))
        else:
            pending += [piece for piece in _split(f, u, v, count)[::-1] if piece[0] < piece[1]]
    for i, root in enumerate(roots):
        while not a < root.low < root.high < b:
            roots[i] = root = narrowed(root)
    return tuple(u for u, _, _ in done[1:]), roots


def _split(f: Poly, u: Fraction, v: Fraction, count: int) -> list[Piece]:
    """Close in on the roots until they part. Counts are subadditive, so what is shed has none."""
    low, high, zoom = u, v, 4
    while True:
        if (cluster := _cluster(f, low, high, count, zoom)) is not None:
            (low, high), zoom = cluster, zoom * zoom
            continue
        middle, zoom = inside(low, high), max(4, 1 << zoom.bit_length() // 2)
        if (left := _count(f, low, middle)) == count:
            high = middle
        elif (right := _count(f, middle, high)) == count:
            low = middle
        else:
            return [(u, low, 0), (low, middle, left), (middle, high, right), (high, v, 0)]


def _crossings(f: Poly, u: Fraction, v: Fraction, count: int) -> list[Root]:
    """Roots that show as changes of sign on an even grid, which costs far less than a count."""
    if count <= 1:
        return [Root(u, v, f)] * count
    poly, steps = fmpz_poly(list(f)), 1 << (4 * count).bit_length()
    points = [u + (v - u) * i / steps for i in range(steps + 1)]
    signs = [poly(to_fmpq(x)) > 0 for x in points]
    return [Root(points[i], points[i + 1], f) for i in range(steps) if signs[i] != signs[i + 1]]


def _append(f: Poly, done: list[Piece], piece: Piece) -> None:
    """Join the piece to the last, if that loses nothing: each one costs a replay."""
    u, v, count = piece
    if done and _count(f, done[-1][0], v) == done[-1][2] + count:
        u, _, before = done.pop()
        count += before
    done.append((u, v, count))


def _count(f: Poly, u: Fraction, v: Fraction) -> int:
    start, width, unit = integer_interval(f, u, v)
    moved = _scaled(list(f)[::-1], unit)[::-1]
    moved = _scaled(fmpz_poly(moved)(fmpz_poly([start, 1])).coeffs(), width)
    return sign_changes(map(int, fmpz_poly(moved[::-1])(fmpz_poly([1, 1])).coeffs()))


def _scaled(coefficients: list[int], by: int) -> list[int]:
    result, scale = [], 1
    for c in coefficients:
        result.append(c * scale)
        scale *= by
    return result


def _cluster(
    f: Poly, u: Fraction, v: Fraction, count: int, zoom: int
) -> tuple[Fraction, Fraction] | None:
    """A far narrower interval with all of `count`, by Newton's step for a multiple root.

    Bisection would gain one bit a step on roots that are 10^-30 apart. This doubles the bits.
    """
    poly, x = fmpz_poly(list(f)), to_fmpq(inside(u, v))
    slope = poly.derivative()(x)
    guess = x if slope == 0 else x - count * poly(x) / slope
    unit = 1 << int(4 * zoom / (v - u)).bit_length()
    centre = Fraction(int((guess * unit).floor()), unit)
    low, high = max(u, centre - Fraction(3, unit)), min(v, centre + Fraction(3, unit))
    return (low, high) if low < high and _count(f, low, high) == count else None


def narrowed(root: Root) -> Root:
    low, high, f = root
    if len(f) == 2:
        x = Fraction(-f[0], f[1])
        reach = Fraction(1, int(2 + 1 / min(x - low, high - x)) ** 2)
        return Root(inside(x - reach, x), inside(x, x + reach), f)
    x = inside(low, high)
    return Root(x, high, f) if sign_at(f, x) == sign_at(f, low) else Root(low, x, f)


def separated(roots: list[Root]) -> list[Root]:
    """The roots, which must be distinct, in order and with brackets that do not overlap."""
    while True:
        roots = sorted(roots)
        pairs = [pair for pair in pairwise(roots) if pair[0].high > pair[1].low]
        clashes = {max(pair, key=lambda root: root.high - root.low) for pair in pairs}
        if not clashes:
            return roots
        roots = [narrowed(root) if root in clashes else root for root in roots]
