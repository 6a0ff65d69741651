"""Chooses the method for one goal."""

from contextlib import suppress
from fractions import Fraction

from verify.checker.claims.peaks import guess_peak
from verify.checker.claims.rewrites import affine_envelopes, corners
from verify.checker.claims.witnesses import PRECISIONS, fails_at, rational_square
from verify.checker.language.terms import Goal
from verify.formats.claim import Proof, TaylorPiece
from verify.search.claims.cells import Probe, decide_exactly
from verify.search.claims.outcomes import Refuted, Stuck
from verify.search.claims.pieces import cover, shown

PEAK_BITS = 48
# Up to this degree the exact method is quick, and is tried first.
SMALL_DEGREE = 200


def settle(goal: Goal, a: Fraction, b: Fraction) -> Proof:
    """A candidate proof. Raises Refuted, with a confirmed witness, or Stuck."""

    def probe(x: Fraction) -> None:
        if fails_at(goal, x):
            raise Refuted(x)

    if envelopes := affine_envelopes(goal):
        peaks = tuple(guess_peak(int(term.data[0]), PEAK_BITS) for term in envelopes)
        with suppress(Stuck):  # the Taylor method can look closer, where nothing touches
            parts = [_direct(part, a, b, probe, False) for part in corners(goal, envelopes, peaks)]
            return Proof("envelope", peaks=peaks, parts=tuple(parts))
    return _direct(goal, a, b, probe, True)


def _direct(goal: Goal, a: Fraction, b: Fraction, probe: Probe, own: bool) -> Proof:
    if goal.margin.expandable:
        # A high power is slow to expand, and its sign is often plain.
        whole = TaylorPiece(a, b, a, 0, PRECISIONS[0])
        if _degree(goal) > SMALL_DEGREE and shown(goal, whole):
            return Proof("taylor", pieces=(whole,))
        return decide_exactly(goal, a, b, probe, own)
    square = rational_square(goal)
    if square is None:
        return cover(goal, a, b, probe)
    if _degree(square) > SMALL_DEGREE:
        with suppress(Stuck):
            return cover(goal, a, b, probe)
    return Proof("square", parts=(decide_exactly(square, a, b, probe, own),))


def _degree(goal: Goal) -> int:
    return max(goal.margin.degrees or (0,))
