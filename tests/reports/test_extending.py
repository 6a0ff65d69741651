import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "sums-suite"
MANUAL = (ROOT / "docs/guide/extending.md").read_text("utf-8")
BLOCKS = [block.split("```")[0] for block in MANUAL.split("```python\n")[1:]]


@pytest.fixture
def python(tmp_path):
    """Run Python with the example on its path, under the metadata that pip would write for it."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    info = tmp_path / "sums_suite-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    ((group, entries),) = project["entry-points"].items()
    lines = [f"[{group}]", *(f"{name} = {value}" for name, value in entries.items())]
    (info / "entry_points.txt").write_text("\n".join(lines))
    path = os.pathsep.join([str(tmp_path), str(EXAMPLE)])
    settings = os.environ | {"PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": "1"}
    return lambda *words: subprocess.check_output(
        [sys.executable, *words], env=settings, cwd=tmp_path, text=True
    )


def test_the_example_is_discovered_beside_the_shipped_suite(python):
    ids = ["lemma-2", "odd-sums", "sums:bound", "bound-corrected", "goldbach"]
    rows = json.loads(python("-m", "verify", "run", *ids, "--json"))["checks"]
    assert [(row["suite"], row["verdict"]) for row in rows] == [
        ("pestov", "proved"),
        *(("sums", verdict) for verdict in ("proved", "refuted", "proved", "instances")),
    ]


def test_a_citation_names_the_examples_package(python):
    assert "with sums-suite 1.0" in python("-m", "verify", "cite", "sums:odd-sums")


def test_the_manuals_check_runs(python):
    assert python("-c", BLOCKS[0]) == "passed proved argument\n"


def test_the_manuals_test_passes(python, tmp_path):
    (tmp_path / "test_sums.py").write_text(BLOCKS[1])
    assert "4 passed" in python("-m", "pytest", "-q", "test_sums.py")
