"""The circle rule as a Markov chain on its candidates and its cuts (docs/proofs/curves.md)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise, product
from math import lcm
from typing import NamedTuple, TypeAlias

from flint import fmpz

from verify.curves.circle_blocks import Series, Weights, anything, lead, merged, spread, tested

# The chances of the labels 0 and 1 at each atom, in cyclic order.
Atoms: TypeAlias = Sequence[tuple[Fraction, Fraction]]
Cuts: TypeAlias = frozenset[int]
# For each (P, Q): the weight of its samples, and their sum of twice the weight misclassified.
States: TypeAlias = dict[tuple[Cuts, Cuts], tuple[fmpz, fmpz]]


class Sizes(NamedTuple):
    """What the rule reads of a step after the first."""

    epsilon: Fraction
    N: int
    a: int
    b: int


def common_denominator(atoms: Atoms) -> int:
    return lcm(*(chance.denominator for atom in atoms for chance in atom))


def step_errors(atoms: Atoms, steps: Sequence[Sizes], repaired: bool) -> list[Fraction]:
    """The expected errors at n_1, n_2, ..., for the steps k = 2, 3, ... Nothing is validated.

    The chances must sum to 1, and N, a and b be positive. The error at n_k is a polynomial of
    degree at most n_k + 1 in the chances. Zero and negative chances give that polynomial's value,
    so a law with a parameter can be interpolated at any points.
    """
    total = common_denominator(atoms)
    weights = [(int(zero * total), int(one * total)) for zero, one in atoms]
    zero, one = merged(weights)
    states: States
    states, scale = {(frozenset(), frozenset()): (fmpz(total), fmpz(4 * zero * one))}, fmpz(total)
    errors = [Fraction(2 * zero * one, total**2)]
    for step in steps:
        states = _advance(weights, states, step, repaired)
        scale *= fmpz(total) ** (1 + step.a + step.b)
        errors.append(Fraction(int(sum(e for _, e in states.values())), int(2 * total * scale)))
    return errors


def _advance(
    weights: Sequence[Weights],
    states: States,
    step: Sizes,
    repaired: bool,
) -> States:
    total = fmpz(sum(merged(weights)))
    every_test, every_vote = total**step.a, total**step.b
    label, test = cache(partial(_label, weights, step)), cache(partial(_test, step, repaired))
    drawn: States = defaultdict(_nothing)
    for ((P, Q), (weight, error)), (x, atom) in product(states.items(), enumerate(weights)):
        _add(drawn, (P | {x}, Q), weight * sum(atom), error * sum(atom))
    after: States = defaultdict(_nothing)
    for (P, Q), (weight, error) in drawn.items():
        kept = every_test * every_vote
        for R, outcomes in _proposals(weights, P, Q):
            chance = test(outcomes)
            if chance != 0:
                commit, new_error = label(R, R if repaired else _splitting(P))
                _add(after, (P, R), weight * chance * commit, weight * chance * new_error)
                kept -= fmpz(chance) * commit
        _add(after, (P, Q), weight * kept, error * kept)
    return after


def _nothing() -> tuple[fmpz, fmpz]:
    return fmpz(0), fmpz(0)


def _add(
    states: States,
    state: tuple[Cuts, Cuts],
    weight: fmpz,
    error: fmpz,
) -> None:
    states[state] = states[state][0] + weight, states[state][1] + error


def _splitting(cuts: Cuts) -> Cuts:
    """A lone cut splits nothing, and is among the candidates if the circle is split later."""
    return cuts if len(cuts) > 1 else frozenset()


def _cells(cuts: Cuts, atoms: int) -> list[list[int]]:
    ends = sorted(cuts) or [0]
    return [[x % atoms for x in range(*pair)] for pair in pairwise([*ends, ends[0] + atoms])]


def _proposals(
    weights: Sequence[Weights], P: Cuts, Q: Cuts
) -> Iterator[tuple[Cuts, tuple[tuple[Weights, bool | None], ...]]]:
    """Each R, with the outcome that it needs of each cell's test: None if either will do."""
    cells = _cells(Q, len(weights))
    masses = [merged([weights[x] for x in cell]) for cell in cells]
    options = [(True, False) if len(P.intersection(cell)) > 1 else (None,) for cell in cells]
    for passed in product(*options):
        new = (x for cell, split in zip(cells, passed, strict=True) if split for x in cell)
        yield Q | P.intersection(new), tuple(zip(masses, passed, strict=True))


def _test(step: Sizes, repaired: bool, outcomes: Sequence[tuple[Weights, bool | None]]) -> int:
    series: list[Series] = [
        partial(anything, cell)
        if passes is None
        else partial(tested, cell, step.epsilon, repaired, passes)
        for cell, passes in outcomes
    ]
    return spread(series, [step.N] * len(series), step.a)


def _label(weights: Sequence[Weights], step: Sizes, R: Cuts, counted: Cuts) -> tuple[int, int]:
    """The weight of the labelling blocks that fill the counted cells, and their error on R."""
    parts = {c[0]: merged([weights[x] for x in c]) for c in _cells(counted, len(weights))}
    cells = [[parts[x] for x in cell if x in parts] for cell in _cells(R, len(weights))]

    def filling(others: Sequence[Weights], *voter: Sequence[Weights]) -> int:
        series: list[Series] = [partial(anything, part) for part in others]
        series += [partial(lead, cell, step.a) for cell in voter]
        return spread(series, [step.a] * len(others) + [step.a * len(c) for c in voter], step.b)

    commit = filling(list(parts.values()))
    error = commit * sum(merged(weights))
    for i, cell in enumerate(cells):
        zero, one = merged(cell)
        others = [part for other in cells[:i] + cells[i + 1 :] for part in other]
        error += (zero - one) * filling(others, cell)
    return commit, error
