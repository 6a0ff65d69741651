"""Finds what Table/Checker.v asks for: a failure below a cell, and jobs from its threshold on."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from verify.formats.certificate import Certificate
from verify.formats.errors import Undecided
from verify.search.kernel.grids import Job, Start
from verify.search.kernel.sweep import sweep
from verify.search.precision import working_precision
from verify.search.thresholds.cover import Cover, NotCovered, Problem
from verify.search.thresholds.functions import Excess, OutOfWork, Real, Work, real

# Coq holds n in unary, and adds numbers of very different size digit by digit.
MAX_N, MAX_DIGITS = 200_001, 100_000
QUARTER = Fraction(1, 4)


class Evidence(NamedTuple):
    """`bits` is the accuracy that the margins need, and `least` the smallest number that counts."""

    bits: int
    least: Real
    p: Fraction
    r: Fraction
    jobs: list[Job]


def find_evidence(cell: Certificate) -> Evidence:
    """Raises Undecided, with the reason."""
    if cell.n > MAX_N:
        raise Undecided(f"Coq holds n in unary, so the kernel takes n up to {MAX_N} only")
    try:
        if isinstance(cell.lower, int) and isinstance(cell.threshold, int):
            return _between_integers(cell, cell.lower, cell.threshold)
        return _far(cell, Decimal(cell.threshold))
    except NotCovered:
        raise Undecided("a margin is too thin for the kernel's bounds") from None
    except OutOfWork:
        raise Undecided("no proof for the kernel was found within the work limit") from None
    except (ValueError, ZeroDivisionError):  # Arb returned nan
        raise Undecided("no proof for the kernel was found: precision ran out") from None


def _between_integers(cell: Certificate, lower: int, threshold: int) -> Evidence:
    # The jobs go on at least until the test can both pass and fail.
    gap = 1 - cell.t if cell.lemma == 8 else 1 - 2 * cell.t
    scale = max(threshold, int(1 / gap)) if gap else threshold

    def attempt(spare: int) -> Evidence:
        bits = scale.bit_length() + spare
        with working_precision(2 * bits + 64):
            problem = Problem(cell.n, cell.t, cell.lemma, bits, Work())
            jobs = _jobs(problem, threshold)
            p, r = _witness(cell, problem, lower - 2)
            least = min([problem.g.at(p).value, *(job.least for job in jobs)])
            return Evidence(bits, least, p, r, jobs)

    # Margins are about 1/N. Few bits are much quicker in Coq, and nearly always enough.
    for spare in (10, 24):
        try:
            return attempt(spare)
        except NotCovered:
            continue
    return attempt(64 + 2 * cell.t.denominator.bit_length())


def _jobs(problem: Problem, first: int) -> list[Job]:
    if problem.n == 1 or problem.t == 1:
        return []
    if problem.lemma != 5:
        return sweep(problem, first)
    g = problem.g.at(problem.t)
    if g.slope * real(1 - 2 * problem.t) < 1 - problem.margin:
        return []
    start = Start(problem, first)
    if start.sigma * problem.margin < g.value:
        return [Job("Tail", first, first, start.peak, (), g.value)]
    raise NotCovered


def _witness(cell: Certificate, problem: Problem, N: int) -> tuple[Fraction, Fraction]:
    """The p and r at which the inequality fails at N, by a margin that Coq will see."""
    if N < 1:
        return QUARTER, QUARTER
    if cell.n > N:  # It fails at every p.
        p = r = max(problem.peak, cell.t) if cell.lemma == 5 else problem.peak
    elif cell.n == N:  # It fails at every p before the peak, however small the chance of passing.
        p, r = cell.t if cell.lemma == 5 else problem.peak * Fraction(15, 16), problem.peak
    elif cell.witness is not None and cell.witness.r is not None:
        p, r = cell.witness.p, cell.witness.r
    else:
        raise Undecided("the certificate has no witness for its lower end")
    g_N = Excess(N, problem.work)
    chance = 1 if cell.lemma == 5 or cell.n >= N else Cover(problem, N, N).E(real(p)).value
    left = g_N.at(p).value + chance * (g_N.at(r).value - g_N.at(p).value)
    if p <= r and left > problem.g.at(p).value * problem.margin:
        return p, r
    raise NotCovered


def _far(cell: Certificate, upper: Decimal) -> Evidence:
    """One piece up to just before t, at a size where the test all but never passes there."""
    if upper.adjusted() >= MAX_DIGITS:
        raise Undecided(f"the kernel takes brackets whose ends have up to {MAX_DIGITS} digits only")
    t, pieces = cell.t, cell.blocks[0].pieces
    edge = pieces[-1].v if pieces else t - t / (2**14 * cell.n)
    if cell.witness is None or edge >= t:
        raise Undecided("the bracket's grid does not end before t")
    size = int(4 * (upper.adjusted() + 100) * t * (1 - t) / (t - edge) ** 2) | 1
    bits = 32 + cell.n.bit_length()  # The ends have five digits, and g_n has a slope of up to n/2.
    with working_precision(2 * size.bit_length() + 256):
        problem = Problem(cell.n, t, cell.lemma, bits, Work())
        start = Start(problem, size)
        start.end = edge
        if cell.lemma == 5:
            job = Job("Tail", size, size, start.peak, (), problem.g.at(t).value)
        else:
            job = start.job("Tail", size, 1)
        return Evidence(bits, job.least, cell.witness.p, cell.witness.p, [job])
