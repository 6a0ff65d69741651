"""Looking for the least margin on a chart. The chart's watcher sees what turns up on the way."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count, groupby, islice, product
from math import inf, isfinite
from random import Random
from typing import TypeAlias

from flint import arb, fmpq

from verify.checker.language.terms import ONE, ZERO
from verify.search.claims.balls import log_size
from verify.search.claims.charts import Chart, Position, Reading, Spot

Line: TypeAlias = Callable[[fmpq], Reading]

GOLDEN = fmpq(3, 8)
DEEPEST = -700
FLAT = 1e-3  # A valley whose sizes differ by less has been seen to its floor.


def _decades(*exponents: int) -> list[fmpq]:
    return [fmpq(10) ** k for k in exponents]


_NEAR = (_decades(-2, -4, -9), _decades(-2, -3, -4, -6, -9, -14, -22, -40, -100, -280))
_FAR = (
    _decades(2, 3, 6, 12, 30),
    _decades(2, 3, 4, 5, 6, 7, 9, 12, 16, 22, 30, 50, 100, 300, 2000, 9000),
)


def families(chart: Chart, i: int, dense: bool) -> list[list[Position]]:
    """Positions for a variable: along its range first, and then around each landmark."""
    if (i, dense) not in chart.families:
        chart.work.spend(600 if dense else 200)
        chart.families[i, dense] = _families(chart, i, dense)
    return chart.families[i, dense]


def _families(chart: Chart, i: int, dense: bool) -> list[list[Position]]:
    b, near, far = chart.binders[i], _NEAR[dense], _FAR[dense]
    parts = 48 if dense else 12
    shares = [fmpq(j, parts) for j in range(parts + 1)]
    counts = [fmpq(j * b.stride) for j in range(parts // 2)]
    if b.low and b.high:
        steps = shares + near + [1 - x for x in near]
    elif b.stride:
        steps = counts + [fmpq(2**j) for j in range(3, 17 if dense else 8)] + far
    else:
        steps = [2 * s / (1 - s) for s in shares[:-1]] + near + far + [fmpq(45)]
    if not (b.low or b.high):
        steps += [-x for x in steps]
    found = [[chart.position(i, step) for step, _ in groupby(sorted(steps))]]
    if b.stride and b.low and b.high:
        found.append([Position(b.low, ONE, j) for j in counts[:8]])
        found.append([Position(b.high, -ONE, j) for j in counts[:4]])
    offsets = [fmpq(1), fmpq(2)] if b.stride else [fmpq(1, 10), *near[:6]]
    offsets = sorted([fmpq(0), *offsets, *(-x for x in offsets)])
    return found + [[Position(base, ONE, x) for x in offsets] for base in chart.landmarks(i)]


def scattered(chart: Chart, most: int, dense: bool) -> list[Reading]:
    """The corners, and then up to `most` other spots, the same at every call."""
    rows, random = [families(chart, i, dense) for i in range(len(chart.binders))], Random(most)
    if len(rows) == 1:
        return [chart.read((x,)) for family in rows[0] for x in family]
    middles = [row[0][len(row[0]) // 2] for row in rows]
    ends = ([middle, row[0][0], row[0][-1]] for middle, row in zip(middles, rows, strict=True))
    spots = list(islice(product(*ends), most // 3 + 1))
    for _ in range(most if rows else 0):
        picks = (row[0] if random.random() < 0.7 else random.choice(row) for row in rows)
        spots.append(tuple(map(random.choice, picks)))
    return list(map(chart.read, spots))


def lowest(readings: Iterable[Reading]) -> Reading:
    """The least positive margin, if there is one. A zero is no place to go on from."""
    return min(readings, key=lambda r: (not isfinite(r.size), r.place is None, r.size))


def floor_of(line: Line, steps: Sequence[fmpq], valleys: int, rounds: int) -> Reading:
    """The lowest reading on a line, after following the deepest valleys among the steps."""
    seen = [(x, line(x)) for x in steps]
    # Integers repeat a point, and then the last of them borders the next one.
    seen = [pair for j, pair in enumerate(seen) if _differs(pair[1], seen[j - 1][1]) or j == 0]
    sizes = [inf, *(r.size for _, r in seen), inf]
    dips = [j for j in range(len(seen)) if sizes[j] > sizes[j + 1] <= sizes[j + 2]]
    # At an end that the margin falls to, there is little to find: such valleys come last.
    dips.sort(key=lambda j: (inf in (sizes[j], sizes[j + 2]), sizes[j + 1]))
    found = [r for _, r in seen]
    for j in dips[:valleys]:
        around = seen[max(j - 1, 0)], seen[j], seen[min(j + 1, len(seen) - 1)]
        found += _valley(line, *around, rounds)
    return lowest(found)


def _differs(r: Reading, s: Reading) -> bool:
    return r.place is None or r.place != s.place


_Sample: TypeAlias = tuple[fmpq, Reading]


def _valley(line: Line, a: _Sample, b: _Sample, c: _Sample, rounds: int) -> Iterator[Reading]:
    """Brent's method: parabolas through the lowest points, and golden sections as a guard."""
    best, level, depths = [a, b, c], 0, list[float]()
    for turn in count():
        depths.append(b[1].size)
        if turn >= rounds and not DEEPEST < depths[-1] < depths[-6] - 6:
            return  # Only a valley that is still falling fast is followed further.
        sides = [side for side in (a, c) if side[0] != b[0]]
        if all(side[1].size - b[1].size < FLAT or side[1].place == b[1].place for side in sides):
            return
        x = _vertex(best) if turn % 3 < 2 else None
        if x is None or not a[0] < x < c[0] or x == b[0]:
            far = a if b[0] - a[0] > c[0] - b[0] else c
            x = b[0] + (far[0] - b[0]) * GOLDEN
        new = x, line(x)
        yield new[1]
        best = sorted([*best, new], key=lambda sample: sample[1].size)[:3]
        if new[1].size < b[1].size:
            a, b, c = (a, new, b) if x < b[0] else (b, new, c)
            level = 0
        else:
            a, c = (new, c) if x < b[0] else (a, new)
            level += 1
        if level > (3 if len(sides) == 1 else 12):
            return


def _vertex(samples: list[_Sample]) -> fmpq | None:
    (x, r), (y, s), (z, t) = samples
    if len({x, y, z}) < 3 or inf in (r.size, s.size, t.size):
        return None
    u, v = y - x, z - x
    f, g = (s.margin - r.margin) * v, (t.margin - r.margin) * u
    if not (f > g or f < g):
        return None
    step = arb((f * v - g * u) / (f - g) / 2)
    if not (step.is_finite() and abs(size := log_size(step)) < 2000):
        return None
    unit = fmpq(2) ** (int(size) - 48)
    return ((x + step.mid().fmpq()) / unit).floor() * unit


def _with(spot: Spot, i: int, position: Position) -> Spot:
    return (*spot[:i], position, *spot[i + 1 :])


def along(
    chart: Chart,
    spot: Spot,
    i: int,
    dense: bool,
    read: Callable[[Spot], Reading] | None = None,
    rounds: int = 0,
) -> Reading:
    """The lowest reading as one variable goes over its range. `read` may move the others."""

    def line(family: Position, step: fmpq) -> Reading:
        return (read or chart.read)(_with(spot, i, family._replace(step=step)))

    rows = families(chart, i, dense)[: 1 if read else None]
    rounds = rounds or (70 if dense else 16)
    return lowest(
        floor_of(partial(line, row[0]), [x.step for x in row], 1 if j else 2 + 6 * dense, rounds)
        for j, row in enumerate(rows)
    )


def descended(chart: Chart, start: Reading, sweeps: int, dense: bool) -> Reading:
    """Each variable in turn goes to its best place."""
    best = start
    for _ in range(sweeps):
        before = best.size
        for i in range(len(start.spot)):
            best = lowest([best, along(chart, best.spot, i, dense)])
        if not best.size < before - 0.1:
            break
    return best


_STRIDES = sorted(sign * fmpq(4) ** k for sign in (-1, 0, 1) for k in (-2, 0, 1))


def polished(chart: Chart, start: Reading, sweeps: int) -> Reading:
    """Powell's method, which follows a valley that runs across the variables."""
    size, best = len(start.spot), start
    reach = [min(abs(x.step), abs(1 - x.step)) / 4 or fmpq(1, 16) for x in start.spot]
    directions = [[reach[i] * (i == j) for j in range(size)] for i in range(size)]

    def line(origin: Spot, direction: list[fmpq], t: fmpq) -> Reading:
        moved = zip(origin, direction, strict=True)
        return chart.read(tuple(x._replace(step=_trimmed(x.step + t * d)) for x, d in moved))

    for sweep in range(sweeps):
        before = best
        for direction in directions:
            best = lowest([best, floor_of(partial(line, best.spot, direction), _STRIDES, 1, 12)])
        drift = [x.step - y.step for x, y in zip(best.spot, before.spot, strict=True)]
        best = lowest([best, floor_of(partial(line, best.spot, drift), _STRIDES, 1, 12)])
        if not best.size < before.size - 10 * FLAT or best.size < -200:
            break
        directions = [*directions[size : size + sweep][1 - size :], drift]
        directions[:0] = [[reach[i] * (i == j) for j in range(size)] for i in range(size)]
    return best


def _trimmed(x: fmpq) -> fmpq:
    return x if x.q.bit_length() < 200 else fmpq((x * 2**160).floor(), 2**160) or x


def profiled(chart: Chart, start: Reading, outer: int, inner: int) -> Reading:
    """One variable goes over its range, with another always at its best. This follows edges."""
    return along(
        chart, start.spot, outer, False, lambda spot: along(chart, spot, inner, False, None, 30)
    )


def doubled(chart: Chart, start: Reading, i: int) -> Reading:
    """Ever longer sums, for as long as the margin falls in a way that would take it below 0."""
    last, seen, n = start, [], 32
    while n <= chart.longest:
        reading = chart.read(_with(start.spot, i, Position(ZERO, ONE, fmpq(n))))
        if not isfinite(reading.size):
            break
        last, n = reading, 2 * n
        seen.append(arb(reading.margin))
        if len(seen) > 4:
            before, fall = seen[-3] - seen[-2], seen[-2] - seen[-1]
            left = range(1, 1 + (2 * chart.longest // n).bit_length())
            if not (fall > 0 and seen[-1] < sum(fall * (fall / before) ** k for k in left)):
                break
    return last


def lattice(chart: Chart, prefix: Spot = ()) -> Iterator[Reading]:
    """Every value of each integer, with a few of each real. An inner endless range is cut short."""
    i = len(prefix)
    if i == len(chart.binders):
        yield chart.read(prefix)
    elif (b := chart.binders[i]).stride:
        last, base, unit = None, b.low or b.high or ZERO, -ONE if b.high and not b.low else ONE
        for j in count() if i == 0 or (b.low and b.high) else range(30):
            step = j * b.stride if b.low or b.high else (j + 1) // 2 * (-1) ** j * b.stride
            spot = (*prefix, Position(base, unit, fmpq(step)))
            if (place := chart.place(spot)) is None or place == last:
                return
            last = place
            yield from lattice(chart, spot)
    elif i == len(chart.binders) - 1:
        yield along(chart, (*prefix, chart.position(i, fmpq(0))), i, False)
    else:
        for position in families(chart, i, False)[0][::2]:
            yield from lattice(chart, (*prefix, position))
