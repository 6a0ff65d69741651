"""Users' own inequalities: the search proposes, and the checker decides."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NoReturn

from verify.checker import check
from verify.checker.claims.witnesses import confirm
from verify.checker.conditions import Rejected
from verify.checker.language.parser import FALSE, parse_claim
from verify.checker.language.terms import Goal
from verify.formats.algebraic import AlgebraicNumber
from verify.formats.claim import ClaimCertificate, stated
from verify.formats.errors import InputError, Undecided
from verify.formats.notation import briefly, outward, short_repr, written
from verify.formats.numbers import MAX_DIGITS, RationalLike, rational
from verify.search.claims.outcomes import Refuted, Stuck
from verify.search.claims.strategy import settle


@dataclass(frozen=True)
class Decision:
    """It has a `certificate` if proved, a `witness` if refuted, and a `box` if undecided."""

    claim: str
    a: Fraction
    b: Fraction
    verdict: Literal["proved", "refuted", "undecided"]
    reason: str
    witness: Fraction | AlgebraicNumber | None = None
    box: tuple[Fraction, Fraction] | None = None
    certificate: ClaimCertificate | None = field(default=None, repr=False)

    __repr__ = short_repr

    def __bool__(self) -> NoReturn:
        raise TypeError("a decision has no truth value: read .verdict")

    def __str__(self) -> str:
        claim = stated(self.claim, self.a, self.b)
        return f"{self.verdict}: {claim}" + f"\n{self.reason}" * (self.verdict != "proved")


def prove(claim: str, a: RationalLike, b: RationalLike) -> Decision:
    """Decide whether the claim is defined and true for every real p with a <= p <= b.

    docs/guide/claims.md describes the language. A proof has been replayed by the checker.

    >>> prove("L(p,5) <= L(p,3)", 0, 1).verdict
    'proved'
    """
    goals = parse_claim(claim)
    a, b = rational(a, "the range's start"), rational(b, "the range's end")
    if max(max(abs(x.numerator), x.denominator) for x in (a, b)) > 10**MAX_DIGITS:
        raise InputError(f"the ends of the range are limited to {MAX_DIGITS} digits a side")
    if a > b:
        raise InputError(f"the range [{a}, {b}] is empty: give the smaller end first")

    proofs, undecided = [], None
    for goal in goals:
        try:
            proofs.append(settle(goal, a, b))
        except Refuted as found:
            return _refutation(claim, a, b, goal, found)
        except Stuck as stop:
            undecided = undecided or (goal.failure, stop)
        except ArithmeticError as error:
            undecided = undecided or (goal.failure, Stuck(a, b, str(error)))
        if undecided is not None and goal.failure != FALSE:
            break  # the later goals may be undefined
    if undecided is not None:
        failure, stuck = undecided
        return _undecided(claim, a, b, failure, stuck)

    certificate = ClaimCertificate(claim, a, b, tuple(proofs))
    try:
        report = check(certificate)
    except Undecided as error:
        reason = f"The proof that was found is too long to replay: {error}."
        return Decision(claim, a, b, "undecided", reason, box=(a, b))
    if report.checked == 1 and report.rejected == ():
        reason = "The checker has replayed the certificate."
        return Decision(claim, a, b, "proved", reason, certificate=certificate)
    reason = f"The search found no proof that replays: {report.rejected[0].reason}."
    return Decision(claim, a, b, "undecided", reason, box=(a, b))


def _refutation(claim: str, a: Fraction, b: Fraction, goal: Goal, found: Refuted) -> Decision:
    x = found.witness
    try:
        confirm(goal, a, b, x, found.factors)
    except (Rejected, ArithmeticError) as error:
        return _undecided(claim, a, b, goal.failure, Stuck(a, b, str(error)))
    where = written(x) if isinstance(x, Fraction) else x
    return Decision(claim, a, b, "refuted", f"At p = {where}, {goal.failure}.", witness=x)


def _undecided(claim: str, a: Fraction, b: Fraction, failure: str, stuck: Stuck) -> Decision:
    # Six digits, after those that the whole range shares.
    digits = 6 + (int(max(abs(a), abs(b)) / (b - a)).bit_length() * 3 // 10 if a < b else 0)
    u, v = outward(*stuck.box, digits)
    box = f"[{briefly(u, digits)}, {briefly(v, digits)}]"
    reason = f"Could not tell whether {failure} for some p in {box}: {stuck.cause}."
    return Decision(claim, a, b, "undecided", reason, box=(max(a, u), min(b, v)))
