"""The signs that a glance at the ends of the ranges settles, in floating point.

An inexact result is widened generously, so that the checker's enclosure lies inside it.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from math import inf
from typing import TypeAlias

from verify.checker.language.functions import Need
from verify.checker.language.goals import Cell
from verify.checker.language.terms import Term, subterms
from verify.search.claims.outcomes import Work

Span: TypeAlias = tuple[float, float]

ANY: Span = (-inf, inf)
_FIXED: dict[str, Span] = {
    **dict.fromkeys(("sin", "cos"), (-1.0, 1.0)),
    **dict.fromkeys(("Phi", "tail"), (0.0, 1.0)),
    "pi": (3.141592653, 3.141592654),
    "factorial": (1.0, inf),
    "binomial": (0.0, inf),
}


def _is_short(x: float) -> bool:
    return math.isinf(x) or (math.frexp(x)[0] * 2**24).is_integer()


def _widened(low: float, high: float) -> Span:
    return (
        low if _is_short(low) else low - abs(low) * 1e-12,
        high if _is_short(high) else high + abs(high) * 1e-12,
    )


def _sum(x: float, y: float, side: int) -> float:
    if math.isinf(x) or math.isinf(y):
        return side * inf if side * inf in (x, y) else x + y
    exact = x == 0 or y == 0 or (x + y - x == y and x + y - y == x and _is_short(x + y))
    return x + y if exact else x + y + side * 1e-12 * (abs(x) + abs(y))


def _times(x: Span, y: Span) -> Span:
    ends = [0.0 if u == 0 or v == 0 else u * v for u in x for v in y]
    return _widened(min(ends), max(ends))


def _inverse(x: Span) -> Span:
    if x[1] <= 0 and x[0] < 0:
        return _negated(_inverse(_negated(x)))
    return _widened(1 / x[1], 1 / x[0] if x[0] else inf) if x[0] >= 0 and x[1] > 0 else ANY


def _negated(x: Span) -> Span:
    return -x[1], -x[0]


def _absolute(x: Span) -> Span:
    return max(x[0], -x[1], 0.0), max(-x[0], x[1])


def _rising(f: Callable[[float], float], x: Span, *exact: float) -> Span:
    low, high = f(x[0]), f(x[1])
    return (
        low if x[0] in exact or math.isinf(low) else low - abs(low) * 1e-12,
        high if x[1] in exact or math.isinf(high) else high + abs(high) * 1e-12,
    )


def _exp(x: Span) -> Span:
    low, high = _rising(math.exp, (min(max(x[0], -200), 200), min(max(x[1], -200), 200)))
    return 0.0 if x[0] < -200 else low, inf if x[1] > 200 else high


def _log(x: Span) -> Span:
    return _rising(lambda z: math.log(z) if z > 0 else -inf, x, 1) if x[1] > 0 else ANY


def _power(x: Span, y: Span, r: Fraction | None) -> Span:
    if r is not None and r < 0:
        return _inverse(_power(x, _negated(y), -r))
    if r is not None and r.denominator == 1 and 0 < r <= 8:
        x = x if r % 2 else _absolute(x)
        return _widened(x[0] ** int(r), x[1] ** int(r))
    if r is not None and r > 0 and r % 2 != 1:
        x = _absolute(x) if r % 2 == 0 else (max(x[0], 0.0), x[1])
    return _exp(_times(y, _log(x))) if x[0] >= 0 and x[1] > 0 else ANY


class Spans:
    def __init__(self, cell: Cell, work: Work) -> None:
        self.work, self.known, self.box = work, dict[Term, Span](), dict[str, Span]()
        for b in cell.binders:
            low, high = self.of(b.low)[0] if b.low else -inf, self.of(b.high)[1] if b.high else inf
            self.box[b.name] = low, high

    def shows(self, need: Need) -> bool:
        term, kind = need
        if term.value is not None:
            return {">": term.value > 0, ">=": term.value >= 0, "!=": term.value != 0}[kind]
        low, high = self.of(term)
        return low > 0 or (kind == ">=" and low == 0) or (kind == "!=" and high < 0)

    def of(self, term: Term) -> Span:
        for part in subterms(term, self.known.__contains__):
            self.work.spend(8)
            try:
                low, high = self._step(part)
            except ArithmeticError:
                low, high = ANY
            # Far from 1, a product might overflow or underflow unseen.
            tame = all(x == 0 or math.isinf(x) or 1e-30 < abs(x) < 1e30 for x in (low, high))
            if not tame:
                low, high = -inf if low < 0 else 0.0, inf if high > 0 else 0.0
            self.known[part] = (low, high) if low <= high else ANY
        return self.known[term]

    def _step(self, term: Term) -> Span:
        if (c := term.value) is not None:
            near = float(c)
            slack = 0 if near == c and _is_short(near) else abs(near) * 1e-12 + 1e-200
            return near - slack, near + slack
        if term.op in _FIXED or term.op in ("variable", "sum"):
            return self.box.get(term.name) or _FIXED.get(term.op, ANY)
        match term.op, [self.known[arg] for arg in term.args]:
            case "add" | "sub", [x, y]:
                y = y if term.op == "add" else _negated(y)
                return _sum(x[0], y[0], -1), _sum(x[1], y[1], 1)
            case "mul" | "div", [x, y]:
                return _times(x, y if term.op == "mul" else _inverse(y))
            case "pow", [x, y]:
                return _power(x, y, term.args[1].value)
            case "max" | "min", [x, y]:
                pick = max if term.op == "max" else min
                return pick(x[0], y[0]), pick(x[1], y[1])
            case "atan", [x]:
                return _rising(math.atan, x, 0)
            case "exp" | "log" | "abs" | "chance", [x]:
                return {"exp": _exp, "log": _log, "abs": _absolute}.get(term.op, lambda z: z)(x)
        return ANY
