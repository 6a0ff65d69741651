import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest

from verify import CheckReport, InputError, Undecided, build_table, check, load_table
from verify.certified import tables

N, T = (3, 5), ("1/20", "1/4")


def contents(directory):
    return {p.relative_to(directory): p.read_bytes() for p in directory.rglob("*") if p.is_file()}


@pytest.fixture
def searched(monkeypatch):
    """The cells for which a search was started."""
    calls, search = [], tables.threshold

    def recording(n, t, lemma):
        calls.append((n, str(t)))
        return search(n, t, lemma)

    monkeypatch.setattr(tables, "threshold", recording)
    return calls


@pytest.mark.parametrize("lemma", [5, 8, 9])
def test_a_built_table_is_accepted(tmp_path, lemma):
    assert build_table(tmp_path / "a" / "b", N, T, lemma).lemma == lemma
    assert check(tmp_path / "a" / "b") == CheckReport(4, ())


def test_the_bytes_depend_on_neither_order_nor_spelling_nor_executor(tmp_path):
    build_table(tmp_path / "a", N, T)
    with ThreadPoolExecutor(3) as pool:
        build_table(tmp_path / "b", ["5", 3, 5], ["0.25", "5e-2", "1/4"], executor=pool)
        assert pool.submit(int).result() == 0  # It was left open.
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_a_string_is_one_value(tmp_path):
    assert [cell.n for cell in build_table(tmp_path, "13", "1/4").cells] == [13]


def test_a_second_run_searches_only_for_what_does_not_replay(tmp_path, searched):
    build_table(tmp_path, N, T)
    before, folder = contents(tmp_path), tmp_path / "certificates"
    (folder / "lemma9-n3-t1_20.json").write_text("{")
    (folder / "lemma9-n3-t1_4.json").write_text((folder / "lemma9-n5-t1_4.json").read_text())
    false = folder / "lemma9-n5-t1_20.json"
    false.write_text(false.read_text().replace('"81"', '"41"'))
    searched.clear()
    build_table(tmp_path, N, T)
    assert searched == [(3, "1/20"), (3, "1/4"), (5, "1/20")]
    assert contents(tmp_path) == before


def test_an_undecided_cell_does_not_lose_the_others(tmp_path, monkeypatch):
    search = tables.threshold

    def failing(n, t, lemma):
        if n == 3:
            raise Undecided("too hard")
        return search(n, t, lemma)

    monkeypatch.setattr(tables, "threshold", failing)
    with pytest.raises(Undecided, match=r"2 of 4 cells .* lemma9-n3-t1_20: too hard"):
        build_table(tmp_path, N, T)
    assert check(tmp_path) == CheckReport(2, ())


def test_a_table_is_extended_but_never_shrunk(tmp_path, searched):
    build_table(tmp_path, 3, T)
    build_table(tmp_path, N, T)
    assert len(searched) == len(load_table(tmp_path).cells) == 4
    before = contents(tmp_path)
    for arguments in ((3, T, 9), (N, T, 8)):
        with pytest.raises(InputError, match="would lose"):
            build_table(tmp_path, *arguments)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["table.json", "table.csv", "table.tex"])
def test_someone_elses_file_is_not_replaced(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match="another directory"):
        build_table(tmp_path, N, T)
    assert list(contents(tmp_path).values()) == [b"mine"]


@pytest.mark.parametrize(
    ("n", "t", "lemma", "message"),
    [
        ([3, 4], T, 9, "use n = 3"),
        (N, ["1/4", 0.1], 9, "float"),
        (N, ["1/4", "1/2"], 9, "out of range"),
        ([], T, 9, "no values"),
        (N, T, 7, "lemma"),
        (itertools.count(1, 2), "1/4", 9, "limited to 10000 cells"),
    ],
)
def test_arguments_are_validated_before_any_work(tmp_path, n, t, lemma, message):
    with pytest.raises(InputError, match=message):
        build_table(tmp_path / "out", n, t, lemma)
    assert not (tmp_path / "out").exists()
