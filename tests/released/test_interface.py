"""What was released keeps working, and nothing becomes public by accident."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from released.interface import describe

from verify.cli import main

HERE = Path(__file__).parent
FIRST = HERE / "2dd2bf9"
OUTPUTS = json.loads((FIRST / "outputs.json").read_text(encoding="utf-8"))


def losses(old, new, path=()):
    """Each promise of `old` that `new` breaks. Keys and choices may be added."""
    if isinstance(old, dict):
        for key in old:
            if key in new:
                yield from losses(old[key], new[key], (*path, key))
            else:
                yield (*path, key)
        if path[-1:] == ("parameters",):
            yield from ((*path, k) for k in new.keys() - old if new[k]["default"] == "required")
    elif isinstance(old, list):
        yield from ((*path, item) for item in old if item not in new)
    elif old != new and (path[-1], old) not in (("default", "required"), ("required", True)):
        yield path


def shape(value, path=""):
    """Every key of a JSON value, with the type under it."""
    if isinstance(value, dict):
        return {x for key, item in value.items() for x in shape(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {(path, "list")} | {x for item in value for x in shape(item, f"{path}[]")}
    return {(path, type(value).__name__)}


def test_the_interface_is_the_recorded_one():
    assert describe() == json.loads((HERE / "api.json").read_text(encoding="utf-8"))


def test_nothing_of_the_first_release_is_lost():
    assert list(losses(json.loads((FIRST / "api.json").read_text("utf-8")), describe())) == []


@pytest.mark.parametrize(
    "new",
    [
        {},
        {"n": {"position": 1, "default": "9"}},
        {"n": {"position": 0, "default": "required"}},
        {"n": {"position": 0, "default": "9"}, "t": {"position": 1, "default": "required"}},
    ],
)
def test_a_broken_signature_is_noticed(new):
    old = {"n": {"position": 0, "default": "9"}}
    assert list(losses({"parameters": old}, {"parameters": new}))


@pytest.mark.parametrize("line", OUTPUTS)
def test_each_command_keeps_its_status_and_its_json_keys(line, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(HERE.parent.parent / "examples", "examples")
    shutil.copytree(FIRST, "old")
    status, output = OUTPUTS[line]
    assert main([*shlex.split(line), "--json"]) == status
    assert shape(output) - shape(json.loads(capsys.readouterr().out)) == set()
