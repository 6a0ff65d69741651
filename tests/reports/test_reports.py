import json
import os
import re
import subprocess
import sys
import tomllib
from html.parser import HTMLParser
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verify.reports.layout import BOX_HEIGHT, layout
from verify.reports.page import page
from verify.reports.templating import HTML
from verify.reports.tex import BREAK
from verify.suite import Source, run


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, *names):
        return [value for name, value in self.attributes if name in names]


@pytest.fixture
def toy(install, row):
    install(toy=[row("old", "refuted", "x = 3"), row("new", corrects="old", depends=("a",)), row()])


@pytest.mark.parametrize("name", ["r.pdf", "r", "absent/r.json", "folder.html", "file/r.tex"])
def test_a_bad_path_is_refused_before_any_check_runs(cli, install, row, name):
    calls = []
    install(toy=[row(work=lambda: calls.append(1))])
    Path("folder.html").mkdir()
    Path("file").touch()
    status, text = cli("run", "--report", name)
    assert (status, calls, text.count("\n")) == (2, [], 1)
    assert sorted(path.name for path in Path().iterdir()) == ["file", "folder.html"]


def test_the_json_report_has_a_version_and_the_rows_of_the_run(cli, toy):
    status, data = cli("run", "--report", "r.JSON", "--json")
    report = json.loads(Path("r.JSON").read_text())
    assert (status, report["format"], report["version"]) == (0, "smart-rule-verify/report", 1)
    assert {key: report[key] for key in data} == data and data["passed"]
    assert [row["corrects"] for row in report["checks"]] == [None, "old", None]


@pytest.mark.parametrize("name", ["r.json", "r.tex", "r.html"])
def test_a_report_shows_every_digest_and_repeats_byte_for_byte(cli, toy, name):
    rows = cli("run", "--report", name, "--json")[1]["checks"]
    first = Path(name).read_bytes()
    cli("run", "--report", name)
    assert Path(name).read_bytes() == first
    assert all(row["digest"] in first.decode().replace(BREAK, "") for row in rows)


@pytest.mark.parametrize("name", ["r.tex", "r.html"])
def test_a_failing_run_is_reported_as_one(cli, install, row, name):
    cycle = [row("b", depends=("c", "gone")), row("c", depends=("b", "c"))]
    install(toy=[row(work=lambda: 1 / 0), *cycle])
    assert cli("run", "--report", name)[0] == 3
    text = Path(name).read_text("utf-8")
    assert "CRASHED" in text and "BLOCKED" in text and "ZeroDivisionError" in text
    assert "0 of 3" in text


def test_an_erratum_stands_beside_its_corrected_form(cli, toy):
    cli("run", "--report", "r.html")
    errata = Path("r.html").read_text("utf-8").split('id="Findings"')[1].split("<h2")[0]
    assert re.search(r"(?s)1. old.*x=3.*Corrected form\s+new", Page(errata).text)


def test_the_real_page_is_whole_and_loads_nothing(real):
    from verify.plots import FIGURES

    source = page(real)
    parsed = Page(source)
    ids = parsed.values("id")
    assert len(ids) == len(set(ids)) and "script" not in parsed.tags
    for target in parsed.values("href", "src"):
        assert target.startswith("data:") or (target[0] == "#" and target[1:] in ids)
    assert parsed.tags.count("img") == len(FIGURES)
    assert all(f"{result.suite}:{result.check.id}" in ids for result in real)


def test_without_matplotlib_the_page_says_how_to_get_the_figures(row, monkeypatch):
    for name in [name for name in sys.modules if name.startswith(("verify.plots", "matplotlib"))]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert 'pip install ".[plot]"' in Page(page(run(suites={"pestov": [row()]}))).text


def test_a_suites_text_stays_text_in_html(row):
    text = '<b id="x">a & b</b> &lt; </p>'
    checks = [row(statement=text, scope=f"`{text}`", method=f"x^({text})", detail=text)]
    checks.append(row("c", "refuted", section=text, proof=text, source=Source(text, text)))
    checks.append(row("b", depends=(text,)))
    parsed = Page(page(run(suites={text: checks, "other": [row()]})))
    assert "b" not in parsed.tags and "x" not in parsed.values("id")
    assert parsed.text.count(text) >= 5


@given(st.lists(st.lists(st.integers(0, 49), max_size=4), max_size=50))
def test_the_layout_keeps_boxes_apart_and_every_dependency_reachable(needs):
    depends = {f"n{i}": [f"n{j % i}" for j in js if i] for i, js in enumerate(needs)}
    width, height, boxes, routes = layout(depends)
    for a, b in combinations(boxes.values(), 2):
        assert abs(a.y - b.y) > BOX_HEIGHT or a.x + a.width < b.x or b.x + b.width < a.x
    assert all(0 < box.y < height and box.x + box.width <= width for box in boxes.values())
    for points in routes.values():
        for x, y in points[1:-1]:
            assert not any(b.x == x and abs(b.y - y) <= BOX_HEIGHT / 2 for b in boxes.values())
    for (start, end), points in routes.items():
        assert start in depends[end] and points == sorted(points)
        assert points[-1] == boxes[end][:2]
    reached = {}
    for id, needed in depends.items():
        reached[id] = {x for start, end in routes if end == id for x in (start, *reached[start])}
        assert reached[id] >= set(needed)


def test_the_layout_is_the_same_in_processes_with_other_hash_seeds():
    depends = {f"n{i}": [f"n{j}" for j in range(2, i) if i % j == 0] for i in range(2, 60)}
    script = f"from verify.reports.layout import layout; print(layout({depends}), end='')"
    for seed in "12":
        settings = os.environ | {"PYTHONHASHSEED": seed}
        drawn = subprocess.check_output([sys.executable, "-c", script], env=settings, text=True)
        assert drawn == str(layout(depends))


def test_every_template_is_package_data():
    root = Path(__file__).parents[2]
    settings = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    package = root / "verify"
    shipped = {file for glob in settings["package-data"]["verify"] for file in package.glob(glob)}
    assert {package / "reports/templates" / name for name in HTML.list_templates()} <= shipped
