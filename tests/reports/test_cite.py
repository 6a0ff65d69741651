import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import verify
from proofs_checks.pestov.sources import JOURNAL
from verify.reports.citations import cite_check, latex
from verify.reports.release import YEAR
from verify.reports.rows import record
from verify.suite import Basis, Finding, Source, require, run

ROOT = Path(__file__).parents[2]
CERTIFICATE = Path("mine/certificates/lemma9-n5-t1_20.json")


@pytest.fixture
def mine(cli):
    shutil.copytree(ROOT / "tests/tables/version1", "mine")


def documented_digest(kind, content):
    code = (
        (ROOT / "docs/guide/citing.md").read_text("utf-8").split("```python\n")[1].split("```")[0]
    )
    script = f"{code}\nprint(digest({kind!r}, {content!a}), end='')"
    return subprocess.check_output([sys.executable, "-c", script], text=True)


@pytest.mark.parametrize("id", ["lemma-2", "N(5,1/20)"])
@pytest.mark.parametrize("format", ["bibtex", "latex"])
def test_the_replay_command_prints_the_cited_digest(cli, id, format):
    status, cited = cli("cite", id, "--format", format, "--json")
    assert (status, cited["verdict"], cited["version"]) == (0, "proved", verify.__version__)
    assert cited["digest"] in cited["citation"] and verify.__version__ in cited["citation"]
    assert cli("cite", id, "--format", format) == (0, cited["citation"] + "\n")
    status, text = cli(*shlex.split(cited["command"])[1:])
    assert status == 0 and cited["digest"] in text


@pytest.mark.parametrize(
    "id", ["N(5,1/20)", " n( 5, 0.05 )", "Lemma9-n5-t2_40", "lemma-9-n5-t1/20"]
)
def test_a_cell_has_several_spellings(cli, id):
    cited = cli("cite", id, "--json")[1]
    assert cited == cli("cite", "lemma9-n5-t1_20", "--json")[1]
    assert "N(5, 1/20) = 81" in cited["claim"]


def test_a_check_may_be_spelt_as_in_the_paper(cli):
    assert cli("cite", "Lemma 2") == cli("cite", "pestov:lemma-2")


@pytest.mark.parametrize(
    ("id", "advice"),
    [
        ("lema-2", "nearest are lemma-2"),
        ("", "nearest"),
        ("N(5,1/21)", "table --lemma 9 --n 5 --t 1/21"),
        ("lemma8-n5-t1_20", "nearest are lemma9-n5-t1_20"),
        ("lemma9-n5", "nearest are lemma9-n5"),
        ("N(5)", "nearest"),
        ("N(4,1/20)", "even"),
        ("N(5,1/0)", "rational"),
    ],
)
def test_an_unknown_id_gets_advice(cli, id, advice):
    status, text = cli("cite", id)
    assert status == 2 and advice in text and text.count("\n") == 1


def test_an_id_in_two_suites_must_name_its_suite(cli, install, row):
    install(one=[row()], two=[row()])
    status, text = cli("cite", "a")
    assert status == 2 and "one:a or two:a" in text
    assert cli("cite", "two:a")[0] == 0


@pytest.mark.parametrize("verdict", ["instances", "refuted", "undecided", "not-checked"])
@pytest.mark.parametrize("format", ["bibtex", "latex"])
def test_only_a_proof_reads_as_one(cli, install, row, verdict, format):
    install(toy=[row(verdict=verdict, detail="the particulars")])
    status, text = cli("cite", "a", "--format", format)
    assert status == 0 and not re.search("prove|proof|holds", text)
    assert text.index(verdict) < text.index("It is so") < text.index("the particulars")


@pytest.mark.parametrize(
    ("work", "own"),
    [
        (lambda: require(False, "no"), 1),
        (lambda: 1 / 0, 3),
        (lambda: Finding("proved", "with nothing required"), 1),
        (lambda: Finding("not-checked", "another verdict"), 1),
    ],
)
@pytest.mark.parametrize("id", ["a", "b"])
def test_what_does_not_pass_is_not_cited(cli, install, row, work, own, id):
    install(toy=[row(work=work), row("b", depends=("a",))])
    status, data = cli("cite", id, "--json")
    assert (list(data), data["rejected"][0]["id"]) == (["rejected"], f"toy:{id}")
    # A blocked check is itself neither refuted nor rejected.
    assert status == (own if id == "a" else 3)


def test_a_suite_that_does_not_load_is_named(cli, install, row):
    install(toy=[row()], broken=None)
    status, text = cli("cite", "elsewhere")
    assert status == 3 and "No module named 'absent'" in text


def test_a_cell_with_a_false_value_is_not_cited(cli, mine):
    for file in (CERTIFICATE, Path("mine/table.json")):
        file.write_text(file.read_text().replace('"81"', '"79"'))
    status, text = cli("cite", "N(5,1/20)", "--table", "mine")
    assert status == 1 and "cannot cite lemma9-n5-t1_20" in text and "@misc" not in text


def test_a_cell_without_its_certificate_is_not_cited(cli, mine):
    CERTIFICATE.unlink()
    assert cli("cite", "N(5,1/20)", "--table", "mine")[0] == 1


def test_a_bracket_is_not_cited_as_a_value(cli, mine):
    cited = cli(
        "cite", "N(10001,1/4)", "--table", str(Path("mine/table.json").absolute()), "--json"
    )
    assert "≤ N(10001, 1/4) ≤" in cited[1]["claim"] and "perhaps not least" in cited[1]["scope"]
    assert cited[1]["command"] == "smart-verify cite lemma9-n10001-t1_4 --table mine"


def test_a_cells_digest_covers_its_proof_and_not_its_layout(cli, mine):
    def digest():
        return cli("cite", "N(5,1/20)", "--table", "mine", "--json")[1]["digest"]

    document = json.loads(CERTIFICATE.read_text())
    before = digest()
    assert before == documented_digest("cell", document)
    CERTIFICATE.write_text(json.dumps(document, sort_keys=True, indent=4), newline="\r\n")
    assert digest() == before
    CERTIFICATE.write_text(json.dumps(document | {"precision": 200}))
    assert digest() != before


def test_a_checks_digest_is_the_documented_one_for_ever(cli, install, row):
    install(toy=[row(statement="ε ≤ 1\r\nalways", depends=("c", "b")), row("b"), row("c")])
    content = {
        "id": "a",
        "statement": "ε ≤ 1\nalways",
        "scope": "everywhere",
        "method": "Look.",
        "verdict": "proved",
        "detail": "seen",
        "depends": ["b", "c"],
        "corrects": None,
    }
    digest = cli("cite", "a", "--json")[1]["digest"]
    assert digest == documented_digest("check", content)
    assert digest == "72099833b845ed417b76c1794b6ea2957c49d0999450bc4f4659d040a8f31f61"


@pytest.mark.parametrize(
    "change",
    [{key: "other"} for key in ("statement", "scope", "method", "detail")]
    + [{"verdict": "instances"}, {"depends": ("b",)}, {"corrects": "b"}],
)
def test_a_checks_digest_changes_with_its_content(cli, install, row, change):
    install(one=[row()], two=[row(**change), row("b")])
    one, two = cli("run", "a", "--json")[1]["checks"]
    assert one["digest"] != two["digest"]


def test_the_real_digests_are_the_same_in_another_process_with_another_hash_seed(real):
    command = [sys.executable, "-m", "verify", "run", "--json"]
    settings = os.environ | {"PYTHONHASHSEED": "7", "LC_ALL": "C"}
    output = subprocess.run(command, env=settings, capture_output=True).stdout
    assert json.loads(output)["checks"] == [record(result) for result in real]


def test_the_citation_file_has_the_packages_version_and_year():
    text = (ROOT / "CITATION.cff").read_text("utf-8")
    assert re.findall(r'^version: "(.*)"$', text, re.MULTILINE) == [verify.__version__]
    assert re.findall(r'^date-released: "(\d+)-', text, re.MULTILINE) == [str(YEAR)]


def cited(row, basis, **fields):
    result = run(suites={"toy": [row(**fields)]})[0]
    return latex(cite_check(replace(result, basis=basis, steps=("first step", "second step"))))


@pytest.mark.parametrize("verdict", ["proved", "refuted"])
@pytest.mark.parametrize(("proof", "pointer"), [("notes.pdf", "notes.pdf"), (None, "names none")])
def test_an_argument_is_cited_with_its_steps_and_its_prose(row, verdict, proof, pointer):
    text = cited(row, Basis.ARGUMENT, verdict=verdict, proof=proof)
    assert "the listed steps were checked by machine, and the rest is prose" in text
    assert re.search(f"first step.*second step.*Prose: .*{pointer}", text)
    assert not re.search("holds|is false|language models", text)


@pytest.mark.parametrize(
    ("basis", "words"),
    [(Basis.KERNEL, "Coq"), (Basis.CERTIFICATE, "replayed"), (Basis.COMPUTATION, "own exact code")],
)
def test_a_stronger_basis_has_its_own_words(row, basis, words):
    text = cited(row, basis, source=Source("A. Book", "Lemma 1", 7))
    assert words in text and "statement holds" in text and "prose" not in text.lower()
    assert "Text checked: A. Book, Lemma 1, p. 7" in text and f"({YEAR})" in text


def test_a_cell_rests_on_its_certificate_and_names_the_suites_text(cli):
    data = cli("cite", "N(5,1/20)", "--json")[1]
    assert (data["basis"], data["source"]["text"]) == ("certificate", JOURNAL)
    assert JOURNAL in data["citation"] and f"year = {{{YEAR}}}" in data["citation"]


def test_a_suite_is_not_cited_as_one_of_its_rows(cli, install, row):
    install(toy=[row()])
    status, text = cli("cite", "toy")
    assert status == 2 and "toy:a" in text
