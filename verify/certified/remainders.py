"""What can still be said of a claim that the search did not decide."""

from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from verify.certified.formulas import Printer, short
from verify.certified.replays import replayed
from verify.certified.searches import BRIEF, settled
from verify.certified.statements import Statement
from verify.checker.claims.context import hull
from verify.checker.conditions import Rejected
from verify.checker.language.goals import Binder, Cell
from verify.checker.language.proofs import Proof
from verify.checker.language.terms import number
from verify.formats.claim import ClaimCertificate
from verify.formats.errors import InputError
from verify.formats.notation import rounded
from verify.search.claims.outcomes import Proved, Stuck

FIRST_VALUES, MAX_VARIABLES, MAX_DIGITS = 20, 2, 8
# Each piece gets a small allowance. If none of the first few is proved, the halving stops.
GLANCE, MAX_TRIES, BLIND_TRIES = BRIEF // 5, 28, 14


class Remainder(NamedTuple):
    """`box` holds all that is open, for a real variable between rationals."""

    reason: str
    parts: tuple[ClaimCertificate, ...]
    box: tuple[Fraction, Fraction] | None


def remainder(statement: Statement, stuck: Stuck) -> Remainder:
    setting, cell = len(statement.claim.setting()), statement.claim.cell
    if None in stuck.proofs[:setting]:
        reason = "Could not show that the ends of the ranges, and the conditions, are defined."
        return Remainder(reason, (), None)
    proofs = dict(zip(statement.links(), stuck.proofs[setting:], strict=True))
    parts, left = [], []
    for link, proof in proofs.items():
        root = Proof("claim", (), tuple(filter(None, (*stuck.proofs[:setting], proof))))
        try:
            if proof is None:
                raise Rejected("there is no proof")
            parts.append(replayed(Statement.read(f"{link}{statement.scope}"), root))
        except Rejected:
            left.append(str(link))
    subject = "it" if len(proofs) == 1 else " or ".join(left)
    sentences = [f"Could neither prove nor refute {subject}."]
    if stuck.near:
        place = ", ".join(f"{x} = {short(Fraction(rounded(v, 4)))}" for x, v in stuck.near.items())
        sentences.append(f"The sides come closest near {place}.")
    chain, rest = statement.chain if len(left) > 1 else "".join(left), list(cell.binders)
    for binder in _candidates(cell) if left else ():
        pieces, remaining = _Slices(chain, cell, binder).narrowed()
        if pieces:
            parts, rest = parts + pieces, remaining
            listed = "; ".join(map(Printer().binder, rest))
            sentences.append(f"What is left open is {listed}." if rest else "Its parts cover it.")
            break
    if rest or not cell.binders:
        sentences.append(_advice(statement))
    box = _box(rest) if len(cell.binders) == 1 else None
    return Remainder(" ".join(sentences), tuple(parts), box)


def _box(rest: list[Binder]) -> tuple[Fraction, Fraction] | None:
    ends = (rest[0].low, rest[-1].high) if rest else (None, None)
    low, high = (None if end is None else end.value for end in ends)
    return None if low is None or high is None else (low, high)


def _candidates(cell: Cell) -> list[Binder]:
    """The variables whose range may be cut: an endless integer first, as its first values go."""
    fixed = [b for b in cell.binders if not b.mentions and (b.low or not b.stride)]
    return sorted(fixed, key=lambda b: not (b.stride and b.high is None))[:MAX_VARIABLES]


class _Slices:
    """The claim on parts of one variable's range."""

    def __init__(self, chain: str, cell: Cell, whole: Binder) -> None:
        self.chain, self.cell, self.whole = chain, cell, whole

    def certificate(self, piece: Binder, allowed: int) -> ClaimCertificate | None:
        with suppress(Rejected, InputError):
            part = Statement.read(self.chain + Printer().cell(self.cell.changed(piece)))
            if isinstance(outcome := settled(part.claim, allowed), Proved):
                return replayed(part, outcome.root)
        return None

    def narrowed(self) -> tuple[list[ClaimCertificate], list[Binder]]:
        """Certificates for parts of the range, and the parts that are left, each in order."""
        found, rest = [], []
        for is_proved, run in groupby(self.tried(), key=lambda pair: pair[1] is not None):
            pieces, proofs = zip(*run, strict=True)
            union = pieces[0]._replace(high=pieces[-1].high, high_open=pieces[-1].high_open)
            if not is_proved:
                rest.append(union)
            elif len(pieces) > 1 and (joint := self.certificate(union, BRIEF)) is not None:
                found.append(joint)
            else:
                found += proofs
        return found, rest

    def tried(self) -> list[tuple[Binder, ClaimCertificate | None]]:
        """Halve every open piece, round after round, for as long as that seems to help."""
        if self.whole.stride:
            halves = _halves(self.whole)
            return [(x, None if i else self.certificate(x, BRIEF)) for i, x in enumerate(halves)]
        pieces: list[tuple[Binder, ClaimCertificate | None]] = [(self.whole, None)]
        tries = 0
        while 0 < (count := 2 * sum(proof is None for _, proof in pieces)) <= MAX_TRIES - tries:
            if tries >= BLIND_TRIES and count == 2 * len(pieces):
                break
            tries, earlier, pieces = tries + count, pieces, []
            for piece, proof in earlier:
                halves = _halves(piece) if proof is None else []
                pieces += [(x, self.certificate(x, GLANCE)) for x in halves] or [(piece, proof)]
        return pieces


def _halves(b: Binder) -> list[Binder]:
    """Two ranges that meet at a short number. Of integers, the first has only a few."""
    low, high = hull(Cell((b,)))[b.name]
    if b.stride:
        if low is None or (high is not None and high < low + FIRST_VALUES):
            return []
        last = number(low + FIRST_VALUES - 1)
        return [b._replace(high=last, high_open=False), b._replace(low=last + 1)]
    if low is None:
        high = Fraction(1) if high is None else high
        low = Fraction(-1) if b.high is None else high - 20 * max(abs(high), Fraction(1, 10))
    elif high is None:
        high = low + 20 * max(abs(low), Fraction(1, 10))
    middle = (low + high) / 2
    cuts = (Fraction(rounded(middle, digits)) for digits in range(1, MAX_DIGITS + 1))
    for z in map(number, (z for z in cuts if 4 * abs(z - middle) < high - low)):
        return [b._replace(high=z, high_open=False), b._replace(low=z, low_open=False)]
    return []


def _advice(statement: Statement) -> str:
    binders = statement.claim.cell.binders
    if not binders:
        return "The sides may be equal: `eval` of their difference shows how close they are."
    ideas = ["a little slack, such as + 1e-6"]
    if any(b.low is None or b.high is None for b in binders):
        ideas.append("bounded ranges")
    ideas.append(
        "a value for one variable"
        if len(binders) > 1
        else "a simpler bound between the sides, as a chain"
    )
    return f"Try {', or '.join(ideas)}."
