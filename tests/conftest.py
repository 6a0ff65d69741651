import shutil

import pytest
from hypothesis import settings

# Seeded and without deadlines, so that a run depends neither on luck nor on the machine's load.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("kernel") and shutil.which("coqc") is None:
        pytest.skip("needs Coq")
