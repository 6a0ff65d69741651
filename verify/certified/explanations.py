"""An accepted proof as a few lines of mathematics. It runs the checker's rules to learn each goal.

This is for reading: it leaves out why terms are defined, and whatever else is routine.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from verify.certified.formulas import Printer, TooLong
from verify.certified.statements import Statement
from verify.checker.claims.context import Context
from verify.checker.claims.replay import RULES, prove
from verify.checker.claims.version1 import migrated
from verify.checker.language.calculus import tidy
from verify.checker.language.goals import Cell, Goal, sign
from verify.checker.language.lemmas import LEMMAS
from verify.checker.language.proofs import Proof, from_tables
from verify.checker.language.terms import ONE, ZERO, Term, subterms, variable
from verify.formats.claim import ClaimCertificate

MAX_LINES, MAX_FORMULA = 30, 160
MEANS = {
    "box": "interval arithmetic",
    "poly": "counting roots",
    "sum": "algebra",
    "slide": "monotonicity",
    "step": "induction",
    "lemma": "a lemma",
    "envelope": "bounds on the envelope",
}
_LEAVES = ("box", "poly", "sum", "lemma")
_DEEP = {"slide", "step", "lemma", "mono", "envelope"}


class Line(NamedTuple):
    depth: int
    text: str


class Step(NamedTuple):
    """A rule with its goal. `parts` is empty where they are too many to show."""

    goal: Goal
    proof: Proof
    facts: list["Step"]
    parts: list["Step"]
    cases: int = 0


def explanation(certificate: ClaimCertificate, latex: bool) -> list[Line]:
    """With `latex`, each formula stands between dollar signs."""
    statement = Statement.of(certificate)
    claim, tables = statement.claim, certificate.tables
    root = migrated(claim, certificate.proofs, prove) if tables is None else from_tables(tables)
    steps = _steps(claim.goals(), root.parts, None)[len(claim.setting()) :]
    for depth in (99, 5, 4, 3, 2, 1, 0):
        lines = list(_Writer(latex, depth).claim(steps))
        if len(lines) <= MAX_LINES:
            break
    return lines


def _steps(goals: Sequence[Goal], proofs: Sequence[Proof], context: Context | None) -> list[Step]:
    steps = []
    for i, goal in enumerate(goals):
        if context is None or context.cell != goal.cell:
            context = Context(goal.cell)
        steps.append(_step(goal, proofs[i % len(proofs)], context))
    return steps


def _step(goal: Goal, proof: Proof, context: Context) -> Step:
    """As the checker's own walk, so that the context learns what it learnt there."""
    if sign(goal.margin, goal.strict) in context.facts:
        return Step(goal, Proof("known"), [], [])
    facts = [_step(Goal(goal.cell, g, strict), why, context) for g, strict, why in proof.using]
    goals = [] if proof.rule in _LEAVES else RULES[proof.rule](goal, context, proof.hints)
    parts = [] if _is_enumeration(proof) else _steps(goals, proof.parts, context)
    context.learn(sign(goal.margin, goal.strict))
    return Step(goal, proof, facts, parts, len(goals))


def _is_enumeration(proof: Proof) -> bool:
    return proof.rule == "split" and len(proof.hints) == 1 and isinstance(proof.hints[0], str)


def _rules(*roots: Proof, facts: bool = True) -> set[str]:
    seen, pending = set(roots), list(roots)
    for proof in pending:
        new = {*proof.parts, *(fact.proof for fact in proof.using if facts)} - seen
        seen |= new
        pending += new
    return {proof.rule for proof in seen}


def _is_routine(step: Step) -> bool:
    return _DEEP.isdisjoint(_rules(step.proof))


def _means(*proofs: Proof) -> str:
    rules = _rules(*proofs)
    rules -= {"box", "poly"} - _rules(*proofs, facts=False)  # as they served for side conditions
    return _listed([words for rule, words in MEANS.items() if rule in rules] or ["inspection"])


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


class _Writer:
    """Past the depth `deepest`, it only names the means of a proof."""

    def __init__(self, latex: bool, deepest: int) -> None:
        self.latex, self.deepest = latex, deepest
        self.printer = Printer(latex, MAX_FORMULA * (3 if latex else 1))

    def math(self, write: Callable[[Printer], str], otherwise: str = "a long expression") -> str:
        try:
            return f"${write(self.printer)}$" if self.latex else write(self.printer)
        except TooLong:
            return otherwise

    def term(self, term: Term) -> str:
        return self.math(lambda p: p.term(tidy(term)))

    def equation(self, left: Term, right: Term) -> str:
        return self.math(lambda p: f"{p.term(left)} = {p.term(right)}", "a long identity")

    def goal(self, goal: Goal) -> str:
        margin = (
            goal.margin
            if goal.margin.op == "sub" and goal.margin.args[0] is goal.margin.args[1]
            else tidy(goal.margin)
        )
        return self.math(lambda p: p.signed(margin, goal.strict), "a long inequality")

    def claim(self, links: list[Step]) -> Iterator[Line]:
        for step in links:
            if len(links) == 1:
                yield from self.lines(step, 0)
            else:
                yield from self.under(f"For {self.goal(step.goal)}:", step, 0)

    def under(self, heading: str, step: Step, depth: int) -> Iterator[Line]:
        """A proof of one line follows its heading on the same line."""
        lines = list(self.lines(step, depth + 1))
        if len(lines) == 1:
            yield Line(depth, f"{heading} {lines[0].text[0].lower()}{lines[0].text[1:]}")
        else:
            yield from (Line(depth, heading), *lines)

    def lines(self, step: Step, depth: int) -> Iterator[Line]:
        if depth > self.deepest:
            yield Line(depth, f"By {_means(step.proof)}.")
            return
        for fact in self.notable(step) if step.proof.rule != "sum" else ():
            yield from self.under(f"First, {self.goal(fact.goal)}:", fact, depth)
        yield from getattr(self, f"_{step.proof.rule}", self._other)(step, depth)

    def notable(self, step: Step) -> Iterator[Step]:
        """The facts that took an idea, and the long factors of a sum."""
        products = step.proof.hints if step.proof.rule == "sum" else ()
        factors = {g for product in products for g, _ in product}
        for fact in step.facts:
            long = fact.goal.margin in factors and len(list(subterms(fact.goal.margin))) > 9
            if fact.proof.rule != "known" and (long or not _is_routine(fact)):
                yield fact
            else:
                yield from (inner for inner in self.notable(fact) if not _is_routine(inner))

    def _other(self, step: Step, depth: int) -> Iterator[Line]:
        yield Line(depth, f"By {_means(step.proof)}.")

    def _known(self, step: Step, depth: int) -> Iterator[Line]:
        yield Line(depth, "This is known already.")

    def _box(self, step: Step, depth: int) -> Iterator[Line]:
        boxes = sum(not isinstance(hint[0], str) for hint in step.proof.hints)
        how = f"interval arithmetic on {boxes} boxes" if boxes > 1 else "interval arithmetic"
        yield Line(depth, f"By {how if step.goal.margin.free else 'evaluation'}.")

    def _poly(self, step: Step, depth: int) -> Iterator[Line]:
        yield Line(depth, "By counting the roots of a polynomial, exactly.")

    def _lemma(self, step: Step, depth: int) -> Iterator[Line]:
        lemma = Statement.read(LEMMAS[step.proof.hints[0]])
        yield Line(depth, f"By the lemma {self.math(lemma.printed)}.")

    def _sum(self, step: Step, depth: int, subject: str = "The difference") -> Iterator[Line]:
        if not step.proof.hints:
            yield Line(depth, f"{subject} is identically 0.")
        else:
            total = reduce(Term.__add__, map(_product, step.proof.hints))
            relation = ">" if step.goal.strict else ">="
            form = self.math(
                lambda p: p.compared(total, relation, ZERO), "a sum of terms of known sign"
            )
            yield Line(depth, f"{subject} is {form}.")
        for fact in self.notable(step):
            yield from self.under(f"Here {self.goal(fact.goal)}:", fact, depth)

    def _rewrite(self, step: Step, depth: int) -> Iterator[Line]:
        while step.parts[0].proof.rule == "rewrite" and not any(self.notable(step.parts[0])):
            step = step.parts[0]
        (part,) = step.parts
        if part.proof.rule not in ("sum", "rewrite"):
            yield Line(depth, f"Rewrite it as {self.goal(part.goal)}.")
        yield from self.lines(part, depth)

    def _mono(self, step: Step, depth: int) -> Iterator[Line]:
        how = {"exp": "Exponentiate", "log": "Take logarithms", "square": "Square both sides"}
        lead = how.get(step.proof.hints[2], f"Raise both sides to the power {step.proof.hints[2]}")
        (part,) = step.parts
        shown = (
            "" if part.proof.rule == "rewrite" else f": it is enough that {self.goal(part.goal)}"
        )
        yield Line(depth, f"{lead}{shown}.")
        yield from self.lines(part, depth)

    def _instance(self, step: Step, depth: int) -> Iterator[Line]:
        (part,) = step.parts
        pairs = zip(map(variable, part.goal.cell.names), step.proof.hints[3], strict=True)
        values = [self.equation(x, value) for x, value in pairs if x is not value]
        ranges = self.math(lambda p: ", ".join(map(p.binder, part.goal.cell.binders)))
        if values:
            yield Line(
                depth,
                f"With {_listed(values)}, it is a case of {self.goal(part.goal)}, for {ranges}.",
            )
        elif part.goal.cell.binders:
            yield Line(depth, f"Take {ranges}.")
        yield from self.lines(part, depth)

    def _envelope(self, step: Step, depth: int) -> Iterator[Line]:
        means = _means(*(part.proof for part in step.parts))
        yield Line(depth, f"Put each envelope between two bounds; each choice holds by {means}.")

    def _slide(self, step: Step, depth: int) -> Iterator[Line]:
        (x, side, *_), (slope, anchor) = step.proof.hints, step.parts
        b, name = step.goal.cell.binder(x), self.term(variable(x))
        end, trend = (b.low, "rises") if side < 0 else (b.high, "falls")
        place = self.term(end) if end else self.infinity(side)
        limit = f"tends to {self.term(anchor.goal.margin)} as {name} tends to {place}"
        yield Line(depth, f"The difference {trend} with {name}, and {limit}.")
        if not _is_routine(anchor):
            yield from self.under(f"For the limit, {self.goal(anchor.goal)}:", anchor, depth)
        subject = f"{'Its' if side < 0 else 'Minus its'} derivative in {name}"
        yield from self.margin(subject, slope, depth)

    def margin(self, subject: str, step: Step, depth: int) -> Iterator[Line]:
        """A goal that a rule has computed, in the tidiest form that its proof gives it."""
        while step.proof.rule == "rewrite" and not any(self.notable(step)):
            step = step.parts[0]
        if step.proof.rule == "sum":
            yield from self._sum(step, depth, subject)
        else:
            relation = ">" if step.goal.strict else ">="
            shown = self.math(
                lambda p: p.compared(tidy(step.goal.margin), relation, ZERO),
                "positive" if step.goal.strict else "never negative",
            )
            yield from self.under(f"{subject} is {shown}:", step, depth)

    def _step(self, step: Step, depth: int) -> Iterator[Line]:
        (n, direction, hint, _), (first, second) = step.proof.hints, step.parts
        b, x = step.goal.cell.binder(n), variable(n)
        here, there = self.term(x), self.term(x + b.stride)
        if direction == "backward":
            limit = f"tends to {self.term(hint)} as {here} tends to {self.infinity(1)}"
            yield Line(depth, f"The difference falls with {here}, and {limit}.")
            if not _is_routine(second):
                yield from self.under(f"For the limit, {self.goal(second.goal)}:", second, depth)
            yield from self.margin(f"Its fall from {here} to {there}", first, depth)
            return
        yield Line(depth, f"By induction on {here}.")
        yield from self.under(f"At {self.equation(x, b.low or ZERO)}:", first, depth)
        times = "" if hint is ONE else f"{self.term(hint)} times "
        subject = f"The difference at {there}" + f", less {times}that at {here}," * (
            hint is not ZERO
        )
        yield from self.margin(subject, second, depth)

    def infinity(self, side: int) -> str:
        return self.math(lambda p: "-" * (side < 0) + (r"\infty" if p.latex else "inf"))

    def _split(self, step: Step, depth: int) -> Iterator[Line]:
        if _is_enumeration(step.proof):
            b = step.goal.cell.binder(step.proof.hints[0])
            each = f"Take each of the {step.cases} cases of {self.math(lambda p: p.binder(b))}"
            yield Line(depth, f"{each}; they hold by {_means(*step.proof.parts)}.")
            return
        cases = list(self.cases(step, []))
        if not cases:
            yield Line(depth, "There is no such point.")
        plain = [
            (label, case) for label, case in cases if _is_routine(case) and _is_face(step, case)
        ]
        if plain:
            labels = "; ".join(label for label, _ in plain)
            yield Line(depth, f"Where {labels}: by {_means(*(case.proof for _, case in plain))}.")
        for label, case in cases:
            if not (_is_routine(case) and _is_face(step, case)):
                yield from self.under(f"Where {label}:", case, depth)

    def cases(self, step: Step, labels: list[tuple[object, str]]) -> Iterator[tuple[str, Step]]:
        """The ends of a tree of splits. A variable's later label takes the place of an earlier."""
        for part in step.parts:
            key, label = self.label(step, part.goal.cell)
            known = [*(pair for pair in labels if pair[0] != key), (key, label)]
            plain = part.proof.rule == "split" and not _is_enumeration(part.proof)
            if plain and not any(self.notable(part)):
                yield from self.cases(part, known)
            else:
                yield ", ".join(text for _, text in known), part

    def label(self, step: Step, cell: Cell) -> tuple[object, str]:
        match step.proof.hints:
            case (str(x), Term() as z) if x not in cell.names:
                return x, self.equation(variable(x), z)
            case (str(x), _):
                return x, self.math(lambda p: p.binder(cell.binder(x)))
        g, kind = cell.conditions[-1]
        return g, self.math(lambda p: p.signed(g, kind == ">"), "a long condition holds")


def _is_face(split: Step, case: Step) -> bool:
    return len(case.goal.cell.binders) < len(split.goal.cell.binders)


def _product(factors: Sequence[tuple[Term, int]]) -> Term:
    top, bottom = (
        reduce(Term.__mul__, (g ** abs(k) for g, k in factors if k * side > 0), ONE)
        for side in (1, -1)
    )
    return tidy(top / bottom)
