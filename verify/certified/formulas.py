"""The one printer of terms: in the language of claims, or in LaTeX.

What it prints has the value of the term, and is defined wherever the term is.
"""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import inf
from typing import NamedTuple

from verify.checker.language.functions import DEFINITIONS, FUNCTIONS, HALF
from verify.checker.language.goals import Binder, Cell
from verify.checker.language.terms import ONE, ZERO, Term, size, subterms, variable
from verify.formats.notation import rounded, written

SUM, PRODUCT, POWER, ATOM = range(4)
# The definitions that are folded back, with their number of arguments and their look.
_FOLDED = {
    "kl": (2, r"\operatorname{{kl}}\left({}, {}\right)"),
    "entropy": (1, r"H\left({}\right)"),
    "L": (2, r"L\left({}, {}\right)"),
    "binom_pmf": (3, r"\mathrm{{P}}\left[\mathrm{{Bin}}\left({1}, {2}\right) = {0}\right]"),
    "binom_cdf": (3, r"\mathrm{{P}}\left[\mathrm{{Bin}}\left({1}, {2}\right) \le {0}\right]"),
    "binom_sf": (3, r"\mathrm{{P}}\left[\mathrm{{Bin}}\left({1}, {2}\right) > {0}\right]"),
    "erf": (1, r"\operatorname{{erf}}\left({}\right)"),
    "tanh": (1, r"\tanh\left({}\right)"),
    "sinh": (1, r"\sinh\left({}\right)"),
    "cosh": (1, r"\cosh\left({}\right)"),
    "tan": (1, r"\tan\left({}\right)"),
    "log2": (1, r"\log_2\left({}\right)"),
    "ceil": (1, r"\left\lceil {}\right\rceil"),
    "sqrt": (1, r"\sqrt{{{}}}"),
}
_GREEK = re.compile(
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|rho|sigma|tau|phi"
    "|chi|psi|omega|Gamma|Delta|Theta|Lambda|Sigma|Psi|Omega"
)
_RELATIONS = {"<=": r"\le", ">=": r"\ge", "==": "=", "!=": r"\ne"}


class TooLong(Exception):
    """A formula is longer than its printer's limit."""


class _Printed(NamedTuple):
    text: str
    binds: int = ATOM

    def within(self, binds: int, latex: bool) -> str:
        """The text, in brackets if it binds less tightly than that."""
        if self.binds >= binds:
            return self.text
        return rf"\left({self.text}\right)" if latex else f"({self.text})"


class Printer:
    """Shared subterms can make a term's text exponentially long, so there may be a `limit`."""

    def __init__(self, latex: bool = False, limit: float = inf) -> None:
        self.latex, self.limit = latex, limit
        self._known: dict[Term, _Printed | None] = {}

    def term(self, term: Term) -> str:
        return self._of(term).text

    def compared(self, left: Term, relation: str, right: Term) -> str:
        return f"{self.term(left)} {self.relation(relation)} {self.term(right)}"

    def relation(self, relation: str) -> str:
        return _RELATIONS.get(relation, relation) if self.latex else relation

    def signed(self, margin: Term, strict: bool) -> str:
        """margin >= 0, with what it subtracts on the other side."""
        big, small = margin.args if margin.op == "sub" else (margin, ZERO)
        if big.op == "mul" and big.args[0].value == -1 and small is ZERO:
            big, small = ZERO, big.args[1]
            if small.op == "sub":
                small, big = small.args
        if small.free and not big.free:
            return self.compared(small, "<" if strict else "<=", big)
        return self.compared(big, ">" if strict else ">=", small)

    def binder(self, b: Binder) -> str:
        name, infinity = self.term(variable(b.name)), r"\infty" if self.latex else "inf"
        low = "-" + infinity if b.low is None else self.term(b.low)
        high = infinity if b.high is None else self.term(b.high)
        if b.stride and self.latex:
            odd = r"\text{odd } " * (b.kind == "odd")
            listed = ", ".join([*[low] * bool(b.low), r"\dots", *[high] * bool(b.high)])
            return rf"{odd}{name} \in \lbrace {listed} \rbrace"
        if b.stride:
            return "odd " * (b.kind == "odd") + f"{name} in {low}..{high}"
        opening = "(" if b.low_open or b.low is None else "["
        closing = ")" if b.high_open or b.high is None else "]"
        if self.latex:
            return rf"{name} \in \left{opening}{low}, {high}\right{closing}"
        return f"{name} in {opening}{low}, {high}{closing}"

    def cell(self, cell: Cell) -> str:
        """What follows a chain: its ranges and its conditions, after a space."""
        words = {
            w: rf" \text{{ {w} }} " if self.latex else f" {w} " for w in ("for", "where", "and")
        }
        ranges = ", ".join(map(self.binder, cell.binders))
        conditions = words["and"].join(self.signed(g, kind == ">") for g, kind in cell.conditions)
        return (ranges and words["for"] + ranges) + (conditions and words["where"] + conditions)

    def _of(self, term: Term) -> _Printed:
        if term not in self._known:
            for part in subterms(term, self._known.__contains__):
                try:
                    printed = self._step(part)
                    self._known[part] = printed if len(printed.text) <= self.limit else None
                except TooLong:  # A definition that holds this part may yet be short.
                    self._known[part] = None
        if (found := self._known[term]) is None:
            raise TooLong
        return found

    def _inside(self, term: Term, binds: int) -> str:
        """An operand that does not come first, so that a leading minus needs brackets."""
        printed = self._of(term)
        return printed.within(ATOM if printed.text[0] == "-" else binds, self.latex)

    def _step(self, term: Term) -> _Printed:
        if term.value is not None:
            return self._number(term.value)
        if term.op == "variable":
            return _Printed(_latex_name(term.name) if self.latex else term.name)
        for name, args in _folds(term):
            return self._call(name, _FOLDED[name][1], args)
        match term.op, term.args:
            case "pi", _:
                return _Printed(FUNCTIONS["pi"].latex if self.latex else "pi")
            case "exp", [x] if x is ONE:
                return _Printed("e")
            case "chance", [x]:
                return self._of(x)
            case "add" | "sub", [x, y]:
                return self._sum(x, term.op, y)
            case "mul", [x, y]:
                return self._product(
                    *((y, x) if x.value is None and y.value is not None else (x, y))
                )
            case "div", [x, y] if y.value is not None and y.value < 0:
                return self._of(-(x / -y))
            case "div", [x, y] if not self.latex:
                top = self._of(x).within(PRODUCT, False)
                return _Printed(f"{top}/{self._inside(y, POWER)}", PRODUCT)
            case "pow", [x, y]:
                base = self._of(x).within(ATOM, self.latex)
                if self.latex:
                    exponent = self.term(y) if y.value is None else written(y.value)
                    return _Printed(FUNCTIONS["pow"].latex.format(base, exponent), POWER)
                return _Printed(f"{base}^{self._inside(y, ATOM)}", POWER)
            case "xlogx", [x]:
                return self._xlogy(x, x)
            case "xlogy", [x, y]:
                return self._xlogy(x, y)
            case "tail", [m, N, x] if not self.latex:
                less = m.args[0] if m.op == "add" and m.args[1] is ONE else m - 1
                return self._call("binom_sf", "", [less, N, x])
            case "factorial", [n] if self.latex:
                return _Printed(self._of(n).within(ATOM, True) + "!", POWER)
        call = self._call(term.op, FUNCTIONS[term.op].latex, list(term.args))
        return call._replace(binds=PRODUCT) if self.latex and term.op in ("div", "sum") else call

    def _call(self, name: str, look: str, args: list[Term]) -> _Printed:
        texts = [self.term(arg) for arg in args]
        return _Printed(look.format(*texts) if self.latex else f"{name}({', '.join(texts)})")

    def _xlogy(self, x: Term, y: Term) -> _Printed:
        if not self.latex:
            return self._call("xlogy", "", [x, y])
        log = FUNCTIONS["log"].latex.format(self.term(y))
        return _Printed(f"{self._of(x).within(PRODUCT, True)} {log}", PRODUCT)

    def _sum(self, x: Term, op: str, y: Term) -> _Printed:
        left, right = self._of(x).text, self._of(y)
        if op == "sub":
            subtracted = self._inside(y, PRODUCT)
            return (
                _Printed(f"-{subtracted}", PRODUCT)
                if x is ZERO
                else _Printed(f"{left} - {subtracted}", SUM)
            )
        sign, rest = ("-", right.text[1:]) if right.text[0] == "-" else ("+", right.text)
        return _Printed(f"{left} {sign} {rest}", SUM)

    def _product(self, x: Term, y: Term) -> _Printed:
        right = self._inside(y, PRODUCT)
        if x.value == -1:
            return _Printed(f"-{right}", PRODUCT)
        left = self._of(x).within(PRODUCT, self.latex)
        if not self.latex:
            return _Printed(f"{left}*{right}", PRODUCT)
        apart = re.match(r"[{\d]*\d|\\frac|\\mathit", right) or x.op == "sum"
        return _Printed(
            FUNCTIONS["mul"].latex.format(left, right) if apart else f"{left} {right}", PRODUCT
        )

    def _number(self, x: Fraction) -> _Printed:
        if size(x) > 4 * self.limit:
            raise TooLong
        text, sign = short(abs(x)), "-" * (x < 0)
        binds = PRODUCT if sign or "/" in text or (self.latex and "e" in text) else ATOM
        if self.latex and "/" in text:
            text = FUNCTIONS["div"].latex.format(*text.split("/"))
        elif self.latex and "e" in text:
            mantissa, exponent = text.split("e")
            text = rf"{mantissa} \cdot " * (mantissa != "1") + f"10^{{{int(exponent)}}}"
        return _Printed(sign + text, binds)


def short(x: Fraction) -> str:
    """Exactly x: as a fraction, unless it is long and a decimal is no longer."""
    fraction = written(x)
    if (len(fraction) <= 7 and x.denominator < 25) or (decimal := rounded(x, 60)) != x:
        return fraction
    sign, figures, exponent = decimal.as_tuple()
    digits = "".join(map(str, figures)).rstrip("0")
    power = int(exponent) + len(figures) - 1
    if -7 < power < 9:
        return min(f"{decimal:f}", fraction, key=len)
    mantissa = f"{digits[0]}.{digits[1:]}".rstrip(".")
    return min(fraction, f"{'-' * sign}{mantissa}e{power}", key=len)


def _latex_name(name: str) -> str:
    """A name is the user's text, so nothing but letters and digits passes as it is."""
    stem, index = re.fullmatch(r"(.+?)(?:_?(\d+))?", name, re.ASCII | re.DOTALL).groups()  # type: ignore[union-attr]
    if len(stem) == 1 and (called := unicodedata.name(stem, "")).startswith("GREEK"):
        word = called.split()[-1].lower().replace("lamda", "lambda")
        stem = word.title() if "CAPITAL" in called else word
    if _GREEK.fullmatch(stem):
        stem = "\\" + stem
    elif not re.fullmatch("[A-Za-z]'*", stem):
        plain = re.sub(r"[^A-Za-z0-9_']", lambda m: f"U{ord(m[0]):04X}", stem)
        stem = r"\mathit{" + plain.replace("_", r"\_") + "}"
    return stem + (f"_{{{index}}}" if index else "")


@cache
def _patterns() -> list[tuple[str, list[Term], Term]]:
    slots = {name: [variable(f"?{i}") for i in range(n)] for name, (n, _) in _FOLDED.items()}
    return [(name, xs, DEFINITIONS[name, len(xs)](*xs)) for name, xs in slots.items()]


def has_name(term: Term) -> bool:
    """Whether it is printed as a definition, such as kl, which a change of its parts would hide."""
    return any(name != "sqrt" for name, _ in _folds(term))


def _folds(term: Term) -> Iterator[tuple[str, list[Term]]]:
    """Each definition, with arguments, that gives this very term."""
    for name, slots, pattern in _patterns():
        if pattern.op == term.op:
            found: dict[Term, Term] = {}
            _match(pattern, term, found)
            if term.op == "tail":  # Its numbers have been worked out.
                m, N, x = term.args
                if name == "binom_cdf" and (slots[0] in found or (x.value or 0) > HALF):
                    found.setdefault(slots[2], 1 - x)
                found.setdefault(slots[0], N - m if name == "binom_cdf" else m - 1)
            args = [found[slot] for slot in slots if slot in found]
            if len(args) == len(slots) and DEFINITIONS[name, len(args)](*args) is term:
                yield name, args


def _match(pattern: Term, term: Term, found: dict[Term, Term]) -> None:
    """Guess the pattern's variables. It may differ from the term where constants were folded."""
    if pattern.op == "variable":
        found.setdefault(pattern, term)
    elif pattern.op == term.op:
        for inner, part in zip(pattern.args, term.args, strict=True):
            _match(inner, part, found)
