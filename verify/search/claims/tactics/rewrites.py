"""The moves that change how a margin is written: its normal form, its corners and its floors."""

from collections.abc import Iterator
from functools import partial

from verify.checker.language.functions import Need, floor
from verify.checker.language.goals import Binder, Cell, Goal
from verify.checker.language.lemmas import lemma_named
from verify.checker.language.terms import (
    ONE,
    PI,
    Term,
    make,
    number,
    replaced,
    substituted,
    subterms,
    variable,
)
from verify.search.claims.algebra import is_arithmetic, linear_form, summands
from verify.search.claims.balls import whole
from verify.search.claims.normal import Hint, changed, normalised, rewritten
from verify.search.claims.plans import Move, Part, Plan, Tools, summed
from verify.search.claims.tactics.cells import fresh_name, instance
from verify.search.claims.tactics.cuts import by_sign, separate

MAX_STAIRS, MAX_ATAN_ROUNDS = 200, 50


def cancelled(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Drop the atoms that cancel, before the laws draw them into the rest."""
    parts = summands(goal.margin)
    shorter = linear_form((c, part) for part, c in parts.items())
    if not _atoms(goal.margin) <= _atoms(shorter):
        yield Move(partial(rewritten, goal, [[Hint(goal.margin, "equal", shorter)]]), final=True)


def _atoms(term: Term) -> set[Term]:
    return {part for part in subterms(term) if part.args and not is_arithmetic(part)}


def normal_form(goal: Goal, tools: Tools) -> Iterator[Move]:
    if tools.survey(goal.cell).points:
        margin, rounds = normalised(goal.cell, goal.margin, tools)
        if rounds:
            tools.restated.add(margin)
            yield Move(partial(rewritten, goal, rounds), final=True)


def corners(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Choose a side for the innermost abs, max or min, on the whole cell or on pieces of it."""
    found = [part for part in subterms(goal.margin) if part.op in ("abs", "max", "min")]
    if not found:
        return
    corner, survey = found[0], tools.survey(goal.cell)
    x, y = corner.args[0], corner.args[-1]
    switch = {"abs": x, "max": x - y, "min": y - x}[corner.op]
    hints = Hint(corner, "first"), Hint(corner, "second")
    if (side := survey.sign(switch)) is not None:
        yield Move(partial(rewritten, goal, [[hints[side < 0]]]))
    # If the margin has the sign with either side in place, then the switch does not matter.
    plains = [goal._replace(margin=changed(goal.margin, [hint])) for hint in hints]
    either = all(tools.allows(plain) and survey.is_defined(plain.margin) for plain in plains)
    if side is None and not either:
        yield Move(partial(separate, goal, tools, switch), final=True)

    def chosen(i: int, piece: Goal) -> Part:
        last = instance(plains[i]._replace(cell=piece.cell), plains[i], {}) if either else None
        return rewritten(piece, [[hints[i]]], last)

    if side is None or either:
        yield Move(by_sign(goal, switch, (partial(chosen, 0), partial(chosen, 1))), final=True)


def stairs(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Give a floor its value, on each of its few steps."""
    survey = tools.survey(goal.cell)
    for part in [part for part in subterms(goal.margin) if part.op == "floor"][:1]:
        x = part.args[0]
        if not x.free and (j := _nearest(x, tools)) is not None:
            yield Move(partial(rewritten, goal, [[Hint(part, "value", j)]]), final=True)
        seen = sorted({i for value in survey.values(part) if (i := whole(value)) is not None})
        if len(seen) == 1:
            yield Move(partial(rewritten, goal, [[Hint(part, "value", number(seen[0]))]]))
        elif seen and seen[-1] - seen[0] <= MAX_STAIRS:
            middle = (seen[0] + seen[-1] + 1) // 2
            yield Move(partial(separate, goal, tools, x - middle), final=True)


def _nearest(x: Term, tools: Tools) -> Term | None:
    """The integer that a constant seems to be."""
    survey = tools.survey(Cell())
    j = whole(survey.values(floor(x + ONE / 2))[0])
    return number(j) if j is not None and survey.vanishes(x - j) else None


def loose_floor(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Let a floor be any integer within 1 below its argument."""
    for part in [part for part in subterms(goal.margin) if part.op == "floor" and part.free][:1]:
        x, (binders, given) = part.args[0], goal.cell
        name = fresh_name(goal.cell)
        j = variable(name)
        cell = Cell((*binders, Binder(name, x - 1, x, True, False, "integer")), given)
        general = Goal(cell, replaced(goal.margin, {part: j}), goal.strict)
        below, above = (lemma(goal.cell, law, {"x": x}) for law in ("floor-below", "floor-above"))
        if tools.allows(general):
            yield Move(instance(goal, general, {name: part}, [below, above]), 1)


def rounded_ends(goal: Goal, tools: Tools) -> Iterator[Move]:
    """A range that ends at a floor, or starts at a ceiling, lies in the one without them."""
    for b in goal.cell.binders:
        for side, end in ((-1, b.low), (1, b.high)):
            for part, c in summands(end).items() if end and end.free else ():
                if end and part.op == "floor" and c * side > 0:
                    x, wider = part.args[0], replaced(end, {part: part.args[0]})
                    new = b._replace(high=wider) if side > 0 else b._replace(low=wider)
                    (old,), (need,) = ([*y.bounds()][::-side][:1] for y in (b, new))
                    below = lemma(goal.cell, "floor-below", {"x": x})
                    rows = [(old.term, 1)], [(number(abs(c)), 1), (below.goal.margin, 1)]
                    inside = Goal(goal.cell, need.term, need.kind == ">")
                    why = summed(inside, tools, *rows, known=[below])
                    general = goal._replace(cell=goal.cell.changed(new))
                    if why is not None and tools.allows(general):
                        yield Move(instance(goal, general, {}, [why]), final=True)


def lemma(cell: Cell, name: str, values: dict[str, Term]) -> Plan:
    """The case of one of the checker's lemmas, as a fact on the cell."""
    if (general := lemma_named(name)) is None:
        raise LookupError(name)
    needs = [Need(substituted(term, values), kind) for term, kind in general.cell.constraints()]
    case = Goal(cell, substituted(general.margin, values), general.strict)
    hints = name, tuple(values[x] for x in general.cell.names)
    return Plan(case, "lemma", hints, (), needs, [need.term for need in needs])


def arctangents(goal: Goal, tools: Tools) -> Iterator[Move]:
    """An identity among arctangents of rationals yields to Euclid's algorithm on the angles."""
    if not goal.margin.free and tools.survey(goal.cell).vanishes(goal.margin):
        yield Move(partial(_euclid, goal, tools))


def _euclid(goal: Goal, tools: Tools) -> Part | None:
    rounds = [[Hint(PI, "equal", 4 * make("atan", 1))]]
    margin = changed(goal.margin, rounds[0])
    for _ in range(MAX_ATAN_ROUNDS):
        ring, top, _ = tools.polynomial(margin)
        atoms = [ring.generators[i].base for i in ring.present(top)]
        angles = {x.args[0].value or 0: x for x in atoms if x.op == "atan"}
        if top.is_zero():
            return rewritten(goal, rounds, Plan(goal._replace(margin=margin), "sum"))
        if len(angles) < 2 or min(angles) <= 0:
            return None
        *_, second, first = sorted(angles)
        rounds.append([Hint(angles[first], "shift", number(second))])
        margin = changed(margin, rounds[-1])
    return None
