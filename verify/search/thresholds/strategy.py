"""Chooses the precision and the kind of certificate for one cell."""

from fractions import Fraction

from flint import arb

from verify.formats.certificate import MIN_PRECISION, Block, Certificate
from verify.formats.errors import Undecided
from verify.search.precision import working_precision
from verify.search.thresholds.cover import Problem
from verify.search.thresholds.far import far_bracket, rough_size
from verify.search.thresholds.functions import Excess, OutOfWork, Work
from verify.search.thresholds.least import least_threshold

EXACT_DIGITS = 300


def find_certificate(n: int, t: Fraction, lemma: int) -> Certificate:
    """A candidate certificate. It counts for nothing until the checker has replayed it."""
    if n == 1:
        return Certificate(lemma, n, t, 1, 1, MIN_PRECISION, (Block(1, None, "concave"),), None)
    try:
        return _search(n, t, lemma, Work())
    except OutOfWork:
        raise Undecided(f"no bound on N({n}, {t}) was found within the work limit") from None
    except (ValueError, ZeroDivisionError):  # Arb returned nan
        raise Undecided(f"no bound on N({n}, {t}) was found: precision ran out") from None


def _search(n: int, t: Fraction, lemma: int, work: Work) -> Certificate:
    estimate, precision = n + 2, 256 + 2 * t.denominator.bit_length()
    with working_precision(precision):
        g = Excess(n, work)
        if 2 * t < 1 and g.at(t).slope > 0:
            size = rough_size(g, t)
            if size > arb(10) ** EXACT_DIGITS:
                return far_bracket(Problem(n, t, lemma, 32, work), precision)
            estimate = max(estimate, int(size.mid().floor().fmpz()) | 1)
    scale = estimate
    if 2 * t < 1:
        scale = max(scale, int(1 / (1 - 2 * t)))
    # Margins are about 1/N. A thinner one is a coincidence, or is owed to a t of many digits.
    for spare in (20, 60 + 2 * t.denominator.bit_length()):
        bits = scale.bit_length() + spare
        precision = 2 * bits + 40
        with working_precision(precision):
            lower, blocks, witness = least_threshold(Problem(n, t, lemma, bits, work), estimate)
        if lower == blocks[0].first or work.left <= Work.RESERVE:
            break
    return Certificate(lemma, n, t, lower, blocks[0].first, precision, blocks, witness)
