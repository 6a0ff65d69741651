"""The order of work on a claim: a quick look for a counterexample, then ever deeper proofs."""

from contextlib import suppress

from verify.checker.language.goals import Claim, Goal
from verify.checker.language.proofs import Proof
from verify.search.claims.outcomes import OutOfWork, Proved, Refuted, Stuck, Work
from verify.search.claims.prover import Prover
from verify.search.claims.witnesses import closest, refute
from verify.search.precision import working_precision

ALLOWED = 7_000_000
PRECISION = 256
SHALLOW, DEEP = range(3), range(3, 13)


def settle(claim: Claim, allowed: int = ALLOWED) -> Proved | Refuted | Stuck:
    goals = claim.goals()
    proofs: list[Proof | None] = [None] * len(goals)
    prover = Prover(Work(allowed))
    with working_precision(PRECISION):
        for depths, thorough in ((SHALLOW, False), (DEEP, True)):
            if refuted := _refuted(claim, allowed // (4 if thorough else 20), thorough):
                return refuted
            with suppress(OutOfWork):
                for depth in depths:
                    for i, goal in enumerate(goals):
                        proofs[i] = proofs[i] or prover.prove(goal, depth)
            if all(proofs):
                return Proved(Proof("claim", (), tuple(filter(None, proofs))))
        stuck, near = goals[proofs.index(None)], {}
        with suppress(OutOfWork):
            near = closest(stuck, Work(allowed // 20))
    return Stuck(tuple(proofs), stuck, near)


def _refuted(claim: Claim, allowed: int, thorough: bool) -> Refuted | None:
    prover = Prover(Work(allowed))

    def close(goal: Goal) -> Proof | None:
        return prover.prove(goal, 0) or prover.prove(goal, 4)

    with suppress(OutOfWork):
        return refute(claim, prover.work, close, thorough)
    return None
