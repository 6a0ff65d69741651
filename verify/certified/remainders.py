"""What can still be said of a claim that the search did not decide."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import ROUND_CEILING, ROUND_FLOOR
from fractions import Fraction
from typing import NamedTuple

from verify.certified.formulas import Printer, short
from verify.certified.replays import replayed
from verify.certified.searches import BRIEF, settled
from verify.certified.statements import Statement
from verify.checker.conditions import Rejected
from verify.checker.language.goals import Binder
from verify.checker.language.proofs import Proof
from verify.checker.language.terms import number
from verify.formats.claim import ClaimCertificate
from verify.formats.errors import InputError
from verify.formats.notation import rounded
from verify.search.claims.outcomes import Proved, Stuck

FIRST_VALUES, FAR = 20, 100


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
    rest = cell.binders[0] if len(cell.binders) == 1 else None
    if cell.binders and left:
        pieces, rest = _narrowed(statement, statement.chain if len(left) > 1 else left[0], stuck)
        parts += pieces
        if pieces:
            sentences.append(f"What is left open is {Printer().binder(rest)}.")
    sentences.append(_advice(statement))
    return Remainder(" ".join(sentences), tuple(parts), rest and _box(rest, len(cell.binders)))


def _ends(b: Binder) -> list[Fraction | None]:
    """Each end, if it is a rational."""
    return [None if end is None else end.value for end in (b.low, b.high)]


def _box(b: Binder, variables: int) -> tuple[Fraction, Fraction] | None:
    low, high = _ends(b)
    return (low, high) if variables == 1 and low is not None and high is not None else None


def _narrowed(
    statement: Statement, chain: str, stuck: Stuck
) -> tuple[list[ClaimCertificate], Binder]:
    """Certificates for the two ends of a variable's range, and what lies between them."""
    cell, found = statement.claim.cell, []
    endless = [b for b in cell.binders if b.stride and b.high is None]
    rest = (endless or cell.binders)[0]
    if not (endless or len(cell.binders) == 1):
        return [], rest
    for side in (-1, 1):
        for piece, other in _cuts(rest, stuck.near.get(rest.name), side):
            with suppress(Rejected, InputError):
                part = Statement.read(chain + Printer().cell(cell.changed(piece)))
                if isinstance(outcome := settled(part.claim, BRIEF), Proved):
                    found.append(replayed(part, outcome.root))
                    rest = other
                    break
    return found, rest


def _cuts(b: Binder, near: Fraction | None, side: int) -> Iterator[tuple[Binder, Binder]]:
    """Ways to cut a piece off that side of the range, boldest first, each with what it leaves."""
    low, high = _ends(b)
    if b.stride:
        if side < 0 and low is not None and (b.high is None or (high or 0) > low + FIRST_VALUES):
            last = number(low + FIRST_VALUES - 1)
            yield b._replace(high=last, high_open=False), b._replace(low=last + 1)
        return
    if near is None:
        return
    scale = high - low if low is not None and high is not None else max(abs(near), Fraction(1))
    cuts = [near + side * scale * share for share in (Fraction(1, 5000), Fraction(1, 20))]
    if abs(near) > FAR and (b.high if near > 0 else b.low) is None:
        cuts = [Fraction(FAR if near > 0 else -FAR, k) for k in (1, 10)] * (near * side < 0)
    for cut in cuts:
        digits = 2 + len(str(int(abs(cut) / abs(cut - near))))
        z = Fraction(rounded(cut, digits, ROUND_FLOOR if side < 0 else ROUND_CEILING))
        # Beyond an end that is not rational, a piece might be empty, or leave the range.
        known = (b.low is None or low is not None, b.high is None or high is not None)
        if all(known) and (low is None or low < z) and (high is None or z < high):
            below = b._replace(high=number(z), high_open=side > 0)
            above = b._replace(low=number(z), low_open=side < 0)
            yield (below, above) if side < 0 else (above, below)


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
