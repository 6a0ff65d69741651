"""What every built-in row must carry, and what commit 2dd2bf9 printed of it."""

import hashlib
import json
import re
import runpy
from pathlib import Path

import verify
from verify.reports.digest import cell_digest, check_digest
from verify.suite import run

ROOT = Path(__file__).parents[2]
RELEASED = Path(__file__).parent / "released"  # Copied from commit 2dd2bf9. Never regenerate it.


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    words = (re.sub(r"[^\w\s-]", "", line.lower(), flags=re.ASCII).strip() for line in headings)
    return {re.sub(r"[-\s]+", "-", line) for line in words}


def test_each_row_says_what_it_is_and_where_it_comes_from(printed):
    for id, row in printed.items():
        assert row["title"] and row["section"] and row["source"], id
        assert (row["source"]["page"] is not None) == ("Pestov" in row["source"]["text"]), id
        assert (row["impact"] is not None) == (row["verdict"] == "refuted"), id


def test_an_argument_points_to_prose_that_exists(printed):
    assert [id for id, r in printed.items() if r["basis"] == "argument" and not r["proof"]] == []
    for id, row in printed.items():
        if row["proof"]:
            page, anchor = row["proof"].split("#")
            assert anchor in anchors(ROOT / page), id
        for page in re.findall(r"docs/[\w/-]+\.md", json.dumps(row | {"earlier": None})):
            assert (ROOT / page).is_file(), (id, page)


def test_a_verdict_lists_steps_and_none_is_a_tautology(printed):
    for id, row in printed.items():
        assert bool(row["steps"]) == (row["basis"] != "none"), id
        assert not [s for s in row["steps"] if re.search(r"(^|: )(.+) = \2(, for |$)", s)], id


def test_no_basis_is_stronger_than_a_dependencys(printed):
    for id, row in printed.items():
        if row["basis"] == "computation":
            needed = [printed[f"{row['suite']}:{name}"] for name in row["depends"]]
            assert all(other["basis"] == "computation" for other in needed), id


def test_each_released_digest_is_still_printed(printed):
    released = json.loads((RELEASED / "digests.json").read_text())
    assert len(released) == 55
    for id, digest in released.items():
        assert digest in [row["digest"] for row in (printed[id], *printed[id]["earlier"])], id


def test_the_shipped_cells_keep_their_released_digests():
    table = verify.load_table()
    cells = sorted((cell.n, cell.t) for cell in table.cells)
    joined = "".join(cell_digest(table.certificate(n, t)) for n, t in cells)
    assert hashlib.sha256(joined.encode()).hexdigest() == (
        "001f9cd8b0be91b2954fc4b740a052b43528a4dab923d25fb32a27f115191d7d"
    )


def test_the_released_example_suite_keeps_its_verdicts_and_digests():
    results = run(suites={"sums": runpy.run_path(str(RELEASED / "sums_suite.py"))["CHECKS"]})
    assert [(r.status, r.verdict, r.basis, check_digest(r)[:16]) for r in results] == [
        ("passed", "proved", "argument", "4ce3293d9ffdf478"),
        ("passed", "refuted", "computation", "f01422c124f0a75f"),
        ("passed", "proved", "argument", "bdce8085b0975b8d"),
        ("passed", "instances", "computation", "ce26ea200012eb47"),
    ]
