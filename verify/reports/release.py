"""The release that a citation or a report names."""

from importlib.metadata import entry_points

from verify import __version__
from verify.suite.suites import GROUP

PROJECT = "smart-rule-verify"
YEAR = 2026  # Of `__version__`. A test keeps CITATION.cff in step with both.


def software(*suites: str) -> str:
    """The releases that a reader needs: ours, and those of the packages that hold the suites.

    >>> software("pestov") == f"smart-rule-verify {__version__}"
    True
    """
    others = {
        f"{entry.dist.name} {entry.dist.version}"
        for entry in entry_points(group=GROUP)
        if entry.dist is not None
        and entry.dist.name != PROJECT
        and {entry.name, f"{entry.name}@{entry.module}"} & set(suites)
    }
    return " with ".join([f"{PROJECT} {__version__}", *sorted(others)])
