"""The search for a proof: it tries the tactics' moves in order, up to a cost, and remembers."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from verify.checker.language.functions import FUNCTIONS, Need
from verify.checker.language.goals import Cell, Goal, sign
from verify.checker.language.proofs import Fact, Proof
from verify.checker.language.terms import ONE, Term, subterms
from verify.search.claims.outcomes import Work
from verify.search.claims.plans import GLANCE, Move, Plan, Tactic, Tools
from verify.search.claims.tactics import ON_ANY_GOAL, ON_DEFINED, SPECULATIVE, WHEN_UNDEFINED
from verify.search.claims.tactics.cells import empty

MAX_NESTING = 70


class Prover:
    """A goal is `safe` if the checker will already know that its margin is defined."""

    def __init__(self, work: Work) -> None:
        self.work, self.tools = work, Tools(work)
        self.proved: dict[tuple[Goal, bool], Proof] = {}
        self.failed: dict[tuple[Goal, bool], int] = {}
        self.moves: dict[tuple[Goal, Tactic], list[Move]] = {}
        self.plans: dict[object, Plan | None] = {}
        self.steps: dict[object, Proof] = {}
        self.path: list[Goal] = []

    def prove(self, goal: Goal, depth: int, safe: bool = False) -> Proof | None:
        """A proof in which the moves along any branch cost at most `depth`."""
        self.work.spend(20)
        key = goal, safe
        if (known := self.proved.get(key) or self.proved.get((goal, False))) is not None:
            return known
        if self.failed.get(key, -1) >= depth or goal in self.path or len(self.path) > MAX_NESTING:
            return None
        self.path.append(goal)
        try:
            proof = self._search(goal, depth, safe)
        finally:
            self.path.pop()
        if proof is None:
            self.failed[key] = depth
        else:
            self.proved[key] = proof
        return proof

    def _search(self, goal: Goal, depth: int, safe: bool) -> Proof | None:
        need = sign(goal.margin, goal.strict)
        if need in goal.cell.constraints():
            return GLANCE  # The checker knows it, and reads no proof.
        obvious = self.tools.spans(goal.cell).shows(need)
        if not obvious:
            if not self.tools.survey(goal.cell).points:
                proof, over = self._first(self._moves(goal, [empty]), depth, ())
                if over:
                    return proof
            if not self.tools.allows(goal):
                return None
            proof, over = self._first(self._moves(goal, ON_ANY_GOAL), depth, ())
            if over:
                return proof
        known = [goal.margin] * safe
        domain = self._domain(goal.cell, [goal.margin], known, depth)
        if domain is None:
            return self._first(self._moves(goal, WHEN_UNDEFINED), depth, ())[0]
        proof, over = GLANCE, True
        if not obvious:
            proof, over = self._first(self._moves(goal, ON_DEFINED), depth, [goal.margin])
        if not over:
            tactics = [tactic for least, tactic in SPECULATIVE if least <= depth]
            moves = sorted(self._moves(goal, tactics), key=lambda move: move.cost)
            proof = self._first(moves, depth, [goal.margin])[0]
        return proof and self._step(proof.rule, proof.hints, proof.parts, *domain, *proof.using)

    def _moves(self, goal: Goal, tactics: Iterable[Tactic]) -> Iterator[Move]:
        for tactic in tactics:
            if (goal, tactic) not in self.moves:
                self.work.spend(25)
                found = self.moves[goal, tactic] = []
                with suppress(ArithmeticError, RecursionError):
                    for move in tactic(goal, self.tools):  # Those before a failure are kept.
                        found.append(move)
            yield from self.moves[goal, tactic]

    def _first(
        self, moves: Iterable[Move], depth: int, known: Iterable[Term]
    ) -> tuple[Proof | None, bool]:
        """The first proof, and whether the search of this goal is over."""
        for move in moves:
            if move.cost <= depth and (plan := self._plan(move)) is not None:
                proof = self._carry(plan, depth - move.cost, [*known])
                if proof is not None or move.final:
                    return proof, True
        return None, False

    def _plan(self, move: Move) -> Plan | None:
        if isinstance(move.plan, Plan):
            return move.plan
        if move.plan not in self.plans:
            try:
                found = move.plan()
                self.plans[move.plan] = found if isinstance(found, Plan) else None
            except (ArithmeticError, RecursionError):
                self.plans[move.plan] = None
        return self.plans[move.plan]

    def _carry(self, plan: Plan, depth: int, known: list[Term]) -> Proof | None:
        """`known` lists terms that the checker will have seen to be defined on the plan's cell."""
        cell, parts = plan.goal.cell, []
        self.work.spend(30)
        if plan.rule not in ("split", "instance", "step"):
            terms = [plan.goal.margin, *plan.terms]
        else:
            terms = list(plan.terms)
        facts = self._domain(cell, terms, known, depth)
        if facts is None:
            return None
        known = [*known, *terms]
        for need in plan.needs:
            if isinstance(need, Plan):
                why = self._carry(need, depth, known)
                found = None if why is None else [Fact(need.goal.margin, need.goal.strict, why)]
            else:
                found = self._facts(cell, need, depth, known)
            if found is None:
                return None
            facts += found
        for part in plan.parts:
            safe = plan.rule in ("rewrite", "envelope")
            if isinstance(part, Plan):
                inherited = [*known, *[part.goal.margin] * safe] if part.goal.cell == cell else []
                proof = self._carry(part, depth, inherited)
            else:
                proof = part if isinstance(part, Proof) else self.prove(part, depth, safe)
            if proof is None:
                return None
            parts.append(proof)
        distinct = parts[:1] if len(set(parts)) == 1 else parts
        return self._step(plan.rule, plan.hints, tuple(distinct), *facts)

    def _step(
        self, rule: str, hints: tuple[object, ...], parts: tuple[Proof, ...], *facts: Fact
    ) -> Proof:
        """Equal steps are one object, and so one row of the certificate."""
        using = tuple(dict.fromkeys(facts))
        return self.steps.setdefault((rule, hints, parts, using), Proof(rule, hints, parts, using))

    def _facts(self, cell: Cell, need: Need, depth: int, known: list[Term]) -> list[Fact] | None:
        """The facts from which the checker reads off the need, given that its term is defined."""
        term, kind = need
        if kind in ("integer", "=="):
            return [] if self.tools.survey(cell).allows(need) else None
        if self.tools.spans(cell).shows(need) or term.op in ("exp", "Phi"):
            return []
        if {need, Need(term, ">")} & set(cell.constraints()):
            return []
        survey = self.tools.survey(cell)
        if term.op == "pow" and survey.allows(base := Need(term.args[0], ">")):
            return self._facts(
                cell, base._replace(kind=">=") if kind == ">=" else base, depth, [term]
            )
        safe = any(term in subterms(whole) for whole in known)
        if kind == "!=":
            side = survey.sign(term)
            term = abs(term) if side is None else term if side > 0 else -term
            safe = safe and term is need.term
        for given, how in cell.constraints():
            alike = given.free == term.free and how in (">", kind)
            if alike and survey.ratio(term, given) is ONE and self.tools.is_zero(term - given):
                return []
        proof = self.prove(Goal(cell, term, kind != ">="), depth, safe)
        return None if proof is None else [Fact(term, kind != ">=", proof)]

    def _domain(
        self, cell: Cell, terms: list[Term], known: list[Term], depth: int
    ) -> list[Fact] | None:
        safe, facts = set[Term](), list[Fact]()
        for term in (*known, *(need.term for need in cell.constraints())):
            safe.update(subterms(term, safe.__contains__))
        names = frozenset(cell.names)
        for term in terms:
            for part in _with_bodies(term, names, safe):
                safe.add(part)
                self.work.spend(3)
                ways = FUNCTIONS[part.op].domain(*part.args) if part.args else [[]]
                for needs in ways:
                    if len(ways) > 1 and not self._seem(cell, needs):
                        continue
                    found = [self._facts(cell, need, depth, [part]) for need in needs]
                    if None not in found:
                        facts += [fact for some in found for fact in some or ()]
                        break
                else:
                    return None
        self.work.spend(2 * len(safe))
        return facts

    def _seem(self, cell: Cell, needs: Iterable[Need]) -> bool:
        return all(map(self.tools.survey(cell).allows, needs))


def _with_bodies(term: Term, names: frozenset[str], safe: set[Term]) -> Iterator[Term]:
    """The subterms, and those in the body of a sum that do not use its index."""
    for part in subterms(term, safe.__contains__):
        if part.op == "sum":
            outer = names - part.args[1].free
            yield from (x for x in subterms(part.args[0], safe.__contains__) if x.free <= outer)
        yield part
