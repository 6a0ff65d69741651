"""A list and a law, reduced to what ERM's failure depends on, with a bound on that failure."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from math import isqrt, lcm

from verify.checker.arithmetic.elementary import exp, log
from verify.checker.arithmetic.interval import Interval
from verify.formats.errors import InputError
from verify.laws.hypotheses import Hypotheses, label
from verify.laws.law import Law
from verify.pac_bounds.selection import losses

_BITS = 96


@dataclass(frozen=True)
class Problem:
    """Example i has chance weights[i]/total, and adds steps[i][j] to entry j's mistakes.

    Mistakes that every entry makes are left out. Entry j is bad if its excess risk is above ε.
    """

    steps: tuple[tuple[int, ...], ...]
    weights: tuple[int, ...]
    total: int
    bad: tuple[bool, ...]
    best: int
    least_risk: Fraction
    eta: Fraction


def reduce(hypotheses: Hypotheses, law: Law, epsilon: Fraction, eta: Fraction) -> Problem:
    if not isinstance(law, Law):
        raise InputError(
            f"the law must come from verify.Law or verify.read_law, not be a {type(law).__name__}"
        )
    atoms = [(x, label(y, "each y of the law")) for x, y, _ in law.rows]
    total = lcm(*(chance.denominator for _, _, chance in law.rows))
    weights = [int(chance * total) for _, _, chance in law.rows]
    # ERM never returns an entry that agrees with an earlier one on the law's support.
    table = list(dict.fromkeys(losses(hypotheses, atoms)))
    risks = [Fraction(sum(compress(weights, row)), total) for row in table]
    merged: Counter[tuple[int, ...]] = Counter()
    for step, weight in zip(zip(*table, strict=True), weights, strict=True):
        merged[(0,) * len(step) if all(step) else step] += weight
    least = min(risks)
    bad = tuple(risk - least > epsilon for risk in risks)
    return Problem(
        tuple(merged), tuple(merged.values()), total, bad, risks.index(least), least, eta
    )


def horizon(problem: Problem, delta: Fraction, sufficient: int) -> int:
    """A size, at most the given sufficient one, from which Theorem 3 keeps the failure <= δ."""
    chances = Counter(_against_best(problem, j) for j, bad in enumerate(problem.bad) if bad)
    rates = [(_log_rate(*pair, problem.eta), count) for pair, count in chances.items()]

    def suffices(m: int) -> bool:
        terms = (exp(rate * m) * count for rate, count in rates if rate is not None)
        return sum(terms, Interval.of(0, _BITS)) <= delta

    # Sizes are doubled, so that the cost follows the answer and not `sufficient`.
    low, high = 0, 1
    while high < min(sufficient, 2**64) and not suffices(high):
        low, high = high, 2 * high
    if high >= 2**64:
        return sufficient
    high = min(high, sufficient)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if suffices(middle) else (middle, high)
    return high


def _against_best(problem: Problem, j: int) -> tuple[Fraction, Fraction]:
    """The chances that entry j alone errs, and that the best entry alone errs."""
    masses: Counter[int] = Counter()
    for step, weight in zip(problem.steps, problem.weights, strict=True):
        masses[step[j] - step[problem.best]] += weight
    return Fraction(masses[1], problem.total), Fraction(masses[-1], problem.total)


def _log_rate(u: Fraction, v: Fraction, eta: Fraction) -> Interval | None:
    """log ρ(t) for a good t in (0,1], or None for ρ = 0."""
    w = 1 - u - v
    # The root of ρ'. Any t would do, so the square root need not be accurate.
    square = (eta * w) ** 2 + 4 * (1 - eta**2) * u * v
    root = Fraction(isqrt(int(square * 4**_BITS)), 2**_BITS)
    t = (eta * w + root) / (2 * (1 - eta) * u)
    t = Fraction(min(max(int(t * 2**_BITS), 1), 2**_BITS), 2**_BITS)
    if eta == v == 0:
        return log(w, _BITS) if w else None
    return log(u * t + w + v / t, _BITS) - log(t, _BITS) * eta
