"""A text file of claims."""

import json
from pathlib import Path

import pytest

from verify import check

LINES = [
    "# Section 2",
    "Lemma 1: p*(1-p) ≤ 1/4 for p in [0, 1]",
    "",
    "max(x, 1) < 2 for x in [0, 2]  # a slip",
    "pi: pi > 3",
]
ROWS = [("lemma-1", 2, "proved"), ("line-4", 4, "refuted"), ("pi", 5, "proved")]


def rows(data):
    return [(row["id"], row["line"], row["verdict"]) for row in data["claims"]]


def test_each_line_gets_a_verdict_a_certificate_and_a_row_of_the_report(cli):
    Path("mine.txt").write_text("\n".join(LINES), encoding="utf-8")
    options = ["--certificate", "out", "--report", "report.json", "--jobs", "2"]
    status, data = cli("prove", "--file", "mine.txt", *options, "--json")
    assert (status, data["verdict"], rows(data)) == (1, "refuted", ROWS)
    assert data["summary"] == {"proved": 2, "refuted": 1, "undecided": 0}
    for id, _, verdict in ROWS:
        report = check(f"out/{id}.json")
        assert (report.rejected, report.refutes) == ((), verdict == "refuted")
    status, data = cli("check", "out", "--json")
    assert (status, data["verdicts"]) == (0, {f"{id}.json": verdict for id, _, verdict in ROWS})
    Path("out/pi.json").write_text(Path("out/pi.json").read_text().replace("pi > 3", "pi > 4"))
    status, data = cli("check", "out", "--json")
    assert (status, [each["cell"] for each in data["rejected"]]) == (1, ["pi.json"])
    report = json.loads(Path("report.json").read_text())["checks"]
    assert [(row["id"], row["verdict"], row["basis"]) for row in report] == [
        (id, verdict, "certificate") for id, _, verdict in ROWS
    ]


@pytest.mark.parametrize(
    "content",
    [
        "\r\n".join(LINES).encode("utf-8-sig"),
        "\r".join(LINES).encode(),
        "\n".join(f'"{line}",,' for line in LINES).encode(),
        "\n".join(f"\t{line} ".replace(" in ", "\u00a0in ") for line in LINES).encode(),
    ],
    ids=["Windows", "CR", "a spreadsheet", "spaces"],
)
def test_a_file_as_people_save_it_reads_the_same(cli, content):
    Path("mine.txt").write_bytes(content)
    assert rows(cli("prove", "--file", "mine.txt", "--json", "--jobs", "1")[1]) == ROWS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"pi > 3\n2x < 1 for x in [0, 1]", "line 2, column 2"),
        (b"My claims\npi > 3", "begins with #"),
        (b"a: pi > 3\nA: pi < 4", "taken by line 1"),
        (b"../a: pi > 3", "a name must look like"),
        (b"# nothing\n", "no claim"),
        ("pi ≥ 3".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_file_is_refused_before_any_work(cli, content, cause):
    Path("mine.txt").write_bytes(content)
    status, text = cli("prove", "--file", "mine.txt", "--certificate", "out")
    assert status == 2 and cause in text and text.count("\n") == 1
    assert not Path("out").exists()


def test_one_range_serves_every_line(cli):
    Path("mine.txt").write_text("p <= 1\nx >= 0\n")
    status, text = cli("prove", "--file", "mine.txt", "--on", "0", "1", "--explain", "--jobs", "1")
    assert status == 0 and "line-2  proved: x >= 0 on [0, 1]" in text
    assert text.endswith("2 proved, 0 refuted, 0 undecided.\n")


def test_a_page_keeps_the_users_text_as_text_and_says_how_to_replay(cli):
    Path("<b>.txt").write_text("a<b>a for a in [0, 1], b in [2, 3]\n")
    assert cli("prove", "--file", "<b>.txt", "--report", "r.html", "--jobs", "1")[0] == 0
    page = Path("r.html").read_text("utf-8")
    assert "smart-verify prove --file" in page and "smart-verify run" not in page
    assert "<b>.txt" not in page and "a<b>a" not in page


@pytest.mark.parametrize(
    "words", [[], ["pi > 3", "--file", "mine.txt"], ["pi > 3", "--report", "r.html"], ["mine.txt"]]
)
def test_a_claim_and_a_file_are_not_confused(cli, words):
    Path("mine.txt").write_text("pi > 3\n")
    status, text = cli("prove", *words)
    assert status == 2 and "--file" in text
