"""Exact verification of Pestov's monotone learning rule, and certified values of N(n,t).

The names in `__all__` are the public interface. Each is imported on first use, so that reading a
table loads no numerical library, and checking one does not load the search.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from verify.formats.moved import FormerNames

if TYPE_CHECKING:
    from verify.certified.claims import Decision, prove
    from verify.certified.constants import Digits, evaluate
    from verify.certified.tables import build_table
    from verify.certified.thresholds import closed_form, threshold
    from verify.checker import CheckReport, Rejection, check
    from verify.curves.circle import circle_errors
    from verify.curves.expected import curve
    from verify.curves.regions import ParameterInterval
    from verify.curves.results import Curve, ParametricCurve
    from verify.exact import Enclosure, L, L_polynomial, envelope
    from verify.formats.algebraic import AlgebraicNumber
    from verify.formats.cell import Cell
    from verify.formats.certificate import Certificate
    from verify.formats.claim import ClaimCertificate
    from verify.formats.errors import InputError, MissingCell, MissingExtra, Undecided
    from verify.laws.hypotheses import Hypotheses, Hypothesis, read_hypotheses
    from verify.laws.law import Law, read_law
    from verify.pac_bounds.guarantees import PacSizes, pac, pac_failure
    from verify.pac_bounds.selection import erm
    from verify.schedules import RejectedSchedule, Schedule, Step, certify_schedule, schedule
    from verify.schedules.occupancy import Occupancy, occupancy
    from verify.tables import Table, load_table

__version__ = "0.2.0"

sys.meta_path.insert(0, FormerNames())

__all__ = [
    "AlgebraicNumber",
    "Cell",
    "Certificate",
    "CheckReport",
    "ClaimCertificate",
    "Curve",
    "Decision",
    "Digits",
    "Enclosure",
    "Hypotheses",
    "Hypothesis",
    "InputError",
    "L",
    "L_polynomial",
    "Law",
    "MissingCell",
    "MissingExtra",
    "Occupancy",
    "PacSizes",
    "ParameterInterval",
    "ParametricCurve",
    "RejectedSchedule",
    "Rejection",
    "Schedule",
    "Step",
    "Table",
    "Undecided",
    "build_table",
    "certify_schedule",
    "check",
    "circle_errors",
    "closed_form",
    "curve",
    "envelope",
    "erm",
    "evaluate",
    "load_table",
    "occupancy",
    "pac",
    "pac_failure",
    "prove",
    "read_hypotheses",
    "read_law",
    "schedule",
    "threshold",
]

_HOMES = {
    "checker": ("CheckReport", "Rejection", "check"),
    "curves.regions": ("ParameterInterval",),
    "curves.circle": ("circle_errors",),
    "curves.expected": ("curve",),
    "curves.results": ("Curve", "ParametricCurve"),
    "certified.constants": ("Digits", "evaluate"),
    "exact": ("Enclosure", "L", "L_polynomial", "envelope"),
    "schedules.occupancy": ("Occupancy", "occupancy"),
    "pac_bounds.guarantees": ("PacSizes", "pac", "pac_failure"),
    "pac_bounds.selection": ("erm",),
    "formats.cell": ("Cell",),
    "formats.certificate": ("Certificate",),
    "formats.claim": ("ClaimCertificate",),
    "formats.errors": ("InputError", "MissingCell", "MissingExtra", "Undecided"),
    "laws.hypotheses": ("Hypotheses", "Hypothesis", "read_hypotheses"),
    "laws.law": ("Law", "read_law"),
    "certified.claims": ("Decision", "prove"),
    "certified.tables": ("build_table",),
    "schedules": ("RejectedSchedule", "Schedule", "Step", "certify_schedule", "schedule"),
    "formats.algebraic": ("AlgebraicNumber",),
    "tables": ("Table", "load_table"),
    "certified.thresholds": ("closed_form", "threshold"),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"verify.{module}"), name)
    raise AttributeError(f"module 'verify' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
