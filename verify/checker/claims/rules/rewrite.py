"""`rewrite`: change subterms of the margin by the laws of the language (Fact C11)."""

from verify.checker.budget import spend
from verify.checker.claims.context import Context
from verify.checker.claims.rules import MALFORMED, Hints
from verify.checker.conditions import Rejected
from verify.checker.language.goals import Goal
from verify.checker.language.laws import rewriting
from verify.checker.language.terms import Term, replaced, subterms


def rewrite(goal: Goal, context: Context, hints: Hints) -> list[Goal]:
    """The hints (subterm, law, term) are applied all at once."""
    context.defined(goal.margin)
    changes = {}
    for hint in hints:
        match hint:
            case (Term() as old, str(law), Term() as argument):
                changes[old] = rewritten(context, old, law, argument)
            case _:
                raise Rejected(MALFORMED)
    margin = replaced(goal.margin, changes)
    context.safe.update(subterms(margin, context.safe.__contains__))  # Fact C1.3
    return [goal._replace(margin=margin)]


def rewritten(context: Context, old: Term, law: str, hint: Term) -> Term:
    """A term that is defined, and equal to the old one, on the whole cell."""
    spend(100)
    context.defined(old)
    new, needs = rewriting(old, law, hint)
    context.defined(new)
    context.need(needs, f"a condition of the law '{law[:20]}' for {old.op}")
    return new
