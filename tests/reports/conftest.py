from importlib.metadata import EntryPoint
from types import SimpleNamespace

import pytest

from verify.suite import Check, Finding, require_by_cases, run, suites


@pytest.fixture(scope="session")
def real():
    """One run of the whole installed suite."""
    return run()


@pytest.fixture
def row():
    """Make a check that reaches its verdict."""

    def row(id="a", verdict="proved", detail="seen", **fields):
        def work():
            require_by_cases([0], lambda case: True, "the only case", all_because="it is alone")
            return Finding(verdict, detail)

        texts = {"statement": "It is so.", "scope": "everywhere", "method": "Look.", "work": work}
        return Check(id=id, verdict=verdict, **texts | fields)

    return row


@pytest.fixture
def install(monkeypatch):
    """Put these suites in place of the installed ones."""

    def install(**given):
        entries = [
            SimpleNamespace(name=name, value=name, load=lambda checks=checks: checks)
            if checks
            else EntryPoint(name, "absent:X", suites.GROUP)
            for name, checks in given.items()
        ]
        monkeypatch.setattr(suites, "entry_points", lambda group: entries)

    return install
