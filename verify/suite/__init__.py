"""Checks of a paper's statements: how to write them, and how to run them (docs/guide/suite.md).

A suite is a sequence of `Check`s, named in the entry-point group "smart_rule_verify.suites".
`verify.suite.symbolic` proves identities for all values of their parameters.
"""

from verify.suite.ledger import RequirementFailed, require, require_by_cases
from verify.suite.model import Check, Finding, Result, Status, Verdict
from verify.suite.runner import run
from verify.suite.suites import discover

__all__ = [
    "Check",
    "Finding",
    "RequirementFailed",
    "Result",
    "Status",
    "Verdict",
    "discover",
    "require",
    "require_by_cases",
    "run",
]
