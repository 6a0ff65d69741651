"""The same goal on a cell that is written in a handier way: Fourier-Motzkin elimination."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, product
from typing import NamedTuple

from verify.checker.language.functions import Need
from verify.checker.language.goals import Binder, Cell, Goal, sign
from verify.checker.language.terms import ONE, ZERO, Term, substituted, variable
from verify.search.claims.plans import Move, Part, Plan, Tools

MAX_POOL = 40


class Known(NamedTuple):
    """A consequence of the cell's constraints. `why` is empty for one of these."""

    need: Need
    why: tuple[Plan, ...] = ()


class Bound(NamedTuple):
    end: Term
    known: Known

    @property
    def is_open(self) -> bool:
        return self.known.need.kind == ">"


class Recast:
    """A cell that holds the old one, with the variables of `order` alone, in that order.

    A `wide` one has no conditions, and of two rival bounds it keeps the later.
    """

    def __init__(self, old: Cell, order: Sequence[str], tools: Tools, wide: bool = False) -> None:
        self.old, self.tools, self.wide = old, tools, wide
        self.pool = [Known(need) for need in old.constraints()]
        self.unsolved: list[Known] = []
        self.used: list[Known] = []
        # Differences of two bounds, of which neither is always the tighter.
        self.rivals: list[Term] = []
        dropped = [x for x in old.names if x not in order]
        binders = [self._eliminate(x, x in order) for x in reversed([*order, *dropped])]
        kept = [known for known in self.unsolved if known.need.term.free <= set(order)]
        kept = [] if wide else kept
        self.is_exact = len(kept) == len(self.unsolved)
        self.used += kept
        conditions = tuple(dict.fromkeys(known.need for known in kept))
        self.cell = Cell(tuple(binders[::-1][: len(order)]), conditions)

    def plan(self, goal: Goal, part: Part | None = None) -> Plan:
        general = goal._replace(cell=self.cell)
        needs = [plan for known in self.used for plan in known.why]
        return instance(goal, general, {}, needs, part)

    def _eliminate(self, x: str, keep: bool) -> Binder:
        mine = [known for known in self.pool if x in known.need.term.free]
        self.pool = [known for known in self.pool if x not in known.need.term.free]
        sides: dict[int, list[Bound]] = {1: [], -1: []}
        for known in mine:
            if (found := self._bound(known, x)) is None:
                self.unsolved.append(known)
            else:
                sides[found[0]].append(found[1])
        for low, high in product(sides[1], sides[-1]):
            gap = self.tools.spread(high.end - low.end)
            if len(self.pool) < MAX_POOL and not (gap.value is not None and gap.value > 0):
                rows = [((bound.known.need.term, 1),) for bound in (low, high)]
                strict = low.is_open or high.is_open
                self.pool.append(self._derived(gap, strict, rows, low.known, high.known))
        below, above = (self._tightest(sides[s], s) if keep else None for s in (1, -1))
        ends = [bound and bound.end for bound in (below, above)]
        opens = [bound is None or bound.is_open for bound in (below, above)]
        return Binder(x, ends[0], ends[1], opens[0], opens[1], self.old.binder(x).kind)

    def _bound(self, known: Known, x: str) -> tuple[int, Bound] | None:
        """The constraint as a lower bound on x (1), or as an upper one (-1)."""
        (term, kind), v, tools = known.need, variable(x), self.tools
        for side, (mine, end) in ((1, term.args), (-1, term.args[::-1])) * (term.op == "sub"):
            if mine is v and x not in end.free:
                return side, Bound(end, known)
        for factor, k in tools.factors(term)[1]:
            if k == 1 and (root := linear_root(factor, x, tools)) is not None:
                end = root
                rate = tools.simplest((v - end) / term)
                survey = tools.survey(self.old)
                signed = survey if rate.free else tools.survey(Cell())
                if signed.is_nonzero(rate) and survey.is_defined(rate) and survey.is_defined(end):
                    side = signed.sign(rate) or 1
                    margin, rate = (v - end, rate) if side > 0 else (end - v, -rate)
                    rows = [((term, 1), (rate, 1))]
                    found = self._derived(margin, kind == ">", rows, known, Need(rate, ">"))
                    return side, Bound(end, found)
        return None

    def _derived(
        self, margin: Term, strict: bool, rows: Sequence[object], *sources: Known | Need
    ) -> Known:
        needs = [x for s in sources for x in (s.why if isinstance(s, Known) else [s])]
        terms = [source.term for source in sources if isinstance(source, Need)]
        plan = Plan(Goal(self.old, margin, strict), "sum", tuple(rows), (), needs, terms)
        return Known(sign(margin, strict), (plan,))

    def _tightest(self, bounds: list[Bound], side: int) -> Bound | None:
        best = bounds[0] if bounds else None
        for other in bounds[1:] if best else ():
            gap = other.end - (best or other).end
            lead = self.tools.survey(self.old if gap.free else Cell()).sign(gap)
            if lead is None and self.wide:
                best = other
            elif lead is None:
                self.rivals.append(gap)
                self.unsolved.append(other.known)
            elif lead == side or (lead == 0 and other.is_open):
                best = other
        self.used += [best.known] if best else []
        return best


def linear_root(factor: Term, x: str, tools: Tools) -> Term | None:
    """The value of x at which the factor vanishes, if it is linear in x."""
    ring, top, bottom = tools.polynomial(factor)
    moving = [i for i in ring.present(top) if x in ring.generators[i].base.free]
    if len(moving) != 1 or ring.generators[moving[0]].power(1) is not variable(x):
        return None
    if top.degrees()[moving[0]] != 1 or not bottom.is_one():
        return None
    start, next_ = (substituted(factor, {x: z}) for z in (ZERO, ONE))
    return tools.simplest(start / (start - next_))


def fresh_name(cell: Cell) -> str:
    return next(f"j{i}" for i in count() if f"j{i}" not in cell.names)


def instance(
    goal: Goal,
    general: Goal,
    values: dict[str, Term],
    needs: Sequence[Need | Plan] = (),
    part: Part | None = None,
) -> Plan:
    """The rule `instance`. A variable that has no value stands for itself."""
    point = tuple(values.get(x, variable(x)) for x in general.cell.names)
    hints = general.cell.binders, general.cell.conditions, general.margin, point
    terms = [*values.values(), goal.margin] if values else []
    return Plan(goal, "instance", hints, [part or general], needs, terms)


def unused(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Drop the variables that the margin does not mention."""
    order = [x for x in goal.cell.names if x in goal.margin.free]
    if order != goal.cell.names:
        recast = Recast(goal.cell, order, tools)
        if tools.allows(goal._replace(cell=recast.cell)):
            yield Move(recast.plan(goal), final=recast.is_exact)


def conditions(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Turn conditions into ends of ranges, or do without them."""
    binders, given = goal.cell
    if not given:
        return
    recast = Recast(goal.cell, goal.cell.names, tools)
    fewer = len(recast.cell.conditions) < len(given)
    if fewer and tools.allows(goal._replace(cell=recast.cell)):
        yield Move(recast.plan(goal), final=bool(tools.survey(goal.cell).points))
    for kept in dict.fromkeys([(), *(given[:i] + given[i + 1 :] for i in range(len(given)))]):
        if tools.allows(general := goal._replace(cell=Cell(binders, kept))):
            yield Move(instance(goal, general, {}))
            return
    for x in reversed(goal.cell.names):
        if any(x in need.term.free for need in given):
            yield Move(partial(_solved_for, goal, x, tools), int(x != binders[-1].name))


def _solved_for(goal: Goal, x: str, tools: Tools) -> Plan | None:
    recast = Recast(goal.cell, [*(y for y in goal.cell.names if y != x), x], tools, wide=True)
    general = goal._replace(cell=recast.cell)
    fits = tools.allows(general) and tools.survey(recast.cell).is_defined(goal.margin)
    return recast.plan(goal) if fits else None


def narrowed(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Leave out those values of the earlier variables for which a later range is empty."""
    binders, given = goal.cell
    for i, b in enumerate(binders):
        if b.low and b.high and b.mentions and not given:
            room = sign(b.high - b.low, b.low_open or b.high_open)
            if not tools.survey(Cell(binders[:i])).allows(room):
                recast = Recast(goal.cell, goal.cell.names, tools)
                if recast.cell != goal.cell and not recast.cell.conditions:
                    yield Move(recast.plan(goal), final=True)
                return


def empty(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Show that the cell has no point."""
    cell = goal.cell
    for (term, kind), why in Recast(cell, [], tools).pool:
        if not tools.survey(Cell()).allows(Need(term, kind)):
            yield Move(_contradiction(goal, Need(term, kind), why), final=True)
    for i, need in enumerate(cell.conditions):
        wider = Cell(cell.binders, cell.conditions[:i] + cell.conditions[i + 1 :])
        if tools.allows(Goal(wider, -need.term, need.kind == ">=")):
            yield Move(_contradiction(goal, need, (), wider))


def _contradiction(goal: Goal, need: Need, why: Sequence[Plan], wider: Cell = Cell()) -> Plan:  # noqa: B008
    """The need follows from the cell's constraints, and its opposite holds on a wider cell."""
    opposite = Goal(goal.cell, -need.term, need.kind == ">=")
    g = need.term if need.kind == ">=" else -need.term
    facts = [*why, instance(opposite, opposite._replace(cell=wider), {})]
    return Plan(goal, "split", ("empty", g, None), (), facts)
