"""A piecewise rational term in one variable, as a quotient of polynomials on each piece.

Nothing is cancelled but a constant: the rule `poly` wants every factor of what it expands.
"""

from fractions import Fraction
from typing import NamedTuple

from flint import fmpz_poly

from verify.checker.language.calculus import tidy
from verify.checker.language.terms import Term
from verify.exact.roots import sign_at
from verify.exact.work import Budget
from verify.search.claims.balls import in_order, tail_polynomial

MAX_SIZE = 2**24  # the checker's limit on a polynomial's length times its bits
_ONE = fmpz_poly([1])


class Quotient(NamedTuple):
    top: fmpz_poly
    bottom: fmpz_poly


class Branches:
    def __init__(self, term: Term, budget: Budget) -> None:
        self.terms, self.budget = in_order(tidy(term)), budget
        self.known: dict[tuple[object, ...], Quotient] = {}

    def sign(self, f: Quotient, x: Fraction) -> int:
        if (below := sign_at(f.bottom, x, self.budget)) == 0:
            raise ZeroDivisionError
        return sign_at(f.top, x, self.budget) * below

    def at(self, x: Fraction) -> tuple[Quotient, list[fmpz_poly]]:
        """The piece that holds x, and the polynomials whose signs chose it."""
        found: dict[Term, Quotient] = {}
        switches, sides = [], list[bool]()
        self.budget.spend(1500 * len(self.terms))
        for term in self.terms:
            args = [found[arg] for arg in term.args]
            if (key := (term, *sides)) not in self.known:
                self.known[key] = self._expanded(term, args)
            f = found[term] = self.known[key]
            if term.op in ("abs", "max", "min"):
                switches.append(f.top)
                sides.append(self.sign(f, x) >= 0)
                choices = [Quotient(-f.top, f.bottom), f] if term.op == "abs" else args[::-1]
                found[term] = choices[sides[-1] != (term.op == "min")]
        return found[self.terms[-1]], switches

    def _expanded(self, term: Term, args: list[Quotient]) -> Quotient:
        """For a corner, this is the term whose sign picks its side."""
        if term.value is not None:
            return Quotient(*(fmpz_poly([c]) for c in term.value.as_integer_ratio()))
        if term.op == "variable":
            return Quotient(fmpz_poly([0, 1]), _ONE)
        (a, b), (c, d), times = args[0], args[-1], self._times
        match term.op:
            case "add" | "sub" | "max" | "min":
                top = times(a, d) + times(c if term.op == "add" else -c, b)
                return _primitive(top, times(b, d))
            case "mul" | "div":
                c, d = (c, d) if term.op == "mul" else (d, c)
                return _primitive(times(a, c), times(b, d))
            case "pow":
                sides = [self._power(f, abs(int(c[0]))) for f in (a, b)]
                return Quotient(*sides[:: 1 if c[0] >= 0 else -1])
            case "tail":
                return self._tail(int(a[0]), int(args[1].top[0]), args[2])
        return args[0]

    def _tail(self, m: int, N: int, x: Quotient) -> Quotient:
        self.budget.spend(20 * N * N)
        if x == (fmpz_poly([0, 1]), _ONE):
            return Quotient(tail_polynomial(m, N), _ONE)
        top, bottom = fmpz_poly([]), _ONE
        for j, c in enumerate(reversed(tail_polynomial(m, N).coeffs())):
            bottom = self._times(bottom, x.bottom) if j else bottom
            top = self._times(top, x.top) + bottom * c
        return _primitive(top, bottom)

    def _times(self, f: fmpz_poly, g: fmpz_poly) -> fmpz_poly:
        """The price is a part of what the checker will pay, which is far more than FLINT does."""
        u, v = f.height_bits(), g.height_bits()
        if (len(f) + len(g) + 100) * (u + v) > MAX_SIZE:
            raise OverflowError
        self.budget.spend(3000 + len(f) * len(g) * (20 + (u + 128) * (v + 128) // 6000))
        return f * g

    def _power(self, f: fmpz_poly, n: int) -> fmpz_poly:
        if f.is_one() or f == fmpz_poly([0, 1]) or n == 0:
            return f**n
        half = self._power(f, n // 2)
        square = self._times(half, half)
        return self._times(square, f) if n % 2 else square


def _primitive(top: fmpz_poly, bottom: fmpz_poly) -> Quotient:
    common = bottom.content()
    if common > 1 and (common := common.gcd(top.content())) > 1:
        return Quotient(top / common, bottom / common)
    return Quotient(top, bottom)
