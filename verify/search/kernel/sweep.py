"""Chooses jobs that cover every odd N from a threshold on, in Lemma 8 or 9."""

from fractions import Fraction
from math import ceil, lcm

from verify.formats.errors import Undecided
from verify.search.kernel.grids import Job, Kind, Start
from verify.search.thresholds.cover import NotCovered, Problem

MAX_JOBS = 1500
PIECES_OF_CHAIN, PIECES_OF_SINGLE = 40, 1000
FEW_CHAINS = 12


def sweep(problem: Problem, first: int) -> list[Job]:
    """Raises NotCovered if some single N cannot be settled."""
    t = problem.t
    if problem.lemma == 9:
        first = max(first, (int(1 / (1 - 2 * t)) + 1) | 1)  # before that the test never passes
    # At worst, a period needs a chain for each cut in it, and a tail a block for each before it.
    period = lcm(2, t.denominator)
    chains = _cuts(t, period)
    if chains > FEW_CHAINS:
        tail = _tail(problem, first)
        if chains > min(_cuts(t, tail.first - first), MAX_JOBS):
            return [*_blocks(problem, first, tail.first), tail]
    return _chains(problem, first, period)


def _cuts(t: Fraction, length: int) -> int:
    """About how many values floor(tN) takes at the odd N of a range."""
    return min(length // 2, ceil(t * length) + 1)


def _expect_few(count: int) -> None:
    if count > MAX_JOBS:
        raise Undecided(
            f"its proof would need over {MAX_JOBS} grids, as n and the denominator of t are large"
        )


def _chains(problem: Problem, first: int, period: int) -> list[Job]:
    jobs: list[Job] = []
    start, goal = None, first + period
    while first < goal:
        _expect_few(len(jobs))
        start = Start(problem, first, start)
        try:
            job = _longest(start, start.job("Chain", first, PIECES_OF_CHAIN), goal - 2)
        except NotCovered:
            job = _block(start, goal - 2)
            goal = job.last + 2 + period
        jobs.append(job)
        first = job.last + 2
    return jobs


def _blocks(problem: Problem, first: int, stop: int) -> list[Job]:
    jobs: list[Job] = []
    start = None
    while first < stop:
        _expect_few(len(jobs))
        start = Start(problem, first, start)
        jobs.append(_block(start, stop - 2))
        first = jobs[-1].last + 2
    return jobs


def _block(start: Start, limit: int) -> Job:
    if start.problem.lemma == 8:
        return _longest(start, start.job("Block", start.N, PIECES_OF_SINGLE), limit)
    try:
        return _longest(start, start.job("Block", start.N, PIECES_OF_CHAIN), limit)
    except NotCovered:
        return start.job("Window", start.N, PIECES_OF_SINGLE)


def _longest(start: Start, job: Job, limit: int) -> Job:
    """Stretch a job toward `limit`, while that costs less than a job of its own would."""
    kind: Kind = job.kind
    most_pieces, bad = len(job.pieces) + 2, limit + 2
    last = min(limit, max(start.N + 2, _end_of_cut(start.problem.t, start.N)))
    while bad - job.last > 2 + (job.last - start.N) // 256:
        try:
            job = start.job(kind, last, most_pieces)
        except NotCovered:
            bad = last
        doubled = 2 * job.last - start.N + 2
        last = min(limit, doubled) if bad > limit else job.last + (bad - job.last) // 4 * 2
    return job


def _end_of_cut(t: Fraction, N: int) -> int:
    """The last odd number with the same floor(tN)."""
    return (ceil((int(t * N) + 1) / t) | 1) - 2


def _tail(problem: Problem, first: int) -> Job:
    """A tail that starts soon. It lowers the cut, and so loses least where tN is just past one."""
    t, distance = problem.t, 0
    while True:
        after = _end_of_cut(t, first + distance) + 2
        N = min(range(after, after + 32, 2), key=lambda N: t * N % 1)
        try:
            return Start(problem, N).job("Tail", N, PIECES_OF_CHAIN)
        except NotCovered:
            distance = (N - first) * 5 // 8 * 2 + 2
