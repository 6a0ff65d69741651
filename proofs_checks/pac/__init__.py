"""Checks of the three examples in "Finite-class PAC learning and ERM guarantees"."""

from proofs_checks.editions import with_earlier
from proofs_checks.pac import duplicates, lookup, zero_error

CHECKS = with_earlier(
    __name__,
    lookup.CLAIM,
    lookup.CHECK,
    duplicates.CLAIM,
    duplicates.CHECK,
    zero_error.CLAIM,
    zero_error.CHECK,
)
