"""An accepted proof as a tree of goals. The checker's rules are run again, to learn each goal."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verify.certified.statements import Statement
from verify.checker.claims.context import Context
from verify.checker.claims.replay import RULES, prove
from verify.checker.claims.version1 import migrated
from verify.checker.language.goals import Goal, sign
from verify.checker.language.proofs import Proof, from_tables
from verify.formats.claim import ClaimCertificate

_LEAVES = ("box", "poly", "sum", "lemma")


class Step(NamedTuple):
    """A rule with its goal. An enumeration has only a count of its `cases`, and no `parts`."""

    goal: Goal
    proof: Proof
    facts: list["Step"]
    parts: list["Step"]
    cases: int = 0

    @property
    def rule(self) -> str:
        return self.proof.rule

    @property
    def is_enumeration(self) -> bool:
        return self.rule == "split" and [*map(type, self.proof.hints)] == [str]


def link_steps(certificate: ClaimCertificate) -> list[Step]:
    """One for each link of the claim."""
    claim, tables = Statement.of(certificate).claim, certificate.tables
    root = migrated(claim, certificate.proofs, prove) if tables is None else from_tables(tables)
    return _steps(claim.goals(), root.parts, None)[len(claim.setting()) :]


def _steps(goals: Sequence[Goal], proofs: Sequence[Proof], context: Context | None) -> list[Step]:
    steps = []
    for i, goal in enumerate(goals):
        if context is None or context.cell != goal.cell:
            context = Context(goal.cell)
        steps.append(_step(goal, proofs[i % len(proofs)], context))
    return steps


def _step(goal: Goal, proof: Proof, context: Context) -> Step:
    """As the checker's own walk, so that the context learns what it learnt there."""
    if sign(goal.margin, goal.strict) in context.facts:
        return Step(goal, Proof("known"), [], [])
    facts = [_step(Goal(goal.cell, g, strict), why, context) for g, strict, why in proof.using]
    goals = [] if proof.rule in _LEAVES else RULES[proof.rule](goal, context, proof.hints)
    step = Step(goal, proof, facts, [], len(goals))
    step.parts.extend([] if step.is_enumeration else _steps(goals, proof.parts, context))
    context.learn(sign(goal.margin, goal.strict))
    return step


def within(*roots: Proof) -> Iterator[Proof]:
    """Each step of these proofs, once."""
    pending, seen = list(roots), set(roots)
    for proof in pending:
        yield proof
        for inner in (*proof.parts, *(fact.proof for fact in proof.using)):
            pending += [inner] * (inner not in seen)
            seen.add(inner)
