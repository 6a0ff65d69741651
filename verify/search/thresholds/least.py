"""Finds the least threshold: a tail first, then blocks downward until some N fails."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from math import ceil
from typing import NamedTuple, TypeVar

from flint import arb

from verify.formats.certificate import MAX_BLOCKS, MAX_PIECES, Block, Witness
from verify.search.thresholds.cover import Cover, NotCovered, Problem
from verify.search.thresholds.functions import Excess, OutOfWork, Real, Work, real

T = TypeVar("T")

# A block of several N that needs more pieces than this is better cut in two.
PIECES_OF_BLOCK, PIECES_OF_SINGLE = 120, 1000
LONG_TEETH = Fraction(1, 100)


class Found(NamedTuple):
    lower: int
    blocks: tuple[Block, ...]
    witness: Witness | None


def least_threshold(problem: Problem, estimate: int) -> Found:
    """`lower` is where the blocks start, unless the work ran out or a margin was too thin."""
    n, t = problem.n, problem.t
    if problem.lemma == 5:
        return _lemma_5(problem, estimate)
    if t == 1:
        return Found(n, (Block(n, None, "empty"),), None)
    last_empty = _odd_below(int(1 / (1 - 2 * t))) if problem.lemma == 9 else 0
    floor = max(n, last_empty) + 2
    start = _tail_start(problem, max(floor, estimate))
    blocks = [_least(lambda a: _try_block(problem, a, None), start, floor, coarse=True)[1]]
    with suppress(OutOfWork):
        witness = _descend(problem, blocks, floor)
        if witness is not None:
            return Found(blocks[-1].first, tuple(reversed(blocks)), witness)
    if blocks[-1].first > floor:
        return _bracket(problem, tuple(reversed(blocks)), floor, last_empty >= n)
    if last_empty >= n:
        blocks.append(Block(n, last_empty, "empty"))
    return Found(blocks[-1].first, tuple(reversed(blocks)), None)


def _odd_below(x: int) -> int:
    return (x - 1) | 1


def _try_block(problem: Problem, a: int, b: int | None) -> Block | None:
    try:
        return Cover(problem, a, b).block(PIECES_OF_BLOCK)
    except NotCovered:
        return None


def _least(
    attempt: Callable[[int], T | None], guess: int, floor: int, coarse: bool = False
) -> tuple[int, T]:
    """The least odd N >= floor at which a monotone attempt succeeds; `coarse` looks only upward."""
    bad, good, step = floor - 2, guess, 2
    while (best := attempt(good)) is None:
        bad, good, step = good, good + step, 4 * step
    if coarse and bad < floor:
        return good, best
    step = 2 if bad < floor else good
    while good - bad > 2:
        N = max(good - step, (bad + good) // 2 | 1 if good - bad > 4 else good - 2)
        if (result := attempt(N)) is None:
            bad = N
        else:
            good, best, step = N, result, 4 * step
    return good, best


def _converge(N: int, shortfall: Callable[[int], Real], floor: int) -> int:
    """Iterate N <- N shortfall(N)^2, which works because σ_N falls like 1/sqrt N."""
    for _ in range(12):
        before, N = N, max(floor, int(((N + 1) * shortfall(N) ** 2).mid().floor().fmpz()) | 1)
        if abs(N - before) <= 2:
            break
    return N


def _reaching_t(problem: Problem, N: int, floor: int) -> int:
    """About the N at which σ_N = g_n(t)."""
    level = problem.g.at(problem.t).value
    return _converge(N, lambda a: Excess(a, problem.work).peak(problem.bits)[1] / level, floor)


def _tail_start(problem: Problem, estimate: int) -> int:
    """A guess at the least start of a tail: close for large N, and low for small N."""
    n, t = problem.n, problem.t
    floor = n + 2
    if t >= problem.peak:
        return estimate
    if estimate * t < 2 * n * n:
        return estimate if estimate * (1 - 2 * t) <= 3 else max(floor, estimate // 4 | 1)

    def shortfall(a: int) -> Real:
        cover, x = Cover(problem, a, None), real(t)
        for _ in range(3):
            x = cover.touching(problem.g(x).slope, arb(0), real(problem.peak), problem.bits)
        return cover.E(x).value * cover.sigma / problem.g(x).value

    return _converge(_reaching_t(problem, estimate, floor), shortfall, floor)


def _descend(problem: Problem, blocks: list[Block], floor: int) -> Witness | None:
    """Append ever lower blocks. Return the witness if the next N down is seen to fail."""
    count, pieces = 4, len(blocks[0].pieces)
    # For a small t the sawtooth's teeth are long, and the last failure is at the end of one.
    by_teeth = problem.t < LONG_TEETH
    while blocks[-1].first > floor and len(blocks) < MAX_BLOCKS - 1:
        if pieces + PIECES_OF_SINGLE > MAX_PIECES:
            break
        b = blocks[-1].first - 2
        a = b - 2 * (count - 1)
        a = max(floor, _tooth_start(problem.t, a) if by_teeth else a)
        cover = Cover(problem, a, b)
        try:
            blocks.append(cover.block(PIECES_OF_SINGLE if a == b else PIECES_OF_BLOCK))
        except NotCovered as stop:
            if a == b:
                return None if stop.p is None else cover.witness(stop.p)
            count = max(1, (b - a + 2) // 8)
            if by_teeth and a >= _tooth_start(problem.t, b):
                by_teeth, count = False, 1
        else:
            count, pieces = b - a + 2, pieces + len(blocks[-1].pieces)
    return None


def _tooth_start(t: Fraction, N: int) -> int:
    """The least odd number with the same floor(tN)."""
    return ceil(int(t * N) / t) | 1


def _bracket(problem: Problem, blocks: tuple[Block, ...], floor: int, n_holds: bool) -> Found:
    """Settle for any failure below the blocks, looking further down at each try."""
    problem.work.left = max(problem.work.left, 0) + Work.RESERVE
    step = 2
    with suppress(OutOfWork):
        while (N := blocks[0].first - step) >= floor:
            cover = Cover(problem, N, N)
            try:
                cover.block(PIECES_OF_BLOCK)
            except NotCovered as stop:
                if stop.p is not None:
                    return Found(N + 2, blocks, cover.witness(stop.p))
            step *= 4
    return Found(problem.n if n_holds else problem.n + 2, blocks, None)


def _lemma_5(problem: Problem, estimate: int) -> Found:
    """S = 1, so N works exactly when σ_N <= g_n(ε), and σ_N decreases."""
    n, epsilon = problem.n, problem.t
    g = problem.g.at(epsilon)
    if g.slope < 1 - problem.margin:
        return Found(n, (Block(n, None, "concave"),), None)

    def attempt(a: int) -> Block | None:
        peak, sigma = Excess(a, problem.work).peak(problem.bits + 4)
        return Block(a, None, "certain", peak) if sigma * problem.margin < g.value else None

    guess = _reaching_t(problem, estimate, n + 2)
    first, block = _least(attempt, guess, n + 2)
    before = Excess(first - 2, problem.work)
    r = before.peak(problem.bits + 4)[0]
    if epsilon < r and before.at(r).value > g.value * problem.margin:
        return Found(first, (block,), Witness(epsilon, r))
    return Found(n, (block,), None)
