"""The conditions under which a certificate proves or refutes its claim (Theorems C and D)."""

from collections.abc import Sequence

from verify.checker.budget import spend
from verify.checker.claims.context import Context
from verify.checker.claims.refutation import obligations
from verify.checker.claims.rules import Rule
from verify.checker.claims.rules.box import box
from verify.checker.claims.rules.envelopes import envelopes
from verify.checker.claims.rules.instance import instance, lemma
from verify.checker.claims.rules.mono import mono
from verify.checker.claims.rules.poly import poly
from verify.checker.claims.rules.products import products
from verify.checker.claims.rules.rewrite import rewrite
from verify.checker.claims.rules.slide import slide
from verify.checker.claims.rules.split import split
from verify.checker.claims.rules.step import step
from verify.checker.claims.version1 import migrated
from verify.checker.conditions import Rejected, require, within
from verify.checker.language.goals import Goal, sign
from verify.checker.language.parser import parse_claim
from verify.checker.language.proofs import Proof, from_tables
from verify.checker.language.terms import Term, size
from verify.formats.claim import ClaimCertificate

RULES: dict[str, Rule] = {
    "box": box,
    "poly": poly,
    "sum": products,
    "rewrite": rewrite,
    "mono": mono,
    "split": split,
    "instance": instance,
    "lemma": lemma,
    "slide": slide,
    "step": step,
    "envelope": envelopes,
}


def replay_claim(c: ClaimCertificate) -> None:
    """Return if the certificate's verdict on its claim is shown. Raise Rejected if not."""
    claim = parse_claim(c.claim, c.on)
    require(c.on is None or c.on[0] <= c.on[1], "the range ends before it starts")
    try:
        root = migrated(claim, c.proofs, prove) if c.tables is None else from_tables(c.tables)
        if c.verdict == "proved":
            require(root.rule == "claim", "its last step is not a proof of the claim")
            goals = claim.goals()
        else:
            require(root.rule == "refutation", "its last step is not a refutation")
            goals = obligations(claim, root.hints)
        _all(goals, root.parts, None, "goal")
    except RecursionError:
        raise Rejected("it is nested too deeply") from None
    except ArithmeticError as error:
        raise Rejected(str(error)) from None


def prove(goal: Goal, proof: Proof, context: Context) -> None:
    """Return if the proof shows the goal. The context is that of the goal's cell."""
    spend(16)
    if sign(goal.margin, goal.strict) in context.facts:
        return
    spend(64 + 8 * _length(proof.hints))  # A step may be used many times over.
    require(goal.margin.free <= context.box.keys(), "a goal has a variable with no range")
    require(proof.rule in RULES, "there is no such rule")
    with within(proof.rule):
        for i, (margin, strict, why) in enumerate(proof.using, 1):
            with within(f"fact {i}"):
                prove(Goal(goal.cell, margin, strict), why, context)
        _all(RULES[proof.rule](goal, context, proof.hints), proof.parts, context, "part")
    context.learn(sign(goal.margin, goal.strict))


def _length(hint: object) -> int:
    if isinstance(hint, Term):
        return 1 + size(hint.value or 0) // 64
    return 1 + sum(map(_length, hint)) if isinstance(hint, tuple) else 1


def _all(
    goals: Sequence[Goal], proofs: Sequence[Proof], context: Context | None, word: str
) -> None:
    """A single proof is tried on every goal."""
    require(len(proofs) in (len(goals), 1), f"it needs {len(goals)} proofs, one for each {word}")
    for i, goal in enumerate(goals):
        if context is None or context.cell != goal.cell:
            context = Context(goal.cell)
        with within(f"{word} {i + 1}"):
            prove(goal, proofs[i % len(proofs)], context)
