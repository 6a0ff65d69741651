"""Terms that a rule has computed, tidied for a reader. Nothing is decided by them."""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from verify.certified.formulas import has_name
from verify.checker.language.calculus import tidy
from verify.checker.language.functions import HALF, exp
from verify.checker.language.terms import ONE, ZERO, Term, number, rebuilt, subterms

MAX_SUBTERMS, MAX_POWER = 500, 64
_VALUES = {
    ("exp", ZERO): ONE,
    ("cos", ZERO): ONE,
    ("Phi", ZERO): number(HALF),
    ("log", exp(ONE)): ONE,
    **{(op, ZERO): ZERO for op in ("sin", "atan", "xlogx")},
    **{(op, ONE): ZERO for op in ("log", "xlogx")},
}


class _Product(NamedTuple):
    scale: Fraction
    powers: dict[Term, int]

    def times(self, other: "_Product", k: int = 1) -> "_Product":
        powers = dict(self.powers)
        for base, count in other.powers.items():
            powers[base] = powers.get(base, 0) + k * count
        return _Product(self.scale * other.scale**k, {x: n for x, n in powers.items() if n})


def neat(term: Term) -> Term:
    """An equal term wherever this one is defined, with like terms and factors collected."""
    return _total(_summands(term))


def balanced(margin: Term) -> tuple[Term, Term]:
    """The larger side of margin >= 0 and the smaller, with nothing subtracted if that can be."""
    parts = _summands(margin)
    if not (added := [x for x in parts if x.scale > 0]):
        return _total(parts), ZERO
    return _total(added), _total(x._replace(scale=-x.scale) for x in parts if x.scale < 0)


def _summands(term: Term) -> list[_Product]:
    if len(order := subterms(term, has_name)) > MAX_SUBTERMS:
        return [_atom(term)]
    known: dict[Term, list[_Product]] = {}
    for part in order:
        args = {x: known.get(x, [_atom(x)]) for x in part.args}
        known[part] = _collected(_step(part, args))
    return known.get(term, [_atom(term)])


def _atom(term: Term) -> _Product:
    return _Product(Fraction(1), {term: 1}) if term.value is None else _Product(term.value, {})


def _step(term: Term, parts: dict[Term, list[_Product]]) -> list[_Product]:
    match term.op, term.args:
        case "add", [x, y]:
            return parts[x] + parts[y]
        case "sub", [x, y]:
            return parts[x] + [each._replace(scale=-each.scale) for each in parts[y]]
        case "mul", [x, y] if x.value == -1:
            return [each._replace(scale=-each.scale) for each in parts[y]]
        case "mul" | "div", [x, y] if parts[y]:
            product = _factor(parts[x]).times(_factor(parts[y]), 1 if term.op == "mul" else -1)
            return _opened(product)
        case "mul", _:
            return []
        case "pow", [x, y] if parts[x] and (k := _total(parts[y]).value) is not None:
            if k.denominator == 1 and abs(k) <= MAX_POWER:
                return [_atom(ONE).times(_factor(parts[x]), int(k))]
        case "exp", [x]:
            return [_exponential(parts[x])]
    new = rebuilt(term, {x: _total(each) for x, each in parts.items()})
    new = tidy(new) if new.op in ("pow", "xlogy", "chance") else new
    return [_atom(_VALUES.get((new.op, new.args[0]), new) if new.args else new)]


def _opened(product: _Product) -> list[_Product]:
    """A sum that is multiplied by 1 or -1 needs no brackets."""
    match [*product.powers.items()]:
        case [(Term(op="add" | "sub") as total, 1)] if abs(product.scale) == 1:
            return [x._replace(scale=x.scale * product.scale) for x in _summands(total)]
    return [product]


def _exponential(parts: list[_Product]) -> _Product:
    """exp(k log x) is x^k."""
    result, rest = _atom(ONE), []
    for part in parts:
        logs = [x for x, count in part.powers.items() if x.op == "log" and count == 1]
        if len(logs) == 1:
            power = _total([part.times(_atom(logs[0]), -1)])
            result = result.times(_atom(tidy(logs[0].args[0] ** power)))
        else:
            rest.append(part)
    return result.times(_atom(exp(_total(rest)))) if rest else result


def _collected(parts: Iterable[_Product]) -> list[_Product]:
    found: dict[object, _Product] = {}
    for part in parts:
        like = found.get(key := frozenset(part.powers.items()))
        found[key] = part if like is None else like._replace(scale=like.scale + part.scale)
    return [part for part in found.values() if part.scale]


def _factor(parts: list[_Product]) -> _Product:
    return parts[0] if len(parts) == 1 else _atom(_total(parts))


def _total(parts: Iterable[_Product]) -> Term:
    """What is added comes first."""
    total = None
    for part in sorted(parts, key=lambda part: part.scale < 0):
        if total is None:
            total = _written(part)
        else:
            size = _written(part._replace(scale=abs(part.scale)))
            total = total + size if part.scale > 0 else total - size
    return total or ZERO


def _written(product: _Product) -> Term:
    scale, powers = product
    if not powers:
        return number(scale)
    factors = [
        (x.args[0], k // 2) if x.op == "pow" and x.args[1].value == HALF and k % 2 == 0 else (x, k)
        for x, k in powers.items()
    ]
    for i, (x, k) in enumerate(factors):
        if scale < 0 and x.op == "sub" and k % 2 and not has_name(x):
            scale, factors[i] = -scale, (neat(x.args[1] - x.args[0]), k)
    factors.sort(key=lambda pair: (bool(pair[0].free), bool(pair[0].args)))
    top, bottom = (
        reduce(Term.__mul__, (x ** abs(k) for x, k in factors if k * side > 0), number(n))
        for n, side in zip(scale.as_integer_ratio(), (1, -1), strict=True)
    )
    return tidy(top / bottom)
