"""Formulas and proofs, as they are printed."""

import csv
import re
import shutil
import subprocess
from operator import sub
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verify import InputError, Undecided, evaluate, prove
from verify.certified.formulas import Printer
from verify.certified.neatness import balanced, neat
from verify.certified.statements import Statement, filled
from verify.checker.language.parser import parse_expression

with (Path(__file__).parents[2] / "benchmarks" / "claims.tsv").open(encoding="utf-8") as file:
    BENCHMARK = [row["claim"] for row in csv.DictReader(file, delimiter="\t")]
# A claim, and words that its explanation must have.
EXPLAINED = {
    "kl(p,q) >= 2*(p-q)^2 for p in [0, 1], q in (0, 1)": "derivative in",
    "sum(1/sqrt(k), k, 1, n) <= 2*sqrt(n) - 1 for n in 1..inf": "induction on",
    "factorial(n) <= 3^n for n in 1..6": "each of the 6 cases",
    "log(4) == 2*log(2)": "proved",
    "L(p,5) <= envelope(p,5) for p in [0, 1]": "proved",
    "sin(λ_max) < x_1 for λ_max in [0, 1], x_1 in [0.9, inf)": "proved",
    "(p^5 + p - 1)^2 > 0 for p in [0, 1]": "root",
    "exp(-x) > 1e-30 for x in [0, inf)": "left side",
    "log(x) < 9 for x in [0, 1]": "undefined",
}
FORMS = (
    "{}+{} {}-{} {}*{} {}/{} {}^{} -{} {}^2 {}^-1 sqrt({}) exp({}) log2({}) tanh({}) cosh({}) "
    "ceil({}) max({},{}) xlogy({},{}) kl({},{}) entropy({}) erf({}) L({},3) binom_cdf({},5,{}) "
    "binom_sf({},5,{}) binom_pmf(2,5,{}) sum(k*{},k,1,3) exp({}*log({})) sqrt({})^2 -2*{}*{}"
)
EXPRESSIONS = st.recursive(
    st.sampled_from(["x", "y", "2", "-3", "1/3", "0.125", "1e-9", "0", "1", "pi"]),
    lambda parts: st.builds(
        lambda form, a, b: form.format(f"({a})", f"({b})"),
        st.sampled_from(FORMS.split()),
        parts,
        parts,
    ),
    max_leaves=8,
)


@pytest.mark.parametrize(
    "form",
    [lambda x: x, neat, lambda x: sub(*balanced(x))],
    ids=["as typed", "neat", "balanced"],
)
@settings(max_examples=100)
@given(EXPRESSIONS)
def test_a_printed_term_has_the_value_of_the_typed_one(form, text):
    printed, point = Printer().term(form(parse_expression(text, "xy"))), {"x": "2/7", "y": "3/5"}
    try:
        typed = evaluate(filled(text, point), 12)
    except (InputError, Undecided):
        return
    if typed.complete:
        again = evaluate(filled(printed, point), 12)
        assert float(again.lower) == pytest.approx(float(typed.lower), rel=1e-9), printed


@pytest.mark.parametrize(
    ("text", "tidied"),
    [
        ("-(-1/(1 - x)) - 2*2*x + log(1)", "1/(1 - x) - 4*x"),
        ("1/2*exp(0)*x*x", "x^2/2"),
        ("-3*(x - y)/y", "3*(y - x)/y"),
        ("exp(y*log(x) - x)", "x^y*exp(-x)"),
        ("-2*kl(x, y) + x - x", "-2*kl(x, y)"),
    ],
)
def test_what_a_rule_computes_is_tidied(text, tidied):
    assert Printer().term(neat(parse_expression(text, "xy"))) == tidied


@pytest.mark.parametrize("claim", BENCHMARK[::4])
def test_a_printed_claim_is_read_back_with_the_same_ranges(claim):
    statement = Statement.read(claim)
    again = Statement.read(statement.printed(Printer()))
    assert again.printed(Printer()) == statement.printed(Printer())
    assert [b[3:] for b in again.claim.cell.binders] == [
        b[3:] for b in statement.claim.cell.binders
    ]


@pytest.fixture(scope="module")
def decisions():
    return {claim: prove(claim) for claim in EXPLAINED}


@pytest.mark.parametrize("claim", EXPLAINED)
def test_an_explanation_is_a_few_lines(decisions, claim):
    text = decisions[claim].explain()
    assert EXPLAINED[claim] in text and 2 <= len(text.splitlines()) <= 32


def test_pinskers_proof_reads_as_a_paper_would_put_it(decisions):
    text = next(iter(decisions.values())).explain()
    assert len(text.splitlines()) <= 12
    slopes = re.findall(r"derivative in q is (.*) ([<>])= 0", text)
    assert {sign for _, sign in slopes} == {"<", ">"}
    p, q = 0.3, 0.6
    for formula, _ in slopes:
        value = evaluate(filled(formula, {"p": str(p), "q": str(q)}))
        assert float(value.lower) == pytest.approx((1 - p) / (1 - q) - p / q + 4 * (p - q))


def test_jupyter_shows_the_claim_and_its_proof(decisions):
    shown = next(iter(decisions.values()))._repr_markdown_()
    assert shown.startswith(r"**Proved:** $\operatorname{kl}\left(p, q\right) \ge")
    assert "derivative in $" in shown and shown.count("$") % 2 == 0


def test_the_command_explains_in_text_and_in_json(cli):
    claim = "exp(x) >= 1 + x for x in (-inf, inf)"
    assert cli("prove", claim, "--explain") == (0, prove(claim).explain() + "\n")
    data = cli("prove", claim, "--explain", "--format", "latex", "--json")[1]
    assert data["explanation"] == prove(claim).explain(latex=True)


@pytest.mark.skipif(shutil.which("pdflatex") is None, reason="pdflatex is absent")
def test_the_latex_compiles(decisions, tmp_path):
    parts = [decision.explain(latex=True) for decision in decisions.values()]
    parts += [f"${Statement.read(claim).printed(Printer(latex=True))}$\n" for claim in BENCHMARK]
    start = r"\documentclass{article}\usepackage{amsmath}\begin{document}"
    (tmp_path / "a.tex").write_text("\n".join([start, *parts, r"\end{document}"]), "ascii")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "a"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=90)
    assert done.returncode == 0, done.stdout[-2000:]
