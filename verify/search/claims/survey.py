"""The signs that terms take at a spread of points of a cell. They guide, and prove nothing."""

import operator
from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random

from flint import arb, fmpq

from verify.checker.language.functions import FUNCTIONS, Need
from verify.checker.language.goals import Binder, Cell
from verify.checker.language.terms import ZERO, Term, number, subterms
from verify.search.claims.balls import NAN, Balls, Point, Real, exact, fraction, is_known, whole
from verify.search.claims.outcomes import Work
from verify.search.claims.samples import SHARES, point_at, points

MAX_SUMMED = 400
_COUNTS = {"tail": 1, "sum": 3, "factorial": 0, "binomial": 0}  # which argument
_QUICK = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}


class Survey:
    """Each subterm is evaluated once, at all the points together."""

    def __init__(self, spread: Sequence[Point], work: Work) -> None:
        self.points, self.work = spread, work
        self.balls = [Balls(point, work, MAX_SUMMED) for point in spread]
        self.known: dict[Term, list[Real]] = {}
        self.skipped: set[int] = set()  # the points at which a count was too large to evaluate
        self.seen: dict[Term, frozenset[int]] = {}

    def values(self, term: Term) -> list[Real]:
        for part in subterms(term, self.known.__contains__):
            self.known[part] = self._step(part)
            if part.op in _COUNTS:
                counts = self.known[part.args[_COUNTS[part.op]]]
                self.skipped |= {i for i, count in enumerate(counts) if count > MAX_SUMMED}
        return self.known[term]

    def _step(self, term: Term) -> list[Real]:
        count = len(self.points)
        self.work.spend(6 + count * (1 if term.op in (*_QUICK, "number") else 6))
        if term.value is not None:
            return [exact(term.value)] * count
        if term.op in _QUICK:
            return list(map(_QUICK[term.op], *(self.known[arg] for arg in term.args)))
        if term.op == "sum" or not term.args:
            return [balls.of(term) for balls in self.balls]
        rows = list(zip(self.balls, *(self.known[arg] for arg in term.args), strict=True))
        found = [self._apply(term, *row) for row in rows[: count if term.free else 1]]
        return found if term.free else found * count

    def _apply(self, term: Term, balls: Balls, *args: Real) -> Real:
        slow = term.op == "tail" and term.args[1].free and args[1] > MAX_SUMMED
        if slow or not all(map(is_known, args)):
            return NAN
        return FUNCTIONS[term.op].enclosure(balls, *args)

    def signs(self, term: Term) -> frozenset[int]:
        """0 stands for an exact zero, or for a term that cannot be told from 0 anywhere."""
        if term not in self.seen:
            values = self.values(term)
            self.work.spend(5 + len(values))
            found = {sign for x in values if (sign := sign_of(x)) is not None}
            if not found and any(is_known(x) and abs(x) < arb(2) ** -100 for x in values):
                found = {0}
            self.seen[term] = frozenset(found)
        return self.seen[term]

    def sign(self, term: Term) -> int | None:
        """The one sign that the term takes, apart from zeros; 0 if it has only zeros."""
        found = self.signs(term)
        return sum(found) if found and not {-1, 1} <= found else None

    def vanishes(self, term: Term) -> bool:
        return self.signs(term) == {0}

    def nearly_touches(self, term: Term) -> bool:
        """Whether the term is somewhere far smaller than it usually is."""
        sizes = sorted(abs(arb(x).mid()) for x in self.values(term) if is_known(x))
        return not sizes or self.vanishes(term) or not sizes[0] * 10**6 > sizes[len(sizes) // 4]

    def is_constant(self, term: Term) -> bool:
        values = self.values(term)[:4]
        return all(arb(x).overlaps(arb(values[0])) for x in values)

    def is_nonzero(self, term: Term) -> bool:
        return self.signs(term) in ({1}, {-1})

    def ratio(self, f: Term, g: Term) -> Term | None:
        """The positive rational f/g, if it is the same at the first few points."""
        pairs = [(u, v) for u, v in zip(self.values(f), self.values(g), strict=True) if v > 0][:3]
        found = {fraction(u / v).limit_denominator(10**6) for u, v in pairs if is_known(u)}
        return number(min(found)) if len(found) == 1 and min(found) > 0 else None

    def is_defined(self, term: Term) -> bool:
        return all(is_known(x) or i in self.skipped for i, x in enumerate(self.values(term)))

    def allows(self, need: Need) -> bool:
        """Whether no point speaks against the need."""
        if need.kind == "integer":
            return all(whole(x) is not None or not is_known(x) for x in self.values(need.term))
        barred = {">=": {-1}, ">": {-1, 0}, "!=": {0}, "==": {-1, 1}}[need.kind]
        return self.signs(need.term).isdisjoint(barred)


def sign_of(x: Real) -> int | None:
    return 1 if x > 0 else -1 if x < 0 else 0 if isinstance(x, fmpq) else None


def surveyed(cell: Cell, work: Work) -> Survey:
    """With points on the closed faces too, where strict goals tend to fail."""
    size, random = len(cell.binders), Random(2)
    spread = list(points(cell, work, 40 if size < 4 else 64)) if size else _only_point(cell, work)
    for _ in range((2, 12, 24)[min(size, 3) - 1] if any(map(closed_ends, cell.binders)) else 0):
        shares = [random.choice(SHARES) for _ in cell.binders]
        point = point_at(cell, shares, work)
        for i, binder in enumerate(cell.binders):
            faces = closed_ends(binder)
            if point is not None and faces and (size == 1 or random.random() < 0.6):
                end = faces[len(spread) % len(faces)] if size == 1 else random.choice(faces)
                point = _moved(cell, point, i, end, shares, work)
        spread += [point] * (point is not None and point not in spread)  # type: ignore[list-item]
    return Survey(spread, work)


def _only_point(cell: Cell, work: Work) -> list[Point]:
    survey = Survey([{}], work)
    return [{}] * all(map(survey.allows, cell.conditions))


def closed_ends(binder: Binder) -> list[Term]:
    sides = ((binder.low, binder.low_open), (binder.high, binder.high_open))
    return [end for end, is_open in sides if end and not is_open]


def _moved(
    cell: Cell,
    point: Mapping[str, Fraction],
    i: int,
    end: Term,
    shares: list[Fraction],
    work: Work,
) -> Point | None:
    """The point with its i-th variable at an end, and the later ones at their old shares."""
    value = Balls(point, work).of(end)
    if not isinstance(value, fmpq):
        return point
    fixed = {name: point[name] for name in cell.names[:i]} | {cell.names[i]: fraction(value)}
    if cell.binders[i].stride and (fixed[cell.names[i]] - 1) % cell.binders[i].stride:
        return point
    rest = cell
    for name, x in fixed.items():
        rest = rest.at(name, ZERO + x)
    later = point_at(rest, shares[i + 1 :], work)
    whole_point = None if later is None else {**fixed, **later}
    inside = whole_point and all(map(Survey([whole_point], work).allows, cell.constraints()))
    return whole_point if inside else None
