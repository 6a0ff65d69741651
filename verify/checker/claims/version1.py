"""Version 1 certificates, as proofs by today's rules. Nothing here is trusted: they are replayed.

Version 1 lists a proof for each condition of the domain, and then for the claim. The conditions
have changed a little, so each takes the first of those proofs that shows it.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from verify.checker.claims.context import Context
from verify.checker.claims.rules.envelopes import affine_in, choices
from verify.checker.conditions import Rejected, require
from verify.checker.language.calculus import tidy
from verify.checker.language.functions import FUNCTIONS, Need
from verify.checker.language.goals import Claim, Goal
from verify.checker.language.proofs import Fact, Proof
from verify.checker.language.terms import ZERO, Term, number, replaced, subterms
from verify.formats import claim as old


def migrated(
    claim: Claim, proofs: Sequence[old.Proof], prove: Callable[[Goal, Proof, Context], None]
) -> Proof:
    count, context = len(claim.links), Context(claim.cell)
    require(len(proofs) >= count, f"it needs a proof for each of {count} goals")
    x, facts, spare = claim.cell.names[0], [], list(proofs[:-count])
    for need in _needs(claim):
        margin, strict = abs(need.term) if need.kind == "!=" else need.term, need.kind != ">="
        for candidate in [] if context.shows(need) else spare:
            try:
                proof = _proof(candidate, x, margin, ZERO)
                prove(Goal(claim.cell, margin, strict), proof, context)
            except Rejected:
                continue
            facts.append(Fact(margin, strict, proof))
            break
    pairs = zip(proofs[-count:], claim.links, strict=True)
    parts = [_proof(proof, x, link.big, link.small) for proof, link in pairs]
    return Proof("claim", (), tuple(Proof(p.rule, p.hints, p.parts, tuple(facts)) for p in parts))


def _needs(claim: Claim) -> Iterator[Need]:
    for part in subterms(claim.goals()[-1].margin):
        if part.args:
            needs = FUNCTIONS[part.op].domain(*part.args)[0]
            yield from (need for need in needs if need.kind != "integer")


def _proof(proof: old.Proof, x: str, big: Term, small: Term) -> Proof:
    if proof.method == "exact":
        rows = ((f, grid, chain(*roots)) for f, grid, roots in proof.factors)
        return Proof("poly", tuple(tuple(tuple(map(number, xs)) for xs in row) for row in rows))
    if proof.method == "taylor":
        hints: list[tuple[object, ...]] = []
        for i, (_, v, centre, order, precision) in enumerate(proof.pieces, 1):
            hints += [(x, number(v))] * (i < len(proof.pieces))
            hints.append((order, precision, number(centre)))
        return Proof("box", tuple(hints))
    if proof.method == "square":
        parts = (_proof(part, x, big, small) for part in proof.parts)
        return Proof("mono", (big, small, "square"), tuple(parts))
    # The rule sees only the envelopes that are left in the tidy margin.
    listed = [tidy(term) for term in subterms(big - small, _cancels) if term.op == "envelope"]
    found = affine_in(tidy(big - small))
    require(
        len(listed) == len(proof.peaks) and set(found) <= set(listed),
        "it needs a peak for each envelope",
    )
    require(len(proof.parts) == 2 ** len(listed), "it needs a part for each choice of bounds")
    peaks = tuple(tuple(map(number, proof.peaks[listed.index(term)])) for term in found)
    corners = []
    for i, choice in enumerate(choices(found, peaks)):
        upper = {term for j, term in enumerate(reversed(found)) if i >> j & 1}
        part = proof.parts[sum((term in upper) << j for j, term in enumerate(reversed(listed)))]
        corners.append(_proof(part, x, *(replaced(tidy(side), choice) for side in (big, small))))
    return Proof("envelope", peaks, tuple(corners))


def _cancels(term: Term) -> bool:
    """Whether version 1 read the term as a number."""
    return (term.op == "sub" and term.args[0] is term.args[1]) or (
        term.op == "pow" and term.args[1] is ZERO
    )
