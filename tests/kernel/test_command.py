"""The command on the real library. These tests share the user's cache, as building it is slow."""

import json
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from kernel.against_table import differences

import verify
from verify.cli import main
from verify.formats.errors import Undecided
from verify.formats.theorems import statement
from verify.kernel.cache import Cache
from verify.kernel.cells import draft
from verify.kernel.coq import Coq
from verify.kernel.theorems import establish
from verify.reports.digest import check_digest
from verify.reports.files import write_report
from verify.suite import Basis, Verdict, run
from verify.suite.kernel import library_of

pytestmark = pytest.mark.kernel

ROOT = Path(__file__).parents[2]


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*words):
        status = main([*words, "--json"])
        return status, json.loads(capsys.readouterr().out)

    return call


def test_every_theorem_of_the_library_is_accepted(command):
    status, output = command("kernel", "pestov")
    assert (status, output["failed"]) == (0, [])
    theorems = {each["name"]: each for each in output["theorems"]}
    assert theorems.keys() == set(library_of("pestov").theorems)
    assert theorems["lemma_2"]["id"] == "lemma-2"
    assert "L p n - L p (n + 2) =" in theorems["lemma_2"]["statement"]
    assert "Classical_Prop.classic" in theorems["lemma_2"]["axioms"]
    assert [
        x for x in theorems.values() if re.search("_statement|_as_printed", x["statement"])
    ] == []


def test_coqchk_accepts_the_library():
    library = library_of("pestov")
    with Coq() as coq:
        cache = Cache(coq, library)
        cache.build(library.sources)
        modules = [word for file in library.sources for word in ("-norec", library.module(file))]
        coq.run(["coqchk", "-silent", "-Q", str(cache.folder), library.namespace, *modules])


def test_cells_certificates_and_tables_become_theorems(command):
    verify.threshold(7, "2/7").save("mine.json")
    verify.build_table("table", [3, 5], ["1/20"])
    status, output = command("kernel", "table", "N(5, 0.05)", "lemma9-n13-t3_7", "mine.json")
    assert status == 0
    assert [each["id"] for each in output["theorems"]] == [
        "lemma9-n3-t1_20",
        "lemma9-n5-t1_20",
        "lemma9-n13-t3_7",
        "lemma9-n7-t2_7",
    ]
    assert output["theorems"][1]["statement"] == "IsThreshold Lemma9 5 (1 / 20) 81"
    assert len(differences(output, "table/table.csv")) == 2
    del output["theorems"][2:]
    assert differences(output, "table/table.csv") == []
    output["theorems"][1]["statement"] = "IsThreshold Lemma9 5 (1 / 20) 83"
    assert len(differences(output, "table/table.csv")) == 2


def test_other_lemmas_brackets_and_cells_beyond_the_table(command):
    bracket = ROOT / "tests/checker/frozen/lemma9-n10001-t1_4.json"
    cells = ["lemma5-n5-t9_20", "lemma8_n21_t2_5", "N(151,5/17)", "N(1000001,1/4)"]
    status, output = command("kernel", *cells, str(bracket))
    assert [each["statement"] for each in output["theorems"]] == [
        "IsThreshold Lemma5 5 (9 / 20) 5",
        "IsThreshold Lemma8 21 (2 / 5) 25",
        "IsThreshold Lemma9 151 (5 / 17) 18678436880769",
        "IsBracket Lemma9 (Z.to_nat 10001) (1 / 4) (19694 * 10 ^ 1248) (19703 * 10 ^ 1248)",
    ]
    assert (status, [each["id"] for each in output["failed"]]) == (3, ["lemma9-n1000001-t1_4"])


def test_coq_itself_refuses_a_wrong_row():
    true = verify.threshold(5, "1/20")
    changes = [{"lower": N, "threshold": N} for N in (41, 79, 83)] + [{"n": 7}, {"t": true.t * 2}]
    wrong = [replace(true, **change) for change in changes]
    borrowed = [draft(true)._replace(statement=statement(cell)) for cell in wrong]
    outcome = establish(library_of("pestov"), cells=[*map(draft, wrong), *borrowed, draft(true)])
    assert [each.statement for each in outcome.accepted] == [statement(true)]
    assert len(outcome.failed) == 10
    assert all(each.reason.startswith("Coq did not accept") for each in outcome.failed[-5:])


@pytest.mark.parametrize(
    "change",
    [{"lower": "83", "threshold": "83"}, {"t": "1/20) 81. Admitted. (*"}, {"version": 2}],
)
def test_a_wrong_file_is_rejected_before_coq_sees_it(command, change, monkeypatch):
    verify.threshold(5, "1/20").save("cell.json")
    Path("cell.json").write_text(json.dumps(json.loads(Path("cell.json").read_text()) | change))
    monkeypatch.delattr(Coq, "run")
    status, output = command("kernel", "cell.json")
    assert (status, output["theorems"], output["failed"][0]["verdict"]) == (1, [], "rejected")


def test_a_wrong_row_of_a_table_spares_the_others(command):
    verify.build_table("table", [1, 5], ["1/20"])
    for file in map(Path, ["table/table.json", "table/table.csv", "table/table.tex"]):
        file.write_text(file.read_text().replace("81", "79"))
    status, output = command("kernel", "table")
    assert status == 1
    assert [each["id"] for each in output["theorems"]] == ["lemma9-n1-t1_20"]
    assert output["failed"][0]["id"] == "lemma9-n5-t1_20"


def test_what_is_out_of_reach_says_why(command, monkeypatch):
    def give_up(certificate):
        raise Undecided("it is too far")

    monkeypatch.setenv("SMART_VERIFY_CACHE", "empty")  # The user's may hold a proof already.
    monkeypatch.setattr("verify.search.kernel.proof", give_up)
    assert command("cite", "N(5,1/20)", "--kernel")[1]["rejected"][0]["reason"] == "it is too far"
    assert command("cite", "lemma-14", "--kernel")[0] == 3
    assert command("prove", "p <= 1", "--on", "0", "1", "--certificate", "claim.json")[0] == 0
    status, output = command("kernel", "lemma-14", "claim.json")
    assert (status, [each["verdict"] for each in output["failed"]]) == (3, ["undecided"] * 2)


def test_a_project_builds_with_coq_alone(command):
    assert command("kernel", "lemma-2", "N(5,1/20)", "--out", "project")[0] == 0
    shutil.move("project", "moved")
    done = subprocess.run(["make", "-j2"], cwd="moved", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for shown in ("IsThreshold Lemma9 5 (1 / 20) 81", "L p n - L p (n + 2)", "Uint63.add_spec"):
        assert shown in done.stdout
    assert command("kernel", "lemma-2", "--out", "moved")[0] == 0
    assert "Cells" not in Path("moved/_CoqProject").read_text()


def test_rows_take_their_theorems_basis_and_scope(tmp_path):
    ids = ["lemma-10", "lemma-11", "lemma-11-corrected", "lemma-14"]
    plain, compiled = run(ids), run(ids, kernel=True)
    assert Basis.KERNEL not in [result.basis for result in plain]
    assert [result.verdict for result in compiled[:3]] == ["proved", "refuted", "proved"]
    for before, after in zip(plain[:3], compiled[:3], strict=True):
        assert (after.passed, after.basis) == (True, Basis.KERNEL)
        assert after.check.scope == before.check.theorem.scope
        assert after.check.earlier == before.check.earlier
        assert check_digest(after) != check_digest(before)
    assert (compiled[3], plain[3].verdict) == (plain[3], Verdict.NOT_CHECKED)

    write_report(tmp_path / "note.tex", compiled)
    assert "kernel} repeats this run" in (tmp_path / "note.tex").read_text()
    if shutil.which("pdflatex"):
        latex = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "note"]
        subprocess.run(latex, cwd=tmp_path, check=True, capture_output=True)


def test_a_row_that_is_a_claim_takes_its_theorems_statement():
    (result,) = run(["remark-7-corrected"], kernel=True)
    assert (result.basis, result.check.claim) == (Basis.KERNEL, ())
    assert result.check.statement == result.check.theorem.statement


@pytest.mark.parametrize(("id", "name"), [("lemma-2", "lemma_2"), ("N(5,1/20)", "lemma9_n5_t1_20")])
def test_a_citation_names_its_theorem_and_replays_to_the_same_digest(command, id, name):
    status, cited = command("cite", id, "--kernel")
    assert (status, cited["basis"], cited["theorems"]) == (0, "kernel", [name])
    assert name in cited["citation"].replace(r"{\symbol{95}}", "_")
    assert cited["command"].endswith(" --kernel")
    assert cited["digest"] in json.dumps(command(*cited["command"].split()[1:])[1])


def test_a_certificate_file_is_cited_with_its_theorem(command, tmp_path):
    file = str(tmp_path / "cell.json")
    command("threshold", "5", "1/20", "--certificate", file)
    status, cited = command("cite", file, "--kernel")
    assert (status, cited["basis"]) == (0, "kernel")
    assert cited["command"] == "smart-verify cite cell.json --kernel"


def test_the_guide_shows_what_is_printed(capsys):
    page = (ROOT / "docs/guide/kernel.md").read_text(encoding="utf-8")
    line, shown = re.findall(r"```text\n\$ smart-verify (.*?)\n(.*?)```", page, re.DOTALL)[0]
    assert main(line.split()) == 0
    assert capsys.readouterr().out == shown
