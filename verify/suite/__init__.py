"""Checks of a paper's statements: how to write them, and how to run them (docs/guide/suite.md).

A suite is a sequence of `Check`s, named in the entry-point group "smart_rule_verify.suites".
`verify.suite.symbolic` proves identities for all values of their parameters.
"""

from verify.suite.claims import require_claim
from verify.suite.ledger import RequirementFailed, rely_on_prose, require, require_by_cases
from verify.suite.model import (
    Basis,
    Check,
    Edition,
    Finding,
    Impact,
    Result,
    Source,
    Status,
    Theorem,
    Verdict,
)
from verify.suite.runner import run
from verify.suite.suites import discover

__all__ = [
    "Basis",
    "Check",
    "Edition",
    "Finding",
    "Impact",
    "RequirementFailed",
    "Result",
    "Source",
    "Status",
    "Theorem",
    "Verdict",
    "discover",
    "rely_on_prose",
    "require",
    "require_by_cases",
    "require_claim",
    "run",
]
