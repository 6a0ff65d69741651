"""The manual's examples run as written, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# Set this to try the examples on another installation, such as a wheel's.
PYTHON = os.environ.get("SMART_VERIFY_PYTHON", sys.executable)


def name(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=name)


@pytest.fixture
def python(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return lambda *words: subprocess.run([PYTHON, "-X", "utf8", *words], cwd=tmp_path, **options)


@pages_with("console")
def test_each_command_prints_what_the_page_shows(page, python):
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        line, _, shown = example.partition("\n")
        program, *words = shlex.split(line, comments=True)
        assert program == "smart-verify"
        assert python("-m", "verify", *words).stdout.strip() == shown.strip(), line


@pages_with("python")
def test_the_python_examples_run(page, python):
    path = "import sys; sys.path.append('examples/sums-suite')"
    done = python("-c", "\n".join([path, *blocks(page, "python")]))
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r"\]\(([\w./-]+\.\w+|[\w./-]+/)(?:#[\w-]+)?\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_contributors_map_names_real_files_and_every_room():
    page = (ROOT / "docs/contributing.md").read_text("utf-8")
    paths = re.findall(r"`(\w+/[\w/.]*)`", page)
    assert [p for p in paths if not ((ROOT / p).exists() or (ROOT / "verify" / p).exists())] == []
    rooms = [file.parent.name for file in ROOT.glob("verify/*/__init__.py")]
    assert [room for room in rooms if f"`{room}`" not in page] == []
