"""Rewriting a term until equal atoms look alike, so that algebra can do the rest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from flint import fmpz

from verify.checker.language.functions import HALF, Need, Phi, exp, log
from verify.checker.language.goals import Cell, Goal
from verify.checker.language.laws import MAX_UNROLLED, rewriting
from verify.checker.language.terms import (
    ONE,
    PI,
    ZERO,
    Term,
    make,
    number,
    operands,
    replaced,
    size,
    subterms,
)
from verify.search.claims.algebra import (
    MAX_POWER,
    MAX_ROOT,
    linear_form,
    product,
    rank,
    root_index,
    summands,
)
from verify.search.claims.plans import Part, Plan, Tools

MAX_ROUNDS, MAX_SHIFT, MAX_FACTORED_BITS = 60, 8, 64
SINE_SQUARED = {0: 0, 2: 1, 3: 2, 4: 3, 6: 4}  # 4 sin^2(jπ/12)


class Hint(NamedTuple):
    old: Term
    law: str
    hint: Term = ZERO


def changed(term: Term, hints: Sequence[Hint]) -> Term:
    return replaced(term, {hint.old: rewriting(*hint)[0] for hint in hints})


def rewritten(goal: Goal, rounds: Sequence[Sequence[Hint]], last: Part | None = None) -> Part:
    """The rule `rewrite`, once for each round."""
    if not rounds:
        return last or goal
    laws = [rewriting(*hint) for hint in rounds[0]]
    part = rewritten(goal._replace(margin=changed(goal.margin, rounds[0])), rounds[1:], last)
    needs = [need for _, some in laws for need in some]
    return Plan(goal, "rewrite", tuple(rounds[0]), [part], needs, [new for new, _ in laws])


def normalised(cell: Cell, term: Term, tools: Tools) -> tuple[Term, list[list[Hint]]]:
    """The normal form on a cell, and the rounds that lead to it."""
    laws, rounds, seen = Normaliser(cell, tools), list[list[Hint]](), {term}
    while len(rounds) < MAX_ROUNDS and (cell, term) not in tools.normal:
        hints = laws.innermost(term) or list(laws.shifts(term))
        if not hints or (new := changed(term, hints)) in seen:
            break
        seen.add(term := new)
        rounds.append(hints)
    tools.normal.add((cell, term))
    return term, rounds


def primes(c: Fraction) -> list[tuple[Term, int]]:
    if size(c) > MAX_FACTORED_BITS:
        return [(number(c), 1)]
    sides = zip(c.as_integer_ratio(), (1, -1), strict=True)
    return [(number(int(p)), int(k) * side) for n, side in sides for p, k in fmpz(n).factor()]


class Normaliser:
    """It picks a law for an atom whose arguments are done, going by the signs on the cell."""

    def __init__(self, cell: Cell, tools: Tools) -> None:
        self.tools, self.survey = tools, tools.survey(cell)
        self.done: set[Term] = set()

    def innermost(self, term: Term) -> list[Hint]:
        hints: dict[Term, Hint] = {}
        for part in subterms(term, self.done.__contains__):
            self.tools.work.spend(6)
            if all(arg in self.done for arg in operands(part)):
                if (hint := self._law(part)) is None:
                    self.done.add(part)
                else:
                    hints[hint.old] = hint
        return list(hints.values())

    def _law(self, term: Term) -> Hint | None:
        match term.op, term.args:
            case "log", [x]:
                return self._unless_same(term, "expand", self._logarithm(x))
            case "pow", [x, y]:
                return self._power(term, x, y)
            case "exp", [x]:
                return self._exponential(term, x)
            case "xlogx" | "xlogy", [x, *_]:
                if self.survey.vanishes(x) and self.tools.is_zero(x):
                    return Hint(term, "equal", ZERO)
                return Hint(term, "expand") if self._is(term.args[-1], ">") else None
            case "Phi" | "atan", [x]:
                return self._odd(term, x)
            case "sin" | "cos", [x]:
                return self._spread(x) or self._angle(term, x)
            case "factorial" | "binomial" | "tail" | "sum" | "floor", _:
                spread = (hint for arg in operands(term) if (hint := self._spread(arg)))
                return next(spread, None) or self._discrete(term)
        return None

    def _is(self, term: Term, kind: str) -> bool:
        return bool(self.survey.signs(term)) and self.survey.allows(Need(term, kind))  # type: ignore[arg-type]

    def _unless_same(self, term: Term, law: str, new: Term) -> Hint | None:
        return None if new is term else Hint(term, law, new)

    def _spread(self, x: Term) -> Hint | None:
        return self._unless_same(x, "equal", self.tools.spread(x)) if x.args else None

    def _signed_factors(self, x: Term, kind: str) -> list[tuple[Term, int]]:
        """Factors of x that are > 0, or >= 0. Those that change sign stay together."""
        content, factors = self.tools.factors(x)
        found, rest = primes(abs(content)), []
        for g, k in factors:
            if self._is(g, kind):
                found.append((g, k))
            elif self._is(-g, kind):
                found.append((self.tools.spread(-g), k))
                content *= (-1) ** (k % 2)
            else:
                rest.append((g, k))
        return found + [(product(rest) if content > 0 else -product(rest), 1)] * bool(rest)

    def _logarithm(self, x: Term) -> Term:
        parts = []
        for g, k in self._signed_factors(x, ">"):
            if g.op == "pow" and root_index(g) > 1:
                parts.append((k * (g.args[1].value or Fraction(1)), log(g.args[0])))
            else:
                parts.append((Fraction(k), g.args[0] if g.op == "exp" else log(g)))
        return linear_form(parts)

    def _power(self, term: Term, x: Term, y: Term) -> Hint | None:
        if y.value is not None and y.value.denominator == 1:
            return None
        if self.survey.vanishes(x):
            return Hint(term, "zero") if self._is(y, ">") and self.tools.is_zero(x) else None
        if (d := root_index(term)) > 0:
            root = product(
                (exp(Fraction(k, d) * g.args[0]), 1) if g.op == "exp" else (g, Fraction(k, d))
                for g, k in self._signed_factors(x, ">=")
            )
            return None if root is x ** Fraction(1, d) else Hint(term, "root", root)
        if self.survey.vanishes(y) and self.tools.is_zero(y):
            return Hint(y, "equal", ZERO)
        if self._is(x, ">"):
            return Hint(term, "expand")
        if x.value != -1 and self._is(-x, ">"):
            return Hint(term, "negate")
        c = summands(y).get(ONE, 0)
        if y.free and c > 0 and c.denominator == 1 and self._is(y - c, ">="):
            return Hint(term, "shift", number(c))
        return self._spread(y)

    def _exponential(self, term: Term, x: Term) -> Hint | None:
        if (parts := summands(x)) != summands(spread := self.tools.spread(x)):
            return Hint(x, "equal", spread)
        small = {
            g: c for g, c in parts.items() if c.denominator <= MAX_ROOT and abs(c) <= MAX_POWER
        }
        logs = {g: c for g, c in small.items() if g.op == "log"}
        if parts and not logs:
            return None
        rest = linear_form((c, g) for g, c in parts.items() if g not in logs)
        powers = [(g.args[0], c) for g, c in logs.items()]
        return Hint(term, "equal", product([*powers, (exp(rest), int(rest is not ZERO))]))

    def _odd(self, term: Term, x: Term) -> Hint | None:
        """Phi gets an argument that is negative, where it is small; atan a positive one."""
        if (new := self.tools.simplest(x)) is not x:
            return Hint(x, "equal", new)
        side = self.survey.sign(x) or self.tools.factors(x)[0]
        if term.op == "Phi":
            value = number(HALF) if x is ZERO else 1 - Phi(-x) if side > 0 else term
        else:
            value = {ZERO: ZERO, ONE: PI / 4}.get(x) or (-make("atan", -x) if side < 0 else term)
        return self._unless_same(term, "equal", value)

    def _angle(self, term: Term, x: Term) -> Hint | None:
        parts = summands(x)
        twelfths = 12 * parts.pop(PI, Fraction(0))
        if twelfths % 2 == 0 or twelfths % 3 == 0:
            if not parts:
                j = int(twelfths) + 6 * (term.op == "cos")
                value = number(Fraction(SINE_SQUARED[min(j % 12, -j % 12)], 4)) ** HALF
                return Hint(term, "equal", value if j % 24 < 12 else -value)
            if twelfths:
                return Hint(term, "shift", twelfths / 12 * PI)
        if parts and parts[min(parts, key=rank)] < 0:
            mirrored = make(term.op, -x)
            return Hint(term, "equal", -mirrored if term.op == "sin" else mirrored)
        return None

    def _discrete(self, term: Term) -> Hint | None:
        match term.op, term.args:
            case "floor", [x] if self._is_whole(x):
                return Hint(term, "value", x)
            case "binomial", [n, k] if term.free:
                if self._is(k, ">=") and self._is(n - k, ">="):
                    return Hint(term, "expand")
                return Hint(term, "zero") if self._is(k * (k - n), ">") else None
            case "sum", [_, _, first, last]:
                if first.value is not None and last.value is not None:
                    short = last.value - first.value <= MAX_UNROLLED
                    return Hint(term, "expand") if short else None
                if self._is(first - last, ">"):
                    return Hint(term, "zero")
                gap = self.tools.spread(last - first).value
                return Hint(term, "shift") if gap is not None and gap < MAX_SHIFT else None
            case "tail", [m, N, x]:
                return self._tail(term, m, N, x)
        return None

    def _is_whole(self, x: Term) -> bool:
        ring, _, bottom = self.tools.polynomial(x)
        plain = bottom.is_constant() and all(g.base.op == "variable" for g in ring.generators)
        return plain and bool(self.survey.points) and self.survey.allows(Need(x, "integer"))

    def _tail(self, term: Term, m: Term, N: Term, x: Term) -> Hint | None:
        if self._is(-m, ">="):
            return Hint(term, "one")
        if self._is(m - N, ">"):
            return Hint(term, "zero")
        if x is ZERO and self._is(m, ">"):
            return Hint(term, "never")
        gap = self.tools.spread(N - m).value
        if x is ONE or (gap is None and m.value is not None and m.value <= MAX_SHIFT):
            return Hint(term, "mirror")
        return Hint(term, "shift") if gap is not None and gap < MAX_SHIFT else None

    def shifts(self, term: Term) -> Iterator[Hint]:
        """Bring together atoms whose arguments differ by a whole number, or by a whole factor."""
        families: dict[object, list[Term]] = defaultdict(list)
        for part in subterms(term):
            if part.op in ("factorial", "sum", "tail", "sin", "cos"):
                shared = {"sum": part.args[:3], "tail": part.args[2:]}.get(part.op, ())
                families["sin" if part.op == "cos" else part.op, shared].append(part)
        for family in families.values():
            if family[0].op in ("sin", "cos"):
                yield from _angles(family)
            else:
                yield from filter(None, (self._toward(atom, family) for atom in family))

    def _toward(self, atom: Term, family: list[Term]) -> Hint | None:
        def exceeds(x: Term, y: Term) -> bool:
            gap = self.tools.spread(x - y).value
            return gap is not None and gap.denominator == 1 and 0 < gap <= MAX_SHIFT

        if atom.op != "tail":
            return (
                Hint(atom, "shift")
                if any(exceeds(atom.args[-1], x.args[-1]) for x in family)
                else None
            )
        m, N, _ = atom.args
        if any(exceeds(N, other.args[1]) for other in family):
            return Hint(atom, "trial")
        level = all(not exceeds(other.args[1], N) for other in family)
        higher = any(other.args[1] is N and exceeds(other.args[0], m) for other in family)
        return Hint(atom, "shift") if level and higher else None


def _angles(family: list[Term]) -> Iterator[Hint]:
    rates: dict[Term, list[Fraction]] = defaultdict(list)
    for angle in dict.fromkeys(atom.args[0] for atom in family):
        for base, c in summands(angle).items():
            rates[base].append(abs(c))
    for atom in family:
        parts = summands(atom.args[0])
        for base, c in parts.items():
            cs = rates[base]
            unit = Fraction(gcd(*(x.numerator for x in cs)), lcm(*(x.denominator for x in cs)))
            if len(cs) > 1 and max(cs) <= MAX_SHIFT * unit and (len(parts) > 1 or abs(c) > unit):
                yield Hint(atom, "shift", linear_form([(unit if c > 0 else -unit, base)]))
                break
