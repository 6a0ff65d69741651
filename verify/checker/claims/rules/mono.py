"""`mono`: apply an increasing function to both sides."""

from fractions import Fraction

from verify.checker.claims.context import Context
from verify.checker.claims.rules import MALFORMED, Hints
from verify.checker.conditions import Rejected
from verify.checker.language.functions import Need
from verify.checker.language.goals import Goal
from verify.checker.language.terms import Term, make, subterms


def mono(goal: Goal, context: Context, hints: Hints) -> list[Goal]:
    """The hints are a and b with margin ≡ a - b, and "exp", "log", "square" or a power."""
    match hints:
        case (Term() as a, Term() as b, "exp" | "log" as op):
            margin = make(op, a) - make(op, b)
        case (Term() as a, Term() as b, "square"):
            margin = signed_square(a) - signed_square(b)
        case (Term() as a, Term() as b, int(k)) if k >= 1:
            context.need([Need(a, ">=")], "the sign of the larger side")
            margin = a**k - b**k
        case _:
            raise Rejected(MALFORMED)
    context.defined(goal.margin, a, b)
    context.equal(goal.margin, a - b, "the difference of the sides")
    return [goal._replace(margin=margin)]


def signed_square(side: Term) -> Term:
    """x |x|, with the square roots among its factors taken out."""
    squares: dict[Term, Term] = {}
    for term in subterms(side):
        if term.op in ("mul", "div"):
            squares[term] = make(term.op, *(squares[arg] for arg in term.args))
        elif term.op == "pow" and (y := term.args[1].value) in (Fraction(1, 2), Fraction(-1, 2)):
            squares[term] = term.args[0] if y == Fraction(1, 2) else 1 / term.args[0]
        else:
            squares[term] = term * abs(term)
    return squares[side]
