"""Finding a limit, with the hints by which the checker can follow.

Where continuity fails, a term is written as a scale B^a log(B)^b exp(G), with B tending to
infinity, times a rest that has a finite limit. L'Hôpital's rule finds the scale where terms cancel.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from verify.checker.language.calculus import derivative
from verify.checker.language.functions import Need, exp, log
from verify.checker.language.goals import Cell
from verify.checker.language.laws import stirling
from verify.checker.language.terms import ONE, PI, ZERO, Term, make, subterms, variable
from verify.search.claims.algebra import is_arithmetic, product, root_index, summands
from verify.search.claims.normal import Hint, changed, normalised
from verify.search.claims.plans import Tools

Limit: TypeAlias = Term | int  # An integer is the sign of an infinite limit.

MAX_DERIVATIVES, MAX_WORK, SLIGHT = 24, 250_000, Fraction(1, 12)
AT_INFINITY: dict[str, tuple[Limit | None, Limit]] = {
    "exp": (ZERO, 1),
    "log": (None, 1),
    "abs": (1, 1),
    "atan": (PI / -2, PI / 2),
    "Phi": (ZERO, ONE),
}
JUMPING = ("floor", "factorial", "binomial", "sum", "xlogy")


class NoLimit(ArithmeticError):
    """None was found."""


class Step(NamedTuple):
    """How the checker gets one term's limit: from those of `uses`, with a hint or without."""

    limit: Limit
    uses: Sequence[Term] = ()
    hint: Hint | None = None
    needs: Sequence[Need] = ()
    terms: Sequence[Term] = ()


class Scale(NamedTuple):
    a: Fraction = Fraction(0)
    b: int = 0
    G: Term = ZERO


Leading: TypeAlias = tuple[Scale, Term]


class Approach:
    """Limits as x tends to the lower end of its range (side -1), or to the upper one (1)."""

    def __init__(self, cell: Cell, x: str, side: int, tools: Tools) -> None:
        self.cell, self.x, self.side, self.tools = cell, x, side, tools
        self.survey, b, v = tools.survey(cell), cell.binder(x), variable(x)
        self.end, other = (b.low, b.high)[::-side]
        outward = v if side > 0 else -v
        # B is base^turn, and base > 0 on the cell.
        if self.end is not None:
            self.base, self.turn = (self.end - v if side > 0 else v - self.end), -1
        elif self.survey.signs(outward) == {1}:
            self.base, self.turn = outward, 1
        elif other is not None:
            self.base, self.turn = outward - (side * other - b.stride), 1
        else:
            self.base, self.turn = v**2 + 1, 0
        self.base = tools.spread(self.base)
        self.log_B = log(self._power(Fraction(1)) + 2)  # positive, so that we may divide by it
        self.steps: dict[Term, Step] = {}
        self.tried: set[Term] = set()
        self.leadings: dict[Term, Leading] = {}
        self.derivatives, self.last_unit = 0, tools.work.left - MAX_WORK

    def trail(self, term: Term) -> tuple[tuple[Hint, ...], list[Need], list[Term]]:
        """The hints, the needs and the terms that must be defined, for this term's limit."""
        found, stack = dict[Term, Step](), [term]
        while stack:
            if (top := stack.pop()) not in found and self.x in top.free:
                found[top] = self.steps[top]
                stack += found[top].uses
        steps = [step for top, step in self.steps.items() if top in found]
        limits = [step.limit for step in steps if isinstance(step.limit, Term)]
        hints = tuple(step.hint for step in steps if step.hint)
        needs = [need for step in steps for need in step.needs]
        return hints, needs, [*(x for step in steps for x in step.terms), *limits]

    def limit(self, term: Term) -> Limit:
        with suppress(NoLimit):
            return self.direct(term)
        if term in self.tried or not is_arithmetic(term) or self.turn == 0:
            raise NoLimit
        self.tried.add(term)
        for part in summands(term) if term.op in ("add", "sub") else term.args:
            self.known(part)
        with suppress(NoLimit):
            return self.direct(term)
        scale, rest = self.leading(term)
        return self._equal(term, rest if scale == Scale() else self._term(scale) * rest)

    def known(self, term: Term) -> Limit | None:
        with suppress(NoLimit):
            return self.limit(term)
        return None

    def direct(self, term: Term) -> Limit:
        """By continuity, and by what has been found already."""
        if self.x not in term.free:
            return term
        if term not in self.steps:
            self.tools.work.spend(25)
            self.steps.setdefault(term, self._plain(term))
        return self.steps[term].limit

    def _plain(self, term: Term) -> Step:
        if term.op == "variable":
            return Step(self.end or self.side)
        basel = term.op == "sum" and term.args[0] is 1 / term.args[1] ** 2 and term.args[2] is ONE
        if basel and self.limit(term.args[3]) == 1:
            return Step(PI**2 / 6, term.args[3:], Hint(term, "basel"))
        fixed = {"pow": term.args[1:], "tail": term.args[:2]}.get(term.op, ())
        if term.op in JUMPING or any(self.x in arg.free for arg in fixed):
            raise NoLimit
        inner = self.direct if is_arithmetic(term) and root_index(term) <= 1 else self.limit
        needs: list[Need] = []
        limit = self._applied(term, [inner(arg) for arg in term.args], needs)
        if isinstance(limit, Term) and not self.survey.is_defined(limit):
            raise NoLimit
        return Step(limit, term.args, None, needs)

    def _applied(self, term: Term, limits: list[Limit], needs: list[Need]) -> Limit:
        def sign(x: Limit) -> int:
            if isinstance(x, int):
                return x
            if not self.survey.is_nonzero(x):
                raise NoLimit
            needs.append(Need(x if self.survey.sign(x) == 1 else -x, ">"))
            return self.survey.sign(x) or 0

        match term.op, limits:
            case "div", [x, y] if self._is_zero(y):
                return sign(x) * sign(term.args[1])
            case "log", [x] if self._is_zero(x):
                return -1
            case op, _ if all(isinstance(x, Term) for x in limits):
                return make(op, *limits)
            case "add" | "sub", [x, y]:
                turn = 1 if term.op == "add" else -1
                signs = {z * s for z, s in ((x, 1), (y, turn)) if isinstance(z, int)}
                if len(signs) == 1:
                    return signs.pop()
            case "div", [Term(), int()]:
                return ZERO
            case ("mul", [x, y]) | ("div", [x, Term() as y]):
                return sign(x) * sign(y)
            case "pow", [1, Term() as y]:
                return 1 if sign(y) > 0 else ZERO
            case "pow", [-1, Term(value=Fraction(denominator=1) as n)] if n != 0:
                return ZERO if n < 0 else -1 if n % 2 else 1
            case op, [int(x)] if op in AT_INFINITY and (found := AT_INFINITY[op][x > 0]):
                return found
        raise NoLimit

    def _is_zero(self, x: Limit | None) -> bool:
        return isinstance(x, Term) and self.survey.vanishes(x)

    def _is_regular(self, x: Limit | None) -> bool:
        return isinstance(x, Term) and not self._is_zero(x)

    def _equal(self, term: Term, new: Term) -> Limit:
        step = Step(self.direct(new), [new], Hint(term, "equal", new), (), [new])
        return self.steps.setdefault(term, step).limit

    def _hopital(self, top: Term, bottom: Term) -> Term:
        """The quotient, with its limit known."""
        if (quotient := top / bottom) not in self.steps:
            vanish = self._is_zero(self.limit(bottom))
            if self.cell.binder(self.x).stride or (vanish and not self._is_zero(self.limit(top))):
                raise NoLimit
            (rise, used), (run, more) = self._slope(top), self._slope(bottom)
            uses = [bottom, *[top] * vanish, ratio := rise / run]
            step = Step(
                self.limit(ratio), uses, Hint(quotient, "hopital"), (), [*used, *more, ratio]
            )
            self.steps.setdefault(quotient, step)
        return quotient

    def _slope(self, term: Term) -> tuple[Term, list[Term]]:
        if (found := derivative(term, self.x)) is None:
            raise NoLimit
        return found

    def _power(self, a: Fraction) -> Term:
        return product([(self.base, a * self.turn)])

    def _exponent(self, scale: Scale) -> Term:
        """The scale's logarithm, without its power of log(B)."""
        return self.tools.spread(scale.G + scale.a * self.turn * log(self.base))

    def _trend(self, scale: Scale) -> int:
        """1 if the scale, without its power of log(B), tends to infinity, and -1 if to 0."""
        if scale.G is ZERO:
            return (scale.a > 0) - (scale.a < 0)
        limit = self.limit(self._exponent(scale))
        return limit if isinstance(limit, int) else 0

    def _term(self, scale: Scale) -> Term:
        """The scale, written so that its limit is plain."""
        a, b, G = scale
        logs = self.log_B
        if b and self._trend(scale) * b < 0:
            slight = -a / b if G is ZERO else SLIGHT
            a, logs = a + slight * b, self._hopital(logs, self._power(slight))
        power = self._power(a) if G is ZERO else exp(self._exponent(Scale(a, 0, G)))
        return product([(power, 1), (logs, b)])

    def _times(self, s: Scale, t: Scale, k: int = 1) -> Scale:
        G = s.G if t.G is ZERO else self.tools.spread(s.G + k * t.G)
        return Scale(s.a + k * t.a, s.b + k * t.b, G)

    def leading(self, term: Term) -> Leading:
        """The term is the scale times the rest, whose limit is known, and finite."""
        if self.x not in term.free:
            return Scale(), term
        if self.tools.work.left < self.last_unit:
            raise NoLimit
        content, factors = self.tools.factors(term)
        scale, rests = Scale(), []
        for g, k in factors:
            if g not in self.leadings:
                self.leadings[g] = self._irreducible(g)
            scale = self._times(scale, self.leadings[g][0], k)
            rests.append((self.leadings[g][1], k))
        return scale, content * product(rests)

    def _irreducible(self, g: Term) -> Leading:
        if self._is_regular(self.known(g)):
            return Scale(), g
        if (c := self.tools.simplest(g / self.base)).free.isdisjoint([self.x]):
            return Scale(Fraction(self.turn)), c
        if g.op == "variable":
            offset = self.tools.spread(self.side * g - self.base)
            return Scale(Fraction(1)), self.side * (offset / self.base + 1)
        if g.op == "exp":
            return Scale(G=g.args[0]), ONE
        if g is self.log_B:
            return Scale(b=1), ONE
        if root_index(g) > 1 and g.args[0] is self.base:
            return Scale((g.args[1].value or Fraction(1)) * self.turn), ONE
        return self._sum(g) if g.op in ("add", "sub") else self._integrated(g)

    def _sum(self, g: Term) -> Leading:
        """Group by the atoms that are no power series in 1/B. Among those groups one leads."""
        ring, top, bottom = self.tools.polynomial(g)
        wild, growing = [], []
        for i in ring.present(top):
            y = ring.generators[i].power(1)
            limit = self.known(y)
            if y.op in ("variable", "pow"):
                growing += [i] * (not isinstance(limit, Term))
            elif not isinstance(limit, Term) or (y.op in ("exp", "Phi") and self._is_zero(limit)):
                wild.append(i)
        if not (wild or growing):
            return self._integrated(g)
        parts = []
        for powers, c in ring.grouped(top, wild or growing).items():
            scale, rest = self.leading(ring.monomial(powers))
            weight = ring.term(c / bottom)
            more, weight = self.leading(weight) if wild else (Scale(), weight)
            parts.append((self._times(scale, more), rest * weight))
        best = parts[0][0]
        for scale, _ in parts[1:]:
            ratio = self._times(scale, best, -1)
            best = scale if (self._trend(ratio) or ratio.b) > 0 else best
        total = sum((self._term(self._times(s, best, -1)) * rest for s, rest in parts), ZERO)
        if self._is_regular(self.direct(total)):
            return best, total
        more, rest = self._integrated(total)
        return self._times(best, more), rest

    def _integrated(self, term: Term) -> Leading:
        """For a term that tends to 0 or to infinity, from the scale of its derivative."""
        self.derivatives += 1
        if self.derivatives > MAX_DERIVATIVES or self.known(term) is None:
            raise NoLimit
        scale = self.leading(self._slope(term)[0])[0]
        if scale.G is ZERO:
            a = scale.a + self.turn
            scale = Scale(a, scale.b + (a == 0))
        else:
            scale = self._times(scale, self.leading(self._slope(scale.G)[0])[0], -1)
        quotient = self._hopital(term, self._term(scale))
        if not self._is_regular(self.direct(quotient)):
            raise NoLimit
        return scale, quotient

    def preparation(self, term: Term) -> list[Hint]:
        """Take the scale out of each logarithm and root, so that infinite parts can cancel."""
        hints = []
        for atom in subterms(term, lambda part: self.x not in part.free):
            d = root_index(atom)
            if (atom.op == "log" or d > 1) and (x := atom.args[0]) is not self.base:
                with suppress(NoLimit):
                    if not self._is_regular(self.limit(x)) and not (s := self.leading(x)[0]).b:
                        rest = self.tools.simplest(x / self._power(s.a) / _exp(s.G))
                        if atom.op == "log":
                            new = self._exponent(s) + (ZERO if rest is ONE else log(rest))
                        else:
                            share = Fraction(1, d)
                            new = self._power(s.a / d) * _exp(s.G / d) * product([(rest, share)])
                        hints.append(Hint(atom, "expand" if atom.op == "log" else "root", new))
        return hints

    def with_stirling(self, term: Term) -> Limit:
        """The limit of a term that is linear in logarithms of factorials."""
        changes, plain = [], []
        for atom in subterms(term):
            if atom.op == "log" and atom.args[0].op == "factorial" and self.x in atom.free:
                n = atom.args[0].args[0]
                if self.limit(n) != 1:
                    raise NoLimit
                self.steps[stirling(n)] = Step(
                    log(2 * PI) / 2, [n], Hint(stirling(n), "stirling", n)
                )
                growth = (n + ONE / 2) * normalised(self.cell, log(n), self.tools)[0] - n
                changes.append((atom, stirling(n), growth))
        if not changes:
            return self.limit(term)
        rest = changed(term, [Hint(atom, "equal", growth) for atom, _, growth in changes])
        for atom, settled, _ in changes:
            weight = self.tools.simplest(changed(term, [Hint(atom, "equal", atom + 1)]) - term)
            self.limit(weight)
            plain.append(weight * settled)
        self.limit(rest := self.tools.spread(rest))
        return self._equal(term, sum(plain, rest))


def _exp(x: Term) -> Term:
    return ONE if x is ZERO else exp(x)


class Anchor(NamedTuple):
    """After the `rounds` of rewriting, the margin tends to `value`."""

    rounds: list[list[Hint]]
    margin: Term
    value: Term
    hints: tuple[Hint, ...]
    needs: list[Need]
    terms: list[Term]


def anchor(cell: Cell, margin: Term, x: str, side: int, tools: Tools) -> Anchor | None:
    """The margin's limit at that end, if it is finite."""
    approach, rounds = Approach(cell, x, side, tools), []
    try:
        approach.direct(margin)
    except NoLimit:
        if approach.turn and (hints := approach.preparation(margin)):
            margin, rounds = changed(margin, hints), [hints]
            approach = Approach(cell, x, side, tools)
    with suppress(NoLimit):
        if isinstance(value := approach.with_stirling(margin), Term):
            return Anchor(rounds, margin, value, *approach.trail(margin))
    return None
