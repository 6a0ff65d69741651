"""Tidying and differentiating terms. Both assume that the term is defined."""

from verify.checker.language.functions import FUNCTIONS
from verify.checker.language.terms import ONE, ZERO, Term, make, rebuilt, subterms


def tidy(term: Term) -> Term:
    """An equal term, without such parts as 0*x, x - x and x^0 (Fact C1)."""
    new: dict[Term, Term] = {}
    for part in subterms(term):
        new[part] = rebuilt(part, new, _tidy)
    return new[term]


def _tidy(op: str, *args: Term) -> Term:
    x, y = args[0], args[-1]
    if (op in ("add", "sub") and y is ZERO) or (op in ("mul", "div", "pow") and y is ONE):
        return x
    if (op == "add" and x is ZERO) or (op == "mul" and x is ONE) or op == "chance":
        return y
    if (op in ("mul", "div", "xlogy") and x is ZERO) or (op == "mul" and y is ZERO):
        return ZERO
    if op == "sub" and x is y:
        return ZERO
    if op == "pow" and (y is ZERO or x is ONE):
        return ONE
    if op == "tail" and x.value is not None and (N := args[1].value) is not None:
        return ONE if x.value <= 0 else ZERO if x.value > N else make(op, *args)
    return make(op, *args)


def derivative(term: Term, x: str) -> tuple[Term, list[Term]] | None:
    """The derivative in x, and the terms that must be defined for it to be one (Fact C2)."""
    slopes: dict[Term, Term] = {}
    used = []
    for part in subterms(term, lambda part: x not in part.free):
        if part.op == "variable":
            slopes[part] = ONE
            continue
        slopes[part] = ZERO
        for arg, partial in zip(part.args, FUNCTIONS[part.op].partials(*part.args), strict=True):
            if x in arg.free:
                if partial is None:
                    return None
                used.append(partial)
                slopes[part] = _tidy("add", slopes[part], _tidy("mul", partial, slopes[arg]))
    return tidy(slopes.get(term, ZERO)), used
