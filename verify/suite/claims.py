"""Checks, and steps of checks, that are claims in the language of `prove`."""

from functools import lru_cache
from typing import TYPE_CHECKING

from verify.suite.ledger import fail, record_certified, record_step
from verify.suite.model import Check, Finding, Verdict

if TYPE_CHECKING:
    from verify.certified.claims import Decision

REPLAYED = "the checker replayed the certificate"


def require_claim(claim: str) -> None:
    """Go on only if `verify.prove` proves the claim. With a variable, it is a general step.

    >>> require_claim("p*(1 - p) <= 1/4 for p in [0, 1]")
    """
    decision, general = decided(claim)
    if decision.verdict != "proved" or decision.warning is not None:
        fail(f"{claim} ({decision.warning or decision.reason})")
    record_step(claim, general=general)


def work_of(check: Check) -> Finding:
    """What a check finds: by its claims if it has any, and otherwise by its work."""
    if check.work is not None and check.claim == ():
        return check.work()
    finding = _claims((check.claim,) if isinstance(check.claim, str) else check.claim)
    if check.work is None or finding.verdict is Verdict.UNDECIDED:
        return finding
    second = check.work()
    if second.verdict not in (finding.verdict, Verdict.INSTANCES):
        fail(f"the cross-check agrees with the certificate ({second.verdict}: {second.detail})")
    return Finding(finding.verdict, f"{finding.detail.removesuffix('.')}; {second.detail}")


def _claims(claims: tuple[str, ...]) -> Finding:
    undecided = None
    for claim in claims:
        decision, _ = decided(claim)
        said = f"{claim}: " * (len(claims) > 1) + decision.reason
        if decision.undefined or decision.warning is not None:  # It says nothing, true or false.
            fail(f"{claim} ({decision.warning or decision.reason})")
        if decision.verdict == "undecided":
            undecided = undecided or Finding(Verdict.UNDECIDED, said)
            continue
        record_step(
            claim if decision.verdict == "proved" else f"{claim}: {decision.reason}", general=True
        )
        if decision.verdict == "refuted":
            record_certified()
            return Finding(Verdict.REFUTED, said)
    if undecided is None:
        record_certified()
    return undecided or Finding(Verdict.PROVED, REPLAYED + "s" * (len(claims) > 1))


@lru_cache(maxsize=4096)
def decided(claim: str) -> tuple["Decision", bool]:
    """The decision, and whether the claim has a variable."""
    from verify.certified.claims import decide
    from verify.certified.statements import Statement

    statement = Statement.read(claim)
    general = any(link.big.free | link.small.free for link in statement.claim.links)
    return decide(statement, helpful=False), general
