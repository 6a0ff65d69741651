"""`sum`: the margin is a sum of products whose signs are known."""

from verify.checker.claims.context import Context
from verify.checker.claims.rules import MALFORMED, Hints
from verify.checker.conditions import Rejected, require
from verify.checker.language.functions import Need
from verify.checker.language.goals import Goal
from verify.checker.language.terms import ONE, ZERO, Term


def products(goal: Goal, context: Context, hints: Hints) -> list[Goal]:
    """A hint is a product: pairs of a factor and its exponent. With no hints, the margin is 0."""
    context.defined(goal.margin)
    total, positive = ZERO, not goal.strict
    for factors in hints:
        require(isinstance(factors, tuple), MALFORMED)
        product = ONE
        for factor in factors:
            match factor:
                case (Term() as g, int(k)):
                    context.defined(g**k)
                    context.need([Need(g, ">=")] * (k % 2), "the sign of a factor")
                    product *= g**k
                case _:
                    raise Rejected(MALFORMED)
        total += product
        positive = positive or all(context.shows(Need(g, "!=")) for g, _ in factors)
    require(positive, "no product is shown to be positive")
    context.equal(goal.margin, total, "the sum")
    return []
