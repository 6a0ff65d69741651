"""Writing a margin as a sum of products whose signs are easier to show."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import comb, prod

from verify.checker.language.functions import Need
from verify.checker.language.goals import Goal
from verify.checker.language.terms import ONE, ZERO, Term, number, subterms
from verify.search.claims.algebra import Generator, linear_form, product, summands, written_factors
from verify.search.claims.plans import Move, Plan, Product, Tools, summed
from verify.search.claims.tactics.cuts import separate

MAX_EXPANDED, MAX_EXPANSIONS = 12, 3
MULTIPLIERS = (Fraction(1), Fraction(1, 2), Fraction(2), Fraction(1, 4), Fraction(4))


def as_written(goal: Goal, tools: Tools) -> Iterator[Move]:
    """A product need not be multiplied out, if each factor has one sign."""
    parts, survey = summands(goal.margin), tools.survey(goal.cell)
    if len(parts) == 1:
        ((whole, c),) = parts.items()
        written, row = written_factors(whole), [(number(abs(c)), int(abs(c) != 1))]
        signs = [survey.sign(g) if k % 2 else 1 for g, k in written]
        if written != [(whole, 1)] and all(signs) and c * prod(filter(None, signs)) > 0:
            row += [(g if s == 1 else -g, k) for (g, k), s in zip(written, signs, strict=True)]
            yield Move(partial(summed, goal, tools, row))


def factored(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Take each factor alone."""
    content, factors = tools.factors(goal.margin)
    survey, row, mixed = tools.survey(goal.cell), [], []
    for g, k in factors:
        if k % 2 == 0 or (side := survey.sign(g)) in (0, 1):
            row.append((g, k))
        elif side is None:
            mixed.append((g, k))
        else:
            row.append((tools.spread(-g), k))
            content = -content
    if mixed:
        yield Move(partial(separate, goal, tools, product(mixed)), final=True)
        row.append((product(mixed) if content > 0 else -product(mixed), 1))
    elif content < 0:  # A factor that vanishes has to take the sign.
        zeros = [i for i, (g, k) in enumerate(row) if k % 2 and survey.vanishes(g)]
        if not zeros:
            return
        row[zeros[0]] = tools.spread(-row[zeros[0]][0]), row[zeros[0]][1]
    tops = [g for g, k in row if k > 0]
    if len(tops) == 1 and any(map(_is_running_total, subterms(tops[0]))):
        return  # A step of induction cancels it only while its coefficient is constant.
    if len(row) == 1 and row[0][1] == 1:
        (g, _), size = row[0], tools.size
        if g.op not in ("pow", "exp") and (size(g) >= size(goal.margin) or mixed):
            return
        tools.restated.add(g)
    if goal.strict:  # An even power may vanish where no sample fell.
        for g, _ in row:
            if survey.sign(g) is None:
                yield Move(partial(separate, goal, tools, g), final=True)
    scale = [(number(abs(content)), int(abs(content) != 1))]
    yield Move(partial(summed, goal, tools, scale + row), final=True)


def _is_running_total(term: Term) -> bool:
    return bool(term.free) and (
        term.op == "sum" or (term.op == "log" and term.args[0].op == "factorial")
    )


def expansions(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Expand in y - low and high - y, for a variable or an atom y, if no coefficient is < 0."""
    ring, top, bottom = tools.polynomial(goal.margin)
    found = []
    for i in ring.present(top) if bottom.is_constant() else ():
        if (g := ring.generators[i]).base.free and top.degrees()[i] <= MAX_EXPANDED:
            groups = {m[i]: ring.term(c / bottom) for m, c in ring.grouped(top, [i]).items()}
            for low, high in _ranges(goal, g, tools):
                rows = _expanded(g.power(1), groups, low, high)
                if all(tools.survey(goal.cell).allows(Need(row[0][0], ">=")) for row in rows):
                    found.append((len(frozenset().union(*(row[0][0].free for row in rows))), rows))
                    break
    for _, rows in sorted(found, key=lambda item: item[0])[:MAX_EXPANSIONS]:
        yield Move(partial(_cleaned, goal, tools, rows))


def _ranges(goal: Goal, g: Generator, tools: Tools) -> Iterator[tuple[Term | None, Term | None]]:
    y, survey = g.power(1), tools.survey(goal.cell)
    if y.op == "variable":
        b = goal.cell.binder(y.name)
        yield from [(b.low, b.high)] * bool(b.low or b.high)
        return
    marks = [ZERO, ONE, -ONE] if y.op in ("sin", "cos", "exp", "Phi", "tail", "pow") else [ZERO]
    lows = [z for z in marks if survey.sign(y - z) == 1]
    highs = [z for z in marks if survey.sign(y - z) == -1]
    low = max(lows, key=lambda z: z.value or 0, default=None)
    high = min(highs, key=lambda z: z.value or 0, default=None)
    if y is not goal.margin and (low or high):
        yield low, high


def _expanded(y: Term, c: dict[int, Term], low: Term | None, high: Term | None) -> list[Product]:
    """Bernstein's form between two ends, or Taylor's at one. Each row starts with its weight."""
    start, d = low or high or ZERO, max(c)
    shifted = [
        linear_form((Fraction(comb(k, j)), c[k] * start ** (k - j)) for k in c if k >= j)
        for j in range(d + 1)
    ]
    if low is None:
        return [[((-1) ** j * a, 1), (start - y, j)] for j, a in enumerate(shifted)]
    if high is None:
        return [[(a, 1), (y - low, j)] for j, a in enumerate(shifted)]
    width, rows = high - low, list[Product]()
    for j in range(d + 1):
        weight = linear_form(
            (Fraction(comb(d - k, j - k)), shifted[k] * width**k) for k in range(j + 1)
        )
        rows.append([(weight, 1), (y - low, j), (high - y, d - j), (width, -d)])
    return rows


def _cleaned(goal: Goal, tools: Tools, rows: list[Product]) -> Plan | None:
    rows = [[(tools.spread(row[0][0]), 1), *row[1:]] for row in rows]
    return summed(goal, tools, *(row for row in rows if row[0][0] is not ZERO))


def squares(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Complete the square in a variable or an atom."""
    ring, top, bottom = tools.polynomial(goal.margin)
    survey = tools.survey(goal.cell)
    for i in ring.present(top) if bottom.is_constant() else ():
        if top.degrees()[i] == 2:
            groups = {m[i]: ring.term(c / bottom) for m, c in ring.grouped(top, [i]).items()}
            c, b, a = (groups.get(k, ZERO) for k in range(3))
            rest, y = 4 * a * c - b**2, ring.generators[i].power(1)
            if 1 in groups and survey.signs(a) == {1} and survey.allows(Need(rest, ">=")):
                rows = [(tools.spread(2 * a * y + b), 2)], [(tools.spread(rest), 1)]
                yield Move(partial(summed, goal, tools, *([*row, (4 * a, -1)] for row in rows)), 1)


def multipliers(goal: Goal, tools: Tools) -> Iterator[Move]:
    """Subtract a multiple of a condition, if what is left holds without it."""
    wider = goal.cell._replace(conditions=())
    for term, _ in goal.cell.conditions:
        for c in MULTIPLIERS:
            if tools.allows(Goal(wider, rest := goal.margin - c * term, False)):
                rows = [(number(c), 1), (term, 1)], [(rest, 1)]
                yield Move(partial(summed, goal, tools, *rows), 1)
                break
