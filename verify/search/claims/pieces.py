"""Covers the range with pieces on which the Taylor method proves a goal."""

from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from verify.checker.arithmetic.enclosures import is_zero
from verify.checker.claims import taylor
from verify.checker.claims.witnesses import margin_at
from verify.checker.language.terms import Goal, subterms
from verify.exact.rationals import inside
from verify.formats.claim import MAX_ORDER, Proof, TaylorPiece
from verify.search.claims.cells import Probe
from verify.search.claims.outcomes import Stuck

# Work is counted, not timed, so that the verdict is the same on every machine.
MAX_SPLITS, MAX_WORK = 1000, 40_000
# No piece is split below 2^-FINE of the range, or 2^-COARSE beside a point of unknown sign.
FINE, COARSE = 256, 20


def cover(goal: Goal, a: Fraction, b: Fraction, probe: Probe) -> Proof:
    blind: set[Fraction] = set()

    @cache
    def look(x: Fraction) -> tuple[bool, int]:
        """Whether the margin is exactly 0 at x, and the precision that x needs."""
        value, precision = margin_at(goal, x)
        if value is None or value < 0 or (goal.strict and is_zero(value)):
            probe(x)
            blind.add(x)
        return value is not None and is_zero(value), precision

    def attempts(u: Fraction, v: Fraction) -> Iterator[TaylorPiece]:
        fine = int((1 + abs(u)) / (v - u)).bit_length() if u < v else 0
        precision = max(look(u)[1], look(v)[1], min(2048, 128 + fine // 16 * 64))
        yield TaylorPiece(u, v, u, 0, precision)
        for end in (u, v):
            if look(end)[0]:
                yield from (TaylorPiece(u, v, end, order, precision) for order in (4, MAX_ORDER))
        x = inside(u, v)
        yield TaylorPiece(u, v, x, 4, max(precision, look(x)[1]))

    # Breadth first, so that one hopeless spot cannot hide a counterexample elsewhere.
    pending, pieces, stuck = deque([(a, b)]), [], []
    splits = min(MAX_SPLITS, 20 + MAX_WORK // len(list(subterms(goal.margin))))
    while pending and splits > 0 and len(blind) < 12:
        u, v = pending.popleft()
        if (piece := next((p for p in attempts(u, v) if shown(goal, p)), None)) is not None:
            pieces.append(piece)
        elif (v - u) * 2 ** (COARSE if blind & {u, v} else FINE) <= b - a:
            stuck.append((u, v))
        else:
            pending += [(u, inside(u, v)), (inside(u, v), v)]
            splits -= 1
    if stuck or pending:
        raise Stuck(*(stuck or pending)[0], "the two sides are too close, or too large, to compare")
    return Proof("taylor", pieces=tuple(sorted(pieces)))


def shown(goal: Goal, piece: TaylorPiece) -> bool:
    try:
        return taylor.holds(goal, piece)
    except ArithmeticError:
        return False
