"""What a reader sees first: the listing, the summary and the conclusions."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from verify.checker.conditions import Rejected
from verify.reports import excerpt
from verify.reports.appendix import appendix
from verify.reports.conclusions import conclusions
from verify.reports.listing import listing
from verify.suite import Impact, run

FIRST = Path(__file__).parents[1] / "released/2dd2bf9/report.json"


@pytest.fixture
def toy(install, row):
    install(
        toy=[
            row("a", "instances", title="Some cases", section="1. Start"),
            row("typo", "refuted", title="A slip", impact=Impact.MISPRINT),
            row("grave", "refuted", title="A gap", impact=Impact.THEOREM),
            row("mended", "instances", title="No gap", corrects="grave", section="1. Start"),
        ]
    )


@pytest.mark.parametrize("words", [(), ("toy",)])
def test_the_listing_has_a_line_a_row_with_the_gravest_finding_first(cli, toy, words):
    assert [" ".join(line.split()) for line in cli("run", *words)[1].splitlines()[:11]] == [
        "toy: findings (touches the theorem)",
        "grave refuted argument A gap",
        "mended instances argument No gap",
        "toy: findings (misprint)",
        "typo refuted argument A slip",
        "toy: 1. Start",
        "a instances argument Some cases",
        "",
        "argument",
        "instances 2",
        "refuted 2",
    ]


def test_the_real_listing_fits_two_screens(real):
    lines = listing(real).splitlines()
    assert len(lines) <= len(real) + 30
    assert all(sum(line.split()[:1] == [r.check.id] for line in lines) == 1 for r in real)


def test_the_summary_counts_no_verdict_of_a_row_that_failed(cli, install, row):
    install(toy=[row(verdict="refuted"), row("b", work=lambda: 1 / 0)])
    assert cli("run", "--json")[1]["summary"] == {
        "total": 2,
        "failed": 1,
        "verdicts": {"refuted": 1},
        "bases": {"argument": 1},
        "counts": {"refuted": {"argument": 1}},
    }


def test_a_digest_of_the_first_release_is_found_by_its_replay_command(real):
    for old in json.loads(FIRST.read_text("utf-8"))["checks"]:
        text = listing([r for r in real if r.check.id == old["id"]], [old["id"]])
        assert old["digest"] in text.split(f"release 0.1.0: {old['verdict']}")[1]


def test_an_earlier_statement_is_shown_only_if_it_differs(real):
    result = next(r for r in real if r.check.id == "lemma-2")
    old = replace(result.check.earlier[0], statement="Less.", scope=result.check.scope)
    text = listing([replace(result, check=replace(result.check, earlier=(old,)))], ["lemma-2"])
    assert "its statement was: Less." in text and "its scope was" not in text


def test_nothing_is_concluded_from_a_row_that_failed(row):
    checks = [row(verdict="refuted", work=lambda: 1 / 0), row("main-theorem", depends=("a",))]
    found = conclusions(run(suites={"toy": checks}))
    assert list(found) == ["Failed", "Checked"] and "`main-theorem` (blocked)" in found["Failed"]
    assert "It is so" in conclusions(run(suites={"toy": [row("main-theorem")]}))["Main theorem"]


def test_the_main_theorem_speaks_of_other_rows_only_after_a_whole_run_that_passed(install, row):
    main = row("main-theorem", detail="see the other")
    install(good=[main, row()], bad=[main, row(work=lambda: 1 / 0)])
    for ids, shown in [("good", True), ("good:main-theorem", False), ("bad", False)]:
        assert ("see the other" in conclusions(run(ids))["Main theorem"]) is shown


def test_a_partial_run_says_so(toy):
    assert "Only 1 of the suite's 4" in conclusions(run("a"))["Checked"]
    assert "Only" not in conclusions(run())["Checked"]


@pytest.mark.parametrize("name", ["r.tex", "r.html"])
def test_another_suites_report_says_nothing_of_ours(cli, toy, name):
    cli("run", "--report", name)
    text = Path(name).read_text("utf-8")
    assert "language models" not in text and "Thresholds" not in text
    assert text.index("Conclusions") < text.index("grave") < text.index("typo")


def test_our_report_has_the_table_and_says_who_wrote_the_prose(real):
    text = appendix(real)
    assert "5 & 81 & 21 & 7 & 5" in text and "written by language models" in text
    assert "Thresholds" not in appendix([r for r in real if r.check.id != "lemma-9"])


def test_a_rejected_cell_is_not_printed_as_a_value(real, monkeypatch):
    def reject(*_):
        raise Rejected("no")

    monkeypatch.setattr(excerpt, "replayed", reject)
    assert set(excerpt.excerpt(real).lines[5]) == {"REJECTED"}
