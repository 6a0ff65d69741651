"""ERM's exact failure probability, by following each entry's mistakes above the fewest."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from math import comb
from operator import add
from typing import TypeAlias

from flint import fmpz_mat

from verify.pac_bounds.problem import Problem
from verify.pac_bounds.selection import first_within, slack

State: TypeAlias = tuple[int, ...]

MAX_WORK = 4 * 10**7  # in additions of short integers
MAX_BITS = 2**19  # of a probability's denominator
_MAX_SPACES = 10**5


def failures(problem: Problem, last: int) -> Iterator[int]:
    """For m = 1..last, the chance that ERM returns a bad entry, times total^m."""
    # If one entry never falls behind, no other catches up: all gaps past the slack are alike.
    cap = slack(problem.eta, last) + 1 if _has_leader(problem) else last
    states: list[State] = [(0,) * len(problem.bad)]
    numbers = {states[0]: 0}
    moves: list[list[tuple[int, int]]] = []

    def moves_from(state: State) -> list[tuple[int, int]]:
        targets: dict[int, int] = defaultdict(int)
        for step, weight in zip(problem.steps, problem.weights, strict=True):
            mistakes = list(map(add, state, step))
            fewest = min(mistakes)
            target = tuple([min(count - fewest, cap) for count in mistakes])
            if numbers.setdefault(target, len(states)) == len(states):
                states.append(target)
            targets[numbers[target]] += weight
        return list(targets.items())

    masses, allowed = {0: 1}, 0
    fails: list[bool] = []
    for m in range(1, last + 1):
        moves += [moves_from(state) for state in states[len(moves) :]]
        previous, masses = masses, defaultdict(int)
        for number, mass in previous.items():
            for target, weight in moves[number]:
                masses[target] += mass * weight
        if slack(problem.eta, m) != allowed:
            allowed, fails = slack(problem.eta, m), []
        fails += [problem.bad[first_within(state, allowed)] for state in states[len(fails) :]]
        yield sum(mass for number, mass in masses.items() if fails[number])


def reach(problem: Problem) -> int:
    """The largest `last` for which `failures` is within the limits, found without running it."""
    k, q, bits = len(problem.steps), len(problem.bad), problem.total.bit_length()
    has_leader = _has_leader(problem)
    moving = sum(map(any, problem.steps))
    rank = min(moving, q - 1)
    if k * q <= 10**5:
        rank = fmpz_mat([[x - step[0] for x in step] for step in problem.steps]).rank()
    spaces = _version_spaces(problem) if has_leader else None

    def work(m: int) -> int:
        states = min(comb(m + moving, moving), (2 * m + 1) ** rank)
        # Over the first m sizes, a set that grows like m^rank is on average this much smaller.
        visits = min(comb(m + k, k), m * states // min(rank + 1, 4))
        if has_leader:
            allowed = slack(problem.eta, m)
            states = min(states, (allowed + 2) ** min(moving, q - 1))
            if spaces is not None and allowed == 0:
                states = min(states, spaces)
            visits = min(visits, m * states)
        additions = visits * k * (1 + m * bits * (1 + bits // 60) // 2500)
        return additions + states * (q + 8) * (2 * k + slack(problem.eta, m) // 4)

    return bisect_right(range(1, MAX_BITS // bits + 1), MAX_WORK, key=work)


def _has_leader(problem: Problem) -> bool:
    return not any(step[problem.best] for step in problem.steps)


def _version_spaces(problem: Problem) -> int | None:
    """How many sets of entries a sample can contradict, unless they are too many to count."""
    sets, work = {0}, 0
    for step in problem.steps:
        wrong = int("".join(map(str, step)), 2)
        sets |= {wrong | before for before in sets}
        if len(sets) > _MAX_SPACES or (work := work + len(sets)) > MAX_WORK // 8:
            return None
    return len(sets)
