"""Every notebook runs from top to bottom, in a kernel of its own."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from verify.suite import Verdict, discover

FOLDER = Path(__file__).parents[2] / "notebooks"
NAMES = sorted(path.stem for path in FOLDER.glob("*.ipynb"))


def read(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


def execute(notebook):
    """The outputs by cell id, and the files that the notebook left where it ran."""
    with TemporaryDirectory() as scratch, TemporaryDirectory() as home:
        # With no folders to search, the kernel is this interpreter and not one of the user's.
        manager = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=str(Path(home) / "kernel.json"),
        )
        client = NotebookClient(notebook, km=manager, timeout=300)
        client.execute(cwd=scratch, cleanup_kc=True)
        left = list(Path(scratch).iterdir())
    return {cell.id: cell.outputs for cell in notebook.cells if cell.cell_type == "code"}, left


def shown(outputs, kind):
    return [output.data[kind] for output in outputs if kind in output.get("data", {})]


def check_lemmas(cells):
    assert "N(21, 1/4) = 205" in shown(cells["thresholds"], "text/latex")[2]
    assert "lemma-2: proved" in shown(cells["lemma-2"], "text/html")[0]


def check_table(cells):
    assert shown(cells["check"], "text/plain") == ["CheckReport(checked=18, rejected=())"]
    assert "block 1" in cells["forgery"][0].text
    assert r"\times 10^{" in shown(cells["bracket"], "text/latex")[0]


def check_errata(cells):
    assert " > " in shown(cells["eq-2-case"], "text/latex")[0]
    assert cells["eq-2-all"][-1].text == "roots: 0\n"
    assert " < " in shown(cells["eq-2-repair"], "text/latex")[0]
    assert r"\frac{2}{3} > \frac{4}{9}" in shown(cells["lemma-11"], "text/latex")[0]
    cards = shown(cells["suite"], "text/html")
    checks = [c for c in discover()["pestov"] if c.verdict is Verdict.REFUTED or c.corrects]
    assert len(cards) == len(checks)
    for check in checks:
        assert any(f"pestov:{check.id}: {check.verdict}<" in card for card in cards), check.id


def check_claims(cells):
    assert cells["guess"][0].text.startswith("refuted")
    assert cells["repair"][0].text.startswith("proved")
    assert "Rejection" in shown(cells["forgery"], "text/plain")[0]
    assert cells["best"][0].text.startswith("solved: the least c lies in [0.169, 0.17]")
    assert "derivative" in shown(cells["pinsker"], "text/markdown")[0]
    assert "rises at (3, 4, 5," in cells["curve"][0].text


def check_peak(cells):
    printed = "".join(output.text for output in cells["curves"])
    plain, wrapped = (list(map(float, re.findall(rf"{x} (0\.\d+)", printed))) for x in "sd")
    assert max(plain) == plain[4] > 0.4 and plain[0] < 0.15
    assert wrapped == sorted(wrapped, reverse=True) and wrapped[4] < 0.15


# What a notebook's prose says of its outputs.
CLAIMS = {
    "lemmas": check_lemmas,
    "table": check_table,
    "errata": check_errata,
    "claims": check_claims,
    "peak": check_peak,
}


def test_the_notebooks_with_claims_exist():
    assert set(CLAIMS) <= set(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_runs_and_shows_mathematics_and_a_figure(name):
    cells, left = execute(read(name))
    outputs = [output for cell in cells.values() for output in cell]
    assert shown(outputs, "text/latex")
    assert shown(outputs, "image/png") or shown(outputs, "image/svg+xml")
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert left == []
    if name in CLAIMS:
        CLAIMS[name](cells)


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_is_stored_without_outputs_and_with_its_cell_ids(name):
    stored = json.loads((FOLDER / f"{name}.ipynb").read_text(encoding="utf-8"))
    ids = [cell["id"] for cell in stored["cells"]]
    assert len(set(ids)) == len(ids)
    for cell in stored["cells"]:
        assert not cell.get("outputs") and cell.get("execution_count") is None
    nbformat.validate(stored)


def test_a_cell_that_raises_fails_the_run():
    cell = nbformat.v4.new_code_cell("import verify; verify.L(0.1, 3)")
    with pytest.raises(CellExecutionError, match="not exact"):
        execute(nbformat.v4.new_notebook(cells=[cell]))
