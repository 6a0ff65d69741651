"""Every public function has an example in its docstring, and every example runs."""

import doctest
import inspect
import shutil
from importlib import import_module
from pathlib import Path

import pytest
from released.interface import describe

ROOT = Path(__file__).parent.parent
MODULES = [
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("verify", "proofs_checks")
    for file in sorted((ROOT / package).rglob("*.py"))
    if ">>> " in file.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("module", MODULES)
def test_the_examples_print_what_they_show(module, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testmod(import_module(module), verbose=False)
    assert attempted > 0
    assert failed == 0


def test_every_public_function_and_classifier_has_an_example():
    without = []
    for name in describe()["python"]:
        module, _, last = name.rpartition(".")
        value = getattr(import_module(module), last)
        needed = inspect.isroutine(value) or hasattr(value, "fit")
        if needed and not doctest.DocTestParser().get_examples(value.__doc__ or ""):
            without.append(name)
    assert without == []
