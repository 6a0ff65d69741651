"""The conditions under which a claim certificate proves its claim (Fact C8)."""

from collections.abc import Sequence
from fractions import Fraction

from verify.checker.claims import taylor
from verify.checker.claims.exact import replay_exact
from verify.checker.claims.rewrites import affine_envelopes, corners, squared
from verify.checker.conditions import require, within
from verify.checker.language.parser import parse_claim
from verify.checker.language.terms import Goal
from verify.formats.claim import ClaimCertificate, Proof


def replay_claim(c: ClaimCertificate) -> None:
    """Return if the claim is defined and true on the whole range. Raise Rejected if not shown."""
    require(c.a <= c.b, "the range ends before it starts")
    _all(parse_claim(c.claim), c.proofs, c.a, c.b, "goal")


def _all(
    goals: Sequence[Goal], proofs: Sequence[Proof], a: Fraction, b: Fraction, word: str
) -> None:
    require(len(proofs) == len(goals), f"it needs {len(goals)} proofs, one for each {word}")
    # In order: a goal's terms are defined because the goals before it hold.
    for i, (goal, proof) in enumerate(zip(goals, proofs, strict=True), 1):
        with within(f"{word} {i}"):
            _one(goal, proof, a, b)


def _one(goal: Goal, proof: Proof, a: Fraction, b: Fraction) -> None:
    if proof.method == "exact":
        replay_exact(goal, proof.factors, a, b)
    elif proof.method == "square":
        _all([squared(goal)], proof.parts, a, b, "part")
    elif proof.method == "envelope":
        envelopes = affine_envelopes(goal)
        require(len(envelopes) == len(proof.peaks), "it needs a peak for each affine envelope")
        _all(corners(goal, envelopes, proof.peaks), proof.parts, a, b, "part")
    else:
        _pieces(goal, proof, a, b)


def _pieces(goal: Goal, proof: Proof, a: Fraction, b: Fraction) -> None:
    require(len(proof.pieces) > 0, "there are no pieces")
    end = a
    for i, piece in enumerate(proof.pieces, 1):
        with within(f"piece {i}"):
            require(piece.u == end, "it does not start where the last one ended")
            require(piece.u <= piece.centre <= piece.v <= b, "it needs u <= centre <= v <= b")
            require(taylor.holds(goal, piece), "the goal is not shown to hold")
        end = piece.v
    require(end == b, "the pieces stop short of the end of the range")
