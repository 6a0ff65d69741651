"""Comparisons of sympy terms, as claims of the language of `prove` (docs/proofs/symbolic.md).

Two laws are applied on the way: the recurrence of Γ, which the language lacks, and that of natural
powers, for a base of either sign. Their conditions are claims too, so the checker decides it all.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import sympy
from flint import fmpq

from verify.certified.statements import filled, names_in
from verify.formats.errors import InputError
from verify.formats.numbers import RationalLike, rational
from verify.suite.claims import decided

Expr: TypeAlias = Any
Between: TypeAlias = Mapping[Expr, tuple[RationalLike, RationalLike]]

# The arguments of Γ above the line, and then those below it.
_GAMMAS: dict[type, Callable[..., tuple[Expr, ...]]] = {
    sympy.gamma: lambda x: (x,),
    sympy.factorial: lambda x: (x + 1,),
    sympy.binomial: lambda n, k: (n + 1, k + 1, n - k + 1),
}
# Each range holds all that a symbol so declared can be: for a real one, and for an integer.
_RANGES = {
    "positive": ("(0, inf)", "1..inf"),
    "nonnegative": ("[0, inf)", "0..inf"),
    "real": ("(-inf, inf)", "-inf..inf"),
}


class Unproved(Exception):
    """A comparison was not proved, for this reason."""


class Translator:
    """Each symbol, and each value of Γ that is no factorial, is a variable with a range."""

    def __init__(self, between: Between) -> None:
        self._intervals = {x: _interval(x, ends) for x, ends in between.items()}
        self._variables: dict[Expr, tuple[str, str]] = {}

    def require(self, left: Expr, relation: str, right: Expr) -> None:
        if (objection := self._objection(left, relation, right)) is not None:
            raise Unproved(objection)

    def _objection(self, left: Expr, relation: str, right: Expr) -> str | None:
        chain = f"{self._text(left)} {relation} {self._text(right)}"
        used = {x: pair for x, pair in self._variables.items() if pair[0] in names_in(chain)}
        ranges = ", ".join(" in ".join(pair) for pair in used.values())
        reason = _objection(chain + f" for {ranges}" * bool(ranges))
        if reason is not None and not all(x.is_Symbol for x in used):
            return "it is not seen to follow from the recurrence of Γ"  # It may still be true.
        return reason and filled(reason, {name: str(x) for x, (name, _) in used.items()})

    def _is_positive(self, term: Expr) -> bool:
        return self._objection(term, ">", sympy.S.Zero) is None

    def _same(self, term: Expr, form: Expr) -> Expr:
        """A form that sympy proposes for a term, which is not taken on trust."""
        if form != term:
            self.require(term, "==", form)
        return form

    def _text(self, term: Expr) -> str:
        kind = type(term)
        if term.is_Rational:
            return f"({fmpq(term.p, term.q)})"  # Python refuses to print a very long integer.
        if isinstance(term, sympy.Symbol):
            return self._variable(term, self._intervals.get(term) or _range(term))
        if term is sympy.pi:
            return "pi"
        if kind in (sympy.Add, sympy.Mul):
            return f"({('+' if term.is_Add else '*').join(map(self._text, term.args))})"
        if kind is sympy.Pow:
            return self._power(*term.args)
        if kind in _GAMMAS:
            arguments = [self._same(x, sympy.expand(x)) for x in term.args]
            return f"({'/'.join(self._gamma(x, term) for x in _GAMMAS[kind](*arguments))})"
        raise Unproved(f"{term} is a {kind.__name__}, for which there is no exact rule")

    def _variable(self, meaning: Expr, values: str) -> str:
        return self._variables.setdefault(meaning, (f"v{len(self._variables)}", values))[0]

    def _gamma(self, argument: Expr, term: Expr) -> str:
        """Γ(x) from Γ(x+1) = xΓ(x), starting where the constant term of x is in (0,1]."""
        if (form := _linear(argument)) is None:
            raise Unproved(f"the arguments of {term} must be linear")
        shift = int(sympy.ceiling(form[0])) - 1
        start = argument - shift
        if not self._is_positive(start + min(shift, 0)):  # Then no pole lies between the two.
            raise Unproved(f"{term} may meet a pole of the gamma function")
        if all(c.is_Integer for c in (form[0], *form[1].values())) and all(
            x.is_integer for x in form[1]
        ):
            value = f"factorial({self._text(start - 1)})"
        else:
            value = self._variable(sympy.gamma(start, evaluate=False), "(0, inf)")
        rising = "".join(f"*{self._text(start + j)}" for j in range(shift))
        falling = "".join(f"/{self._text(start + j)}" for j in range(shift, 0))
        return f"({value}{rising}{falling})"

    def _power(self, base: Expr, exponent: Expr) -> str:
        """A repeated product needs no sign: it is taken apart by factors, and by summands."""
        whole, form = f"({self._text(base)}^{self._text(exponent)})", _linear(exponent)
        if form is None or not _is_natural(*form) or self._is_positive(base):
            return whole
        self._same(exponent, sympy.expand(exponent))
        (constant, slopes), powers = form, []
        for factor, count in self._factors(base):
            text = self._text(factor)
            powers += [f"{text}^({constant * count})"] * (constant != 0)
            for x, c in slopes.items():
                times = c * count % 2 if factor == -1 else c * count
                powers.append(f"({text}^{self._text(x)})^({times})")
        return f"({'*'.join(powers)})"

    def _factors(self, base: Expr) -> list[tuple[Expr, int]]:
        """So that (4pq)^k and 4^k p^k q^k agree. Of p-1 and 1-p, the same is always taken."""
        content, parts = sympy.factor(base).as_coeff_mul()
        factors = []
        for part in parts:
            f, count = part.args if part.is_Pow and part.exp.is_Integer else (part, 1)
            if not self._is_positive(f) and (self._is_positive(-f) or _starts_negative(f)):
                f, content = -f, content * (-1) ** count
            factors.append((f, int(count)))
        factors += [(abs(content), 1)] + [(sympy.S.NegativeOne, 1)] * bool(content < 0)
        powers = (sympy.Pow(f, count, evaluate=False) for f, count in factors)
        self.require(base, "==", sympy.Mul(*powers, evaluate=False))
        return [(f, count) for f, count in factors if f != 1]


def _objection(claim: str) -> str | None:
    try:
        decision, _ = decided(claim)
    except InputError as error:
        return f"it is too large for a claim: {error}"
    return None if decision.verdict == "proved" else decision.reason


def _range(x: Expr) -> str:
    for word, ranges in _RANGES.items():
        if x.is_real and getattr(x, f"is_{word}"):
            return ranges[bool(x.is_integer)]
    raise Unproved(f"{x} is not declared real, positive or an integer")


def _interval(x: Expr, ends: tuple[RationalLike, RationalLike]) -> str:
    # sympy simplifies by a symbol's own assumptions, which the interval could contradict.
    if not (isinstance(x, sympy.Symbol) and x.assumptions0 == sympy.Dummy(real=True).assumptions0):
        raise InputError(f"{x} has an interval, so declare it with real=True alone")
    low, high = (rational(end, f"an end for {x}") for end in ends)
    if not low < high:
        raise InputError(f"the interval ({low}, {high}) for {x} is empty")
    return f"({low}, {high})"


def _linear(term: Expr) -> tuple[Expr, dict[Expr, Expr]] | None:
    """The constant term and each symbol's coefficient, if the term is linear."""
    slopes = dict(sympy.expand(term).as_coefficients_dict())
    constant = slopes.pop(sympy.S.One, sympy.S.Zero)
    rational_form = all(c.is_Rational for c in (constant, *slopes.values()))
    symbols = all(isinstance(x, sympy.Symbol) for x in slopes)
    return (constant, slopes) if rational_form and symbols else None


def _starts_negative(polynomial: Expr) -> bool:
    return not polynomial.is_number and bool(sympy.Poly(polynomial).coeffs()[-1] < 0)


def _is_natural(constant: Expr, slopes: dict[Expr, Expr]) -> bool:
    """Whether it has symbols, and they and its coefficients are all natural numbers."""
    parts = (constant, *slopes, *slopes.values())
    return len(slopes) > 0 and all(x.is_integer and x.is_nonnegative for x in parts)
