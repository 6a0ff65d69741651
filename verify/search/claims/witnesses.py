"""The search for a point at which a claim is false, or has no value."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import permutations, product, takewhile
from math import inf, isfinite
from random import Random
from typing import TypeAlias

from flint import fmpq

from verify.checker.language.functions import FUNCTIONS, Need
from verify.checker.language.goals import Cell, Claim, Goal
from verify.checker.language.proofs import Proof
from verify.checker.language.terms import Term, number, substituted, subterms
from verify.exact.roots import Root
from verify.formats.algebraic import AlgebraicNumber
from verify.search.claims import boxes, descent, numerals, polys
from verify.search.claims.balls import MAX_TERMS, Balls, Point, fraction, is_known, whole
from verify.search.claims.charts import Chart, Reading
from verify.search.claims.domains import undefined_part
from verify.search.claims.outcomes import Refuted, Work, portion
from verify.search.claims.spans import Spans

Close: TypeAlias = Callable[[Goal], Proof | None]
Values: TypeAlias = Mapping[str, Term]

QUICK, THOROUGH, SHORTENING, SUMMING = 100_000, 800_000, 300_000, 1_500_000
FINE, FINEST = 1024, 4000  # bits: for a sign that the search cannot tell, and for a constant's
MAX_TRIES = 6  # of each kind of point that is put to the checker in vain
TOUCHING = -100  # the size of a margin that may be 0 nearby


class _Found(Exception):
    def __init__(self, refuted: Refuted) -> None:
        self.refuted = refuted


def refute(claim: Claim, work: Work, close: Close, thorough: bool) -> Refuted | None:
    """A point where the claim is false; failing that, one where it is undefined."""
    hunts = [_Hunt(claim, i, work, close) for i in range(len(claim.goals()))]
    links = hunts[len(hunts) - len(claim.links) :]
    try:
        for hunt in hunts:
            hunt.glance(QUICK // len(links) if hunt in links else QUICK // 10)
        if thorough:
            _pursue(hunts, links)
    except _Found as found:
        return found.refuted
    return next((hunt.undefined for hunt in hunts if hunt.undefined), None)


def _pursue(hunts: list["_Hunt"], links: list["_Hunt"]) -> None:
    """Exact methods end the matter, but at a high degree they cost more than all the rest."""
    steps = [
        *((hunt, _Hunt.exactly, QUICK) for hunt in hunts),
        *((hunt, _Hunt.search, THOROUGH // len(links)) for hunt in links),
        *((hunt, _Hunt.search_domain, THOROUGH // 4 // len(links)) for hunt in hunts),
        *((hunt, _Hunt.exactly, polys.MAX_WORK) for hunt in hunts),
    ]
    for hunt, step, allowed in steps:
        if not (hunt.holds or any(other.undefined for other in hunts)):
            step(hunt, allowed)


def closest(goal: Goal, work: Work) -> dict[str, Fraction]:
    """Where the two sides were seen closest. It is empty if they were not seen at all."""
    chart = Chart(goal, work)
    with portion(work, 3 * QUICK) as chart.work:
        start = descent.lowest(descent.scattered(chart, 100, False))
        descent.descended(chart, start, 2, False)
    seen = [r for r in chart.readings.values() if r.size < inf]
    return dict(min(seen, key=lambda r: r.size).point) if seen else {}


class _Hunt:
    """For a point that breaks one of a claim's goals. A false one ends it, by raising _Found."""

    def __init__(self, claim: Claim, index: int, work: Work, close: Close) -> None:
        self.claim, self.index, self.work, self.close = claim, index, work, close
        self.goal = claim.goals()[index]
        self.chart = Chart(self.goal, work, self._watch, precision=FINE * self.goal.strict)
        self.sums = [part for part in subterms(self.goal.margin) if part.op == "sum"]
        self.undefined: Refuted | None = None
        self.holds = False
        self.tries = dict.fromkeys(("false", "tie", "undefined"), MAX_TRIES)
        self.tried: set[tuple[object, ...]] = set()

    def glance(self, allowed: int) -> None:
        chart = self.chart
        if not chart.binders:
            chart.longest, chart.precision = MAX_TERMS, FINEST
            allowed = 4 * SUMMING
        with portion(self.work, allowed) as chart.work:
            start = descent.lowest(descent.scattered(chart, 120, False))
            self._corners()
            self._touch(descent.descended(chart, start, 1, False))
            if (
                len(chart.binders) == 1
            ):  # One term that is tiny may hide a dip in the relative size.
                chart.relative = False
                self._touch(descent.descended(chart, start, 1, False))
        chart.relative = True

    def exactly(self, allowed: int) -> None:
        with portion(self.work, allowed) as work:
            self._decide(work)

    def _decide(self, work: Work) -> None:
        """A rational goal is decided outright, and so are its divisors."""
        cell, margin, _ = self.goal
        for (term, kind), is_vital in self._needs().items():
            vital = Goal(cell, abs(term) if kind == "!=" else term, kind != ">=")
            if self.undefined is None:
                match polys.examined(vital, work):
                    case Fraction() as x:
                        self._offer_undefined({cell.names[0]: number(x)})
                    case Root() as root if is_vital:
                        self.undefined = self._root(term, root)
        match None if self.undefined else polys.examined(self.goal, work):
            case Proof():
                self.holds = True
            case Fraction() as x:
                self.chart.precision = FINEST
                self._false_at({cell.names[0]: x})
            case Root() as root:
                raise _Found(self._root(margin, root))

    def search(self, allowed: int) -> None:
        self.chart.precision = FINE
        for stage in _stages(self.chart, allowed, self.work):
            self._touch(stage)
        with portion(self.work, allowed // 3) as self.chart.work:
            for point in boxes.suspects(self.goal, self.chart.work):
                self.chart.read(self.chart.spot(point))
        self._lengthen()

    def _lengthen(self) -> None:
        """Let each integer run on, in sums far longer than were worked out so far."""
        chart, short = self.chart, self.chart.longest
        if self.sums and chart.readings:
            start, chart.longest = descent.lowest(chart.readings.values()), MAX_TERMS
            with portion(self.work, SUMMING) as chart.work:
                for i, b in enumerate(chart.binders):
                    if b.stride and not (b.high and b.high.free):
                        descent.doubled(chart, start, i)
            chart.longest = short

    def search_domain(self, allowed: int) -> None:
        """Each thing that must not be negative, or 0, is a goal of its own."""
        needs = [need for need in self._needs() if not _is_linear(need.term)]
        for term, kind in needs:
            goal = Goal(self.goal.cell, abs(term) if kind == "!=" else term, kind != ">=")
            chart = Chart(goal, self.work, self._watch_domain)
            for reading in _stages(chart, allowed // len(needs), self.work):
                for values in self._guesses(reading) if goal.strict else ():
                    self._offer_undefined(values)
                if self.undefined:
                    return

    def _needs(self) -> dict[Need, bool]:
        """Those that are not plainly met, and whether the margin cannot do without each."""
        spans, found = Spans(self.goal.cell, self.work), dict[Need, bool]()
        for part in subterms(self.goal.margin):
            ways = FUNCTIONS[part.op].domain(*part.args) if part.args else [[]]
            for need in ways[0]:
                if need.kind in (">", ">=", "!=") and need.term.free and not spans.shows(need):
                    found[need] = found.get(need) or len(ways) == 1
        return found

    def _watch(self, reading: Reading) -> None:
        point = reading.point
        if reading.margin < 0:
            self._false_at(point)
        elif not is_known(reading.margin):
            self._watch_domain(reading)
        elif self.goal.strict and isinstance(reading.margin, fmpq):
            self._false_at(point)
        elif self.goal.strict and self.tries["tie"] > 0 and _is_short(point):
            self._offer_tie(_terms(point))

    def _watch_domain(self, reading: Reading) -> None:
        point = reading.point
        if self.undefined is None and self.tries["undefined"] > 0 and not self._is_long(point):
            if self._offer_undefined(_terms(point)):
                point = self._shortened(point, lambda r: not is_known(r.margin))
                self._offer_undefined(_terms(point))
            else:
                self.tries["undefined"] -= 1

    def _is_long(self, point: Point) -> bool:
        """Whether a sum is too long to have been worked out there."""
        balls = Balls(point, self.work, self.chart.longest)
        return any(balls.of(x.args[3]) - balls.of(x.args[2]) > balls.longest for x in self.sums)

    def _false_at(self, point: Point) -> None:
        def fails(r: Reading) -> bool:
            return bool(r.margin < 0 or (self.goal.strict and r.margin == 0))

        if self.tries["false"] > 0:
            self.tries["false"] -= 1
            for candidate in (self._shortened(point, fails), point):
                if found := self._certified("false", _terms(candidate)):
                    raise _Found(found)

    def _offer_tie(self, values: Values) -> None:
        self.tries["tie"] -= 1
        if found := self._certified("false", values):
            raise _Found(found)

    def _offer_undefined(self, values: Values) -> bool:
        part = None
        with portion(self.work, QUICK) as work:
            inner = undefined_part(substituted(self.goal.margin, values), work, self._vanishes)
            typed = subterms(self.goal.margin) if inner else ()
            part = next((x for x in typed if substituted(x, values) is inner), inner)
        if part and (found := self._certified("undefined", values)):
            self.undefined = found._replace(undefined=part)
            return True
        return False

    def _vanishes(self, term: Term) -> bool:
        return all(self.close(Goal(Cell(), x, False)) for x in (term, -term))

    def _certified(self, kind: str, values: Values) -> Refuted | None:
        """With proofs that the point lies in the cell, and that the goal fails if it is "false"."""
        cell, margin, strict = self.goal
        hints = (kind, self.index, tuple(values[name] for name in cell.names))
        if hints in self.tried:
            return None
        self.tried.add(hints)
        balls = Balls({}, self.work)
        kinds = (need.term for b in cell.binders for need in b.lattice(values[b.name]))
        if any(whole(balls.of(x)) is None for x in kinds):
            return None
        goals = [Goal(Cell(), substituted(x, values), k == ">") for x, k in cell.constraints()]
        goals += [Goal(Cell(), -substituted(margin, values), not strict)] * (kind == "false")
        proofs = (boxes.evaluated(goal, self.work) or self.close(goal) for goal in goals)
        parts = tuple(takewhile(bool, proofs))
        if len(parts) < len(goals):
            return None
        root = Proof("refutation", hints, tuple(filter(None, parts)))
        return Refuted(root, self.index, dict(values))

    def _root(self, term: Term, root: Root) -> Refuted:
        hints = ("tie", self.index, term, polys.factor_hint(root.factor, (), [root]))
        point = {self.goal.cell.names[0]: AlgebraicNumber(root.factor, root.low, root.high)}
        part = None if term is self.goal.margin else term
        return Refuted(Proof("refutation", hints), self.index, {**point}, part)

    def _corners(self) -> None:
        """An irrational end is a point that no rational reaches."""
        ends = [
            [end for end, is_open in ((b.low, b.low_open), (b.high, b.high_open)) if not is_open]
            for b in self.chart.binders
        ]
        for corner in product(*ends) if 0 < len(ends) <= 3 else ():
            values: dict[str, Term] = {}
            for b, end in zip(self.chart.binders, corner, strict=True):
                if end and end.free <= values.keys():
                    values[b.name] = substituted(end, values)
            if len(values) == len(ends) and any(x.value is None for x in values.values()):
                self._offer_exact(values)

    def _touch(self, reading: Reading) -> None:
        """Where the margin all but vanishes, it may be 0, or jump, at a closed form."""
        for values in self._guesses(reading):
            self._offer_exact(values)

    def _offer_exact(self, values: Values) -> None:
        margin = Balls({}, self.work, self.chart.longest).of(substituted(self.goal.margin, values))
        if not is_known(margin):
            if self.undefined is None:
                self._offer_undefined(values)
        elif margin < 0 or (self.goal.strict and not margin > 0 and self.tries["tie"] > -MAX_TRIES):
            self._offer_tie(values)

    def _guesses(self, reading: Reading) -> Iterator[Values]:
        if reading.point and reading.size < TOUCHING // 2:
            constants = [x for x in subterms(self.goal.margin) if x.args and not x.free][:12]
            values: dict[str, Term] = {}
            for b, (base, _, step) in zip(self.chart.binders, reading.spot, strict=True):
                x = reading.point[b.name]
                if abs(fraction(step)) < numerals.CLOSE and not b.stride:
                    values[b.name] = substituted(base, values)
                else:
                    found = () if b.stride else numerals.guesses(x, constants, self.work)
                    values[b.name] = next(iter(found), number(x))
            yield values

    def _shortened(self, point: Point, fails: Callable[[Reading], bool]) -> Point:
        """A point that fails in the same way, in numbers that are short to say."""
        chart, best, before = self.chart, dict(point), self.chart.work

        def take(changes: Point) -> bool:
            reading = chart.look(best | dict(changes))
            if reading.place is not None and fails(reading):
                best.update(changes)
                return True
            return False

        with portion(self.work, SHORTENING) as chart.work:
            for digits in range(1, 20 if len(best) > 1 else 0):
                if take({name: numerals.rounded(x, digits)[0] for name, x in best.items()}):
                    break
            for name in [*best] * min(len(best), 2):
                chart.work.spend(1000)
                any(take({name: x}) for x in numerals.shorter(best[name]))
        chart.work = before
        return best


def _stages(chart: Chart, allowed: int, work: Work) -> Iterator[Reading]:
    """The lowest reading of each way of looking. Each way has its share of the allowance."""
    size, found = len(chart.binders), list[Reading]()
    if size == 0:
        return
    with portion(work, allowed // 5) as chart.work:
        descent.scattered(chart, 500 * size, True)
    seen = [r for r in chart.readings.values() if r.size < inf] or [*chart.readings.values()]
    if not seen:
        return
    inner = [r for r in seen if isfinite(r.size) and r.size > -25] or seen
    starts = [descent.lowest(seen), *sorted(inner, key=lambda r: r.size)[:2]]
    starts = starts[:1] if size == 1 else starts + Random(0).choices(inner, k=8)

    def descents() -> Iterator[Reading]:
        for start in starts:
            if size > 1:
                yield descent.polished(chart, start, 12)
            yield descent.descended(chart, start, 1 if size == 1 else 3, True)

    def profiles() -> Iterator[Reading]:
        for start, pair in product(starts[1:3], permutations(range(size), 2)):
            yield descent.profiled(chart, start, *pair)

    stepped = any(b.stride for b in chart.binders)
    ways = [
        (True, 4, descents()),
        (False, 8, descents()),
        (True, 5, profiles()),
        *[(True, 4, descent.lattice(chart))] * stepped,
    ]
    for chart.relative, share, readings in ways:
        with portion(work, allowed // share) as chart.work:
            found.extend(readings)
        yield from sorted(found, key=lambda r: r.size)[:4]
        found.clear()


def _is_linear(term: Term) -> bool:
    """Then its least values are at corners, and its zeros are landmarks."""
    return all(
        not part.args
        or part.op in ("add", "sub")
        or (part.op == "mul" and not part.args[0].free)
        or (part.op in ("mul", "div") and not part.args[1].free)
        for part in subterms(term, lambda part: not part.free)
    )


def _terms(point: Point) -> dict[str, Term]:
    return {name: number(x) for name, x in point.items()}


def _is_short(point: Point) -> bool:
    """Elsewhere, a sign that cannot be told is more likely lost in cancellation than 0."""
    return all(x.denominator <= 100 and abs(x) <= 20 for x in point.values())
