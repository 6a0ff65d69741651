"""Whether a candidate may replace the incumbent (docs/proofs/wrapper.md).

Floats propose three points. Whatever they are, a switch that is confirmed here is safe.
"""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from verify.certified.votes import BITS, Vote, at_least
from verify.checker.arithmetic.enclosures import Number
from verify.checker.arithmetic.tails import density
from verify.formats.errors import Undecided
from verify.search.switches import lower_bound, tangent_point


class Match(NamedTuple):
    """The number of test rows, and how many of them both models got right, or only one."""

    rows: int
    both: int
    only_incumbent: int
    only_candidate: int


class Ruling(StrEnum):
    SWITCH = "the candidate's lead is certified"
    BEHIND = "the candidate has no lead"
    GUESS = "the candidate was not shown to beat a guess"
    LEAD = "the candidate's lead is too small"
    GUARD = "the incumbent, reversed, might beat the candidate"
    UNCONFIRMED = "certified arithmetic did not confirm a point that floats proposed"


def rule_on(match: Match, vote: Vote, theta: Fraction) -> Ruling:
    """The ruling on a match, where a stage may lose the share θ of the incumbent's value."""
    try:
        return _ruling(match, vote, theta)
    except (ArithmeticError, Undecided):  # To keep the incumbent is always safe.
        return Ruling.UNCONFIRMED


def _ruling(match: Match, vote: Vote, theta: Fraction) -> Ruling:
    m, lost, won = match.rows, match.only_incumbent, match.only_candidate
    if not won > lost:
        return Ruling.BEHIND
    gamma = theta / 8
    low_g = _confirmed_bound(match.both + won, m, gamma)
    if not low_g > vote.chance:
        return Ruling.GUESS
    if not _leads(lost + won, lost, vote, (m + 1) * (theta - gamma) * vote.value(low_g)):
        return Ruling.LEAD
    low_h = _confirmed_bound(match.both + lost, m, theta - gamma)
    return Ruling.SWITCH if _guarded(vote, low_h, low_g) else Ruling.GUARD


def _confirmed_bound(right: int, m: int, level: Fraction) -> Fraction:
    low = lower_bound(right, m, level)
    if low == 0 or (0 < low < 1 and at_least(right, m, low) <= level):
        return low
    raise Undecided(f"{low} was not seen to be a lower bound")


def _guarded(vote: Vote, low_h: Fraction, low_g: Fraction) -> bool:
    return low_h >= vote.chance or vote.value(low_g) >= vote.value(low_h)


def _leads(disputed: int, lost: int, vote: Vote, allowed: Number) -> bool:
    """Whether Lemma 3 shows that L ψ(disputed, lost) <= allowed."""
    q, won = tangent_point(disputed, lost), disputed - lost
    if 0 < q < 1:
        F, rate = at_least(won, disputed, 1 - q), density(won, disputed, 1 - q, BITS)
        if (q - Fraction(1, 2)) * rate <= F:
            return vote.slope * 2 * (disputed + 1) * F * F <= allowed * rate
    raise Undecided(f"{q} was not seen to lie before the peak")
