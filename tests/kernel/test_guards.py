"""On a library of a few lines: what must be refused, and that the cache loses nothing."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from verify.cli import main
from verify.formats.errors import InputError
from verify.kernel.cells import Draft
from verify.kernel.coq import Coq
from verify.kernel.library import Library
from verify.kernel.project import expect_project, write_project
from verify.kernel.theorems import establish
from verify.suite import Basis, Status, Verdict, run

pytestmark = pytest.mark.kernel

SPEC = """Definition wrong : Prop := 1 = 2.
Definition lemma_2_statement : Prop := ~ wrong.
Definition small (n : nat) := n < 3.
"""
LEMMAS = """Require Classical_Prop.
Lemma unproved : forall n, small n. Admitted.
Lemma classical : forall n, small n -> small n.
Proof. intros n Hn. now apply Classical_Prop.NNPP. Qed.
"""
THEOREM = "Theorem lemma_2 : lemma_2_statement.\n"
GOOD = THEOREM + "Proof. discriminate. Qed."
NAMED = [("lemma-2", "lemma_2")]
SLOW = "Goal True. do 2000000000 idtac. Abort.\n"
SUITE = """
from verify.suite import Check, Finding, Theorem, Verdict
CHECKS = [Check(
    id="one-is-not-two", statement="1 is not 2.", verdict=Verdict.NOT_CHECKED, scope="none",
    method="None.", work=lambda: Finding(Verdict.NOT_CHECKED, "Python does not try"),
    theorem=Theorem(("lemma_2",), "natural numbers"),
)]
"""


def toy(theorems=GOOD, spec=SPEC):
    sources = {"Spec.v": spec, "Theorems.v": f"Require Import Toy.Spec.\n{theorems}\n"}
    return Library("Toy", (), {file: text.encode() for file, text in sources.items()})


def cell(n, proof="Proof. repeat constructor. Qed."):
    return Draft(f"cell-{n}", f"cell_{n}", f"small {n}", proof)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SMART_VERIFY_CACHE", str(tmp_path / "a cache"))
    monkeypatch.setattr("verify.search.kernel.PREAMBLE", "Require Import Toy.Spec.\n")
    return tmp_path / "a cache"


@pytest.fixture
def compiled(monkeypatch):
    """The files of the library that coqc is started on."""
    files, real = [], Coq.run

    def spy(self, words, folder=None):
        if words[0] == "coqc" and words[-1] in ("Spec.v", "Theorems.v"):
            files.append(words[-1])
        return real(self, words, folder)

    monkeypatch.setattr(Coq, "run", spy)
    return files


def test_a_statement_is_printed_unfolded():
    outcome = establish(toy(), NAMED, [cell(2)])
    assert [(x.statement, x.axioms) for x in outcome.accepted] == [("1 <> 2", ()), ("small 2", ())]
    assert outcome.failed == []


@pytest.mark.parametrize(
    ("theorems", "reason"),
    [
        (THEOREM + "Admitted.", "allowed axiom: Theorems.lemma_2"),
        ("Axiom a : False.\n" + THEOREM + "destruct a. Qed.", "allowed axiom: Theorems.a"),
        (
            "Unset Guard Checking. Fixpoint f (n : nat) : False := f n. Set Guard Checking.\n"
            + THEOREM
            + "destruct (f 0). Qed.",
            "assumed to be guarded",
        ),
        (
            "Module Classical_Prop. Axiom classic : forall P : Prop, P. End Classical_Prop.\n"
            + THEOREM
            + "apply Classical_Prop.classic. Qed.",
            "classic|could not confirm",
        ),
        ("Theorem lemma_2 : True. exact I. Qed.", "states True"),
        (
            "Definition lemma_2_statement := True.\n" + THEOREM + "exact I. Qed.",
            "states Theorems.lemma_2_statement",
        ),
        (f"(*\n{GOOD} *)", "could not confirm"),
        ("", "has no lemma_2"),
    ],
)
def test_what_is_not_a_proof_of_the_statement_is_rejected(theorems, reason):
    outcome = establish(toy(theorems), NAMED)
    assert outcome.accepted == []
    (failure,) = outcome.failed
    assert failure.rejected
    assert any(part in failure.reason for part in reason.split("|")), failure.reason


@pytest.mark.parametrize(
    ("proof", "reason"),
    [
        ("Admitted.", "allowed axiom: F.*cell_5_given"),
        ("Proof. apply (unproved 5). Qed.", "allowed axiom: Spec.unproved$"),
        ("Proof. pose proof (unproved 5). assumption. Qed.", "allowed axiom: Spec.unproved$"),
        (
            "Abort. Definition small (n : nat) := True. Lemma cell_5_given : small 5. easy. Qed.",
            r"states F.*\.small 5, not small 5",
        ),
        (
            "Abort. End Cell. Module Classical_Prop. Axiom classic : small 5. End Classical_Prop.\n"
            "Section Cell. Lemma cell_5_given : small 5. exact Classical_Prop.classic. Qed.",
            "classic|could not confirm",
        ),
    ],
)
def test_the_search_is_not_trusted(proof, reason):
    outcome = establish(toy(spec=SPEC + LEMMAS), cells=[cell(5, proof)])
    (failure,) = outcome.failed
    assert (outcome.accepted, failure.rejected) == ([], True)
    assert re.search(reason, failure.reason), failure.reason


def test_each_theorem_has_its_own_axioms_and_those_of_its_lemmas():
    cells = [
        cell(0),
        cell(1, "Proof. apply classical. repeat constructor. Qed."),
        cell(2, "Proof. apply unproved. Qed."),
    ]
    outcome = establish(toy(spec=SPEC + LEMMAS), NAMED, cells)
    assert [(x.claim.id, x.claim.lemmas, x.axioms) for x in outcome.accepted] == [
        ("lemma-2", (), ()),
        ("cell-0", (), ()),
        ("cell-1", ("Toy.Spec.classical",), ("Classical_Prop.classic",)),
    ]
    assert [(each.id, each.rejected) for each in outcome.failed] == [("cell-2", True)]


def test_cells_share_one_question_unless_one_adds_an_axiom(cache):
    library = toy(spec=SPEC + LEMMAS)
    assert len(establish(library, cells=[cell(0), cell(1), cell(2)]).accepted) == 3
    assert sum("Print Assumptions" in x.read_text() for x in cache.rglob("Added/*.v")) == 1

    classical = cell(1, "Proof. apply Classical_Prop.NNPP. intros []. repeat constructor. Qed.")
    outcome = establish(library, cells=[cell(0), classical, cell(2, "Admitted.")])
    assert [x.axioms for x in outcome.accepted] == [(), ("Classical_Prop.classic",)]
    assert [(each.id, each.rejected) for each in outcome.failed] == [("cell-2", True)]


def test_a_project_keeps_no_cells_of_the_one_before(tmp_path):
    folder = tmp_path / "project"
    for cells in ([cell(0), cell(1)], [cell(2)]):
        expect_project(folder)
        write_project(folder, toy(), establish(toy(), cells=cells))
    (part,) = folder.glob("Cells/*")
    assert "Theorem cell_2 : small 2." in part.read_text()


def test_a_failed_proof_is_undecided_and_spares_the_others_of_its_file():
    true = [cell(1)._replace(name=f"cell_1_{i}") for i in range(16)]
    outcome = establish(toy(), cells=[cell(7), *true])
    assert [each.claim.name for each in outcome.accepted] == [each.name for each in true]
    assert [(each.id, each.rejected) for each in outcome.failed] == [("cell-7", False)]


def test_a_proof_that_runs_on_is_undecided(monkeypatch):
    establish(toy(), cells=[cell(1)])
    monkeypatch.setattr("verify.kernel.coq.SECONDS", 3)
    (failure,) = establish(toy(), cells=[cell(1, "Abort. " + SLOW * 99)]).failed
    assert (failure.reason, failure.rejected) == ("Coq did not finish in 3 s", False)


def test_a_library_that_does_not_compile_is_named():
    with pytest.raises(InputError, match=r"cannot compile the library's Theorems\.v"):
        establish(toy(THEOREM + "exact I. Qed."), NAMED)


def test_a_rejected_theorem_fails_its_row_and_its_citation(monkeypatch, capsys):
    monkeypatch.setattr("verify.suite.kernel.library_of", lambda _: toy(THEOREM + "Admitted."))
    (result,) = run("lemma-2", kernel=True)
    assert (result.status, result.verdict) == (Status.FAILED, Verdict.UNDECIDED)
    assert result.basis is Basis.NONE
    assert main(["cite", "lemma-2", "--kernel"]) == 1
    assert capsys.readouterr().out.strip() == ""
    assert main(["kernel", "lemma-2", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["theorems"] == []


def test_another_package_brings_its_own_theorems(tmp_path, monkeypatch, capsys):
    files = {
        "toy-1.dist-info/METADATA": "Name: toy\nVersion: 1\n",
        "toy-1.dist-info/entry_points.txt": "[smart_rule_verify.suites]\ntoy = toy_suite:CHECKS\n",
        "toy_suite/__init__.py": SUITE,
        "toy_suite/coq/_CoqProject": "-Q . Toy\nSpec.v\nTheorems.v\n",
        **{f"toy_suite/coq/{file}": text.decode() for file, text in toy().sources.items()},
    }
    for file, text in files.items():
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text(text, newline="\r\n")
    monkeypatch.syspath_prepend(tmp_path)

    assert main(["kernel", "toy", "--json"]) == 0
    (theorem,) = json.loads(capsys.readouterr().out)["theorems"]
    assert (theorem["id"], theorem["statement"]) == ("one-is-not-two", "1 <> 2")
    (result,) = run("toy", kernel=True)
    assert (result.verdict, result.basis) == (Verdict.PROVED, Basis.KERNEL)


def test_the_cache_follows_the_sources_and_coqs_version(compiled, monkeypatch):
    for _ in range(2):
        assert len(establish(toy(), NAMED).accepted) == 1
    assert compiled == ["Spec.v", "Theorems.v"]
    (changed,) = establish(toy(spec=SPEC.replace("1 = 2", "1 = 3")), NAMED).accepted
    assert (changed.statement, len(compiled)) == ("1 <> 3", 4)
    monkeypatch.setattr(Coq, "installation", lambda _: ["another version"])
    establish(toy(), NAMED)
    assert len(compiled) == 6


def test_a_damaged_file_is_compiled_again(cache, compiled):
    establish(toy(), NAMED)
    (file,) = cache.rglob("Theorems.vo")
    file.write_bytes(file.read_bytes()[:100])
    assert len(establish(toy(), NAMED).accepted) == 1
    assert compiled == ["Spec.v", "Theorems.v", "Theorems.v"]


def test_a_damaged_list_of_axioms_is_asked_for_again(cache):
    library = toy(THEOREM + "Admitted.")
    assert establish(library, NAMED).accepted == []
    (answer,) = cache.rglob("Added/*.out")
    answer.write_text("Closed under the global context\n")
    assert establish(library, NAMED).accepted == []


def test_runs_at_the_same_time_share_the_work(compiled):
    with ThreadPoolExecutor(3) as pool:
        outcomes = list(pool.map(lambda _: establish(toy(), NAMED), range(3)))
    assert [len(outcome.accepted) for outcome in outcomes] == [1, 1, 1]
    assert compiled == ["Spec.v", "Theorems.v"]


@pytest.mark.skipif(sys.platform != "linux", reason="sends a signal to a group of processes")
@pytest.mark.parametrize("send", ["kill", "killpg"])
def test_ctrl_c_stops_coq_and_keeps_what_was_compiled(cache, send):
    program = f"""
import signal, sys, verify.cli, verify.suite.kernel
from verify.kernel.library import Library
signal.signal(signal.SIGINT, signal.default_int_handler)
verify.suite.kernel.library_of = lambda _: {toy(SLOW * 99 + GOOD)!r}
sys.exit(verify.cli.main(["kernel", "lemma-2"]))
"""
    options = {"cwd": Path(__file__).parents[2], "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], process_group=0, **options) as process:
        while not list(cache.rglob("Theorems.lock")) and process.poll() is None:
            time.sleep(0.05)
        time.sleep(0.3)
        getattr(os, send)(process.pid, signal.SIGINT)  # A terminal signals the whole group.
        errors = process.communicate(timeout=60)[1]
    assert (process.returncode, len(errors.splitlines())) == (130, 1)
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
    assert [file.name for file in cache.rglob("*.stamp")] == ["Spec.stamp"]
