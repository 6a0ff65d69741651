"""A symbolic step as a line of text, written from the very terms that were proved.

Only the order of terms and of factors is chosen here: nothing is simplified. sympy's own printer
is not used, as it drops brackets from some unevaluated terms and gives two symbols one name.
"""

from collections import Counter

import sympy
from flint import fmpq

from verify.suite.polynomials import Expr, symbols_in
from verify.suite.signs import Between

_KINDS = ("prime", "odd", "even", "integer", "rational")
_SIGNS = {
    "positive": " > 0",
    "negative": " < 0",
    "nonnegative": " >= 0",
    "nonpositive": " <= 0",
    "nonzero": " != 0",
}
_GREEK = {"alpha": "α", "beta": "β", "delta": "δ", "epsilon": "ε", "eta": "η", "nu": "ν"}


class Writer:
    """Writes the terms of one step, in which each symbol has a name of its own."""

    def __init__(self, *terms: Expr) -> None:
        self._names: dict[Expr, str] = {}
        taken = Counter(["pi"])
        for x in symbols_in(*terms):
            name = _GREEK.get(x.name, x.name)
            name = name if name.isidentifier() else f"[{name}]"
            self._names[x] = name + f"#{taken[name] + 1}" * (name in taken)
            taken[name] += 1

    def step(self, claim: str, formula: str, between: Between | None, bound: Expr = None) -> str:
        """The row's name for the step, the formula, and the range of each free symbol."""
        ranges = ", ".join(self._range(x, between or {}) for x in self._names if x != bound)
        return f"{claim}: " * bool(claim) + formula + f", for {ranges}" * bool(ranges)

    def text(self, term: Expr) -> str:
        if term.is_Rational:
            return str(fmpq(term.p, term.q))  # Python refuses to print a very long integer.
        if term.is_Symbol:
            return self._names[term]
        if term.is_Add:
            return self._sum(term)
        if term.is_Mul or _is_reciprocal(term):
            return "-" * _is_negated(term) + self._size(term)
        if term.is_Pow:
            if term.exp is sympy.S.Half:
                return f"sqrt({self.text(term.base)})"
            return f"{self._tight(term.base)}^{self._tight(term.exp)}"
        if term is sympy.pi:
            return "pi"
        name = "C" if isinstance(term, sympy.binomial) else type(term).__name__
        return f"{name}({', '.join(map(self.text, term.args))})"

    def _sum(self, term: Expr) -> str:
        """As in 2*k + 1, 1 - p and p - 1/2."""
        parts = sorted((_is_negated(x), x.is_number, self._size(x)) for x in term.args)
        written = "".join((" - " if negated else " + ") + size for negated, _, size in parts)
        return "-" * parts[0][0] + written[3:]

    def _size(self, term: Expr) -> str:
        """A product, without the signs of its rational factors."""
        above, below = [], []
        for x in sorted(sympy.Mul.make_args(term), key=_place):
            if x.is_Rational:
                above += [sympy.Integer(abs(x.p))] * (abs(x.p) != 1)
                below += [sympy.Integer(x.q)] * (x.q != 1)
            elif _is_reciprocal(x):
                below.append(x.base if x.exp == -1 else sympy.Pow(x.base, -x.exp, evaluate=False))
            else:
                above.append(x)
        top, bottom = ("*".join(map(self._factor, side)) for side in (above, below))
        return (top or "1") + (f"/({bottom})" if len(below) > 1 else f"/{bottom}" * len(below))

    def _factor(self, term: Expr) -> str:
        return self.text(term) if term.is_Pow and not _is_reciprocal(term) else self._tight(term)

    def _tight(self, term: Expr) -> str:
        bare = term.is_Symbol or term.is_Function or term is sympy.pi
        return (
            self.text(term) if bare or (term.is_Integer and term.p >= 0) else f"({self.text(term)})"
        )

    def _range(self, x: Expr, between: Between) -> str:
        if x in between:
            low, high = between[x]
            return f"{self._names[x]} in ({low}, {high})"
        kind = next((f"{word} " for word in _KINDS if getattr(x, f"is_{word}")), "")
        sign = next((sign for word, sign in _SIGNS.items() if getattr(x, f"is_{word}")), "")
        return (kind or "real " * (not sign)) + self._names[x] + sign


def _is_reciprocal(term: Expr) -> bool:
    return bool(term.is_Pow and term.exp.is_Rational and term.exp.p < 0)


def _is_negated(term: Expr) -> bool:
    return sum(x.is_Rational and x.p < 0 for x in sympy.Mul.make_args(term)) % 2 == 1


def _place(factor: Expr) -> tuple[object, ...]:
    """Numbers, then what depends on integers alone, then the rest with like bases together."""
    counts = all(x.is_integer for x in factor.free_symbols)
    base = factor.base if factor.is_Pow else factor
    kind = (not factor.is_Rational, not counts, factor.is_Function, not base.is_Atom)
    return (*kind, sympy.default_sort_key(base), factor.is_Pow)
