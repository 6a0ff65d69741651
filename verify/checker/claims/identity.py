"""The test f ≡ g: expand over atoms, clear denominators, and compare (Fact C3).

If it succeeds, f = g wherever both are defined. If it fails, nothing follows.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import TypeAlias

from verify.checker.budget import spend
from verify.checker.language.terms import MAX_BITS, Term, make, operands, size, subterms

# Pairs of an atom's index and its exponent. Where a term is defined, an atom with a negative
# exponent is not 0, and one with a fractional exponent is not negative.
Monomial: TypeAlias = tuple[tuple[int, Fraction | int], ...]
Form: TypeAlias = dict[Monomial, Fraction]

MAX_TERMS, MAX_OPENED, MAX_PRIME = 20_000, 16, 1000
MAX_DEGREE, MAX_EXPONENT_BITS = 50_000, 256
HALF = Fraction(1, 2)
_SINE_SQUARED = {0: 0, 2: 1, 3: 2, 4: 3, 6: 4}  # 4 sin^2(jπ/12)


@dataclass
class _Atom:
    op: str
    args: tuple[Form, ...]
    positive: bool = False
    integer: bool = False
    relation: tuple[int, Form] | None = None  # A power of the atom, as a form in earlier atoms.


def constant(c: Fraction | int) -> Form:
    return {(): Fraction(c)} if c else {}


def plus(*forms: Form) -> Form:
    return _collected(item for form in forms for item in form.items())


def scaled(f: Form, c: Fraction | int) -> Form:
    return times(f, constant(c))


def times(f: Form, g: Form) -> Form:
    bits = [max(map(size, h.values()), default=0) for h in (f, g)]
    spend(16 + 24 * len(f) * len(g), bits[0] // 4, bits[1] // 4)
    return _collected((_joined(m, n), a * b) for m, a in f.items() for n, b in g.items())


def _collected(items: Iterable[tuple[Monomial, Fraction]]) -> Form:
    total: Form = {}
    crowds: dict[int, int] = {}  # Exponents can be rigged to share a hash, which slows a look-up.
    for monomial, c in items:
        spend(4 + 4 * len(monomial))
        if len(total) > 16:
            spend(4 * (crowd := crowds.get(code := hash(monomial), 0)))
            crowds[code] = crowd + (monomial not in total)
        if (earlier := total.get(monomial)) is not None:
            spend(8, size(earlier) // 2, size(c) // 2)
        total[monomial] = c if earlier is None else earlier + c
        if len(total) > MAX_TERMS:
            raise OverflowError(f"a term expands past the limit of {MAX_TERMS} monomials")
    return {monomial: c for monomial, c in total.items() if c}


def _joined(m: Monomial, n: Monomial) -> Monomial:
    if not (m and n):
        return m + n
    spend(2 * (len(m) + len(n)))
    exponents = dict(m)
    for atom, e in n:
        exponents[atom] = exponents.get(atom, 0) + e
    return tuple(sorted(item for item in exponents.items() if item[1]))


def _repeated(f: Form, n: int) -> Form:
    return reduce(times, (f for _ in range(n)), constant(1))


def _single(atom: int, exponent: Fraction | int = 1) -> Form:
    return {((atom, exponent),) * (exponent != 0): Fraction(1)}


class Forms:
    """Normal forms. `strides` is 1 for an integer variable, and 2 for an odd one.

    Its answers hold at the points where all the terms that it has ever been given are defined.
    """

    def __init__(self, strides: Mapping[str, int]) -> None:
        self.strides = strides
        self.atoms: list[_Atom] = []
        self.indices: dict[object, dict[object, int]] = defaultdict(dict)
        self.known: dict[Term, Form] = {}

    def of(self, term: Term) -> Form:
        for part in subterms(term, self.known.__contains__):
            spend(32)
            f = self._step(part, *(self.known[arg] for arg in operands(part)))
            if any(size(e) > MAX_EXPONENT_BITS for m in f for _, e in m):
                raise OverflowError("an exponent is too long")
            self.known[part] = f
        return self.known[term]

    def same(self, f: Term, g: Term) -> bool:
        return self.is_zero(plus(self.of(f), scaled(self.of(g), -1)))

    def is_zero(self, f: Form) -> bool:
        spend(16 + 16 * len(f) + 4 * sum(map(len, f)))
        related = [atom for m in f for atom, _ in m if self.atoms[atom].relation]
        if not related or (relation := self.atoms[(top := max(related))].relation) is None:
            return f == {}
        # Take out the least power of the atom. Then the relation leaves powers below its degree.
        least, (degree, value) = min(dict(m).get(top, 0) for m in f), relation
        groups: dict[Fraction | int, dict[int, Form]] = defaultdict(lambda: defaultdict(dict))
        for m, c in f.items():
            count, rest = divmod(dict(m).get(top, 0) - least, degree)
            groups[rest][int(count)][tuple(item for item in m if item[0] != top)] = c
        for group in groups.values():
            if max(group) > MAX_DEGREE:
                return False
            total: Form = {}
            for count in range(max(group), -1, -1):
                total = plus(times(total, value), group.get(count, {}))
            if not self.is_zero(total):
                return False
        return True

    def is_integer(self, f: Form) -> bool:
        spend(len(f) + sum(map(len, f)))
        return all(c.denominator == 1 for c in f.values()) and all(
            self.atoms[atom].integer and e > 0 and e.denominator == 1 for m in f for atom, e in m
        )

    def _step(self, term: Term, *args: Form) -> Form:
        if term.value is not None:
            return constant(term.value)
        match term.op, args:
            case "variable", []:
                stride = self.strides.get(term.name, 0)
                x = _single(self._atom(_Atom("variable", (), integer=stride > 0), term))
                return plus(x, x, constant(1)) if stride == 2 else x
            case "add" | "sub", [f, g]:
                return plus(f, g if term.op == "add" else scaled(g, -1))
            case "mul" | "div", [f, g]:
                return times(f, g if term.op == "mul" else self._power(g, Fraction(-1)))
            case "chance", [f]:
                return f
            case "sum", _:
                return _single(self._atom(_Atom("sum", args), term.args[:2]))
        return self._function(term.op, *map(self._opened, args))

    def _function(self, op: str, *args: Form) -> Form:
        values = [f.get((), Fraction(0)) for f in args if f.keys() <= {()}]
        if len(values) == len(args) and (value := make(op, *values).value) is not None:
            return constant(value)
        match op, args:
            case "pow", [f, g] if g.keys() <= {()}:
                return self._power(f, g.get((), Fraction(0)))
            case "exp", [f]:
                return reduce(times, (self._exp(m, c) for m, c in f.items()), constant(1))
            case "log", [f]:
                factors, rest = self._parts(f)
                return plus(
                    self._log(rest), *(scaled(self._log(_single(a)), e) for a, e in factors)
                )
            case "xlogx" | "xlogy", [f, *_] if f == {} or args[-1] == constant(1):
                return {}
            case "sin" | "cos", [f]:
                return self._sine(f, 6 * (op == "cos"))
            case "atan" | "Phi", [f] if f == {} or f[min(f)] < 0:  # odd about the value at 0
                centre = constant(HALF * (op == "Phi"))
                return (
                    plus(centre, centre, scaled(self._function(op, scaled(f, -1)), -1))
                    if f
                    else centre
                )
            case "atan", [f] if f == constant(1):
                return scaled(self._function("pi"), HALF / 2)
            case "floor", [f] if self.is_integer(f):
                return f
        corner = op in ("abs", "max", "min") and all(map(self.is_integer, args))
        integer = corner or op in ("floor", "factorial", "binomial")
        return _single(self._atom(_Atom(op, args, op in ("pi", "factorial"), integer)))

    def _atom(self, atom: _Atom, label: object = None) -> int:
        """Two atoms are one if their arguments are ≡."""
        indices, key = self.indices[atom.op, label], tuple(frozenset(f.items()) for f in atom.args)
        spend(8 + 4 * len(indices))
        if key not in indices:
            for i in set(indices.values()):
                pairs = zip(atom.args, self.atoms[i].args, strict=True)
                if all(self.is_zero(plus(f, scaled(g, -1))) for f, g in pairs):
                    return indices.setdefault(key, i)
            indices[key] = len(self.atoms)
            self.atoms.append(atom)
        return indices[key]

    def _opened(self, f: Form) -> Form:
        """With whole powers of bracketed forms multiplied out, as far as that is cheap."""
        terms = []
        for m, c in f.items():
            total = constant(c)
            for index, e in m:
                atom, count = self.atoms[index], int(e // 1)
                if atom.op == "number" and abs(count) * size(atom.args[0][()]) <= MAX_BITS:
                    total, e = scaled(total, atom.args[0][()] ** count), e - count
                elif atom.op == "bracket" and 0 < count <= MAX_OPENED:
                    total, e = times(total, _repeated(atom.args[0], count)), e - count
                total = times(total, _single(index, e))
            terms.append(total)
        return plus(*terms)

    def _parts(self, f: Form) -> tuple[list[tuple[int, Fraction | int]], Form]:
        """Powers of positive atoms, and a rest, whose product is f."""
        if f == {}:
            raise ZeroDivisionError("a term is nowhere defined")
        factors: list[tuple[int, Fraction | int]] = []
        content = abs(f[min(f)])
        for n, side in zip(content.as_integer_ratio(), (1, -1), strict=True):
            for p in range(2, MAX_PRIME + 1):
                spend(3, n.bit_length())
                divisor, count = p if p < MAX_PRIME else n, 0
                while n > 1 and n % divisor == 0:
                    spend(3, n.bit_length())
                    n, count = n // divisor, count + side
                if count:
                    atom = _Atom("number", (value := constant(divisor),), True, relation=(1, value))
                    factors.append((self._atom(atom, hex(divisor)), count))
                if n == 1:
                    break
        common = [item for item in min(f) if len(f) == 1 and self.atoms[item[0]].positive]
        return factors + common, times(f, {tuple((a, -e) for a, e in common): 1 / content})

    def _power(self, f: Form, r: Fraction) -> Form:
        if r.denominator == 1 and 0 <= r <= MAX_OPENED:
            return _repeated(f, int(r))
        if f == {} and r > 0:
            return {}
        exponent = int(r) if r.denominator == 1 else r
        if (
            r.denominator == 1
            and len(f) == 1
            and (bits := size(f[min(f)]) * abs(int(r))) <= MAX_BITS
        ):
            spend(16 + 8 * len(min(f)) + (bits * bits >> 19))
            return {tuple((atom, e * exponent) for atom, e in min(f)): f[min(f)] ** int(r)}
        factors, rest = self._parts(f)
        m = min(rest)
        if rest == {m: 1} and (len(m) == 0 or (len(m) == 1 and m[0][1] % 2 != 0)):
            factors += m  # An odd or fractional power has the sign of its atom.
        else:
            factors.append((self._atom(_Atom("bracket", (rest,), relation=(1, rest))), 1))
        return reduce(times, (_single(atom, e * exponent) for atom, e in factors), constant(1))

    def _exp(self, m: Monomial, c: Fraction) -> Form:
        if len(m) == 1 and m[0][1] == 1 and self.atoms[m[0][0]].op == "log":
            return self._power(self.atoms[m[0][0]].args[0], c)
        return _single(self._atom(_Atom("exp", ({m: Fraction(1)},), positive=True)), c)

    def _log(self, f: Form) -> Form:
        m = min(f)
        if f == {m: 1} and len(m) == 1 and self.atoms[m[0][0]].op == "exp":
            return scaled(self.atoms[m[0][0]].args[0], m[0][1])
        return {} if f == constant(1) else _single(self._atom(_Atom("log", (f,))))

    def _sine(self, f: Form, twelfths: int) -> Form:
        """sin(f + twelfths π/12), by the sum of angles where f holds a multiple of π/4 or π/6."""
        (pi,) = self._function("pi")
        turn = 12 * f.get(pi, Fraction(0))
        if turn % 2 == 0 or turn % 3 == 0:
            f, twelfths = {m: c for m, c in f.items() if m != pi}, twelfths + int(turn)
        if f == {}:
            j = twelfths % 12
            root = self._power(constant(Fraction(_SINE_SQUARED[min(j, 12 - j)], 4)), HALF)
            return scaled(self._opened(root), 1 if twelfths % 24 < 12 else -1)
        side = 1 if f[min(f)] > 0 else -1
        sine = _single(self._atom(_Atom("sin", (scaled(f, side),))))
        square = plus(constant(1), scaled(times(sine, sine), -1))
        cosine = _single(self._atom(_Atom("cos", (scaled(f, side),), relation=(2, square))))
        along = times(scaled(sine, side), self._sine({}, twelfths + 6))
        return plus(along, times(cosine, self._sine({}, twelfths)))
