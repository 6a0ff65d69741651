import json
import os
import shutil

import pytest
from hypothesis import settings

from verify.cli import main

# The tests already fill the cores, and BLAS's threads would only wait for one another.
os.environ.setdefault("OMP_NUM_THREADS", "1")

# Seeded and without deadlines, so that a run depends neither on luck nor on the machine's load.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("kernel") and shutil.which("coqc") is None:
        pytest.skip("needs Coq")


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run a command in a scratch directory, for its status and what it prints."""
    monkeypatch.chdir(tmp_path)

    def cli(*words):
        status = main(words)
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in words else out + err

    return cli
