"""Replays certificates, with no search and none of the search's arithmetic.

Read it from the bottom up: interval, elementary, beta, bounds, replay, files. The comments' Facts
are those of docs/proofs/thresholds.md.
"""

from verify.checker.files import CheckReport, Rejection, check

__all__ = ["CheckReport", "Rejection", "check"]
