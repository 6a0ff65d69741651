"""Stored certificates of format version 2, and the page that defines it."""

import json
import re
from pathlib import Path

import pytest
from checker.claims.writing import reason

from verify import check
from verify.checker.claims.replay import RULES
from verify.checker.language.functions import FUNCTIONS
from verify.checker.language.laws import LAWS
from verify.checker.language.lemmas import LEMMAS
from verify.checker.language.proofs import from_tables, to_tables
from verify.formats.claim import claim_from_json, claim_to_json

DOCS = Path(__file__).parents[3] / "docs"
STORED = sorted((Path(__file__).parent / "version2").glob("*.json"))
PAGE = (DOCS / "reference/claim-format.md").read_text(encoding="utf-8")
(EXAMPLE,) = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("file", STORED, ids=lambda file: file.stem)
def test_a_stored_file_replays_and_is_written_back_as_it_was(file):
    report, document = check(file), json.loads(file.read_text())
    assert (report.rejected, report.refutes) == ((), file.stem.startswith("refuted"))
    certificate = claim_from_json(document)
    assert claim_to_json(certificate) == document
    assert to_tables(from_tables(certificate.tables)) == certificate.tables


def test_the_stored_files_use_every_rule():
    used = {step[0] for file in STORED for step in json.loads(file.read_text())["steps"]}
    assert used == {*RULES, "claim", "refutation"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_pages_example_is_accepted_however_it_is_saved(encoding, tmp_path):
    (tmp_path / "c.json").write_text(EXAMPLE, encoding=encoding, newline="\r\n")
    assert reason(tmp_path / "c.json") is None


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('["number", "1"]', '["number", "-1/2"]', "goal 1: slide: part 1: sum: a term is not"),
        ('{"term": 1}, 1', '{"term": 1}, 2', "not shown to be an identity"),
        ('"proved"', '"true"', "verdict must be"),
        ('"on": null', '"on": ["0", "1"]', "not both"),
        ('"on": null', '"on": null, "on": null', "repeats a key"),
        ('"on": null', '"on": null, "note": ""', "unknown key"),
        ('"version": 2', '"version": 3', "version 3 is unknown"),
        ('["number", "1"]', '["number", 1]', "a rational must be"),
        ('["add", 2, 1]', '["add", 3, 1]', "does not come before it"),
        ('["add", 2, 1]', '["add", -1, 1]', "does not come before it"),
        ('["add", 2, 1]', '["add", 2]', "term 3 is malformed"),
        ('["add", 2, 1]', '["sum", 1, 2, 2, 2]', "term 3 is malformed"),
        ("[0, 1]]", "[0, 2]]", "does not come before it"),
        ('"x", -1', '"x", -1.0', "a hint is malformed"),
        ('["sum", [], [], []]', '["sum", [], [[0, 0, 0]], []]', "a fact must be"),
        ('["sum", [], [], []]', '["sum"]', "a step must be"),
    ],
)
def test_an_edit_of_the_example_is_rejected_for_its_cause(old, new, cause, tmp_path):
    (tmp_path / "c.json").write_text(EXAMPLE.replace(old, new))
    assert cause in reason(tmp_path / "c.json")


def test_the_manual_has_every_rule_operation_law_and_lemma():
    proofs = (DOCS / "proofs/claims.md").read_text(encoding="utf-8")
    headings = " ".join(re.findall(r"^### ([a-z ]+)$", proofs, re.MULTILINE)).split()
    assert [rule for rule in RULES if rule not in headings or f"[`{rule}`]" not in PAGE] == []
    names = [*FUNCTIONS, *LEMMAS, *(name for _, name in LAWS)]
    assert [name for name in names if not re.search(f"`{name}[`(]", proofs)] == []
