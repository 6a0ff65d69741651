"""Users' own inequalities: the search proposes, and the checker decides."""

from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NoReturn

from verify.certified.refutations import failure, sides
from verify.certified.remainders import remainder
from verify.certified.replays import replayed
from verify.certified.searches import BRIEF, Outcome, has_point, settled
from verify.certified.statements import Statement
from verify.checker.claims.digits import Digits
from verify.checker.conditions import Rejected
from verify.formats.algebraic import AlgebraicNumber
from verify.formats.claim import ClaimCertificate, stated
from verify.formats.errors import InputError
from verify.formats.notation import short_repr
from verify.formats.numbers import MAX_DIGITS, RationalLike, rational
from verify.search.claims.outcomes import Proved, Refuted


@dataclass(frozen=True)
class Decision:
    """It has a `certificate` if proved, and a `refutation` and a `point` if refuted.

    At the point, the claim is `undefined`, or else false with these `sides`, left and right. An
    undecided claim has certificates for the `parts` of it that are proved. `a` and `b` are the
    range of a claim with no `for`. For one variable, `witness` is the point as a number, and `box`
    holds what was left undecided.
    """

    claim: str
    a: Fraction | None
    b: Fraction | None
    verdict: Literal["proved", "refuted", "undecided"]
    reason: str
    witness: Fraction | AlgebraicNumber | None = None
    box: tuple[Fraction, Fraction] | None = None
    certificate: ClaimCertificate | None = field(default=None, repr=False, compare=False)
    refutation: ClaimCertificate | None = field(default=None, repr=False, compare=False)
    point: dict[str, str] | None = field(default=None, repr=False, compare=False)
    sides: tuple[Digits, Digits] | None = field(default=None, repr=False, compare=False)
    undefined: bool = field(default=False, repr=False, compare=False)
    parts: tuple[ClaimCertificate, ...] = field(default=(), repr=False, compare=False)
    warning: str | None = field(default=None, repr=False, compare=False)

    __repr__ = short_repr

    def __bool__(self) -> NoReturn:
        raise TypeError("a decision has no truth value: read .verdict")

    def __str__(self) -> str:
        word = self.verdict + " as undefined" * self.undefined
        notes = [f"{word}: {stated(self.claim, self.a, self.b)}"]
        notes += [self.reason] * (self.verdict != "proved")
        for name, x in zip(("left", "right"), self.sides or (), strict=False):
            value = f"is {x.lower}" if x.lower == x.upper else f"lies in [{x.lower}, {x.upper}]"
            notes.append(f"The {name} side {value}.")
        if self.undefined and self.point:
            notes.append("This is no counterexample. An open end, or `where`, leaves a point out.")
        notes += [f"This part is proved: {part}" for part in self.parts]
        return "\n".join(notes + [f"Warning: {self.warning}"] * (self.warning is not None))

    def explain(self, latex: bool = False) -> str:
        """The verdict and its proof, as a few lines of text or of LaTeX.

        >>> print(prove("exp(x) >= 1 + x for x in [1, 2]").explain().splitlines()[0])
        proved: exp(x) >= 1 + x for x in [1, 2]
        """
        from verify.certified import pages

        return pages.latex(self) if latex else pages.text(self)

    def _repr_markdown_(self) -> str:
        from verify.certified import pages

        return pages.markdown(self)


def prove(claim: str, a: RationalLike | None = None, b: RationalLike | None = None) -> Decision:
    """Decide whether the claim is defined and true on all its ranges.

    A claim with no `for` may have one real variable, from a to b. docs/guide/claims.md describes
    the language. The checker has replayed every proof and every refutation.

    >>> prove("log(1 + x) <= x for x in (-1, inf)").verdict
    'proved'
    >>> prove("L(p,5) < L(p,3)", "1/10", "9/10").point
    {'p': '1/2'}
    """
    return decide(Statement.read(claim, None if a is None and b is None else closed_range(a, b)))


def closed_range(a: object, b: object) -> tuple[Fraction, Fraction]:
    if a is None or b is None:
        raise InputError("a range needs both its ends")
    low, high = rational(a, "the range's start"), rational(b, "the range's end")
    if max(max(abs(x.numerator), x.denominator) for x in (low, high)) > 10**MAX_DIGITS:
        raise InputError(f"the ends of the range are limited to {MAX_DIGITS} digits a side")
    if low > high:
        raise InputError(f"the range [{low}, {high}] is empty: give the smaller end first")
    return low, high


def decide(
    statement: Statement, outcome: Outcome | None = None, *, helpful: bool = True
) -> Decision:
    """Only if `helpful` is work spent on the sides' values, and on the parts that can be proved."""

    def decision(verdict: Any, reason: str, **fields: Any) -> Decision:
        a, b = statement.on or (None, None)
        return Decision(statement.text, a, b, verdict, reason, **fields)

    outcome = outcome or settled(statement.claim)
    try:
        if isinstance(outcome, Proved):
            certificate = replayed(statement, outcome.root)
            reason = "The checker has replayed the certificate."
            return decision("proved", reason, certificate=certificate, warning=emptiness(statement))
        if isinstance(outcome, Refuted):
            found = failure(refutation := replayed(statement, outcome.root, "refuted"))
            return decision(
                "refuted",
                found.reason,
                witness=found.witness(),
                refutation=refutation,
                point=found.written(),
                sides=sides(statement, found) if helpful else None,
                undefined=found.undefined,
            )
    except Rejected as error:
        reason = f"The checker did not accept what the search found: {error}."
        return decision("undecided", reason, box=statement.on)
    if not helpful:
        return decision("undecided", "Could neither prove nor refute it.", box=statement.on)
    reason, parts, box = remainder(statement, outcome)
    return decision("undecided", reason, parts=parts, box=box or statement.on)


def emptiness(statement: Statement) -> str | None:
    """Everything is true of an empty range, which is seldom what was meant."""
    if statement.claim.cell == ((), ()) or has_point(statement.claim.cell):
        return None
    absurd = Statement.read(f"0 > 0{statement.scope}")
    outcome = settled(absurd.claim, BRIEF)
    if isinstance(outcome, Refuted):
        return None
    if isinstance(outcome, Proved):
        with suppress(Rejected):
            replayed(absurd, outcome.root)
            return "no point satisfies the ranges and conditions, so the claim says nothing."
    return "no point was found that satisfies the ranges and conditions, so there may be none."
