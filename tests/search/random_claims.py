"""Random claims, each with a twin that is just false, and mpmath as the judge of every verdict.

Usage: python tests/search/random_claims.py COUNT [FIRST_SEED]
"""

import operator
import sys
from collections import Counter
from fractions import Fraction
from random import Random
from typing import NamedTuple

import mpmath as mp

from verify.certified.refutations import failure
from verify.certified.replays import replayed
from verify.certified.statements import Statement
from verify.checker.conditions import Rejected
from verify.search.claims.outcomes import Proved, Refuted
from verify.search.claims.strategy import settle

ALLOWED, DIGITS, NOISE = 120_000, 80, mp.mpf(10) ** -50
# Beyond this, mpmath's rounding could be taken for a counterexample.
LARGE = 10**12


class Unclear(Exception):
    """mpmath cannot judge this point."""


def _inside(x, strict):
    if x != 0 and abs(x) < NOISE:
        raise Unclear
    if x < 0 or (strict and x == 0):
        raise ValueError("undefined")
    return x


def _floor(x):
    if 0 < abs(x - mp.nint(x)) < NOISE:
        raise Unclear
    return mp.floor(x)


def _xlogx(x):
    return x * mp.log(x) if _inside(x, False) else x


FUNCTIONS = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({} * {})": operator.mul,
    "({} / {})": lambda x, y: x / y if _inside(abs(y), True) else None,
    "({})^2": lambda x: x**2,
    "({})^3": lambda x: x**3,
    "sqrt({})": lambda x: mp.sqrt(_inside(x, False)),
    "log({})": lambda x: mp.log(_inside(x, True)),
    "exp({})": mp.exp,
    "sin({})": mp.sin,
    "cos({})": mp.cos,
    "atan({})": mp.atan,
    "tanh({})": mp.tanh,
    "Phi({})": mp.ncdf,
    "abs({})": abs,
    "floor({})": _floor,
    "max({}, {})": max,
    "min({}, {})": min,
    "entropy({})": lambda x: -_xlogx(x) - _xlogx(1 - x),
}
OF_A_COUNT = {
    "factorial({})": mp.factorial,
    "2^{}": lambda n: 2**n,
    "(-1)^{}": lambda n: (-1) ** int(n),
    "binomial(2*{0}, {0})": lambda n: mp.binomial(2 * n, n),
    "sum(1/k, k, 1, {})": mp.harmonic,
    "sum(k^2, k, 0, {})": lambda n: n * (n + 1) * (2 * n + 1) / 6,
}
# Each is >= 0 where it is defined, and touches 0.
TOUCHING = {
    "exp({0}) - 1 - {0}": lambda x: mp.expm1(x) - x,
    "{0} - log(1 + {0})": lambda x: x - mp.log(_inside(1 + x, True)),
    "abs({0}) - abs(sin({0}))": lambda x: abs(x) - abs(mp.sin(x)),
    "cos({0}) - 1 + ({0})^2/2": lambda x: mp.cos(x) - 1 + x**2 / 2,
    "exp(({0})^2/2) - cosh({0})": lambda x: mp.exp(x**2 / 2) - mp.cosh(x),
    "({0})^2 + ({1})^2 - 2*{0}*{1}": lambda x, y: (x - y) ** 2,
    "exp({0}) - exp({1})*(1 + {0} - {1})": lambda x, y: mp.exp(x) - mp.exp(y) * (1 + x - y),
    "({0} + {1})/2 - sqrt({0}*{1})": lambda x, y: (x + y) / 2 - mp.sqrt(_inside(x * y, False)),
}
EVERY = FUNCTIONS | OF_A_COUNT | TOUCHING
ENDS = [None, Fraction(-2), Fraction(-1), 0, 0, Fraction(1, 3), 1, 1, Fraction(5, 2), None]


class Range(NamedTuple):
    name: str
    low: Fraction | None
    high: Fraction | None
    brackets: str

    def __str__(self):
        low, high = "-inf" if self.low is None else self.low, self.high
        high = "inf" if high is None else high
        if self.brackets == "..":
            return f"{self.name} in {low}..{high}"
        return f"{self.name} in {self.brackets[0]}{low}, {high}{self.brackets[1]}"

    def holds(self, x):
        above = self.low is None or x > self.low or (x == self.low and self.brackets[0] != "(")
        below = self.high is None or x < self.high or (x == self.high and self.brackets[1] != ")")
        return above and below and (self.brackets != ".." or x.denominator == 1)

    def sample(self, random):
        if self.brackets == "..":
            return Fraction(random.randint(self.low, self.high or 12))
        low = -5 if self.low is None else self.low
        high = 6 if self.high is None else self.high
        share = random.choice([0, 1, Fraction(1, 2), *(Fraction(random.randrange(997), 997),) * 5])
        x = Fraction(random.choice([0, 1, *[low + (high - low) * share] * 8]))
        return x if self.holds(x) else self.sample(random)


def a_range(random, name):
    if name == "n":
        return Range(name, random.randint(0, 2), random.choice([None, None, 5, 9]), "..")
    low, high = (ENDS[i] for i in sorted(random.sample(range(len(ENDS)), 2)))
    if low is not None and low == high:
        high += 1
    left = "(" if low is None else random.choice("[[(")
    return Range(name, low, high, left + (")" if high is None else random.choice("]])")))


def a_term(random, names, depth, table=FUNCTIONS):
    """A name, a number, or a pattern with its arguments."""
    if depth == 0:
        name = random.choice([*names * 3, Fraction(random.randint(1, 5), random.choice([1, 2, 4]))])
        return (
            (random.choice([*OF_A_COUNT]), name) if name == "n" and random.random() < 0.5 else name
        )
    pattern = random.choice([*table, *[*table][:3]])
    count = 2 if "{1}" in pattern or pattern.count("{}") == 2 else 1
    return pattern, *(a_term(random, names, random.randrange(depth)) for _ in range(count))


def text(term):
    return f"({term[0].format(*map(text, term[1:]))})" if isinstance(term, tuple) else f"({term})"


def value(term, point):
    if not isinstance(term, tuple):
        return mp.mpmathify(Fraction(point.get(term, term)))
    args = [value(arg, point) for arg in term[1:]]
    if "exp" in term[0] and max(map(abs, args)) > 100:
        raise Unclear
    if term[0] in OF_A_COUNT and args[0] > 1000:
        raise Unclear
    if not abs(result := EVERY[term[0]](*args)) < LARGE:
        raise Unclear
    return result


def margins(term, points):
    """None stands for undefined."""
    for point in points:
        try:
            yield value(term, point)
        except ValueError:
            yield None
        except Unclear:
            continue


def judged(seed, tally):
    """Raise AssertionError if a verdict on this seed's claim, or on its false twin, is wrong."""
    random, seen = Random(seed), [None]
    while not seen or (None in seen and random.random() < 0.97) or set(seen) == {None}:
        names = random.choice([["x"]] * 4 + [["x", "y"]] * 2 + [["n"], ["n", "x"]])
        ranges, touching = [a_range(random, name) for name in names], random.random() < 0.4
        term = a_term(random, names, 2 + (not touching), TOUCHING if touching else FUNCTIONS)
        points = [{r.name: r.sample(random) for r in ranges} for _ in range(20)]
        seen = list(margins(term, points))
    least = min(x for x in seen if x is not None)
    below = 0 if touching else Fraction(int(mp.floor(least * 16 + NOISE)), 16)
    scale = 10 ** random.choice([3, 9, 20])
    above = Fraction(int(mp.floor(least * scale + NOISE * scale)) + 1, scale)
    scope, strict = " for " + ", ".join(map(str, ranges)), random.random() < 0.2
    claim = Statement.read(f"{text(term)} {'>' if strict else '>='} {below}{scope}")
    twin = Statement.read(f"{text(term)} {'>' if strict else '>='} {above}{scope}")

    for statement, bound, name in ((claim, below, "claims"), (twin, above, "twins")):
        outcome, verdict = settle(statement.claim, ALLOWED), "undecided"
        try:
            if isinstance(outcome, Proved):
                replayed(statement, outcome.root)
                verdict = "proved"
                points = [{r.name: r.sample(random) for r in ranges} for _ in range(20)]
                for x in [*seen, *margins(term, points)]:
                    assert x is not None and x > mp.mpmathify(bound) - NOISE, statement.text
                assert name == "claims", statement.text
                assert is_refused(twin, outcome.root), twin.text
            elif isinstance(outcome, Refuted):
                found = failure(replayed(statement, outcome.root, "refuted"))
                verdict = _refutation(found, term, ranges, mp.mpmathify(bound), statement.text)
        except Rejected as error:
            verdict = "not replayed"
            print(seed, statement.text, error, flush=True)
        tally[name, verdict] += 1


def is_refused(statement, root):
    try:
        replayed(statement, root)
    except Rejected:
        return True
    return False


def _refutation(found, term, ranges, bound, claim):
    try:
        point = {name: Fraction(x) for name, x in found.written().items()}
    except ValueError:
        return "refuted at an irrational point"
    assert all(r.holds(point[r.name]) for r in ranges), claim
    for x in margins(term, [point]):
        # An exact zero under a root or a floor is past mpmath, which is off by a rounding there.
        assert (x is None) == found.undefined, claim
        assert x is None or x < bound + NOISE, claim
        return "refuted"
    return "refuted beyond mpmath"


def run(seeds):
    tally = Counter()
    with mp.workdps(DIGITS):
        for seed in seeds:
            judged(seed, tally)
    return tally


if __name__ == "__main__":
    count, first = [*map(int, sys.argv[1:]), 0][:2]
    for key, total in sorted(run(range(first, first + count)).items()):
        print(total, *key)
