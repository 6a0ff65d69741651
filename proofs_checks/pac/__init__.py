"""Checks of the three examples in "Finite-class PAC learning and ERM guarantees"."""

from proofs_checks.editions import with_earlier
from proofs_checks.pac import duplicates, lookup, zero_error

CHECKS = with_earlier(__name__, lookup.CHECK, duplicates.CHECK, zero_error.CHECK)
