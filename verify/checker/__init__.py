"""All the code that decides: it replays certificates, with none of the search's arithmetic.

Read it from the bottom up: conditions, language, arithmetic, thresholds, claims, files. The Facts
in its comments are those of docs/proofs/thresholds.md and, with a C, of docs/proofs/claims.md.
"""

from verify.checker.files import CheckReport, Rejection, check

__all__ = ["CheckReport", "Rejection", "check"]
