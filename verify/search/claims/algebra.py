"""Terms as quotients of polynomials in their atoms, which FLINT can factor.

Atoms are told apart by how they are written, so an identity found here is a formal one. Making
equal atoms look alike is left to explicit rewriting.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import reduce
from math import gcd, lcm
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary
from zlib import crc32

from flint import fmpq, fmpq_mpoly_ctx

from verify.checker.language.functions import exp, sin
from verify.checker.language.terms import ONE, ZERO, Term, number, subterms
from verify.search.claims.outcomes import Work

Poly: TypeAlias = Any  # flint's fmpq_mpoly
Powers: TypeAlias = tuple[int, ...]  # an exponent for each generator

MAX_POWER, MAX_ROOT, MAX_SPREAD, MAX_TERMS = 64, 12, 24, 4000
_KEYS: WeakKeyDictionary[Term, tuple[int, str, int]] = WeakKeyDictionary()


class Ratio(NamedTuple):
    top: Poly
    bottom: Poly


class Generator(NamedTuple):
    """The atom `base`, its root base^share, or exp(share * base)."""

    kind: str
    base: Term
    share: Fraction = Fraction(1)

    @property
    def is_integral(self) -> bool:
        """Whether differentiation takes it away."""
        return (
            self.kind == "atom" and self.base.op in ("log", "atan", "Phi") and bool(self.base.free)
        )

    def power(self, k: int) -> Term:
        if self.kind == "exp":
            return exp(linear_form([(self.share * k, self.base)]))
        return self.base if self.share * k == 1 else self.base ** (self.share * k)


def rank(term: Term) -> tuple[int, str, int]:
    """An order on terms that is the same in every run: small ones first."""
    for part in subterms(term, _KEYS.__contains__):
        keys = [_KEYS.get(arg) or rank(arg) for arg in part.args]
        leaf = hash((part.value or 0, *(key[2] for key in keys)))
        digest = hash((crc32(f"{part.op} {part.name}".encode()), leaf))
        _KEYS[part] = min(1 + sum(key[0] for key in keys), 10**9), part.name, digest
    return _KEYS[term]


def summands(term: Term) -> dict[Term, Fraction]:
    """The term as a rational combination of parts, as it is written."""
    parts: dict[Term, Fraction] = defaultdict(Fraction)
    stack = [(term, Fraction(1))]
    while stack:
        top, c = stack.pop()
        values = [arg.value for arg in top.args]
        if top.value is not None:
            parts[ONE] += c * top.value
        elif top.op in ("add", "sub") and len(stack) < MAX_TERMS:
            stack += [(top.args[0], c), (top.args[1], c if top.op == "add" else -c)]
        elif top.op == "mul" and values[0] is not None:
            stack.append((top.args[1], c * values[0]))
        elif top.op in ("mul", "div") and values[1]:
            stack.append((top.args[0], c * values[1] if top.op == "mul" else c / values[1]))
        else:
            parts[top] += c
    return {part: c for part, c in parts.items() if c}


def written_factors(term: Term) -> list[tuple[Term, int]]:
    """The term as a product of whole powers, as it is written."""
    found, stack = list[tuple[Term, int]](), [(term, 1)]
    while stack:
        top, k = stack.pop()
        if top.op in ("mul", "div") and len(found) < MAX_POWER:
            stack += [(top.args[1], k if top.op == "mul" else -k), (top.args[0], k)]
        elif top.op == "pow" and (y := top.args[1].value) and y.denominator == 1:
            stack.append((top.args[0], k * int(y)))
        elif top is not ONE:
            found.append((top, k))
    return found


def linear_form(parts: Iterable[tuple[Fraction, Term]]) -> Term:
    """The sum of these multiples, with the positive ones first."""
    total = ZERO
    for c, part in sorted(parts, key=lambda item: item[0] < 0):
        size = c if total is ZERO else abs(c)
        piece = number(size) if part is ONE else part if size == 1 else size * part
        total = piece if total is ZERO else total + piece if c > 0 else total - piece
    return total


def product(factors: Iterable[tuple[Term, int | Fraction]]) -> Term:
    sides: tuple[list[Term], list[Term]] = ([], [])
    for base, k in factors:
        if k and base is not ONE:
            sides[k < 0].append(base if k in (1, -1) else base ** (k if k > 0 else -k))
    top, bottom = (reduce(Term.__mul__, side) if side else ONE for side in sides)
    return top if bottom is ONE else top / bottom


def root_index(term: Term) -> int:
    """d, if the term is a power with a small denominator d. Otherwise 0."""
    if term.op != "pow" or (y := term.args[1].value) is None:
        return 0
    most = MAX_POWER if term.args[0].args else 32 * MAX_POWER
    return y.denominator if y.denominator <= MAX_ROOT and abs(y) <= most else 0


def is_arithmetic(term: Term) -> bool:
    return term.op in ("number", "add", "sub", "mul", "div", "chance") or root_index(term) > 0


def rational(c: Any) -> Fraction:
    return Fraction(int(c.p), int(c.q))


class Ring:
    """The field that some terms generate. The `opaque` ones count as atoms."""

    def __init__(self, terms: Iterable[Term], work: Work, opaque: Collection[Term] = ()) -> None:
        self.work = work
        atoms: dict[Term, None] = {}

        def is_atom(part: Term) -> bool:
            found = part in opaque or not is_arithmetic(part)
            if found:
                atoms[part] = None
            return found

        roots: dict[Term, int] = {}
        for term in terms:
            for part in subterms(term, is_atom):
                work.spend(4)
                if (d := root_index(part)) > 1:
                    roots[part.args[0]] = lcm(d, roots.get(part.args[0], 1))
        atoms |= {sin(atom.args[0]): None for atom in atoms if atom.op == "cos"}
        self.generators = _generators(atoms, roots)
        self.context = fmpq_mpoly_ctx.get(("g", max(1, len(self.generators))), "lex")
        self.one, self.gens = self.context.constant(1), self.context.gens()
        self.known = {atom: self._atom(atom) for atom in atoms}
        listed = enumerate(self.generators)
        self.roots = {g.base: i for i, g in listed if g.share < 1 and g.kind != "exp"}
        work.spend(60 + 20 * len(self.generators))

    def _atom(self, atom: Term) -> Ratio:
        sides, listed = [self.one, self.one], list(enumerate(self.generators))
        if atom.op != "exp":
            i, g = next((i, g) for i, g in listed if g.kind == "atom" and g.base is atom)
            return Ratio(self.gens[i] ** g.share.denominator, self.one)
        for base, c in summands(atom.args[0]).items():
            counts = ((c / g.share, i) for i, g in listed if g.kind == "exp" and g.base is base)
            k, i = min((abs(k), i) for k, i in counts if k.denominator == 1)
            sides[c < 0] *= self.gens[i] ** int(k)
        return Ratio(*sides)

    def of(self, term: Term) -> Ratio:
        """In lowest terms, and with squares of roots and of cosines taken out."""
        f = self._formal(term)
        for i, g in reversed(list(enumerate(self.generators))):
            d = g.share.denominator if g.kind == "root" else 2 * (g.base.op == "cos")
            if g.kind != "exp" and d and max(side.degrees()[i] for side in f) >= d:
                square = 1 - sin(g.base.args[0]) ** 2 if g.kind == "atom" else g.base
                if g.kind == "root" or g.share == 1:
                    top, bottom = (self._reduced(side, i, d, self._formal(square)) for side in f)
                    f = self._times(top, Ratio(bottom.bottom, bottom.top))
        return f

    def _formal(self, term: Term) -> Ratio:
        for part in subterms(term, self.known.__contains__):
            self.known[part] = self._step(part, *(self.known[arg] for arg in part.args))
        return self.known[term]

    def _step(self, term: Term, *args: Ratio) -> Ratio:
        self.work.spend(10)
        if (c := term.value) is not None:
            return Ratio(self.context.constant(fmpq(c.numerator, c.denominator)), self.one)
        f, g = args[0], args[-1]
        if term.op in ("add", "sub"):
            return self._plus(f, g if term.op == "add" else Ratio(-g.top, g.bottom))
        if term.op in ("mul", "div"):
            return self._times(f, g if term.op == "mul" else Ratio(g.bottom, g.top))
        if term.op == "chance":
            return f
        y = term.args[1].value or Fraction(0)
        if y.denominator > 1:
            i = self.roots[term.args[0]]
            f, y = Ratio(self.gens[i], self.one), y / self.generators[i].share
        if y < 0 and f.top.is_zero():
            raise ZeroDivisionError("a term is nowhere defined")
        if max(len(f.top), len(f.bottom)) > 2 and abs(y) > 2:
            return reduce(self._times, [f if y > 0 else Ratio(f.bottom, f.top)] * abs(int(y)))
        top, bottom = (side ** abs(int(y)) for side in f)
        return Ratio(top, bottom) if y >= 0 else Ratio(bottom, top)

    def _plus(self, f: Ratio, g: Ratio) -> Ratio:
        if f.bottom == g.bottom:
            self.work.spend((len(f.top) + len(g.top)) // 16)
            return self._lowest(f.top + g.top, f.bottom)
        common = f.bottom.gcd(g.bottom)
        u, v = f.bottom / common, g.bottom / common
        top = self._product(f.top, v) + self._product(g.top, u)
        return self._lowest(top, self._product(u, g.bottom))

    def _times(self, f: Ratio, g: Ratio) -> Ratio:
        return self._lowest(self._product(f.top, g.top), self._product(f.bottom, g.bottom))

    def _product(self, f: Poly, g: Poly) -> Poly:
        self.work.spend(len(f) * len(g) // 8)
        if len(f) * len(g) > 100 * MAX_TERMS or len(result := f * g) > MAX_TERMS:
            raise OverflowError("a polynomial is too long")
        return result

    def _lowest(self, top: Poly, bottom: Poly) -> Ratio:
        if bottom.is_zero():
            raise ZeroDivisionError("a term is nowhere defined")
        if bottom.is_one():
            return Ratio(top, bottom)
        self.work.spend(15 + 2 * (len(top) + len(bottom)))
        common = top.gcd(bottom) * bottom.leading_coefficient()
        return Ratio(top / common, bottom / common)

    def _reduced(self, f: Poly, i: int, d: int, value: Ratio) -> Ratio:
        total = Ratio(0 * self.one, self.one)
        for powers, c in self.grouped(f, [i]).items():
            count, rest = divmod(powers[i], d)
            part = reduce(self._times, [value] * count, Ratio(c * self.gens[i] ** rest, self.one))
            total = self._plus(total, part)
        return total

    def grouped(self, f: Poly, chosen: Collection[int]) -> dict[Powers, Poly]:
        """The coefficient of each monomial in the chosen generators."""
        self.work.spend(len(f) * (6 + len(self.gens)))
        groups: dict[Powers, dict[Powers, Any]] = defaultdict(dict)
        mask = [i in chosen for i in range(len(self.gens))]
        for powers, c in f.terms():
            inside = tuple(int(k) * m for k, m in zip(powers, mask, strict=True))
            groups[inside][tuple(k - j for k, j in zip(powers, inside, strict=True))] = c
        return {powers: self.context.from_dict(group) for powers, group in groups.items()}

    def present(self, f: Poly) -> list[int]:
        """The generators that occur in f."""
        return [i for i, k in enumerate(f.degrees()) if k > 0]

    def monomial(self, powers: Sequence[int]) -> Term:
        pairs = [(g, int(k)) for g, k in zip(self.generators, powers, strict=False) if k]
        exponent = linear_form((g.share * k, g.base) for g, k in pairs if g.kind == "exp")
        plain = [(g.base, g.share * k) for g, k in pairs if g.kind != "exp"]
        return product([*plain, (exp(exponent), int(exponent is not ZERO))])

    def _parts(self, f: Poly, bottom: Poly) -> list[tuple[Fraction, Term]]:
        self.work.spend(len(f) * (40 + 6 * len(self.gens)))
        ((lower, scale),) = bottom.terms()
        rows = [([k - j for k, j in zip(m, lower, strict=True)], c / scale) for m, c in f.terms()]
        return [(rational(c), self.monomial(powers)) for powers, c in reversed(rows)]

    def term(self, f: Poly) -> Term:
        return linear_form(self._parts(f, self.one))

    def factors(self, f: Ratio) -> tuple[Fraction, list[tuple[Term, int]]]:
        """A number, and powers of irreducible terms, whose product is f."""
        content, found = Fraction(1), []
        for side, turn in zip(f, (1, -1), strict=True):
            self.work.spend(
                50 + len(side) * (10 + len(self.gens) + max(0, int(side.total_degree())))
            )
            c, factors = side.factor()
            content *= rational(c) ** turn
            for factor, k in factors:
                g = self.generators[self.present(factor)[0]]
                if len(factor) == 1 and g.kind != "exp" and (g.share * int(k)).denominator == 1:
                    found.append((g.base, int(g.share * int(k)) * turn))
                else:
                    found.append((self.term(factor), int(k) * turn))
        return content, sorted(found, key=lambda item: rank(item[0]))

    def spread(self, f: Ratio) -> Term:
        """f as a sum of monomials. A proper remainder keeps its denominator under each of them."""
        if len(f.bottom) == 1:
            return linear_form(self._parts(f.top, f.bottom))
        whole, rest = divmod(f.top, f.bottom)
        content, factors = self.factors(Ratio(f.bottom, self.one))
        below = product(factors)
        proper = [(c / content, part / below) for c, part in self._parts(rest, self.one)]
        return linear_form([*self._parts(whole, self.one), *proper])


def _generators(atoms: Collection[Term], roots: dict[Term, int]) -> list[Generator]:
    rates: dict[Term, set[Fraction]] = defaultdict(set)
    found = []
    for atom in atoms:
        if atom.op == "exp":
            for base, c in summands(atom.args[0]).items():
                rates[base].add(abs(c))
        else:
            found.append(Generator("atom", atom, Fraction(1, roots.get(atom, 1))))
    plain = {g.base for g in found}
    found += [Generator("root", b, Fraction(1, d)) for b, d in roots.items() if b not in plain]
    for base, cs in rates.items():
        unit = Fraction(gcd(*(c.numerator for c in cs)), lcm(*(c.denominator for c in cs)))
        found += [
            Generator("exp", base, c) for c in ([unit] if max(cs) <= MAX_SPREAD * unit else cs)
        ]
    return sorted(found, key=lambda g: (g.kind == "exp", rank(g.base), g.share))
