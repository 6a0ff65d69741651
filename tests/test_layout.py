"""The directions between the rooms, and the libraries that the trusted ones may use."""

import shutil
import subprocess
import sys
from pathlib import Path

import grimp
import pytest

import verify

ROOT = Path(__file__).parent.parent
LINT = "import sys; from importlinter.cli import lint_imports as f; sys.exit(f(no_cache=True))"


def lint(directory):
    command = [sys.executable, "-c", LINT]
    return subprocess.run(command, cwd=directory, capture_output=True, encoding="utf-8")


def test_every_import_goes_in_an_allowed_direction():
    done = lint(ROOT)
    assert done.returncode == 0, done.stdout


def test_an_import_in_a_wrong_direction_is_refused(tmp_path):
    for package in ("verify", "proofs_checks"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.json"))
    shutil.copy(ROOT / ".importlinter", tmp_path)
    (tmp_path / "verify/checker/claims/leak.py").write_text("import verify.search.claims\n")
    assert "verify.checker is not allowed to import verify.search" in lint(tmp_path).stdout


@pytest.mark.parametrize(
    ("room", "libraries"),
    [
        ("formats", set()),
        ("tables", set()),
        ("checker", {"mpmath"}),
        ("exact", {"flint", "sympy"}),
        ("search", {"flint"}),
    ],
)
def test_a_room_uses_only_its_own_libraries(room, libraries):
    graph = grimp.build_graph("verify", include_external_packages=True, cache_dir=None)
    modules = {f"verify.{room}", *graph.find_descendants(f"verify.{room}")}
    used = {x.split(".")[0] for m in modules for x in graph.find_modules_directly_imported_by(m)}
    assert used - sys.stdlib_module_names - {"verify"} == libraries


def test_no_room_shadows_a_public_name():
    assert {path.stem for path in (ROOT / "verify").iterdir()} & set(verify.__all__) == set()
