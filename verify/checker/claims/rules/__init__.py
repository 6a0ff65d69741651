"""One module for each rule. docs/proofs/claims.md proves each of them.

A rule takes a goal, the context of its cell, and hints. It requires its side conditions, and
returns goals which together imply the given one. It computes those itself.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from verify.checker.claims.context import Context
from verify.checker.language.goals import Goal

Hints: TypeAlias = tuple[Any, ...]
Rule: TypeAlias = Callable[[Goal, Context, Hints], Sequence[Goal]]

MALFORMED = "its hints are malformed"
