"""The curve of finite-list ERM. Along a line of counts, its choices are found in closed form."""

import sys
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from flint import fmpz

from verify.curves.budget import require_affordable
from verify.curves.counts import Lines, line_work
from verify.laws.hypotheses import Hypotheses
from verify.laws.weights import Value, Weight, Weighted
from verify.pac_bounds.selection import losses, slack


def erm_errors(law: Weighted, max_n: int, hypotheses: Hypotheses, eta: Fraction) -> list[Value]:
    law.cells("erm")
    table = list(dict.fromkeys(losses(hypotheses, [(x, y) for x, y, _ in law.rows])))
    weights = [weight for _, _, weight in law.rows]
    risks = [sum(w for w, wrong in zip(weights, row, strict=True) if wrong) for row in table]
    # Atoms count as one if they separate the hypotheses alike.
    merged: dict[tuple[int, ...], Weight] = defaultdict(fmpz)
    for column, weight in zip(zip(*table, strict=True), weights, strict=True):
        merged[column if 0 in column else (0,) * len(table)] += weight
    columns, q = list(merged), len(table)

    def work(n: int) -> int:
        return line_work(law, len(columns), n, min(q, 4), 500 * q)

    require_affordable(law, max_n, work, len(columns))
    # Every hypothesis's mistakes, in 16 bits each, so that one addition updates them all.
    packed = [int.from_bytes(array("H", column), sys.byteorder) for column in columns]
    former, latter = columns[-2:][0], columns[-1]
    slopes = [a - b for a, b in zip(former, latter, strict=True)]
    lines, errors = Lines(list(merged.values())), []
    for n in range(1, max_n + 1):
        lines.grow()
        chosen, spare = [fmpz(0)] * q, min(slack(eta, n), n)
        for head, weight, left in lines.walk(0, lambda i, count: packed[i] * count):
            fields = (head + left * packed[-1]).to_bytes(2 * q, sys.byteorder)
            mistakes = (
                memoryview(fields).cast("H").tolist()[:: 1 if sys.byteorder == "little" else -1]
            )
            partial = lines.partial[left]
            for h, start, stop in _choices(mistakes, slopes, spare, len(partial) - 1):
                chosen[h] += weight * (partial[stop] - partial[start])
        error = sum(mass * risk for mass, risk in zip(chosen, risks, strict=True))
        errors.append(law.share(error, law.total ** (n + 1)))
    return errors


def _choices(
    mistakes: Sequence[int], slopes: Sequence[int], spare: int, length: int
) -> Iterator[tuple[int, int, int]]:
    """Each h, with a range of j on which it is the first within `spare` of the fewest mistakes.

    At j from 0 to length - 1, hypothesis h makes mistakes[h] + j * slopes[h], with a slope of -1,
    0 or 1. Only the best of each slope can exclude it, and each of those does so on a half-line.
    """
    fewest = [2**20] * 3
    for count, slope in zip(mistakes, slopes, strict=True):
        if count < fewest[slope]:
            fewest[slope] = count
    flat, up, down = fewest[0] + spare, fewest[1] + spare, fewest[-1] + spare
    gaps = [(0, length)]
    for h, count in enumerate(mistakes):
        slope = slopes[h]
        if count > fewest[slope] + spare:
            continue
        if slope == 0:
            low, high = count - up, down - count + 1
        elif slope == 1:
            low, high = 0, min(flat - count, (down - count) // 2) + 1
        else:
            low, high = max(count - flat, (count - up + 1) // 2), length
        remaining = []
        for start, stop in gaps:
            first, last = low if low > start else start, high if high < stop else stop
            if first >= last:
                remaining.append((start, stop))
                continue
            yield h, first, last
            if start < first:
                remaining.append((start, first))
            if last < stop:
                remaining.append((last, stop))
        if not (gaps := remaining):
            return
