"""Former names of modules. Pickles and users' imports hold them, so they must go on working."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "verify.curves.algebraic": "verify.curves.regions",
    "verify.evaluation": "verify.certified.constants",
    "verify.exact.filling": "verify.schedules.occupancy",
    "verify.finite": "verify.pac_bounds",
    "verify.finite.guarantees": "verify.pac_bounds.guarantees",
    "verify.finite.selection": "verify.pac_bounds.selection",
    "verify.formats.hypotheses": "verify.laws.hypotheses",
    "verify.formats.law": "verify.laws.law",
    "verify.plots.curve": "verify.plots.learning_curves",
    "verify.proving": "verify.certified.claims",
    "verify.regenerate": "verify.certified.tables",
    "verify.thresholds": "verify.certified.thresholds",
}


class FormerNames:
    """An import finder that answers a former name with the very module of today."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])
