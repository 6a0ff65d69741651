"""Taking the logarithm, the exponential or a power of both sides."""

from collections.abc import Callable, Iterator
from functools import partial, reduce

from verify.checker.language.functions import Need
from verify.checker.language.goals import Goal
from verify.checker.language.terms import ZERO, Term, make, subterms
from verify.search.claims.algebra import Generator, is_arithmetic, linear_form, product, summands
from verify.search.claims.plans import Move, Plan, Tools
from verify.search.claims.tactics.cuts import separate

NOT_UNDER_A_LOG = ("log", "Phi", "sin", "cos", "atan", "sum", "tail")


def _groups(goal: Goal, tools: Tools, chosen: Callable[[Generator], bool]) -> list[Term]:
    """The margin as a sum, with one part for each monomial in the chosen generators."""
    ring, top, bottom = tools.polynomial(goal.margin)
    indices = [i for i in ring.present(top) if chosen(ring.generators[i])]
    if not any(ring.generators[i].base.free for i in indices) and goal.margin.free:
        return []
    if not indices or not bottom.is_constant():
        return []
    return [
        linear_form([(content, product([*factors, (ring.monomial(m), 1)]))])
        for m, c in ring.grouped(top, indices).items()
        for content, factors in [tools.factors(ring.term(c / bottom))]
    ]


def _mono(goal: Goal, a: Term, b: Term, how: str | int) -> Plan:
    if isinstance(how, str):
        margin, needs = make(how, a) - make(how, b), []
    else:
        margin, needs = a**how - b**how, [Need(a, ">=")]
    return Plan(goal, "mono", (a, b, how), [goal._replace(margin=margin)], needs, [a, b])


def _opposed(
    goal: Goal, tools: Tools, parts: list[Term], how: str | int, cost: int
) -> Iterator[Move]:
    """The positive parts against the negative ones, if one part stands alone on its side."""
    survey = tools.survey(goal.cell)
    sides: dict[int | None, list[Term]] = {1: [], -1: [], 0: [], None: []}
    for part in parts:
        sides[survey.sign(part)].append(part)
    if len(parts) == 2 and sides[None]:
        yield Move(partial(separate, goal, tools, sides[None][0]), cost + 1)
    for side in (1, -1):
        if len(sides[side]) == 1 and len(parts) > 1:
            alone = sides[side][0]
            others = reduce(Term.__add__, (part for part in parts if part is not alone))
            a, b = (alone, others)[::side]
            b = linear_form((-c, part) for part, c in summands(b).items())
            if how != "log" or survey.signs(a) == survey.signs(b) == {1}:
                plan = _mono(goal, a, b, how)
                if all(tools.allows(part) for part in plan.parts if isinstance(part, Goal)):
                    yield Move(plan, cost + (len(parts) > 2))
                    return


def logarithms(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Logarithms turn powers and factorials into sums."""

    def is_product(g: Generator) -> bool:
        return bool(goal.margin.free) and (g.kind == "exp" or g.base.op == "factorial")

    def is_hard(part: Term) -> bool:
        inside = subterms(part.args[0]) if part.op == "exp" else []
        return any(x.op in ("log", "exp") and x.free for x in inside)

    if any(part.op == "tail" and part.args[1].free for part in subterms(goal.margin)):
        return
    parts = _groups(goal, tools, is_product)
    hard = any(map(is_hard, subterms(goal.margin)))
    atoms = {x.op for part in parts for x in subterms(part, lambda x: x.op == "exp") if x.free}
    plain = hard and len(parts) == 2 and atoms.isdisjoint(NOT_UNDER_A_LOG)
    for move in _opposed(goal, tools, parts, "log", 0 if hard else 1):
        yield move._replace(final=plain and move.cost == 0)


def unwrapped(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Those of the logarithms and powers that cannot make matters worse."""
    for tactic in (powers, logarithms):
        yield from (move for move in tactic(goal, tools) if move.final)


def powers(goal: Goal, tools: Tools) -> Iterator[Move]:
    """A power takes away a root."""
    ring, top, _ = tools.polynomial(goal.margin)
    for i in reversed(ring.present(top)):
        g = ring.generators[i]
        if g.kind != "exp" and g.share < 1 and (g.base.free or not goal.margin.free):
            parts = _groups(goal, tools, g.__eq__)
            if g.share.denominator == 2 and len(parts) > 2:  # the even powers, and the odd ones
                odd = {m[i] % 2: ZERO for m in ring.grouped(top, [i])}
                for m, part in zip(ring.grouped(top, [i]), parts, strict=True):
                    odd[m[i] % 2] += part
                parts = list(odd.values())
            if len(parts) == 2:
                # A root around a transcendental function only gets in the way.
                outer = any(x.free and x.args and not is_arithmetic(x) for x in subterms(g.base))
                for move in _opposed(goal, tools, parts, g.share.denominator, int(not outer)):
                    yield move._replace(final=move.cost == 0)


def exponentials(goal: Goal, tools: Tools) -> Iterator[Move]:
    """The exponential takes away logarithms whose coefficients are numbers."""
    parts = summands(goal.margin)
    if all(part.op == "log" or not part.free for part in parts) and goal.margin.free:
        a = linear_form((c, part) for part, c in parts.items() if c > 0)
        b = linear_form((-c, part) for part, c in parts.items() if c < 0)
        yield Move(_mono(goal, a, b, "exp"), int(sum(map(abs, parts.values())) > 4))
