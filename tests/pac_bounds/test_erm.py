from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from verify import Hypotheses, InputError, erm, read_hypotheses

bit = st.integers(0, 1)
LIST = Hypotheses(["a", "b"], [(0, 1), (0, 0)], names=["h1", "h0"])


@given(
    st.lists(st.tuples(bit, bit, bit), min_size=1, max_size=7),
    st.lists(st.tuples(st.integers(0, 2), bit), min_size=1, max_size=9),
    st.fractions(0, 2, max_denominator=9),
)
def test_erm_is_the_first_entry_within_the_tolerance_whatever_is_repeated(columns, sample, eta):
    risks = [Fraction(sum(h[x] != y for x, y in sample), len(sample)) for h in columns]
    first = [risk <= min(risks) + eta for risk in risks].index(True)
    chosen = erm(Hypotheses(range(3), columns), sample, eta)
    assert (chosen.name, chosen.labels) == (f"h{first + 1}", columns[first])
    assert chosen == erm(Hypotheses(range(3), list(dict.fromkeys(columns))), sample, eta)


def test_a_gap_equal_to_the_tolerance_is_within_it():
    sample = [("b", 0)] * 3 + [("a", 0)] * 7
    assert erm(LIST, sample, "0.3").name == "h1"
    assert erm(LIST, sample, Fraction(3, 10) - Fraction(1, 10**40)).name == "h0"


def test_arrays_of_integers_serve_as_lists():
    hypotheses = Hypotheses(np.arange(2), np.array([[0, 1], [0, 0]]))
    assert erm(hypotheses, np.array([[1, 0]]))("1.0") == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: erm(LIST, []), "empty"),
        (lambda: erm(LIST, [("c", 0)]), "no label to x = 'c'"),
        (lambda: erm(LIST, [("a", 2)]), "0 or 1"),
        (lambda: erm(LIST, ["a0"]), "pair"),
        (lambda: erm(LIST, {("a", 0): 5}), "list of pairs"),
        (lambda: erm(LIST, [("a", 0)], 0.1), "float"),
        (lambda: erm(LIST, [("a", 0)], -1), "negative"),
        (lambda: erm([(0, 1)], [("a", 0)]), "verify.Hypotheses"),
        (lambda: Hypotheses([1, "1.0"], [(0, 1)]), "twice"),
        (lambda: Hypotheses([1, 2], [(0,)]), "1 labels for 2 points"),
        (lambda: Hypotheses([1], []), "empty"),
        (lambda: Hypotheses([1], [(0,)], ["f", "g"]), "2 names"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize(
    "content",
    [
        b"x,h1,h0\na,0,0\nb,1,0\n",
        b"\xef\xbb\xbfMy list;;\r\n\r\nX;h1;h0\r\na;0,0;0\r\n;;\r\nb;1,0;0\r\n",
        b",x,h1,h0\n0,a,FALSE,FALSE\n1,b,TRUE,FALSE\n",
        b"x\th1\t\th0\na\t0\t\t0\nb\t1\t\t0\n",
    ],
)
def test_a_file_as_spreadsheets_save_it_gives_the_same_list(tmp_path, content):
    (tmp_path / "H.csv").write_bytes(content)
    hypotheses = read_hypotheses(tmp_path / "H.csv")
    assert hypotheses == LIST and [h.name for h in hypotheses] == ["h1", "h0"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x\na\n", "no hypothesis"),
        ("x,h\na,-1\n", "row 2, column h must be 0 or 1"),
        ("x,h,g\na,1\n", "row 2, column g is empty"),
        ("x,h\n1,0\n1.0,1\n", "twice"),
        ("x,h,,g\na,0,1,0\n", "no name"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "H.csv").write_text(text)
    with pytest.raises(InputError, match=f"H.csv: .*{message}"):
        read_hypotheses(tmp_path / "H.csv")
