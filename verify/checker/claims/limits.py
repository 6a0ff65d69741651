"""The limit of a term as one variable tends to an end of its range (Fact C12)."""

from fractions import Fraction
from typing import Any, TypeAlias

from verify.checker.budget import spend
from verify.checker.claims.context import Context
from verify.checker.claims.rules.rewrite import rewritten
from verify.checker.conditions import Rejected, require
from verify.checker.language.calculus import derivative
from verify.checker.language.functions import Need, log
from verify.checker.language.goals import Binder
from verify.checker.language.laws import stirling
from verify.checker.language.terms import ONE, PI, ZERO, Term, make

Limit: TypeAlias = Term | int  # An integer is the sign of an infinite limit.

# Continuous on their domains, in the arguments at these places, if the others stay fixed.
CONTINUOUS = {
    **dict.fromkeys(("add", "sub", "mul", "div", "max", "min"), (0, 1)),
    **dict.fromkeys(("exp", "log", "xlogx", "sin", "cos", "atan", "Phi", "abs", "pow"), (0,)),
    "chance": (0,),
    "envelope": (0,),
    "tail": (2,),
}
AT_INFINITY: dict[tuple[str, int], Limit] = {
    ("exp", 1): 1,
    ("exp", -1): ZERO,
    ("log", 1): 1,
    ("abs", 1): 1,
    ("abs", -1): 1,
    ("atan", 1): PI / 2,
    ("atan", -1): PI / -2,
    ("Phi", 1): ONE,
    ("Phi", -1): ZERO,
}


class Limits:
    """Every term that it meets is defined on the cell. So is every finite limit that it gives.

    A hint (term, move, term) says how to go on at that term, in place of continuity.
    """

    def __init__(self, context: Context, binder: Binder, side: int, hints: tuple[Any, ...]) -> None:
        self.context, self.binder, self.side = context, binder, side
        self.moves: dict[Term, tuple[str, Term]] = {}
        self.known: dict[Term, Limit] = {}
        for hint in hints:
            match hint:
                case (Term() as term, str(move), Term() as argument):
                    self.moves[term] = move, argument
                case _:
                    raise Rejected("a hint for a limit is malformed")

    def of(self, term: Term) -> Limit:
        if self.binder.name not in term.free:
            return term
        if term not in self.known:
            spend(64)
            # A hint serves once, so that hints cannot go round in a circle.
            move = self.moves.pop(term, None)
            limit = self._plain(term) if move is None else self._moved(term, *move)
            if isinstance(limit, Term):
                self.context.defined(limit)
            self.known[term] = limit
        return self.known[term]

    def _moved(self, term: Term, move: str, hint: Term) -> Limit:
        if move == "hopital" and term.op == "div":
            require(self.binder.kind == "real", "L'Hôpital's rule needs a real variable")
            top, bottom = term.args
            vanish = self._is_zero(self.of(bottom)) and self._is_zero(self.of(top))
            require(vanish or isinstance(self.of(bottom), int), "the quotient is not 0/0 or x/∞")
            ratio = slope(self.context, top, self.binder.name) / slope(
                self.context, bottom, self.binder.name
            )
            self.context.defined(ratio)
            return self.of(ratio)
        if move == "bounded" and term.op == "mul" and term.args[1].op in ("sin", "cos"):
            require(self._is_zero(self.of(term.args[0])), "the first factor does not vanish")
            return ZERO
        if move == "stirling" and term is stirling(hint):
            require(self.of(hint) == 1, "Stirling's formula needs an argument that tends to ∞")
            return log(2 * PI) / 2
        if move == "basel" and term.op == "sum":
            body, k, first, last = term.args
            require(body is 1 / k**2 and first is ONE and self.of(last) == 1, "it is not Σ 1/k^2")
            return PI**2 / 6
        return self.of(rewritten(self.context, term, move, hint))

    def _plain(self, term: Term) -> Limit:
        if term.op == "variable":
            return (self.binder.low if self.side < 0 else self.binder.high) or self.side
        moving = {i for i, arg in enumerate(term.args) if self.binder.name in arg.free}
        require(moving <= set(CONTINUOUS.get(term.op, ())), f"{term.op} may not be continuous")
        limits = [self.of(arg) for arg in term.args]
        match term.op, limits:
            case "div", [x, Term() as y] if self._is_zero(y):
                return self._sign(x) * self._sign(term.args[1])
            case "log", [x] if self._is_zero(x):
                return -1
            case op, _ if all(isinstance(x, Term) for x in limits):
                return make(op, *limits)
            case "add" | "sub", [x, y]:
                turn = 1 if term.op == "add" else -1
                signs = {z * s for z, s in ((x, 1), (y, turn)) if isinstance(z, int)}
                require(len(signs) == 1, "a limit has the form ∞ - ∞")
                return signs.pop()
            case "div", [Term(), int()]:
                return ZERO
            case ("mul", [x, y]) | ("div", [x, Term() as y]):
                return self._sign(x) * self._sign(y)
            case "pow", [1, Term() as y]:
                return 1 if self._sign(y) > 0 else ZERO
            case "pow", [-1, Term(value=Fraction(denominator=1) as n)] if n != 0:
                return ZERO if n < 0 else -1 if n % 2 else 1
            case op, [int(x)] if (op, x) in AT_INFINITY:
                return AT_INFINITY[op, x]
        raise Rejected(f"the limit of {term.op} is not known here")

    def _is_zero(self, x: Limit) -> bool:
        return isinstance(x, Term) and self.context.shows(Need(x, "=="))

    def _sign(self, x: Limit) -> int:
        if isinstance(x, int):
            return x
        if self.context.shows(Need(x, ">")):
            return 1
        require(self.context.shows(Need(-x, ">")), "a sign that a limit needs is not shown")
        return -1


def slope(context: Context, term: Term, x: str) -> Term:
    """The derivative of a defined term, which is shown to exist on the cell."""
    if (found := derivative(term, x)) is None:
        raise Rejected("a term has no derivative")
    context.defined(*found[1])
    return found[0]


def anchored(limits: Limits, margin: Term, anchor: Term) -> None:
    """Require that the margin tends to the anchor, wherever that is defined."""
    limit = limits.of(margin)
    if isinstance(limit, Term) and limits.binder.name not in anchor.free:
        limits.context.equal(limit, anchor, "the anchor")
    else:
        raise Rejected("the margin does not tend to the anchor")
