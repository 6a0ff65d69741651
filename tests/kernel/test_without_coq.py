"""What holds whether Coq is installed or not."""

import json
import re
from dataclasses import replace

import pytest

from proofs_checks.pestov import CHECKS
from proofs_checks.pestov.theorems import THEOREMS
from verify.cli import main
from verify.cli.subjects import gather
from verify.formats.errors import InputError
from verify.formats.theorems import theorem_name
from verify.kernel.axioms import ALLOWED, assumptions
from verify.kernel.library import folder_of, read_library
from verify.kernel.project import expect_project
from verify.suite import Theorem
from verify.suite.kernel import library_of

CLASSIC = "Axioms:\nClassical_Prop.classic : forall P : Prop,\n  P \\/ ~ P\n"


@pytest.mark.parametrize(
    "line",
    [
        "kernel",
        "kernel N(5,1/20)",
        "run eq-2 --kernel",
        "cite eq-2 --kernel",
        "cite N(3,1/4) --kernel",
    ],
)
def test_one_line_says_how_to_install_coq(line, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert "apt-get install coq libcoq-interval" in err


def test_without_the_flag_a_row_only_says_that_a_theorem_exists(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["run", "lemma-11", "--json"]) == 0
    (row,) = json.loads(capsys.readouterr().out)["checks"]
    assert row["basis"] == "computation"
    assert row["theorems"] == ["lemma_11_false", "lemma_11_every_n"]
    assert main(["run", "lemma-11"]) == 0
    assert "this verdict does not rest on that" in " ".join(capsys.readouterr().out.split())
    assert main(["cite", "lemma-11"]) == 0
    assert "Coq" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("lemma-99", "no check has the id"),
        ("", "no check has the id"),
        ("N(4,1/4)", "is even"),
        ("none.json", "does not exist"),
        ("no/table", "does not exist"),
        *((word, "write a cell as") for word in ("N(5)", "13", "(13, 3/7)", "13,3/7")),
    ],
)
def test_a_bad_argument_is_named(word, message):
    with pytest.raises(InputError, match=message):
        gather([word], None)


def test_a_theorem_can_be_asked_for_by_the_name_that_is_cited():
    subjects = gather(["lemma8_n5_t1_4", "lemma8-n5-t1_4", "lemma_2", "pestov:lemma_2"], None)
    assert list(map(theorem_name, subjects.certificates)) == ["lemma8_n5_t1_4"]
    assert subjects.named == {"pestov": [("lemma_2", "lemma_2")]}


def test_a_cell_past_the_limit_is_not_computed(monkeypatch):
    monkeypatch.delattr("verify.cli.subjects.threshold")
    (failure,) = gather(["N(1000000001,0.4999999)"], None).failed
    assert (failure.rejected, "takes n up to" in failure.reason) == (False, True)


def test_a_list_of_allowed_axioms_is_read():
    assert assumptions("Closed under the global context\n") == []
    assert assumptions(CLASSIC) == ["Classical_Prop.classic"]


@pytest.mark.parametrize(
    "printed",
    [
        "",
        "Axioms:\n",
        " " + CLASSIC.replace("Axioms:\n", ""),
        CLASSIC + "classic : False",
        CLASSIC + "Mine.Classical_Prop.classic : False",
        CLASSIC + "Classical_Prop.classic' : False",
        CLASSIC + "Uint63.mine\n  : False",
        CLASSIC + "Uint63.add_spec is assumed to be guarded.",
        CLASSIC + "Uint63.add_spec\n  relies on an unsafe hierarchy.",
        CLASSIC + "Theory:\nSet is impredicative",
        "Section Variables:\nH : False\n" + CLASSIC,
        "Closed under the global context\nAxioms:\nH : False",
    ],
)
def test_anything_else_is_outside_the_list(printed):
    assert set(assumptions(printed)) - ALLOWED.keys()


def test_every_statement_has_its_theorem_and_every_named_theorem_exists():
    library = library_of("pestov")
    text = b"".join(library.sources[file] for file in library.specifications).decode()
    assert sorted(re.findall(r"Definition (\w+)_statement\b", text)) == sorted(library.theorems)
    assert {name for each in THEOREMS.values() for name in each.names} <= set(library.theorems)
    assert THEOREMS.keys() == {check.id for check in CHECKS if check.theorem}


def test_the_lines_that_a_reader_is_sent_to_end_with_the_bracket():
    text = library_of("pestov").sources["Spec.v"].decode()
    (count,) = re.findall(r"the first (\d+) lines", text)
    end = text.index("\n\n", text.index("Definition IsBracket"))
    assert int(count) == len(text[:end].splitlines())


def test_every_source_is_in_the_project():
    folder = folder_of("proofs_checks.pestov")
    files = {file.relative_to(folder).as_posix() for file in folder.rglob("*.v")}
    assert files == read_library(folder).sources.keys()


def test_a_narrower_statement_changes_only_what_it_must():
    check = next(check for check in CHECKS if check.id == "section-7-corrected")
    narrower = check.theorem.statement.replace(", under a law with finitely many atoms,", "")
    assert narrower == check.statement


@pytest.mark.parametrize("names", ["lemma_2", (), ("a. Axiom b : False",), ("a\n",), (2,)])
def test_a_theorem_has_plain_names(names):
    with pytest.raises(InputError, match="names must be a tuple"):
        Theorem(names, "every n")


def test_a_name_alone_is_not_a_theorem():
    with pytest.raises(InputError, match=r"verify\.suite\.Theorem"):
        replace(CHECKS[0], theorem="lemma_2")


def test_a_suite_cannot_borrow_a_library():
    with pytest.raises(InputError, match="not installed"):
        library_of("mine")
    with pytest.raises(InputError, match="has no file coq/_CoqProject"):
        folder_of("json.decoder")


def test_a_project_overwrites_nobodys_files(tmp_path):
    (tmp_path / "Makefile").write_text("mine")
    with pytest.raises(InputError, match="not empty"):
        expect_project(tmp_path)
    with pytest.raises(InputError, match="not a directory"):
        expect_project(tmp_path / "Makefile")
