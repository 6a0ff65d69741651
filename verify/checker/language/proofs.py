"""Proofs as trees of rules, and as the two tables in which a certificate holds them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from verify.checker.language.functions import FUNCTIONS
from verify.checker.language.terms import Term, make, number, variable
from verify.formats.claim import Tables, rational_text
from verify.formats.errors import InputError
from verify.formats.notation import written

T = TypeVar("T")

MAX_HINT_DEPTH = 6


class Fact(NamedTuple):
    """A goal on the same cell, which is proved first. It may settle a rule's side conditions."""

    margin: Term
    strict: bool
    proof: "Proof"


@dataclass(frozen=True, eq=False)
class Proof:
    """A hint is a term, an integer, a word, a truth value, None, or a tuple of hints."""

    rule: str
    hints: tuple[Any, ...] = ()
    parts: tuple["Proof", ...] = ()
    using: tuple[Fact, ...] = ()


def to_tables(root: Proof) -> Tables:
    """Each term and each step once, after all that it refers to. The last step is the root."""
    terms: dict[Term, int] = {}
    steps: dict[Proof, int] = {}
    tables = Tables([], [])

    def term(top: Term) -> int:
        stack = [top]
        while top not in terms:
            if missing := [arg for arg in stack[-1].args if arg not in terms]:
                stack += missing
            elif (x := stack.pop()) not in terms:
                leaf = [x.name] if x.name else [] if x.value is None else [written(x.value)]
                terms[x] = len(tables.terms)
                tables.terms.append([x.op, *leaf, *(terms[arg] for arg in x.args)])
        return terms[top]

    def hint(x: Any) -> Any:
        if isinstance(x, Term):
            return {"term": term(x)}
        return [hint(item) for item in x] if isinstance(x, tuple) else x

    def step(proof: Proof) -> int:
        if proof not in steps:
            using = [[term(margin), strict, step(why)] for margin, strict, why in proof.using]
            tables.steps.append([proof.rule, hint(proof.hints), using, [*map(step, proof.parts)]])
            steps[proof] = len(tables.steps) - 1
        return steps[proof]

    step(root)
    return tables


def from_tables(tables: Tables) -> Proof:
    terms: list[Term] = []
    steps: list[Proof] = []

    def hint(x: object, depth: int) -> Any:
        if isinstance(x, dict) and list(x) == ["term"]:
            return _entry(terms, x["term"])
        if isinstance(x, list) and depth < MAX_HINT_DEPTH:
            return tuple(hint(item, depth + 1) for item in x)
        if isinstance(x, int | str | None):
            return x
        raise InputError("a hint is malformed")

    def fact(row: object) -> Fact:
        match row:
            case [margin, bool(strict), proof]:
                return Fact(_entry(terms, margin), strict, _entry(steps, proof))
        raise InputError("a fact must be [term, strict, step]")

    for row in tables.terms:
        terms.append(_term(row, terms))
    for row in tables.steps:
        match row:
            case [str(rule), list(hints), list(using), list(parts)]:
                children = tuple(_entry(steps, i) for i in parts)
                steps.append(Proof(rule, hint(hints, 0), children, tuple(map(fact, using))))
            case _:
                raise InputError("a step must be [rule, hints, facts, parts]")
    return _entry(steps, len(steps) - 1)


def _term(row: object, earlier: list[Term]) -> Term:
    match row:
        case ["number", text]:
            return number(rational_text(text))
        case ["variable", str(name)] if name:
            return variable(name)
        case [str(op), *indices] if op in FUNCTIONS and len(indices) == FUNCTIONS[op].arity:
            args = [_entry(earlier, i) for i in indices]
            if op != "sum" or args[1].op == "variable":
                return make(op, *args)
    raise InputError(f"term {len(earlier)} is malformed")


def _entry(table: Sequence[T], index: object) -> T:
    if type(index) is int and 0 <= index < len(table):
        return table[index]
    raise InputError("an entry refers to one that does not come before it")
