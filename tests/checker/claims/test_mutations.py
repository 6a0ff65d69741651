"""Whatever is done to a certificate, the checker ends with a verdict, and never a wrong one."""

import copy
import json
import random
import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from checker.claims.honest import PROOFS, REFUTATIONS
from checker.claims.reference import SMALL, Undefined, Unknown, meets, random_term, sign, value
from checker.claims.writing import BOX, T, by, cut, leaf, reason

from verify import InputError, Undecided
from verify.checker import files
from verify.checker.claims.context import Context
from verify.checker.claims.limits import Limits
from verify.checker.claims.replay import RULES, prove
from verify.checker.conditions import Rejected
from verify.checker.language.functions import FUNCTIONS
from verify.checker.language.goals import Goal
from verify.checker.language.laws import LAWS
from verify.checker.language.parser import parse_claim
from verify.checker.language.terms import Term, number, substituted, subterms
from verify.formats.claim import claim_from_json, claim_to_json

TESTS = Path(__file__).parents[2]
STORED = sorted([*TESTS.glob("claims/version1/*.json"), *TESTS.glob("checker/claims/version2/*")])
HONEST = [*PROOFS.values(), *REFUTATIONS.values()]
JUNK = [None, True, False, -1, 0, 1, 2, 3, 10**30, 0.5, "", "0", "-1", "1/2", "x", "n", [], {}]
JUNK += [{"term": 0}, {"term": -1}, [[]], *RULES, *FUNCTIONS, *(name for _, name in LAWS)]
SWAPS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "[": "(", "(": "[", "]": ")", ")": "]"}
SWAPS |= {"+": "-", "-": "+", "*": "/", "/": "*", "odd": "", "inf": "9", "sin": "cos"}


@pytest.fixture(autouse=True)
def _small_budget(monkeypatch):
    monkeypatch.setattr(files, "STEPS", 10**6)


def points(cell, rng, count):
    """Points of the cell, by the reference's arithmetic: many at the ends and close to them."""
    for _ in range(count):
        point = {}
        with suppress(Undefined, Unknown):
            for b in cell.binders:
                ends = [value(end, point) for end in (b.low, b.high) if end]
                start = rng.choice([x for x in ends if isinstance(x, Fraction)] or SMALL)
                away = rng.choice([0, Fraction(1, 10**6), *SMALL, *SMALL, -4, 20])
                point[b.name] = Fraction(int(start + away)) if b.stride else start + away
            kinds = [need for b in cell.binders for need in b.lattice(T(b.name))]
            if all(meets(need, point) for need in [*kinds, *cell.constraints()]):
                yield point


def fails_at(goal, point):
    try:
        return sign(value(goal.margin, point)) < goal.strict
    except Undefined:
        return True
    except Unknown:
        return False


def is_false(text, on, rng):
    goals = parse_claim(text, on).goals()
    return any(fails_at(goal, point) for goal in goals for point in points(goal.cell, rng, 30))


def nudged(text, rng):
    words = re.findall(r"\d+\.\d+|\w+|[<>=]=|\.\.|\s+|.", text)
    i = rng.choice([i for i, word in enumerate(words) if word in SWAPS or word.isdigit()])
    change = rng.choice(["+ 1", "- 1", "+ 1e-6", "- 1e-6", "+ 1/2", "- 2"])
    words[i] = SWAPS.get(words[i], f"({words[i]} {change})")
    return "".join(words)


def mutated(document, rng):
    """With one or two entries changed, dropped, repeated or exchanged."""
    document = copy.deepcopy(document)
    for _ in range(rng.choice([1, 1, 2])):
        holders, places = [document], []
        for holder in holders:
            for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
                places.append((holder, key))
                holders += [holder[key]] * isinstance(holder[key], dict | list)
        holder, key = rng.choice(places)
        alike = [other[i] for other, i in places if type(other[i]) is type(holder[key])]
        match rng.randrange(6):
            case 0:
                del holder[key]
            case 1 if isinstance(holder, list):
                holder.insert(key, copy.deepcopy(holder[key]))
            case 2 | 3:
                holder[key] = copy.deepcopy(rng.choice(alike))
            case _:
                holder[key] = copy.deepcopy(rng.choice(JUNK))
    return document


def test_a_proof_is_refused_for_a_nearby_claim_that_is_false(rounds=300):
    rng, false, accepted = random.Random(9), 0, 0
    for _ in range(rounds):
        honest = rng.choice([*PROOFS.values()])
        text = nudged(honest.claim, rng)
        with suppress(InputError, Undecided):
            wrong, refused = is_false(text, None, rng), reason(replace(honest, claim=text))
            assert refused or not wrong, text
            false, accepted = false + wrong, accepted + (refused is None)
    assert false > rounds // 8 and accepted > rounds // 20


def test_a_mutated_file_gets_a_verdict_and_never_a_wrong_one(tmp_path, rounds=500):
    rng, path, accepted = random.Random(10), tmp_path / "mutant.json", 0
    documents = [*map(claim_to_json, HONEST), *(json.loads(file.read_text()) for file in STORED)]
    for _ in range(rounds):
        honest = rng.choice(documents)
        document, proves = mutated(honest, rng), honest.get("verdict") != "refuted"
        if changed := proves and rng.random() < 0.3:
            document["claim"] = nudged(honest["claim"], rng)
        path.write_text(json.dumps(document))
        with suppress(Undecided):
            if (refused := reason(path)) is None:
                c, accepted = claim_from_json(document), accepted + 1
                assert (c.verdict == "proved") == proves
                assert not (changed and is_false(c.claim, c.on, rng)), document
            assert "\n" not in (refused or "")
    assert 0 < accepted < rounds // 4


RANGES = ["[0, 1]", "(0, 1)", "[1/2, 2/3]", "[-1, 1/3]", "(0, inf)", "(-inf, -1)", "[1, 3/2]"]
RANGES += ["-2..4", "1..inf", "[2, 1]"]


def random_goal(rng, names):
    text = f"0 < 1 for x in {rng.choice(RANGES)}"
    text += f", y in {rng.choice([*RANGES, '(0, x]', '[x, 1]', '0..x'])}" * (names == "xy")
    cell = parse_claim(text + " where x^2 >= 1/4" * (rng.random() < 0.1)).cell
    term = random_term(rng, rng.choice([2, 2, 3]), names)
    # Near 0 somewhere, so that a small fault in a rule would matter.
    at = {name: number(rng.choice(SMALL)) for name in names}
    margin = rng.choice([term, term - substituted(term, at), substituted(term, at) - term])
    return Goal(cell, margin, rng.random() < 0.3)


def test_a_box_accepts_only_goals_that_hold(rounds=700):
    rng, compared = random.Random(11), 0
    for _ in range(rounds):
        goal = random_goal(rng, rng.choice(["x", "xy"]))
        centres = [None, 0, 1, "1/2", -1, "2/3"]
        a, b = (leaf(rng.choice([0, 1, 1, 2, 3, 6]), rng.choice(centres)) for _ in "ab")
        proof = rng.choice([BOX, by("box", a), by("box", a), by("box", cut("x", "1/2"), a, b)])
        with suppress(Rejected):
            prove(goal, proof, Context(goal.cell))
            for point in points(goal.cell, rng, 12):
                assert not fails_at(goal, point)
                compared += 1
    assert compared > rounds // 10


def test_a_slide_or_a_step_accepts_only_goals_that_hold(rounds=700):
    rng, compared = random.Random(12), 0
    for _ in range(rounds):
        cell, margin, strict = random_goal(rng, rng.choice(["x", "xy"]))
        b, steep = cell.binders[-1], rng.random() < 0.5
        side, context = 1 if b.stride else rng.choice([-1, 1]), Context(cell)
        with suppress(Rejected, ArithmeticError):
            context.defined(margin)
            limit = Limits(context, b, side, ()).of(margin)
            if isinstance(limit, Term):
                margin = rng.choice([margin - limit, limit - margin])
            hints = "slide", b.name, side, T(0), (), steep
            if b.stride:
                forward = "forward", T(rng.choice(SMALL)), steep
                hints = "step", b.name, *rng.choice([forward, ("backward", T(0), ())])
            prove(goal := Goal(cell, margin, strict), by(*hints, then=[BOX]), Context(cell))
            for point in points(cell, rng, 12):
                assert not fails_at(goal, point)
                compared += b.name in margin.free
    assert compared > rounds // 40


def random_hints(rng, rule, goal):
    x, term, c = rng.choice(goal.cell.names), random_term(rng, 1), number(rng.choice(SMALL))
    if rule == "rewrite":
        parts = subterms(goal.margin)
        options = [(old, name) for old in parts for op, name in LAWS if op == old.op]
        return [(*rng.choice(options), rng.choice([c, term]))] if options else []
    if rule == "mono":
        sides = goal.margin.args if goal.margin.op == "sub" else (goal.margin + c, c)
        return *sides, rng.choice(["exp", "log", "square", 2, 3])
    return rng.choice([(x, c), (x, term), (x,), (term,), (x, goal.cell.binder(x).low or c)])


@pytest.mark.parametrize("rule", ["rewrite", "mono", "split"])
def test_where_a_goal_fails_so_does_one_of_its_parts(rule, rounds=200):
    rng, compared = random.Random(rule), 0
    for _ in range(rounds):
        goal = random_goal(rng, "xy")
        with suppress(Rejected, ArithmeticError):
            parts = RULES[rule](goal, Context(goal.cell), tuple(random_hints(rng, rule, goal)))
            for point in points(goal.cell, rng, 8):
                if fails_at(goal, point):
                    assert any(may_fail_at(part, point) for part in parts)
                    compared += 1
    assert compared > rounds // 20


def may_fail_at(goal, point):
    kinds = [need for b in goal.cell.binders for need in b.lattice(T(b.name))]
    try:
        if not all(meets(need, point) for need in [*kinds, *goal.cell.constraints()]):
            return False
        return sign(value(goal.margin, point)) < goal.strict
    except (Undefined, Unknown):
        return True
