"""The curve of a learner written in Python, which is called once for each multiset."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from typing import Any, TypeAlias

from flint import fmpq, fmpz

from verify.curves.budget import multiplication, multisets, require_affordable
from verify.curves.counts import Lines, line_work
from verify.formats.errors import InputError
from verify.laws.law import Point
from verify.laws.weights import Value, Weight, Weighted

Sample: TypeAlias = tuple[tuple[Any, Fraction, int], ...]
Learner: TypeAlias = Callable[[Sample], object]
Loss: TypeAlias = Callable[[Fraction, Fraction], object]
# A rational as an int or as a pair, either of which hashes far faster than a Fraction.
Ratio: TypeAlias = int | tuple[int, int]

LOSSES: dict[str, Loss] = {
    "zero-one": lambda prediction, y: prediction != y,
    "squared": lambda prediction, y: (prediction - y) ** 2,
    "absolute": lambda prediction, y: abs(prediction - y),
}
_KEPT = 2**16  # hypotheses held in memory at once


def learner_errors(law: Weighted, max_n: int, learner: Learner, loss: Loss) -> list[Value]:
    atoms = len(law.rows)

    def work(n: int) -> int:
        each = 2000 + 100 * atoms + multiplication(law, n) // 4
        return multisets(atoms, n) * each + line_work(law, atoms, n, 2)

    require_affordable(law, max_n, work, atoms)
    places = {x: i for i, x in enumerate(dict.fromkeys(x for x, _, _ in law.rows))}
    rows = [(places[x], y, law.share(weight, law.total)) for x, y, weight in law.rows]

    @lru_cache(_KEPT)
    def lost(prediction: Ratio, row: int) -> fmpq:
        value = Fraction(*prediction) if isinstance(prediction, tuple) else Fraction(prediction)
        ratio = _exact(loss(value, rows[row][1]), "the loss returned")
        return fmpq(*ratio) if isinstance(ratio, tuple) else fmpq(ratio)

    @lru_cache(_KEPT)
    def risk(h: Any) -> Value:
        table = h[0] if isinstance(h, tuple) and len(h) == 1 else [h] * len(places)
        return sum(lost(table[place], i) * chance for i, (place, _, chance) in enumerate(rows))

    def part(i: int, count: int) -> Sample:
        return ((*law.rows[i][:2], count),) if count else ()

    lines, errors, points = Lines([weight for _, _, weight in law.rows]), [], tuple(places)
    tails: dict[int, list[Sample]] = {0: [()]}
    for n in range(1, max_n + 1):
        lines.grow()
        if atoms <= 2:
            tails.clear()
        tails[n] = [part(-2, j) + part(-1, n - j) for j in range(len(lines.partial[n]) - 1)]
        error, chosen = fmpq(0), defaultdict[Any, Weight](fmpz)
        for head, weight, left in lines.walk((), part):
            _run(learner, points, head, tails[left], weight, lines.partial[left], chosen)
            if len(chosen) > _KEPT:
                error += sum(risk(h) * mass for h, mass in chosen.items())
                chosen.clear()
        error += sum(risk(h) * mass for h, mass in chosen.items())
        errors.append(error / law.total**n)
    return errors


def _run(
    learner: Learner,
    points: tuple[Point, ...],
    head: Sample,
    tails: list[Sample],
    weight: Weight,
    partial: list[Weight],
    chosen: dict[Any, Weight],
) -> None:
    """Add one line's weight to the hypotheses that the learner returns on it."""
    start, last = 0, None
    for j, tail in enumerate(tails):
        h: Any = learner(head + tail)
        if type(h) is not int:
            # A function is read at once, since the learner's next call may change it.
            if callable(h):
                h = (tuple([_exact(h(x), "the learner's function returned") for x in points]),)
            else:
                h = _exact(h, "the learner returned", " or a function of x")
        if h != last:
            if j:
                chosen[last] += weight * (partial[j] - partial[start])
            start, last = j, h
    chosen[last] += weight * (partial[-1] - partial[start])


def _exact(value: Any, source: str, otherwise: str = "") -> Ratio:
    kind = type(value)
    if kind is int or kind is bool:
        return int(value)
    if kind is Fraction:
        return Fraction.as_integer_ratio(value)
    if isinstance(value, Rational):
        return int(value.numerator), int(value.denominator)
    if getattr(value, "shape", None) == () and value.dtype.kind in "biu":  # NumPy's bool
        return int(value)
    if "float" in kind.__name__.lower():
        raise InputError(
            f"{source} the float {value}, which is not exact: compute with Fractions, and divide "
            "integers as Fraction(a, b)"
        )
    raise InputError(f"{source} a {kind.__name__}, not an int or a Fraction{otherwise}")
