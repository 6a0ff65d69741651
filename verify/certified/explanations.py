"""An accepted proof as a few lines of mathematics.

This is for reading: it leaves out why terms are defined, and whatever else is routine.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from verify.certified.formulas import Printer, TooLong
from verify.certified.neatness import balanced, neat
from verify.certified.searches import factored
from verify.certified.statements import Statement
from verify.certified.steps import Step, link_steps, within
from verify.checker.language.goals import Binder, Cell, Goal
from verify.checker.language.lemmas import LEMMAS
from verify.checker.language.proofs import Proof
from verify.checker.language.terms import ONE, ZERO, Term, subterms, variable
from verify.formats.claim import ClaimCertificate

MAX_LINES, MAX_FORMULA, MAX_SUMMANDS, PLAIN_FACTOR = 30, 140, 4, 9
# The ideas come first. A proof that has none is routine.
_IDEAS = {
    "step": "induction",
    "slide": "monotonicity",
    "lemma": "a lemma",
    "envelope": "bounds on the envelope",
}
_ROUTINE = {
    "tail": "the recurrences of binomial tails",
    "mono": "taking logarithms or powers",
    "sum": "algebra",
    "poly": "counting roots",
    "box": "interval arithmetic",
}
_SIGNS = {">": "positive", "<": "negative", ">=": "never negative", "<=": "never positive"}


class Line(NamedTuple):
    depth: int
    text: str


def explanation(certificate: ClaimCertificate, latex: bool) -> list[Line]:
    """With `latex`, each formula stands between dollar signs."""
    steps = link_steps(certificate)
    for depth in (99, 5, 4, 3, 2, 1, 0):
        lines = list(_Writer(latex, depth).claim(Statement.of(certificate), steps))
        if len(lines) <= MAX_LINES:
            break
    return lines


def _is_routine(step: Step) -> bool:
    return not any(proof.rule in _IDEAS for proof in within(step.proof))


def _means(*proofs: Proof) -> str:
    """A single box that takes no derivative only reads off a sign, or a value."""
    used = set()
    for proof in within(*proofs):
        if proof.rule != "box" or len(proof.hints) > 1 or proof.hints[0][0] > 0:
            used.add(proof.rule)
        if proof.rule == "rewrite":
            used |= {"tail" if old.op == "tail" else "sum" for old, *_ in proof.hints}
    ideas, routine = ([table[x] for x in table if x in used] for table in (_IDEAS, _ROUTINE))
    return _listed(ideas or routine or [_ROUTINE["box"]])


def _listed(items: Sequence[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def _notable(step: Step) -> Iterator[Step]:
    """The facts that took an idea, and the long factors of a sum."""
    products = step.proof.hints if step.rule == "sum" else ()
    factors = {g for product in products for g, _ in product}
    for fact in step.facts:
        margin = fact.goal.margin
        long = margin in factors and len(subterms(margin)) > PLAIN_FACTOR and not _is_plain(fact)
        if fact.rule != "known" and (long or not _is_routine(fact)):
            yield fact
        else:
            yield from (inner for inner in _notable(fact) if not _is_routine(inner))


def _is_plain(step: Step) -> bool:
    return step.rule == "box" and step.proof.hints[0][0] == 0


def _rewritten(step: Step) -> Step:
    """The same goal, after the steps that only write its margin in another way."""
    while step.rule == "rewrite" and not any(_notable(step)):
        step = step.parts[0]
    return step


def _reduced(step: Step) -> Step:
    """The one goal that is left when factors of plain sign are dropped, as often as that goes."""
    step = _rewritten(step)
    while step.rule == "sum" and len(step.proof.hints) == 1:
        facts = list(_notable(step))
        if len(facts) != 1 or (facts[0].goal.margin, 1) not in step.proof.hints[0]:
            break
        step = _rewritten(facts[0])
    return step


def _cites_goal(step: Step) -> bool:
    """Whether its lines speak of "the difference" before they write out an inequality anew."""
    if step.rule in ("split", "instance"):
        parts = [part for part in map(_rewritten, step.parts) if _reduced(part) is part]
        deep = any(not (_is_face(step, part) or _is_routine(part)) for part in step.parts)
        shown = (x for x in parts if not (_is_face(step, x) and (deep or _is_routine(x))))
        return any(map(_cites_goal, shown if step.rule == "split" else parts))
    return step.rule in ("sum", "slide", "step")


def _shortest(term: Term) -> Term:
    return min(neat(term), neat(factored(term)), key=lambda form: len(subterms(form)))


def _relation(strict: bool, side: int) -> str:
    return (">" if side > 0 else "<") + "=" * (not strict)


def _is_face(split: Step, case: Step) -> bool:
    return len(case.goal.cell.binders) < len(split.goal.cell.binders)


class _Writer:
    """Past the depth `deepest`, it only names the means of a proof.

    "The difference" is the larger side less the smaller, of the inequality last written out.
    """

    def __init__(self, latex: bool, deepest: int) -> None:
        self.latex, self.deepest = latex, deepest
        self.printer = Printer(latex, MAX_FORMULA * (3 if latex else 1))

    def math(self, write: Callable[[Printer], str], otherwise: str = "a long expression") -> str:
        try:
            return f"${write(self.printer)}$" if self.latex else write(self.printer)
        except TooLong:
            return otherwise

    def term(self, term: Term) -> str:
        return self.math(lambda p: p.term(neat(term)))

    def equation(self, left: Term, right: Term) -> str:
        return self.math(lambda p: f"{p.term(left)} = {p.term(neat(right))}", "a long identity")

    def goal(self, goal: Goal) -> str:
        big, small = balanced(goal.margin)
        relation = _relation(goal.strict, 1)
        return self.math(lambda p: p.compared(big, relation, small), "a long inequality")

    def range(self, b: Binder) -> str:
        low, high = (end and neat(end) for end in (b.low, b.high))
        if low is not None and low is high and b.stride:
            return self.equation(variable(b.name), low)
        return self.math(lambda p: p.binder(b._replace(low=low, high=high)))

    def limit(self, anchor: Step, b: Binder, side: int) -> str:
        anchor = _rewritten(anchor)
        value = ZERO if anchor.rule == "sum" and not anchor.proof.hints else anchor.goal.margin
        end = b.low if side < 0 else b.high
        infinity = self.math(lambda p: "-" * (side < 0) + (r"\infty" if p.latex else "inf"))
        place, name = infinity if end is None else self.term(end), self.term(variable(b.name))
        return f"tends to {self.term(_shortest(value))} as {name} tends to {place}"

    def claim(self, statement: Statement, steps: list[Step]) -> Iterator[Line]:
        pending, comparisons = iter(steps), statement.comparisons()
        for left, relation, right in comparisons:
            first, *second = (next(pending) for _ in range(1 + (relation == "==")))
            if not all(map(_is_routine, second and [first, *second])):
                for step in (first, *second):
                    yield from self.under(f"For {self.goal(step.goal)}:", step, 0)
                continue
            lines = list(self.lines(first, len(comparisons) > 1))
            if second:
                means = _means(first.proof, second[0].proof)
                lines = [Line(0, f"The two sides are equal, by {means}.")]
            if len(comparisons) > 1:
                link = self.math(lambda p: p.compared(left, relation, right), "the next link")  # noqa: B023
                lines = _headed(f"For {link}:", lines, 0)
            yield from lines

    def under(self, heading: str, step: Step, depth: int) -> list[Line]:
        return _headed(heading, list(self.lines(step, depth + 1)), depth)

    def lines(self, step: Step, depth: int) -> Iterator[Line]:
        step, reduced = _rewritten(step), _reduced(step)
        if depth > self.deepest:
            yield Line(depth, f"By {_means(step.proof)}.")
            return
        if reduced is not step and _cites_goal(reduced):
            yield Line(depth, f"It is enough that {self.goal(reduced.goal)}.")
        for fact in _notable(reduced) if reduced.rule != "sum" else ():
            yield Line(depth, f"First, {self.goal(fact.goal)}, by {_means(fact.proof)}.")
        yield from getattr(self, f"_{reduced.rule}")(reduced, depth)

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

    def _sum(
        self, step: Step, depth: int, subject: str = "The difference", side: int = 1
    ) -> Iterator[Line]:
        products = [reduce(Term.__mul__, (g**k for g, k in x), ONE) for x in step.proof.hints]
        if len(products) == 1:
            value = self.signed(neat(side * products[0]), step.goal.strict, side)
        elif 1 < len(products) <= MAX_SUMMANDS:
            summands = _listed([self.term(side * x) for x in products])
            value = f"the sum of {summands}, each {_SIGNS[_relation(False, side)]}"
        else:
            value = f"a sum of {len(products)} terms of one sign" if products else "identically 0"
        yield Line(depth, f"{subject} is {value}.")
        for fact in _notable(step):
            yield from self.under(f"Here {self.goal(fact.goal)}:", fact, depth)

    def signed(self, term: Term, strict: bool, side: int) -> str:
        relation = _relation(strict, side)
        return self.math(lambda p: p.compared(term, relation, ZERO), _SIGNS[relation])

    def _rewrite(self, step: Step, depth: int) -> Iterator[Line]:
        yield from self.suffices("So", step.parts[0], depth)

    def _mono(self, step: Step, depth: int) -> Iterator[Line]:
        how = {"exp": "Exponentiate:", "log": "Take logarithms:", "square": "Square:", 2: "Square:"}
        lead = how.get(step.proof.hints[2], f"Raise both sides to the power {step.proof.hints[2]}:")
        yield from self.suffices(lead, step.parts[0], depth)

    def suffices(self, lead: str, step: Step, depth: int) -> Iterator[Line]:
        step = _reduced(step)
        yield Line(depth, f"{lead} it is enough that {self.goal(step.goal)}.")
        yield from self.lines(step, depth)

    def _instance(self, step: Step, depth: int) -> Iterator[Line]:
        (part,) = step.parts
        pairs = zip(map(variable, part.goal.cell.names), step.proof.hints[3], strict=True)
        values = [self.equation(x, value) for x, value in pairs if x is not value]
        changed = [b for b in part.goal.cell.binders if b not in step.goal.cell.binders]
        ranges = ", ".join(map(self.range, changed))
        if values:
            case = f"it is a case of {self.goal(part.goal)}" + f", for {ranges}" * bool(ranges)
            yield Line(depth, f"With {_listed(values)}, {case}.")
        elif changed and _reduced(part).rule != "split":
            yield Line(depth, f"Take {ranges}.")
        yield from self.lines(part, depth)

    def _envelope(self, step: Step, depth: int) -> Iterator[Line]:
        means = _means(*(part.proof for part in step.parts))
        yield Line(depth, f"Put each envelope between two bounds; each choice holds by {means}.")

    def _slide(self, step: Step, depth: int) -> Iterator[Line]:
        (x, side, *_), (slope, anchor) = step.proof.hints, step.parts
        limit = self.limit(anchor, step.goal.cell.binder(x), side)
        trend, name = "rises" if side < 0 else "falls", self.term(variable(x))
        yield Line(depth, f"The difference {trend} with {name}, and {limit}.")
        yield from self.margin(f"Its derivative in {name}", slope, depth, -side)
        if not _is_routine(anchor):
            yield from self.under(f"For the limit, {self.goal(anchor.goal)}:", anchor, depth)

    def margin(self, subject: str, step: Step, depth: int, side: int = 1) -> Iterator[Line]:
        """A goal that a rule has computed, whose margin times `side` is the subject."""
        step, reduced = _rewritten(step), _reduced(step)
        if reduced is step and step.rule == "sum":
            yield from self._sum(step, depth, subject, side)
        elif reduced.rule in ("box", "poly"):
            shown = self.signed(_shortest(side * step.goal.margin), step.goal.strict, side)
            yield from self.under(f"{subject} is {shown}:", reduced, depth)
        else:
            why = f", as {self.goal(reduced.goal)}" * _cites_goal(reduced)
            sign = _SIGNS[_relation(step.goal.strict, side)]
            yield from self.under(f"{subject} is {sign}{why}:", reduced, depth)

    def _step(self, step: Step, depth: int) -> Iterator[Line]:
        (n, direction, hint, _), (first, second) = step.proof.hints, step.parts
        b, x = step.goal.cell.binder(n), variable(n)
        here, there = self.term(x), self.term(x + b.stride)
        if direction == "backward":
            yield Line(depth, f"The difference falls with {here}, and {self.limit(second, b, 1)}.")
            yield from self.margin(f"Its fall from {here} to {there}", first, depth)
            if not _is_routine(second):
                yield from self.under(f"For the limit, {self.goal(second.goal)}:", second, depth)
            return
        yield Line(depth, f"By induction on {here}.")
        yield from self.under(f"At {self.equation(x, b.low or ZERO)}:", first, depth)
        times = "" if hint is ONE else f"{self.term(hint)} times "
        less = f", less {times}that at {here}," * (hint is not ZERO)
        yield from self.margin(f"The difference at {there}{less}", second, depth)

    def _split(self, step: Step, depth: int) -> Iterator[Line]:
        if step.is_enumeration:
            b = step.goal.cell.binder(step.proof.hints[0])
            each = f"Take each of the {step.cases} cases of {self.range(b)}"
            yield Line(depth, f"{each}; they hold by {_means(*step.proof.parts)}.")
            return
        cases = list(self.cases(step, []))
        if not cases:
            yield Line(depth, "There is no such point.")
        inner = [case for _, case in cases if not (_is_face(step, case) or _is_routine(case))]
        # Faces are summed up, unless it is they that take the ideas.
        brief = [
            (labels, case)
            for labels, case in cases
            if _is_face(step, case) and (inner or _is_routine(case))
        ]
        rest = [(labels, case) for labels, case in cases if all(case is not x for _, x in brief)]
        sentences = []
        if brief:
            faces = dict.fromkeys(next(x for x in labels if x.is_value).text for labels, _ in brief)
            means = _means(*(case.proof for _, case in brief))
            sentences.append(f"Where {_listed([*faces], 'or')}: by {means}.")
        places = [(_listed([label.text for label in labels]), case) for labels, case in rest]
        if len(places) == 1:
            yield Line(depth, " ".join([*sentences, f"Now take {places[0][0]}."]))
            yield from self.lines(places[0][1], depth)
            return
        yield from (Line(depth, sentence) for sentence in sentences)
        for place, case in places:
            yield from self.under(f"Where {place}:", case, depth)

    def cases(self, step: Step, labels: list["_Label"]) -> Iterator[tuple[list["_Label"], Step]]:
        """The ends of a tree of splits. A variable's later label takes the place of an earlier."""
        for part in map(_rewritten, step.parts):
            label = self.label(step, part.goal.cell)
            known = [*(each for each in labels if each.about != label.about), label]
            if part.rule == "split" and not (part.is_enumeration or any(_notable(part))):
                yield from self.cases(part, known)
            else:
                yield known, part

    def label(self, step: Step, cell: Cell) -> "_Label":
        match step.proof.hints:
            case (str(x), Term() as z) if x not in cell.names:
                return _Label(x, self.equation(variable(x), z), is_value=True)
            case (str(x), _):
                return _Label(x, self.range(cell.binder(x)))
        g, kind = cell.conditions[-1]
        return _Label(g, self.goal(Goal(cell, g, kind == ">")))


class _Label(NamedTuple):
    about: object
    text: str
    is_value: bool = False


def _headed(heading: str, lines: list[Line], depth: int) -> list[Line]:
    """A proof of one line follows its heading on the same line."""
    if len(lines) == 1:
        return [Line(depth, f"{heading} {lines[0].text[0].lower()}{lines[0].text[1:]}")]
    return [Line(depth, heading), *lines]
