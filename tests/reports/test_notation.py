import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verify.reports import mathml, tex


@pytest.mark.parametrize(
    ("typed", "set"),
    [
        ("p^(k+1) q^2", r"$p^{k+1}\,q^{2}$"),
        ("T_(n+2) - T_n'", r"$T_{n+2}-T_{n}^{\prime }$"),
        ("10^-24", "$10^{-24}$"),
        ("a_ν^2", r"$a_{\nu }^{2}$"),
        ("f^(k) X_(1)", r"$f^{(k)}\,X_{(1)}$"),
        ("For odd n, L(p,n) >= 0 (Eq. 4).", r"For odd $n$, $L(p,n)\geq 0$ (Eq. 4)."),
        ("X ~ B, L'' -> 1-p", r"$X\sim B$, $L^{\prime \prime }\to 1-p$"),
        ("P[Bin(N,p) > tN]", r"$P[\mathrm{Bin}(N,p)>tN]$"),
        ("1/sqrt(2(n+1))", r"$1/\sqrt{2(n+1)}$"),
        ("2*k + 1/2*k + p*(1 - p)", r"$2k+1/2\cdot k+p\cdot (1-p)$"),
        ("one p* in (0,1/2)", r"one $p^{\ast }$ in $(0,1/2)$"),
        ("A subset A has a point a and p0", r"A subset $A$ has a point $a$ and $p_{0}$"),
        ("the k-th, with alpha > 0", r"the $k$-th, with $\alpha >0$"),
        ("2^n^2", r"2{\textasciicircum}n{\textasciicircum}2"),
        ("`a <= c`", r"\texttt{a \ensuremath{<}= c}"),
        *((same, same) for same in ("lemma-8-to-9", "a well-known i.i.d. law", "Lemma 9's")),
        *((same, same) for same in ("V. Pestov, 23(157), p. 8", "docs/errata.md", "and/or")),
    ],
)
def test_formulas_are_set_and_words_are_not(typed, set):
    assert tex.prose(typed) == set


@pytest.mark.parametrize(
    "typed", ["max_n", "a_bc", "x^2y", "x^2.5", "e^f(x)", "2^n_k", "x^(a", "2^(n+1)^2", "2^10^3"]
)
def test_a_script_with_two_readings_stays_as_typed(typed):
    assert not re.search(r"[_^]\{", tex.prose(typed))
    assert re.sub("<.*?>", "", mathml.prose(typed)) == typed


@given(st.lists(st.sampled_from([*"pN2 ^_()<>&'*,-/.\"", "sqrt(", "word", "</math>"])).map("".join))
def test_html_is_well_formed_and_keeps_every_letter_and_digit_in_order(text):
    tree = ElementTree.fromstring(f"<p>{mathml.prose(text)}</p>".replace("<wbr>", ""))
    kept, typed = "".join(tree.itertext()), text
    assert re.sub(r"sqrt|[\W_]", "", kept) == re.sub(r"sqrt|[\W_]", "", typed)


def test_deep_nesting_is_no_crash():
    assert tex.prose("sqrt(x^(" * 300 + "2" + "))" * 300).count("x") >= 300
